"""The words that a tool asks a person about, for as long as nobody has answered."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.batches.models import BatchState
from annotator.classifiers.models import ToolCase, ToolModel
from annotator.classifiers.queries.sentences import is_approved_since, open_to_tools
from annotator.classifiers.tools import tool_of
from annotator.nlp.treebank.tree import Tree


@dataclass(frozen=True)
class OpenCase:
    row: ToolCase
    tree: Tree

    @property
    def description(self) -> str:
        return tool_of(self.row.model).describe_case(self.row, self.tree)


def access_case(user: User, pk: int) -> ToolCase:
    case = get_object_or_404(ToolCase.objects.select_related("model__project"), pk=pk)
    require_role(case.model.project, user, Role.ANNOTATOR)
    return case


def open_cases(model: ToolModel, kind: str, *, confirmed: bool = False) -> list[OpenCase]:
    """The cases to show, likeliest mistakes first.

    A doubt is shown only once its batch is applied.
    """
    rows = _in_force(model.cases.filter(kind=kind, confirmed=confirmed))
    rows = rows.filter(sentence__in=open_to_tools(model.project))
    found: dict[tuple[int, int], OpenCase] = {}
    for row in rows.select_related("sentence__revision"):
        tree = row.sentence.saved_tree
        if _stands(row, tree) and not is_approved_since(row.sentence, row.created):
            found.setdefault((row.sentence_id, row.word), OpenCase(row, tree))
    return list(found.values())


def confirmed_cases(project: Project, tool: str) -> dict[int, list[ToolCase]]:
    """The cases that people have confirmed, by sentence."""
    rows = ToolCase.objects.filter(model__project=project, model__tool=tool, confirmed=True)
    rows = _in_force(rows).select_related("model")
    found = defaultdict(list)
    for row in rows.defer("model__packed_rules", "model__packed_report"):
        found[row.sentence_id].append(row)
    return dict(found)


def standing(cases: Iterable[ToolCase], tree: Tree) -> Iterator[ToolCase]:
    """The cases whose word and answer are still in the tree."""
    return (case for case in cases if _stands(case, tree))


def _in_force(cases: QuerySet[ToolCase]) -> QuerySet[ToolCase]:
    return cases.filter(Q(batch=None) | Q(batch__state=BatchState.APPLIED))


def _stands(case: ToolCase, tree: Tree) -> bool:
    has_word = case.word <= len(tree.words) and tree.words[case.word - 1].form == case.form
    return has_word and tool_of(case.model).answer_stands(case, tree)
