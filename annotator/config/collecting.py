"""How often Python looks for garbage."""

import gc


def collect_rarely() -> None:
    """Makes garbage collection rare.

    A full one walks every tree in memory, which stalls the site.
    """
    gc.freeze()  # what is imported so far
    gc.set_threshold(2000, 10, 300)
