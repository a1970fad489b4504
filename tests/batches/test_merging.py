"""The three-way merge: worked cases that the editor's merge shares, and properties."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.nlp.batches.merging import merge
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import Token, Tree
from annotator.nlp.treebank.writing import write_sentence
from tests.strategies import sentences

CASES = json.loads(Path(__file__).with_name("merges.json").read_text(encoding="utf-8"))


def read(lines):
    tabbed = (line if line.startswith("#") else line.replace(" ", "\t") for line in lines)
    return read_sentence("\n".join(tabbed))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case_gives_its_result_and_conflicts(case):
    merged = merge(*(read(case[name]) for name in ("base", "ours", "theirs")), case.get("choices"))
    assert write_sentence(merged.tree) == write_sentence(read(case["result"]))
    assert [conflict.key for conflict in merged.conflicts] == case["conflicts"]


@dataclass(frozen=True)
class Word:
    """A plain model of a sentence is a list of these. Heads are names, so nothing is numbered."""

    name: str
    form: str
    head: str = "root"
    deprel: str = "dep"
    lemma: str = "_"


def as_tree(words):
    ids = {"": "0"} | {word.name: str(number) for number, word in enumerate(words, start=1)}
    tokens = (
        Token(ids[w.name], w.form, w.lemma, head=ids[w.head], deprel=w.deprel)._replace(
            deps=f"{ids[w.head]}:{w.deprel}"
        )
        for w in words
    )
    tree = Tree(tuple(tokens))
    return replace(tree, comments=(f"# text = {tree.text}",))


EDITS = {
    "lemma": lambda word: [replace(word, lemma="new")],
    "relation": lambda word: [replace(word, deprel="obj")],
    "form": lambda word: [replace(word, form=word.form.upper())],
    "delete": lambda word: [],
    "insert": lambda word: [word, Word(f"{word.name}+", f"after-{word.form}", word.name)],
    "split": lambda word: [
        replace(word, form=word.form[:2]),
        Word(f"{word.name}+", word.form[2:], word.name),
    ],
}


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(["ours", "theirs"]), st.sampled_from(list(EDITS)))))
def test_edits_to_different_words_are_all_kept(edits):
    def version(*sides):
        words = [Word("root", "root", head="")]
        for number, (side, edit) in enumerate(edits):
            word = Word(str(number), f"{number}word{number}")
            words += EDITS[edit](word) if side in sides else [word]
            words.append(Word(f"gap{number}", f"gap{number}"))
        return as_tree(words)

    merged = merge(version(), version("ours"), version("theirs"))
    assert (merged.tree, merged.conflicts) == (version("ours", "theirs"), ())


@st.composite
def three_versions(draw):
    """Few different forms, so that unrelated trees partly align and clash in every way."""

    def version():
        tree = draw(sentences())
        tokens = (t._replace(form=draw(st.sampled_from(["a", "b", "ab"]))) for t in tree.tokens)
        return Tree(tuple(token._replace(lemma="_", xpos="_", misc="_") for token in tokens))

    return version(), version(), version()


@settings(max_examples=150)
@given(three_versions())
def test_any_merge_is_a_sound_sentence_whichever_side_is_called_ours(versions):
    base, first, second = versions
    merged = merge(base, first, second, prefer="ours")
    assert read_sentence(write_sentence(merged.tree)) == merged.tree
    problems = find_problems(merged.tree, several_roots=True)
    assert not blocking(problems, approving=False)
    assert not [problem for problem in problems if "enhanced" in problem.message]
    swapped = merge(base, second, first, prefer="theirs")
    assert (swapped.tree, len(swapped.conflicts)) == (merged.tree, len(merged.conflicts))
