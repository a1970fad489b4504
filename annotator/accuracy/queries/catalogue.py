"""The analyses by the name in their addresses, in the order of their tabs."""

from django.http import Http404, QueryDict

from annotator.accounts.models import Project
from annotator.accuracy.queries import breakdowns
from annotator.accuracy.queries.comparison import Comparison
from annotator.accuracy.queries.corpora import Profiles, Similarity
from annotator.accuracy.queries.effort import EffortOverTime
from annotator.accuracy.queries.experiments import Regimes
from annotator.accuracy.queries.learning_curve import LearningCurve
from annotator.corpora.queries.analysis import Analysis

ACCURACY: dict[str, type[Analysis]] = {
    "scores": breakdowns.Scores,
    "relations": breakdowns.Relations,
    "words": breakdowns.PartsOfSpeech,
    "structure": breakdowns.Structure,
    "tagger": breakdowns.Tagger,
    "compare": Comparison,
    "curve": LearningCurve,
    "effort": EffortOverTime,
}
LAB: dict[str, type[Analysis]] = {
    "profile": Profiles,
    "similarity": Similarity,
    "regimes": Regimes,
}
ANALYSES = ACCURACY | LAB


def open_analysis(project: Project, name: str, choices: QueryDict) -> Analysis:
    if name not in ANALYSES:
        raise Http404
    return ANALYSES[name](project, choices)
