"""Searching, fixing everywhere and mining errors, as a person does them."""

from playwright.sync_api import expect

from tests.browser.chromium import next_page, serious_violations
from tests.browser.editor_page import EditorPage, wait_for_editor
from tests.samples import conllu, tree

TREES = [
    tree(f"{verb}/VERB/0/root {word}/{tag}/1/obj")
    for verb, word, tag in [
        ("Tell", "him", "PRON"),
        ("Ask", "him", "PRON"),
        ("Pay", "him", "PRON"),
        ("Pay", "<b>", "SYM"),
    ]
]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_search_is_mended_clustered_and_followed_to_the_editor_and_back(page, site):
    editor = EditorPage(page, site.api, TREES)
    with next_page(page):
        page.get_by_role("link", name="Search", exact=True).click()
    field = page.get_by_label("Words, or a Grew pattern")
    field.fill("pattern { V -[obj]> X }")
    with next_page(page):
        field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("pattern:1:18")

    field.fill("pattern { V -[obj]-> X }")
    page.get_by_label("Cluster by").fill("X.upos")
    with next_page(page):
        press(page, "Search")
    expect(page.locator("[data-count]")).to_contain_text("4 matches")
    with next_page(page):
        page.get_by_role("row", name="SYM").get_by_role("link").click()
    expect(page.locator(".sample mark")).to_have_text(["Pay", "<b>"])
    expect(page.locator(".sample .label.selected")).to_have_text("obj")
    assert serious_violations(page) == []

    page.get_by_label("View").select_option("Concordance")
    field.fill("him")
    with next_page(page):
        field.press("Enter")
    page.locator(".concordance a").nth(1).click()
    wait_for_editor(page)
    expect(page.locator(".inspector")).to_contain_text("Word 2")
    editor.press("k", "ArrowLeft")
    with page.expect_popup() as opened:
        editor.press("/")
    expect(opened.value.locator(".sample mark")).to_have_text(["Ask", "him"])


def test_a_correction_is_repeated_elsewhere_and_taken_back(page, site):
    editor = EditorPage(page, site.api, TREES)
    editor.press("End", "r")
    editor.enter("iobj")
    with page.expect_popup() as opened:
        press(page, "2 more like this")
    batch = opened.value
    batch.wait_for_url("**/batches/*/")
    batch.get_by_label("Make this change").first.uncheck()
    expect(batch.get_by_role("link", name="1 unticked")).to_be_visible()
    assert serious_violations(batch) == []
    press(batch, "Apply 1 change")
    expect(batch.get_by_role("link", name="1 applied")).to_be_visible()
    assert [editor.saved_arcs(n) for n in (1, 2)] == ["0:root 1:obj", "0:root 1:iobj"]

    batch.on("dialog", lambda dialog: dialog.accept())
    press(batch, "Revert")
    expect(batch.get_by_role("link", name="1 reverted")).to_be_visible()
    assert site.api.export(editor.corpus) == conllu(*TREES)


def test_a_rule_joins_the_cascade_once_its_fault_is_mended(page, site):
    page.goto(f"/projects/{site.api.new_project()}/cascade/")
    press(page, "Add a rule")
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("pattern { X [Frequency=0] } commands { Y.upos = X }")
    press(dialog, "Save")
    expect(dialog.get_by_role("alert")).to_contain_text("the pattern has no Y")
    page.keyboard.type("X")  # over the fault, which is selected
    press(dialog, "Save")
    expect(page.locator("[data-rule]")).to_contain_text("X.upos = X")
    press(page, "Turn off")
    expect(page.locator("[data-rule] .badge")).to_have_text("off")
    assert serious_violations(page) == []


def test_an_odd_arc_is_a_suspect_and_shows_among_precedents_and_relations(page, site):
    project = site.api.new_project(training_seconds=2)
    words = "Tell/VERB/0/root him/PRON/1/{} {}/ADV/1/advmod"
    endings = [("iobj", "now"), ("iobj", "so"), ("iobj", "why"), ("obl", "soon")]
    site.api.upload(project, [tree(words.format(*each)) for each in endings], "train")
    page.goto(f"/projects/{project}/suspects/")
    press(page, "Look for errors")
    suspect = page.locator("[data-suspect]")
    expect(suspect).to_contain_text("another way 3 times", timeout=120_000)
    expect(suspect.locator("svg")).to_be_visible()
    press(page, "It is right: dismiss")
    expect(suspect).to_have_count(0)

    page.get_by_role("link", name="Relations").click()
    relation = page.get_by_role("link", name="obl", exact=True)
    relation.click()
    expect(relation).to_have_attribute("aria-current", "true")
    page.get_by_role("row", name="VERB").get_by_role("link").last.click()
    page.get_by_role("link", name="Open in the editor").click()
    wait_for_editor(page)
    press(page, "Precedents")
    page.locator('[data-word="2"]').click()
    expect(page.get_by_role("link", name="iobj of VERB")).to_contain_text("3")
