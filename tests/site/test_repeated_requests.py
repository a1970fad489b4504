"""A double click, or a retry after a lost reply, does the work once and gets the same answer."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client

from annotator.accounts.models import Submission

pytestmark = pytest.mark.production


def filled(browser, address, **values):
    page = browser.get(address).content.decode()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    return {"csrfmiddlewaretoken": token, **values}


def names(person):
    return [project["name"] for project in person.get("projects/")["results"]]


def create(browser, key, name="Law"):
    body, headers = {"name": name, "language": "en"}, {"Idempotency-Key": key}
    return browser.post("/api/v1/projects/", body, "application/json", headers=headers)


def test_a_request_with_the_same_key_is_answered_again_and_not_done_again(ada, member):
    first, second = create(ada.browser, "a", "Tax"), create(ada.browser, "a", "Tax")
    assert (second.status_code, second.json()) == (201, first.json())
    assert names(ada).count("Tax") == 1
    assert create(ada.browser, "b", "Tax").json()["id"] != first.json()["id"]
    assert create(member("bea").browser, "a", "Tax").json()["id"] != first.json()["id"]
    assert create(Client(), "a", "Tax").status_code == 401


def test_a_refused_request_can_be_mended_and_sent_with_the_same_key(ada):
    assert create(ada.browser, "a", name="").status_code == 400
    assert create(ada.browser, "a").status_code == 201


def test_copies_that_arrive_together_are_done_once(ada, transactional_db):
    def send(_):
        browser = Client()
        browser.cookies.update(ada.browser.cookies)
        try:
            return create(browser, "a").json()["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(send, range(4)))) == 1
    assert names(ada) == ["Law"]


def test_a_form_sent_twice_shows_its_one_secret_again_and_does_not_store_it(ada):
    form = filled(ada.browser, "/account/", token_name="laptop")
    cookies = ada.browser.cookies.copy()
    first = ada.browser.post("/account/", form)
    ada.browser.cookies = cookies
    second = ada.browser.post("/account/", form)
    assert ada.user.api_tokens.filter(name="laptop").count() == 1
    assert (second.status_code, second.content) == (first.status_code, first.content)
    assert b"laptop" not in bytes(Submission.objects.get().answer)


def test_an_old_form_works_again_after_another_one_was_sent(ada, project):
    page = f"/projects/{project}/settings/"
    delete, restore = filled(ada.browser, page), filled(ada.browser, page)
    ada.browser.post(f"/projects/{project}/delete/", delete)
    ada.browser.post(f"/projects/{project}/restore/", restore)
    assert len(names(ada)) == 1
    ada.browser.post(f"/projects/{project}/delete/", delete)
    assert names(ada) == []
