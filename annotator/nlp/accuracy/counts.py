"""A parse's counts for each sentence. Scores are sums of them, so one sentence can be replaced."""

import zlib

import numpy as np
from numpy.typing import NDArray

from annotator.nlp.treebank.scoring import GRAPH_METRIC, WORD_METRICS, Judgement, f_score

# [sentence, metric, (correct, gold, system)]
Counts = NDArray[np.uint16]

_METRICS = (*WORD_METRICS, GRAPH_METRIC)
_STORED = np.dtype("<u2")


def sentence_counts(judgement: Judgement) -> Counts:
    return np.stack([judgement.tally(metric) for metric in _METRICS], axis=1).astype(np.uint16)


def scores_of(counts: Counts) -> dict[str, float]:
    """As `Judgement.scores` gives them for a parser that was given the gold words."""
    sums = counts.sum(axis=0, dtype=np.int64).tolist()
    by_word = {metric: f_score(*each) for metric, each in zip(_METRICS, sums, strict=True)}
    if not any(sums[-1]):
        del by_word[GRAPH_METRIC]
    return {"Tokens": 100.0, "Sentences": 100.0, **by_word}


def correct_arcs(counts: Counts) -> list[int]:
    """For each sentence, the words whose head and relation are both right."""
    return counts[:, WORD_METRICS.index("LAS"), 0].tolist()


def pack_counts(counts: Counts) -> bytes:
    return zlib.compress(counts.astype(_STORED).tobytes(), 1)


def unpack_counts(packed: bytes | memoryview) -> Counts:
    return np.frombuffer(zlib.decompress(packed), _STORED).reshape(-1, len(_METRICS), 3)
