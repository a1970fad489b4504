"""Reads frame definitions: FrameNet's frame XML, the head of a SALSA file, or our own JSON."""

import json
import re
from dataclasses import replace
from typing import IO, Any
from xml.etree.ElementTree import Element

from annotator.nlp.errors import InputError
from annotator.nlp.frames.inventory import (
    MAX_NAME,
    MODALITIES,
    ROLES,
    ElementDefinition,
    FrameDefinition,
)
from annotator.nlp.frames.xml_reading import attribute, fault, read_parts
from annotator.nlp.text_encoding import unicode_lines

MAX_FRAMES = 5000
MAX_DEFINITION = 5000
_TAG = re.compile(r"<[^<>]*>")


def read_inventory(stream: IO[bytes], name: str) -> list[FrameDefinition]:
    is_json = name.lower().endswith(".json")
    found = _from_json(stream, name) if is_json else _from_xml(stream, name)
    if not any(frame.elements for frame in found):
        raise InputError(
            f"{name}:1: no frame with elements is defined here. Choose files from FrameNet's "
            "folder `frame`, a SALSA file, or an inventory downloaded from Treemend"
        )
    return found


def _from_xml(stream: IO[bytes], name: str) -> list[FrameDefinition]:
    """The frames that an XML file defines.

    A `<frame>` inside a sentence is an annotation instead.
    """
    nodes = read_parts(stream, name, lambda path: path[-1] == "frame" and "s" not in path)
    return [read_definition(node, name) for node in nodes]


def read_definition(node: Element, name: str) -> FrameDefinition:
    """Reads a `<frame>` element of FrameNet, or of a SALSA file's head."""

    def below(*tags: str) -> list[Element]:
        return [each for each in node.iter() if each.tag.lower() in tags]

    elements = (
        ElementDefinition(
            _name(each, name),
            core=each.get("coreType", "").startswith("Core") or each.get("optional") == "false",
            definition=_definition(each),
        )
        for each in below("fe", "element")
    )
    units = (attribute(each, "name", name) for each in below("lexunit"))
    lemmas = {(unit.rpartition(".")[0] or unit).lower(): "" for unit in units}
    frame = FrameDefinition.named(_name(node, name))
    return replace(frame, definition=_definition(node), lemmas=lemmas).with_elements(elements)


def _name(node: Element, name: str) -> str:
    if len(found := attribute(node, "name", name)) > MAX_NAME:
        raise fault(node, name, f"the name is longer than {MAX_NAME} characters")
    return found


def _definition(node: Element) -> str:
    """A definition as plain text.

    FrameNet's hold escaped markup and examples, which are dropped.
    """
    text = (node.findtext("definition") or "").partition("<ex>")[0]
    return " ".join(_TAG.sub("", text).split())[:MAX_DEFINITION]


def _from_json(stream: IO[bytes], name: str) -> list[FrameDefinition]:
    try:
        stored = json.loads("\n".join(unicode_lines(stream, name)))
    except json.JSONDecodeError as error:
        raise InputError(f"{name}:{error.lineno}: this is not JSON: {error.msg}") from None
    except RecursionError:
        stored = None
    if not isinstance(stored, list):
        raise InputError(f"{name}:1: expected a list of frames")
    return [_checked(each, f"{name}: frame {n}") for n, each in enumerate(stored, start=1)]


def _checked(stored: Any, place: str) -> FrameDefinition:
    try:
        frame = FrameDefinition.from_json(stored)
        return checked_definition(frame)
    except (TypeError, AttributeError):
        keys = "name, definition, modality, lemmas and elements (name, core, role, definition)"
        raise InputError(f"{place}: expected the keys {keys}") from None
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def checked_definition(frame: FrameDefinition) -> FrameDefinition:
    """Checks a definition, and puts its lemmas in lower case, which is how they are looked up."""
    names = [each.name for each in frame.elements]
    for name in (frame.name, *names):
        if not (0 < len(name) <= MAX_NAME and name.isprintable()) or re.search(r"[\s|:]|^_$", name):
            raise InputError(f"A name has 1 to {MAX_NAME} characters, without spaces, | or :.")
    if len(set(names)) < len(names):
        raise InputError(f"Two elements of {frame.name} have the same name.")
    if not {frame.modality, *frame.lemmas.values()} <= {"", *MODALITIES}:
        raise InputError(f"A modality is one of: {', '.join(MODALITIES)}.")
    if not all(each.role in ("", *ROLES) and each.core in (True, False) for each in frame.elements):
        raise InputError("An element's role is who, what or empty, and core is true or false.")
    texts = [frame.definition, *(each.definition for each in frame.elements), *frame.lemmas]
    if any(len(text) > MAX_DEFINITION or re.search("[\0\ud800-\udfff]", text) for text in texts):
        raise InputError(f"A definition is plain text of up to {MAX_DEFINITION:,} characters.")
    return replace(frame, lemmas={lemma.lower(): own for lemma, own in frame.lemmas.items()})
