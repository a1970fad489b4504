import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from annotator.accounts.models import Invitation, Project, Role, User
from annotator.corpora.actions.deleting import purge_deleted
from annotator.corpora.models import Corpus, Revision
from tests.in_process import Member
from tests.samples import conllu, numbered

PASSWORDS = {"password1": "a long enough phrase", "password2": "a long enough phrase"}


def link_in(response):
    return re.search(r'<code id="link">(.*?)</code>', response.text)[1]


def invitation(ada, project, role=Role.REVIEWER):
    return link_in(
        ada.browser.post(f"/projects/{project}/team/invitations/", {"invitation-role": role})
    )


def test_an_invitation_makes_an_account_and_works_once(ada, project):
    link, newcomer = invitation(ada, project), Client()
    assert newcomer.post(link, {"username": "bea", **PASSWORDS}, follow=True).status_code == 200
    assert {"user": "bea", "role": "reviewer"} in ada.all(f"projects/{project}/members/")
    assert Client().post(link, {"username": "cem", **PASSWORDS}).status_code == 404
    assert not User.objects.filter(username="cem").exists()


def test_an_invitation_expires_and_never_lowers_a_role(ada, project):
    ada.browser.post(invitation(ada, project, Role.VIEWER))
    assert ada.all(f"projects/{project}/members/") == [{"user": "ada", "role": "manager"}]
    link = invitation(ada, project)
    Invitation.objects.update(expires=timezone.now())
    assert Client().get(link).status_code == 404


def test_the_last_manager_cannot_leave(ada, project):
    answer = ada.send("POST", f"projects/{project}/members/", {"user": "ada", "role": "viewer"})
    assert "needs a manager" in answer.json["detail"]


def test_an_administrators_link_resets_a_password_once(ada):
    link = link_in(Member("root", is_superuser=True).browser.post("/people/", {"username": "ada"}))
    browser = Client()
    browser.post(browser.get(link).url, {f"new_{name}": value for name, value in PASSWORDS.items()})
    signing_in = {"username": "ada", "password": PASSWORDS["password1"]}
    assert browser.post("/accounts/login/", signing_in).status_code == 302
    assert "no longer works" in Client().get(link).text


def test_guessing_passwords_is_stopped(ada):
    answers = [
        Client().post("/accounts/login/", {"username": "ada", "password": "x"}) for _ in range(10)
    ]
    assert [answer.status_code for answer in answers[-2:]] == [200, 429]


def test_a_token_works_until_it_is_revoked(ada):
    page = ada.browser.post("/account/", {"token_name": "script"}).text
    script = Client(
        headers={"Authorization": f"Token {re.search('new-token.>([0-9a-f]+)', page)[1]}"}
    )
    assert script.get("/api/v1/projects/").status_code == 200
    ada.browser.post(f"/account/tokens/{ada.user.api_tokens.get(name='script').pk}/revoke/")
    assert script.get("/api/v1/projects/").status_code == 401


@pytest.mark.production
@pytest.mark.parametrize("kind", [Corpus, Project])
def test_deleting_can_be_undone_for_thirty_days(ada, project, kind):
    corpus = ada.upload(project, numbered(2))
    ada.save(state := ada.open(ada.sentence_ids(corpus)[0]))
    path = f"/corpora/{corpus}/" if kind is Corpus else f"/projects/{project}/"

    def delete(days_ago):
        ada.browser.post(f"{path}delete/")
        kind.objects.update(deleted=timezone.now() - timedelta(days=days_ago))
        purge_deleted()

    delete(days_ago=29)
    assert ada.send("GET", f"sentences/{state['id']}/").status == 404
    ada.browser.post(f"{path}restore/")
    assert ada.export(corpus, "status=approved") == conllu(*numbered(1))
    delete(days_ago=31)
    assert not kind.objects.exists() and not Revision.objects.exists()
