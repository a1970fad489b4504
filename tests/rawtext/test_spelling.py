"""One rule for the same word, and the searches and filters that follow it."""

from urllib.parse import urlencode

import pytest

from annotator.nlp.spelling import lower_case, standard_spelling, word_key
from tests.samples import tree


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


@pytest.mark.production
@pytest.mark.parametrize(
    ("language", "written", "found", "missed"),
    [
        ("it", "L’ Universita\u0300", ["l' università", "L’ UNIVERSITÀ"], ["universita"]),
        ("de", "Die Straße (a+b)", ["STRASSE", "(A+B)"], ["strase"]),
        ("tr", "İlaç KIR", ["ilaç kır", "İLAÇ"], ["kir", "ILAÇ"]),
        ("el", "ο ΛΌΓΟΣ", ["λόγος"], ["λογος"]),
    ],
)
def test_search_and_the_filter_find_every_spelling(ada, language, written, found, missed):
    project = ada.new_project(language=language)
    corpus = ada.upload(project, [tree(written)])

    for query in found + missed:
        counted = ada.get(f"projects/{project}/search/count/?{urlencode({'q': query})}")
        listed = ada.sentences(corpus, urlencode({"text": query}))
        assert (counted["matches"], len(listed)) == (query in found, query in found), query


@pytest.mark.parametrize("test", ['"L\'"', "/l'.*/i", r"/L\x{2019}/"])
def test_a_pattern_finds_a_curly_apostrophe(ada, project, test):
    ada.upload(project, [tree("L’ impresa")])
    query = urlencode({"q": f"pattern {{ X [form={test}] }}"})

    assert ada.get(f"projects/{project}/search/count/?{query}")["matches"] == 1
