"""Ranks the arcs of approved trees by how likely each is to be a mistake."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from annotator.nlp.parsing.proposal import WordGuess
from annotator.nlp.search.consistency import Phrases, Rarity, rare_arcs, repeated_phrases
from annotator.nlp.treebank.tree import Token, Tree

# A logistic regression's weights for the columns of `signals`, fitted on planted errors.
_WEIGHTS = np.array([0.5, 0.5, 0.5, 0.3])
_BIAS = -8.0
_LEAST_CHANCE = 1e-4  # the parser rounds its probabilities to this
_SURE = 0.5
_RARE = 0.02


class Opinion(NamedTuple):
    """A parser's view of one word's arc."""

    chance: float  # of the arc as it is annotated
    head: int
    relation: str
    rival_chance: float  # of that head and relation, which are its favourites

    @classmethod
    def of(cls, guess: WordGuess) -> "Opinion":
        arcs = (
            (each.probability * chance, each.head, relation)
            for each in guess.heads
            for relation, chance in each.relations[:1]
        )
        rival_chance, head, relation = max(arcs)
        return cls(guess.confidence, head, relation, rival_chance)


NO_OPINION = Opinion(0.5, 0, "", 0.5)


class Reason(NamedTuple):
    kind: str  # model, phrase or rare
    text: str
    words: Sequence[str] = ()  # the phrase, or the head's tag and the dependent's


@dataclass(frozen=True)
class Suspicion:
    sentence: int  # its place among those that were ranked
    word: Token
    score: float  # from 0 to 1
    reasons: list[Reason]
    rival: tuple[int, str] | None  # the head and relation that the parser prefers


def rank_suspects(sentences: Sequence[Tree], opinions: Sequence[Opinion]) -> Iterator[Suspicion]:
    """The likeliest mistakes first, as long as there is a reason to give."""
    phrases, rarity = repeated_phrases(sentences), rare_arcs(sentences)
    scores = 1 / (1 + np.exp(-(signals(opinions, phrases, rarity) @ _WEIGHTS + _BIAS)))
    places = [(number, word) for number, each in enumerate(sentences) for word in each.words]
    for row in np.argsort(-scores, kind="stable").tolist():
        (number, word), opinion = places[row], opinions[row]
        sentence = sentences[number]
        disagrees = opinion.relation and (opinion.head, opinion.relation) != (
            word.head_id,
            word.deprel,
        )
        reasons = [
            *(
                [_model_reason(sentence, opinion)]
                if disagrees and opinion.rival_chance >= _SURE
                else []
            ),
            *_phrase_reasons(sentence, word, phrases, row),
            *_rarity_reasons(sentence, word, rarity, row),
        ]
        if reasons:
            rival = (opinion.head, opinion.relation) if disagrees else None
            yield Suspicion(number, word, float(scores[row]), reasons, rival)


def signals(opinions: Sequence[Opinion], phrases: Phrases, rarity: Rarity) -> np.ndarray:
    """A row for each word."""
    chances = np.array([(each.chance, each.rival_chance) for each in opinions]).reshape(-1, 2)
    own, rival = chances.clip(_LEAST_CHANCE / 2, 1 - _LEAST_CHANCE / 2).T
    rival_odds = np.where(rival > own + _LEAST_CHANCE, -np.log(1 - rival), 0)
    return np.column_stack([-np.log(own), rival_odds, phrases.odds, rarity.surprise])


def _model_reason(sentence: Tree, opinion: Opinion) -> Reason:
    head = f"of “{sentence.words[opinion.head - 1].form}”" if opinion.head else "of the sentence"
    chance = min(opinion.rival_chance, 0.99)
    text = (
        f"A parser that never saw this sentence makes it {opinion.relation} {head} ({chance:.0%})."
    )
    return Reason("model", text)


def _phrase_reasons(sentence: Tree, word: Token, phrases: Phrases, row: int) -> Iterator[Reason]:
    against, alike = phrases.against[row], phrases.alike[row]
    if against > alike:
        start, stop = int(word.id) - 1 - phrases.before[row], int(word.id) + phrases.after[row]
        forms = [each.form for each in sentence.words[max(start, 0) : stop]]
        text = f"Elsewhere “{' '.join(forms)}” is annotated another way {_times(against)}"
        yield Reason("phrase", f"{text}, and this way {_times(alike)}.", forms)


def _rarity_reasons(sentence: Tree, word: Token, rarity: Rarity, row: int) -> Iterator[Reason]:
    alike, total = rarity.alike[row], rarity.total[row]
    if word.head_id and alike + 0.5 < _RARE * total:
        tag = sentence.words[word.head_id - 1].upos
        side = "before" if int(word.id) < word.head_id else "after"
        text = f"Of {total:,} other arcs from {tag} to {word.upos}, {alike or 'none'}"
        text += f" {'are' if alike > 1 else 'is'} {word.deprel} {side} the head."
        yield Reason("rare", text, [tag, word.upos])


def _times(count: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(count, f"{count:,} times")
