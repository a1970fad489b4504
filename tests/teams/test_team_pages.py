"""Review, comments, skipping and audits, as people meet them in the editor."""

from playwright.sync_api import expect

from tests.browser.editor_page import wait_for_editor
from tests.samples import numbered


def open_editor(page, address):
    page.goto(address)
    wait_for_editor(page)


def test_a_reviewer_sends_a_sentence_back_with_a_reason(page, site):
    project = site.api.new_project(require_review=True)
    [sentence] = site.api.sentence_ids(site.api.upload(project, numbered(1)))
    site.api.edit(sentence, 1)
    site.api.edit(sentence, 1, approve=False, lemma="article")
    open_editor(page, f"/sentences/{sentence}/")
    expect(page.get_by_text("Your draft is on top of an approval")).to_be_visible()
    page.get_by_role("button", name="Send back").click()
    page.get_by_label("What should they change?").fill("The number is a name.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Assigned to me")).to_be_visible()

    open_editor(page, f"/sentences/{sentence}/?panel=comments")
    expect(page.get_by_text("sent this back")).to_be_visible()
    expect(page.get_by_text("The number is a name.")).to_be_visible()
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator(".thread").get_by_role("button", name="Delete").click()
    expect(page.locator('[data-command="panel-Comments"]')).to_have_text("Comments")
    assert site.api.all(f"sentences/{sentence}/threads/") == []


def test_skip_moves_on_in_double_annotation(page, site):
    project = site.api.new_project(double_share=100, queue_order="file")
    first, second = site.api.sentence_ids(site.api.upload(project, numbered(2)))
    open_editor(page, f"/sentences/{first}/")
    page.get_by_role("button", name="Skip", exact=True).click()
    expect(page.locator(f'.editor[data-sentence="{second}"]')).to_be_visible()


def test_the_editor_says_where_in_an_audit_it_is(page, site):
    corpus = site.api.upload(site.api.new_project(), numbered(4), "test")
    audit = site.api.post(f"corpora/{corpus}/audits/", {"take": 1, "every": 2})["id"]
    page.goto(f"/audits/{audit}/")
    page.get_by_role("button", name="Correct in the editor").click()
    expect(page.get_by_text("Audit: sentence 1 of 2")).to_be_visible()
    page.get_by_role("button", name="Approve and next").click()
    expect(page.get_by_text("Audit: sentence 2 of 2")).to_be_visible()
