import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.formats import read_any_format, write_in_format
from annotator.nlp.errors import InputError
from annotator.nlp.frames.extent import extents
from annotator.nlp.frames.format_names import SUFFIXES
from annotator.nlp.frames.inventory import ElementDefinition
from annotator.nlp.frames.inventory_files import read_inventory
from annotator.nlp.frames.layer import Element, Frame, frames_of, with_frames
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.tree import Token, Tree
from tests.frames.norms import CONLL2009, FRAMENET, SALSA, deontic, norm
from tests.reference import TREEBANKS, needs_treebanks


def read(content, name):
    data = content.encode() if isinstance(content, str) else content
    return list(read_any_format(io.BytesIO(data), name).treebank.sentences)


def written(sentences, kind):
    return "".join(write_in_format(sentences, CONLLU, kind))


def through(sentences, kind):
    return read(written(sentences, kind), "file" + SUFFIXES[kind])


@st.composite
def framed_sentences(draw):
    """Any heads, cycles among them, and elements of every kind."""
    size = draw(st.integers(2, 6))
    ids = st.integers(1, size)
    heads = st.sampled_from(["_", *map(str, range(size + 1))])
    forms = st.sampled_from(["a", ",", "<&\"'>", "č d", "_", "#"])
    miscs = st.sampled_from(["_", "SpaceAfter=No", "Note=a;b|Frame:zz:Lost=word"])
    tokens = [
        Token(str(n), draw(forms), head=draw(heads), deprel="dep", misc=draw(miscs))
        for n in range(1, size + 1)
    ]
    if draw(st.booleans()):
        tokens = [Token("1-2", "ab", misc=draw(miscs)), *tokens, Token(f"{size}.1", "gap")]
    sentence = Tree(tuple(tokens), ("# sent_id = s", "# a <note>"))
    frames = []
    for name in draw(st.lists(st.sampled_from(["Duty", "A=b;c%"]), unique=True)):
        trigger, *words = draw(st.permutations(range(1, size + 1)))
        elements = [Element("Absent", unexpressed="DNI")]
        for element in ("One", "Other"):
            own = sorted(words.pop() for _ in range(draw(st.integers(0, len(words)))))
            cut = draw(st.integers(0, len(own)))
            elements += [Element(element, tuple(own[:cut]), tuple(own[cut:]))] if own else []
        frames.append(Frame(name, tuple(sorted({trigger, draw(ids)})), tuple(elements)))
    return with_frames(sentence, sorted(frames, key=lambda frame: (frame.trigger, frame.name)))


@pytest.mark.parametrize("kind", SUFFIXES)
@given(sentence=framed_sentences())
def test_every_format_gives_back_the_sentence_with_its_frames(kind, sentence):
    assert through([sentence], kind) == [sentence]


def test_copies_of_a_sentence_become_one_and_go_back_to_their_places():
    first, second = read(CONLL2009, "a.conll")
    assert [frame.name for frame in frames_of(first)] == ["Being_obligated", "Grant_permission"]
    assert first.text == "Must allow it."
    assert written([first, second], "conll2009") == CONLL2009


@needs_treebanks
def test_the_latvian_file_comes_back_byte_for_byte_through_every_format():
    original = (TREEBANKS / "frames" / "latvian-deontic.conll2009").read_text(encoding="utf-8")
    sentences = read(original, "latvian.conll2009")
    assert (len(sentences), sum(len(frames_of(each)) for each in sentences)) == (223, 217)
    assert written(through(through(sentences, "salsa"), "conllup"), "conll2009") == original


def test_salto_sees_an_element_as_the_nodes_that_cover_just_its_words():
    sentence = with_frames(norm("tenants", "shall"), [deontic("Obligation")])
    root = ElementTree.fromstring(written([sentence], "salsa"))
    edges = {nt.get("id"): [edge.get("idref") for edge in nt] for nt in root.iter("nt")}
    forms = {t.get("id"): t.get("word") for t in root.iter("t")}

    def words(node):
        return [forms[node]] if node in forms else [w for each in edges[node] for w in words(each)]

    covered = {fe.get("name"): [words(n.get("idref")) for n in fe] for fe in root.iter("fe")}
    assert covered == {"Action": [["pay"], ["fees"]], "Party": [["tenants", "The"]]}


def test_an_element_that_was_changed_in_salto_is_read_as_it_now_stands():
    xml = written([with_frames(norm("tenants", "shall"), [deontic("Obligation")])], "salsa")
    (sentence,) = read(xml.replace('<fenode idref="s1_5" />', ""), "a.xml")
    assert extents(sentence, frames_of(sentence)[0]) == {"Action": [4], "Party": [1, 2]}


def test_a_phrase_structure_file_gives_its_frames_and_only_the_arcs_that_it_states():
    (sentence,) = read(SALSA, "german.xml")
    assert extents(sentence, frames_of(sentence)[0]) == {"Duty": [4], "Responsible_party": [1, 2]}
    arcs = [(word.form, word.head) for word in sentence.words]
    assert arcs == [("Die", "_"), ("Bürger", "_"), ("müssen", "0"), ("zahlen", "3")]


def test_phrases_and_flags_are_written_back_and_stay_with_an_edited_sentence():
    (sentence,) = through(read(SALSA, "german.xml"), "conllup")
    assert '<flag name="Metaphor" />' in written([sentence], "salsa")
    edited = sentence.with_words([sentence.words[0]._replace(head="2")])
    assert through([edited], "salsa") == [edited]
    assert 'cat="NP"' in edited.comments[-1]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", SALSA.replace(b'"s7_4"/></fe>', b'"s7_9"/></fe>'), "a.xml:26: .* no node s7_9"),
        ("a.xml", SALSA.replace(b"</terminals>", b""), "a.xml:22: .* mismatched tag"),
        ("a.xml", '<!DOCTYPE c [\n<!ENTITY e "word">]><c>&e;</c>', "a.xml:2: entities are off"),
        ("a.xml", FRAMENET, "a.xml:1: there is no <s>"),
        ("a.conll", CONLL2009.replace("Y\tGrant_permission", "_\t_"), "a.conll:5: APRED names"),
        ("a.conll", CONLL2009.replace("Y\tGrant", "_\tGrant"), "a.conll:4: FILLPRED must be Y"),
        ("a", "# global.columns = ID FORM SEM:FRAMES\n1\ta\t1:X=some\n", "a:2: SEM:FRAMES takes"),
        (
            "a",
            "# global.columns = ID FORM SEM:FRAMES\n1\ta\t1:X=word\n",
            "a:2: .* no word triggers",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_bad_file_is_refused_at_its_line(name, content, message):
    with pytest.raises(InputError, match=message):
        read(content, name)


def test_a_framenet_file_gives_plain_definitions_core_elements_and_lemmas():
    (frame,) = read_inventory(io.BytesIO(FRAMENET), "Being_obligated.xml")
    assert (frame.definition, frame.modality, frame.lemmas) == (
        "A Duty binds.",
        "must",
        {"must": ""},
    )
    assert frame.elements == (
        ElementDefinition("Duty", True, "what", "It."),
        ElementDefinition("Time"),
    )
    mine = replace(frame, definition="Mine.", modality="", elements=frame.elements[:1])
    assert mine.completed_by(frame) == replace(frame, definition="Mine.", modality="")
