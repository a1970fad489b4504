"""Questions about single words, with gold trees standing in for the person who answers."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.treebank.tree import BLANK, Tree

_MOST_A_SENTENCE = 3  # in one round, since a sentence's doubts tend to have one cause
_SURE = 0.9  # a word with this confidence is not worth a question
_REPARSED = 500  # of the most doubtful sentences, before each round but the first


class Question(NamedTuple):
    confidence: float
    sentence: int
    word: int  # from 0


class AnswerSheet:
    """Copies of the gold sentences that hold only the arcs that were asked for so far."""

    def __init__(self, gold: Sequence[Tree]) -> None:
        self.gold = gold
        self.copies = [sentence.without_annotation() for sentence in gold]
        self.proposals: dict[int, Proposal] = {}
        self.answered: list[int] = []  # sentences, the latest last

    def questions(self, parser: Parser, count: int) -> list[Question]:
        """The least confident words that are not punctuation."""
        by_doubt = sorted(self.proposals, key=lambda place: -self.proposals[place].doubt)
        stale = [place for place in range(len(self.gold)) if place not in self.proposals]
        stale += by_doubt[:_REPARSED]
        fresh = parser.parse((self.copies[place] for place in stale), keep=True)
        self.proposals.update(zip(stale, fresh, strict=True))
        return sorted(one for place in self.proposals for one in self._doubts(place))[:count]

    def is_wrong(self, question: Question) -> bool:
        right = self.gold[question.sentence].words[question.word]
        proposed = self.proposals[question.sentence].sentence.words[question.word]
        return (right.head, right.deprel) != (proposed.head, proposed.deprel)

    def answer(self, questions: Sequence[Question]) -> tuple[list[Tree], list[Tree]]:
        """The sentences that have new answers, and those that have only older ones."""
        for _, place, index in questions:
            copy, right = self.copies[place], self.gold[place].words[index]
            answer = copy.words[index]._replace(head=right.head, deprel=right.deprel)
            self.copies[place] = copy.with_words([answer])
        new = sorted({question.sentence for question in questions})
        older = [place for place in self.answered if place not in new]
        self.answered = older + new
        for place in new:
            del self.proposals[place]
        return [self.copies[place] for place in new], [self.copies[place] for place in older]

    def _doubts(self, place: int) -> list[Question]:
        proposal = self.proposals[place]
        words = zip(
            self.gold[place].words, self.copies[place].words, proposal.sentence.words, strict=True
        )
        doubts = (
            Question(proposal.guesses[index].confidence, place, index)
            for index, (right, given, proposed) in enumerate(words)
            if given.head == BLANK != right.head and proposed.upos != "PUNCT"
        )
        return sorted(one for one in doubts if one.confidence < _SURE)[:_MOST_A_SENTENCE]
