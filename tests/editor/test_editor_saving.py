"""Work survives reloads, outages and other people; sentences are split, merged and set aside."""

from playwright.sync_api import expect

from tests.browser.chromium import serious_violations
from tests.browser.editor_page import FEES, EditorPage
from tests.rich_samples import LIKE_EWT
from tests.samples import conllu, edited

ATTACHED = "0:root 3:det 1:obj 1:nmod 1:punct"


def test_work_survives_a_reload_and_a_dropped_connection(page, site):
    editor = EditorPage(page, site.api)
    editor.attach(4, 1)
    with page.expect_response("**/next/*"):
        page.reload()
    editor.sees("Your unsaved changes are back")
    page.context.set_offline(True)
    editor.press("Control+Enter")
    editor.sees("The server cannot be reached. Your work is kept")
    assert site.api.open(editor.ids[0])["status"] == "new"
    page.context.set_offline(False)
    expect(page.locator(".notices .notice")).to_have_count(0)
    assert (site.api.open(editor.ids[0])["status"], editor.saved_arcs()) == ("approved", ATTACHED)


def test_a_save_made_after_the_sign_in_expired_arrives_after_signing_in(page, site):
    editor = EditorPage(page, site.api)
    editor.attach(4, 1)
    page.context.clear_cookies()
    editor.press("Control+s")
    page.on("dialog", lambda leaving: leaving.accept())
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username").fill(site.username)
    page.get_by_label("Password").fill(site.password)
    editor.button("Sign in").click()
    editor.sees("Draft saved.")
    assert editor.saved_arcs() == ATTACHED


def test_a_conflict_merges_other_words_and_shows_the_clash(page, site):
    editor = EditorPage(page, site.api)
    editor.attach(4, 1)
    editor.attach(5, 3)
    theirs = edited(edited(conllu(FEES), 2, deprel="amod"), 5, head="4")
    site.api.save(site.api.open(editor.ids[0]), theirs, approve=False)
    editor.press("Control+Enter")
    dialog = page.get_by_role("dialog")
    review = page.get_by_role("link", name="Review it")
    review.or_(dialog).wait_for()
    if review.is_visible():  # the next sentence was at hand, so the editor had moved on
        review.click()
    dialog.get_by_label("punct of 4 today").check()
    assert serious_violations(page) == []
    editor.button("Merge").click()
    assert site.api.open(editor.ids[0])["conllu"] == theirs
    editor.save_draft()
    assert editor.saved_arcs() == "0:root 3:amod 1:obj 1:nmod 4:punct"


def test_history_shows_what_changed_and_restores_a_revision(page, site):
    editor = EditorPage(page, site.api)
    editor.attach(4, 1)
    editor.save_draft()
    editor.button("History").click()
    cells = page.get_by_role("dialog").get_by_role("cell")
    expect(cells).to_have_text(["4 today", "Head", "3 fee", "1 Pay"])
    editor.press("ArrowDown")
    editor.button("Restore this version").click()
    editor.save_draft()
    assert site.api.open(editor.ids[0])["conllu"] == conllu(FEES)


def test_a_sentence_is_split_merged_moved_and_excluded_with_its_edits(page, site):
    editor = EditorPage(page, site.api)
    editor.press("l")
    editor.enter("pay")
    editor.press("End", "ArrowLeft")
    editor.run("split the sentence")
    editor.button("Split").click()
    editor.sees("The sentence is split")
    texts = [row["text"] for row in site.api.sentences(editor.corpus)]
    assert texts == ["Pay the fee", "today .", "Sign here"]
    editor.run("merge with")
    editor.button("Merge").click()
    editor.sees("The two sentences are merged")
    editor.run("move to")
    editor.enter("test")
    editor.sees("now in test")
    editor.run("exclude")
    editor.sees("Excluded sentence 1")
    first, _ = site.api.sentences(editor.corpus)
    assert (first["status"], first["split"], first["text"]) == ("excluded", "test", FEES.text)
    assert editor.saved().words[0].lemma == "pay"


def test_a_version_from_before_a_split_comes_with_a_warning(page, site):
    editor = EditorPage(page, site.api)
    editor.press("End", "ArrowLeft")
    editor.run("split the sentence")
    editor.button("Split").click()
    editor.sees("The sentence is split")
    editor.button("History").click()
    page.get_by_role("listbox").select_option(index=1)
    editor.button("Restore this version").click()
    editor.sees("would repeat or drop text")


def test_after_a_colleagues_split_an_edit_waits_in_the_half_that_has_its_word(page, site):
    editor = EditorPage(page, site.api)
    editor.attach(2, 4)
    body = {"version": 1, "conllu": conllu(FEES), "before": 2}
    _, second = site.api.post(f"sentences/{editor.ids[0]}/split/", body)["sentences"]
    editor.press("Control+s")
    editor.sees("Your edits to its second half wait in the following sentence")
    editor.press("PageDown")
    editor.sees("Your other edits are kept")
    editor.save_draft()
    assert "1\tthe\t_\tDET\t_\t_\t3\tdet" in site.api.open(second["id"])["conllu"]


def test_the_comment_box_keeps_its_keys_and_a_merge_names_the_approval_it_ends(page, site):
    editor = EditorPage(page, site.api)
    site.api.save(site.api.open(editor.ids[1]))
    editor.open(editor.ids[0])
    editor.run("merge with")
    editor.sees("That sentence is approved")
    editor.press("Escape", "Shift+C")
    page.keyboard.type("Whose fee?")
    editor.press("Control+Enter")
    expect(page.locator(".thread")).to_contain_text("Whose fee?")
    assert site.api.open(editor.ids[0])["status"] == "new"


def test_derived_arcs_follow_an_edit_before_it_is_saved_and_one_undo_takes_both_back(page, site):
    editor = EditorPage(page, site.api, LIKE_EWT[:1])
    controlled = page.locator('[data-enhanced$="xsubj"]')
    expect(controlled).to_have_count(2)
    editor.label(4).click()
    editor.enter("advcl")
    expect(controlled).to_have_count(0)
    editor.press("Control+z")
    expect(controlled).to_have_count(2)
    editor.press("Control+y")
    editor.save_draft()
    assert editor.saved().words[0].deps == "2:nsubj"


def test_a_reply_that_is_half_written_outlives_one_in_another_thread(page, site):
    editor = EditorPage(page, site.api)
    for question in ("Whose fee?", "Which day?"):
        site.api.post(f"sentences/{editor.ids[0]}/threads/", {"text": question})
    editor.open(editor.ids[0])
    editor.button("Comments (2)").click()
    fee, day = (page.locator(".thread", has_text=word) for word in ("Whose fee?", "Which day?"))
    fee.get_by_label("Reply").fill("The hold")
    day.get_by_label("Reply").fill("Monday.")
    editor.press("Enter")
    expect(day).to_contain_text("Monday.")
    expect(day.get_by_label("Reply")).to_have_value("")
    expect(fee.get_by_label("Reply")).to_have_value("The hold")
