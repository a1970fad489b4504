"""Whole files get the findings that UD's own command gives them."""

import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from annotator.nlp.treebank.file_report import report_files
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.tree import Token, Tree
from annotator.nlp.treebank.validation import ud_findings
from annotator.nlp.treebank.writing import write_sentence


def sentence(name, *comments, subject=None, verb=None):
    first = Token("1", "It", "it", "PRON", head="2", deprel="nsubj")._replace(**subject or {})
    second = Token("2", "rains", "rain", "VERB", head="0", deprel="root")._replace(**verb or {})
    return Tree((first, second), (*comments, f"# sent_id = {name}", "# text = It rains"))


def tangle(chance, size):
    """A random tree, most of whose words are punctuation."""
    order = chance.sample(range(1, size + 1), size)
    heads = {word: chance.choice(order[:n]) if n else 0 for n, word in enumerate(order)}
    relations = {n: chance.choice(["punct", "punct", "dep"]) if heads[n] else "root" for n in heads}
    return Tree(
        tuple(
            Token(str(n), ",", ",", "PUNCT", head=str(heads[n]), deprel=relations[n])
            for n in sorted(heads)
        )
    )


def test_two_files_get_the_findings_of_udvalidate(tmp_path):
    chance = random.Random(1)
    files = {
        "a.conllu": [
            sentence("early"),  # it lacks PronType, which counts once any word has features
            sentence("tight", verb={"misc": "SpaceAfter=No"}),
            sentence("paragraph", "# newpar"),
            sentence("first", "# parallel_id = pud/1/part1"),
            sentence("second", "# parallel_id = pud/1/part2"),
            sentence("cycle", verb={"head": "1"}),
            sentence("headless", verb={"head": "_"}),
        ],
        "b.conllu": [
            sentence("early", verb={"feats": "Tense=Pres"}),
            sentence("graph", subject={"deps": "2:nsubj"}, verb={"deps": "0:root"}),
            sentence(
                "open",
                "# newdoc",
                "# global.Entity = eid-etype-head-other",
                subject={"misc": "Entity=(e1-person-1"},
            ),
            *(tangle(chance, chance.randint(3, 8)) for _ in range(60)),
        ],
    }
    for name, trees in files.items():
        (tmp_path / name).write_text("".join(map(write_sentence, trees)))
    command = [sys.executable, "-m", "udtools.cli", "--lang", "en", "--coref", "--max-err", "0"]
    official = subprocess.run([*command, *files], cwd=tmp_path, capture_output=True, text=True)
    printed = r"^\[File (\S+) Line (\d+) Sent .*?\]: \[L\d (\w+) ([\w-]+)\]"
    expected = sorted(
        (name, int(line), test, kind != "WARNING")
        for name, line, kind, test in re.findall(printed, official.stderr, re.MULTILINE)
    )
    reports = report_files([(name, open_treebank(tmp_path / name)) for name in files], "en")
    found = sorted(
        (name, each.line, each.message.rpartition("[")[2][:-1], each.is_error)
        for name in files
        for each in reports[name]
    )
    assert found == expected
    assert {test for _, _, test, _ in found} >= {
        "cross-sentence-mention",
        "edeps-identical-to-basic-trees",
        "edeps-only-sometimes",
        "non-unique-sent-id",
        "pron-det-without-prontype",
        "punct-causes-nonproj",
        "punct-is-nonproj",
        "spaceafter-newdocpar",
    }


def test_the_check_of_a_huge_tangle_stops_and_says_so():
    tests = [finding.test for finding in ud_findings(tangle(random.Random(1), 1000), "en")]
    assert tests.count("too-tangled-to-check") == 1


def test_threads_do_not_mix_up_their_lines():
    chance = random.Random(2)
    trees = [tangle(chance, chance.randint(5, 30)) for _ in range(24)]
    alone = [ud_findings(tree, "en") for tree in trees]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(lambda tree: ud_findings(tree, "en"), trees)) == alone
    finally:
        sys.setswitchinterval(interval)
