"""The jobs that parse: the sentences in the queue, and text that someone is waiting for."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from django.db.models import F

from annotator.actions.predictions import store_proposals
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.models import HELD_OUT, Project, Sentence, Status
from annotator.models.sentence import SentenceQuerySet
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.treebank.writing import write_sentence
from annotator.queries.queue import awaiting_parse, in_held_out_order, in_queue_order
from annotator.work.model_files import load_parser

HEAD_OF_QUEUE = 200
_BATCH = 50


def refresh_queue(run: Run) -> None:
    """The sentences that people will meet next."""
    project = run.project
    new = awaiting_parse(project).filter(status=Status.NEW)
    held_out = in_held_out_order(new.filter(split__in=HELD_OUT), project)
    trained_on = in_queue_order(new.exclude(split__in=HELD_OUT), project)
    ids = [*_first(trained_on, HEAD_OF_QUEUE), *_first(held_out, HEAD_OF_QUEUE // 4)]
    _refresh(run, project, ids)


def refresh_backlog(run: Run) -> None:
    """A further stretch, and then back in line behind more urgent jobs."""
    project = run.project
    never_parsed_first = awaiting_parse(project).order_by(F("prediction").asc(nulls_first=True))
    _refresh(run, project, _first(never_parsed_first, HEAD_OF_QUEUE))


def _first(sentences: SentenceQuerySet, count: int) -> list[int]:
    return list(sentences.values_list("pk", flat=True)[:count])


def _refresh(run: Run, project: Project, ids: list[int]) -> None:
    if project.serving is None:
        return
    for start in range(0, len(ids), _BATCH):
        batch = Sentence.objects.filter(pk__in=ids[start : start + _BATCH]).order_by("corpus")
        sentences = list(batch.select_related("revision", "corpus__project"))
        proposals = list(
            zip(sentences, _propose(load_parser(project.serving), sentences), strict=True)
        )
        with run.fenced():
            store_proposals(project.serving, proposals)
        run.progress((start + _BATCH) / len(ids))
    if awaiting_parse(project).exists():
        request_job(project, kinds.BACKLOG)


def _propose(parser: Parser, sentences: list[Sentence]) -> Iterator[Proposal]:
    for corpus, rows in groupby(sentences, key=lambda sentence: sentence.corpus):
        yield from parser.parse(
            (row.saved_tree for row in rows),
            keep=not corpus.reparse,
            several_roots=None if corpus.has_own_labels else False,
        )


def parse_text(run: Run) -> dict[str, Any]:
    project = run.project
    if project.serving is None:
        raise InputError("This project has no model yet.")
    parser = load_parser(project.serving)
    sentences = list(
        parser.tokeniser.split(run.job.payload["text"], legal=project.legal_sentence_ends)
    )
    texts, confidences = [], []
    for number, proposal in enumerate(parser.parse(sentences), start=1):
        texts.append(write_sentence(proposal.sentence.with_sent_id(str(number))))
        confidences.append([guess.confidence for guess in proposal.guesses])
        run.progress(number / len(sentences))
    return {"model": project.serving.pk, "conllu": "".join(texts), "confidences": confidences}
