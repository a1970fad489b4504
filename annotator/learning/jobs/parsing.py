"""The jobs that parse: the sentences in the queue, and text that someone is waiting for."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from time import process_time
from typing import Any

from django.db.models import F

from annotator.accounts.models import Project
from annotator.batches.models import STANDING
from annotator.corpora.models import HELD_OUT, Sentence, SentenceQuerySet, Status
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.actions.cascades import mark_stopped, request_cascade_scores
from annotator.learning.actions.outside_parser import request_outside_parses
from annotator.learning.actions.predictions import store_proposals
from annotator.learning.jobs.cascades import rewriter_for
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.jobs.starter import review_starter
from annotator.learning.queries.cascades import Cascade, awaiting_proposal
from annotator.learning.queries.outside_parser import outside_trees
from annotator.learning.queries.queue import in_held_out_order, in_queue_order
from annotator.nlp.batches.imposing import imposed
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.search.cascading import cascaded, subject_of
from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence
from annotator.nlp.udpipe.second_opinion import with_other_parse

HEAD_OF_QUEUE = 200
_BATCH = 50
_URGENT = 5
_LANE = F("pk") % 4  # up to four workers can share one project's backlog
_TURN_SECONDS = 2  # of CPU time, after which a long text lets other jobs run
_WORDS_AT_ONCE = 500


def refresh_queue(run: Run) -> None:
    """Parse the sentences that people will meet next."""
    review_starter(run)
    project = run.project
    request_cascade_scores(project)
    request_outside_parses(project)
    new = awaiting_proposal(project).filter(status=Status.NEW)
    held_out = in_held_out_order(new.filter(split__in=HELD_OUT), project)
    trained_on = in_queue_order(new.exclude(split__in=HELD_OUT), project)
    ids = [*_first(trained_on, HEAD_OF_QUEUE), *_first(held_out, HEAD_OF_QUEUE // 4)]
    # An encoder takes seconds for these, so the few that someone may open now are stored first.
    top_of_newest = new.filter(prediction=None).order_by("-corpus_id", "position")
    urgent = {*_first(in_queue_order(new, project), _URGENT), *_first(top_of_newest, _URGENT)}
    refresh_sentences(run, project, sorted(urgent))
    refresh_sentences(run, project, [pk for pk in ids if pk not in urgent])
    _request_backlog(project, awaiting_proposal(project))


def refresh_backlog(run: Run) -> None:
    """Parse some more of one lane's sentences, and then queue again behind more urgent jobs."""
    project, lane = run.project, int(run.job.key)
    waiting = awaiting_proposal(project).alias(lane=_LANE).filter(lane=lane)
    never_parsed = in_queue_order(waiting.filter(prediction=None), project)
    ids = _first(never_parsed, HEAD_OF_QUEUE) or _first(
        waiting.order_by("prediction"), HEAD_OF_QUEUE
    )
    refresh_sentences(run, project, ids, gives_way=True)
    _request_backlog(project, waiting)


def _request_backlog(project: Project, waiting: SentenceQuerySet) -> None:
    if project.serving:
        for lane in sorted(waiting.values_list(_LANE, flat=True).distinct()):
            request_job(project, kinds.BACKLOG, key=str(lane))


def _first(sentences: SentenceQuerySet, count: int) -> list[int]:
    return list(sentences.values_list("pk", flat=True)[:count])


def refresh_sentences(
    run: Run, project: Project, ids: list[int], *, gives_way: bool = False
) -> None:
    if project.serving is None:
        return
    cascade = Cascade.of(project)
    for start in range(0, len(ids), _BATCH):
        batch = Sentence.objects.filter(pk__in=ids[start : start + _BATCH]).order_by("corpus")
        sentences = list(batch.select_related("revision", "corpus__project", "partial_tree"))
        proposed = _propose(load_parser(project.serving), cascade, sentences)
        proposals = dict(zip(sentences, proposed, strict=True))
        store_proposals(project.serving, cascade, proposals, run.fenced())
        mark_stopped(project, cascade)
        run.progress((start + _BATCH) / len(ids))
        if gives_way and run.is_outranked:
            return


