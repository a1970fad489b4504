"""Splits text into sentences, tokens and words: by rules, as amended by annotated sentences."""

import json
import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.affixes import Words
from annotator.nlp.rawtext.examples import Example, example_of
from annotator.nlp.rawtext.multiwords import Multiwords
from annotator.nlp.rawtext.paragraphs import paragraphs
from annotator.nlp.rawtext.pieces import EDGE, Piece, leading_gap, windows
from annotator.nlp.rawtext.sentences import (
    LOOK_AHEAD,
    Habits,
    ends_sentence,
    habits_of,
    sentence_examples,
)
from annotator.nlp.rawtext.spacing import spacing_cell
from annotator.nlp.rawtext.tokens import find_cuts, split_tokens, token_examples
from annotator.nlp.rawtext.weights import Weights
from annotator.nlp.treebank.tree import MAX_WORDS, Token, Tree

FILE_NAME = "tokeniser.json"
FORMAT_VERSION = 1
_MAX_SENTENCES = 5000  # so that the tokeniser takes seconds of any training, however large
_REPLAYED_SENTENCES = 100


class Tokeniser:
    def __init__(self) -> None:
        self._token_ends = Weights()
        self._sentence_ends = Weights()
        self._cuts: dict[str, list[int]] = {}
        self._multiwords = Multiwords({}, Weights())

    @classmethod
    def train(cls, sentences: Sequence[Tree]) -> "Tokeniser":
        return cls().updated(sentences, ())

    def updated(self, new: Sequence[Tree], replay: Sequence[Tree]) -> "Tokeniser":
        """A tokeniser that has learned `new` too, while rehearsing a sample of `replay`."""
        fresh, old = _sample(new, _MAX_SENTENCES), _sample(replay, _REPLAYED_SENTENCES)
        running = [example.tokens for example in old + fresh]
        tokens = [token for sentence in running for token in sentence]
        result = Tokeniser()
        result._cuts = self._cuts | find_cuts(tokens)
        result._token_ends = self._token_ends.copy()
        result._token_ends.learn_answers(token_examples(tokens, result._cuts))
        result._sentence_ends = self._sentence_ends.copy()
        result._sentence_ends.learn_answers(sentence_examples(running))
        result._multiwords = self._multiwords.taught(
            [item for example in fresh for item in example.occurrences],
            [item for example in old for item in example.occurrences],
        )
        return result

    def split(self, text: str, *, legal: bool = False) -> Iterator[Tree]:
        """With `legal`, a `;` or `:` before a line break ends a sentence."""
        habits = habits_of(text, legal=legal)
        before = leading_gap(text)
        for paragraph in paragraphs(text):
            comments: tuple[str, ...] = ("# newpar",)
            for tokens, words in self._sentences(paragraph, habits):
                yield _sentence(tokens, words, before, comments)
                before, comments = "", ()

    def _sentences(
        self, paragraph: str, habits: Habits
    ) -> Iterator[tuple[list[Piece], list[Words]]]:
        tokens: list[Piece] = []
        words: list[Words] = []
        count = 0
        pieces = split_tokens(paragraph, self._token_ends, self._cuts)
        for token, *ahead in windows(pieces, 0, LOOK_AHEAD, EDGE):
            before = tokens[-1].text if tokens else ""
            parts = self._multiwords.words(before, token.text, ahead[0].text)
            if count + len(parts) > MAX_WORDS:
                yield tokens, words
                tokens, words, count = [], [], 0
            tokens.append(token)
            words.append(parts)
            count += len(parts)
            if ahead[0] is EDGE or ends_sentence(tokens, ahead, self._sentence_ends, habits):
                yield tokens, words
                tokens, words, count = [], [], 0

    def save(self, folder: Path) -> None:
        stored = {
            "format": FORMAT_VERSION,
            "token_ends": self._token_ends.to_json(),
            "sentence_ends": self._sentence_ends.to_json(),
            "cuts": self._cuts,
            "multiwords": self._multiwords.to_json(),
        }
        (folder / FILE_NAME).write_text(json.dumps(stored, ensure_ascii=False), "utf-8")

    @classmethod
    def load(cls, folder: Path) -> "Tokeniser":
        path = folder / FILE_NAME
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT_VERSION:
                raise InputError(f"{path}: a newer Treemend made this model; upgrade to use it")
            tokeniser = cls()
            tokeniser._token_ends = Weights.from_json(stored["token_ends"])
            tokeniser._sentence_ends = Weights.from_json(stored["sentence_ends"])
            tokeniser._cuts = _checked_cuts(stored["cuts"])
            tokeniser._multiwords = Multiwords.from_json(stored["multiwords"])
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path}: the tokeniser is missing or damaged; download or train the model again"
            ) from error
        return tokeniser


def _checked_cuts(stored: Any) -> dict[str, list[int]]:
    for letters, places in stored.items():
        if not all(range(start, end) for start, end in pairwise([0, *places, len(letters)])):
            raise ValueError(f"the cuts of {letters!r} would leave an empty token")
    return dict(stored)


def _sample(sentences: Sequence[Tree], limit: int) -> list[Example]:
    """At most `limit` sentences, in their order, touching no others."""
    chosen = random.Random(0).sample(range(len(sentences)), min(limit, len(sentences)))
    return [example_of(sentences[index]) for index in sorted(chosen)]


def _sentence(
    tokens: list[Piece], words: list[Words], before: str, comments: tuple[str, ...]
) -> Tree:
    lines = []
    number = 1
    for token, parts in zip(tokens, words, strict=True):
        misc = spacing_cell(token.text, before, token.gap)
        if len(parts) == 1:
            lines.append(Token(str(number), token.text, misc=misc))
        else:
            lines.append(Token(f"{number}-{number + len(parts) - 1}", token.text, misc=misc))
            lines.extend(Token(str(index), part) for index, part in enumerate(parts, number))
        number += len(parts)
        before = ""
    text = "".join(token.text + (" " if token.gap else "") for token in tokens).rstrip(" ")
    return Tree(tuple(lines), (*comments, f"# text = {text}"))
