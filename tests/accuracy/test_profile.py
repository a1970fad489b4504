import pytest

from annotator.nlp.accuracy.domains.profile import Profile
from annotator.nlp.accuracy.domains.profile_tables import profile_values
from annotator.nlp.accuracy.domains.word_classes import Tagset
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.running_text import RunningText
from tests.samples import tree

UD = tree(
    "Rights/NOUN/6/nsubj of/ADP/3/case access/NOUN/1/nmod to/ADP/5/case files/NOUN/3/nmod "
    "apply/VERB/0/root in/ADP/8/case law/NOUN/6/obl ./PUNCT/6/punct"
)
TANL = tree(
    "Rights/S/6/subj of/E/1/comp access/S/2/prep to/E/3/comp files/S/4/prep "
    "apply/V/0/ROOT in/E/6/comp law/S/7/prep ./F/6/punc"
)


def values(*corpora, known=None, tagset=None):
    return profile_values([Profile(RunningText(c, "text"), tagset) for c in corpora], known)


def test_a_worked_example():
    [found] = values([UD], known={"rights", "of", "to", "in", "law", "apply"})
    expected = {
        "sentences": 1,
        "words": 9,
        "sentence_length": 9,
        "word_length": 3.88,  # 31 letters in 8 words
        "type_token_ratio": 100,
        "lexical_density": 62.5,
        "unknown_words": 25,
        "link_length": 2,  # 5 + 1 + 2 + 1 + 2 + 1 + 2, over 7
        "longest_link": 5,
        "tree_depth": 4,  # apply, Rights, access, files, to
        "non_projective_arcs": 0,
    }
    assert {key: found[key] for key in expected} == expected
    assert found["parts_of_speech"] == {"NOUN": 44.44, "ADP": 33.33, "PUNCT": 11.11, "VERB": 11.11}


@pytest.mark.parametrize("sentence", [UD, TANL])
def test_chains_are_the_same_whether_prepositions_are_heads_or_dependents(sentence):
    [found] = values([sentence])
    assert (found["chain_depth"], found["chain_depths"]) == (2, {"2": 100})
    assert (found["lexical_density"], found["dependents_per_verb"]) == (62.5, 2)


def test_the_type_token_ratio_uses_one_sample_size_for_all_corpora():
    short, long = values([UD], [UD] * 10)
    assert short["type_token_ratio"] == long["type_token_ratio"] == 100


@pytest.mark.parametrize("features", ["Number=Plur|Person=3", "num=p|per=3"])
def test_person_is_counted_on_verbs_alone(features):
    marked = [UD.words[0]._replace(feats="Person=1"), UD.words[5]._replace(feats=features)]
    assert values([UD.with_words(marked)])[0]["person"] == {"3": 100}


def test_text_without_annotation_has_only_the_measures_of_words():
    [found] = values([UD.without_annotation()])
    assert found["sentence_length"] == 9
    assert found["link_length"] is found["tree_depth"] is found["lexical_density"] is None


def test_an_unknown_tagset_can_be_described():
    own = [tree("right/sost/0/r of/pre/1/c way/sost/2/p")]
    assert values(own)[0]["chain_depth"] is None
    assert values(own, tagset=Tagset.parse("noun=sost preposition=pre"))[0]["chain_depth"] == 1
    with pytest.raises(InputError, match="does not name a word class"):
        Tagset.parse("nouns=sost")
