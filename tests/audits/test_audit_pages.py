"""A manager audits a corpus in a workbook, updates it from a file, and releases it."""

import zipfile
from pathlib import Path

from playwright.sync_api import expect

from tests.audits.workbooks import as_csv, rows_of, type_in
from tests.browser.chromium import serious_violations
from tests.learning.short_statutes import TEST
from tests.samples import conllu, edited

TREES = TEST[:8]


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return Path(started.value.path())


def preview(page, name, content):
    page.get_by_label("File").set_input_files({"name": name, "mimeType": "", "buffer": content})
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("Nothing is saved yet").wait_for()


def test_from_a_sample_to_a_release(page, site):
    project = site.api.new_project()
    corpus = site.api.upload(project, TREES)

    page.goto(f"/projects/{project}/audits/")
    page.get_by_label("Consecutive sentences").fill("2")
    page.get_by_label("In every").fill("4")
    page.get_by_role("button", name="Draw").click()
    rows = rows_of(download(page, "Download the workbook").read_bytes())
    type_in(rows, rows[1][2], "DEPREL corrected", "dep")
    page.get_by_role("button", name="Import a workbook").click()
    preview(page, "sample.csv", as_csv(rows, ";"))
    page.get_by_text("The tree", exact=True).click()
    expect(page.locator(".comparison svg")).to_be_visible()
    assert serious_violations(page) == []
    page.get_by_role("link", name="Not marked").click()
    page.get_by_role("button", name="Tick all", exact=True).click()
    page.get_by_role("button", name="Apply 4 changes").click()
    page.get_by_text("Saved 4 changes").wait_for()
    page.get_by_role("link", name="Back to the audit").click()
    words = len(rows) - 1
    las = page.locator("[data-table=estimate] tbody tr").first
    expect(las).to_contain_text(f"{100 * (words - 1) / words:.2f}")

    page.goto(f"/corpora/{corpus}/revise/")
    copy = "".join(edited(conllu(tree), 1, lemma="elsewhere") for tree in TREES)
    preview(page, "newer.conllu", copy.encode())
    page.get_by_label("Approve the changed sentences").check()
    page.get_by_role("button", name="Apply 8 changes").click()
    page.get_by_text("Saved 8 changes").wait_for()

    page.goto(f"/projects/{project}/releases/")
    page.get_by_label("Name", exact=True).fill("1.0")
    page.get_by_role("button", name="Make the release").click()
    archive = zipfile.ZipFile(download(page, "Download 1.0"))
    train = archive.read("UD_English-Trial/en_trial-ud-train.conllu").decode()
    assert (train.count("\telsewhere\t"), train.count("\tdep\t")) == (8, 1)
