"""From a question about some rulings to a spreadsheet, on the guided page."""

import csv

from playwright.sync_api import expect

from tests.browser.chromium import serious_violations
from tests.extraction.rulings import rulings


def judge(page, keys):
    for key in keys:
        with page.expect_response(lambda answer: answer.request.method == "POST"):
            page.keyboard.press(key)


def go_on(page, step):
    page.get_by_role("link", name=f"Next: {step}").click()
    page.wait_for_url(f"**?step={step.lower()}")


def test_marks_lead_to_a_drafted_rule_and_a_table_without_the_rejected_row(page, site):
    project = site.api.new_project(language="it")
    site.api.upload(project, rulings())
    page.goto(f"/projects/{project}/lab/")
    page.get_by_role("link", name="Extraction").click()
    page.wait_for_url("**/extraction/")
    page.get_by_label("What do you want").fill("The offence")
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/topics/*/")
    judge(page, "nynnynnyn")

    go_on(page, "Query")
    expect(page.get_by_role("checkbox", name="maggiori")).to_be_checked()
    go_on(page, "Rank")
    expect(page.locator("[data-row]").nth(3)).to_contain_text("maggiori interessi")  # never marked
    go_on(page, "Explore")
    assert serious_violations(page) == []
    page.get_by_role("button", name="maggiori, erogati").click()
    page.get_by_role("link", name="Draft a rule").click()
    expect(page.locator("#match-count")).to_have_text("3 matches in 3 sentences")

    rule = page.get_by_label("New rule")
    rule.fill('"maggiori CATGR(N"')
    expect(page.locator("#match-count")).to_contain_text("At character 11")
    rule.fill('"maggiori CATGR(N)"')
    expect(page.locator("#match-count")).to_have_text("4 matches in 4 sentences")
    rule.press("Enter")
    expect(page.get_by_role("link", name="Rows")).to_be_visible()

    go_on(page, "Table")
    judge(page, "yn")
    assert serious_violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["document"], row["text"]) for row in rows] == [
        ("ruling-1", "maggiori compensi"),
        ("ruling-3", "Maggiori compensi"),
        ("ruling-4", "maggiori interessi"),
    ]
