from annotator.nlp.frames.agreement import frame_agreement
from annotator.nlp.frames.evaluation import cross_validate
from annotator.nlp.frames.inventory import FrameDefinition, with_used
from annotator.nlp.frames.layer import Element, Frame, frames_of, new_key, with_frames
from annotator.nlp.frames.norms import norms_of
from annotator.nlp.frames.starter import STARTER_FRAMES
from annotator.nlp.frames.suggesting import Suggester
from annotator.nlp.treebank.boundaries import merge_sentences, split_sentence
from tests.frames.norms import PARTIES, deontic, framed_norms, norm

STARTER = {each.name: each for each in STARTER_FRAMES}


def rows(sentence, inventory=STARTER):
    return [(n.who, n.modality, n.negated, n.what) for n in norms_of(sentence, inventory)]


def test_the_verbs_subtree_is_the_action_without_the_party_the_trigger_or_the_full_stop():
    assert rows(framed_norms()[2]) == [("The tenants", "must not", False, "pay fees")]


def test_a_subtree_follows_a_correction_of_the_tree():
    sentence = framed_norms()[0]
    moved = sentence.with_words([sentence.words[4]._replace(head="2")])
    assert rows(moved) == [("The tenants … fees", "must", False, "pay")]


def test_a_negation_outside_the_trigger_is_flagged():
    sentence = norm("tenants", "may", "not")
    sentence = sentence.with_words([sentence.words[3]._replace(feats="Polarity=Neg")])
    assert rows(with_frames(sentence, [Frame("Permission", (3,))]))[0][1:3] == ("may", True)
    assert rows(with_frames(sentence, [Frame("Prohibition", (3, 4))]))[0][1:3] == (
        "must not",
        False,
    )


def test_a_trigger_can_decide_the_modality():
    inventory = {"Obligation": FrameDefinition("Obligation", lemmas={"shall": "need not"})}
    assert rows(framed_norms()[0], inventory)[0][1] == "need not"


def test_frames_stay_apart_when_sentences_are_merged_and_whole_when_a_split_is_undone():
    first, second = framed_norms()[:2]
    merged = merge_sentences(first, second, several_roots=True)
    assert rows(merged) == rows(first) + rows(second)
    rejoined = merge_sentences(*split_sentence(first, 3), several_roots=False)
    assert frames_of(rejoined) == frames_of(first)


def test_a_key_is_the_one_that_the_editor_makes():
    assert new_key(norm("tenants", "shall"), 3, ()) == "brfx"


def test_a_stored_suggester_tells_shall_from_shall_not_and_finds_the_elements():
    suggester = Suggester.from_bytes(Suggester.train(framed_norms()).to_bytes())
    suggested = [
        suggester.suggest(norm("judges", *words)) for words in (["shall"], ["shall", "not"])
    ]
    assert [[each.frame for each in found] for found in suggested] == [
        [deontic("Obligation")],
        [deontic("Prohibition", (3, 4))],
    ]
    assert suggester.suggest(framed_norms()[0]) == []


def test_copies_of_a_sentence_cannot_teach_each_other_across_folds():
    unique = [with_frames(norm("banks", f"modal{n}"), [deontic("Obligation")]) for n in range(10)]
    assert cross_validate(unique * 3, count=2).cell("Frames", "Recall").value == 0


def test_context_beats_the_most_frequent_frame():
    table = cross_validate(framed_norms(), count=3)
    assert table.cell("Frames", "F1").value > 90 > table.cell("Frames", "Baseline F1").value


def test_agreement_on_frames_is_cohens_kappa_over_the_words():
    sentence = norm(PARTIES[0], "shall")
    same = with_frames(sentence, [deontic("Obligation")])
    shorter = Frame("Obligation", (3,), (Element("Action", words=(4,)), Element("Party", (2,))))
    others = [with_frames(sentence, [frame]) for frame in (shorter, deontic("Permission"))]
    table = frame_agreement({"ada": same, "bo": other} for other in others)
    chance = (10 * 10 + 2 * 1) / 12**2
    assert table.cell("Frames", "κ").value == round((11 / 12 - chance) / (1 - chance), 4)
    assert table.cell("Frames", "Agreed %").value == 50
    assert table.cell("Elements", "Agreed %").value == round(100 * 6 / 7, 2)


def test_a_negative_subject_is_flagged():
    sentence = framed_norms()[0]
    for no in ({"form": "No"}, {"form": "Nessun", "feats": "PronType=Neg"}):
        [(_, _, negated, _)] = rows(sentence.with_words([sentence.words[0]._replace(**no)]))
        assert negated


def test_frames_that_arrive_without_definitions_still_say_who_must_do_what():
    sentence = framed_norms()[0]
    [used] = with_used([], frames_of(sentence))
    assert rows(sentence, {used.name: used}) == [("The tenants", "must", False, "pay fees")]

    own = with_frames(norm("tenants", "shall"), [deontic("Duty")])
    [used] = with_used([], frames_of(own))
    completed = used.completed_by(STARTER["Obligation"])
    assert rows(own, {"Duty": completed}) == [("The tenants", "must", False, "pay fees")]


def test_a_trigger_of_two_words_is_not_suggested_for_one_of_them():
    suggester = Suggester.from_bytes(Suggester.train(framed_norms()[2::3]).to_bytes())
    assert suggester.suggest(norm("farmers", "shall")) == []
    [found] = suggester.suggest(norm("farmers", "shall", "not"))
    assert (found.frame.name, found.frame.trigger) == ("Prohibition", (3, 4))
