"""A rule's lexicon: a table of tab-separated values, whose first line names the fields."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotator.nlp.errors import InputError
from annotator.nlp.spelling import standard_spelling

Entry = tuple[str, ...]
Criterion = tuple[str, bool, str | None]  # a field, whether it must be equal or differ, a value


class Lexicon:
    def __init__(self, fields: Sequence[str], entries: Iterable[Entry]) -> None:
        self.fields, self.entries = tuple(fields), sorted(set(entries))
        self._by_field: dict[str, dict[str, set[int]]] = {}

    @classmethod
    def read(cls, lines: Iterable[str]) -> "Lexicon":
        """Blank lines and those that start with `%` are passed over."""
        kept = (line for line in lines if line.strip() and not line.lstrip().startswith("%"))
        rows = [tuple(line.strip(" \t").replace("\\%", "%", 1).split("\t")) for line in kept]
        if len(rows) < 2:
            raise InputError("a lexicon needs a line that names its fields, and then its entries")
        fields, *entries = rows
        if odd := next((entry for entry in entries if len(entry) != len(fields)), None):
            count = len(fields)
            raise InputError(f"the entry {odd[0][:40]} needs {count} values, separated by tabs")
        return cls(fields, entries)

    def joined(self, other: "Lexicon") -> "Lexicon":
        if sorted(self.fields) != sorted(other.fields):
            raise InputError("two lexicons of one name must have the same fields")
        places = [other.fields.index(field) for field in self.fields]
        added = (tuple(entry[place] for place in places) for entry in other.entries)
        return Lexicon(self.fields, [*self.entries, *added])

    def fitting(self, criteria: Iterable[Criterion]) -> set[int]:
        """The numbers of the entries that meet all criteria. A missing value meets none."""
        equal: list[set[int]] = []
        different: list[set[int]] = []
        for field, is_equal, value in criteria:
            if value is None:
                return set()
            found = self._index(field).get(standard_spelling(value), set())
            (equal if is_equal else different).append(found)
        kept = set.intersection(*equal) if equal else set(range(len(self.entries)))
        return kept.difference(*different)

    def value(self, field: str, among: Iterable[int]) -> str:
        """Of several values Grew takes the first in alphabetical order."""
        place = self.fields.index(field)
        return min(self.entries[number][place] for number in among)

    def _index(self, field: str) -> dict[str, set[int]]:
        if field not in self._by_field:
            place, index = self.fields.index(field), defaultdict(set)
            for number, entry in enumerate(self.entries):
                index[standard_spelling(entry[place])].add(number)
            self._by_field[field] = dict(index)
        return self._by_field[field]
