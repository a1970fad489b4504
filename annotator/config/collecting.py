"""How often Python looks for garbage."""

import gc


def collect_rarely() -> None:
    """Trees have no cycles. Looking for some slows an import by a sixth, and stalls the site."""
    gc.set_threshold(50_000)