def _propose(parser: Parser, cascade: Cascade, sentences: list[Sentence]) -> Iterator[Proposal]:
    answers = outside_trees(sentence.pk for sentence in sentences)
    for corpus, group in groupby(sentences, key=lambda sentence: sentence.corpus):
        rows = list(group)
        yield from propose_blanks(
            parser,
            cascade,
            [row.with_answers(_given(row)) for row in rows],
            several_roots=corpus.has_own_labels,
            extra_columns=corpus.layout.extra_columns,
            outside=[answers.get((row.pk, row.words_hash)) for row in rows],
        )


def propose_blanks(
    parser: Parser,
    cascade: Cascade,
    given: Sequence[Tree],
    *,
    several_roots: bool,
    extra_columns: Sequence[str] = (),
    outside: Sequence[Tree | None] = (),
) -> Iterator[Proposal]:
    """Fills the blank cells by the parser, any outside parser's trees, and then the rules."""
    proposals = list(parser.parse(given, keep=True, several_roots=None if several_roots else False))
    for index, other in enumerate(outside):
        if other:
            proposals[index] = with_other_parse(proposals[index], other, given[index])
    subjects = [
        subject_of(proposal, several_roots=several_roots, given=tree)
        for proposal, tree in zip(proposals, given, strict=True)
    ]
    return cascaded(rewriter_for(cascade, parser, extra_columns), proposals, subjects)


def _given(sentence: Sentence) -> Tree:
    """The cells that no parser or rule may change: the upload's, or with `reparse` the batches'."""
    if not sentence.corpus.reparse:
        return sentence.saved_tree
    tree = sentence.saved_tree.without_annotation()
    by_rules = sentence.batch_changes.filter(state__in=STANDING, batch__origin="")
    for change in by_rules.order_by("revision", "pk"):
        before, after = change.trees
        if after.words_hash == tree.words_hash:
            tree = imposed(tree, before, after)
    return tree


def parse_text(run: Run) -> dict[str, Any] | None:
    """A long text is parsed in turns. Between them, the job's payload holds what is done."""
    project, payload = run.project, run.job.payload
    if project.serving is None:
        raise InputError("This project has no model yet.")
    parser = load_parser(project.serving)
    rewriter = rewriter_for(Cascade.of(project), parser)
    if "sentences" in payload:
        sentences = read_text(payload["sentences"])
    else:
        sentences = list(parser.tokeniser.split(payload["text"], legal=project.legal_sentence_ends))
    texts, confidences = payload.get("parsed", []), payload.get("confidences", [])
    several_roots = parser.model.vocabulary.several_roots
    started, done_before = process_time(), len(texts)
    for chunk in in_chunks(sentences[len(texts) :], _WORDS_AT_ONCE):
        has_had_turn = len(texts) > done_before and process_time() - started > _TURN_SECONDS
        if has_had_turn and run.others_wait(kinds.AFTER_UPDATES):
            done = {"parsed": texts, "confidences": confidences}
            rest = {
                "size": payload.get("size"),
                "sentences": "".join(map(write_sentence, sentences)),
            }
            run.pause(kinds.AFTER_UPDATES, done | rest)
            return None
        proposals = list(parser.parse(chunk))
        subjects = [subject_of(proposal, several_roots=several_roots) for proposal in proposals]
        for proposal in cascaded(rewriter, proposals, subjects):
            texts.append(write_sentence(proposal.sentence.with_sent_id(str(len(texts) + 1))))
            confidences.append([guess.confidence for guess in proposal.guesses])
        run.progress(len(texts) / len(sentences))
    return {"model": project.serving.pk, "conllu": "".join(texts), "confidences": confidences}
