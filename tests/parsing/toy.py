"""A made-up language whose right trees follow from its grammar, and a parser trained on it."""

import random
from functools import cache

from annotator.nlp.parsing.threads import use_threads
from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Token, Tree

NOUNS = "cat dog bird judge clerk farmer horse teacher".split()
VERBS = "see like help follow greet".split()
ADJECTIVES = "old small happy brown".split()

use_threads(1)


def everyday(count, seed=0):
    """Sentences such as "the old cats greet the judge ." with no text twice."""
    return _distinct(count, seed, modal=False)


def statutes(count, seed=0):
    """The same with "shall", whose tag and relation `everyday` never shows."""
    return _distinct(count, seed, modal=True)


def foreign(count, seed=0):
    """`everyday` spelled backwards, with `Case` for `Number` and the subtype `obj:far`."""

    def translated(word):
        case = {"nsubj": "Case=Nom", "obj": "Case=Acc"}.get(word.deprel, "_")
        relation = word.deprel.replace("obj", "obj:far")
        return word._replace(form=word.form[::-1], lemma="_", feats=case, deprel=relation)

    return [one.with_words(map(translated, one.words)) for one in everyday(count, seed)]


def relabelled(sentences, old, new):
    return [
        one.with_words(word._replace(deprel=new) for word in one.words if word.deprel == old)
        for one in sentences
    ]


@cache
def toy_parser():
    return train(everyday(60), Settings())


def parsed(parser, sentences, **options):
    return [proposal.sentence for proposal in parser.parse(sentences, **options)]


def scores(parser, gold):
    return score(gold, parsed(parser, gold))


def blanked(sentence, *names):
    return sentence.with_words(
        word._replace(**dict.fromkeys(names, "_")) for word in sentence.words
    )


def changed(sentence, number, **cells):
    return sentence.with_words([sentence.words[number - 1]._replace(**cells)])


def _distinct(count, seed, modal):
    chance = random.Random(seed)
    found = {}
    while len(found) < count:
        sentence = _sentence(chance, modal)
        found[sentence.text] = sentence
    return list(found.values())


def _sentence(chance, modal):
    subject, thing = _phrase(chance), _phrase(chance)
    verb = len(subject) + 1 + modal
    lemma = chance.choice(VERBS)
    rows = [
        *_attached(subject, 0, verb, "nsubj"),
        *[("shall", "shall", "AUX", "MD", "_", verb, "aux")] * modal,
        (lemma, lemma, "VERB", "VB", "_", 0, "root"),
        *_attached(thing, verb, verb, "obj"),
        (".", ".", "PUNCT", ".", "_", verb, "punct"),
    ]
    return Tree(tuple(Token(*map(str, (n, *row))) for n, row in enumerate(rows, start=1)))


def _phrase(chance):
    noun = chance.choice(NOUNS)
    singular, plural = ("NN", "Number=Sing"), ("NNS", "Number=Plur")
    form, tags = chance.choice([(noun, singular), (f"{noun}s", plural)])
    adjectives = chance.sample(ADJECTIVES, chance.randrange(3))
    return [
        ("the", "the", "DET", "DT", "_"),
        *((adjective, adjective, "ADJ", "JJ", "_") for adjective in adjectives),
        (form, noun, "NOUN", *tags),
    ]


def _attached(phrase, offset, verb, relation):
    *modifiers, noun = phrase
    head = offset + len(phrase)
    rows = [(*row, head, "det" if row[2] == "DET" else "amod") for row in modifiers]
    return [*rows, (*noun, verb, relation)]
