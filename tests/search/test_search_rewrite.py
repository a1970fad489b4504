"""`treemend search` and `treemend rewrite`, as a user runs them."""

import json

import pytest

from tests.commandline import treemend
from tests.samples import conllu, tree

PARSE = [
    tree("Dogs/NOUN/2/nsubj bark/NOUN/0/root", "# sent_id = a"),
    tree("=Cats/NOUN/2/nsubj:pass chase/VERB/0/root dogs/NOUN/2/obj", "# sent_id = b"),
]
RULES = "% roots\r\nrule verbs { pattern { * -[root]-> X } commands { X.upos = VERB } }\r\n"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "parse.conllu").write_text(conllu(*PARSE))
    return tmp_path / "parse.conllu"


def test_search_prints_a_line_a_match_or_their_number(file):
    assert treemend("search", "dogs", file).stdout.splitlines() == [
        f"{file}:2: a: [Dogs] bark",
        f"{file}:6: b: =Cats chase [dogs]",
    ]
    assert treemend("search", "pattern { V -[1=nsubj]-> S }", file, file, "--count").stdout == "4\n"


def test_a_concordance_keeps_formulas_as_text(file):
    lines = treemend("search", "chase", file, "--csv").stdout.splitlines()
    assert lines[1] == f"{file}:6,'=Cats,chase,dogs,2,chase"


def test_a_bad_pattern_is_refused_at_its_place(file):
    result = treemend("search", "pattern { X [upos=] }", file)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("pattern:1:19: expected")


def test_rewrite_prints_the_file_or_the_counts_against_gold(file, tmp_path):
    rules, gold = tmp_path / "rules.grs", tmp_path / "gold.conllu"
    rules.write_bytes(RULES.encode("utf-8-sig"))
    gold.write_text(file.read_text().replace("bark\t_\tNOUN", "bark\t_\tVERB"))
    assert treemend("rewrite", rules, file).stdout == gold.read_text()
    counts = {"fixed": 1, "broken": 0, "still_wrong": 0, "same": 1, "net": 1}
    report = treemend("rewrite", rules, file, "--gold", gold, "--json").stdout
    assert json.loads(report) == {"verbs": counts, "total": counts}
