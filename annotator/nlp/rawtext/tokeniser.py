"""Splits text into sentences, tokens and words: by rules, and by what it has learned."""

import hashlib
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, chain, groupby, islice, pairwise
from pathlib import Path
from typing import Any

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.affixes import Words
from annotator.nlp.rawtext.contractions import contractions_of
from annotator.nlp.rawtext.examples import Example, example_of
from annotator.nlp.rawtext.junctions import Kind
from annotator.nlp.rawtext.multiwords import Multiwords
from annotator.nlp.rawtext.paragraphs import Passage, passages
from annotator.nlp.rawtext.pieces import EDGE, Piece, leading_gap, windows
from annotator.nlp.rawtext.segmenter import Decisions, Segmenter
from annotator.nlp.rawtext.sentences import (
    LOOK_AHEAD,
    SAMPLE_CHARACTERS,
    Habits,
    embedded_quotations,
    ends_sentence,
    habits_of,
    sentence_examples,
)
from annotator.nlp.rawtext.spacing import spacing_cell
from annotator.nlp.rawtext.starter_segmenters import Starters
from annotator.nlp.rawtext.tokens import TokenEnds
from annotator.nlp.rawtext.weights import Weights
from annotator.nlp.treebank.tree import MAX_WORDS, Token, Tree

FILE_NAME = "tokeniser.json"
SEGMENTER_FILE_NAME = "segmenter.safetensors"
FORMAT_VERSION = 2
_MAX_SENTENCES = 5000  # so that the tokeniser takes seconds of any training, however large
_REPLAYED_SENTENCES = 100
_SEGMENTER_REPLAYS = 10  # it needs few, and running the encoder on them takes time
_CHECKED_SENTENCES = 20  # more than this many are taken to teach something
_SEGMENTER_WORDS = 40_000
_GROUP_CHARACTERS = 5000  # short paragraphs go through the segmenter together


