"""A CoNLL-U file in git, as blocks of lines, so that a change leaves all other bytes alone."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.layout import CONLLU, declared_layout
from annotator.nlp.treebank.reading import read_sentence, read_text
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence

_LINES = re.compile(r"[^\n]*\n|[^\n]+")
_ROLE = re.compile(r"-ud-(train|dev|test)(-[^/]*)?\.conllu$")


@dataclass(frozen=True)
class Block:
    raw: str  # a sentence's lines as the file has them, with the blank lines that follow
    text: str  # the same sentence as Treemend writes it

    @cached_property
    def tree(self) -> Tree:
        return read_sentence(self.text)


def is_treebank_file(path: str) -> bool:
    """UD keeps sources and drafts in `not-to-release/`, often the same sentences again."""
    *folders, name = path.split("/")
    is_aside = any(each == "not-to-release" or each.startswith(".") for each in folders)
    return name.endswith(".conllu") and not is_aside


def role_in_name(path: str) -> str | None:
    """`train`, `dev` or `test`, from a name such as `en_ewt-ud-train.conllu`."""
    found = _ROLE.search(path)
    return found[1] if found else None


class TreebankInGit:
    def __init__(self, path: str, data: bytes, known: Container[str] = ()) -> None:
        """Sentences whose text is `known` to be well formed are not parsed again."""
        self.path = path
        try:
            content = data.decode()
        except UnicodeDecodeError:
            list(decode_lines(BytesIO(data), path, None))  # names the line, if it can
            raise InputError(f"{path}: save it as UTF-8.") from None
        self._newline = "\r\n" if content.partition("\n")[0].endswith("\r") else "\n"
        self._opening = self._opening_of(content)
        try:
            raws = _split(content[len(self._opening) :])
            self.blocks = [Block(raw, raw if raw in known else _rewritten(raw)) for raw in raws]
        except InputError:
            read_text(content, path, CONLLU)  # the same fault, with its line in the file
            raise

    def _opening_of(self, content: str) -> str:
        """What stands before the first sentence: a byte-order mark, a header, blank lines."""
        body = content.removeprefix("\ufeff").lstrip()
        first_line, _, rest = body.partition("\n")
        if layout := declared_layout(first_line.rstrip()):
            if layout.columns != CONLLU.columns:
                raise InputError(f"{self.path}: only files with CoNLL-U's ten columns are synced.")
            body = rest.lstrip()
        return content[: len(content) - len(body)]

    def changed(
        self, replaced: Mapping[int, Sequence[str]], inserted: Mapping[int, Sequence[str]]
    ) -> bytes:
        """The file with other sentences in place of some blocks, and new ones after some.

        Both take the index of a block. -1 inserts at the start.
        """
        pieces = [self._written(text) for text in inserted.get(-1, ())]
        for index, block in enumerate(self.blocks):
            if index in replaced:
                pieces += [self._written(text, block) for text in replaced[index]]
            else:
                pieces.append(block.raw)
            pieces += [self._written(text) for text in inserted.get(index, ())]
        closed = [self._closed(piece) for piece in pieces[:-1]]
        return "".join([self._opening, *closed, *pieces[-1:]]).encode()

    def _written(self, text: str, old: Block | None = None) -> str:
        """Lines that say what they said before keep their bytes, such as trailing spaces."""
        lines = text.split("\n")[:-2]
        if old is None:
            return self._newline.join([*lines, "", ""])
        body = old.raw.rstrip("\r\n")
        raw_lines = [line.removesuffix("\r") for line in body.split("\n") if line.strip()]
        as_before = dict(zip(old.text.split("\n"), raw_lines, strict=False))
        if len(raw_lines) != old.text.count("\n") - 1:
            as_before = {}
        ending = old.raw[len(body) :]
        # A file may mix line ends, so each line keeps the one that it had.
        ends = {
            line.partition("\t")[0].rstrip("\r"): "\r\n" if line.endswith("\r") else "\n"
            for line in old.raw.split("\n")[:-1]
        }
        written = [as_before.get(line, line) for line in lines]
        ended = (line + ends.get(line.partition("\t")[0], self._newline) for line in written[:-1])
        return "".join(ended) + written[-1] + ending

    def _closed(self, raw: str) -> str:
        """The file's last sentence may lack the blank line that another one needs after it."""
        return raw + self._newline * max(0, 2 - raw[len(raw.rstrip()) :].count("\n"))


def _split(content: str) -> Iterator[str]:
    lines: list[str] = []
    has_words = has_ended = False
    for line in _LINES.findall(content):
        if line.isspace():
            has_ended = has_words
        else:
            if has_ended:
                yield "".join(lines)
                lines, has_words, has_ended = [], False, False
            has_words = has_words or line[0] != "#"
        lines.append(line)
    if lines:
        yield "".join(lines)


def _rewritten(raw: str) -> str:
    return write_sentence(read_sentence(raw))
