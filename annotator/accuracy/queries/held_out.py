"""The base of the analyses that look at one domain's dev or test sentences."""

from django import forms

from annotator.accuracy.queries.curves import Curve, Result, learning_curves
from annotator.accuracy.queries.gold import Gold
from annotator.corpora.queries.analysis import Analysis, NothingYet, Scoring
from annotator.learning.models import Evaluation
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.scoring import Judgement

NO_SCORES = (
    "There are no scores yet. They appear once the project has a model and some approved dev or "
    "test sentences: upload test data, or keep correcting."
)
NOT_SCORED = {"invalid_choice": "That one has no scores on these sentences. Choose another."}


class OnHeldOutData(Analysis):
    on = forms.ChoiceField(label="Scored on")
    curve: Curve

    def prepare(self) -> None:
        curves = {curve.key: curve for curve in learning_curves(self.project)}
        if not curves:
            raise NothingYet(NO_SCORES)
        first = next(iter(curves.values()))
        self.offer("on", [(key, curve.name) for key, curve in curves.items()], first.key)
        self.curve = curves.get(self.data.get("on", ""), first)

    @property
    def default_result(self) -> Result:
        return self.curve.of_model(self.project.serving_id) or self.curve.results[-1]

    def model_name(self, result: Result) -> str:
        if result.model == self.project.serving_id:
            return f"Model {result.number} (serving)"
        return f"Model {result.number}" + ("" if result.promoted else " (rejected)")

    def evaluation_of(self, result: Result) -> Evaluation:
        """Found by its model and not by its id, because scoring again replaces the row."""
        evaluations = Evaluation.objects.select_related("model", "snapshot")
        curve = self.curve
        found = evaluations.filter(model=result.model, split=curve.split, domain=curve.domain_id)
        if evaluation := found.first():
            return evaluation
        raise NothingYet(NO_SCORES)


class OfParses(Scoring, OnHeldOutData):
    def judge(self, gold: Gold, parse: RunningText) -> Judgement:
        text = RunningText(gold.trees, "gold")
        return Judgement(text, parse, *self.scoring)
