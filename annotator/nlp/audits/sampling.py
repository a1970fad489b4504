"""Draws n consecutive sentences in every N."""

from random import Random

from annotator.nlp.errors import InputError

MAX_SAMPLE = 5000
DEFAULT_TAKE, DEFAULT_EVERY = 3, 1000
LARGEST_NUMBER = 10**9  # for n, N and the seed


def draw(population: int, take: int, every: int, seed: int) -> dict[int, int]:
    """The chosen indices, each with the number of its run.

    The seed sets where the first run starts, and a run may be cut short by either end of the
    corpus. That gives every sentence the same chance.
    """
    if take > every:
        raise InputError(f"{take:,} sentences cannot be taken from every {every:,}. Take fewer.")
    start = Random(seed).randrange(every)
    runs = {
        index: (index - start) // every + 1
        for index in range(population)
        if (index - start) % every < take
    }
    if not runs:
        raise InputError(
            f"The corpus has only {population:,} sentences, and {take:,} in every {every:,} drew "
            f"none. Try {take:,} in every {max(take, population // 20):,}."
        )
    if len(runs) > MAX_SAMPLE:
        raise InputError(
            f"That would draw {len(runs):,} sentences, and a sample has at most {MAX_SAMPLE:,}. "
            "Take fewer, or from longer stretches."
        )
    return runs
