"""Queues the jobs that a change in a project's data calls for."""

from django.utils.module_loading import import_string

from annotator.accounts.models import Project
from annotator.capabilities import optional_capabilities
from annotator.corpora.models import HELD_OUT, Sentence
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import request_job


def tree_changed(project: Project) -> None:
    """A sentence has a new saved tree, whose warnings are still to be counted."""
    request_job(project, kinds.VALIDATE)


def gold_changed(sentence: Sentence) -> None:
    """A gold tree came or went: update the parser, or for dev and test data, score it again."""
    request_job(sentence.project, kinds.RESCORE if sentence.split in HELD_OUT else kinds.UPDATE)
    _tell_capabilities(sentence.project)


def answers_changed(project: Project) -> None:
    """Someone answered a question, or took an answer back."""
    request_job(project, kinds.UPDATE)


def data_changed(project: Project) -> None:
    """For changes to whole corpora or to splits, which can touch every part of the loop."""
    for kind in (kinds.UPDATE, kinds.RESCORE, kinds.REPARSE, kinds.INDEX, kinds.VALIDATE):
        request_job(project, kind)
    _tell_capabilities(project)


def _tell_capabilities(project: Project) -> None:
    for capability in optional_capabilities():
        if capability.on_gold_change:
            import_string(capability.on_gold_change)(project)


def serving_changed(project: Project) -> None:
    request_job(project, kinds.REPARSE)
    request_resplitting(project)


def request_resplitting(project: Project) -> None:
    if project.sentences.filter(tokenised_by__gt="").exists():
        request_job(project, kinds.RESPLIT)


def request_full_training(project: Project) -> Job:
    """Train now, whether or not the data has grown enough."""
    return request_job(project, kinds.TRAIN, {"asked": True})
