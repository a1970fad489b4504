"""An edge's label and its parts: `E:obl:in` is 1=obl, 2=in and enhanced=yes."""

from collections.abc import Mapping, Sequence

from annotator.nlp.search.request import Test

ENHANCED = "E:"
LABEL = "label"
LABEL_PARTS = ("1", "2", "deep", "enhanced")
EDGE_FEATURES = (LABEL, *LABEL_PARTS, "length", "delta")


def label_part(label: str, name: str) -> str | None:
    return label if name == LABEL else _parts(label)[name]


def with_part(label: str, name: str, value: str | None) -> str:
    return (value or "") if name == LABEL else _joined({**_parts(label), name: value})


def label_passes(label: str, tests: Sequence[Test]) -> bool:
    if label.startswith(ENHANCED) and not any(map(_asks_for_enhanced, tests)):
        return False
    return all(test.over([label_part(label, test.feature)])[0] for test in tests)


def _asks_for_enhanced(test: Test) -> bool:
    """DEPS repeats most basic arcs, so `X -> Y` would otherwise find each of them twice."""
    written = (each if isinstance(each, str) else each.expression for each in test.choices)
    names_one = test.operator == "=" and any(ENHANCED in each for each in written)
    return test.feature == "enhanced" or (test.feature == LABEL and names_one)


def _parts(label: str) -> dict[str, str | None]:
    surface, _, deep = label.removeprefix(ENHANCED).partition("@")
    first, _, second = surface.partition(":")
    values = (first, second, deep, "yes" * label.startswith(ENHANCED))
    return {name: value or None for name, value in zip(LABEL_PARTS, values, strict=True)}


def _joined(parts: Mapping[str, str | None]) -> str:
    marks = {"1": ENHANCED if parts["enhanced"] == "yes" else "", "2": ":", "deep": "@"}
    return (
        marks.pop("1")
        + (parts["1"] or "")
        + "".join(f"{mark}{parts[name]}" for name, mark in marks.items() if parts[name])
    )
