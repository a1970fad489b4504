"""A page is shown before its scripts arrive, and what a person does then must still count."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.editor_page import EditorPage
from tests.browser.slow_server import held_back
from tests.samples import conllu, numbered


@contextmanager
def before_the_scripts_arrive(page, address):
    with held_back(page, "**/js/api*.js"):
        page.goto(address, wait_until="commit")
        yield
        assert page.evaluate("document.readyState") != "complete"


def test_a_form_sent_early_reaches_the_api_and_not_the_address(page, site):
    address = f"/projects/{site.api.new_project()}/parse/"
    with before_the_scripts_arrive(page, address):
        page.get_by_role("textbox").fill("A private matter.")
        page.get_by_role("button", name="Parse").click()
    expect(page.get_by_role("alert")).to_contain_text("model")
    expect(page.get_by_role("textbox")).to_have_value("A private matter.")
    assert page.url == site.url + address


def test_a_file_chosen_early_is_offered_for_upload(page, site):
    file = {
        "name": "early.conllu",
        "mimeType": "text/plain",
        "buffer": conllu(*numbered(1)).encode(),
    }
    with before_the_scripts_arrive(page, f"/projects/{site.api.new_project()}/corpora/"):
        page.locator("input[type=file]").first.set_input_files(file)
    expect(page.locator("form.upload")).to_be_visible()


def test_a_fault_is_not_pointed_at_once_the_person_types_elsewhere(page, site):
    address = f"/projects/{site.api.new_project()}/search/?q=pattern {{ V -[obj]> X }}"
    with before_the_scripts_arrive(page, address):
        page.get_by_label("Cluster by").fill("X.")
    page.wait_for_load_state()
    page.keyboard.type("upos")
    expect(page.get_by_label("Cluster by")).to_have_value("X.upos")


@pytest.mark.parametrize(
    ("key", "typed", "column", "label"),
    [
        ("r", "parat", "deprel", "parataxis"),
        ("u", "int", "upos", "INTJ"),
        ("f", "mood=imp", "feats", "Mood=Imp"),
    ],
)
def test_a_list_opened_early_gains_the_labels(page, site, key, typed, column, label):
    editor = EditorPage(page, site.api)
    with held_back(page, "**/inventory/"):
        page.reload()
        editor.word(4).click()
        editor.press("Escape", key)
        page.keyboard.type(typed)
        expect(page.get_by_role("option")).to_have_text([f"{typed}Use it as typed"])
    expect(page.get_by_role("option").first).to_contain_text(label)
    editor.press("Enter")
    editor.save_draft()
    assert getattr(editor.saved().words[3], column) == label
