"""Rules that would make one person's correction in other sentences too."""

from collections.abc import Iterator
from typing import NamedTuple

from annotator.nlp.search.cues import label_text
from annotator.nlp.search.features import feature_of, grew_name
from annotator.nlp.search.regexes import escaped
from annotator.nlp.search.syntax import quoted
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items


class Likeness(NamedTuple):
    description: str
    rule: str


def rules_like(before: Tree, after: Tree, id: int) -> list[Likeness]:
    """For the change to one word, from the surest way to generalise it to the boldest."""
    if [word.form for word in before.words] != [word.form for word in after.words]:
        return []
    old, new = before.words[id - 1], after.words[id - 1]
    names = _changed_features(old, new)
    tests = [_test(old, name) for name in names]
    commands = [_command(new, name) for name in names]
    if (old.head, old.deprel) != (new.head, new.deprel):
        return list(_arc_rules(before, old, new, tests, commands))
    if not names:
        return []
    rule = _rule([f"X [{', '.join([any_case(old.form), *tests])}]"], commands)
    return [Likeness(f"“{old.form}” with the same annotation", rule)]


def any_case(form: str) -> str:
    return f"form=/{escaped(form)}/i"


def _arc_rules(
    tree: Tree, old: Token, new: Token, tests: list[str], commands: list[str]
) -> Iterator[Likeness]:
    """A change of root moves several arcs at once, so it gives no rule."""
    heads = range(1, len(tree.words) + 1)
    if old.head_id not in heads or new.head_id not in heads or BLANK in (old.deprel, new.deprel):
        return
    head, label = tree.words[int(old.head) - 1], label_text(new.deprel)
    clauses = [f"e: Head -[{label_text(old.deprel)}]-> X"]
    if old.head == new.head:
        commands = [f"e.label = {label}", *commands]
    else:
        clauses += _new_head(old, head, tree.words[int(new.head) - 1])
        commands = ["del_edge e", f"add_edge T -[{label}]-> X", *commands]

    def likeness(by_word: bool, by_head: bool, marker: Token | None = None) -> Likeness:
        (word_test, word), (head_test, under) = _kind(old, by_word), _kind(head, by_head)
        nodes = [f"X [{', '.join(dict.fromkeys([word_test, *tests]))}]", f"Head [{head_test}]"]
        required = ""
        if marker:
            marker_test, marked = _kind(marker, True)
            required = f"with {{ X -[{label_text(marker.deprel)}]-> D; D [{marker_test}] }}"
            word += f" with {marked}"
        return Likeness(
            f"{word} as {old.deprel} of {under}", _rule(nodes + clauses, commands, required)
        )

    yield likeness(True, True)
    yield likeness(True, False)
    if first := next((word for word in tree.words[: int(old.id)] if word.head == old.id), None):
        yield likeness(False, False, first)
    yield likeness(False, True)


def _new_head(word: Token, head: Token, target: Token) -> list[str]:
    node = f"T [{_kind(target, False)[0]}]"
    if head.head == target.id:
        return [node, "T -> Head"]
    return [node, f"delta(X,T) = {int(target.id) - int(word.id)}"]


def _kind(word: Token, by_itself: bool) -> tuple[str, str]:
    """A test for words like this one, and what to call them."""
    tag = "upos" if word.upos != BLANK else "xpos"
    if not by_itself and getattr(word, tag) != BLANK:
        return _test(word, tag), getattr(word, tag)
    if word.lemma != BLANK:
        return _test(word, "lemma"), f"“{word.lemma}”"
    return any_case(word.form), f"“{word.form}”"


def _changed_features(old: Token, new: Token) -> list[str]:
    items = set(split_items(old.feats)) ^ set(split_items(new.feats))
    names = sorted({grew_name(item.partition("=")[0]) for item in items})
    if not all("=" in item for item in items) or not all(map(str.isidentifier, names)):
        names = ["feats"]
    columns = (
        name for name in ("lemma", "upos", "xpos") if getattr(old, name) != getattr(new, name)
    )
    return [*columns, *names]


def _test(word: Token, name: str) -> str:
    value = feature_of(word, name)
    return f"!{name}" if value is None else f"{name}={quoted(value)}"


def _command(word: Token, name: str) -> str:
    value = feature_of(word, name)
    return f"del_feat X.{name}" if value is None else f"X.{name} = {quoted(value)}"


def _rule(clauses: list[str], commands: list[str], required: str = "") -> str:
    lines = [
        f"pattern {{ {'; '.join(clauses)} }}",
        required,
        f"commands {{ {'; '.join(commands)} }}",
    ]
    return "\n".join(filter(None, lines))
