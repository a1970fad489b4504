"""Checks the learning-curve forecast: it sees the start of a `replay`, and predicts the rest."""

import argparse
import json
from pathlib import Path
from statistics import fmean

from annotator.nlp.accuracy.forecast import Point, forecast
from benchmarks.tables import print_heading, print_row

SHARES_SEEN = (1 / 3, 1 / 2, 2 / 3)


def check(points: list[Point], share: float) -> list[str]:
    """Mean errors over the unseen steps, beside those of assuming that the score stays put."""
    seen = [point for point in points if point.words <= share * points[-1].words]
    unseen = points[len(seen) :]
    result = forecast(seen, at=[point.words for point in unseen])
    cells = [f"{len(seen)} of {len(points)}"]
    if not result.curve:
        return [*cells, "none", "", "", "", ""]
    pairs = list(zip(result.curve, unseen, strict=True))
    end = result.curve[-1]
    return [
        *cells,
        f"{end.middle:.1f} ({end.low:.1f} to {end.high:.1f})",
        f"{unseen[-1].score:.1f}",
        f"{fmean(abs(estimate.middle - point.score) for estimate, point in pairs):.2f}",
        f"{fmean(abs(seen[-1].score - point.score) for point in unseen):.2f}",
        f"{sum(each.low <= point.score <= each.high for each, point in pairs)} of {len(pairs)}",
    ]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument(
        "replays", nargs="+", type=Path, help="outputs of `treemend replay --json`"
    )
    columns = ["Replay", "Steps seen", "Forecast for the end", "LAS at the end", "Mean error"]
    columns += ["Error of “no change”", "Steps inside the 80% interval"]
    print_heading(*columns)
    for path in options.parse_args().replays:
        points = [Point(step["words"], step["LAS"]) for step in json.loads(path.read_bytes())]
        for share in SHARES_SEEN:
            print_row(path.stem, *check(points, share))


if __name__ == "__main__":
    main()
