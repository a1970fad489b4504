"""A manager, two annotators and a reviewer go from invitation to release."""

import zipfile

import pytest
from playwright.sync_api import expect

from annotator.nlp.treebank.reading import read_file, read_text
from tests.browser.chromium import serious_violations
from tests.browser.editor_page import wait_for_editor
from tests.learning.short_statutes import STATUTES
from tests.reference import TREEBANKS


def legal_sentences():
    """Real ones where the reference treebanks are at hand."""
    path = TREEBANKS / "italian" / "legal-train.conllu"
    trees = read_file(path) if path.exists() else STATUTES
    return [tree for tree in trees if 6 < len(tree.words) < 14 and tree.words[0].deprel == "det"][
        :2
    ]


@pytest.fixture
def invite(page, browser, site):
    """Makes a link as the manager, and follows it as a newcomer in a browser of their own."""
    contexts = []

    def join(project, name, role):
        page.goto(f"/projects/{project}/team/members/")
        page.locator("[name=invitation-role]").select_option(label=role)
        page.get_by_role("button", name="Make an invitation link").click()
        contexts.append(browser.new_context(base_url=site.url))
        theirs = contexts[-1].new_page()
        theirs.goto(page.locator("#link").inner_text())
        theirs.get_by_label("Username").fill(name)
        for field in ("password1", "password2"):
            theirs.locator(f"[name={field}]").fill(f"a phrase for {name} alone")
        theirs.get_by_role("button", name="Create my account and join").click()
        expect(theirs.get_by_text("Welcome to")).to_be_visible()
        return theirs

    yield join
    for context in contexts:
        context.close()


def annotate(page, ids, first_relation=None):
    page.get_by_role("link", name="Correct", exact=True).click()
    wait_for_editor(page)
    for sentence in ids:
        expect(page.locator(f'.editor[data-sentence="{sentence}"]')).to_be_visible()
        expect(page.get_by_text("this is your own copy")).to_be_visible()
        expect(page.locator('[data-label="1"]')).to_have_text("det")
        if first_relation:
            page.locator('[data-label="1"]').click()
            page.keyboard.type(first_relation)
            page.keyboard.press("Enter")
        page.wait_for_timeout(400)  # a quicker approval would count as a double press
        page.get_by_role("button", name="Approve and next").click()
    expect(page.get_by_text("That was the last sentence")).to_be_visible()


def test_a_team_goes_from_invitation_to_release(page, site, invite):
    gold = legal_sentences()
    project = site.api.new_project(language="it", queue_order="file")
    ids = site.api.sentence_ids(site.api.upload(project, gold, domain="legal"))
    page.goto(f"/projects/{project}/settings/teamwork/")
    page.get_by_label("A correction trains only after").check()
    page.get_by_label("Share of sentences").fill("100")
    page.get_by_label("Guidelines", exact=True).fill("Articles are **determiners**.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    first, second = invite(project, "first", "Annotator"), invite(project, "second", "Annotator")
    reviewer = invite(project, "checker", "Reviewer")

    annotate(first, ids, first_relation="amod")
    annotate(second, ids)
    second.get_by_role("button", name="Guidelines").click()
    expect(second.get_by_text("Articles are determiners.")).to_be_visible()
    second.get_by_role("button", name="Comments").click()
    second.get_by_label("New comment").fill("Is this a whole sentence?")
    second.get_by_label("Flag it for a reviewer").check()
    second.get_by_role("button", name="Comment", exact=True).click()
    expect(second.get_by_role("button", name="Comments (1)")).to_be_visible()
    assert serious_violations(second) == []

    reviewer.reload()
    expect(reviewer.get_by_text("Is this a whole sentence?")).to_be_visible()
    reviewer.get_by_role("link", name="Adjudicate").click()
    for sentence in ids:
        expect(reviewer.locator(f'[data-sentence="{sentence}"] [aria-pressed]')).to_have_count(2)
        assert serious_violations(reviewer) == []
        reviewer.keyboard.press("2")
        reviewer.keyboard.press("Enter")
    expect(reviewer.get_by_role("heading", name="Threads and flags")).to_be_visible()
    reviewer.get_by_role("link", name="Agreement").click()
    expect(reviewer.get_by_text("LAS").first).to_be_visible()

    page.goto(f"/projects/{project}/releases/")
    page.get_by_label("Name", exact=True).fill("1.0")
    page.get_by_role("button", name="Make the release").click()
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download 1.0").click(timeout=120_000)
    with zipfile.ZipFile(download.value.path()) as release:
        (train,) = (name for name in release.namelist() if name.endswith("-ud-train.conllu"))
        released = read_text(release.read(train).decode())
    assert [tree.tokens for tree in released] == [tree.tokens for tree in gold]


def test_a_reviewer_mends_an_approved_tree_and_accepts_it(page, site):
    project = site.api.new_project(require_review=True)
    corpus = site.api.upload(project, legal_sentences()[:1])
    site.api.save(site.api.open(*site.api.sentence_ids(corpus)))
    page.goto(f"/projects/{project}/team/")
    page.get_by_role("link", name="Review", exact=True).click()
    wait_for_editor(page)
    page.locator('[data-label="1"]').click()
    page.keyboard.type("amod")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 of 1 in")).to_be_visible()
    page.get_by_role("button", name="Accept and next").click()
    expect(page.get_by_text("That was the last in To review.")).to_be_visible()
    (reviewed,) = read_text(site.api.export(corpus, "status=reviewed"))
    assert reviewed.words[0].deprel == "amod"
