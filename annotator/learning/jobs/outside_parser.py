"""The job that asks a project's outside parser for trees, and scores them.

It makes one call and then queues again, so a slow service delays other jobs by one call at most.
Until a sentence has the service's tree, it shows the serving model's.
"""

from collections.abc import Iterator
from typing import Any

from annotator.accounts.hosts import require_allowed_host
from annotator.corpora.queries.datasets import (
    HeldOutSets,
    load_trees,
)
from annotator.corpora.queries.inventory import uses_own_labels
from annotator.db.packing import pack
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.jobs.parsing import refresh_sentences
from annotator.learning.models import OutsideParser, OutsideTree
from annotator.learning.queries.held_out import HeldOutData
from annotator.learning.queries.outside_parser import not_yet_sent, outside_parser_of, outside_trees
from annotator.learning.queries.queue import in_queue_order
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence, write_treebank
from annotator.nlp.udpipe.calling import parse_remotely

_SENTENCES_A_CALL = 50


def ask_outside_parser(run: Run) -> None:
    project = run.project
    parser = outside_parser_of(project)
    if parser is None:
        return
    queued = in_queue_order(not_yet_sent(project), project).select_related("revision")
    wanted = {each.pk: each.saved_tree for each in queued[:_SENTENCES_A_CALL]}
    if not wanted:
        data = HeldOutData.of(project)
        if data.digest == parser.scored_on:
            return
        wanted = dict(_unanswered(data.sets))
        if not wanted:
            return _store_scores(run, parser, data)
    try:
        _ask(run, parser, wanted)
    except InputError as error:
        OutsideParser.objects.filter(pk=parser.pk).update(error=str(error))
        return run.postpone(f"{parser}: {error}")
    refresh_sentences(run, project, list(wanted))
    request_job(project, kinds.OUTSIDE)


def _ask(run: Run, parser: OutsideParser, wanted: dict[int, Tree]) -> None:
    require_allowed_host(parser.url)
    several_roots = uses_own_labels(parser.project)
    trees = list(wanted.values())
    answers = parse_remotely(parser.url, parser.model, trees, several_roots=several_roots)
    rows = [
        OutsideTree(
            parser=parser,
            sentence_id=sentence,
            words_hash=tree.words_hash,
            conllu=write_sentence(answer) if answer else "",
        )
        for (sentence, tree), answer in zip(wanted.items(), answers, strict=True)
    ]
    with run.fenced():
        if OutsideParser.objects.filter(pk=parser.pk).update(error=""):  # unless it was dropped
            OutsideTree.objects.bulk_create(rows, ignore_conflicts=True)


def _unanswered(sets: HeldOutSets) -> Iterator[tuple[int, Tree]]:
    """One call's worth of the dev and test sentences that the service has not parsed."""
    count = 0
    for rows in sets.values():
        answers = outside_trees(row.sentence for row in rows)
        for row, gold in zip(rows, load_trees(row.revision for row in rows), strict=True):
            if (row.sentence, gold.words_hash) not in answers:
                yield row.sentence, gold
                if (count := count + 1) == _SENTENCES_A_CALL:
                    return


def _store_scores(run: Run, parser: OutsideParser, data: HeldOutData) -> None:
    """A sentence with an unusable answer counts as wholly wrong."""
    project, name = parser.project, str(parser)[:200]
    scores: list[dict[str, Any]] = []
    for (split, domain), rows in data.sets.items():
        answers = outside_trees(row.sentence for row in rows)
        gold = load_trees(row.revision for row in rows)
        parsed = [
            answers[row.sentence, tree.words_hash] or tree.without_annotation()
            for row, tree in zip(rows, gold, strict=True)
        ]
        found = score(gold, parsed, scheme=data.scheme)
        scores.append({"split": split, "domain": domain, "scores": found})
        conllu = {"packed_conllu": pack("".join(write_treebank(parsed)))}
        with run.fenced():  # so that the Compare page offers it too
            project.outside_parses.update_or_create(
                name=name, split=split, domain_id=domain, defaults=conllu
            )
    OutsideParser.objects.filter(pk=parser.pk).update(scores=scores, scored_on=data.digest)
