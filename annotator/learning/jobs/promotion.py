"""Whether a new model should serve. Dev data decides, and test data never does.

A model holds the latest corrections, so it serves unless it does real harm. Dev scores go up and
down by chance from one update to the next, and the best of many was partly lucky, so a loss must
be both significant and large.
"""

from dataclasses import dataclass
from random import Random

from annotator.accounts.models import Project
from annotator.jobs.models import Job
from annotator.learning.actions.parser_models import Assessment, Verdict
from annotator.learning.jobs.candidates import Candidate
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.jobs.scorer import Scorer
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.lineage import Withdrawals, is_chosen
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.significance import is_significantly_worse

MIN_DEV_SENTENCES = 20
# The losses, in LAS points, that keep a model out.
BELOW_SERVING = 1.5
BELOW_BEST = 3.0  # so that many small losses cannot add up
MUCH_WORSE = 20.0  # with too little dev data
_SAMPLED_SENTENCES = 40
_LEAST_WORDS = 50  # in fewer, one misplaced root can cost many points


@dataclass(frozen=True)
class _Rival:
    model: ParserModel
    dev_counts: list[int] | None
    advantage: str  # what it learned that the candidate may not, which makes a comparison unfair


def decide(
    project: Project, job: Job, candidate: Candidate, assessment: Assessment, scorer: Scorer
) -> Verdict:
    serving = project.serving
    if serving is None:
        return Verdict(True, "It is the project's first model.")
    if project.pinned:
        return Verdict(False, f"{serving} is pinned.")
    if _overrules_choice(project, job, candidate):
        return Verdict(False, f"A manager chose model {serving.number}, and no data is new since.")
    rivals = _rivals(project, candidate, assessment, scorer)
    keeps_small_parser = not (project.encoder or serving.encoder)
    if keeps_small_parser and candidate.kind == ModelKind.FULL and candidate.parser.encoder_name:
        return _by_winning(serving, scorer.dev_counts(assessment), rivals, scorer)
    advantage = next((each.advantage for each in rivals if each.model == serving), "")
    if advantage and candidate.kind != ModelKind.UPLOADED:
        return Verdict(True, f"{serving} had learned from text that {advantage}.")
    if candidate.undertrained:
        return Verdict(False, "Its time ran out before it was usable. Allow more in Settings.")
    dev_sentences = len(scorer.data.dev)
    if dev_sentences >= MIN_DEV_SENTENCES:
        return _by_dev_score(serving, scorer.dev_counts(assessment) or [], rivals, scorer)
    too_few = f"With {dev_sentences} of the {MIN_DEV_SENTENCES} dev sentences needed to judge"
    if candidate.kind == ModelKind.UPLOADED and serving.kind != ModelKind.STARTER:
        return Verdict(False, f"{too_few}, it serves only if you choose it.")
    if loss := _large_loss(serving, candidate, scorer):
        return Verdict(False, loss)
    return Verdict(True, f"{too_few}, the newest model serves.")


def _overrules_choice(project: Project, job: Job, candidate: Candidate) -> bool:
    """After a roll back, only new data or a later request may bring another model."""
    chosen = project.serving.chosen if project.serving else None
    if chosen is None or candidate.kind == ModelKind.UPLOADED:
        return False
    asked_later = job.payload.get("asked") and job.created > chosen
    return not asked_later and is_chosen(project, candidate.data.rows)


def _rivals(
    project: Project, candidate: Candidate, assessment: Assessment, scorer: Scorer
) -> list[_Rival]:
    withdrawals = Withdrawals(project)
    is_clean = not withdrawals.are_among(candidate.learned, candidate.origin)
    rivals = []
    for model in dict.fromkeys(filter(None, (project.serving, project.best))):
        try:
            theirs = scorer.assess_again(model)
        except InputError:  # its file is damaged, so it cannot be the one to keep
            continue
        advantage = ""
        if theirs.overlap and not assessment.overlap:
            advantage = "is now held out"
        elif is_clean and withdrawals.affect(model):
            advantage = "has been deleted, excluded or sent back"
        rivals.append(_Rival(model, scorer.dev_counts(theirs), advantage))
    return rivals


def _by_dev_score(
    serving: ParserModel, counts: list[int], rivals: list[_Rival], scorer: Scorer
) -> Verdict:
    fair = {
        each.model: each.dev_counts for each in rivals if each.dev_counts and not each.advantage
    }
    if not fair:
        return Verdict(True, "No earlier model could be scored on the dev data.")
    words = sum(row.words for row in scorer.data.dev)
    score = 100 * sum(counts) / words
    scores = {model: 100 * sum(theirs) / words for model, theirs in fair.items()}

    def against(model: ParserModel) -> str:
        return f"Dev LAS {score:.2f} against {scores[model]:.2f} for model {model.number}"

    for model, theirs in fair.items():
        allowed = BELOW_SERVING if model == serving else BELOW_BEST
        if scores[model] - score > allowed and is_significantly_worse(counts, theirs):
            return Verdict(False, f"{against(model)}: significantly worse.")
    best = max(scores, key=scores.__getitem__)
    if score >= scores[best]:
        return Verdict(True, f"{against(best)}, the best until then.")
    return Verdict(True, f"{against(best)}, the best until then: not clearly worse.", best)


def _by_winning(
    serving: ParserModel, counts: list[int] | None, rivals: list[_Rival], scorer: Scorer
) -> Verdict:
    """A project leaves its small parser unasked only for a model that is better on dev."""
    theirs = next((each.dev_counts for each in rivals if each.model == serving), None)
    if not (counts and theirs):
        return Verdict(False, f"It could not be compared with model {serving.number} on dev.")
    words = sum(row.words for row in scorer.data.dev)
    scores = (
        f"It builds on the starter, and has dev LAS {100 * sum(counts) / words:.2f} against "
        f"{100 * sum(theirs) / words:.2f} for model {serving.number}, the small parser."
    )
    return Verdict(sum(counts) > sum(theirs), scores)


def _large_loss(serving: ParserModel, candidate: Candidate, scorer: Scorer) -> str:
    """A training that went wrong fails even on the sentences that it learned."""
    try:
        rival = load_parser(serving)
    except InputError:
        return ""
    learned = [row for row in candidate.learned_rows if row.is_whole]
    sample = Random(0).sample(learned, min(len(learned), _SAMPLED_SENTENCES))
    for name, rows in (("dev", scorer.data.dev), ("training", sample)):
        if sum(row.words for row in rows) < _LEAST_WORDS:
            continue
        score = scorer.las(candidate.parser, rows)
        if score < 100 - MUCH_WORSE and (theirs := scorer.las(rival, rows)) - score > MUCH_WORSE:
            return (
                f"LAS {score:.2f} against {theirs:.2f} for model {serving.number}, on "
                f"{len(rows)} {name} sentences: much worse."
            )
    return ""
