"""Lines of text, and the rules and lists that people type or save from a spreadsheet."""

import io

import pytest

from annotator.nlp import text_encoding
from annotator.nlp.errors import InputError
from annotator.nlp.extraction.rules import read_rule_book
from annotator.nlp.extraction.syntax import Item, escaped, read_phrases
from annotator.nlp.tagsets.lexicon import Lexicon
from annotator.nlp.text_encoding import decode_lines, unicode_lines
from annotator.nlp.word_lists import read_members
from annotator.nlp.zerosubjects.impersonal import read_entries

LINE_ENDS = ["\n", "\r\n", "\r", "\r\r\n"]


@pytest.mark.parametrize("end", LINE_ENDS)
@pytest.mark.parametrize("chunk_bytes", [1, 2, 3, 100])
def test_any_line_end_gives_the_same_lines_wherever_a_chunk_ends(monkeypatch, end, chunk_bytes):
    monkeypatch.setattr(text_encoding, "_CHUNK_BYTES", chunk_bytes)
    lines = ["città", "", "a\u2028b", "", ""]
    data = "".join(line + end for line in lines).encode()
    assert list(decode_lines(io.BytesIO(data), "f")) == lines


@pytest.mark.parametrize("end", LINE_ENDS)
def test_a_list_in_another_encoding_is_refused_at_its_line(end):
    with pytest.raises(InputError, match=r"^f:3: the file is not UTF-8\. Save it as UTF-8$"):
        list(unicode_lines(io.BytesIO(f"a{end}b{end}città".encode("latin-1")), "f"))


@pytest.mark.parametrize(
    "text",
    ['kota\tsubst\tadj\r"\tinterp\r', '"kota"\t"subst"\t"adj"\r\n""""\t"interp"\t""\r\n'],
    ids=["bare", "quoted"],
)
def test_an_analysers_list_reads_alike_with_and_without_quotes(text):
    lexicon = Lexicon.read(io.BytesIO(text.encode()), "list")
    assert lexicon.entries == {"kota": ("subst", "adj"), '"': ("interp",)}


def test_an_analysers_list_without_tabs_is_refused_with_the_cure():
    with pytest.raises(InputError, match=r"list:1: .* not commas or semicolons"):
        Lexicon.read(io.BytesIO(b"kota;subst"), "list")


@pytest.mark.parametrize("line", ["Padać, udać się", "padać; udać się;;", '"padać","udać się"'])
def test_impersonal_verbs_may_stand_in_a_row_of_cells(line):
    assert read_entries([line], "list") == ("padać", "udać się")


@pytest.mark.parametrize("line", ["- padać", "1. padać"])
def test_a_bullet_is_not_taken_for_an_impersonal_verb(line):
    with pytest.raises(InputError, match="list:1: expected a lemma"):
        read_entries([line], "list")


def test_a_word_class_takes_any_usual_separator():
    members = read_members("ente; comune\tcorte dei conti,stato\r\n;")
    assert members == ["ente", "comune", "corte dei conti", "stato", ";"]


def test_the_operators_of_extraction_rules_take_any_letter_case():
    book = read_rule_book(["catsem(ente) = comune", '"lago lag2 catsem(ente)"'], "rules")
    assert book.classes == {"ente": ["comune"]}
    assert book.rules[0].phrases == ((Item("word", "lago"), Item("CATSEM", "ente", lag=2)),)


def test_a_word_that_is_spelled_like_a_lag_can_be_escaped():
    assert read_phrases(f'"a {escaped("lag2")}"', ()) == (
        (Item("word", "a"), Item("word", r"\lag2")),
    )
