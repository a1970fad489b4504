"""An imported list of forms with their lemmas and tags. It imports no torch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from annotator.nlp.errors import InputError
from annotator.nlp.parsing import unimorph
from annotator.nlp.parsing.labels import OPEN, Tags, attribute_of, parts_of
from annotator.nlp.treebank.tree import BLANK

MAX_ENTRIES = 1_000_000
_UPOS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)
_SAMPLE_ROWS = 200  # that decide the file's format


class Reading(NamedTuple):
    """One analysis of a form. Tags that the lexicon does not give are open."""

    lemma: str
    tags: Tags


class Lexicon:
    def __init__(self, rows: Iterable[tuple[str, Reading]] = ()) -> None:
        self._readings: dict[str, list[Reading]] = defaultdict(list)
        shared: dict[Tags, Tags] = {}
        for form, (lemma, tags) in dict.fromkeys(rows):
            self._readings[form].append(Reading(lemma, shared.setdefault(tags, tags)))
        self.classes = {tags.upos for tags in shared}

    def __len__(self) -> int:
        return sum(map(len, self._readings.values()))

    def __bool__(self) -> bool:
        return bool(self._readings)

    def __iter__(self) -> Iterator[tuple[str, Reading]]:
        return ((form, one) for form, readings in self._readings.items() for one in readings)

    def readings(self, form: str) -> list[Reading]:
        return self._readings.get(form) or self._readings.get(form.lower(), [])

    def lemmas(self, form: str, tags: Tags) -> list[str]:
        """Those of the readings that agree with the tags, or else with their UPOS alone."""
        readings = self.readings(form)
        for wanted in (tags, Tags(tags.upos, OPEN, OPEN)):
            if found := [one.lemma for one in readings if agree(one.tags, wanted)]:
                return [lemma for lemma in dict.fromkeys(found) if lemma != BLANK]
        return []


def agree(listed: Tags, tags: Tags) -> bool:
    """Whether nothing that both give differs. Lexicons list auxiliaries as verbs."""
    upos = "VERB" if (listed.upos, tags.upos) == ("VERB", "AUX") else tags.upos
    if any(
        one and other and one != other
        for one, other in ((listed.upos, upos), (listed.xpos, tags.xpos))
    ):
        return False
    own = {attribute_of(part): part for part in parts_of(tags.feats)}
    return all(own.get(attribute_of(part), part) == part for part in parts_of(listed.feats))


def read_lexicon(lines: Iterable[str], name: str) -> Lexicon:
    """Read UniMorph (lemma, form, `N;ACC;SG`), or a table of form, lemma and tags.

    A table's tags are UPOS, XPOS and FEATS, or some of them, each in a column of its own.
    """
    rows = list(_rows(lines, name))
    if rows and [cell.lower() for cell in rows[0][:2]] == ["form", "lemma"]:
        del rows[0]
    if not rows:
        raise InputError(
            f"{name}:1: the lexicon is empty; give a form, lemma and tags on each line"
        )
    sample = rows[:_SAMPLE_ROWS]
    if 2 * sum(len(row) > 2 and unimorph.is_tag(row[2]) for row in sample) > len(sample):
        return Lexicon(
            (row[1], Reading(row[0], unimorph.tags_of(";".join(row[2:3])))) for row in rows
        )
    return Lexicon((form, Reading(lemma, _tags(cells))) for form, lemma, *cells in rows)


def _rows(lines: Iterable[str], name: str) -> Iterator[list[str]]:
    count = 0
    for number, line in enumerate(lines, start=1):
        line = line.removeprefix("\ufeff").strip()
        if not line or line.startswith("# "):
            continue
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 2 or not all(cells[:2]) or any(mark in line for mark in "\0\r\n"):
            raise InputError(
                f"{name}:{number}: expected a form, a lemma and tags, with tabs between them"
            )
        if (count := count + 1) > MAX_ENTRIES:
            raise InputError(
                f"{name}:{number}: a lexicon holds at most {MAX_ENTRIES:,} entries; "
                "keep the commonest words"
            )
        yield cells


def _tags(cells: list[str]) -> Tags:
    upos = xpos = feats = OPEN
    for cell in cells:
        if "=" in cell:
            feats = cell
        elif cell in _UPOS and not upos:
            upos = cell
        elif cell != BLANK:
            xpos = xpos or cell
    return Tags(upos, xpos, feats)
