"""Annotating frames by keyboard, and reading them as a table."""

from playwright.sync_api import expect

from tests.browser.chromium import serious_violations
from tests.browser.editor_page import EditorPage
from tests.frames.norms import norm


def test_a_frame_is_made_by_keyboard_outlasts_a_deleted_word_and_fills_the_table(page, site):
    editor = EditorPage(page, site.api, [norm("tenants", "shall", "not")])
    page.goto(f"/projects/{editor.project}/frames/")
    page.get_by_role("button", name="Add the deontic starter set").click()
    expect(page.get_by_role("link", name="Prohibition")).to_be_visible()
    editor.open(editor.ids[0])
    editor.sees("This sentence has no frames.")

    editor.press("Home", "ArrowRight", "ArrowRight", "k", "ArrowRight", "q")
    editor.enter("Prohibition")
    editor.press("Home", "ArrowRight", "a")
    editor.enter("Party")
    editor.press("End", "ArrowLeft", "k", "ArrowLeft", "b")
    editor.enter("Action")
    editor.press("Shift+Y")
    editor.enter("Authority")
    editor.enter("DNI")
    frame = page.locator("[data-frame=Prohibition]")
    expect(frame.locator("dd span")).to_contain_text(["The tenants", "pay fees", "unexpressed"])
    assert serious_violations(page) == []

    editor.press("Home", "Shift+Delete")
    editor.save_draft()
    page.goto(f"/projects/{editor.project}/frames/")
    cells = page.locator(".norms tbody td")
    expect(cells).to_contain_text(["tenants", "must not", "pay fees", "Prohibition"])
    expect(cells.first).to_have_text("tenants")
    assert serious_violations(page) == []


def test_a_listed_trigger_is_suggested_and_taken_with_one_key(page, site):
    editor = EditorPage(page, site.api, [norm("banks", "may")])
    frame_type = {"name": "Permission", "lemmas": "may"}
    site.api.post(f"projects/{editor.project}/frame-types/", frame_type)
    editor.open(editor.ids[0])
    expect(page.locator(".frame.suggested")).to_contain_text("Permission: may")
    editor.press("y")
    editor.save_draft()
    (frame,) = site.api.all(f"sentences/{editor.ids[0]}/frames/")
    assert (frame["name"], frame["trigger"]) == ("Permission", [3])
