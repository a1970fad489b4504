"""A pretrained encoder's vectors: for the words of sentences, or the pieces of raw text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import safetensors
import torch

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.encoder_files import encoder_folder
from annotator.nlp.parsing.encoders import Encoder
from annotator.nlp.parsing.threads import return_freed_memory
from annotator.nlp.parsing.transformer import Transformer
from annotator.nlp.parsing.vector_cache import VectorCache
from annotator.nlp.spelling import standard_spelling
from annotator.nlp.treebank.tree import Tree

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_PIECES_A_WORD = 12
_WINDOW = 254  # in pieces; attention over a longer one costs more and adds nothing
_BATCH_PIECES = 512
_BATCHES_BETWEEN_RETURNS = 8  # of freed memory, which the next batch has to fault in again
_SPACE = "▁"


@dataclass(frozen=True)
class Pieces:
    """A text as the encoder cuts it up."""

    offsets: np.ndarray  # [piece, 2]: where each starts and ends, in characters
    vectors: np.ndarray  # [piece, width]
    number_of: Callable[[str], int | None]  # any piece's place in the vocabulary, commonest first


@dataclass(frozen=True)
class CutSentence:
    sizes: np.ndarray  # [word]: how many pieces it has
    states: np.ndarray  # [piece, width], with the marks for the start and the end


def word_vectors(encoder: Encoder, sentences: Sequence[Tree]) -> list[np.ndarray]:
    """An array [word, width] for each sentence. Each is computed once, and then read from disk."""
    with VectorCache(encoder) as cache:
        found = cache.read(sentence.words_hash for sentence in sentences)
        missing = {one.words_hash: one for one in sentences if one.words_hash not in found}
        if missing:
            vectors = _reader(encoder).words(list(missing.values()))
            computed = dict(zip(missing, vectors, strict=True))
            cache.write(computed)
            found |= computed
    return [found[sentence.words_hash] for sentence in sentences]


def piece_vectors(encoder: Encoder, texts: Sequence[str]) -> list[Pieces]:
    """For raw texts of any length. Nothing is cached."""
    return _reader(encoder).pieces(texts)


def cut_sentences(encoder: Encoder, sentences: Sequence[Tree]) -> dict[int, CutSentence]:
    """By their places in `sentences`, those that fit in one window. Nothing is cached."""
    return _reader(encoder).whole(sentences)


def load_encoder(encoder: Encoder) -> None:
    """Take the two seconds that loading needs now, and not when the first sentence comes."""
    _reader(encoder)


class _Reader:
    def __init__(self, encoder: Encoder) -> None:
        folder = encoder_folder(encoder)
        try:
            self.transformer = Transformer(encoder, folder)
        except (OSError, KeyError, ValueError, safetensors.SafetensorError) as error:
            raise InputError(
                f"{folder}: the encoder is damaged ({error}); delete the folder to get it again"
            ) from None
        self.cutter = _cutter(folder)
        marks = map(self.cutter.token_to_id, ("<s>", "</s>", "<unk>", _SPACE))
        self.start, self.end, self.unknown, self.space = (mark or 0 for mark in marks)
        self.width, self.quick = encoder.width, encoder.quick
        self._batch_numbers = count()

    def words(self, sentences: Sequence[Tree]) -> list[np.ndarray]:
        """Each word's vector is the mean of its pieces'."""
        cut = [[self._word_pieces(word.form) for word in one.words] for one in sentences]
        texts = [[piece for word in sentence for piece in word] for sentence in cut]
        vectors = []
        for sentence, states in zip(cut, self._states(texts), strict=True):
            sizes = np.array([len(word) for word in sentence])
            summed = np.add.reduceat(states, sizes.cumsum() - sizes)
            vectors.append((summed / sizes[:, None]).astype(np.float16))
        return vectors

    def whole(self, sentences: Sequence[Tree]) -> dict[int, CutSentence]:
        cut = ([self._word_pieces(word.form) for word in one.words] for one in sentences)
        short = {place: words for place, words in enumerate(cut) if sum(map(len, words)) <= _WINDOW}
        texts = ([self.start, *chain.from_iterable(words), self.end] for words in short.values())
        states = self._read(texts)
        return {
            place: CutSentence(np.array([len(word) for word in words]), one.half().numpy())
            for (place, words), one in zip(short.items(), states, strict=True)
        }

    def pieces(self, texts: Sequence[str]) -> list[Pieces]:
        cut = [self.cutter.encode(text, add_special_tokens=False) for text in texts]
        return [
            Pieces(
                np.array(one.offsets, dtype=np.int64).reshape(-1, 2),
                states.astype(np.float16),
                self.cutter.token_to_id,
            )
            for one, states in zip(cut, self._states([one.ids for one in cut]), strict=True)
        ]

    def _word_pieces(self, form: str) -> list[int]:
        if self.quick:
            # Cut alone, a comma or a Chinese word starts with a space that running text lacks.
            pieces = [piece for piece in self._cut(standard_spelling(form)) if piece != self.space]
        else:
            pieces = self._cut(form)
        return pieces[-_PIECES_A_WORD:] or [self.unknown]

    def _cut(self, form: str) -> list[int]:
        return self.cutter.encode(form, add_special_tokens=False).ids

    def _read(self, windows: Iterator[list[int]]) -> Iterator[torch.Tensor]:
        for batch in _batches(windows):
            if next(self._batch_numbers) % _BATCHES_BETWEEN_RETURNS == 0:
                return_freed_memory()
            yield from self.transformer.states(batch)

    def _states(self, texts: Sequence[list[int]]) -> Iterator[np.ndarray]:
        """[piece, width] for each text."""
        spans = [list(_windows(len(text))) for text in texts]
        windows = (
            [self.start, *text[window], self.end]
            for text, own in zip(texts, spans, strict=True)
            for window, _ in own
        )
        states = self._read(windows)
        for own in spans:
            parts = [next(states)[1:-1][kept] for _, kept in own]
            yield torch.cat(parts).numpy() if parts else np.zeros((0, self.width))


@lru_cache(maxsize=1)
def _cutter(folder: Path) -> "Tokenizer":
    from tokenizers import Tokenizer  # here, since the small parser never needs it

    cutter = Tokenizer.from_file(str(folder / "tokenizer.json"))
    cutter.no_padding()
    cutter.no_truncation()
    cutter.encode_special_tokens = True  # `<s>` in a text is only text
    return cutter


@lru_cache(maxsize=3)  # with a parser's adapters, without any, and as format 1 reads it
def _reader(encoder: Encoder) -> _Reader:
    return _Reader(encoder)


def _batches(windows: Iterator[list[int]]) -> Iterator[list[list[int]]]:
    batch: list[list[int]] = []
    for window in windows:
        batch.append(window)
        if sum(map(len, batch)) >= _BATCH_PIECES:
            yield batch
            batch = []
    if batch:
        yield batch


def _windows(length: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping windows over a text, each with the part of it that has enough context."""
    margin = _WINDOW // 4
    done = 0
    while done < length:
        start = max(done - margin, 0)
        end = length if start + _WINDOW >= length else start + _WINDOW - margin
        yield slice(start, start + _WINDOW), slice(done - start, end - start)
        done = end
