"""Runs a project's cascade after its parser, and scores the parser with it and without."""

import logging
from collections.abc import Sequence
from typing import Any

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import digest_of_sets, held_out_sets, load_trees
from annotator.corpora.queries.inventory import scheme_of, uses_own_labels
from annotator.jobs.table import Run
from annotator.learning.actions.cascades import store_cascade_scores
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.models import CascadeScore
from annotator.learning.queries.cascades import Cascade, cascade_scores
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.search.budget import TooManyMatches
from annotator.nlp.search.cascading import cascaded, subject_of
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.tallies import tallies
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree

logger = logging.getLogger(__name__)


def rewriter_for(cascade: Cascade, parser: Parser, extra_columns: Sequence[str] = ()) -> Rewriter:
    return Rewriter(cascade.rules, parser.model.vocabulary.forms, extra_columns)


def after_rules(
    rewriter: Rewriter, proposals: list[Proposal], subjects: list[Subject]
) -> list[Proposal]:
    """A rule that explodes must not stop the queue. The page of rules shows the same failure."""
    try:
        return list(cascaded(rewriter, proposals, subjects))
    except TooManyMatches as error:
        logger.warning("The cascade was left out for %d sentences. %s", len(proposals), error)
        return proposals


def parsed_afresh(
    project: Project, parser: Parser, gold: Sequence[Tree], progress: Progress
) -> list[Subject]:
    """As the parser is scored: from the words alone."""
    several_roots = uses_own_labels(project)
    subjects = []
    for proposal in parser.parse(gold, several_roots=None if several_roots else False):
        subjects.append(subject_of(proposal, several_roots=several_roots))
        progress(len(subjects) / len(gold))
    return subjects


def score_cascade(run: Run) -> None:
    project = run.project
    cascade, sets = Cascade.of(project), held_out_sets(project)
    marks: dict[str, Any] = {"model": project.serving, "scored_on": digest_of_sets(sets)}
    if not (project.serving and cascade.texts) or cascade_scores(project).filter(**marks).exists():
        return
    parser = load_parser(project.serving)
    rewriter = rewriter_for(cascade, parser)
    scheme = scheme_of(project)
    scores = []
    for done, ((split, domain), rows) in enumerate(sets.items()):
        gold = load_trees(row.revision for row in rows)
        step = part_of(run.progress, done / len(sets), (done + 1) / len(sets))
        outcomes = list(rewriter.rewrite(parsed_afresh(project, parser, gold, step)))
        by_rule = tallies(cascade.rules, outcomes, gold)
        scores.append(
            CascadeScore(
                digest=cascade.digest,
                split=split,
                domain=domain,
                without_rules=score(gold, [each.original for each in outcomes], scheme=scheme),
                with_rules=score(gold, [each.sentence for each in outcomes], scheme=scheme),
                tallies={name: tally.to_json() for name, tally in by_rule.items()},
                **marks,
            )
        )
    with run.fenced():
        store_cascade_scores(project, scores)
