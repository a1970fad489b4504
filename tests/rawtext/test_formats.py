"""Telling what a file is, and reading it as that: by command and by upload."""

import gzip
import io

import pytest
from django.core.management import call_command

from annotator.formats import assumed_format
from annotator.management.commands.convert import Command as Convert
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import read_text
from tests.samples import edited


def tabbed(text):
    return text.replace(" ", "\t")


CONLL2009 = tabbed(
    "1 Cats cat cat NNS NN _ _ 2 3 SBJ OBJ _ _ A0 A0\n"
    "2 try try try VBP VBP _ _ 0 0 ROOT ROOT Y try.01 _ _\n"
    "3 singing sing sing VBG VBG _ _ 2 2 OPRD OPRD Y sing.01 A1 _\n\n"
    "1 Yes yes yes UH UH _ _ 0 0 ROOT ROOT _ _\n\n"
)
CORENLP = tabbed("1 Cats cat NNS O 2 nsubj\n2 sing sing VBP O 0 ROOT\n\n")
MALT = tabbed("Cats NNS 2 SBJ\nsing VBP 0 ROOT\n# SYM 2 P\n\n")
CONLL2003 = (
    "-DOCSTART- -X- O O\n\nCats NNS B-NP O\n# # I-NP O\nRome NNP I-NP B-LOC\n\nGo VB B-VP O\n\n"
)
SAMPLES = {
    "conll2009": (CONLL2009, ("Cats", "cat", "NNS", "2", "SBJ")),
    "corenlp": (CORENLP, ("Cats", "cat", "NNS", "2", "nsubj")),
    "malt": (MALT, ("Cats", "_", "NNS", "2", "SBJ")),
    "conll2003": (CONLL2003, ("Cats", "_", "NNS", "_", "_")),
}


def convert(folder, text, *options, name="a.txt"):
    (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    call_command(Convert(), folder / name, "-o", folder / "out", *options)
    return (folder / "out").read_text("utf-8")


def preview(ada, project, content, name="a.txt", **fields):
    form = {"file": (name, content.encode() if isinstance(content, str) else content), **fields}
    return ada.call("POST", f"projects/{project}/corpora/preview/", form=form)


def cells(conllu):
    word = read_text(conllu)[0].words[0]
    return word.form, word.lemma, word.xpos, word.head, word.deprel


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("1\tGo\t_\t_\t_\t_\t0\troot\t_\t_\r\r", "conllu"),
        ("1  Go  go  VERB  _  _  0  root  _  _\n", "conllu"),
        (tabbed("1 Go go V VB _ 0 ROOT\n"), "conllx"),
        (tabbed("1 Go go V VB _\n"), "malt"),
        ("1;Go;go;VB;O;0;ROOT\n", "conllu"),  # to be refused, and not parsed as prose
        (
            "1. The fee is due within 30 days of notice.\n2. Appeals are made within only 9 days.",
            "text",
        ),
        ("1\tThe fee is due.\n2\tIt is not refunded.\n", "text"),
        *((text, name) for name, (text, _) in SAMPLES.items()),
    ],
)
def test_the_format_of_a_txt_file_follows_from_its_lines(text, assumed):
    assert assumed_format(io.BytesIO(text.encode()), "a.txt") == assumed


@pytest.mark.parametrize("name", SAMPLES)
def test_another_tools_columns_are_read_and_come_back_unchanged(ada, project, tmp_path, name):
    text, first = SAMPLES[name]
    corpus = ada.upload(project, text, file_name="a.txt")

    assert convert(tmp_path, text) == convert(tmp_path, text, "--format", name) == text
    assert ada.export(corpus) == text
    assert cells(convert(tmp_path, text, "--to", "conllu")) == first
    state = ada.open(ada.sentence_ids(corpus)[0])
    assert cells(state["conllu"]) == first
    assert ada.save(state, edited(state["conllu"], 1, xpos="NNP"), approve=False).status == 200
    assert ada.export(corpus) == text.replace("NNS", "NNP")


def test_a_tree_on_named_entities_adds_columns_and_keeps_the_entities(ada, project):
    corpus = ada.upload(project, CONLL2003, file_name="a.txt")

    ada.edit(ada.sentence_ids(corpus)[0], 3, approve=False, head="1", deprel="nmod")

    rome = read_text(ada.export(corpus))[0].words[2]
    assert (rome.head, rome.extra) == ("1", ("I-NP", "B-LOC"))


@pytest.mark.parametrize(
    ("chosen", "sentences"),
    [
        ("lines", ["It 's late . Go home|", "now|"]),
        ("tokens", ["It's late. Go home|", "now|"]),
        ("text", ["It 's late .|", "Go home now|"]),
    ],
)
def test_the_person_says_how_raw_text_is_laid_out(ada, project, tmp_path, chosen, sentences):
    text = "It's late. Go home\nnow\n"
    uploaded = ada.export(ada.upload(project, text, file_name="a.conllu", format=chosen))

    for result in (uploaded, convert(tmp_path, text, "--format", chosen)):
        found = [" ".join(word.form for word in each.words) + "|" for each in read_text(result)]
        assert found == sentences


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.eaf", b'<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT AUTHOR="">', "an ELAN file"),
        ("a.xml", '<document version="2"><interlinear-text>'.encode("utf-16"), "a FLEx file"),
        ("a.txt", b"\\_sh v3.0  400  Text\n", "a Toolbox file"),
        ("a.txt", b"( (S (NP (NNS Cats)) (VP (VBP sing))))", "phrase-structure"),
        ("a.xlsx", b"PK\x03\x04\xff", "a spreadsheet"),
        ("a.conllu.gz", gzip.compress(b"1", mtime=0), "unpack it"),
    ],
)
def test_a_known_format_is_named_in_the_refusal(ada, project, tmp_path, name, content, message):
    job = ada.finished(ada.start_upload(project, content, file_name=name)["job"])

    assert message in job["error"]
    assert message in preview(ada, project, content, name)["problem"]
    with pytest.raises(InputError, match=message):
        convert(tmp_path, content, name=name)


def test_a_preview_gives_the_assumed_format_and_the_first_sentence(ada, project):
    def shown(content, **fields):
        answer = preview(ada, project, content, **fields)
        return answer["format"], [word["FORM"] for word in answer["words"]]

    assert shown(CORENLP) == ("corenlp", ["Cats", "sing"])
    assert shown("Già qui. Perché".encode()[:-1]) == ("text", ["Già", "qui", "."])
    assert shown("Già qui. Ora".encode("latin-1"), encoding="latin-1", format="tokens") == (
        "tokens",
        ["Già", "qui.", "Ora"],
    )
    assert "not UTF-8" in preview(ada, project, "Già qui.".encode("latin-1"))["problem"]
    assert "expected 10 columns" in preview(ada, project, CORENLP, format="conllu")["problem"]
