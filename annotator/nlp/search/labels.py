"""An edge's label as Grew's features: `E:obl:in` is 1=obl, 2=in and enhanced=yes.

The short spelling is `1:2$subsem@deep/type`. A label with any other feature is spelled out, as
`1=obj,rev=y`. In both, `E:` at the start marks an edge of the enhanced graph.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from annotator.nlp.search.request import ANY, Test

ENHANCED = "E:"
LABEL = "label"
LENGTHS = ("length", "delta")
_MARKS = {"1": "", "2": ":", "subsem": "$", "deep": "@", "type": "/"}
EITHER_GRAPH = Test("enhanced", ANY)  # lets an edge be basic or enhanced

_SPELLED_OUT = re.compile(r"\w+=[^=,]*(,\w+=[^=,]*)*")
_STARTS_WITH_E = re.compile(r"(^|[(|^]|\(\?:)E|E:")


def label_part(label: str, name: str) -> str | None:
    return label if name == LABEL else _parts(label).get(name)


def with_part(label: str, name: str, value: str | None) -> str:
    if name == LABEL:
        return value or ""
    parts = {**_parts(label), name: value}
    return _spelled({key: each for key, each in parts.items() if each is not None})


def label_passes(label: str, tests: Sequence[Test]) -> bool:
    if label.startswith(ENHANCED) and not any(map(asks_for_enhanced, tests)):
        return False
    return all(test.over([label_part(label, test.feature)])[0] for test in tests)


def asks_for_enhanced(test: Test) -> bool:
    """Only such a test finds enhanced edges, or `X -> Y` would find most basic arcs twice."""
    written = (each if isinstance(each, str) else each.expression for each in test.choices)
    names_one = test.operator == "=" and any(map(_STARTS_WITH_E.search, written))
    return test.feature == "enhanced" or (test.feature == LABEL and names_one)


@lru_cache(maxsize=4096)
def _parts(label: str) -> Mapping[str, str]:
    rest = label.removeprefix(ENHANCED)
    parts = {} if rest == label else {"enhanced": "yes"}
    if _SPELLED_OUT.fullmatch(rest):
        return parts | dict(part.split("=") for part in rest.split(","))
    name = "1"
    for following, mark in _MARKS.items():
        if mark and mark in rest:
            parts[name], _, rest = rest.partition(mark)
            name = following
    return {key: value for key, value in (parts | {name: rest}).items() if value}


def _spelled(parts: dict[str, str]) -> str:
    prefix = ENHANCED if parts.pop("enhanced", "") == "yes" else ""
    if "1" in parts and parts.keys() <= _MARKS.keys():
        return prefix + "".join(mark + parts[n] for n, mark in _MARKS.items() if parts.get(n))
    return prefix + ",".join(f"{name}={value}" for name, value in sorted(parts.items()))
