import contextlib
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.reading import FormatError, read_lines, read_text
from annotator.nlp.treebank.writing import write_treebank
from tests.awkward_files import AS_CLEAN, CLEAN, KEPT
from tests.samples import conllu
from tests.strategies import sentences


def rewritten(data, encoding=None):
    treebank = read_lines(decode_lines(io.BytesIO(data), "f", encoding), "f")
    return "".join(write_treebank(treebank.sentences, treebank.layout))


@pytest.mark.parametrize("kind", AS_CLEAN)
def test_a_file_as_people_save_it_reads_as_the_clean_one(kind):
    assert rewritten(AS_CLEAN[kind]) == CLEAN


@pytest.mark.parametrize("kind", KEPT)
def test_a_legal_file_comes_back_byte_for_byte(kind):
    assert rewritten(KEPT[kind].encode()) == KEPT[kind]


@given(st.lists(sentences(), min_size=1, max_size=3))
def test_any_sentences_read_back_the_same(written):
    assert read_text(conllu(*written), layout=CONLLU) == written


@given(st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(data):
    text = data.draw(st.sampled_from([CLEAN, *KEPT.values()]))
    start = data.draw(st.integers(0, len(text)))
    noise = data.draw(st.text("\t\n\r -.#_019²x", max_size=4))
    damaged = text[:start] + noise + text[start + data.draw(st.integers(0, 4)) :]
    with contextlib.suppress(InputError):
        once = rewritten(damaged.encode())
        assert rewritten(once.encode()) == once


@pytest.mark.parametrize(
    ("good", "bad", "line", "cause"),
    [
        ("2-3\t", "3-2\t", 11, "from a lower ID to a higher"),
        ("2-3\t", "2-9\t", 11, "runs past the last word"),
        ("\t3\tnsubj\t_\t_", "", 4, "expected 10 columns separated by tabs, found 6"),
        ("\t3\tnsubj", "\tthree\tnsubj", 4, "HEAD 'three'"),
        ("4\t.", "5\t.", 6, "expected word 4, found 5"),
        ("_\n\n# sent_id = two", "_\n# sent_id = two", 7, "blank line missing"),
        ("\n2\tcafé", "\n\n2\tcafé", 5, "a blank line too many"),
        ("1\tLe\t", '"1"\t"Le"\t', 3, "without quotation marks"),
        ("Le café", "Le\0café", 2, "NUL"),
        ("# sent_id = one", "My treebank", 1, "start a title or a note with #"),
        (
            "1\tLe\tle\tDET\t_\tDefinite=Def|PronType=Art\t2\tdet\t_\t_",
            "1;Le;;;;;;;;",
            3,
            "tabs, not",
        ),
    ],
)
def test_a_bad_line_is_named_with_its_cause(good, bad, line, cause):
    with pytest.raises(FormatError) as refusal:
        read_text(CLEAN.replace(good, bad, 1))
    assert refusal.value.faults[0].line == line
    assert cause in refusal.value.faults[0].cause


def test_every_bad_line_is_listed_up_to_a_limit():
    with pytest.raises(FormatError, match="stopped after 20 bad lines") as refusal:
        read_text(CLEAN.replace("\t0\troot", "") * 30)
    assert [fault.line for fault in refusal.value.faults][:4] == [5, 10, 20, 25]


def test_another_encoding_is_refused_until_it_is_named():
    with pytest.raises(InputError, match=r"f:2: the file is not UTF-8.*--encoding"):
        rewritten(CLEAN.encode("latin-1"))
    assert rewritten(CLEAN.encode("latin-1"), "latin-1") == CLEAN


def test_a_sentence_past_the_limit_is_refused():
    with pytest.raises(FormatError, match="over 2,000 words"):
        read_text("".join(f"{n}\tw" + "\t_" * 8 + "\n" for n in range(1, 2002)))