@dataclass(frozen=True, eq=False)
class Tokeniser:
    """Untrained, it uses rules, and the starter's contractions and segmenters."""

    language: str = ""
    encoder: str | None = None  # its segmenter may read this encoder's vectors
    uses_starter: bool = True
    _mistakes: str = ""  # a digest of the sentences that it split wrongly before it learned them
    _token_ends: TokenEnds = field(default_factory=TokenEnds)
    _sentence_ends: Weights = field(default_factory=Weights)
    _multiwords: Multiwords = field(default_factory=lambda: Multiwords({}, Weights()))
    _segmenter: Segmenter | None = None  # of its own, if its sentences needed one

    @classmethod
    def train(cls, sentences: Sequence[Tree]) -> "Tokeniser":
        return cls().updated(sentences, ())

    @property
    def edition(self) -> str:
        """Changes when it has learned something that is worth splitting old text again for."""
        return _digest(f"{self.language} {self.encoder} {self._mistakes}")

    @cached_property
    def _contractions(self) -> Mapping[str, Words]:
        shipped = contractions_of(self.language) if self.uses_starter else {}
        return shipped if self._multiwords.agrees_with(shipped) else {}

    def updated(
        self,
        new: Sequence[Tree],
        replay: Sequence[Tree],
        *,
        encoded_words: float = _SEGMENTER_WORDS,
    ) -> "Tokeniser":
        """A tokeniser that has learned `new` too, while rehearsing a sample of `replay`.

        The encoder is slow, so it reads no more than `encoded_words` of them.
        """
        fresh, old = _sample(new, _MAX_SENTENCES), _sample(replay, _REPLAYED_SENTENCES)
        running = [example.tokens for example in old + fresh]
        tokens = [token for sentence in running for token in sentence]
        if not tokens:
            return self
        text = "".join(token.text + token.gap for token in tokens)
        segmenter = self._first_segmenter(text, running)
        forgotten = max(len(old) - _SEGMENTER_REPLAYS, 0) if self._segmenter else 0
        limit = min(_SEGMENTER_WORDS, encoded_words if segmenter.encoder else _SEGMENTER_WORDS)
        segmenter = segmenter.taught(_last_words(running[forgotten:], limit))
        sentence_ends = self._sentence_ends.copy()
        sentence_ends.learn_answers(sentence_examples(running))
        return replace(
            self,
            _mistakes=self._mistakes
            if self._splits_right(fresh)
            else _digest(self._mistakes + text),
            _segmenter=segmenter or None,
            _token_ends=self._token_ends.taught(tokens, segmenter.token_offsets(text)),
            _sentence_ends=sentence_ends,
            _multiwords=self._multiwords.taught(
                [item for example in fresh for item in example.occurrences],
                [item for example in old for item in example.occurrences],
            ),
        )

    def _splits_right(self, examples: list[Example]) -> bool:
        if len(examples) > _CHECKED_SENTENCES:
            return False
        # The first comes again at the end, to show whether the last one's end is found.
        tokens = (token for each in [*examples, *examples[:1]] for token in each.tokens)
        text = "".join(token.text + token.gap for token in tokens)
        found = islice(self.split(text), len(examples))
        return [each.occurrences for each in examples] == [
            example_of(each).occurrences for each in found
        ]

    def _first_segmenter(self, text: str, sentences: list[list[Piece]]) -> Segmenter:
        """What to go on training. It is false if these sentences need no segmenter."""
        if self._segmenter:
            return self._segmenter.widened(sentences)
        own = Segmenter(self.encoder).widened(sentences)
        if not self.uses_starter:
            return Segmenter() if _splits_letters(self._token_ends.weights) else own
        sample = text[:SAMPLE_CHARACTERS]
        starter = Starters(self.language, self.encoder, sample).segmenter_for(sample)
        # Vietnamese needs one even if it joins no syllables, to unlearn the starter's habit.
        is_needed = starter and starter.tokens.kinds & {*own.tokens.kinds, Kind.SPACE}
        return starter.widened(sentences) if starter and is_needed else own

    def split(
        self, text: str | Iterable[str], *, legal: bool = False, by_line: bool = False
    ) -> Iterator[Tree]:
        """`text` can come in parts that end at line ends, and is then never held whole.

        With `legal`, a `;` or `:` before a line break ends a sentence. With `by_line`, each line
        is one sentence.
        """
        sample, parts = _with_sample([text] if isinstance(text, str) else text)
        found = passages(parts, by_line=by_line)
        return self.split_passages(found, sample, legal=legal, by_line=by_line)

    def split_passages(
        self, found: Iterable[Passage], sample: str, *, legal: bool, by_line: bool
    ) -> Iterator[Tree]:
        """`sample` is the beginning of their text, with any spacing before the first passage."""
        habits = habits_of(sample, legal=legal)
        before = leading_gap(sample)
        for passage, decisions in self._decided(found, sample):
            comments: tuple[str, ...] = ("# newpar",) if passage.opens_paragraph else ()
            for tokens, words in self._sentences(passage.text, decisions, habits, by_line):
                yield _sentence(tokens, words, before, comments)
                before, comments = "", ()

    def _decided(
        self, found: Iterable[Passage], sample: str
    ) -> Iterator[tuple[Passage, Decisions]]:
        """Each passage, with what a segmenter says about it."""
        starters = Starters(self.language, self.encoder, sample)

        def segmenter_for(passage: Passage) -> Segmenter | None:
            if self._segmenter or not self.uses_starter:
                return self._segmenter
            return starters.segmenter_for(passage.text)

        for segmenter, alike in groupby(found, segmenter_for):
            for group in _groups(alike):
                decisions = (segmenter or Segmenter()).decide([passage.text for passage in group])
                yield from zip(group, decisions, strict=True)

    def _sentences(
        self, text: str, decisions: Decisions, habits: Habits, is_one: bool
    ) -> Iterator[tuple[list[Piece], list[Words]]]:
        unmarked_ends = {offset for offset, ends in decisions.sentences.items() if ends}
        pieces = list(self._token_ends.split(text, decisions.tokens))
        quoted = embedded_quotations(pieces)
        tokens: list[Piece] = []
        words: list[Words] = []
        count = offset = 0
        for index, (token, *ahead) in enumerate(windows(pieces, 0, LOOK_AHEAD, EDGE)):
            before = tokens[-1].text if tokens else ""
            parts = self._multiwords.words(before, token.text, ahead[0].text, self._contractions)
            if count + len(parts) > MAX_WORDS:
                yield tokens, words
                tokens, words, count = [], [], 0
            tokens.append(token)
            words.append(parts)
            count += len(parts)
            offset += len(token.text)
            ends: bool | None = ahead[0] is EDGE
            if not ends and not is_one:
                is_quoted = index in quoted
                ends = ends_sentence(
                    tokens, ahead, self._sentence_ends, habits, is_quoted=is_quoted
                )
            if ends or (ends is None and offset in unmarked_ends):
                yield tokens, words
                tokens, words, count = [], [], 0
            offset += len(token.gap)

    def save(self, folder: Path) -> None:
        stored = {
            "format": FORMAT_VERSION,
            "language": self.language,
            "encoder": self.encoder,
            "uses_starter": self.uses_starter,
            "mistakes": self._mistakes,
            "has_segmenter": self._segmenter is not None,
            "token_ends": self._token_ends.weights.to_json(),
            "cuts": self._token_ends.cuts,
            "joins": sorted(self._token_ends.joins),
            "sentence_ends": self._sentence_ends.to_json(),
            "multiwords": self._multiwords.to_json(),
        }
        (folder / FILE_NAME).write_text(json.dumps(stored, ensure_ascii=False), "utf-8")
        if self._segmenter:
            self._segmenter.save(folder / SEGMENTER_FILE_NAME)

    @classmethod
    def load(cls, folder: Path) -> "Tokeniser":
        path = folder / FILE_NAME
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] > FORMAT_VERSION:
                raise InputError(f"{path}: a newer Treemend made this model; upgrade to use it")
            weights = Weights.from_json(stored["token_ends"])
            joins = frozenset(stored.get("joins", ()))
            return cls(
                str(stored.get("language", "")),
                stored.get("encoder"),
                stored.get("uses_starter", not _splits_letters(weights)),
                str(stored.get("mistakes", "unknown")),
                TokenEnds(weights, _checked_cuts(stored["cuts"]), joins),
                Weights.from_json(stored["sentence_ends"]),
                Multiwords.from_json(stored["multiwords"]),
                Segmenter.load(folder / SEGMENTER_FILE_NAME)
                if stored.get("has_segmenter")
                else None,
            )
        except InputError:
            raise
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path}: the tokeniser is missing or damaged; download or train the model again"
            ) from error


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _splits_letters(weights: Weights) -> bool:
    """Format 1 had no segmenter. Its weights for the rules learned Chinese or Thai words."""
    return any(feature.startswith("shapes a|a") for feature in weights.means)


def _with_sample(text: Iterable[str]) -> tuple[str, Iterator[str]]:
    """The beginning of a text, and still all of its parts."""
    parts, first, size = iter(text), [], 0
    for part in parts:
        first.append(part)
        if (size := size + len(part)) >= SAMPLE_CHARACTERS:
            break
    return "".join(first)[:SAMPLE_CHARACTERS], chain(first, parts)


def _groups(found: Iterable[Passage]) -> Iterator[list[Passage]]:
    group, size = [], 0
    for passage in found:
        group.append(passage)
        if (size := size + len(passage.text)) >= _GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


def _last_words(sentences: list[list[Piece]], limit: float) -> list[list[Piece]]:
    """The last sentences, which hold up to `limit` tokens. There is at least one."""
    fitting = sum(total <= limit for total in accumulate(map(len, reversed(sentences))))
    return sentences[-max(fitting, 1) :]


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
