"""A sentence as CoNLL holds it. Every cell stays text, so that it is written back unchanged."""

import hashlib
import unicodedata
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

BLANK = "_"
ANNOTATION_FIELDS = ("lemma", "upos", "xpos", "feats", "head", "deprel")
MAX_WORDS = 2000
_annotation, _NO_ANNOTATION = attrgetter(*ANNOTATION_FIELDS), (BLANK,) * len(ANNOTATION_FIELDS)


class Token(NamedTuple):
    """One line: a word (`3`), a multiword token (`3-4`) or an empty node (`3.1`)."""

    id: str
    form: str
    lemma: str = BLANK
    upos: str = BLANK
    xpos: str = BLANK
    feats: str = BLANK
    head: str = BLANK
    deprel: str = BLANK
    deps: str = BLANK
    misc: str = BLANK
    extra: tuple[str, ...] = ()  # cells of the columns that CoNLL-U lacks, in the file's order

    @property
    def is_word(self) -> bool:
        return self.id.isdigit()

    @property
    def is_multiword(self) -> bool:
        return "-" in self.id

    @property
    def is_empty_node(self) -> bool:
        return "." in self.id

    @property
    def span(self) -> range:
        """The IDs of the words that a word or a multiword token covers."""
        first, _, last = self.id.partition("-")
        return range(int(first), int(last or first) + 1)

    @property
    def head_id(self) -> int | None:
        return None if self.head == BLANK else int(self.head)

    @property
    def space_after(self) -> bool:
        return self.misc == BLANK or "SpaceAfter=No" not in self.misc.split("|")

    def with_misc(self, key: str, value: str | None) -> "Token":
        """Set one MISC entry, or remove it with `None`, keeping the others."""
        items = [item for item in split_items(self.misc) if item.partition("=")[0] != key]
        if value is not None:
            items.append(f"{key}={value}")
        return self._replace(misc=join_items(items))


@dataclass(frozen=True)
class Tree:
    tokens: tuple[Token, ...]
    comments: tuple[str, ...] = ()  # whole lines, with their `#`
    line: int = field(default=0, compare=False)  # of the first token, in the file it came from

    @cached_property
    def words(self) -> tuple[Token, ...]:
        return tuple(token for token in self.tokens if token.id.isdigit())

    @cached_property
    def _children(self) -> dict[int | None, list[int]]:
        return dependents_by_head((word.head_id for word in self.words), start=1)

    def children(self, head: int | None) -> Sequence[int]:
        """The IDs of a word's dependents, in order. 0 gives the roots, None the loose words."""
        return self._children.get(head, ())

    def descendants(self, head: int, without: Container[int] = ()) -> list[int]:
        """The IDs of the words below one, heads first. It does not go through `without`."""
        return words_below(self._children, head, without)

    @property
    def has_annotation(self) -> bool:
        """Whether any word has a lemma, a tag, a head or a relation."""
        return any(_annotation(word) != _NO_ANNOTATION for word in self.words)

    @property
    def surface_tokens(self) -> list[Token]:
        """What stands in the text: multiword tokens, and the words outside them."""
        surface = []
        covered = 0
        for token in self.tokens:
            if token.id.isdigit():
                if int(token.id) > covered:
                    surface.append(token)
            elif token.is_multiword and token.span.start > covered:
                surface.append(token)
                covered = token.span[-1]
        return surface

    @property
    def text(self) -> str:
        """The text that the forms and their spacing spell."""
        spelled = (token.form + " " * token.space_after for token in self.surface_tokens)
        return "".join(spelled).rstrip(" ")

    @property
    def text_hash(self) -> str:
        """Equal for copies of a text that differ in spacing, tokenisation or letter case."""
        letters = "".join(token.form for token in self.surface_tokens)
        return _digest("".join(unicodedata.normalize("NFKC", letters).casefold().split()))

    @property
    def words_hash(self) -> str:
        """Equal for sentences that give a parser exactly the same input."""
        lines = [f"{token.id} {token.form}" for token in self.tokens if "." not in token.id]
        return _digest("\t".join(lines))

    @property
    def new_document(self) -> str | None:
        """The name of the document that it opens, which may be empty; None if it opens none."""
        return self.comment("newdoc id") or self.comment("newdoc")

    def line_of(self, token_id: str | None) -> int:
        """In the file that it came from. Without an ID, that of the first token."""
        return self.line + ([token.id for token in self.tokens].index(token_id) if token_id else 0)

    def comment(self, key: str) -> str | None:
        """The value of the first `# key = value` line; empty for a bare `# key`."""
        for line in self.comments:
            name, _, value = line[1:].partition("=")
            if name.strip() == key:
                return value.strip()
        return None

    def with_sent_id(self, sent_id: str) -> "Tree":
        """Name a sentence that has no name. The line goes after any `# newdoc` and `# newpar`."""
        starts = [line for line in self.comments if line.startswith(("# newdoc", "# newpar"))]
        others = [line for line in self.comments if line not in starts]
        return replace(self, comments=(*starts, f"# sent_id = {sent_id}", *others))

    def without_comment(self, key: str) -> "Tree":
        kept = (line for line in self.comments if comment_key(line) != key)
        return replace(self, comments=tuple(kept))

    def with_true_text(self) -> "Tree":
        """Make any `# text` line say what the forms spell."""
        lines = (
            f"# text = {self.text}" if comment_key(line) == "text" else line
            for line in self.comments
        )
        return replace(self, comments=tuple(lines))

    def with_words(self, words: Iterable[Token]) -> "Tree":
        """Replace the words, one for one, keeping multiword tokens and empty nodes."""
        by_id = {word.id: word for word in words}
        return replace(self, tokens=tuple(by_id.get(token.id, token) for token in self.tokens))

    def with_columns_of(self, other: "Tree", columns: Collection[str]) -> "Tree":
        """Take some columns from another tree, or blank them if it has another number of words."""
        is_aligned = len(other.words) == len(self.words)
        sources = other.words if is_aligned else self.without_annotation().words
        return self.with_words(
            word._replace(**{column: getattr(source, column) for column in columns})
            for word, source in zip(self.words, sources, strict=True)
        )

    def without_annotation(self) -> "Tree":
        """The words, spacing and comments alone. Empty nodes belong to the graph, so they go."""
        tokens = (
            Token(token.id, token.form, misc=token.misc, extra=token.extra)
            for token in self.tokens
            if not token.is_empty_node
        )
        return replace(self, tokens=tuple(tokens))


def dependents_by_head(heads: Iterable[int | None], start: int = 0) -> dict[int | None, list[int]]:
    """Inverts a list of heads. The words are numbered from `start`."""
    dependents: dict[int | None, list[int]] = {}
    for word, head in enumerate(heads, start):
        dependents.setdefault(head, []).append(word)
    return dependents


def words_below(
    dependents: Mapping[int | None, Sequence[int]], top: int, without: Container[int] = ()
) -> list[int]:
    """Every word under `top`, heads first. A cycle through `top` is followed once."""
    found = [top]
    for word in found:
        found += [each for each in dependents.get(word, ()) if each != top and each not in without]
    return found[1:]


def comment_key(line: str) -> str:
    return line[1:].partition("=")[0].strip()


def main_type(relation: str) -> str:
    """`obl` for `obl:agent`."""
    return relation.partition(":")[0]


def split_items(cell: str) -> list[str]:
    """The entries of a FEATS, DEPS or MISC cell."""
    return [] if cell == BLANK else cell.split("|")


def join_items(items: Iterable[str]) -> str:
    return "|".join(items) or BLANK


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def is_punctuation(form: str) -> bool:
    return not any(map(str.isalnum, form))
