"""Judges what rules did against gold trees, word by word, on the features that they wrote."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass

from annotator.nlp.search.features import feature_of
from annotator.nlp.search.graph import ARC
from annotator.nlp.search.rewriting import Outcome, Rewrite
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.strategy import Program
from annotator.nlp.search.syntax import TOTAL
from annotator.nlp.tables.table import Cell, Row, Table
from annotator.nlp.treebank.tree import Token, Tree

HEADINGS = ("Fixed", "Broken", "Still wrong", "Unchanged", "Net")


@dataclass(frozen=True)
class Tally:
    fixed: int = 0
    broken: int = 0
    still_wrong: int = 0  # changed from one wrong value to another
    same: int = 0  # given the value that it already had

    @property
    def net(self) -> int:
        return self.fixed - self.broken

    def to_json(self) -> dict[str, int]:
        return asdict(self) | {"net": self.net}


def tallies(
    rules: Sequence[Rule | Program], outcomes: Iterable[Outcome], gold: Iterable[Tree]
) -> dict[str, Tally]:
    """A tally for each rule, and a total that compares the first tree with the last."""
    counts: dict[str, Counter[str]] = {rule.name: Counter() for rule in rules} | {TOTAL: Counter()}
    for outcome, truth in zip(outcomes, gold, strict=True):
        by_rule = defaultdict(list)
        for rewrite in outcome.rewrites:
            by_rule[rewrite.rule].append(rewrite)
            by_rule[TOTAL].append(rewrite)
        for name, rewrites in by_rule.items():
            counts[name].update(verdicts(rewrites, truth).values())
    return {name: Tally(**count) for name, count in counts.items()}


def verdicts(rewrites: Sequence[Rewrite], gold: Tree) -> dict[str, str]:
    """For each word that these rewrites of one sentence wrote to, the name of a tally's count."""
    trees = (rewrites[0].before, rewrites[-1].after, gold)
    if any(len(tree.words) != len(gold.words) for tree in trees):
        return {}  # words were added or deleted, so they cannot be compared one by one
    written: dict[str, set[str]] = defaultdict(set)
    for rewrite in rewrites:
        for id, names in rewrite.written.items():
            written[id] |= names
    found = {}
    for id in filter(str.isdigit, written):
        was, now, right = (_values(tree.words[int(id) - 1], written[id]) for tree in trees)
        if was == now:
            found[id] = "same"
        else:
            found[id] = "fixed" if now == right else "broken" if was == right else "still_wrong"
    return found


def tally_table(by_rule: Mapping[str, Tally]) -> Table:
    rows = [
        Row(name, [Cell(count) for count in tally.to_json().values()], summary=name == TOTAL)
        for name, tally in by_rule.items()
    ]
    note = "Words, judged on what the rule wrote. Net is fixed less broken."
    return Table("rules", "Rules against gold", note, "Rule", HEADINGS, rows)


def _values(word: Token, names: set[str]) -> dict[str, object]:
    return {
        name: (word.head, word.deprel) if name == ARC else feature_of(word, name) for name in names
    }
