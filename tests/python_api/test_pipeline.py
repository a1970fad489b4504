"""`treemend.load`, and the spaCy component."""

import subprocess
import sys
from xml.etree import ElementTree

import conllu
import pytest

import treemend

WORDS = ["the", "cats", "greet", "the", "judge", "."]
HEADS = [2, 3, 0, 5, 3, 3]


@pytest.fixture(scope="module")
def nlp(model):
    return treemend.load(model)


def test_importing_loads_neither_django_nor_torch_and_parsing_no_django(model):
    script = (
        "import sys, treemend; assert not {'django', 'torch'} & set(sys.modules);"
        "treemend.load(sys.argv[1])('the cats greet the judge .');"
        "assert 'django' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script, model]).returncode == 0


def test_text_words_and_conllu_sentences_give_the_same_tree(nlp):
    by_hand = conllu.TokenList([{"id": n, "form": form} for n, form in enumerate(WORDS, 1)])
    for source in (" ".join(WORDS), WORDS, [WORDS], by_hand, [by_hand], iter([tuple(WORDS)])):
        result = nlp(source)
        assert isinstance(result, conllu.SentenceList)
        [sentence] = result
        assert [(token["form"], token["head"]) for token in sentence] == [
            *zip(WORDS, HEADS, strict=True)
        ]
    assert "head" not in by_hand[0]
    assert nlp("") == nlp([]) == conllu.SentenceList()


def test_a_sentence_keeps_its_metadata_and_with_keep_its_annotation(nlp):
    [given] = nlp([WORDS])
    given.metadata["speaker"] = "A"
    given[0]["upos"], given[1]["head"] = "X", None
    afresh, kept = nlp(given)[0], nlp(given, keep=True)[0]
    assert afresh.metadata["speaker"] == "A"
    assert (afresh[0]["upos"], kept[0]["upos"], kept[1]["head"]) == ("DET", "X", 3)


@pytest.mark.parametrize("words", [[[]], [["a\tb"]], [["a", " "]]])
def test_impossible_words_are_refused_with_the_cause(nlp, words):
    with pytest.raises(treemend.InputError, match="word"):
        nlp(words)


def test_a_sentence_draws_its_words_and_relations_as_text(nlp):
    [sentence] = nlp([["the", "<b>&", *WORDS[2:]]])
    drawing = ElementTree.fromstring(sentence._repr_svg_())
    texts = [each.text for each in drawing.iter("{http://www.w3.org/2000/svg}text")]
    assert {"<b>&", "judge", "obj", "root"} <= set(texts)


def test_spacy_finds_the_component_and_keeps_its_tokens(model):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("treemend", config={"model": str(model)})
    text = " theold cats greet the judge .\n\nthe dogs help the clerk ."
    doc, empty = nlp.pipe([text, ""])
    assert (doc.text, len(empty)) == (text, 0)
    assert [sentence.root.text for sentence in doc.sents] == ["greet", "help"]
    contraction, cats = doc[1:3]
    assert (cats.lemma_, cats.pos_, cats.dep_, cats.head.text) == ("cat", "NOUN", "nsubj", "greet")
    assert cats.morph.get("Number") == ["Plur"]
    assert [word["form"] for word in contraction._.words] == ["the", "old"]
    assert (contraction.head, cats._.words) == (cats, None)
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())[1]._.words


def test_a_result_is_what_conllu_reads_from_its_text(nlp):
    text = (
        "# newpar\n# note = a = b\n"
        "1-2\ttheold\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
        "1\tthe\tthe\tDET\tDT\tA=b|C=d,e\t2\tdet\t2:det|2.1:dep\tx|Gloss=y\n"
        "2\told\told\tADJ\tJJ\tA=b|C=d,e\t0\troot\t0:root\t_\n"
        "2.1\t_\t_\t_\t_\t_\t_\t_\t2:conj\t_\n\n"
    )
    [expected] = conllu.parse(text)
    [found] = nlp(expected, keep=True)
    assert (list(found), found.metadata) == (list(expected), expected.metadata)
    found[1]["feats"]["A"] = "edited"
    assert found[2]["feats"]["A"] == "b"
