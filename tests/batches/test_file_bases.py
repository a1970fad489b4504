"""A file's edits are merged from the version that it was made from, or else are conflicts."""

import pytest

from annotator.corpora.models import Prediction, Sentence
from annotator.learning.models import ParserModel, Snapshot
from tests.batches.previews import apply, counts, preview, take
from tests.samples import blanked, conllu, edited, tree

TREES = [
    tree(f"{noun}/NOUN/2/nsubj {verb}/VERB/0/root loudly/ADV/2/advmod", f"# sent_id = {noun}")
    for noun, verb in [("Dogs", "bark"), ("Cats", "purr"), ("Birds", "sing")]
]
A, B, C = TEXTS = [conllu(each) for each in TREES]
LONG = conllu(tree("Dogs/X/2/nsubj bark/X/0/root cats/X/4/nsubj purr/X/2/parataxis"))
HALVES = [
    conllu(tree("Dogs/X/2/nsubj bark/X/0/root")),
    conllu(tree("cats/X/2/nsubj purr/X/0/root")),
]


def revise(ada, corpus, text):
    return preview(ada, f"corpora/{corpus}/revise/", text)


def annotated_here(ada, project):
    corpus = ada.upload(project, blanked(TREES))
    ada.approve_all(ada.sentences(corpus), TREES)
    return corpus


def review(ada, sentence):
    ada.post(
        f"sentences/{sentence}/review/", {"version": ada.open(sentence)["version"], "accept": True}
    )


def untrained(model, **fields):
    """A row with 0 for every figure, so that a test needs no training."""
    figures = (
        f
        for f in model._meta.fields
        if f.get_internal_type().endswith(("IntegerField", "FloatField"))
    )
    return model.objects.create(**{field.name: 0 for field in figures} | fields)


def words(text):
    return [line.split("\t")[1] for line in text.splitlines() if line[:1].isdigit()]


def statuses(ada, corpus):
    return [row["status"] for row in ada.sentences(corpus)]


@pytest.mark.parametrize("was_downloaded", [False, True])
def test_a_copy_annotated_elsewhere_conflicts_wherever_it_differs(ada, project, was_downloaded):
    corpus = annotated_here(ada, project)
    if was_downloaded:
        ada.export(corpus)
    shown = revise(ada, corpus, "".join(edited(text, 3, deprel="obl") for text in TEXTS))
    assert (counts(shown), counts(shown, "chosen")) == ({"conflict": 3}, {})
    apply(ada, shown)
    assert ada.export(corpus) == A + B + C


def test_a_recorded_download_may_correct_what_people_corrected_before_it(ada, project):
    corpus = annotated_here(ada, project)
    copy = ada.export(corpus).replace(A, edited(A, 3, deprel="obl"))
    ada.edit(ada.sentence_ids(corpus)[0], 1, lemma="dog")
    shown = revise(ada, corpus, copy)
    assert counts(shown, "chosen") == {"changed": 1}
    apply(ada, shown)
    assert ada.export(corpus) == edited(edited(A, 3, deprel="obl"), 1, lemma="dog") + B + C


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ({"head": "1", "deprel": "obl"}, {"head": "1", "deprel": "nmod"}),
        ({"head": "1"}, {"deprel": "obl"}),
    ],
)
def test_an_arc_changed_on_both_sides_is_a_conflict_that_can_be_taken_later(
    ada, project, here, there
):
    corpus = ada.upload(project, TREES, "train")
    copy = ada.export(corpus).replace(A, edited(A, 3, **there))
    ada.edit(ada.sentence_ids(corpus)[0], 3, **here)
    shown = revise(ada, corpus, copy)
    assert counts(apply(ada, shown)) == {"conflict": 1}
    assert ada.export(corpus) == edited(A, 3, **here) + B + C
    take(ada, shown, "conflict")
    apply(ada, shown)
    assert ada.export(corpus, "status=approved") == copy


@pytest.mark.parametrize("is_combined", [False, True])
def test_an_edit_that_was_undone_here_does_not_come_back_with_the_same_file(
    ada, project, is_combined
):
    corpus = ada.upload(project, TREES, "train")
    first = ada.sentence_ids(corpus)[0]
    if is_combined:
        ada.edit(first, 1, lemma="dog")
    copy = "".join(edited(text, 3, deprel="obl") for text in TEXTS)
    apply(ada, revise(ada, corpus, copy))
    ada.edit(first, 3, deprel="advmod")
    ada.export(corpus)
    assert counts(revise(ada, corpus, copy), "chosen") == {}


