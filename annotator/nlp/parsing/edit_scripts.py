"""The starter's lemmas: edits to a word's two ends, chosen by its tags and its outermost letters.

It keeps no list of words. An edit is kept only if it mends several words, or a very frequent one.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from annotator.nlp.parsing.labels import parts_of
from annotator.nlp.parsing.letter_case import has_dotless_i, lowered
from annotator.nlp.spelling import standard_spelling

_LEAST_FORMS = 2
_FREQUENT = 6  # uses of one form that count for as much as another form
_LONGEST_ADDITION = 8
_ANY = ""
# Whether the features count, and how many letters do, from the least telling to the most.
_STEPS = (
    *((False, 0), (False, 1), (True, 0), (False, 2), (True, 1)),
    *((False, 3), (True, 2), (False, 4), (True, 3), (True, 4)),
)


class Entry(NamedTuple):
    form: str
    upos: str
    feats: str
    lemma: str


Edit = tuple[int, str]  # how many letters to cut off, and what to add
_Context = tuple[str, str]  # the tags, and the outermost letters
Table = dict[str, dict[str, Edit]]  # by context
_NO_EDIT = (0, "")


@dataclass(frozen=True)
class EditScripts:
    dotless_i: bool
    keeps_capitals: list[str]  # the UPOS tags whose lemmas are not put in lower case
    ends: Table
    starts: Table  # as edits to the end of the reversed word
    bundles: dict[str, list[str]] = field(default_factory=dict)  # of the treebank, by UPOS

    @classmethod
    def learned(cls, counts: Mapping[Entry, int]) -> "EditScripts":
        dotless_i = has_dotless_i([entry.form for entry in counts])
        kept: Counter[str] = Counter()
        for entry in counts:
            if entry.form != lowered(entry.form, dotless_i):
                kept[entry.upos] += 1 if entry.lemma != lowered(entry.lemma, dotless_i) else -1
        blank = cls(dotless_i, sorted(upos for upos in kept if kept[upos] > 0), {}, {})
        ends: Counter[tuple[Entry, Edit]] = Counter()
        starts: Counter[tuple[Entry, Edit]] = Counter()
        for (form, upos, feats, lemma), count in counts.items():
            source = blank._source(form, upos)
            start, end = _edits(source, blank._source(lemma, upos))
            ends[Entry(source, upos, feats, ""), end] += count
            starts[Entry(source[::-1], upos, feats, ""), start] += count
        return cls(dotless_i, blank.keeps_capitals, _table(ends), _table(starts))

    def lemma(self, form: str, upos: str, feats: str) -> str:
        source, feats = self._source(form, upos), self._nearest(upos, feats)
        cut, ending = _edit(self.ends, source, upos, feats)
        skipped, beginning = _edit(self.starts, source[::-1], upos, feats)
        if skipped + cut >= len(source):
            skipped, beginning = _NO_EDIT
        return beginning[::-1] + source[skipped : len(source) - cut] + ending or source

    def _nearest(self, upos: str, feats: str) -> str:
        """Another treebank of the language spells much the same analysis with other features."""
        if (upos, feats) not in self._nearest_found:
            own = set(parts_of(feats))
            self._nearest_found[upos, feats] = min(
                self.bundles.get(upos) or [feats],
                key=lambda bundle: len(own.symmetric_difference(parts_of(bundle))),
            )
        return self._nearest_found[upos, feats]

    @cached_property
    def _nearest_found(self) -> dict[tuple[str, str], str]:
        return {}

    def _source(self, form: str, upos: str) -> str:
        form = standard_spelling(form)
        return form if upos in self.keeps_capitals else lowered(form, self.dotless_i)


def _edits(form: str, lemma: str) -> tuple[Edit, Edit]:
    """The edits at the start and at the end, around the longest stretch that the two share."""
    start, lemma_start, size = SequenceMatcher(None, form, lemma).find_longest_match()
    if size < 2 and (start or lemma_start):
        start = lemma_start = size = 0
    end = (len(form) - start - size, lemma[lemma_start + size :])
    return (start, lemma[:lemma_start][::-1]), end


def _contexts(form: str, upos: str, feats: str) -> Iterator[_Context | None]:
    """One for each of the steps, or None where the word is too short for it."""
    for with_feats, size in _STEPS:
        tags = f"{upos} {feats}" if with_feats else upos
        yield (tags, form[-size:] if size else _ANY) if size <= len(form) else None


def _edit(table: Table, form: str, upos: str, feats: str) -> Edit:
    """The edit of the most telling context that has one."""
    for context in reversed(list(_contexts(form, upos, feats))):
        edit = context and table.get(context[0], {}).get(context[1])
        if edit and _fits(edit, form):
            return edit
    return _NO_EDIT


def _fits(edit: Edit, form: str) -> bool:
    return edit[0] < len(form) + bool(edit[1])


def _table(uses: Mapping[tuple[Entry, Edit], int]) -> Table:
    """Step by step, add the edits that are right more often than the table so far is."""
    words = [word for word, _ in uses]
    right = [edit for _, edit in uses]
    weights = [1 + min(count // _FREQUENT, 3) for count in uses.values()]
    chosen = [_NO_EDIT] * len(words)
    table: Table = defaultdict(dict)
    for step in zip(*(_contexts(*word[:3]) for word in words), strict=True):
        for (tags, letters), members in _members(step).items():
            gains = _gains(members, right.__getitem__, chosen.__getitem__, weights)
            edit, gain = gains.most_common(1)[0]
            if gain >= _LEAST_FORMS and len(edit[1]) <= _LONGEST_ADDITION:
                table[tags][letters] = edit
                for member in members:
                    if _fits(edit, words[member].form):
                        chosen[member] = edit
    return dict(table)


def _members(contexts: tuple[_Context | None, ...]) -> dict[_Context, list[int]]:
    members = defaultdict(list)
    for index, context in enumerate(contexts):
        if context:
            members[context].append(index)
    return members


def _gains(
    members: list[int],
    right: Callable[[int], Edit],
    chosen: Callable[[int], Edit],
    weights: list[int],
) -> Counter[Edit]:
    """For each edit, the words that it would get right, less those that are right already."""
    already = sum(weights[member] for member in members if right(member) == chosen(member))
    gains: Counter[Edit] = Counter(dict.fromkeys(map(right, members), -already))
    for member in members:
        gains[right(member)] += weights[member]
    return gains
