"""How often Python looks for garbage."""

import gc


def collect_rarely(young_objects: int = 2000) -> None:
    """Makes garbage collection rare.

    A full one walks every tree in memory, which stalls the site.
    """
    gc.freeze()  # what is imported so far
    gc.set_threshold(young_objects, 10, 300)
