"""What the parser proposes for a sentence, in a form that needs no torch to read."""

from dataclasses import dataclass
from typing import Any

from annotator.nlp.treebank.tree import Tree

Choices = tuple[tuple[str, float], ...]  # values with their probabilities, likeliest first


@dataclass(frozen=True)
class HeadCandidate:
    head: int
    probability: float
    relations: Choices  # given this head


@dataclass(frozen=True)
class Analysis:
    """A lemma and tags that agree with one another. A column that the parser lacks is `_`."""

    lemma: str
    upos: str
    xpos: str
    feats: str
    probability: float


@dataclass(frozen=True)
class WordGuess:
    """The parser's view of one word. It may differ from the annotation that the word was given.

    Where only some of the word's tags were given, the choices for the others agree with them.
    """

    confidence: float  # the chance that the head and relation in the proposed tree are both right
    heads: tuple[HeadCandidate, ...]  # likeliest first; the proposed head is always among them
    upos: Choices = ()
    xpos: Choices = ()
    feats: Choices = ()
    lemma: Choices = ()
    analyses: tuple[Analysis, ...] = ()  # likeliest first

    def to_json(self) -> dict[str, Any]:
        """`dataclasses.asdict` would copy every number, which slows a long sentence's answer."""
        nested: dict[str, tuple[Any, ...]] = {"heads": self.heads, "analyses": self.analyses}
        return vars(self) | {name: [vars(one) for one in many] for name, many in nested.items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "WordGuess":
        heads = tuple(
            HeadCandidate(head["head"], head["probability"], _choices(head["relations"]))
            for head in stored["heads"]
        )
        tags = {name: _choices(stored[name]) for name in ("upos", "xpos", "feats", "lemma")}
        analyses = tuple(Analysis(**one) for one in stored.get("analyses", ()))
        return cls(stored["confidence"], heads, **tags, analyses=analyses)


@dataclass(frozen=True)
class Proposal:
    sentence: Tree
    guesses: tuple[WordGuess, ...]  # one for each of `sentence.words`

    @property
    def doubt(self) -> float:
        """A mean over the words, so that length does not decide the queue's order."""
        return 1 - sum(guess.confidence for guess in self.guesses) / len(self.guesses)


def _choices(stored: list[tuple[str, float]]) -> Choices:
    return tuple((value, probability) for value, probability in stored)
