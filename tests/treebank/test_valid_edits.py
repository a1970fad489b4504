"""A valid file, edited in any way and completed, is still valid for UD's validator.

Words and arcs are edited by the editor's own scripts, run in Node. Sentences are split and merged
by the server's functions.
"""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from annotator.nlp.enhanced.conventions import Conventions
from annotator.nlp.enhanced.enhancing import enhanced, followed
from annotator.nlp.treebank.boundaries import merge_sentences, split_sentence
from annotator.nlp.treebank.graph import has_graph
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.validation import TreebankValidator
from tests.rich_samples import LIKE_EWT, LIKE_GUM
from tests.samples import conllu

SCRIPTS = Path(__file__).parents[1] / "editor"
# A random edit makes linguistic nonsense, such as a determiner with an object. That is no fault.
LINGUISTIC = re.compile(
    "leaf-|rel-upos-|upos-rel-|punct-|too-many-|right-to-left-|goeswith-|orphan-parent|obl-should|"
    "aux-lemma|cop-lemma|fixed-|.*eorphan"
)


def edited_in_browser(trees, edits, complete):
    if not shutil.which("node"):
        pytest.skip("The editor's scripts need Node.js.")
    order = {"sentences": [conllu(each) for each in trees], "edits": edits, "complete": complete}
    command = ["node", "--import", SCRIPTS / "static-files.js", SCRIPTS / "edit-at-random.js"]
    done = subprocess.run(command, input=json.dumps(order), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [read_sentence(text) for text in json.loads(done.stdout)]


def with_other_boundaries(trees, chance):
    moved = []
    for tree in trees:
        if moved and tree.new_document is None and chance.random() < 0.3:
            tree = merge_sentences(moved.pop(), tree, several_roots=False)
        starts = [token.span.start for token in tree.surface_tokens[1:]]
        is_split = starts and chance.random() < 0.4
        moved += split_sentence(tree, chance.choice(starts)) if is_split else [tree]
    return moved


def edited_in_every_way(trees):
    """Every other sentence is also saved, so that the server brings its derived arcs up to date."""
    conventions = Conventions.learned_from(trees)
    reshaped = with_other_boundaries(edited_in_browser(trees, 4, False), random.Random(0))
    edited = edited_in_browser(reshaped, 2, True)
    for index, (before, after) in enumerate(zip(reshaped, edited, strict=True)):
        if not has_graph(after):  # the half of a split in which every word was loose
            edited[index] = enhanced(after, conventions)
        elif index % 2:
            edited[index] = followed(before, after, conventions)
    return edited


def faults(trees):
    validator = TreebankValidator("en")
    return [
        f"{finding.test}: {finding.message}\n{conllu(tree)}"
        for each in trees
        for tree, finding in validator.check(each, each)
        if finding.is_error and not LINGUISTIC.match(finding.test)
    ]


def copies(trees, count):
    """One long file, with other ids for the sentences and entities of each copy."""
    text = conllu(*trees)
    own_ids = r"(sent_id = |tales/|(?<![a-z])e(?=\d))"
    texts = [re.sub(own_ids, rf"\g<1>{number + 100}", text) for number in range(count)]
    return [read_sentence(block) for each in texts for block in each.strip().split("\n\n")]


@pytest.mark.parametrize("sample", [LIKE_EWT, LIKE_GUM], ids=["graphs", "mentions"])
def test_a_valid_file_stays_valid_through_any_edits(sample):
    assert faults(copies(sample, 2)) == []
    edited = edited_in_every_way(copies(sample, 80))
    assert faults(edited)[:1] == []
    for tree in edited:
        for target, name in re.findall(r"CxnElt=(\d+):(\w+)", conllu(tree)):
            assert f"Cxn={name}" in tree.words[int(target) - 1].misc
