"""Members, password resets and the admin keep people's access as they intended."""

import re

import pytest
from django.test import Client
from django.utils import timezone

from annotator.accounts.models import Invitation, Project, Role
from annotator.publishing.models import Release
from tests.in_process import Member


@pytest.fixture
def root(ada):
    return Member("root", is_superuser=True, is_staff=True).browser


def test_adding_a_member_again_does_not_demote_them(ada, member, project):
    member("bea", "reviewer")
    page, form = f"/projects/{project}/team/members/", {"user": "bea", "role": Role.ANNOTATOR}
    assert "already a member, as reviewer" in ada.browser.post(page, form, follow=True).text
    assert ada.all(f"projects/{project}/members/")[1]["role"] == "reviewer"
    ada.browser.post(page, form | {"change": ""})
    assert ada.all(f"projects/{project}/members/")[1]["role"] == "annotator"


def test_reloading_after_an_invitation_makes_no_second_one(ada, project):
    page = ada.browser.get(f"/projects/{project}/team/members/").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    form = {"csrfmiddlewaretoken": token, "invitation-role": Role.VIEWER}
    for _ in range(2):
        assert 'id="link"' in ada.browser.post(f"/projects/{project}/team/invitations/", form).text
    assert Invitation.objects.count() == 1


def test_a_reset_lifts_the_lock_out_revokes_tokens_and_says_so(ada, root, settings):
    settings.AXES_FAILURE_LIMIT = 2
    visitor, password = Client(), "a long enough phrase"

    def sign_in():
        return visitor.post("/accounts/login/", {"username": "ada", "password": password})

    assert [sign_in().status_code for _ in range(2)] == [200, 429]
    link = re.search('id="link">(.*?)<', root.post("/people/", {"username": "ada"}).text)[1]
    form = {"new_password1": password, "new_password2": password}
    page = visitor.post(visitor.get(link).url, form, follow=True).text
    assert "Your new password is set" in page and "API tokens no longer work" in page
    assert ada.send("GET", "projects/").status == 401
    assert sign_in().status_code == 302


def test_the_admin_cannot_remove_a_projects_only_manager(ada, root, project):
    page = root.get(f"/admin/annotator/project/{project}/change/").text
    assert "memberships-0-DELETE" not in page and f"/projects/{project}/team/members/" in page
    assert root.get(f"/admin/annotator/user/{ada.user.pk}/delete/").status_code == 403


def test_the_admin_marks_deleted_projects_and_links_to_no_stored_file(ada, root, project):
    Project.objects.update(deleted=timezone.now())
    assert "Deleted. It can be restored" in root.get("/admin/annotator/project/").text
    counts = {"size": 0, "errors": 0, "warnings": 0, "left_out": 0, "statistics": {}}
    made = Release.objects.create(project_id=project, file="stored.zip", author=ada.user, **counts)
    page = root.get(f"/admin/annotator/release/{made.pk}/change/")
    assert page.status_code == 200 and "stored.zip" not in page.text
