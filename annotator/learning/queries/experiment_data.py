"""Divides a project's sentences into a source and a target, for an experiment or a recipe."""

from dataclasses import dataclass

from annotator.accounts.models import Project
from annotator.corpora.models import CorpusRole, CorpusState, Domain, SentenceQuerySet, Split
from annotator.corpora.queries.datasets import (
    GoldRow,
    held_out_hashes,
    held_out_sets,
    training_rows,
)
from annotator.learning.queries.queue import open_sentences
from annotator.nlp.accuracy.domains.regimes import held_out_slice
from annotator.nlp.errors import InputError

MIN_SENTENCES = 10  # on each side
DEFAULT_SECONDS, MAX_SECONDS = 120, 4 * 3600  # for each regime
MAX_RAW_SENTENCES = 5000


@dataclass(frozen=True)
class Division:
    """Revision ids. `source` and `target` may include held-out ones, which training skips."""

    source: list[int]
    target: list[int]
    held_out: dict[str, list[int]]


def target_domains(project: Project) -> list[Domain]:
    """First those that people are correcting, and otherwise the newest first."""
    corpora = project.corpora.ready().order_by("-pk")
    corrected = corrected_domains(project)
    domains = dict.fromkeys(corpus.domain for corpus in corpora.select_related("domain"))
    return sorted(domains, key=lambda domain: domain.pk not in corrected)


def divide_data(project: Project, domain: Domain) -> Division:
    """Every other domain is the source. A tenth of training stands in for a missing dev or test."""
    training = training_rows(project)
    source = [row for row in training if row.domain != domain.pk]
    target = [row for row in training if row.domain == domain.pk]
    if min(len(source), len(target)) < MIN_SENTENCES:
        raise InputError(
            f"An experiment needs {MIN_SENTENCES} approved training sentences in the target domain "
            f"and as many in other domains. There are {len(target):,} in {domain} and "
            f"{len(source):,} elsewhere. Correct more, or upload training data."
        )
    sets = held_out_sets(project)
    source_test = [
        row
        for (split, domain_id), rows in sets.items()
        if split == Split.TEST and domain_id != domain.pk
        for row in rows
    ]
    test = sets.get((Split.TEST, domain.pk)) or held_out_slice(target, seed=0)
    tested = set(test)
    dev = sets.get((Split.DEV, domain.pk)) or held_out_slice(
        [r for r in target if r not in tested], seed=0
    )
    held_out = {"dev": dev, "target": test, "source": source_test or held_out_slice(source, seed=0)}
    return Division(
        _ids(source), _ids(target), {part: _ids(rows) for part, rows in held_out.items()}
    )


def recipe_target(project: Project) -> Domain | None:
    target = project.domains.filter(pk=project.recipe.get("target")).first()
    return target.current if target else None


def raw_sentences(project: Project) -> SentenceQuerySet:
    """Text that nobody has approved, and that is not meant for dev or test."""
    return open_sentences(project).filter(split=Split.TRAIN, approved=None)


def raw_revisions(project: Project, domain: Domain) -> list[int]:
    waiting = raw_sentences(project).filter(corpus__domain=domain)
    rows = waiting.order_by("random_place").values_list("revision", "text_hash")
    held_out = held_out_hashes(project)
    return [pk for pk, text_hash in rows[:MAX_RAW_SENTENCES] if text_hash not in held_out]


def _ids(rows: list[GoldRow]) -> list[int]:
    return [row.revision for row in rows]


def corrected_domains(project: Project) -> set[int]:
    corpora = project.corpora.filter(role=CorpusRole.CORRECT, state=CorpusState.READY)
    return set(corpora.values_list("domain", flat=True))
