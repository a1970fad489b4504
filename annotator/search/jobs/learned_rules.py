"""The job that learns rules from what people corrected in the parser's proposals."""

from dataclasses import replace

from annotator.accounts.models import Project
from annotator.corpora.models import Sentence, Split
from annotator.corpora.queries.datasets import held_out_sets, load_trees, training_rows
from annotator.jobs.table import Run
from annotator.learning.actions.cascades import store_suggestions
from annotator.learning.jobs.cascades import parsed_afresh, rewriter_for
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.models import RuleState
from annotator.learning.queries.cascades import Cascade
from annotator.nlp.errors import InputError
from annotator.nlp.progress import part_of
from annotator.nlp.search import learning
from annotator.nlp.search.learning import Parses
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.search.queries.search import with_trees

LEAST_CORRECTED = 20  # sentences
_MOST_CORRECTED = 2000  # the newest, since older ones show the mistakes of older models
_LEAST_DEV = 20
_HELD_OUT_EVERY = 4  # of the corrections, where there is too little dev data


def learn_rules(run: Run) -> dict[str, int | str]:
    """Test data is used neither to learn the rules nor to judge them."""
    project = run.project
    if project.serving is None:
        raise InputError("Rules are learned from the parser's mistakes, and there is no model yet.")
    parser = load_parser(project.serving)
    rewriter = rewriter_for(Cascade.of(project), parser)
    corrections = _corrections(project)
    sets = held_out_sets(project)
    dev = load_trees(row.revision for key in sets if key[0] == Split.DEV for row in sets[key])
    if len(dev) >= _LEAST_DEV:
        parsed = parsed_afresh(project, parser, dev, part_of(run.progress, 0, 0.1))
        held_out, judged_on = _after(rewriter, Parses(parsed, dev)), "dev sentences"
    else:
        corrections, held_out = corrections.split(_HELD_OUT_EVERY)
        judged_on = "corrected sentences that were set aside"
    decided = project.rules.exclude(state=RuleState.SUGGESTED).values_list("text", flat=True)
    learned = learning.learn_rules(
        _after(rewriter, corrections),
        held_out,
        rewriter.frequencies,
        list(decided),
        part_of(run.progress, 0.1, 1),
    )
    with run.fenced():
        store_suggestions(project, learned)
    return {
        "rules": len(learned),
        "corrected": len(corrections.gold),
        "held_out": len(held_out.gold),
        "judged_on": judged_on,
    }


def _corrections(project: Project) -> Parses:
    """Training sentences, each with the proposal that a person started from."""
    proposed = Sentence.objects.filter(project=project, edited=True, prediction__isnull=False)
    has_proposal = set(proposed.values_list("pk", flat=True))
    ids = [row.sentence for row in training_rows(project) if row.sentence in has_proposal]
    subjects, gold = [], []
    for row in with_trees(ids[-_MOST_CORRECTED:]):
        if not (row.prediction and row.approved):
            continue
        proposal, approved = row.prediction.tree, row.approved.tree
        if proposal.words_hash == approved.words_hash:
            confidences = [guess["confidence"] for guess in row.prediction.guesses]
            subjects.append(Subject(proposal, row.corpus.has_own_labels, confidences))
            gold.append(approved)
    if len(gold) < LEAST_CORRECTED:
        raise InputError(
            f"Rules are learned from corrections of the parser's proposals. It takes "
            f"{LEAST_CORRECTED} approved sentences, and there are {len(gold)}. Correct some more."
        )
    return Parses(subjects, gold)


def _after(rewriter: Rewriter, parses: Parses) -> Parses:
    """Runs the cascade first, because new rules will run after it."""
    pairs = zip(parses.subjects, rewriter.rewrite(parses.subjects), strict=True)
    return Parses([replace(old, sentence=new.sentence) for old, new in pairs], parses.gold)
