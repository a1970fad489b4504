"""Whether a sentence's arcs form a tree, and flaws that hold in any label scheme."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from annotator.nlp.treebank.tree import BLANK, Tree, split_items


class Severity(StrEnum):
    BROKEN = "broken"  # a cycle or a head out of range: cannot be saved
    INCOMPLETE = "incomplete"  # not one whole tree yet: can be a draft, but not approved
    WARNING = "warning"  # worth a look, and blocks nothing


@dataclass(frozen=True)
class Problem:
    severity: Severity
    message: str
    word: str | None = None  # the ID of the token concerned; None for the whole sentence


def find_problems(sentence: Tree, *, several_roots: bool) -> list[Problem]:
    return [
        *_arc_problems(sentence),
        *_cycles(sentence),
        *(() if several_roots else _extra_roots(sentence)),
        *_repeated_features(sentence),
        *_dangling_enhanced_arcs(sentence),
    ]


def is_whole_tree(sentence: Tree, *, several_roots: bool) -> bool:
    return not blocking(find_problems(sentence, several_roots=several_roots), approving=True)


def blocking(problems: list[Problem], *, approving: bool) -> list[Problem]:
    """The problems that stop an approval, or those that stop even a draft."""
    stops = {Severity.BROKEN, Severity.INCOMPLETE} if approving else {Severity.BROKEN}
    return [problem for problem in problems if problem.severity in stops]


def _arc_problems(sentence: Tree) -> Iterator[Problem]:
    count = len(sentence.words)
    for word in sentence.words:
        if word.head == BLANK:
            yield Problem(Severity.INCOMPLETE, f"Word {word.id} has no head.", word.id)
        elif int(word.head) > count:
            message = f"Word {word.id} has head {word.head}, but the last word is {count}."
            yield Problem(Severity.BROKEN, message, word.id)
        elif word.deprel == BLANK:
            yield Problem(Severity.INCOMPLETE, f"Word {word.id} has no relation.", word.id)


def _cycles(sentence: Tree) -> Iterator[Problem]:
    heads = {word.id: word.head for word in sentence.words}
    reached_from: dict[str, str] = {}
    for start in heads:
        path = []
        current = start
        while current in heads and current not in reached_from:
            reached_from[current] = start
            path.append(current)
            current = heads[current]
        if path and reached_from.get(current) == start:
            cycle = " → ".join([*path[path.index(current) :], current])
            message = f"The heads form a cycle: {cycle}. Attach one of these words elsewhere."
            yield Problem(Severity.BROKEN, message, current)


def _extra_roots(sentence: Tree) -> Iterator[Problem]:
    roots = [word.id for word in sentence.words if word.head == "0"]
    for root in roots[1:]:
        message = f"Words {roots[0]} and {root} are both roots; a UD tree has one."
        yield Problem(Severity.INCOMPLETE, message, root)


def _repeated_features(sentence: Tree) -> Iterator[Problem]:
    for word in sentence.words:
        if (name := _repeated_name(word.feats)) is not None:
            yield Problem(Severity.WARNING, f"Word {word.id} repeats the feature {name}.", word.id)


@lru_cache(maxsize=2000)
def _repeated_name(feats: str) -> str | None:
    names = [item.partition("=")[0] for item in split_items(feats) if "=" in item]
    return Counter(names).most_common(1)[0][0] if len(set(names)) < len(names) else None


def _dangling_enhanced_arcs(sentence: Tree) -> Iterator[Problem]:
    nodes = {"0", *(token.id for token in sentence.tokens)}
    for token in sentence.tokens:
        for arc in split_items(token.deps):
            if arc.partition(":")[0] not in nodes:
                message = f"The enhanced arc {arc} of word {token.id} names no word here."
                yield Problem(Severity.WARNING, message, token.id)
