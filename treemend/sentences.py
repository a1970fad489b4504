"""Converts between Treemend's own trees and the sentences of the `conllu` library."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

import conllu
from conllu.parser import (
    DEFAULT_FIELDS,
    parse_comment_line,
    parse_dict_value,
    parse_id_value,
    parse_nullable_value,
    parse_paired_list_value,
)
from conllu.serializer import serialize_field

from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import BLANK, Token, Tree, comment_key
from treemend.drawing import arc_diagram

_DRAWN = 10
_id, _items = lru_cache(4000)(parse_id_value), lru_cache(4000)(parse_dict_value)


class Sentence(conllu.TokenList):
    """A `conllu.TokenList` that draws its tree in a notebook."""

    @classmethod
    def parse(cls, text: str) -> "Sentence":
        """Reads the CoNLL-U lines of one sentence."""
        parsed = conllu.parse_token_and_metadata(text)
        return cls(list(parsed), parsed.metadata, parsed.default_fields)

    def _repr_svg_(self) -> str:
        return arc_diagram(tree_of(self))


class SentenceList(conllu.SentenceList):
    """A `conllu.SentenceList` that draws its first trees in a notebook."""

    def _repr_html_(self) -> str:
        drawings = (arc_diagram(tree_of(sentence)) for sentence in list(self)[:_DRAWN])
        rest = f"<p>… and {len(self) - _DRAWN:,} more</p>" if len(self) > _DRAWN else ""
        return "".join(f'<div style="overflow-x: auto">{each}</div>' for each in drawings) + rest


def sentences_of(trees: Iterable[Tree]) -> SentenceList:
    """What `conllu.parse` makes of the trees' text, in a third of the time."""
    return SentenceList([_sentence(tree) for tree in trees])


def _sentence(tree: Tree) -> Sentence:
    metadata = conllu.Metadata(pair for line in tree.comments for pair in parse_comment_line(line))
    return Sentence([_token(token) for token in tree.tokens], metadata, DEFAULT_FIELDS)


def _token(token: Token) -> conllu.Token:
    feats = _items(token.feats)
    return conllu.Token(
        id=_id(token.id),
        form=token.form,
        lemma=token.lemma,
        upos=token.upos,
        xpos=parse_nullable_value(token.xpos),
        feats=feats and dict(feats),
        head=token.head_id,
        deprel=token.deprel,
        deps=None if token.deps == BLANK else parse_paired_list_value(token.deps),
        misc=None if token.misc == BLANK else parse_dict_value(token.misc),
    )


def tree_of(sentence: conllu.TokenList) -> Tree:
    """A token that was made by hand needs only its `id` and `form`."""
    tokens = [
        conllu.Token({name: token.get(name) for name in DEFAULT_FIELDS}) for token in sentence
    ]
    return read_sentence(conllu.TokenList(tokens, sentence.metadata).serialize())


def with_edits(original: str, edited: conllu.TokenList) -> str:
    """The edited sentence as text, in which all that was not edited is as it was stored.

    `conllu` drops free comments and respells some cells, and saving must not change those.
    """
    stored = original.strip("\n").split("\n")
    before = Sentence.parse(original)
    cells = (line.split("\t") for line in stored if not line.startswith("#"))
    spellings = {
        token["id"]: dict(zip(enumerate(_cells(token)), own, strict=True))
        for token, own in zip(before, cells, strict=True)
    }
    lines = [
        "\t".join(spellings.get(token["id"], {}).get(cell, cell[1]) for cell in enumerate(row))
        for token, row in zip(edited, map(_cells, edited), strict=True)
    ]
    comments = [line for line in stored if line.startswith("#")]
    return "\n".join([*_comments(comments, before.metadata, edited.metadata), *lines, "\n"])


def _cells(token: conllu.Token) -> list[str]:
    return [serialize_field(token.get(field)) for field in conllu.parser.DEFAULT_FIELDS]


def _comments(lines: list[str], before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    def written(key: str) -> str:
        return f"# {key}" if after[key] is None else f"# {key} = {after[key]}"

    for line in lines:
        key = comment_key(line)
        if key not in before or (key in after and after[key] == before[key]):
            yield line
        elif key in after:
            yield written(key)
    yield from (written(key) for key in after if key not in before)
