"""Stops a pattern whose ways to match multiply, before it takes much time or memory."""

from annotator.nlp.errors import InputError

_STEPS_AT_FIRST = 100_000_000  # about a second
_STEPS_A_NODE = 250


class TooManyMatches(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This pattern has too many ways to match, so it was stopped. Link its nodes with "
            "edges or <, or narrow them, as in X [upos=VERB]."
        )


class Budget:
    """Counts steps and not seconds, so that a busy machine gives the same answer."""

    def __init__(self) -> None:
        self._left = _STEPS_AT_FIRST

    def allow_for(self, nodes: int) -> None:
        self._left += _STEPS_A_NODE * nodes

    def spend(self, steps: int) -> None:
        """Raises TooManyMatches if the steps are not left. Call it before doing the work."""
        self._left -= steps
        if self._left < 0:
            raise TooManyMatches
