"""Reads XML a part at a time, with line numbers, and with entities off."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, Any, NoReturn
from xml.etree.ElementTree import Element
from xml.parsers import expat

from annotator.nlp.errors import InputError

MAX_DEPTH = 100
_CHUNK_BYTES = 1 << 20


class Node(Element):
    """An XML element. Tags and attributes are named without their namespace prefixes."""

    line = 0


def read_parts(
    stream: IO[bytes], name: str, is_wanted: Callable[[list[str]], bool]
) -> Iterator[Node]:
    """Yields each element that lies at one of the wanted paths of tags, with its contents."""
    reader = _Reader(name, is_wanted)
    for chunk in iter(partial(stream.read, _CHUNK_BYTES), b""):
        yield from reader.feed(chunk)
    yield from reader.feed(b"")


def attribute(node: Element, key: str, name: str) -> str:
    """A required attribute. If it is missing, this raises InputError."""
    if value := " ".join(node.get(key, "").split()):
        return value
    raise fault(node, name, f"<{node.tag}> needs the attribute {key}")


def fault(node: Element, name: str, cause: str) -> InputError:
    return InputError(f"{name}:{getattr(node, 'line', 1)}: {cause}")


class _Reader:
    def __init__(self, name: str, is_wanted: Callable[[list[str]], bool]) -> None:
        self._name, self._is_wanted = name, is_wanted
        self._path: list[str] = []
        self._open: list[Node] = []
        self._done: list[Node] = []
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text, parser.buffer_size = True, _CHUNK_BYTES
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity

    def feed(self, chunk: bytes) -> list[Node]:
        """Parses more of the file. An empty chunk means that the file has ended."""
        try:
            self._parser.Parse(chunk, not chunk)
        except expat.ExpatError as error:
            cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
            raise InputError(
                f"{self._name}:{error.lineno}: column {error.offset + 1}: {cause}"
            ) from None
        except (LookupError, ValueError):
            self._refuse("its encoding is not supported; save it as UTF-8")
        done, self._done = self._done, []
        return done

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._path.append(_local(tag))
        if len(self._path) > MAX_DEPTH:
            self._refuse(f"elements are nested over {MAX_DEPTH} deep")
        if self._open or self._is_wanted(self._path):
            node = Node(self._path[-1], {_local(key): value for key, value in attributes.items()})
            node.line = self._parser.CurrentLineNumber
            if self._open:
                self._open[-1].append(node)
            self._open.append(node)

    def _end(self, tag: str) -> None:
        self._path.pop()
        if len(self._open) == 1:
            self._done.append(self._open[0])
        del self._open[-1:]

    def _text(self, text: str) -> None:
        if self._open and text.strip():
            self._open[-1].text = (self._open[-1].text or "") + text

    def _refuse_entity(self, entity: str, *details: Any) -> NoReturn:
        self._refuse(f"entities are off; write out the text of &{entity[:40]}; and remove it")

    def _refuse(self, cause: str) -> NoReturn:
        raise InputError(f"{self._name}:{self._parser.CurrentLineNumber}: {cause}") from None


def _local(name: str) -> str:
    return name.rpartition(":")[2]
