"""Plays the correction loop through, with gold trees standing in for a person's corrections."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annotator.nlp.parsing.answer_sheet import AnswerSheet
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
    batch: int  # sentences, or with questions words
    order: str  # doubt, file, random or questions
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
        if self.order == "questions":
            yield from self._questions(parser, start, pool, progress)
            return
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
        parser, seconds = self._updated(step.parser, new, older)
        older += new
        return Step(
            parser,
            step.sentences + len(batch),
            step.words + sum(len(sentence.words) for sentence in batch),
            step.corrections + _corrections(step.parser, batch),
            seconds,
        )

    def _questions(
        self, parser: Parser, start: Sequence[Tree], pool: Sequence[Tree], progress: Progress
    ) -> Iterator[Step]:
        """Judge only the most doubtful words, until the parser doubts none of the others."""
        sheet = AnswerSheet([one for one in pool if one.text_hash not in self.held_out])
        step, words = Step(parser), sum(len(sentence.words) for sentence in pool)
        while asked := sheet.questions(step.parser, self.batch):
            corrections = step.corrections + sum(map(sheet.is_wrong, asked))
            new, older = sheet.answer(asked)
            parser, seconds = self._updated(step.parser, new, [*start, *older])
            step = Step(
                parser, len(new) + len(older), step.words + len(asked), corrections, seconds
            )
            progress(step.words / words)
            yield step

    def _updated(self, parser: Parser, new: list[Tree], older: list[Tree]) -> tuple[Parser, float]:
        """With the seconds that it took."""
        began = self.settings.clock()
        updated = update(parser, new, older, self.settings) if new else parser
        return updated, self.settings.clock() - began


def _most_doubtful_first(parser: Parser, sentences: list[Tree]) -> list[Tree]:
    doubts = [proposal.doubt for proposal in parser.parse(sentences)]
    return [sentences[i] for i in sorted(range(len(sentences)), key=lambda i: -doubts[i])]


def _corrections(parser: Parser, gold: list[Tree]) -> int:
    return sum(
        right.head != BLANK and (right.head, right.deprel) != (word.head, word.deprel)
        for sentence, parsed in zip(gold, parser.annotate(gold), strict=True)
        for right, word in zip(sentence.words, parsed.words, strict=True)
    )
