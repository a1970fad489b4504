"""Plants the kind of slip that annotators make: each wrong arc is one that the treebank allows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from annotator.nlp.treebank.tree import Token, Tree

Relations = dict[tuple[str, str], Counter[str]]  # by the head's tag and the dependent's


def plant_errors(
    sentences: Sequence[Tree], share: float, seed: int
) -> tuple[list[Tree], set[tuple[int, int]]]:
    """Half heads and half relations. Also returns each one's sentence number and word ID."""
    random, spoiled = Random(seed), list(sentences)
    relations: Relations = defaultdict(Counter)
    places = []
    for number, sentence in enumerate(sentences):
        for word in sentence.words:
            if word.head != "0":
                relations[_tags(sentence, int(word.head), word)][word.deprel] += 1
                places.append((number, int(word.id)))
    wanted = round(share * sum(len(sentence.words) for sentence in sentences))
    planted: set[tuple[int, int]] = set()
    for number, id in random.sample(places, len(places)):
        sentence = spoiled[number]
        slips = _other_heads if len(planted) % 2 else _other_relations
        if options := slips(sentence, sentence.words[id - 1], relations):
            spoiled[number] = sentence.with_words(random.choices([*options], [*options.values()]))
            planted.add((number, id))
        if len(planted) == wanted:
            break
    return spoiled, planted


def _tags(sentence: Tree, head: int, word: Token) -> tuple[str, str]:
    return sentence.words[head - 1].upos, word.upos


def _other_relations(sentence: Tree, word: Token, relations: Relations) -> dict[Token, float]:
    """Those that link the same two tags elsewhere, as often as they do."""
    usual = relations[_tags(sentence, int(word.head), word)]
    return {word._replace(deprel=name): n for name, n in usual.items() if name != word.deprel}


def _other_heads(sentence: Tree, word: Token, relations: Relations) -> dict[Token, float]:
    """Words whose tag takes this relation elsewhere, the nearer the likelier. Never a cycle."""
    options = {}
    for head in range(1, len(sentence.words) + 1):
        above = head
        while above not in (0, int(word.id)):
            above = int(sentence.words[above - 1].head)
        seen = relations[_tags(sentence, head, word)][word.deprel]
        if above == 0 and head != int(word.head) and seen:
            options[word._replace(head=str(head))] = seen / abs(head - int(word.id))
    return options
