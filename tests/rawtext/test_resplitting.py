"""A newer tokeniser splits the waiting text again, and leaves alone what people have touched."""

import pytest

from annotator.corpora.models import Sentence
from annotator.jobs.models import Job
from annotator.learning.jobs import resplitting
from annotator.nlp.rawtext.spacing import spelled_out
from annotator.nlp.treebank.reading import read_text
from tests.batches.previews import preview
from tests.gold.trees import sentences_in, with_cell
from tests.rawtext.tokenisers import AT_SEMICOLONS, BY_RULES, resplit
from tests.samples import conllu, tree

TEXT = "  Ann pays; Bo signs; Cy waits. A well-known rule.\n\nDi runs;  Ed sits. Flo ran; Go now.\n"
BEFORE = [
    "Ann pays; Bo signs; Cy waits.",
    "A well-known rule.",
    "Di runs; Ed sits.",
    "Flo ran; Go now.",
]


@pytest.fixture
def corpus(ada, project):
    return ada.upload(project, TEXT, file_name="a.txt")


def texts(ada, corpus):
    """It also checks that the corpus still spells the file, and that IDs and places are sound."""
    trees = read_text(ada.export(corpus))
    assert "".join(spelled_out(token) for each in trees for token in each.surface_tokens) == TEXT
    assert len({each.comment("sent_id") for each in trees}) == len(trees)
    assert [each.new_document for each in trees if each.new_document] == ["a"]
    assert sum(each.comment("newpar") is not None for each in trees) == 2
    places = Sentence.objects.visible().filter(corpus=corpus).values_list("position", flat=True)
    assert sorted(places) == list(range(1, len(trees) + 1))
    return [each.text for each in trees]


def test_words_and_sentences_follow_the_tokeniser_there_and_back(ada, project, corpus):
    uploaded = ada.export(corpus)

    resplit(project, AT_SEMICOLONS)

    assert texts(ada, corpus) == [
        *("Ann pays;", "Bo signs;", "Cy waits.", "A well-known rule."),
        *("Di runs;", "Ed sits.", "Flo ran;", "Go now."),
    ]
    assert "\twell\t" in ada.export(corpus)

    resplit(project, BY_RULES)

    assert ada.export(corpus) == uploaded and texts(ada, corpus) == BEFORE


@pytest.mark.parametrize("touch", ["open", "skip", "comment", "assign", "move"])
def test_a_touched_sentence_stays_while_its_neighbours_change(ada, project, corpus, touch):
    row = ada.sentences(corpus)[2]
    path = f"sentences/{row['id']}"
    {
        "open": lambda: ada.open(row["id"]),
        "skip": lambda: ada.post(f"{path}/status/", {"version": 1, "status": "skipped"}),
        "comment": lambda: ada.post(f"{path}/threads/", {"text": "Why?"}),
        "assign": lambda: Sentence.objects.get(pk=row["id"]).assignments.create(user=ada.user),
        "move": lambda: ada.post(f"{path}/move/", {"split": "test"}),
    }[touch]()

    resplit(project, AT_SEMICOLONS)

    assert texts(ada, corpus)[3:] == [*BEFORE[1:3], "Flo ran;", "Go now."]


def test_a_sentence_opened_while_the_tokeniser_works_stays(ada, project, corpus, monkeypatch):
    first, split_again = ada.sentence_ids(corpus)[0], resplitting.split_again
    monkeypatch.setattr(
        resplitting, "split_again", lambda *a, **k: ada.open(first) and split_again(*a, **k)
    )

    resplit(project, AT_SEMICOLONS)

    assert texts(ada, corpus)[:3] == [*BEFORE[:2], "Di runs;"]


@pytest.mark.parametrize(("chosen", "words"), [("lines", 6), ("tokens", 3), ("conllu", 3)])
def test_what_the_file_itself_decides_stays(ada, project, chosen, words):
    text = "well-known; Bo pays\n"
    if chosen == "conllu":
        text = conllu(tree(text))
    corpus = ada.upload(project, text, format=chosen)

    resplit(project, AT_SEMICOLONS)

    assert [len(each.words) for each in read_text(ada.export(corpus))] == [words]


def test_a_new_model_splits_the_waiting_text_and_parses_it_again(ada, project, corpus):
    lessons = [
        tree(f"well/ADV/3/advmod -/PUNCT/3/punct known/ADJ/0/root {n}/NUM/3/obl ./PUNCT/3/punct")
        for n in range(30)
    ]
    touching = [
        each.with_words(word._replace(misc="SpaceAfter=No") for word in each.words[:2])
        for each in lessons
    ]
    ada.upload(project, touching, "train")

    ada.work()

    assert Job.objects.filter(kind="resplit", state="done").exists()
    row = next(each for each in ada.sentences(corpus) if "known" in each["text"])
    words = read_text(ada.open(row["id"])["conllu"])[0].words
    assert [word.form for word in words[1:4]] == ["well", "-", "known"]
    assert all(word.head != "_" for word in words)


@pytest.mark.parametrize("tokenisers", [[AT_SEMICOLONS], [AT_SEMICOLONS, BY_RULES]])
def test_a_file_from_before_the_text_was_split_again_takes_none_of_it_away(
    ada, project, corpus, tokenisers
):
    *others, last = tokenisers
    for tokeniser in others:
        resplit(project, tokeniser)
    copy = [with_cell(each, 0, "lemma", "offline") for each in sentences_in(ada.export(corpus))]
    resplit(project, last)
    before = texts(ada, corpus)

    shown = preview(ada, f"corpora/{corpus}/revise/", "".join(copy))
    ada.send("POST", f"previews/{shown['id']}/apply/")
    ada.work()

    assert "removed" not in shown["changes"]
    assert [tree.text for tree in read_text(ada.export(corpus))] == before
