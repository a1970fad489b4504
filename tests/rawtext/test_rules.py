"""How text is split before anything has been learned."""

from itertools import cycle

import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import MAX_WORDS
from annotator.nlp.treebank.writing import write_sentence


def sentences(text, **options):
    return [sentence.text for sentence in Tokeniser().split(text, **options)]


@pytest.mark.parametrize(
    "spaced",
    [
        "See Art. 5 , n. 2 , lett. a ) .",
        "dell' |art. |5 e l’ |uso .",
        "It 's John 's .",
        "They did n't pay $ |1,200.50 on 12/03/2020 at 10:30 .",
        "Mr. J. Smith , e.g. , is well-known in the U.S. today ...",
        "Write to info@example.org or see https://example.org/a?b=1 .",
        "भारत एक देश है ।",
        "👨‍👩‍👧 |🇮🇹",
    ],
)
def test_tokens_follow_common_practice(spaced):
    text = spaced.replace(" |", "")
    for clinging in (",", ".", ")", "'s", "n't", "।"):
        text = text.replace(f" {clinging}", clinging)

    (sentence,) = Tokeniser().split(text)

    assert [word.form for word in sentence.words] == spaced.replace("|", "").split(" ")


@pytest.mark.parametrize(
    "marked",
    [
        "Art. 5, n. 2 applies.|So does art. 6.|Does it?|Yes!",
        '"Why not?" she asked.|"Because."|He left.',
        "1. The tenant shall pay.|2. The landlord shall repair.",
        "It reads: Pay the fee; Keep the receipt.",
        "Prof. Rossi met Dr. Lee.|They talked.",
        "The fee is in Annex A.|The rent is in the lease.",
        'He left .|" Stay ! " .|" Why ? " she asked .',
        "It rained.[1]|We left.[2][3]|They stayed.⁴|Nobody minded.",
        "Il dit : « Viens. »|Elle vint.",
        "مرحبا بالعالم.|كيف حالك؟|بخير.",
    ],
)
def test_sentences_end_where_a_reader_would_end_them(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


def test_sentences_end_without_a_space_in_scripts_that_have_none():
    assert sentences("他来了。她说：“好。”走吧！") == ["他来了。", "她说：“好。”", "走吧！"]


@pytest.mark.parametrize(
    "marked",
    [
        "「雨です。家にいます」と母は言った。|「帰れ。」と父は言った。",
        "「雨です。|家にいます。」",
        "地図はhttps://example.com/mapにあります。|駅は近いです。",
        "详见www.example.com/a。|他走了。[1]|你呢？",
    ],
)
def test_quotations_addresses_and_notes_in_scripts_without_spaces(marked):
    assert sentences(marked.replace("|", "")) == marked.split("|")


@pytest.mark.parametrize("text", ["地図は{}にあります。", "请访问{}查看地图。"])
def test_an_address_ends_where_a_script_without_spaces_resumes(text):
    (sentence,) = Tokeniser().split(text.format("https://example.com/map"))

    assert "https://example.com/map" in [word.form for word in sentence.words]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("我們的政府已經決定了。", "政府"),
        ("私は大学で勉強しています。", "大学"),
        ("รัฐบาลของประเทศไทย", "ประเทศ"),
        ("Chúng tôi đã đến thành phố.", "thành phố"),
        ("The word 政府 stands for the government of a country.", "政府"),
    ],
)
def test_the_starter_finds_words_that_spaces_do_not_mark(text, word):
    assert word in [each.form for found in Tokeniser().split(text) for each in found.words]


def test_where_a_text_puts_a_space_after_each_stop_its_spaces_end_the_sentences():
    marked = [*["雨です。"] * 20, "駅は近い", "モーニング娘。の歌です。", "New York です。"]

    assert sentences(" ".join(marked)) == marked
    assert sentences("今日 は 雨 です 。 " * 20) == ["今日 は 雨 です 。"] * 20


def test_with_one_sentence_a_line_nothing_else_ends_one():
    text = (
        "Rents rise. Again\nthe council meets on the first Monday of every single month\nand so\n"
    )

    assert sentences(text, by_line=True) == text.splitlines()


def test_text_in_parts_is_split_like_the_whole_and_is_not_read_ahead():
    lines = ["The holder shall send a yearly report to the\n", "Minister. It is free.\n", "\n"]
    endless = Tokeniser().split(cycle(lines[:2]))

    assert list(Tokeniser().split(lines * 3)) == list(Tokeniser().split("".join(lines * 3)))
    assert next(endless).text == "The holder shall send a yearly report to the Minister."


LIST = "The holder shall:\n(a) pay the fee; and keep the receipt;\r\n(b) display the permit.\n"


def test_the_legal_convention_ends_a_sentence_at_a_colon_or_semicolon_before_a_line_break():
    assert sentences(LIST, legal=True) == [
        "The holder shall:",
        "(a) pay the fee; and keep the receipt;",
        "(b) display the permit.",
    ]


def test_without_the_legal_convention_such_a_list_is_one_sentence():
    assert sentences(LIST) == [" ".join(LIST.split())]


def test_wrapped_lines_join_while_headings_and_items_stand_alone():
    text = (
        "Part One\n"
        "General duties\n"
        "The holder of a licence shall send a yearly report to the\n"
        "Minister, in the form that is laid down for it by art.\n"
        "5 of the Act. The report covers\n"
        "• fees\n"
        "• the vessels that the holder has operated during the year\n"
        "• accidents\n"
        "\n"
        "last words"
    )

    found = [(s.comment("newpar") is not None, s.text) for s in Tokeniser().split(text)]

    assert found == [
        (True, "Part One"),
        (True, "General duties"),
        (True, " ".join(text.split("\n")[2:4]) + " 5 of the Act."),
        (False, "The report covers"),
        (True, "• fees"),
        (True, "• the vessels that the holder has operated during the year"),
        (True, "• accidents"),
        (True, "last words"),
    ]


def test_a_citation_survives_a_line_break():
    assert sentences("See Art.\n5, n.\n2 today.") == ["See Art. 5, n. 2 today."]


def test_spacing_is_recorded_in_misc():
    (sentence,) = Tokeniser().split("\t Pay  10\u00a0euros.\n")

    assert write_sentence(sentence).replace("\t_" * 7, "").splitlines() == [
        "# newpar",
        "# text = Pay 10 euros.",
        "1\tPay\tSpacesAfter=\\s\\s|SpacesBefore=\\t\\s",
        "2\t10\tSpacesAfter=\\u00A0",
        "3\teuros\tSpaceAfter=No",
        "4\t.\tSpacesAfter=\\n",
        "",
    ]


def test_blank_text_has_no_sentences():
    assert sentences("") == sentences(" \n\u00a0\u200b\ufeff\n") == []


def test_text_without_stops_is_cut_at_the_longest_sentence_allowed():
    lengths = [len(sentence.words) for sentence in Tokeniser().split("word " * (MAX_WORDS + 5))]

    assert lengths == [MAX_WORDS, 5]


def test_more_spacing_than_a_line_can_record_is_refused():
    with pytest.raises(InputError, match="10,000 blank characters stand in a row beside 'one'"):
        sentences("one" + " " * 10_000 + "two")
