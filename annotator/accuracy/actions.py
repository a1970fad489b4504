"""Starts experiments, adopts their winners, and keeps other parsers' output for comparison."""

from collections.abc import Sequence
from itertools import chain, count
from pathlib import PurePath

from django.core.files import File
from django.db import transaction

from annotator.accounts.models import Project, User
from annotator.accuracy.queries.comparison import Comparison
from annotator.corpora.models import Domain
from annotator.db.packing import pack
from annotator.jobs import kinds
from annotator.jobs.table import submit_job
from annotator.learning.models import Experiment, OutsideParse
from annotator.learning.queries.experiment_data import divide_data
from annotator.nlp.accuracy.domains.regimes import REGIMES
from annotator.nlp.accuracy.overlay import matching_part
from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.alignment import align
from annotator.nlp.treebank.reading import read_lines, read_text
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.scorable import check_trees
from annotator.nlp.treebank.writing import write_treebank

MAX_OUTSIDE_BYTES = 30 * 2**20


def start_experiment(
    project: Project, requester: User, target: str, regimes: Sequence[str], seconds: int
) -> Experiment:
    domain = project.domains.filter(name=target, merged_into=None).first() or Domain(name=target)
    divide_data(project, domain)  # refuses now what would fail the job
    with transaction.atomic():
        job = submit_job(project, kinds.EXPERIMENT, requester, {}, f"Experiment on {target}")
        ordered = [regime for regime in REGIMES if regime in regimes]
        return project.experiments.create(job=job, target=domain, regimes=ordered, seconds=seconds)


def adopt_winner(experiment: Experiment) -> None:
    """Later full trainings follow the regime. Updates stay as they are."""
    if not experiment.winner:
        raise InputError("This experiment has not finished, so it has no winner.")
    Project.objects.filter(pk=experiment.project_id).update(recipe=experiment.recipe)


def drop_recipe(project: Project) -> None:
    Project.objects.filter(pk=project.pk).update(recipe={})


def add_outside_parse(comparison: Comparison, file: File, encoding: str = "") -> OutsideParse:
    """It is refused unless it holds the text that the comparison is scored on."""
    name = PurePath(file.name or "upload").name[:190]
    if file.size > MAX_OUTSIDE_BYTES:
        raise InputError(
            f"{name} is larger than {MAX_OUTSIDE_BYTES // 2**20} MB. "
            "Parse only the dev or test text."
        )
    comparison.check()
    curve, gold = comparison.curve, comparison.gold.trees
    sentences = list(read_lines(decode_lines(file, name, encoding or None), name).sentences)
    parse = RunningText(matching_part(gold, sentences), name)
    align(RunningText(read_text(comparison.text_to_parse()), f"{curve.name} data"), parse)
    check_trees(parse, "conllx")
    conllu = pack("".join(write_treebank(sentences)))
    taken = {other.name for other in comparison.outside_parses}
    numbered = (f"{name} ({number})" for number in count(2))
    return comparison.project.outside_parses.create(
        name=next(each for each in chain([name], numbered) if each not in taken),
        split=curve.split,
        domain_id=curve.domain_id,
        packed_conllu=conllu,
    )


def remove_outside_parse(parse: OutsideParse) -> None:
    parse.delete()
