import re
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import sign_in
from tests.installation import Installation


def processes_using(folder):
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if str(folder).encode() in environment.read_bytes():
                found.append(environment.parent.name)
    return found


@pytest.mark.parametrize("online", [False, pytest.param(True, marks=pytest.mark.real_encoder)])
def test_a_newcomer_corrects_the_demo_and_sees_a_new_point(
    browser, tmp_path, online, request, monkeypatch
):
    monkeypatch.delenv("TREEMEND_ENCODER")
    if not online:
        request.getfixturevalue("offline")
    with Installation(tmp_path, demo=True, like_compose=False) as site:
        page = browser.new_context(base_url=site.url).new_page()
        sign_in(page, site.username, site.password)
        expect(page.get_by_text(re.compile(r"Model \d serves"))).to_be_visible(timeout=600_000)
        site.api.work(1)
        assert bool(site.api.serving(1)["encoder"]) == online
        points = len(site.api.models(1)) + 1
        page.get_by_role("link", name="Correct trees").click()
        page.get_by_role("button", name="Approve and next").click()
        expect(page.get_by_text("Approved sentence")).to_be_visible()
        page.get_by_role("link", name="Accuracy").click()
        expect(page.locator(f'#curve-chart[data-points="{points}"]')).to_be_visible(timeout=180_000)
        expect(page.locator("[data-parser-notice]")).to_have_count(0 if online else 1)
        assert "Traceback" not in page.request.get("/no/such/page").text()
        page.context.close()
        assert len(processes_using(tmp_path)) in (0, 4)  # none are seen without /proc
    assert processes_using(tmp_path) == []
    assert "Traceback" not in site.log.read_text()
