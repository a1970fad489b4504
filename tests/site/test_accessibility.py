import pytest

from tests.awkward_files import KEPT
from tests.browser.chromium import serious_violations

PROJECT_PAGES = (
    "corpora models parse team team/work team/members guidelines settings settings/teamwork"
)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_around_the_loop_have_no_serious_violation(page, site, scheme):
    project = site.api.new_project()
    corpus = site.api.upload(project, KEPT["repeated feature"], "train")
    addresses = [
        "/",
        "/projects/new/",
        "/account/",
        "/people/",
        "/accounts/login/",
        f"/corpora/{corpus}/",
    ]
    addresses += [
        f"/projects/{project}/{name}/"
        for name in [*PROJECT_PAGES.split(), "settings/labels", "correct"]
    ]
    page.emulate_media(color_scheme=scheme)
    found = []
    for address in addresses:
        assert page.goto(address).ok
        found += serious_violations(page)
    assert found == []
