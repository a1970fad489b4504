"""The three-way merge of two edited versions of one sentence.

Batches, reverts, updates from a file, workbooks and git all use it. The editor has the same merge
in JavaScript, and both are tested on the cases in `tests/batches/merges.json`.

1. Each side's lines are aligned with the base's, across splits, joins, insertions and deletions.
2. The words are chosen, region by region.
3. The cells of each word are merged, decision by decision. Head and relation are one decision.
4. The comments are merged, and the result is checked: two sound sets of arcs can form a cycle.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from annotator.nlp.batches.entries import merge_entries
from annotator.nlp.batches.versions import (
    OURS,
    SIDES,
    THEIRS,
    Lines,
    Region,
    Side,
    Versions,
    numbered,
)
from annotator.nlp.treebank.references import referred
from annotator.nlp.treebank.tree import BLANK, Token, Tree, join_items, split_items

# Cells that are taken from one side together.
DECISIONS = {
    "lemma": ("lemma",),
    "upos": ("upos",),
    "xpos": ("xpos",),
    "feats": ("feats",),
    "arc": ("head", "deprel"),
    "deps": ("deps",),
    "misc": ("misc",),
    "extra": ("extra",),
}
_TITLES = {"lemma": "lemma", "arc": "head and relation", "extra": "other columns"}
_TEXT_OF_FORMS = "# text = \0"  # stands for a `# text` line that says what the forms spell

Value = tuple[Any, ...]


@dataclass(frozen=True)
class Conflict:
    """A place that both sides changed, differently."""

    key: str  # names it in `choices`: `arc:3`, `words:5`, `comments`, `arcs` or `sentence`
    place: str
    ours: str
    theirs: str

    @property
    def is_about_words(self) -> bool:
        return self.key.startswith(("words:", "sentence"))


@dataclass(frozen=True)
class Merged:
    tree: Tree
    conflicts: tuple[Conflict, ...] = ()


def merge(
    base: Tree,
    ours: Tree,
    theirs: Tree,
    choices: Mapping[str, Side] | None = None,
    *,
    prefer: Side = OURS,
) -> Merged:
    """Combine both sides' edits. A conflict is settled by `choices`, or else for `prefer`."""
    if theirs in (base, ours):
        return Merged(ours)
    if ours == base:
        return Merged(theirs)
    return _Merge(base, ours, theirs, choices or {}, prefer).result()


def name_conflicts(conflicts: Sequence[Conflict]) -> str:
    """For a message, such as `the lemma of 3 “legge”, and 2 more`."""
    more = f", and {len(conflicts) - 1} more" if len(conflicts) > 1 else ""
    return conflicts[0].place + more


def edited_places(before: Tree, after: Tree) -> dict[str, str]:
    """Where `after` differs, comments aside: each place's key as in a conflict, and its name."""
    if before.tokens == after.tokens:
        return {}
    versions = Versions(before, after, before)
    places = {}
    for region in versions.regions:
        for key in versions.base_keys[region.start : region.end] or [f"+{region.start}"]:
            places[f"words:{key}"] = "the words"
    for key, line in versions.sides[OURS].items():
        old = versions.base.get(key, line)
        for name in DECISIONS if old != line else ():
            if _value(old, name) != _value(line, name):
                places[f"{name}:{key}"] = _place(name, old)
    return places


