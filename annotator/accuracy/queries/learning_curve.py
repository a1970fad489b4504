"""Each model's scores on one set of sentences, and the forecast that they carry."""

from django.http import QueryDict

from annotator.accuracy.queries.breakdowns import Scores
from annotator.accuracy.queries.curves import Result
from annotator.accuracy.queries.held_out import OnHeldOutData
from annotator.corpora.queries.analysis import CellAddress, Sample
from annotator.nlp.accuracy.forecast import forecast_table
from annotator.nlp.tables.table import Cell, Row, Table, find_table

_METRICS = ("LAS", "UAS", "LA", "CLAS", "MLAS", "BLEX", "UPOS", "UFeats", "Lemmas")


class LearningCurve(OnHeldOutData):
    title = "Learning curve"

    def tables(self) -> list[Table]:
        self.check()
        columns = ["Words corrected", "Sentences corrected", *_METRICS]
        rows = [self._row(result) for result in self.curve.results[::-1]]
        note = f"Every model's scores on {self.curve.name}, newest first."
        models = Table("models", "Models", note, "Model", columns, rows, closed=columns[:2])
        forecast = self.curve.forecast
        return [forecast_table(forecast), models] if forecast.curve else [models]

    def samples(self, address: CellAddress) -> list[Sample]:
        find_table(self.tables(), address.table).cell(address.row, address.column)
        result = next((r for r in self.curve.results if f"Model {r.number}" == address.row), None)
        if result is None or address.column not in _METRICS:
            return []
        choices = QueryDict(mutable=True)
        choices.update({"on": self.curve.key, "model": str(result.model)})
        return Scores(self.project, choices).samples(CellAddress("scores", address.column, "Score"))

    def _row(self, result: Result) -> Row:
        marks = {
            "serving": result.model == self.project.serving_id,
            "rejected": not result.promoted,
            f"learned {result.overlap:,} of these sentences": result.overlap,
            "scored on earlier sentences": result.snapshot != self.curve.results[-1].snapshot,
        }
        cells = [Cell(result.words), Cell(result.sentences)]
        cells += [Cell(float(result.scores[metric])) for metric in _METRICS]
        note = ", ".join(mark for mark, applies in marks.items() if applies)
        return Row(f"Model {result.number}", cells, note=note)
