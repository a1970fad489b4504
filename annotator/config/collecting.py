"""How often Python looks for garbage."""

import gc


def collect_rarely() -> None:
    """A full collection walks every tree in memory, which slows an import and stalls the site."""
    gc.freeze()  # what is imported so far
    gc.set_threshold(2000, 10, 300)
