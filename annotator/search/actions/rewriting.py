"""Offers the changes that Grew rules would make, as a batch."""

from dataclasses import asdict

from annotator.accounts.models import Project, User
from annotator.batches.actions.batches import (
    AT_ONCE,
    Pace,
    fill_batch,
    start_batch_job,
)
from annotator.batches.models import Batch
from annotator.jobs import kinds
from annotator.nlp.errors import InputError
from annotator.nlp.progress import no_progress
from annotator.nlp.search.syntax import read_rule_system
from annotator.search.queries.rewriting import matched_sentences, rewritten
from annotator.search.queries.search import Scope

_PREVIEWED_AT_ONCE = 500  # sentences; a larger preview is a job, and so is a strategy's


def propose_rules(project: Project, author: User, text: str, scope: Scope) -> Batch:
    system = read_rule_system(text, language=project.language)
    rules = system.rules
    if scope.cluster and (system.program or len(rules) > 1):
        raise InputError("A cluster can be rewritten by one rule only. Use all matches instead.")
    ids = [] if system.program else matched_sentences(project, rules, scope)
    commands = " ".join(rules[0].text.rpartition("commands")[2].split()).strip("{} ")
    named = [rule.name for rule in rules if rule.text.startswith("rule")]
    title = (", ".join(named) or commands)[:150]
    batch = project.batches.create(author=author, title=title, rules=text)
    if len(ids) > _PREVIEWED_AT_ONCE or system.program:
        start_batch_job(batch, author, "Preview", kinds.REWRITE, scope=asdict(scope))
        return batch
    try:
        fill_batch(batch, rewritten(project, system, ids, scope, no_progress), AT_ONCE)
    except InputError:
        batch.delete()
        raise
    return batch


def preview_rules(batch: Batch, scope: Scope, pace: Pace) -> None:
    system = read_rule_system(batch.rules, language=batch.project.language)
    ids = matched_sentences(batch.project, system.rules, scope)
    fill_batch(batch, rewritten(batch.project, system, ids, scope, pace.progress), pace)
