"""Runs a project's cascade after its parser, and scores the parser with it and without."""

from collections.abc import Sequence
from typing import Any

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import load_trees
from annotator.corpora.queries.inventory import uses_own_labels
from annotator.jobs.table import Run
from annotator.learning.actions.cascades import mark_stopped, store_cascade_scores
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.models import CascadeScore
from annotator.learning.queries.cascades import Cascade, cascade_scores
from annotator.learning.queries.held_out import HeldOutData
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.search.cascading import subject_of
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.tallies import tallies
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree


def rewriter_for(cascade: Cascade, parser: Parser, extra_columns: Sequence[str] = ()) -> Rewriter:
    """It skips a rule that has too many ways to match, and adds its name to `cascade.stopped`."""
    return Rewriter(cascade.rules, parser.model.vocabulary.forms, extra_columns, cascade.stopped)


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
    cascade, data = Cascade.of(project), HeldOutData.of(project)
    marks: dict[str, Any] = {"model": project.serving, "scored_on": data.digest}
    if not (project.serving and cascade.texts) or cascade_scores(project).filter(**marks).exists():
        return
    parser = load_parser(project.serving)
    rewriter = rewriter_for(cascade, parser)
    sets, scheme = data.sets, data.scheme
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
                domain_id=domain,
                without_rules=score(gold, [each.original for each in outcomes], scheme=scheme),
                with_rules=score(gold, [each.sentence for each in outcomes], scheme=scheme),
                tallies={name: tally.to_json() for name, tally in by_rule.items()},
                **marks,
            )
        )
    with run.fenced():
        store_cascade_scores(project, scores)
        mark_stopped(project, cascade)
