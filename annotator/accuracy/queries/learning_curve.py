"""Each model's scores on one set of sentences, and the forecast that they carry."""

from functools import cached_property

from django.http import QueryDict

from annotator.accuracy.queries.breakdowns import Scores
from annotator.accuracy.queries.curves import Result
from annotator.accuracy.queries.held_out import OnHeldOutData
from annotator.corpora.queries.analysis import CellAddress, Sample
from annotator.nlp.accuracy.forecast import forecast_table
from annotator.nlp.tables.table import Cell, Row, Table, Value, find_table
from annotator.nlp.treebank.scoring import GRAPH_METRIC

_METRICS = ("LAS", "UAS", "LA", "CLAS", "MLAS", "BLEX", "UPOS", "UFeats", "Lemmas")
_MARKS = ("Outcome", "Series", "Scored", "Seen")


class LearningCurve(OnHeldOutData):
    title = "Learning curve"

    def tables(self) -> list[Table]:
        self.check()
        columns = ["Words corrected", "Sentences corrected", *self._metrics, *_MARKS]
        rows = [self._row(result) for result in self.curve.results[::-1]]
        note = (
            f"The models' scores on {self.curve.name}, newest first. Compare only those of one "
            "series, which were scored on the same sentences. “Scored” counts those, and “Seen” "
            "the ones among them that the model learned from."
        )
        closed = [*columns[:2], *_MARKS]
        models = Table("models", "Models", note, "Model", columns, rows, closed=closed)
        forecast = self.curve.forecast
        return [forecast_table(forecast), models] if forecast.curve else [models]

    def samples(self, address: CellAddress) -> list[Sample]:
        find_table(self.tables(), address.table).cell(address.row, address.column)
        result = next((r for r in self.curve.results if f"Model {r.number}" == address.row), None)
        if result is None or address.column not in self._metrics:
            return []
        choices = QueryDict(mutable=True)
        choices.update({"on": self.curve.key, "model": str(result.model)})
        return Scores(self.project, choices).samples(CellAddress("scores", address.column, "Score"))

    @cached_property
    def _metrics(self) -> tuple[str, ...]:
        has_graphs = any(GRAPH_METRIC in result.scores for result in self.curve.results)
        return (*_METRICS, GRAPH_METRIC) if has_graphs else _METRICS

    @cached_property
    def _series(self) -> list[int]:
        return list(dict.fromkeys(result.snapshot for result in self.curve.results))

    def _row(self, result: Result) -> Row:
        outcome = "promoted" if result.promoted else "rejected"
        values: list[Value] = [
            result.words,
            result.sentences,
            *(float(result.scores[m]) if m in result.scores else None for m in self._metrics),
            "serving" if result.model == self.project.serving_id else outcome,
            self._series.index(result.snapshot) + 1,
            result.scored_sentences,
            result.overlap,
        ]
        return Row(f"Model {result.number}", [Cell(value) for value in values])
