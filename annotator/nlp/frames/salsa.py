"""Reads and writes SALSA/TIGER XML, the format of the annotation tool SALTO.

A sentence that holds more than this layer can, such as phrases of its own or flags, keeps its XML
in a comment. It is written back from there for as long as nobody has changed the sentence.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import IO
from xml.etree.ElementTree import Element as Xml
from xml.etree.ElementTree import SubElement, indent, tostring

from annotator.nlp.errors import InputError
from annotator.nlp.frames.entries import UNEXPRESSED
from annotator.nlp.frames.extent import extents, tops
from annotator.nlp.frames.inventory import FrameDefinition, with_used
from annotator.nlp.frames.inventory_files import read_definition
from annotator.nlp.frames.layer import Element, Frame, frames_of, with_frames, without_frames
from annotator.nlp.frames.tiger import FEATURES, HEAD_EDGE, TOP, Graph, ReadGraph
from annotator.nlp.frames.xml_reading import attribute, fault, read_parts
from annotator.nlp.treebank.reading import FormatError, read_sentence
from annotator.nlp.treebank.tree import Token, Tree
from annotator.nlp.treebank.writing import write_sentence

_ORIGINAL = "# salsa = "
_NAMESPACE = "http://www.clt-st.de/framenet/frame-database"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_BEYOND_THE_LAYER = ("splitword", "uspblock", "global", "wordtag", "secedge", "match")


def read_salsa(stream: IO[bytes], name: str) -> tuple[list[FrameDefinition], Iterator[Tree]]:
    """The frames that the file's head defines, and an iterator over the sentences of its body."""
    parts = read_parts(stream, name, lambda path: path[-1] in ("frame", "s"))
    inventory: list[FrameDefinition] = []
    for part in parts:
        if part.tag == "s":
            body = chain([part], parts)
            return inventory, (_read(node, name) for node in body if node.tag == "s")
        inventory.append(read_definition(part, name))
    raise InputError(f"{name}:1: there is no <s> element; expected SALSA/TIGER XML")


def write_salsa(sentences: Iterable[Tree], inventory: Sequence[FrameDefinition]) -> Iterator[str]:
    """Writes SALSA XML. Its head lists the frames used, so all sentences are read first."""
    held = list(sentences)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<corpus corpusname="frames" target="">\n'
    yield _serialised(_head(held, inventory), 1)
    yield "  <body>\n"
    originals = [_original(sentence) for sentence in held]
    taken = {original.get("id") for original in originals if original is not None}
    for number, (sentence, node) in enumerate(zip(held, originals, strict=True), start=1):
        name = f"s{number}"
        while name in taken:
            name += "x"
        text = _serialised(_written(sentence, name) if node is None else node, 2)
        if _NOT_IN_XML.search(text):
            raise InputError(f"Sentence {number} has a control character, which XML cannot hold.")
        yield text
    yield "  </body>\n</corpus>\n"


def _read(node: Xml, name: str) -> Tree:
    graph = ReadGraph(node, name)
    own = node.get("comments", "" if graph.is_dependency_tree else f"# sent_id = {node.get('id')}")
    comments = [line for line in own.split("\n") if line]
    tokens = _with_other_lines(graph.words(), node.get("lines", ""))
    try:
        sentence = read_sentence("\n".join([*comments, *tokens]))
    except FormatError as error:
        raise fault(node, name, error.faults[0].cause) from None
    sentence = with_frames(
        sentence, (_frame(each, graph, sentence, name) for each in node.iter("frame"))
    )
    if not graph.is_dependency_tree or any(map(_is_beyond_the_layer, node.iter())):
        original = re.sub("[\r\n]", " ", tostring(node, "unicode"))
        sentence = replace(sentence, comments=(*sentence.comments, _ORIGINAL + original))
    return replace(sentence, line=getattr(node, "line", 0))


def _is_beyond_the_layer(node: Xml) -> bool:
    is_own_flag = node.get("name") in UNEXPRESSED
    return node.tag in _BEYOND_THE_LAYER or (node.tag == "flag" and not is_own_flag)


def _with_other_lines(words: list[Token], others: str) -> list[str]:
    """Puts multiword tokens and empty nodes back among the words."""

    def place(line: str) -> tuple[float, int]:
        found = re.match(r"([0-9]{1,6})([-.]?)", line)
        return (int(found[1]), "- .".index(found[2] or " ")) if found else (0, 0)

    lines = ["\t".join(map(str, word[:-1])) for word in words]
    return sorted([*lines, *filter(None, others.split("\n"))], key=place)


def _frame(node: Xml, graph: ReadGraph, sentence: Tree, name: str) -> Frame:
    def covered(parents: Iterable[Xml]) -> list[int]:
        references = (each for parent in parents for each in parent.iter("fenode"))
        return sorted({word for each in references for word in graph.covered(each)})

    if not (trigger := covered(node.iter("target"))):
        raise fault(node, name, "the frame has no <target> with a <fenode>")
    by_name: dict[str, list[Xml]] = {}
    for each in node.iter("fe"):
        by_name.setdefault(attribute(each, "name", name), []).append(each)
    spans = {element: covered(nodes) for element, nodes in sorted(by_name.items())}
    elements = (_element(sentence, by_name[each][0], each, words) for each, words in spans.items())
    frame = Frame(attribute(node, "name", name), tuple(trigger), tuple(elements))
    return _covering(sentence, frame, spans)


