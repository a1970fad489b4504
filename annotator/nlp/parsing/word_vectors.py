"""A frozen pretrained encoder's vector for each word."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import torch

from annotator.nlp.errors import InputError
from annotator.nlp.parsing.encoders import Encoder, find_encoder
from annotator.nlp.parsing.examples import by_length
from annotator.nlp.parsing.threads import best_device
from annotator.nlp.parsing.vector_cache import VectorCache
from annotator.nlp.treebank.tree import Tree

_PIECES_A_WORD = 12
_WINDOW = 254  # in pieces; attention over a longer one costs more and adds nothing
_BATCH_PIECES = 1024


def word_vectors(name: str, sentences: Sequence[Tree]) -> list[np.ndarray]:
    """An array [word, width] for each sentence. Each is computed once, and then read from disk."""
    encoder = find_encoder(name)
    with VectorCache(encoder) as cache:
        found = cache.read(sentence.words_hash for sentence in sentences)
        missing = {one.words_hash: one for one in sentences if one.words_hash not in found}
        if missing:
            vectors = _transformer(encoder).encode(list(missing.values()))
            computed = dict(zip(missing, vectors, strict=True))
            cache.write(computed)
            found |= computed
    return [found[sentence.words_hash] for sentence in sentences]


class _Transformer:
    def __init__(self, encoder: Encoder) -> None:
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self.layers = encoder.layers
        try:
            self.pieces = transformers.AutoTokenizer.from_pretrained(encoder.repository)
            network = transformers.AutoModel.from_pretrained(
                encoder.repository,
                num_hidden_layers=max(encoder.layers),
                add_pooling_layer=False,
                use_safetensors=True,
            )
        except OSError as error:
            raise InputError(
                f"the encoder {encoder.repository} could not be loaded; its first use downloads "
                f"it, so check the connection and the free disk space ({error})"
            ) from None
        self.network = network.to(best_device()).eval()

    def encode(self, sentences: Sequence[Tree]) -> list[np.ndarray]:
        words = [self._word_pieces(sentence) for sentence in sentences]
        texts = [[piece for word in sentence for piece in word] for sentence in words]
        spans = [list(_windows(len(text))) for text in texts]
        windows = [text[w] for text, own in zip(texts, spans, strict=True) for w, _ in own]
        states = iter(self._states(windows))
        vectors = []
        for sentence, own in zip(words, spans, strict=True):
            pieces = torch.cat([next(states)[kept] for _, kept in own])
            sizes = np.array([len(word) for word in sentence])
            summed = np.add.reduceat(pieces.numpy(), sizes.cumsum() - sizes)
            vectors.append((summed / sizes[:, None]).astype(np.float16))
        return vectors

    def _word_pieces(self, sentence: Tree) -> list[list[int]]:
        forms = [word.form for word in sentence.words]
        words = self.pieces(forms, add_special_tokens=False, split_special_tokens=True)["input_ids"]
        return [word[-_PIECES_A_WORD:] or [self.pieces.unk_token_id] for word in words]

    @torch.no_grad()
    def _states(self, windows: list[list[int]]) -> list[torch.Tensor]:
        """[piece, width] for each window, without the marks at its ends."""
        marked = [[self.pieces.cls_token_id, *one, self.pieces.sep_token_id] for one in windows]
        states = {}
        for group in by_length([len(window) for window in marked], _BATCH_PIECES):
            inputs = self.pieces.pad({"input_ids": [marked[i] for i in group]}, return_tensors="pt")
            output = self.network(**inputs.to(best_device()), output_hidden_states=True)
            mean = torch.stack([output.hidden_states[layer] for layer in self.layers]).mean(0)
            for index, row in zip(group, mean.cpu(), strict=True):
                states[index] = row[1 : len(marked[index]) - 1]
        return [states[index] for index in range(len(windows))]


@lru_cache(maxsize=1)
def _transformer(encoder: Encoder) -> _Transformer:
    return _Transformer(encoder)


def _windows(length: int) -> Iterator[tuple[slice, slice]]:
    """Overlapping windows over a text, each with the part of it that has enough context."""
    margin = _WINDOW // 4
    done = 0
    while done < length:
        start = max(done - margin, 0)
        end = length if start + _WINDOW >= length else start + _WINDOW - margin
        yield slice(start, start + _WINDOW), slice(done - start, end - start)
        done = end
