import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.progress import no_progress
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import Token
from annotator.nlp.zerosubjects.clauses import Clauses
from annotator.nlp.zerosubjects.detector import Detector, marked
from annotator.nlp.zerosubjects.questions import Questions, Verb
from annotator.nlp.zerosubjects.report import measures
from annotator.nlp.zerosubjects.restoring import with_pronouns
from annotator.nlp.zerosubjects.verbs import VerbClasses, is_zero
from tests.classifiers.prodrop import clause, noun, story, verb, with_cells, with_word
from tests.samples import tree

FINITE = VerbClasses(("VerbForm=Fin",))


def trained(sentences):
    questions = Questions.of(RunningText(sentences, "text"), FINITE, (), no_progress)
    return Detector.train(questions, no_progress)


@pytest.fixture(scope="module")
def detector():
    return trained(story(90))


def restored(detector, sentence, impersonal=()):
    result = marked(sentence, detector.judge(sentence), "balanced")
    return with_pronouns(result, detector.pronouns, impersonal)


def test_it_judges_new_text_without_a_tree(detector):
    bare = with_cells(story(6, start=300), head="_", deprel="_")
    said = [chance > 0.5 for sentence in bare for chance in detector.judge(sentence).values()]
    assert said == [True, False, False] * 2


def test_an_auxiliary_or_a_copula_shares_its_heads_subject():
    sentence = tree(
        "that/_/2/mark won/_/4/csubj is/_/4/cop good/_/0/root has/_/6/aux left/_/4/conj"
    )
    assert [is_zero(sentence, place) for place in (1, 2, 4)] == [True, False, True]


def test_a_persons_answer_outranks_the_tree_and_the_detector():
    said = "ZeroSubject=No|ZeroSubjectChecked=Yes"
    sentence = with_word(clause(None, verb("vide"), None), 1, misc=said)
    assert is_zero(sentence, 0) is False
    assert marked(sentence, {0: 0.99}, "balanced") == sentence


def test_the_cautious_modes_lie_on_either_side_of_the_balanced_one():
    def mark(chance, mode):
        return marked(clause(None, verb("vide"), None), {0: chance}, mode).words[0].misc[12:]

    modes = ("precision", "balanced", "recall")
    assert [mark(0.7, mode) for mode in modes] == ["No", "Yes", "Yes"]
    assert [mark(0.3, mode) for mode in modes] == ["No", "No", "Yes"]


def test_verb_classes_are_features_classes_or_prefixes():
    classes = VerbClasses.read("praet, Vm* VerbForm=Fin")
    cells = [("praet:sg", "_"), ("Vmr3s", "_"), ("V", "VerbForm=Fin"), ("praetx", "VerbForm=Inf")]
    words = [Token("1", "w", xpos=xpos, feats=feats) for xpos, feats in cells]
    assert [*map(classes.class_of, words)] == ["praet", "Vm*", "VerbForm=Fin", None]


def test_a_piece_without_a_verb_joins_the_next_clause():
    sentence = tree("Ann/PROPN ,/PUNCT tired/ADJ ,/PUNCT left/VERB and/CCONJ slept/VERB ./PUNCT")
    for id in (5, 7):
        sentence = with_word(sentence, id, feats="VerbForm=Fin")
    clauses = Clauses(sentence, FINITE, ())
    assert [clauses.clause(place) for place in clauses.verbs] == [range(5), range(5, 8)]


def test_the_scores_are_those_of_the_zero_subjects():
    gold = [True, True, True, True, False, False, False, False, False, False]
    said = [True, True, True, False, True, True, False, False, False, False]
    verbs = [Verb(number, 0, answer, str(number)) for number, answer in enumerate(gold)]
    assert [cell.value for cell in measures(verbs, said)] == [70, 60, 75, 66.67]


def test_the_dropped_pronoun_becomes_an_empty_node_just_once(detector):
    sentence = restored(detector, clause(None, verb("vide", "1", "Plur"), noun("k", "Fem", "Acc")))
    feats = "Number=Plur|Person=1|PronType=Prs"
    assert sentence.tokens[0] == Token("0.1", "nos", "nos", "PRON", feats=feats, deps="1:nsubj")
    assert [word.deps for word in sentence.words] == ["0:root", "1:obj", "1:punct"]
    assert restored(detector, sentence) == sentence


def test_the_pronoun_takes_the_gender_that_the_verb_shows(detector):
    past = verb("vide")._replace(feats="Gender=Fem|Number=Sing|VerbForm=Fin")
    node = restored(detector, clause(None, past, None)).tokens[0]
    assert node.feats == "Gender=Fem|Number=Sing|Person=3|PronType=Prs"


def test_an_impersonal_verb_gets_no_pronoun_in_the_third_person_singular(detector):
    def has_node(person):
        sentence = clause(None, verb("pluve", person), None)
        return restored(detector, sentence, ["pluve"]).tokens[0].is_empty_node

    assert not has_node("3") and has_node("1")


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        (with_cells(story(40), feats="_"), "no word has features in FEATS"),
        (with_cells(story(40), head="_"), "come from HEAD and DEPREL"),
        (story(12), "too few examples. 4 different sentences have a finite verb without"),
    ],
)
def test_unfit_training_data_is_refused_with_the_cause(sentences, message):
    with pytest.raises(InputError, match=message):
        trained(sentences)
