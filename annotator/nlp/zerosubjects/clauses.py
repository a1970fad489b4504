"""A sentence as the detector sees it: words and tags, divided into clauses, with no tree."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items
from annotator.nlp.zerosubjects.verbs import VerbClasses

AGREEING = ("Person", "Number", "Gender", "Animacy")
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
VERBAL = ("VERB", "AUX")
_MODIFIERS = ("DET", "ADJ", "NUM")
_MAX_MODIFIERS = 5
_DIVIDERS = ("PUNCT", "CCONJ", "SCONJ")


@dataclass(frozen=True, slots=True)
class Word:
    form: str
    lemma: str
    upos: str
    feats: dict[str, str]

    @classmethod
    def of(cls, token: Token) -> "Word":
        lemma = token.form if token.lemma == BLANK else token.lemma
        return cls(token.form.lower(), lemma.lower(), token.upos, features_of(token.feats))

    @property
    def case(self) -> str:
        return self.feats.get("Case", "")

    @property
    def kind(self) -> str:
        """The word's part of speech, with the feature that says most about its role in a clause."""
        details = (self.feats.get(name) for name in ("Case", "VerbForm", "PronType"))
        return " ".join([self.upos, *filter(None, details)])


_EDGE = Word("(none)", "(none)", "(none)", {})


class Clauses:
    """Splits at punctuation and conjunctions, then joins the pieces until each has a verb."""

    def __init__(self, sentence: Tree, classes: VerbClasses, impersonal: Collection[str]) -> None:
        self.words = [Word.of(token) for token in sentence.words]
        self.verbs = classes.places(sentence)
        self.impersonal = impersonal
        self.piece_of = list(accumulate(int(word.upos in _DIVIDERS) for word in self.words))
        self.shows_case = any(word.upos == "NOUN" and word.case for word in self.words)
        self.verb_pieces = sorted({self.piece_of[verb] for verb in self.verbs})

    def at(self, place: int) -> Word:
        return self.words[place] if 0 <= place < len(self.words) else _EDGE

    def piece(self, place: int) -> range:
        """The words between two dividers (punctuation or conjunctions), including the first
        divider.
        """
        return self._pieces(self.piece_of[place], self.piece_of[place])

    def clause(self, verb: int) -> range:
        """The verb's piece, with the verbless pieces before it.

        The last verb also takes those after it.
        """
        own = self.piece_of[verb]
        rank = bisect_left(self.verb_pieces, own)
        first = self.verb_pieces[rank - 1] + 1 if rank else 0
        return self._pieces(first, own if own < self.verb_pieces[-1] else self.piece_of[-1])

    def agreement(self, verb: int) -> dict[str, str]:
        """A verb's person, number and gender.

        Some of them may be marked on its auxiliary instead.
        """
        found: dict[str, str] = {}
        for place in [verb, *self.partners(verb)]:
            feats = self.words[place].feats
            found = {name: feats[name] for name in AGREEING if name in feats} | found
        return found

    def partners(self, verb: int) -> list[int]:
        """The nearby verb forms that may form one predicate with this verb, nearest first."""
        is_auxiliary = self.words[verb].upos == "AUX"
        return sorted(
            (
                place
                for place in nearby(self.piece(verb), verb)
                if self.words[place].upos == "AUX"
                or (is_auxiliary and "VerbForm" in self.words[place].feats)
            ),
            key=lambda place: abs(place - verb),
        )

    def may_be_nominative(self, word: Word) -> bool:
        """Whether the word's case lets it be a subject. Clitics and reflexives never are."""
        if word.case or self.shows_case:
            return word.case == "Nom"
        return "Clitic" not in word.feats and "Reflex" not in word.feats

    def forms_near(self, verb: int) -> list[str]:
        return [self.words[place].form for place in nearby(self.piece(verb), verb)]

    def phrase_start(self, place: int) -> int:
        """Where the determiners, numerals and adjectives before a word begin."""
        start = place
        while place - start < _MAX_MODIFIERS and self.at(start - 1).upos in _MODIFIERS:
            start -= 1
        return start

    def introducer(self, place: int) -> str:
        """The preposition, or a word such as “like”, that keeps a noun from being a subject."""
        word = self.at(self.phrase_start(place) - 1)
        return word.form if word.upos == "ADP" or word.feats.get("ConjType") == "Comp" else ""

    def _pieces(self, first: int, last: int) -> range:
        return range(bisect_left(self.piece_of, first), bisect_right(self.piece_of, last))


def nearby(places: range, verb: int, reach: int = 40) -> list[int]:
    """The places around a verb, without its own.

    The distance is limited, to keep long sentences cheap.
    """
    near = range(max(places.start, verb - reach), min(places.stop, verb + reach + 1))
    return [place for place in near if place != verb]


def agrees(word: Word, verb: dict[str, str], name: str) -> bool | None:
    """Whether two words agree in a feature, or None if one lacks it.

    Nouns count as third person.
    """
    ours = word.feats.get(name, "3" if name == "Person" else None)
    if ours is None or name not in verb:
        return None
    return not set(_PLURALS.get(ours, ours).split(",")).isdisjoint(verb[name].split(","))


_PLURALS = {"Ptan": "Plur", "Coll": "Sing"}  # the number that such nouns agree in


@lru_cache(maxsize=1 << 14)
def features_of(feats: str) -> dict[str, str]:
    return {name: value for name, _, value in (i.partition("=") for i in split_items(feats))}
