from django.contrib import admin
from django.core.management import call_command
from django.urls import reverse

from tests.in_process import Member
from tests.samples import tree

MARKUP = "<img src=x onerror=alert(1)>"


def test_markup_in_names_and_words_stays_text(ada):
    project = ada.new_project(name=MARKUP, guidelines=f"{MARKUP} [a](javascript:alert(1))")
    word = "<img>/<img>/0/<img>"
    corpus = ada.upload(project, [tree(word)], "train", name=MARKUP, domain=MARKUP)
    pages = ["/", f"/corpora/{corpus}/"]
    pages += [
        f"/projects/{project}/{page}/" for page in ("corpora", "guidelines", "settings/labels")
    ]
    for page in pages:
        html = ada.browser.get(page).text
        assert "&lt;img" in html, page
        assert not any(live in html for live in ("<img src=x", "<img>", 'href="javascript')), page


def test_a_label_can_be_described_and_forbidden(ada, project):
    (sentence,) = ada.sentence_ids(ada.upload(project, [tree("Go/VERB/0/root on/ADV/1/dep")]))
    labels = f"/projects/{project}/settings/labels/"
    ada.browser.post(
        labels, {"column": "deprel", "value": "root", "description": "Top", "allowed": "on"}
    )
    ada.browser.post(labels, {"column": "deprel", "value": "dep"})
    offered = {
        each["value"]: each["description"]
        for each in ada.get(f"projects/{project}/inventory/")["deprel"]
    }
    assert offered["root"] == "Top" and "dep" not in offered
    checked = ada.post(f"sentences/{sentence}/check/", {"conllu": ada.open(sentence)["conllu"]})
    assert "dep is not allowed" in checked["problems"][0]["message"]


def test_django_admin_shows_every_model_and_changes_no_annotation(ada, project):
    (sentence,) = ada.sentence_ids(ada.upload(project, [tree("Go/VERB/0/root")]))
    browser = Member("root", is_superuser=True, is_staff=True).browser
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert browser.get(reverse(f"{name}_changelist")).status_code == 200
        if row := model.objects.first():
            assert browser.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200
    assert f"/projects/{project}/accuracy/" in browser.get("/admin/annotator/project/").text
    for action in ("change", "delete"):
        assert browser.post(f"/admin/annotator/sentence/{sentence}/{action}/").status_code == 403


def test_the_openapi_schema_is_complete_and_its_page_is_local(ada, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", file=tmp_path / "schema.yml")
    assert "/api/v1/sentences/{id}/" in ada.browser.get("/api/v1/schema/").text
    assert "https://" not in ada.browser.get("/api/v1/docs/").text
