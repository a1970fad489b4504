"""Keeps a verdict from putting a broken tree in the place of a sound one."""

from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.treebank.structure import blocking, find_problems, is_whole_tree
from annotator.nlp.treebank.tree import Tree


def if_sound(verdict: Verdict, replaced: Tree, *, several_roots: bool) -> Verdict:
    if verdict.tree is None:
        return verdict
    was_whole = is_whole_tree(replaced, several_roots=several_roots)
    problems = find_problems(verdict.tree, several_roots=several_roots)
    if faults := blocking(problems, approving=was_whole):
        if verdict.kind == Kind.STALE:
            return Verdict(Kind.STALE, reason=verdict.reason)
        return Verdict(Kind.REFUSED, verdict.tree, " ".join(each.message for each in faults[:3]))
    return verdict
