"""Updating a corpus from a newer copy of its file."""

import pytest

from annotator.corpora.models import Sentence
from tests.batches.previews import apply, counts, preview, take
from tests.in_process import make_double
from tests.samples import conllu, edited, tree

TREES = [
    tree("Dogs/X/2/nsubj bark/X/0/root", "# sent_id = a"),
    tree("Cats/X/2/nsubj purr/X/0/root", "# sent_id = b"),
    tree("Birds/X/2/nsubj sing/X/0/root", "# sent_id = c"),
]
A, B, C = map(conllu, TREES)
NEW, NEWER = conllu(tree("Fish/X/2/nsubj swim/X/0/root")), conllu(tree("Unparsed words"))


@pytest.fixture
def corpus(ada, project):
    return ada.upload(project, TREES)


def revise(ada, corpus, text):
    return preview(ada, f"corpora/{corpus}/revise/", text)


def save_here(ada, corpus, index, text):
    assert ada.save(ada.sentences(corpus)[index], text).status == 200


def test_a_copy_changes_nothing_until_applied_and_then_has_history(ada, corpus):
    copy = edited(A, 1, upos="NOUN") + B + C
    shown = revise(ada, corpus, copy)
    assert (counts(shown), shown["unchanged"]) == ({"changed": 1}, 2)
    assert ada.export(corpus) == A + B + C
    apply(ada, shown)
    assert ada.export(corpus) == copy
    first = ada.sentences(corpus)[0]
    assert first["status"] == "draft"
    assert ada.all(f"sentences/{first['id']}/history/")[0]["note"] == "From edited.conllu"
    assert counts(revise(ada, corpus, copy)) == {}


def test_newer_work_survives_a_stale_copy_and_a_conflict_waits_for_a_choice(ada, corpus):
    here = [edited(text, 1, upos="NOUN") for text in (A, B, C)]
    for index, text in enumerate(here):
        save_here(ada, corpus, index, text)
    copy = A + edited(B, 2, upos="VERB") + edited(C, 1, upos="PROPN")
    shown = revise(ada, corpus, copy)
    assert counts(shown) == {"stale": 1, "changed": 1, "conflict": 1}
    apply(ada, shown)
    combined = edited(here[1], 2, upos="VERB")
    assert ada.export(corpus, "status=approved") == here[0] + combined + here[2]
    take(ada, shown := revise(ada, corpus, copy), "conflict")
    apply(ada, shown)
    assert ada.export(corpus) == here[0] + combined + edited(C, 1, upos="PROPN")


def test_a_save_between_preview_and_apply_wins(ada, corpus):
    shown = revise(ada, corpus, edited(A, 1, upos="NOUN") + B + C)
    save_here(ada, corpus, 0, edited(A, 1, upos="PROPN"))
    assert counts(apply(ada, shown), "overtaken") == {"changed": 1}
    assert ada.export(corpus) == edited(A, 1, upos="PROPN") + B + C


def test_new_sentences_go_in_their_places_once_and_missing_ones_stay(ada, corpus):
    superseded = revise(ada, corpus, NEW + A)
    shown = revise(ada, corpus, NEW + A + NEWER + NEW + C)
    assert counts(shown) == {"added": 3, "missing": 1}
    apply(ada, shown)
    for again in (superseded, shown):
        assert ada.send("POST", f"previews/{again['id']}/apply/", {}).status in (400, 404)
    assert ada.export(corpus) == NEW + A + NEWER + NEW + B + C
    assert {row["status"] for row in ada.sentences(corpus)} == {"new"}
    assert list(Sentence.objects.order_by("position").values_list("position", flat=True)) == [
        *range(1, 7)
    ]


def test_test_data_stays_approved_and_held_out(ada, project):
    corpus = ada.upload(project, TREES, "test")
    apply(ada, revise(ada, corpus, edited(A, 1, upos="NOUN") + B + C + NEW))
    assert (
        ada.export(corpus, "status=approved&split=test") == edited(A, 1, upos="NOUN") + B + C + NEW
    )


def test_a_copy_from_before_a_split_and_a_merge_brings_nothing_back(ada, corpus):
    first, second, third = (ada.open(pk) for pk in ada.sentence_ids(corpus))
    body = {"version": 1, "conllu": second["conllu"], "following_version": third["version"]}
    ada.post(f"sentences/{second['id']}/merge/", body)
    ada.post(f"sentences/{first['id']}/split/", {"version": 1, "conllu": A, "before": 2})
    assert counts(revise(ada, corpus, A + B + C)) == {"stale": 3, "missing": 1}


def test_broken_trees_and_doubly_annotated_sentences_are_refused(ada, corpus):
    make_double(Sentence.objects.filter(sent_id="b"))
    shown = revise(ada, corpus, edited(A, 2, head="1") + edited(B, 1, upos="NOUN") + C)
    take(ada, shown, "refused")
    assert counts(apply(ada, shown)) == {"refused": 2}
    assert ada.export(corpus) == A + B + C


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("other.conllu", NEW, "not a copy of this corpus"),
        ("bad.conllu", A + "1\tonly two\n", "bad.conllu:5:"),
        ("sample.xlsx", "PK\x03\x04", "this is a workbook"),
        ("raw.txt", "Dogs bark.", "raw text has no trees"),
    ],
)
def test_a_file_that_is_no_copy_fails_with_its_cause(ada, corpus, name, text, cause):
    started = ada.call("POST", f"corpora/{corpus}/revise/", form={"file": (name, text.encode())})
    assert cause in ada.finished(started["job"])["error"]
    assert cause in ada.browser.get(f"/batches/{started['id']}/").text
