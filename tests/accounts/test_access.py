"""Every route against every kind of visitor. Each capability lists its own in access.txt.

The batch that the routes name is the manager's, and the preview is of a whole corpus.
"""

import re
from pathlib import Path

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, CorpusState
from tests.furnished import address, furnish, routes
from tests.in_process import Member

RANKS = ("anyone", "outsider", "viewer", "annotator", "reviewer", "manager", "administrator")
FILES = sorted(Path(__file__).parents[1].glob("*/access.txt"))
LINES = [line for file in FILES for line in file.read_text().splitlines()]
TABLE = {
    route.removeprefix("/"): dict(cell.split("=") for cell in cells)
    for route, *cells in (line.split() for line in LINES if not line.startswith("#"))
}
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "annotator_')


def test_the_table_has_every_route_and_every_method_of_the_api():
    views = dict(routes())
    assert views.keys() == TABLE.keys()
    assert len(list(routes())) == len(views), "one capability's route hides another's"
    for route, view in views.items():
        if route.startswith("api/"):
            offered = {each for each in METHODS if hasattr(view.view_class, each.lower())}
            assert offered == TABLE[route].keys(), route


def test_each_route_admits_its_least_role_and_refuses_all_below(ada):
    ids = furnish(ada)
    browsers = {"anyone": Client(), "outsider": Member("outsider").browser}
    for role in ("viewer", "annotator", "reviewer"):
        browsers[role] = Member(role).browser
        ada.post(f"projects/{ids['projects']}/members/", {"user": role, "role": role})
    browsers["manager"] = ada.browser
    browsers["administrator"] = Member("root", is_superuser=True, is_staff=True).browser
    faults = [
        f"{who}: {method} {route} {fault}"
        for route, needs in TABLE.items()
        for method in (needs if route.startswith("api/") else ("GET", "POST"))
        for who, browser in browsers.items()
        if (fault := _fault(route, method, who, _visit(browser, method, route, ids)))
    ]
    assert not faults, "\n".join(faults)


def _visit(browser, method, route, ids):
    """The answer, and whether anything was written. The write is then undone."""
    cookies = browser.cookies.copy()
    with transaction.atomic():
        if route == "projects/<pk>/restore/":
            Project.objects.update(deleted=timezone.now())
        if route == "corpora/<pk>/restore/":
            Corpus.objects.update(state=CorpusState.DELETED, deleted=timezone.now())
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as queries:
            kind = "application/x-www-form-urlencoded"
            answer = browser.generic(method, address(route, ids), "unused=1", kind)
            answer.getvalue()
        transaction.set_rollback(True)
    browser.cookies.update(cookies)  # in case the visit signed out
    return answer, any(WRITE.match(query["sql"]) for query in queries)


def _fault(route, method, who, visit):
    answer, wrote = visit
    is_sent_to_sign_in = "login/?next=" in answer.headers.get("Location", "")
    is_refused = answer.status_code in (401, 403, 404) or is_sent_to_sign_in
    need = TABLE[route].get(method)
    if need is None:  # a page that takes no form, or a form that has no page
        if answer.status_code == 405:
            return None
        need = next(iter(TABLE[route].values()))
    if need == "anyone":
        is_key_refused = "<" in route and answer.status_code == 404
        return "is refused" if is_refused and not is_key_refused else None
    may = who == "manager" if need == "owner" else RANKS.index(who) >= RANKS.index(need)
    if may:
        return f"is refused with {answer.status_code}" if is_refused else None
    if wrote or not is_refused:
        return f"is let in with {answer.status_code}"
    if who == "outsider" and "<pk>" in route and answer.status_code != 404:
        return "tells an outsider that the object exists"
    return None
