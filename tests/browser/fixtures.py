"""Chromium, signed in to the running site."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import find_chromium, sign_in

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture(scope="session")
def signed_in(browser, site):
    """The administrator's cookies."""
    context = browser.new_context(base_url=site.url)
    sign_in(context.new_page(), site.username, site.password)
    state = context.storage_state()
    context.close()
    return state


@pytest.fixture
def page(browser, site, signed_in):
    """An uncaught error in the page, or a breach of its security policy, fails the test."""
    size = {"width": 1280, "height": 800}
    context = browser.new_context(base_url=site.url, storage_state=signed_in, viewport=size)
    errors = []
    context.on("weberror", lambda problem: errors.append(str(problem.error)))
    context.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
    yield context.new_page()
    context.close()
    assert errors == []
