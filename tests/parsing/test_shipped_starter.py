"""The starter that ships, and with TREEMEND_REAL_ENCODER=1 its parses over the real XLM-R."""

import pytest

from annotator.nlp.parsing.starter import is_noise, load_starter
from annotator.nlp.parsing.starter_files import SHIPPED, starter_languages
from annotator.nlp.parsing.training import Settings, update
from tests.parsing.toy import parsed, relabelled
from tests.samples import tree

ITALIAN = tree(
    "Il/DET/2/det giudice/NOUN/4/nsubj ha/AUX/4/aux letto/VERB/0/root le/DET/6/det "
    "lettere/NOUN/4/obj ./PUNCT/4/punct"
)
BULGARIAN = tree(
    "Съдията/NOUN/2/nsubj прочете/VERB/0/root новото/ADJ/4/amod писмо/NOUN/2/obj ./PUNCT/2/punct"
)


def syntax(sentence):
    return [(word.upos, word.head, word.deprel) for word in sentence.words]


def test_it_is_small_and_credits_a_treebank_for_each_language():
    credits = (SHIPPED / "CREDITS.md").read_text("utf-8")
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*")) <= 15_000_000
    assert credits.count("| UD_") == len(starter_languages()) == 35


def test_it_loads_without_the_encoder_and_knows_no_words(offline):
    starter = load_starter("it")
    features = starter.model.vocabulary.features
    assert starter.columns == {"LEMMA", "UPOS", "FEATS", "HEAD", "DEPREL"}
    assert max(len(one[2:]) for one in features if one[:2] in ("w ", "p ", "s ")) == 4
    assert starter.model.lemmatiser.counts == starter.model.vocabulary.forms == {}


def test_its_lemmas_do_not_depend_on_the_kind_of_apostrophe(offline):
    lemmatiser = load_starter("it").model.lemmatiser
    assert lemmatiser.choices("L’", "DET", "Number=Sing|PronType=Art")[0][0] == "il"


@pytest.mark.real_encoder
def test_it_analyses_a_sentence_in_one_of_its_languages():
    [found] = parsed(load_starter("it"), [ITALIAN])
    assert syntax(found) == syntax(ITALIAN)
    assert (found.words[2].lemma, found.words[5].feats) == ("avere", "Gender=Fem|Number=Plur")


@pytest.mark.real_encoder
def test_it_parses_a_language_that_only_the_encoder_knows():
    starter = load_starter("bg")
    assert syntax(parsed(starter, [BULGARIAN])[0]) == syntax(BULGARIAN)
    assert not is_noise(starter, [BULGARIAN])


@pytest.mark.real_encoder
def test_one_approval_brings_the_projects_own_subtype():
    own = relabelled([ITALIAN], "aux", "aux:tense")
    parser = update(load_starter("it"), own, [], Settings())
    [found] = parsed(parser, [tree("La donna ha comprato un libro .")])
    assert [word.deprel for word in found.words[1:4]] == ["nsubj", "aux:tense", "root"]
