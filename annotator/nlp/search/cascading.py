"""Runs rules over the parser's proposals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from annotator.nlp.parsing.proposal import HeadCandidate, Proposal, WordGuess
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.treebank.tree import Token, Tree


def subject_of(proposal: Proposal, *, several_roots: bool, given: Tree | None = None) -> Subject:
    """`given` is annotation that rules may not change. Without it, only the words are fixed."""
    confidences = [guess.confidence for guess in proposal.guesses]
    given = given or proposal.sentence.without_annotation()
    return Subject(proposal.sentence, several_roots, confidences, given)


def cascaded(
    rewriter: Rewriter, proposals: Sequence[Proposal], subjects: Sequence[Subject]
) -> Iterator[Proposal]:
    for proposal, outcome in zip(proposals, rewriter.rewrite(subjects), strict=True):
        words = zip(proposal.sentence.words, outcome.sentence.words, proposal.guesses, strict=True)
        yield Proposal(outcome.sentence, tuple(_following(*each) for each in words))


def _following(old: Token, new: Token, guess: WordGuess) -> WordGuess:
    """Makes a rule's arc the first candidate, so that the editor does not choose the parser's."""
    if (old.head, old.deprel) == (new.head, new.deprel):
        return guess
    ruled = HeadCandidate(int(new.head), guess.heads[0].probability, ((new.deprel, 1.0),))
    others = (candidate for candidate in guess.heads if candidate.head != ruled.head)
    return replace(guess, heads=(ruled, *others))
