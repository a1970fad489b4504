"""A project's stored scores, as a learning curve for each domain's dev and test data."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from annotator.accounts.models import Project
from annotator.corpora.models import Split
from annotator.learning.queries.experiment_data import corrected_domains
from annotator.learning.queries.parser_models import evaluations_of
from annotator.nlp.accuracy.forecast import Forecast, Point, forecast


@dataclass(frozen=True)
class Result:
    """One evaluation, without its breakdowns."""

    evaluation: int
    model: int
    number: int
    promoted: bool
    encoder: str
    words: int  # corrected by people before the model was trained
    sentences: int
    snapshot: int  # results are comparable if they share it
    scored_sentences: int
    overlap: int
    scores: dict[str, float]


@dataclass(frozen=True)
class Curve:
    split: str
    domain_id: int
    domain: str
    results: list[Result]  # oldest model first

    @property
    def key(self) -> str:
        return f"{self.split}/{self.domain}"

    @property
    def name(self) -> str:
        return f"{self.domain} {self.split}"

    def of_model(self, model_id: int | None) -> Result | None:
        return next((result for result in self.results if result.model == model_id), None)

    def comparable_with(self, result: Result) -> list[Result]:
        return [other for other in self.results if other.snapshot == result.snapshot]

    def without_stand_ins(self, serving_id: int | None) -> "Curve":
        """Leaves out small parsers that an encoder's model replaced before anyone corrected a word.

        Their low scores would flatten the curve, and count the download as the corrections' gain.
        """
        with_encoder = (one for one in self.results if one.encoder and one.promoted)
        first = next((one.model for one in with_encoder if not one.words), 0)
        kept = [one for one in self.results if one.model >= first or one.model == serving_id]
        return replace(self, results=kept)

    @cached_property
    def forecast(self) -> Forecast:
        """From the newest series, without rejected models and scores that overlap inflates."""
        series = self.comparable_with(self.results[-1])
        honest = [result for result in series if result.promoted and not result.overlap]
        return forecast([Point(result.words, result.scores["LAS"]) for result in honest])


def learning_curves(project: Project) -> list[Curve]:
    """Test before dev, and first the domains that people are correcting."""
    rows = (
        evaluations_of(project)
        .order_by("model_id")
        .values_list(
            *("split", "domain", "domain__name", "pk", "model", "model__number", "model__promoted"),
            *("model__encoder", "model__corrected_words", "model__corrected_sentences"),
            *("snapshot", "snapshot__sentences", "overlap", "scores"),
        )
    )
    results = defaultdict(list)
    for split, domain_id, domain, *fields in rows:
        results[split, domain_id, domain].append(Result(*fields))
    corrected = corrected_domains(project)
    order = sorted(results, key=lambda key: (key[0] != Split.TEST, key[1] not in corrected, key[2]))
    return [Curve(*key, results[key]) for key in order]
