"""Finds the browser, signs in, waits for pages, and checks a page's accessibility."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_HOW_TO_GET_IT = (
    "The browser tests need Chromium. Install it (Debian: sudo apt install chromium; "
    "macOS: brew install chromium), or set CHROMIUM to the path of Chromium or Chrome."
)


def find_chromium():
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not found and os.environ.get("CI"):
        pytest.fail(_HOW_TO_GET_IT)
    return found or pytest.skip(_HOW_TO_GET_IT)


def sign_in(page, username, password):
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("heading", name="Projects", exact=True).wait_for()


@contextmanager
def next_page(page):
    """Ends once the page that the block leads to has run its scripts, which keys need."""
    page.wait_for_load_state()  # or this page's own load could be taken for the next one's
    with page.expect_event("load"):
        yield


def serious_violations(page):
    """What axe-core finds on the page as it stands."""
    if not _AXE.exists():
        pytest.skip("The accessibility checks need Node.js, and `npm ci`.")
    page.wait_for_load_state()  # without its styles and scripts, it is another page
    page.evaluate(_AXE.read_text())
    found = page.evaluate("axe.run()")["violations"]
    return [
        (page.url, each["id"], [node["html"][:120] for node in each["nodes"][:3]])
        for each in found
        if each["impact"] in ("serious", "critical")
    ]
