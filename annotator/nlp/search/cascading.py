"""Runs rules over the parser's proposals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from annotator.nlp.parsing.proposal import HeadCandidate, Proposal, WordGuess
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.treebank.tree import Token, Tree


def subject_of(proposal: Proposal, *, several_roots: bool, given: Tree | None = None) -> Subject:
    """Without `given`, the words alone are beyond the rules' reach."""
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
    """A rule's arc leads the candidates, or the editor would mend the tree back to the parser's."""
    if (old.head, old.deprel) == (new.head, new.deprel):
        return guess
    ruled = HeadCandidate(int(new.head), guess.heads[0].probability, ((new.deprel, 1.0),))
    others = (candidate for candidate in guess.heads if candidate.head != ruled.head)
    return replace(guess, heads=(ruled, *others))
