"""What an experiment found: each regime's scores on both domains, and the winner on dev."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from annotator.nlp.accuracy.domains.regimes import DESCRIPTIONS, REGIMES
from annotator.nlp.accuracy.scores import MAX_GROUPS, score_cells, sentence_groups
from annotator.nlp.tables.table import Cell, Chart, Row, Table
from annotator.nlp.treebank.running_text import Indices, RunningText
from annotator.nlp.treebank.scoring import Judgement, Scheme, score
from annotator.nlp.treebank.significance import difference
from annotator.nlp.treebank.tree import Tree

PARTS = {"dev": "Target dev", "target": "Target test", "source": "Source test"}
UNFINISHED = "The winner on dev is named once every regime has finished"
_METRICS = ("LAS", "UAS", "LA")


@dataclass(frozen=True)
class Outcome:
    regime: str
    seconds: float
    parses: Mapping[str, Sequence[Tree]]  # by the keys of PARTS


class Findings:
    def __init__(
        self,
        held_out: Mapping[str, Sequence[Tree]],
        outcomes: Iterable[Outcome],
        scheme: Scheme,
        group_by: str = "subdomain",
        *,
        finished: bool = True,
    ) -> None:
        self.finished = finished
        self.outcomes = {outcome.regime: outcome for outcome in outcomes}
        # Each regime has gold texts of its own, so that a cell's evidence tells whose parse it is.
        self.judgements = {
            (regime, part): Judgement(
                RunningText(held_out[part], part),
                RunningText(outcome.parses[part], REGIMES[regime]),
                scheme,
                punctuation=True,
            )
            for regime, outcome in self.outcomes.items()
            for part in PARTS
        }
        groups = sentence_groups(RunningText(held_out["target"], "target"), group_by)
        self.groups = groups if len(groups) <= MAX_GROUPS else {}

    @property
    def winner(self) -> str:
        """By LAS on dev. A tie goes to the simpler regime, which comes first."""
        if not self.finished:
            return ""
        return max(self.outcomes, key=lambda name: self.judgements[name, "dev"].scores()["LAS"])

    def to_json(self) -> dict[str, dict[str, Any]]:
        winner = self.winner
        return {
            regime: {
                **{part: self.judgements[regime, part].scores() for part in PARTS},
                "groups": {
                    name: _scores_of(self.judgements[regime, "target"], sentences)
                    for name, sentences in self.groups.items()
                },
                "seconds": outcome.seconds,
                "winner": regime == winner,
            }
            for regime, outcome in self.outcomes.items()
        }

    def tables(self) -> list[Table]:
        return [self._summary(), self._by_test_set()]

    def _summary(self) -> Table:
        winner = self.winner
        rows = []
        for regime, outcome in self.outcomes.items():
            cells = [score_cells(self.judgements[regime, part], ["LAS"])[0] for part in PARTS]
            standing = self._standing(regime, winner) if winner else None
            cells += [Cell(standing), Cell(round(outcome.seconds))]
            rows.append(Row(REGIMES[regime], cells, note=DESCRIPTIONS[regime]))
        verdict = f"{REGIMES[winner]} wins on dev" if winner else UNFINISHED
        note = (
            f"LAS with 95% intervals. {verdict}; the tests decide nothing. "
            "“Close” means that the gap from the winner on dev could be chance. A regime that "
            "goes on from another's parser counts only its own seconds."
        )
        columns, chart = [*PARTS.values(), "On dev", "Seconds"], Chart("dots", list(PARTS.values()))
        return Table(
            "regimes", "Regimes", note, "Regime", columns, rows, chart, closed=columns[-2:]
        )

    def _standing(self, regime: str, winner: str) -> str:
        if regime == winner:
            return "winner"
        tallies = (self.judgements[name, "dev"].tally("LAS") for name in (winner, regime))
        return "worse" if difference(*tallies).significant else "close"

    def _by_test_set(self) -> Table:
        tests: list[tuple[str, str, Indices | None]] = [
            (PARTS["source"], "source", None),
            (PARTS["target"], "target", None),
            *((f"Target test, {name}", "target", chosen) for name, chosen in self.groups.items()),
        ]
        rows = [
            Row(
                f"{test}: {REGIMES[regime]}",
                score_cells(self.judgements[regime, part], _METRICS, sentences),
            )
            for test, part, sentences in tests
            for regime in self.outcomes
        ]
        note = "Each regime on each test set, and on the target's subdomains if it marks any."
        return Table("tests", "By test set", note, "Test set and regime", _METRICS, rows)


def _scores_of(judgement: Judgement, sentences: Indices) -> dict[str, float]:
    gold, system = (
        [text.sentences[i] for i in sentences] for text in (judgement.gold, judgement.system)
    )
    return score(gold, system, scheme=judgement.scheme)
