"""The whole loop in a browser, on a running site with real workers."""

import re

import pytest
from playwright.sync_api import expect

from annotator.nlp.treebank.reading import read_file, read_sentence
from tests.awkward_files import CLEAN
from tests.browser.chromium import serious_violations
from tests.browser.editor_page import wait_for_editor
from tests.learning.short_statutes import EVERYDAY, STATUTES, TEST
from tests.reference import TREEBANKS, needs_treebanks
from tests.samples import blanked, conllu

pytestmark = pytest.mark.production


def italian():
    names = ("general-train", "legal-test", "legal-train")
    return [read_file(TREEBANKS / "italian" / f"{name}.conllu") for name in names]


def english():
    return EVERYDAY, TEST, STATUTES


def choose_file(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("#upload input[type=file]").set_input_files(file)


def upload(page, name, trees, domain):
    """The role is guessed from the file's name."""
    choose_file(page, f"{name}.conllu", conllu(*trees).encode())
    page.get_by_label("Domain").fill(domain)
    page.get_by_role("button", name="Upload").click()
    expect(page.locator("form.upload")).to_have_count(0, timeout=180_000)
    return page.locator("[data-corpus]", has_text=name).get_attribute("data-corpus")


def dashboard(page, project):
    page.goto(f"/projects/{project}/accuracy/")
    serving = int(page.locator("#serving").get_attribute("data-model"))
    return serving, float(page.locator('[data-domain="legal"] [data-las]').inner_text())


def correct_in_editor(page, api, sentence, gold):
    """Re-attach and relabel one wrong word by pointer, then type the rest of the gold tree."""
    proposed = read_sentence(api.open(sentence)["conllu"])
    word = next(
        w
        for w, guess in zip(gold.words, proposed.words, strict=True)
        if "0" != w.head != guess.head
    )
    page.goto(f"/sentences/{sentence}/")
    wait_for_editor(page)
    page.locator(f'[data-word="{word.id}"]').click()
    page.locator(f'[data-word="{word.head}"]').click()
    page.locator(f'[data-label="{word.id}"]').click()
    page.keyboard.type(word.deprel)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="CoNLL-U", exact=True).click()
    text = page.get_by_role("textbox", name="CoNLL-U text")
    edited = read_sentence(text.input_value()).words[int(word.id) - 1]
    assert (edited.head, edited.deprel) == (word.head, word.deprel)
    text.fill(conllu(gold))
    page.get_by_role("button", name="Approve and next").click()
    expect(page.get_by_text(re.compile("Approved sentence"))).to_be_visible()


def has_a_wrong_head(api, row, gold):
    proposed = read_sentence(api.open(row["id"])["conllu"])
    return any(
        "0" != w.head != guess.head for w, guess in zip(gold.words, proposed.words, strict=True)
    )


@pytest.mark.parametrize("data", [pytest.param(italian, marks=needs_treebanks), english])
def test_corrections_raise_the_legal_score_on_the_dashboard(page, site, data):
    general, legal_test, legal = data()
    api = site.api
    project = api.new_project(training_seconds=15)
    page.goto(f"/projects/{project}/corpora/")
    upload(page, "legal-test", legal_test, "legal")
    upload(page, "general-train", general, "general")
    corpus = upload(page, "legal-text", blanked(legal), "legal")
    api.work(project)
    first_model, first_score = dashboard(page, project)

    rows = api.sentences(corpus)
    pairs = enumerate(zip(rows, legal, strict=True))
    chosen = next(
        at for at, (row, gold) in pairs if len(gold.words) < 15 and has_a_wrong_head(api, row, gold)
    )
    correct_in_editor(page, api, rows[chosen]["id"], legal[chosen])
    page.goto("about:blank")
    api.approve_all(rows[:chosen] + rows[chosen + 1 :], legal[:chosen] + legal[chosen + 1 :])
    api.work(project)

    newer_model, newer_score = dashboard(page, project)
    assert newer_model > first_model and newer_score > first_score
    expect(page.locator("#curve-chart[data-points]")).to_be_visible()
    assert api.export(corpus) == conllu(*legal)

    page.get_by_role("link", name="Lab", exact=True).click()
    page.get_by_role("link", name="Parse", exact=True).click()
    page.get_by_role("textbox").fill(legal[chosen].text)
    page.get_by_role("button", name="Parse").click()
    expect(page.locator("#trees svg").first).to_be_visible()
    assert serious_violations(page) == []
    page.get_by_role("link", name="Accuracy", exact=True).click()
    page.get_by_role("link", name="Models", exact=True).click()
    expect(page.locator("[data-model]", has_text="serving")).to_have_count(1)
    assert serious_violations(page) == []


def test_a_dropped_file_that_is_refused_can_be_mended_and_sent_again(page, site):
    project = site.api.new_project()
    page.goto(f"/projects/{project}/corpora/")
    dropped = page.evaluate_handle(
        """bytes => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "old.conllu"));
          return transfer;
        }""",
        list(CLEAN.encode("latin-1")),
    )
    page.dispatch_event(".dropzone", "drop", {"dataTransfer": dropped})
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_role("alert")).to_contain_text("old.conllu:2: the file is not UTF-8")
    page.get_by_label("Encoding").fill("latin-1")
    page.get_by_role("button", name="Upload").click()
    page.get_by_role("link", name="old", exact=True).click()
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("dialog").get_by_role("button", name="Download").click()
    assert download.value.path().read_text() == CLEAN
