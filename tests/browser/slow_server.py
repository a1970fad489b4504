"""Makes the server's answers wait, so that a test can act before they come."""

from contextlib import contextmanager


@contextmanager
def held_back(page, addresses):
    """Requests for the addresses go on when the block ends."""
    waiting = []
    is_holding = True
    page.route(addresses, lambda route: waiting.append(route) if is_holding else route.fallback())
    yield
    is_holding = False
    for route in waiting:
        route.fallback()
