"""Changes to a project's cascade. After each, the queue is parsed and the rules scored again."""

import re
from collections.abc import Sequence
from textwrap import dedent, indent

from django.db import transaction
from django.db.models import Max

from annotator.accounts.models import Project, User
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import request_job, submit_job
from annotator.learning.models import CascadeRule, CascadeScore, RuleState
from annotator.learning.queries.cascades import Cascade
from annotator.learning.queries.status import active_jobs
from annotator.nlp.errors import InputError
from annotator.nlp.search.learning import Learned
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.syntax import read_rules

MAX_RULES = 500
_HEADING = re.compile(r"^rule\s+[^\s{(]+")
_PIECE = re.compile(r'"(?:\\.|[^"\\])*"|/(?:\\.|[^/\\\n])*/|\w+|\S')
_IN_CASCADE = (RuleState.ACTIVE, RuleState.OFF)


@transaction.atomic
def add_rules(project: Project, text: str) -> list[CascadeRule]:
    """At the end of the cascade. A rule that the project already has is turned on instead."""
    added = []
    known = {_wording(row.text): row for row in project.rules.all()}
    for rule in read_rules(text):
        if row := known.get(_wording(rule.text)):
            change_rule(row, state=RuleState.ACTIVE)
        else:
            row = CascadeRule(project=project, position=_next_position(project))
            _write(row, rule)
            known[_wording(row.text)] = row
        added.append(row)
    if project.rules.filter(state__in=_IN_CASCADE).count() > MAX_RULES:
        raise InputError(f"A cascade holds {MAX_RULES} rules at most.")
    _cascade_changed(project)
    return added


@transaction.atomic
def change_rule(
    row: CascadeRule, *, text: str | None = None, state: str | None = None, place: int | None = None
) -> None:
    """`place` counts from 1. A suggestion that is accepted goes to the end."""
    if state:
        if row.state not in _IN_CASCADE:
            row.position = _next_position(row.project)
        row.state = state
        row.save(update_fields=["state", "position"])
    if text is not None:
        rule, *others = read_rules(text)
        if others:
            raise InputError("This place holds one rule. Add the others as new rules.")
        row.evidence, row.stopped = {}, False
        _write(row, rule)
    if place is not None:
        rows = list(row.project.rules.filter(state__in=_IN_CASCADE).exclude(pk=row.pk))
        rows.insert(max(place - 1, 0), row)
        for position, each in enumerate(rows, start=1):
            each.position = position
        CascadeRule.objects.bulk_update(rows, ["position"])
    _cascade_changed(row.project)


@transaction.atomic
def delete_rule(row: CascadeRule) -> None:
    row.delete()
    _cascade_changed(row.project)


def request_cascade_scores(project: Project) -> None:
    """For when the rules, the serving model or the held-out data may have changed."""
    if project.rules.filter(state=RuleState.ACTIVE).exists():
        request_job(project, kinds.CASCADE)


def store_cascade_scores(project: Project, scores: Sequence[CascadeScore]) -> None:
    CascadeScore.objects.filter(model__project=project).delete()
    CascadeScore.objects.bulk_create(scores)


def mark_stopped(project: Project, cascade: Cascade) -> None:
    """So that the page of rules can name those that were skipped. Editing one clears its mark."""
    if cascade.stopped:
        project.rules.filter(name__in=cascade.stopped, text__in=cascade.texts).update(stopped=True)


def request_learning(project: Project, user: User) -> Job:
    if project.serving is None:
        raise InputError("Rules are learned from the parser's mistakes, and there is no model yet.")
    under_way = active_jobs(project).filter(kind=kinds.LEARN_RULES.name).first()
    return under_way or submit_job(project, kinds.LEARN_RULES, user, {})


def store_suggestions(project: Project, learned: Sequence[Learned]) -> None:
    """They replace the earlier suggestions that nobody has decided on."""
    project.rules.filter(state=RuleState.SUGGESTED).delete()
    for each in learned:
        name = _free_name(project, each.name)
        project.rules.create(
            name=name,
            text=_named(name, each.body),
            position=_next_position(project),
            state=RuleState.SUGGESTED,
            evidence={"corrections": each.gain.to_json(), "held_out": each.held_out.to_json()},
        )


def _write(row: CascadeRule, rule: Rule) -> None:
    if rule.text.startswith("rule"):
        row.name, row.text = rule.name, rule.text
    else:
        row.name = row.name or _free_name(row.project, f"rule{row.position}")
        row.text = _named(row.name, rule.text)
    others = row.project.rules.filter(name=row.name).exclude(pk=row.pk)
    if unused := others.exclude(state__in=_IN_CASCADE).first():
        _rename(unused, _free_name(row.project, unused.name))
    if len(row.name) > 200 or others.exists():
        raise InputError(f"The name {row.name[:40]} is taken, or too long. Choose another.")
    row.save()


def _rename(row: CascadeRule, name: str) -> None:
    """A suggested or rejected rule gives its name up to one that a person adds."""
    row.name, row.text = name, _HEADING.sub(f"rule {name}", row.text, count=1)
    row.save(update_fields=["name", "text"])


def _wording(text: str) -> tuple[str, ...]:
    """A rule's words and signs, whatever its name and layout."""
    pieces = _PIECE.findall(_HEADING.sub("", text, count=1))
    return tuple(piece for piece in pieces if piece not in "{};")


def _named(name: str, body: str) -> str:
    return f"rule {name} {{\n{indent(dedent(body), '  ')}\n}}"


def _free_name(project: Project, wanted: str) -> str:
    taken = set(project.rules.values_list("name", flat=True))
    names = (wanted, *(f"{wanted}_{number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if name not in taken)


def _next_position(project: Project) -> int:
    return project.rules.aggregate(last=Max("position", default=0))["last"] + 1


def _cascade_changed(project: Project) -> None:
    request_job(project, kinds.REPARSE)
    request_cascade_scores(project)
