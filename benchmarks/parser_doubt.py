"""Whether the parser's confidence finds its errors, and matches how often it is right."""

from collections.abc import Iterator

import numpy as np

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.treebank.tree import Tree
from benchmarks.parser_runs import options, trained
from benchmarks.peers import DOMAINS, gold_sentences, training_sentences
from benchmarks.tables import print_table

BINS = 10
DOUBTFUL_SHARE = 0.2
TAGS = ("upos", "xpos", "feats", "lemma")


def outcomes(parser: Parser, gold: list[Tree]) -> dict[str, list[tuple[float, bool]]]:
    """For the arcs and each tag, every word's confidence and whether it was right."""
    found: dict[str, list[tuple[float, bool]]] = {name: [] for name in ("arc", *TAGS)}
    for sentence, proposal in zip(gold, parser.parse(gold), strict=True):
        words = zip(sentence.words, proposal.sentence.words, proposal.guesses, strict=True)
        for right, word, guess in words:
            is_right = (word.head, word.deprel) == (right.head, right.deprel)
            found["arc"].append((guess.confidence, is_right))
            for name in TAGS:
                for value, chance in getattr(guess, name)[:1]:
                    found[name].append((chance, value == getattr(right, name)))
    return found


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    bins = np.minimum(confidence * BINS, BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, weights=confidence - right)).sum() / len(right))


def errors_among_doubtful(confidence: np.ndarray, right: np.ndarray) -> float:
    doubtful = confidence.argsort(kind="stable")[: int(DOUBTFUL_SHARE * len(right))]
    return float((1 - right[doubtful]).sum() / (1 - right).sum())


def rows(parser: Parser, domain: str, gold: list[Tree]) -> Iterator[list[str]]:
    for name, pairs in outcomes(parser, gold).items():
        confidence, right = np.array(pairs).T
        share, error = (
            errors_among_doubtful(confidence, right),
            calibration_error(confidence, right),
        )
        yield [domain, name, f"{share:.1%}", f"{error:.3f}"]


def main() -> None:
    data = options(__doc__).parse_args().data
    parser = trained("italian", training_sentences(data), 240).parser
    print_table(
        ["Text", "Decision", "Errors in the most doubtful 20% of words", "Calibration error"],
        (row for domain in DOMAINS for row in rows(parser, domain, gold_sentences(data, domain))),
    )


if __name__ == "__main__":
    main()
