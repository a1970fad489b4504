"""How long work tells its caller how far it is."""

from collections.abc import Callable

# Called often with the share done, from 0 to 1. The callee cancels the work by raising.
Progress = Callable[[float], None]


def no_progress(share: float) -> None:
    """For callers that do not watch."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Report one step of a larger job, which takes up the stretch from `start` to `end`."""
    return lambda share: progress(start + (end - start) * share)
