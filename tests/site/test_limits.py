"""What every route owes: few queries, text that stays text, and refusals past the limits."""

import re

from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.commandline import treemend
from tests.furnished import RULE, address, furnish, routes
from tests.in_process import Member
from tests.samples import numbered, tree

MARKUP = "<img src=x onerror=alert(1)>"
WITHOUT_A_GET = ("accounts/logout/", "admin/")


def visits(browser, ids):
    """For each route, what it shows and how many queries that takes."""
    found = {}
    for route in sorted(dict(routes()).keys() - WITHOUT_A_GET):
        browser.get(address(route, ids)).getvalue()  # a first visit may hold or mark a sentence
        cache.clear()
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as queries:
            answer = browser.get(address(route, ids))
            shown = answer.getvalue() if "html" in answer.get("Content-Type", "") else b""
        found[route] = shown.decode(), len(queries)
    return found


def grow(manager, ids):
    """More of everything that a page lists."""
    project = f"projects/{ids['projects']}"
    for number in range(1, 4):
        manager.new_project()
        person = Member(f"person{number}")
        manager.post(f"{project}/members/", {"user": person.user.username, "role": "reviewer"})
        corpus = manager.upload(ids["projects"], numbered(4, start=10 * number), domain=MARKUP)
        for sentence in (ids["sentences"], *manager.sentence_ids(corpus)[:2]):
            person.save(person.open(sentence))
            person.post(f"sentences/{sentence}/threads/", {"text": "@ada?", "is_flag": True})
        manager.post(f"{project}/topics/", {"name": f"Topic {number}"})
        manager.post(f"{project}/batches/", {"rules": RULE})
        manager.post(f"{project}/rules/", {"rules": RULE.replace("rule r", f"rule r{number}")})
        manager.post(f"{project}/releases/", {"name": f"2.{number}"})
        manager.post(f"corpora/{corpus}/audits/", {"take": 1, "every": 2})
        manager.work()


def test_queries_do_not_grow_with_the_data_and_markup_stays_text(ada):
    ids = furnish(ada, name=MARKUP)
    ada.upload(ids["projects"], [tree("<img>/<img>/0/<img>", f"# note = {MARKUP}")], "train")
    ada.save(ada.open(ids["sentences"]))
    ada.get(f"projects/{ids['projects']}/validation/")  # reading a report takes more than none
    ada.work()
    before = visits(ada.browser, ids)
    grow(ada, ids)
    after = visits(ada.browser, ids)
    counts = {route: (before[route][1], after[route][1]) for route in before}
    assert {route: pair for route, pair in counts.items() if pair[1] > pair[0] + 2} == {}
    assert [route for route, (html, _) in after.items() if re.search("<img( src=x|>)", html)] == []
    assert sum("&lt;img" in html for html, _ in after.values()) > 10


def test_too_many_requests_are_refused_with_the_time_to_wait(ada, settings):
    settings.REQUESTS_A_MINUTE = 3
    answers = [ada.send("GET", "projects/") for _ in range(4)]
    assert [answer.status for answer in answers] == [200, 200, 200, 429]
    assert "Retry-After" in answers[-1].headers
    assert Member("bea").send("GET", "projects/").status == 200


def test_django_finds_nothing_amiss_in_a_published_site(tmp_path):
    env = {
        "TREEMEND_HTTPS": "true",
        "DJANGO_ALLOW_ASYNC_UNSAFE": "",
        "TREEMEND_DATA_DIR": str(tmp_path),
    }
    checked = treemend("check", "--deploy", "--fail-level", "WARNING", env=env)
    assert checked.returncode == 0, checked.stderr
