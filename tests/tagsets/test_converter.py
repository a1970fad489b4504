import io

import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.progress import no_progress
from annotator.nlp.tagsets.converter import Converter
from annotator.nlp.tagsets.examples import Examples, tagged_words
from annotator.nlp.tagsets.lexicon import NO_LEXICON, Lexicon
from annotator.nlp.tagsets.parallel import ParallelText
from annotator.nlp.tagsets.report import accuracy_table, outcomes_of, rule_table
from annotator.nlp.tagsets.tagset import Notation
from annotator.nlp.treebank.running_text import RunningText
from tests.classifiers.prodrop import clause, noun, old_tags, story, verb, with_cells, with_word
from tests.samples import tree


def parallel(sentences, source="xpos", target="upos+feats"):
    return ParallelText.from_columns(RunningText(sentences, "text"), source, target)


def trained(sentences, *columns):
    return Converter.train(Examples.of(parallel(sentences, *columns), no_progress), no_progress)


def converted(converter, sentences, lexicon=NO_LEXICON):
    return [each.sentence for each in converter.convert(sentences, "new", lexicon)]


@pytest.fixture(scope="module")
def converter():
    return trained(story(120))


def test_the_spelling_of_new_words_settles_what_the_source_tag_leaves_open(converter):
    gold = story(30, start=500)
    assert converted(converter, old_tags(gold)) == gold


def test_a_combination_of_features_that_training_never_showed_is_composed():
    unseen = "Case=Nom|Gender=Fem|Number=Plur"
    few = story(60)
    seen = [each for each in few if all(word.feats != unseen for word in each.words)]
    assert len(seen) < len(few)
    gold = clause(noun("kat", "Fem", "Nom", "Plur"), verb("vide", "3", "Plur"), None)
    assert converted(trained(seen), old_tags([gold])) == [gold]


def test_composed_tags_keep_each_word_class_to_its_own_attributes():
    seen = {"subst:sg:nom": 1, "subst:pl:acc": 1, "fin:sg:pri": 1, "fin:sg:ter": 1, "interp": 1}
    assert set(Notation.of("xpos", seen).new_tags(seen)) == {"subst:sg:acc", "subst:pl:nom"}


def test_the_letters_of_a_small_atomic_tagset_are_not_recombined():
    seen = {"NN": 9, "NNS": 4, "NNP": 3, "VB": 5, "VBD": 2, "VBZ": 2}
    assert Notation.of("xpos", seen).new_tags(seen) == []


def test_an_analysers_list_restricts_the_choice(converter):
    gold = clause(noun("poet", "Fem", "Nom"), verb("kante"), None)
    masculine = "Case=Nom|Gender=Masc|Number=Sing"
    lexicon = Lexicon.read(io.BytesIO(f"Poeta\tNOUN {masculine}\r\n".encode()), "list")
    assert converted(converter, old_tags([gold]), lexicon) == [with_word(gold, 1, feats=masculine)]


def test_the_report_tells_ambiguous_and_non_trivial_words_apart():
    def pair(stem, gender):
        return clause(noun(stem, gender, "Nom"), verb("vide"), None)

    training = [pair(f"k{n}", "Fem" if n % 4 == 0 else "Masc") for n in range(40)]
    converter = trained(training)
    tested = [pair("l", "Masc"), pair("m", "Masc"), pair("n", "Masc"), pair("p", "Fem")]
    words = tagged_words(parallel(tested), converter.source)
    table = accuracy_table(outcomes_of(converter, words, NO_LEXICON), "")
    assert {row.label: [cell.value for cell in row.cells[:3]] for row in table.rows} == {
        "Linear model": [100, 100, 100],
        "Decision tree": [100, 100, 100],
        "Most frequent tag": [91.67, 75, 0],
        "Words": [12, 4, 1],
    }
    rules = [row for row in rule_table(converter).rows if row.label == "subst:sg:nom"]
    assert "ends in" in rules[0].cells[0].value and rules[1].cells[0].value == "otherwise"


def test_two_copies_align_despite_other_tokens_and_a_missing_sentence():
    first = [tree("We/A can/B not/C stay/D here/E"), tree("Only/F ours/G"), tree("Go/H home/I")]
    second = [tree("We/a cannot/b stay/d here/e Go/h home/i")]
    text = ParallelText.from_texts(
        RunningText(first, "first"), RunningText(second, "second"), "upos", "upos"
    )
    assert [pair.targets for pair in text.pairs] == [("a", "_", "_", "d", "e"), ("h", "i")]
    assert [(each.place, " ".join(each.forms)) for each in text.unaligned] == [
        ("first, sentence 1, word 2", "can not"),
        ("first, sentence 2, word 1", "Only ours"),
        ("second, sentence 1, word 2", "cannot"),
    ]


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        (with_cells(story(40), xpos="_"), "no word has a value in XPOS"),
        (with_cells(story(40), feats="_"), "no word has a value in FEATS"),
        (story(5), "too few examples. 18 words in 5 different sentences"),
    ],
)
def test_unfit_training_data_is_refused_with_the_cause(sentences, message):
    with pytest.raises(InputError, match=message):
        trained(sentences)


def test_text_in_another_tagset_is_refused(converter):
    with pytest.raises(InputError, match="not of the tagset that this model converts"):
        converted(converter, with_cells(story(3), xpos="Ncmsn"))
