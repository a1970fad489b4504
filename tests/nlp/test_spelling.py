import pytest

from annotator.nlp.spelling import lower_case, standard_spelling, word_key


@pytest.mark.parametrize(
    ("first", "second", "language"),
    [
        ("L’", "l'", "it"),
        ("Perche\u0301", "PERCHÉ", "it"),
        ("‘90", "'90", "it"),
        ("пʼять", "П'ЯТЬ", "uk"),
        ("STRASSE", "Straße", "de"),
        ("ΛΌΓΟΣ", "λόγος", "el"),
        ("agree\u00adment", "agreement", "en"),
        ("IŞIK", "ışık", "tr"),
        ("I\u0307LAÇ", "ilaç", "az-Latn"),
        ("İstanbul", "istanbul", "en"),
    ],
)
def test_spellings_of_one_word_share_a_key(first, second, language):
    assert word_key(first, language) == word_key(second, language)


@pytest.mark.parametrize(
    ("first", "second", "language"),
    [("KIR", "kir", "tr"), ("è", "e", "it"), ("nº", "no", "es"), ("‘", "’", "en")],
)
def test_different_words_do_not(first, second, language):
    assert word_key(first, language) != word_key(second, language)


def test_lower_case_and_standard_spelling_each_change_one_thing():
    assert lower_case("L’Straße") == "l’straße"
    assert standard_spelling("L’Universita\u0300") == "L'Università"
