"""Queues the jobs that a change in a project's data calls for."""

from annotator.jobs import kinds
from annotator.jobs.table import request_job
from annotator.models import HELD_OUT, Job, Project, Sentence


def gold_changed(sentence: Sentence) -> None:
    """An approved tree came or went: training data teaches, and held-out data re-scores."""
    request_job(sentence.project, kinds.RESCORE if sentence.split in HELD_OUT else kinds.UPDATE)
    _learn_frames(sentence.project)


def data_changed(project: Project) -> None:
    """For changes to whole corpora or to splits, which can touch every part of the loop."""
    for kind in (kinds.UPDATE, kinds.RESCORE, kinds.REPARSE, kinds.VALIDATE):
        request_job(project, kind)
    _learn_frames(project)


def _learn_frames(project: Project) -> None:
    if project.frame_types.exists():
        request_job(project, kinds.LEARN_FRAMES)


def serving_changed(project: Project) -> None:
    request_job(project, kinds.REPARSE)


def request_full_training(project: Project) -> Job:
    """Train now, whether or not the data has grown enough."""
    return request_job(project, kinds.TRAIN, {"asked": True})
