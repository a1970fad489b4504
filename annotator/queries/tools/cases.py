"""The words that a tool asks a person about, for as long as nobody has answered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.models import Project, Role, User
from annotator.models.learned_tools import CaseKind, Tool, ToolCase, ToolModel
from annotator.models.patterns import BatchState
from annotator.nlp.retagging.tagset import share_a_column, tag_of
from annotator.nlp.treebank.sentence import Sentence as Tree
from annotator.nlp.zerosubjects.verbs import is_zero, mark_of, overruling, yes_or_no
from annotator.queries.access import require_role
from annotator.queries.tools.sentences import is_approved_since, open_to_tools

_ZERO_SUBJECT_QUESTIONS = {
    (CaseKind.DOUBT.value, "Yes"): "Marked as having a zero subject.",
    (CaseKind.DOUBT.value, "No"): "Marked as having an expressed subject.",
    (CaseKind.SUSPECT.value, "Yes"): "The tree gives it no subject, and one may be missing.",
    (CaseKind.SUSPECT.value, "No"): "The tree gives it a subject, which may be one too many.",
}


@dataclass(frozen=True)
class OpenCase:
    row: ToolCase
    tree: Tree

    @property
    def description(self) -> str:
        row, model = self.row, self.row.model
        if model.tool == Tool.ZERO_SUBJECTS:
            return _ZERO_SUBJECT_QUESTIONS[row.kind, row.answer]
        if share_a_column(model.source, model.target):
            return f"Converted to {row.answer}."
        return f"{tag_of(self.tree.words[row.word - 1], model.source)} → {row.answer}."


def access_case(user: User, pk: int) -> ToolCase:
    case = get_object_or_404(ToolCase.objects.select_related("model__project"), pk=pk)
    require_role(case.model.project, user, Role.ANNOTATOR)
    return case


def open_cases(model: ToolModel, kind: str, *, confirmed: bool = False) -> list[OpenCase]:
    """The likeliest mistakes first. A doubt waits until its batch is applied."""
    rows = _in_force(model.cases.filter(kind=kind, confirmed=confirmed))
    rows = rows.filter(sentence__in=open_to_tools(model.project))
    found: dict[tuple[int, int], OpenCase] = {}
    for row in rows.select_related("sentence__revision"):
        tree = row.sentence.saved_tree
        if _stands(row, tree) and not is_approved_since(row.sentence, row.created):
            found.setdefault((row.sentence_id, row.word), OpenCase(row, tree))
    return list(found.values())


def confirmed_cases(project: Project, tool: str) -> dict[int, list[ToolCase]]:
    """By sentence."""
    rows = ToolCase.objects.filter(model__project=project, model__tool=tool, confirmed=True)
    rows = _in_force(rows).select_related("model")
    found = defaultdict(list)
    for row in rows.defer("model__packed_rules", "model__packed_report"):
        found[row.sentence_id].append(row)
    return dict(found)


def standing(cases: Iterable[ToolCase], tree: Tree) -> Iterator[ToolCase]:
    """Those whose word, and whose answer, are still in the tree."""
    return (case for case in cases if _stands(case, tree))


def _in_force(cases: QuerySet[ToolCase]) -> QuerySet[ToolCase]:
    return cases.filter(Q(batch=None) | Q(batch__state=BatchState.APPLIED))


def _stands(case: ToolCase, tree: Tree) -> bool:
    place = case.word - 1
    if place >= len(tree.words) or (word := tree.words[place]).form != case.form:
        return False
    if case.model.tool == Tool.RETAG:
        return tag_of(word, case.model.target) == case.answer
    said = mark_of(word) if case.kind == CaseKind.DOUBT else is_zero(tree, place)
    return overruling(word) is None and said is not None and yes_or_no(said) == case.answer
