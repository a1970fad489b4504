"""The analyses by the name in their addresses, in the order of their tabs."""

from django.http import Http404, QueryDict

from annotator.models import Project
from annotator.queries.analyses import breakdowns
from annotator.queries.analyses.analysis import Analysis
from annotator.queries.analyses.comparison import Comparison
from annotator.queries.analyses.corpora import Profiles, Similarity
from annotator.queries.analyses.effort import EffortOverTime
from annotator.queries.analyses.experiments import Regimes
from annotator.queries.analyses.learning_curve import LearningCurve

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
