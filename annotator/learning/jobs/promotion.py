"""Whether a new model should serve. Dev data decides, and test data never does."""

from dataclasses import dataclass

from annotator.accounts.models import Project
from annotator.learning.actions.parser_models import Assessment, Verdict
from annotator.learning.jobs.scorer import Scorer
from annotator.learning.models import ModelKind, ParserModel
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.significance import is_significantly_worse

MIN_DEV_SENTENCES = 20


@dataclass(frozen=True)
class _Rival:
    model: ParserModel
    overlap: int
    dev_counts: list[int] | None


def decide(project: Project, kind: str, candidate: Assessment, scorer: Scorer) -> Verdict:
    if project.serving is None:
        return Verdict(True, "It is the project's first model.")
    if project.pinned:
        return Verdict(False, f"Model {project.serving.number} is pinned.")
    rivals = _rivals(project, scorer)
    if rivals and not candidate.overlap and all(rival.overlap for rival in rivals):
        reason = f"Model {project.serving.number} had learned from text that is now held out."
        return Verdict(True, reason)
    if scorer.dev_sentences >= MIN_DEV_SENTENCES:
        return _by_dev_score(candidate, rivals, scorer)
    too_few = (
        f"With {scorer.dev_sentences} of the {MIN_DEV_SENTENCES} dev sentences needed to judge"
    )
    if kind == ModelKind.UPLOADED:
        return Verdict(False, f"{too_few}, it serves only if you choose it.")
    return Verdict(True, f"{too_few}, the newest model serves.")


def _rivals(project: Project, scorer: Scorer) -> list[_Rival]:
    rivals = []
    for model in dict.fromkeys(filter(None, (project.best, project.serving))):
        try:
            assessment = scorer.assess_again(model)
        except InputError:  # its file is damaged, so it cannot be the one to keep
            continue
        rivals.append(_Rival(model, assessment.overlap, scorer.dev_counts(assessment)))
    return rivals


def _by_dev_score(candidate: Assessment, rivals: list[_Rival], scorer: Scorer) -> Verdict:
    counts = scorer.dev_counts(candidate) or []
    fair = [each for each in rivals if each.dev_counts and (candidate.overlap or not each.overlap)]
    if not fair:
        return Verdict(True, "No earlier model could be scored on the dev data.")
    best = max(fair, key=lambda rival: sum(rival.dev_counts or []))
    best_counts = best.dev_counts or []
    scores = (
        f"Dev LAS {100 * sum(counts) / scorer.dev_words:.2f} against "
        f"{100 * sum(best_counts) / scorer.dev_words:.2f} for model {best.model.number}, "
        "the best until then"
    )
    if sum(counts) >= sum(best_counts):
        return Verdict(True, f"{scores}.")
    if is_significantly_worse(counts, best_counts):
        return Verdict(False, f"{scores}: significantly worse.")
    return Verdict(True, f"{scores}: not significantly worse.", still_best=best.model)
