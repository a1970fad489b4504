from playwright.sync_api import expect

from tests.browser.chromium import serious_violations
from tests.browser.editor_page import wait_for_editor
from tests.classifiers.prodrop import clause, noun, story, verb, with_word


def test_a_detector_is_trained_overruled_with_one_key_and_applied(page, site):
    project = site.api.new_project(training_seconds=2)
    whole = clause(noun("kat", "Fem", "Nom"), verb("vide"), noun("zur", "Fem", "Acc"))
    corpus = site.api.upload(project, [with_word(whole, 1, deprel="obl"), *story(45)], "train")

    def click(role, name):
        page.get_by_role(role, name=name).first.click()

    page.goto(f"/projects/{project}/lab/")
    click("link", "Zero subjects")
    assert serious_violations(page) == []
    click("button", "Train")
    expect(page.locator('[data-table="scores"]')).to_contain_text("Majority class", timeout=120_000)

    click("link", "Likely errors")
    expect(page.locator(".case mark")).to_have_text("videt")
    assert serious_violations(page) == []
    click("link", "Open in the editor")
    wait_for_editor(page)
    expect(page.locator(".token.selected")).to_have_text("videt")
    page.keyboard.press("o")
    expect(page.get_by_text("“videt” has an expressed subject.")).to_be_visible()
    page.keyboard.press("Control+s")
    expect(page.get_by_text("Draft saved.")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name="None here")).to_be_visible()

    click("link", "Apply")
    page.get_by_label("Corpus").select_option(str(corpus))
    page.get_by_label("Insert the dropped pronouns").check()
    click("button", "Preview")
    click("button", "Apply 46 changes")
    expect(page.get_by_role("button", name="Revert")).to_be_visible()
    assert site.api.export(corpus, "status=approved").count("\n0.1\t") == 15

    click("link", "Check the doubtful cases")
    expect(page.get_by_role("heading", name="Detector 1")).to_be_visible()
