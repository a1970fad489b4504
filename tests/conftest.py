"""Fixtures and settings for every test."""

import pytest
from django.core.cache import cache
from hypothesis import settings

from tests.in_process import Member
from tests.installation import Installation

pytest_plugins = ["tests.browser.fixtures", "tests.parsing.fixtures", "tests.repeatable"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def ada(db, repeatable):
    """A signed-in person. Her requests run in the test's process, and so does `ada.work()`."""
    cache.clear()
    return Member("ada")


@pytest.fixture
def project(ada):
    """The id of an empty English project that Ada manages."""
    return ada.new_project()


@pytest.fixture
def member(ada, project):
    """Adds a person to Ada's project: `member("bea", "reviewer")`."""

    def add(name, role="annotator"):
        person = Member(name)
        ada.post(f"projects/{project}/members/", {"user": name, "role": role})
        return person

    return add


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A running installation with real workers and no demo. `site.api` is an administrator."""
    with Installation(tmp_path_factory.mktemp("site")) as installation:
        yield installation
