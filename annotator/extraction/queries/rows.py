"""A topic's table of facts: its rules' matches in the text as it stands, with people's verdicts."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotator.corpora.models import CorpusState
from annotator.corpora.queries.sources import Source, sources_by_id
from annotator.extraction.models import ExtractionRule, FactVerdict, Topic
from annotator.extraction.queries.reading import Line, Reading
from annotator.extraction.queries.topics import word_classes
from annotator.nlp.errors import InputError
from annotator.nlp.extraction.concordance import Piece, pieces
from annotator.nlp.extraction.matches import COLUMNS, Fact, Matches, capture_columns, in_text_order
from annotator.nlp.extraction.rules import read_rule
from annotator.nlp.search.index import in_parts
from annotator.nlp.tables.writing import Spreadsheet

OPEN, ACCEPTED, REJECTED = STATUSES = ("open", "accepted", "rejected")
KEPT = "kept"  # all but the rejected
_MOST_PREVIEWED = 20
_UNMATCHED = -1


@dataclass(frozen=True)
class Preview:
    count: int
    sentences: int
    lines: list[Line]
    captures: list[dict[str, str]]  # for each line


@dataclass(frozen=True)
class FactRow:
    source: Source
    rule: int
    rule_text: str
    category: str
    key: str
    text: str
    captures: dict[str, str]
    status: str
    matches: bool  # false for an accepted row that its rule no longer finds
    context: list[Piece]


def preview_rule(topic: Topic, text: str) -> Preview:
    classes = word_classes(topic.project)
    rule = read_rule(text, classes)
    reading = Reading(topic)
    matches = Matches(reading.text, rule, classes)
    if matches.fault:
        raise InputError(matches.fault)
    facts = [matches.fact(number) for number in range(min(len(matches), _MOST_PREVIEWED))]
    lines = reading.lines([fact.tokens for fact in facts])
    sentences = len(np.unique(matches.sentences))
    return Preview(len(matches), sentences, lines, [fact.captures for fact in facts])


def keyed_facts(matches: Matches, sentence: int) -> dict[str, tuple[int, Fact]]:
    """A key names no place, so a verdict holds when other words of the sentence are edited."""
    first, end = np.searchsorted(matches.sentences, [sentence, sentence + 1]).tolist()
    seen = Counter[str]()
    keyed = {}
    for number in range(first, end):
        fact = matches.fact(number)
        captured = json.dumps([fact.text, fact.captures], sort_keys=True).encode()
        digest = hashlib.blake2b(captured, digest_size=6).hexdigest()
        seen[digest] += 1
        keyed[f"{digest}-{seen[digest]}"] = (number, fact)
    return keyed


class FactTable:
    """Its rows are numbered in the order of the text. Those that no longer match come last."""

    def __init__(self, topic: Topic) -> None:
        self._topic = topic
        self._reading = Reading(topic)
        self.rules = list(topic.rules.all())
        classes = word_classes(topic.project)
        self._found = [
            Matches(self._reading.text, read_rule(rule.text, classes), classes)
            for rule in self.rules
        ]
        self._keys: dict[tuple[int, int], dict[str, tuple[int, Fact]]] = {}
        self._statuses, self._unmatched = self._place_verdicts()
        last = [(_UNMATCHED, number) for number in range(len(self._unmatched))]
        self._rows: list[list[int]] = [*in_text_order(self._found).tolist(), *map(list, last)]

    def select(self, status: str = "", rule: int | None = None) -> list[int]:
        wanted = {"": STATUSES, KEPT: (OPEN, ACCEPTED)}.get(status, (status,))
        return [
            row
            for row, (which, number) in enumerate(self._rows)
            if self._status(which, number) in wanted
            and rule in (None, self._rule(which, number).pk)
        ]

    @property
    def stopped(self) -> list[ExtractionRule]:
        """The rules that have too many ways to match, and so give no rows."""
        return [rule for rule, found in zip(self.rules, self._found, strict=True) if found.fault]

    @cached_property
    def counts(self) -> dict[str, int]:
        counted = Counter(self._status(*row) for row in self._rows)
        return {status: counted[status] for status in STATUSES}

    @cached_property
    def documents_with_facts(self) -> int:
        kept = {self._sentence_id(*self._rows[row]) for row in self.select(KEPT)}
        documents = self._topic.project.sentences.values_list("pk", "document")
        return len({document for pk, document in documents if pk in kept})

    def rows(self, numbers: Sequence[int]) -> list[FactRow]:
        chosen = [self._rows[number] for number in numbers]
        sources = sources_by_id({self._sentence_id(*row) for row in chosen})
        return [
            self._row(which, number, sources[self._sentence_id(which, number)])
            for which, number in chosen
        ]

    def spreadsheet(self, numbers: Sequence[int]) -> Spreadsheet:
        names = [capture.name for each in self._found for capture in each.rule.captures]
        captures = capture_columns([*names, *(n for v in self._unmatched for n in v.captures)])
        return Spreadsheet([*COLUMNS, "status", *captures.values()], self._cells(numbers, captures))

    def _cells(self, numbers: Sequence[int], captures: dict[str, str]) -> Iterator[list[str]]:
        for part in in_parts([self._rows[number] for number in numbers]):
            sources = sources_by_id({self._sentence_id(*row) for row in part})
            for which, number in part:
                source, rule = sources[self._sentence_id(which, number)], self._rule(which, number)
                fact = self._fact(which, number)
                fixed = [source.document, source.name, rule.text, rule.category, fact.text]
                captured = (fact.captures.get(name, "") for name in captures)
                yield [*fixed, source.text, self._status(which, number), *captured]

    def _place_verdicts(self) -> tuple[dict[tuple[int, int], str], list[FactVerdict]]:
        verdicts = FactVerdict.objects.filter(
            rule__in=self.rules, sentence__corpus__state=CorpusState.READY
        ).exclude(sentence__corpus__in=self._topic.left_out.all())
        numbers = {rule.pk: which for which, rule in enumerate(self.rules)}
        statuses, unmatched = {}, []
        for verdict in verdicts.select_related("rule").order_by("sentence", "pk"):
            which, place = numbers[verdict.rule_id], self._reading.places.get(verdict.sentence_id)
            if place is not None and (found := self._keyed(which, place).get(verdict.key)):
                statuses[which, found[0]] = ACCEPTED if verdict.accepted else REJECTED
            elif verdict.accepted:
                unmatched.append(verdict)
        return statuses, unmatched

    def _keyed(self, which: int, place: int) -> dict[str, tuple[int, Fact]]:
        if (which, place) not in self._keys:
            self._keys[which, place] = keyed_facts(self._found[which], place)
        return self._keys[which, place]

    def _status(self, which: int, number: int) -> str:
        return ACCEPTED if which == _UNMATCHED else self._statuses.get((which, number), OPEN)

    def _rule(self, which: int, number: int) -> ExtractionRule:
        return self._unmatched[number].rule if which == _UNMATCHED else self.rules[which]

    def _fact(self, which: int, number: int) -> Fact | FactVerdict:
        return self._unmatched[number] if which == _UNMATCHED else self._found[which].fact(number)

    def _sentence_id(self, which: int, number: int) -> int:
        if which == _UNMATCHED:
            return self._unmatched[number].sentence_id
        return self._reading.ids[self._found[which].sentences[number]]

    def _row(self, which: int, number: int, source: Source) -> FactRow:
        rule, fact = self._rule(which, number), self._fact(which, number)
        if isinstance(fact, FactVerdict):
            key, context = fact.key, [Piece(source.text, False)]
        else:
            keyed = self._keyed(which, fact.sentence)
            key = next(key for key, (found, _) in keyed.items() if found == number)
            context = pieces(self._reading.text, fact.tokens)
        return FactRow(
            source=source,
            rule=rule.pk,
            rule_text=rule.text,
            category=rule.category,
            key=key,
            text=fact.text,
            captures=fact.captures,
            status=self._status(which, number),
            matches=which != _UNMATCHED,
            context=context,
        )
