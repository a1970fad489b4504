"""The company that words keep in a topic's retrieved sentences, and the lines behind a count."""

from collections.abc import Sequence
from dataclasses import dataclass

from annotator.extraction.models import Topic
from annotator.extraction.queries.reading import Line
from annotator.extraction.queries.retrieving import Ranking
from annotator.nlp.errors import InputError
from annotator.nlp.extraction.contexts import Contexts, draft_rule
from annotator.nlp.extraction.sequences import Recurrence, recurrences
from annotator.nlp.extraction.text import term_of

MATRIX_SIZE = 12
MOST_LISTED = 50
MOST_LINES = 100


@dataclass(frozen=True)
class Concordance:
    count: int
    rule: str  # a draft that matches all of them
    lines: list[Line]  # the first ones


class Exploration:
    def __init__(self, topic: Topic, *, every_word: bool) -> None:
        ranking = Ranking(topic)
        self._reading = ranking.reading
        self.retrieved = len(ranking.retrieved)
        self.contexts = Contexts(self._reading.text, ranking.retrieved, every_word=every_word)

    def matrix_terms(self, *, by_association: bool) -> list[str]:
        """The terms for the matrix of co-occurrences: those of the strongest pairs."""
        pairs = self.contexts.strongest_pairs(MOST_LISTED, by_association=by_association)
        paired = (term for pair in pairs for term in (pair.first, pair.second))
        return list(dict.fromkeys([*paired, *self.contexts.commonest(MATRIX_SIZE)]))[:MATRIX_SIZE]

    def sequences(self) -> list[Recurrence]:
        return recurrences(self.contexts, MOST_LISTED)

    def concordance(
        self, terms: Sequence[str], position: int | None, sequence: bool
    ) -> Concordance:
        if sequence:
            wanted = [term_of(term) for term in terms]
            places = next((each.places for each in self.sequences() if each.terms == wanted), None)
        elif len(terms) == 2:
            places = self.contexts.meetings(terms[0], terms[1], position)
        else:
            raise InputError("Name two terms, or those of a listed sequence.")
        if places is None or not len(places):
            return Concordance(0, "", [])
        lines = self._reading.lines(places[:MOST_LINES].tolist())
        return Concordance(len(places), draft_rule(self._reading.text, places), lines)
