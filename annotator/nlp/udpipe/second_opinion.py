"""Proposes another parser's tree, with a doubt wherever our own parser disagrees."""

from dataclasses import replace
from typing import Any

from annotator.nlp.parsing.proposal import Choices, HeadCandidate, Proposal, WordGuess
from annotator.nlp.treebank.tree import BLANK, Token, Tree

_TAGS = ("lemma", "upos", "xpos", "feats")
_THEIRS, _OURS = 0.51, 0.49  # where the two differ, theirs leads and both are in doubt


def with_other_parse(own: Proposal, other: Tree, given: Tree) -> Proposal:
    """The cells of `given` stay. Its arcs may not fit the other tree, so then all arcs are ours."""
    takes_arcs = all(word.head == word.deprel == BLANK for word in given.words)
    lacking = {tag for tag in _TAGS if all(getattr(word, tag) == BLANK for word in other.words)}
    words, guesses = [], []
    for word, guess, theirs, kept in zip(
        own.sentence.words, own.guesses, other.words, given.words, strict=True
    ):
        for tag in _TAGS:
            is_given = getattr(kept, tag) != BLANK or (tag == "feats" and kept.upos != BLANK)
            value = getattr(theirs, tag)
            if not is_given and tag not in lacking and value != getattr(word, tag):
                word = word._replace(**{tag: value})
                choices: dict[str, Any] = {tag: _led_by(value, getattr(guess, tag))}
                guess = replace(guess, **choices)
        if takes_arcs and (word.head, word.deprel) != (theirs.head, theirs.deprel):
            word = word._replace(head=theirs.head, deprel=theirs.deprel)
            guess = _with_arc(guess, word)
        words.append(word)
        guesses.append(guess)
    return Proposal(own.sentence.with_words(words), tuple(guesses))


def _led_by(value: str, choices: Choices) -> Choices:
    others = ((each, round(chance * _OURS, 4)) for each, chance in choices if each != value)
    return (value, _THEIRS), *others


def _with_arc(guess: WordGuess, word: Token) -> WordGuess:
    head = int(word.head)
    relations = next((each.relations for each in guess.heads if each.head == head), ())
    others = (
        replace(each, probability=round(each.probability * _OURS, 4))
        for each in guess.heads
        if each.head != head
    )
    theirs = HeadCandidate(head, _THEIRS, _led_by(word.deprel, relations))
    return replace(guess, confidence=_THEIRS, heads=(theirs, *others))
