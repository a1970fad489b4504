"""Finds the words and sentences that spaces and punctuation do not mark.

It serves Chinese, Japanese and Thai, which write no spaces between words; Vietnamese, which
writes them within words; and any text whose sentences end without a stop.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
import safetensors
import safetensors.numpy

from annotator.nlp.parsing.encoders import find_encoder
from annotator.nlp.rawtext.cut_model import CutModel, Places
from annotator.nlp.rawtext.junctions import EncodedText, Junctions, Kind, hashed
from annotator.nlp.rawtext.pieces import INVISIBLE, LINE_END, UNSPACED, Piece
from annotator.nlp.rawtext.sentences import ends_with_stop

# A convention is learned here once this share of the tokens shows it. Rarer cases, such as
# `cannot` and `10 000`, are left to the weights that amend the rules.
_COMMON_SHARE = 0.05
_FEWEST_TOKENS = 5
_UNMARKED_SHARE = 0.5  # of sentences, which end with neither a stop nor a line break
_FEWEST_SENTENCES = 20
_LEANING_PLACES = 200  # learning so many halves a cutter's leaning
_BLANK = regex.compile(rf"[{INVISIBLE}]")

Sentences = Sequence[Sequence[Piece]]


class Decisions(NamedTuple):
    """Whether something ends at an offset in a text, for the offsets that were looked at."""

    tokens: dict[int, bool]
    sentences: dict[int, bool]


@dataclass(frozen=True, eq=False)
class Cutter:
    kinds: frozenset[Kind] = frozenset()  # the places that it decides
    model: CutModel = field(default_factory=CutModel)
    leaning: float = 0  # towards a cut, as a logit; it fades as the model learns more


@dataclass(frozen=True, eq=False)
class Segmenter:
    encoder: str | None = None
    tokens: Cutter = field(default_factory=Cutter)
    sentences: Cutter = field(default_factory=Cutter)

    def __bool__(self) -> bool:
        return bool(self.tokens.kinds or self.sentences.kinds)

    def decide(self, texts: Sequence[str]) -> list[Decisions]:
        """The texts are read as one, which is much faster than one at a time."""
        decisions = [Decisions({}, {}) for _ in texts]
        if not self:
            return decisions
        junctions = self._junctions("\n\n".join(texts))
        evidence = _Evidence(junctions, self._encoded(junctions))
        starts = [0, *accumulate(len(text) + 2 for text in texts)]
        for level, cutter in enumerate((self.tokens, self.sentences)):
            if len(places := junctions.places(cutter.kinds)):
                offsets = junctions.offsets[places]
                owners = np.searchsorted(starts, offsets, "right") - 1
                answers = cutter.model.scores(evidence.at(places)) > -cutter.leaning
                found = zip(owners.tolist(), offsets.tolist(), answers.tolist(), strict=True)
                for owner, offset, answer in found:
                    decisions[owner][level][offset - starts[owner]] = answer
        return decisions

    def token_offsets(self, text: str) -> list[int]:
        """Where `decide` would say whether a token ends."""
        if not self.tokens.kinds:
            return []
        junctions = self._junctions(text)
        return junctions.offsets[junctions.places(self.tokens.kinds)].tolist()

    def widened(self, sentences: Sentences) -> "Segmenter":
        """A copy that also decides the kinds of place at which these sentences need it."""
        tokens = replace(self.tokens, kinds=self.tokens.kinds | _token_kinds(sentences))
        ends = replace(self.sentences, kinds=self.sentences.kinds or _sentence_kinds(sentences))
        return replace(self, tokens=tokens, sentences=ends)

    def taught(self, sentences: Sentences) -> "Segmenter":
        if not self or not sentences:
            return self
        if Kind.ANY in self.sentences.kinds:  # or it would learn that only a space ends one
            sentences = [
                [*each[:-1], Piece(each[-1].text, " " * (number % 4 == 0))]
                for number, each in enumerate(sentences)
            ]
        tokens = [token for sentence in sentences for token in sentence]
        junctions = self._junctions("".join(token.text + token.gap for token in tokens))
        evidence = _Evidence(junctions, self._encoded(junctions))
        token_ends = np.cumsum([len(token.text + token.gap) for token in tokens])
        token_ends -= [len(token.gap) for token in tokens]
        sentence_ends = token_ends[np.cumsum([len(sentence) for sentence in sentences]) - 1]

        def learning(cutter: Cutter, ends: np.ndarray) -> Cutter:
            if not len(places := junctions.places(cutter.kinds)):
                return cutter
            answers = np.isin(junctions.offsets[places], ends)
            leaning = cutter.leaning * _LEANING_PLACES / (_LEANING_PLACES + len(places))
            return Cutter(cutter.kinds, cutter.model.taught(evidence.at(places), answers), leaning)

        return Segmenter(
            self.encoder, learning(self.tokens, token_ends), learning(self.sentences, sentence_ends)
        )

    def _junctions(self, text: str) -> Junctions:
        return Junctions(text, by_letter=Kind.LETTERS in self.tokens.kinds)

    def _encoded(self, junctions: Junctions) -> EncodedText | None:
        if not self.encoder or not len(junctions.places(self.tokens.kinds | self.sentences.kinds)):
            return None
        # Imported by name: it needs torch, and the web process splits text without an encoder.
        vectors = import_module("annotator.nlp.parsing.word_vectors")
        text = _BLANK.sub(" ", junctions.text).rstrip()
        return vectors.piece_vectors(find_encoder(self.encoder), [text])[0]

    def save(self, path: Path) -> None:
        arrays: dict[str, np.ndarray] = {}
        described = {"encoder": self.encoder or ""}
        for name, cutter in (("tokens", self.tokens), ("sentences", self.sentences)):
            arrays |= cutter.model.arrays(name) | {f"{name}.leaning": np.array([cutter.leaning])}
            described[name] = " ".join(sorted(cutter.kinds))
        # One entry, because safetensors writes several in a different order each time.
        path.write_bytes(safetensors.numpy.save(arrays, {"parts": ",".join(described.values())}))

    @classmethod
    def load(cls, path: Path) -> "Segmenter":
        try:
            with safetensors.safe_open(path, "numpy") as file:
                encoder, *kinds = file.metadata()["parts"].split(",")
                arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except safetensors.SafetensorError as error:
            raise ValueError(str(error)) from error
        cutters = (
            Cutter(
                frozenset(map(Kind, names.split())),
                CutModel.from_arrays(arrays, name),
                float(arrays[f"{name}.leaning"][0]),
            )
            for name, names in zip(("tokens", "sentences"), kinds, strict=True)
        )
        return cls(encoder or None, *cutters)


@dataclass(frozen=True)
class _Evidence:
    """What one text offers to both cutters."""

    junctions: Junctions
    encoded: EncodedText | None

    def at(self, places: np.ndarray) -> Places:
        features, encoded = hashed(self._templates, places), self.encoded
        if encoded is None:
            return Places(features)
        return Places(features, self.junctions.pieces_around(places, encoded), encoded.vectors)

    @cached_property
    def _templates(self) -> list[Sequence[np.ndarray]]:
        return self.junctions.templates(self.encoded)


def _token_kinds(sentences: Sentences) -> frozenset[Kind]:
    tokens = [token for sentence in sentences for token in sentence]
    touching = (left.text[-1] + right.text[0] for left, right in pairwise(tokens) if not left.gap)
    counts = {
        Kind.UNSPACED: sum(UNSPACED.match(token.text) is not None for token in tokens),
        Kind.SPACE: sum(" " in token.text and token.text[0].isalpha() for token in tokens),
        Kind.LETTERS: sum(pair.isalpha() and not UNSPACED.search(pair) for pair in touching),
    }
    common = [kind for kind, count in counts.items() if count >= _COMMON_SHARE * len(tokens)]
    return frozenset(k for k in common if k == Kind.UNSPACED or counts[k] >= _FEWEST_TOKENS)


def _sentence_kinds(sentences: Sentences) -> frozenset[Kind]:
    unmarked = sum(
        not ends_with_stop(sentence) and not LINE_END.search(sentence[-1].gap)
        for sentence in sentences
    )
    if unmarked < max(_FEWEST_SENTENCES, _UNMARKED_SHARE * len(sentences)):
        return frozenset()
    spaced = sum(any(token.gap for token in sentence[:-1]) for sentence in sentences)
    return frozenset([Kind.GAP if spaced > _COMMON_SHARE * len(sentences) else Kind.ANY])