class _Merge:
    def __init__(
        self, base: Tree, ours: Tree, theirs: Tree, choices: Mapping[str, Side], prefer: Side
    ) -> None:
        self._base, self._choices, self._prefer = base, choices, prefer
        self._versions = Versions(base, ours, theirs)
        self._trees, self._sides = self._versions.trees, self._versions.sides
        self._conflicts: list[Conflict] = []
        self._taken_whole: set[str] = set()  # the lines of regions that were in conflict
        self._sources = dict(self._choose_lines())
        self._missing = self._versions.all_keys - self._sources.keys()

    def result(self) -> Merged:
        about_words = list(self._conflicts)
        lines = self._merge_lines()
        tree = self._assembled(lines)
        if self._is_tangled(tree):
            place = "the arcs, which do not form one tree together"
            conflict = Conflict("arcs", place, "our arcs", "their arcs")
            self._conflicts = about_words
            tree = self._assembled(self._merge_lines(arcs_from=self._side_for(conflict)))
            self._conflicts.append(conflict)
        has_sound_words = tree.words and self._versions.keeps_multiwords_whole(lines)
        if has_sound_words and not self._is_tangled(tree):
            return Merged(tree, tuple(self._conflicts))
        ours, theirs = (self._trees[side].text for side in SIDES)
        conflict = Conflict("sentence", "the whole sentence", ours, theirs)
        return Merged(self._trees[self._side_for(conflict)], (conflict,))

    def _side_for(self, conflict: Conflict) -> Side:
        return self._choices.get(conflict.key, self._prefer)

    def _settle(self, conflict: Conflict) -> Side:
        self._conflicts.append(conflict)
        return self._side_for(conflict)

    def _choose_lines(self) -> Iterator[tuple[str, Side]]:
        """The keys of the result's lines, each with the side that supplies its form."""
        done = 0
        for region in self._versions.regions:
            yield from ((key, OURS) for key in self._versions.base_keys[done : region.start])
            side = self._side_with_words(region)
            yield from ((key, side) for key in self._versions.run(region, side))
            done = region.end
        yield from ((key, OURS) for key in self._versions.base_keys[done:])

    def _side_with_words(self, region: Region) -> Side:
        versions = self._versions
        if versions.agree_on(region):
            return OURS
        old = versions.base_keys[region.start : region.end]
        if len(region.changed_by) == 1:
            editor, other = SIDES if OURS in region.changed_by else (THEIRS, OURS)
            if not self._uses(other, set(old) - set(versions.run(region, editor))):
                return editor
        following = [*versions.base_keys, "end"][region.start]
        ours, theirs = (
            " ".join(self._sides[side][key].form for key in versions.run(region, side))
            for side in SIDES
        )
        forms = " ".join(versions.base[key].form for key in old)
        place = f"the words “{forms}”" if old else f"the added words “{ours}” and “{theirs}”"
        side = self._settle(Conflict(f"words:{'' if old else '+'}{following}", place, ours, theirs))
        self._taken_whole.update(versions.run(region, side))
        return side

    def _uses(self, side: Side, removed: set[str]) -> bool:
        """Whether a side has edited one of these lines, or made an edit that refers to one."""
        for key, line in self._sides[side].items() if removed else ():
            old = self._versions.base.get(key)
            for name in DECISIONS:
                value = _value(line, name)
                is_edit = old is None or value != _value(old, name)
                if is_edit and (key in removed or _refers_to(name, value, removed)):
                    return True
        return False

    def _merge_lines(self, arcs_from: Side | None = None) -> Lines:
        lines = {}
        for key, source in self._sources.items():
            lines[key] = self._sides[source][key]
            if key not in self._taken_whole and all(key in self._sides[side] for side in SIDES):
                lines[key] = self._merge_cells(key, lines[key], arcs_from)
        return lines

    def _merge_cells(self, key: str, line: Token, arcs_from: Side | None) -> Token:
        if self._sides[OURS][key] == self._sides[THEIRS][key]:
            return line
        base = self._versions.base.get(key) or Token(key, line.form)
        cells: dict[str, Any] = {}
        arc_choice: Side | None = None
        for name, fields in DECISIONS.items():
            old = _value(base, name)
            values = {side: _value(self._sides[side][key], name) for side in SIDES}
            usable = [side for side in SIDES if not _refers_to(name, values[side], self._missing)]
            if len(usable) == 1:
                value = values[usable[0]]
            elif arcs_from and name in ("arc", "deps"):
                value = values[arcs_from]
            elif values[THEIRS] in (old, values[OURS]):
                value = values[OURS]
            elif values[OURS] == old:
                value = values[THEIRS]
            elif name == "deps" and arc_choice:
                value = values[arc_choice]
            elif name in ("feats", "misc"):
                value = (self._merge_list(name, key, old[0]),)
            else:
                ours, theirs = (self._shown(side, key, name) for side in SIDES)
                side = self._settle(self._cell_conflict(name, key, ours, theirs))
                value = values[side]
                arc_choice = side if name == "arc" else arc_choice
            cells.update(zip(fields, value, strict=True))
        return line._replace(**cells)

    def _merge_list(self, name: str, key: str, old: str) -> str:
        def theirs_wins(ours: Sequence[str], theirs: Sequence[str]) -> bool:
            conflict = self._cell_conflict(name, key, join_items(ours), join_items(theirs))
            return self._settle(conflict) == THEIRS

        ours, theirs = (split_items(getattr(self._sides[side][key], name)) for side in SIDES)
        entries = merge_entries(split_items(old), ours, theirs, theirs_wins)
        return join_items(sorted(entries, key=str.lower) if name == "feats" else entries)

    def _cell_conflict(self, name: str, key: str, ours: str, theirs: str) -> Conflict:
        return Conflict(f"{name}:{key}", _place(name, self._sides[OURS][key]), ours, theirs)

    def _shown(self, side: Side, key: str, name: str) -> str:
        line = self._sides[side][key]
        if name == "arc":
            head = self._sides[side].get(line.head)
            return f"{line.deprel} of {head.id} “{head.form}”" if head else line.deprel
        numbered_line = self._trees[side].tokens[self._versions.keys[side].index(key)]
        return " ".join(line.extra) if name == "extra" else getattr(numbered_line, name)

    def _assembled(self, lines: Lines) -> Tree:
        tree = Tree(numbered(lines, self._missing))
        text = f"# text = {tree.text}"
        comments = (text if line == _TEXT_OF_FORMS else line for line in self._merge_comments())
        return replace(tree, comments=tuple(comments))

    def _merge_comments(self) -> Sequence[str]:
        def theirs_wins(*lines: Sequence[str]) -> bool:
            ours, theirs = (
                "\n".join(each).replace("\0", self._trees[side].text)
                for side, each in zip(SIDES, lines, strict=True)
            )
            return self._settle(Conflict("comments", "the comments", ours, theirs)) == THEIRS

        base, ours, theirs = map(_comments, (self._base, *self._trees.values()))
        return theirs if ours == base else merge_entries(base, ours, theirs, theirs_wins)

    def _is_tangled(self, tree: Tree) -> bool:
        sides = self._trees.values()
        if _roots(tree) > max(1, *map(_roots, sides)):
            return True
        return _has_cycle(tree) and not any(map(_has_cycle, sides))


def _place(name: str, line: Token) -> str:
    return f"the {_TITLES.get(name, name.upper())} of {line.id} “{line.form}”"


def _value(line: Token, name: str) -> Value:
    return tuple(getattr(line, field) for field in DECISIONS[name])


def _refers_to(name: str, value: Value, keys: set[str]) -> bool:
    return bool(keys) and not keys.isdisjoint(referred(DECISIONS[name][0], value[0]))


def _comments(tree: Tree) -> list[str]:
    text = f"# text = {tree.text}"
    return [_TEXT_OF_FORMS if line == text else line for line in tree.comments]


def _roots(tree: Tree) -> int:
    return sum(word.head == "0" for word in tree.words)


def _has_cycle(tree: Tree) -> bool:
    heads = {word.id: word.head for word in tree.words if word.head != BLANK}
    reached_from: dict[str, str] = {}
    for start in heads:
        word = start
        while word in heads and word not in reached_from:
            reached_from[word] = start
            word = heads[word]
        if reached_from.get(word) == start:
            return True
    return False