def _element(sentence: Tree, node: Xml, name: str, words: list[int]) -> Element:
    """Reads an element exactly if Treemend wrote it, and otherwise as subtrees."""
    flags = [flag.attrib["name"] for flag in node.iter("flag") if flag.get("name") in UNEXPRESSED]
    absence = flags[0] if flags else "" if words else "INI"
    if "subtrees" not in node.attrib:
        return Element(name, tops(sentence, words), (), absence)
    heads, singles = (
        tuple(word for word in words if str(word) in node.get(key, "").split())
        for key in ("subtrees", "words")
    )
    return Element(name, heads, singles, absence)


def _covering(sentence: Tree, frame: Frame, spans: dict[str, list[int]]) -> Frame:
    """Where an element's subtrees cover other words than the file gives, lists its words singly."""
    while wrong := {
        name for name, found in extents(sentence, frame).items() if found != spans[name]
    }:
        elements = (
            replace(each, heads=(), words=tuple(spans[each.name])) if each.name in wrong else each
            for each in frame.elements
        )
        frame = replace(frame, elements=tuple(elements))
    return frame


def _original(sentence: Tree) -> Xml | None:
    """The XML that the sentence was imported from, unless the sentence has been edited since."""
    kept = [line for line in sentence.comments if line.startswith(_ORIGINAL)]
    if not kept:
        return None
    stream = io.BytesIO(kept[-1].removeprefix(_ORIGINAL).encode())
    try:
        (node,) = read_parts(stream, "", lambda path: True)
        return node if write_sentence(_read(node, "")) == write_sentence(sentence) else None
    except InputError:
        return None


def _written(sentence: Tree, name: str) -> Xml:
    bare = without_frames(sentence)
    others = ["\t".join(map(str, token[:-1])) for token in bare.tokens if not token.is_word]
    kept = {"comments": "\n".join(bare.comments), "lines": "\n".join(others)}
    node = Xml("s", {"id": name, **{key: value for key, value in kept.items() if value}})
    graph = Graph(bare, name)
    node.append(graph.element())
    semantics = SubElement(node, "sem")
    SubElement(semantics, "globals")
    frames = SubElement(semantics, "frames")
    for number, frame in enumerate(frames_of(sentence), start=1):
        frames.append(_written_frame(sentence, frame, graph, f"{name}_f{number}"))
    absent = SubElement(semantics, "usp")
    absent.extend([Xml("uspframes"), Xml("uspfes")])
    return node


def _written_frame(sentence: Tree, frame: Frame, graph: Graph, name: str) -> Xml:
    node = Xml("frame", name=frame.name, id=name)
    target = SubElement(node, "target", lemma=sentence.words[frame.trigger[0] - 1].lemma)
    target.extend([Xml("fenode", idref=graph.terminal(word)) for word in frame.trigger])
    spans = extents(sentence, frame)
    for number, element in enumerate(frame.elements, start=1):
        heads, words = (" ".join(map(str, each)) for each in (element.heads, element.words))
        filled = SubElement(node, "fe", name=element.name, id=f"{name}_e{number}")
        filled.attrib |= {"subtrees": heads, "words": words}
        filled.extend(
            [Xml("fenode", idref=each) for each in graph.covering(set(spans[element.name]))]
        )
        if element.unexpressed:
            SubElement(filled, "flag", name=element.unexpressed)
    return node


def _head(sentences: list[Tree], inventory: Sequence[FrameDefinition]) -> Xml:
    head = Xml("head")
    SubElement(SubElement(head, "meta"), "format").text = "Dependency trees, as headed phrases"
    frames = SubElement(head, "frames", xmlns=_NAMESPACE)
    for definition in with_used(inventory, (frame for s in sentences for frame in frames_of(s))):
        frame = SubElement(frames, "frame", name=definition.name)
        for each in definition.elements:
            SubElement(frame, "element", name=each.name, optional=str(not each.core).lower())
    flags = SubElement(head, "flags")
    flags.extend([Xml("flag", {"name": kind, "for": "fe"}) for kind in UNEXPRESSED])
    annotation = SubElement(head, "annotation")
    annotation.extend([Xml("feature", name=each, domain="T") for each in FEATURES])
    words = [word for sentence in sentences for word in sentence.words]
    categories = SubElement(annotation, "feature", name="cat", domain="NT")
    categories.extend([Xml("value", name=tag) for tag in sorted({TOP, *(w.upos for w in words)})])
    labels = sorted({HEAD_EDGE, *(word.deprel for word in words)})
    SubElement(annotation, "edgelabel").extend([Xml("value", name=label) for label in labels])
    SubElement(annotation, "secedgelabel")
    return head


def _serialised(node: Xml, level: int) -> str:
    indent(node, level=level)
    return f"{'  ' * level}{tostring(node, 'unicode')}\n"
