"""Plays the correction loop through, with gold trees standing in for a person's corrections."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, update
from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.treebank.tree import BLANK, Tree

_REPARSED = 500  # sentences at the head of the queue, whose doubt each new model refreshes


@dataclass(frozen=True)
class Step:
    """The state after a batch. The counts run from the start of the loop."""

    parser: Parser
    sentences: int = 0
    words: int = 0
    corrections: int = 0  # words whose proposed head or relation was wrong
    seconds: float = 0  # that this step's training took

    def row(self, las: float) -> dict[str, float]:
        counts = {"sentences": self.sentences, "words": self.words, "corrections": self.corrections}
        return counts | {"LAS": las, "seconds": round(self.seconds, 1)}


@dataclass(frozen=True)
class Loop:
    batch: int
    order: str  # doubt, file or random
    settings: Settings
    held_out: frozenset[str]  # the hashes of texts that are corrected, but never learned

    def play(
        self,
        parser: Parser,
        start: Sequence[Tree],
        pool: Sequence[Tree],
        progress: Progress = no_progress,
    ) -> Iterator[Step]:
        """Correct `pool` a batch at a time, updating a parser that has learned `start`."""
        queue, older, step = list(pool), list(start), Step(parser)
        if self.order == "random":
            random.Random(self.settings.seed).shuffle(queue)
        while queue:
            if self.order == "doubt":
                fresh = _REPARSED + self.batch if step.sentences else len(queue)
                queue[:fresh] = _most_doubtful_first(step.parser, queue[:fresh])
            batch, queue = queue[: self.batch], queue[self.batch :]
            step = self._after(step, batch, older)
            progress(step.sentences / len(pool))
            yield step

    def _after(self, step: Step, batch: list[Tree], older: list[Tree]) -> Step:
        """Learn a batch, and add it to `older`."""
        new = [sentence for sentence in batch if sentence.text_hash not in self.held_out]
        began = self.settings.clock()
        parser = update(step.parser, new, older, self.settings) if new else step.parser
        seconds = self.settings.clock() - began
        older += new
        return Step(
            parser,
            step.sentences + len(batch),
            step.words + sum(len(sentence.words) for sentence in batch),
            step.corrections + _corrections(step.parser, batch),
            seconds,
        )


def _most_doubtful_first(parser: Parser, sentences: list[Tree]) -> list[Tree]:
    doubts = [proposal.doubt for proposal in parser.parse(sentences)]
    return [sentences[i] for i in sorted(range(len(sentences)), key=lambda i: -doubts[i])]


def _corrections(parser: Parser, gold: list[Tree]) -> int:
    return sum(
        right.head != BLANK and (right.head, right.deprel) != (word.head, word.deprel)
        for sentence, proposal in zip(gold, parser.parse(gold), strict=True)
        for right, word in zip(sentence.words, proposal.sentence.words, strict=True)
    )