def test_renumbered_ids_change_no_status(ada, project):
    corpus = ada.upload(project, TREES)
    first, second, _ = ada.sentence_ids(corpus)
    for sentence in (first, second):
        ada.edit(sentence, 1)
    review(ada, first)
    copy = ada.export(corpus).replace("sent_id = ", "sent_id = new-")
    shown = apply(ada, revise(ada, corpus, copy))
    assert (ada.export(corpus), statuses(ada, corpus)) == (copy, ["reviewed", "approved", "new"])
    assert ada.export(corpus, "status=approved").count("new-") == 2
    assert not Sentence.objects.get(sent_id="new-Birds").edited
    ada.post(f"batches/{shown['id']}/revert/")
    assert ada.export(corpus, "status=approved") == A + B


def test_downloaded_proposals_are_recognised_after_the_model_has_changed(ada, project):
    corpus = ada.upload(project, blanked(TREES))
    snapshot = untrained(Snapshot, project_id=project)

    def propose(number, texts):
        model = untrained(ParserModel, project_id=project, number=number, snapshot=snapshot)
        Prediction.objects.all().delete()
        for sentence, text in zip(Sentence.objects.order_by("position"), texts, strict=True):
            proposal = sentence.predictions.create(model=model, conllu=text, packed_guesses=b"")
            Sentence.objects.filter(pk=sentence.pk).update(prediction=proposal)

    propose(1, TEXTS)
    copy = ada.export(corpus, "proposals=true").replace("advmod", "obl", 1)
    propose(2, [edited(text, 1, upos="PROPN") for text in TEXTS])
    shown = revise(ada, corpus, copy)
    assert (counts(shown), shown["unchanged"]) == ({"changed": 1}, 2)
    apply(ada, shown)
    assert ada.export(corpus) == edited(A, 3, deprel="obl") + conllu(*blanked(TREES[1:]))


def test_taking_a_file_from_before_a_split_edits_both_halves_and_repeats_no_text(ada, project):
    corpus = ada.upload(project, LONG + C)
    ada.post(
        f"sentences/{ada.sentence_ids(corpus)[0]}/split/",
        {"version": 1, "conllu": LONG, "before": 3},
    )
    first, second, _ = (ada.open(pk)["conllu"] for pk in ada.sentence_ids(corpus))
    shown = revise(ada, corpus, edited(edited(LONG, 1, lemma="dog"), 3, lemma="cat") + C)
    assert counts(shown) == {"conflict": 2}
    take(ada, shown, "conflict")
    apply(ada, shown)
    assert ada.export(corpus) == edited(first, 1, lemma="dog") + edited(second, 1, lemma="cat") + C


def test_taking_a_file_from_before_a_merge_drops_no_text(ada, project):
    corpus = ada.upload(project, "".join(HALVES))
    body = {"version": 1, "conllu": HALVES[0], "following_version": 1}
    ada.post(f"sentences/{ada.sentence_ids(corpus)[0]}/merge/", body)
    shown = revise(ada, corpus, edited(HALVES[0], 1, lemma="dog") + HALVES[1])
    take(ada, shown, "conflict")
    apply(ada, shown)
    assert (words(ada.export(corpus)), "\tdog\t" in ada.export(corpus)) == (words(LONG), True)


@pytest.mark.parametrize(
    ("stored", "copy"), [(LONG, "".join(HALVES)), ("".join(HALVES), LONG)], ids=["split", "join"]
)
def test_a_split_or_a_join_in_the_file_is_made_whole_or_not_at_all(ada, project, stored, copy):
    corpus = ada.upload(project, stored + C, "train")
    shown = apply(ada, revise(ada, corpus, copy + C))
    assert ada.export(corpus) == ada.export(corpus, "status=approved") == copy + C
    ada.post(f"batches/{shown['id']}/revert/")
    assert ada.export(corpus) == ada.export(corpus, "status=approved") == stored + C

    other = ada.upload(project, stored + C, "train")
    shown = revise(ada, other, copy + C)
    ada.edit(ada.sentence_ids(other)[0], 1, lemma="dog")
    apply(ada, shown)
    assert words(ada.export(other)) == words(stored + C)


def test_reverting_an_update_gives_back_trees_and_statuses_and_keeps_newer_work(ada, project):
    corpus = ada.upload(project, TREES)
    _, second, third = ada.sentence_ids(corpus)
    ada.edit(second, 1)
    review(ada, second)
    copy = HALVES[1] + "".join(edited(text, 3, deprel="obl") for text in TEXTS)
    shown = apply(ada, revise(ada, corpus, copy))
    assert statuses(ada, corpus) == ["new", "draft", "approved", "draft"]
    ada.edit(third, 1, approve=False, lemma="bird")
    assert ada.post(f"batches/{shown['id']}/revert/")["counts"]["reverted"] == 4
    assert ada.export(corpus) == A + B + edited(C, 1, lemma="bird")
    assert ada.export(corpus, "status=approved") == B
    assert statuses(ada, corpus) == ["excluded", "new", "reviewed", "draft"]
    assert counts(revise(ada, corpus, copy))["added"] == 1
