"""UD's validator, adapted to run in several threads at once and in bounded time.

udtools is pinned to one version, because this module relies on its internals.
"""

import threading
from typing import Any

from udtools import Validator, level1, level2, level3, level4, level6
from udtools.incident import Incident
from udtools.incident import Warning as UDWarning
from udtools.state import State

TOO_TANGLED = "too-tangled-to-check"
_STEPS_A_SENTENCE = 2_000_000  # about a fifth of a second


class _IncidentDefaults(threading.local):
    default_level = Incident.default_level
    default_testclass = Incident.default_testclass
    default_lineno = Incident.default_lineno


def _give_each_thread_its_own_defaults() -> None:
    """Each check sets `Incident.default_lineno` and the like, which all threads would share."""
    defaults = _IncidentDefaults()
    for module in (level1, level2, level3, level4, level6):
        module.Incident = defaults
    for name in ("default_level", "default_testclass", "default_lineno"):
        setattr(Incident, name, property(lambda _, name=name: getattr(defaults, name)))  # type: ignore[misc]


_give_each_thread_its_own_defaults()


class BoundedValidator(Validator):
    """UD's check for non-projective punctuation takes cubic time in a sentence's length.

    Here it runs only on the words that are part of a crossing, since no other word can fail it,
    and only until the sentence has used up its steps. Each thread needs its own instance.
    """

    def build_tree_udapi(self, lines: list[str]) -> Any:
        root = super().build_tree_udapi(lines)
        heads = [0, *(node.parent.ord for node in root.descendants)]
        self._size, self._steps_left = len(heads), _STEPS_A_SENTENCE
        self._in_crossings, self._depths = _crossings_and_depths(heads)
        return root

    def check_projective_punctuation(self, state: State, node: Any) -> None:
        if node.udeprel != "punct" or not self._in_crossings >> node.ord & 1:
            return
        if self._steps_left < 0:
            return
        distance = abs(node.ord - node.parent.ord)
        self._steps_left -= self._size * (distance + self._depths[node.ord] + 20)
        if self._steps_left >= 0:
            super().check_projective_punctuation(state, node)
            return
        UDWarning(
            state=state,
            config=self.incfg,
            lineno=state.current_node_linenos[str(node.ord)],
            testid=TOO_TANGLED,
            message="This long sentence has too many crossing arcs to check the punctuation from "
            "here on. Mend the crossings, or split the sentence.",
        ).confirm()


def _crossings_and_depths(heads: list[int]) -> tuple[int, list[int]]:
    """Which words have a non-projective arc or stand in the gap of one, as a bit for each ID.

    `heads[n]` is the head of word n in a whole tree. The second result is each word's depth.
    """
    dependents: list[list[int]] = [[] for _ in heads]
    for word in range(1, len(heads)):
        dependents[heads[word]].append(word)
    top_down, depths = [0], [0] * len(heads)
    for head in top_down:
        top_down += dependents[head]
        for word in dependents[head]:
            depths[word] = depths[head] + 1
    subtrees = [1 << word for word in range(len(heads))]
    for word in reversed(top_down):
        subtrees[heads[word]] |= subtrees[word]
    found = 0
    for word in top_down[1:]:
        first, last = sorted((word, heads[word]))
        if gap := ((1 << last) - (2 << first)) & ~subtrees[heads[word]]:
            found |= gap | 1 << word
    return found, depths
