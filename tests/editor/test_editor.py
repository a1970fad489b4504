"""Every kind of edit, by mouse and by keyboard, as it reaches the server."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from annotator.demo.trees import demo_trees
from tests.browser.chromium import serious_violations
from tests.browser.editor_page import FEES, EditorPage
from tests.samples import conllu, edited, tree


def test_a_newcomer_corrects_and_approves_with_the_mouse(page, site):
    editor = EditorPage(page, site.api)
    editor.attach(4, 1)
    editor.label(4).click()
    page.keyboard.type("ob")
    page.get_by_role("option").get_by_text("obl", exact=True).click()
    editor.button("Approve and next").dblclick()
    editor.sees("Approved sentence 1")
    expect(editor.word(1)).to_have_text("Sign")
    assert site.api.open(editor.ids[0])["conllu"] == edited(conllu(FEES), 4, head="1", deprel="obl")
    assert [row["status"] for row in site.api.sentences(editor.corpus)] == ["approved", "new"]

    page.go_back()
    editor.word(3).drag_to(editor.word(2))
    editor.sees("“the” and “fee” swapped roles")
    editor.word(4).click()
    editor.button("Make it the root").click()
    editor.save_draft()
    assert editor.saved_arcs() == "4:obl 1:obj 2:det 0:root 1:punct"


def test_an_unparsed_sentence_is_annotated_by_keys_alone(page, site):
    editor = EditorPage(page, site.api, [tree("Sign here")])
    editor.sees("more approvals until the first model")
    editor.press("Control+Enter")
    editor.sees("Not saved. Word 1 has no head.")
    editor.press("0", "Delete", "u")
    editor.enter("verb")
    editor.press("f")
    editor.enter("Number=Sing")
    editor.enter("mood=imp")
    editor.press("Enter")
    for key, text in [("l", "sign"), ("x", "VBP"), ("x", "VB")]:
        editor.press(key)
        editor.enter(text)
    editor.press("n", "h", "a")
    editor.enter("advm")
    editor.press("Control+Enter")
    editor.sees("That was the last sentence")
    assert editor.saved_arcs() == "0:root 1:advmod"
    assert editor.saved().words[0][2:6] == ("sign", "VERB", "VB", "Mood=Imp|Number=Sing")


def test_words_tokens_and_enhanced_arcs_are_edited_by_keys(page, site):
    editor = EditorPage(
        page, site.api, [tree("Dont/VERB/0/root goaway/VERB/1/xcomp", "# text = x")]
    )
    editor.press("t")
    page.get_by_label("Its words").fill("Do not")
    editor.press("Enter", "End", "s")
    page.get_by_label("Put a space").fill("go away")
    editor.press("Enter", "End", "i")
    editor.enter("now")
    editor.run("empty node after")
    editor.press("e", "0")
    editor.enter("root")
    editor.press("c")
    page.get_by_label("One comment").press("Control+End")
    page.keyboard.type("\nchecked")
    editor.press("Control+Enter")
    editor.save_draft()
    saved = editor.saved()
    assert [
        f"{token.id} {token.form}" for token in saved.tokens
    ] == "1-2 Dont, 1 Do, 2 not, 3 go, 4 away, 5 now, 5.1 _".split(", ")
    assert saved.comments == ("# text = Dont goaway now", "# checked")
    assert saved.tokens[-1].deps == "0:root"


def test_all_views_edit_one_sentence_with_one_undo_history(page, site):
    editor = EditorPage(page, site.api)
    editor.button("Tree").click()
    editor.attach(4, 1)
    editor.button("Table").click()
    page.locator('td[data-of="3"][data-cell="lemma"]').click()
    editor.enter("fee")
    assert serious_violations(page) == []
    editor.button("CoNLL-U").click()
    text = page.get_by_label("CoNLL-U text")
    expected = edited(edited(conllu(FEES), 4, head="1"), 3, lemma="fee")
    expect(text).to_have_value(expected)
    text.fill(expected + "half a line")
    editor.sees("Line 9: expected 10 columns")
    page.reload()
    expect(text).to_have_value(expected + "half a line")
    text.fill(expected.replace("nmod", "obl"))
    editor.press("Control+z")
    expect(text).to_have_value(expected)
    editor.press("Control+z")
    expect(text).to_have_value(conllu(FEES))


def test_a_broken_upload_is_mended_and_warnings_show_at_their_word(page, site):
    broken = tree("Pay/VERB/0/root the/DET/3/det fee/NOUN/2/obj now/NOUN/9/advmod")
    editor = EditorPage(page, site.api, [broken])
    editor.press("Control+s")
    editor.sees("Not saved. The heads form a cycle")
    editor.attach(3, 1)
    editor.attach(4, 1)
    expect(page.locator('.node:has([data-word="4"]) .flag')).to_contain_text("advmod")
    editor.press("Control+Enter")
    editor.sees("That was the last sentence")
    assert editor.saved_arcs() == "0:root 3:det 1:obj 1:advmod"


def test_a_long_right_to_left_sentence_can_be_crossed_and_folded(page, site):
    heads = {n: n - n % 10 if n > 10 and n % 10 else 1 for n in range(2, 121)}
    words = " ".join(f"מילה{n}/NOUN/{head}/nmod" for n, head in heads.items())
    editor = EditorPage(page, site.api, [tree(f"ראש/VERB/0/root {words}")])
    assert editor.word(1).bounding_box()["x"] > editor.word(2).bounding_box()["x"]
    editor.press("End")
    expect(editor.word(120)).to_be_in_viewport()
    page.locator(".edge-name.selected").click()
    expect(editor.word(1)).to_be_in_viewport()
    editor.attach(2, 65)
    expect(editor.word(2).locator("text")).to_be_visible()
    editor.press("ArrowUp", "ArrowUp", "z")
    expect(page.locator("[data-word]")).to_have_count(110)
    editor.save_draft()
    assert editor.saved().words[1].head == "65"


def test_the_first_model_is_offered_keeps_what_the_person_did_and_asks_questions(page, site):
    editor = EditorPage(page, site.api, [FEES.without_annotation()])
    editor.attach(4, 1)
    editor.enter("obl")
    site.api.upload(editor.project, demo_trees("everyday-train"), "train")
    offer = page.get_by_role("button", name="Model 1 is ready")
    offer.wait_for(timeout=180_000)
    expect(page.locator("[data-label]")).to_have_count(1)
    offer.click()
    editor.sees("Parsed by model 1")
    expect(page.locator("[data-label]")).to_have_count(5)
    expect(page.locator(".guess[aria-pressed]")).to_have_count(3)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert serious_violations(page) == []
    editor.press("Control+Enter")
    editor.sees("That was the last sentence")
    assert editor.saved_arcs().split()[3] == "1:obl"

    odd = [tree(f"Who{n} may say what or why not") for n in range(8)]
    site.api.upload(editor.project, odd)
    site.api.work(editor.project)
    page.goto(f"/projects/{editor.project}/questions/")
    editor.sees("learns from 0 answers")
    assert serious_violations(page) == []
    asked = page.get_by_role("link", name="Correct the whole sentence").get_attribute("href")
    editor.press("1")
    editor.sees("learns from 1 answer")
    editor.press("u")
    editor.sees("learns from 0 answers")
    page.locator(".text span:not(.asked)").first.click()
    page.get_by_label("Relation").fill("odd")
    editor.press("Enter")
    editor.sees("learns from 1 answer")
    page.goto(asked)
    editor.sees("1 arc from answers")
    expect(editor.label(asked.rpartition("=")[2])).to_have_text("odd")


def test_keys_can_be_rebound_and_dialogs_are_accessible(page, site):
    editor = EditorPage(page, site.api)
    for key, role in [("r", "listbox"), (".", "listbox"), ("t", "textbox"), ("Shift+H", "figure")]:
        editor.press(key)
        page.get_by_role("dialog").get_by_role(role).first.wait_for()
        assert serious_violations(page) == []
        editor.press("Escape")
    editor.press("?")
    assert serious_violations(page) == []
    page.get_by_role("button", name="Approve and go to the next").click()
    editor.press("F2")
    editor.open(editor.ids[0])
    editor.press("F2")
    editor.sees("Approved sentence 1")


def test_a_tree_exports_as_svg_png_and_latex_with_its_words_as_text(page, site):
    editor = EditorPage(page, site.api, [tree("<b>&/X/0/root 5%/NUM/1/nummod")])
    files = {}
    for kind in ("SVG", "PNG", "LaTeX"):
        with page.expect_download() as download:
            editor.run(f"export {kind}")
        files[kind] = download.value.path().read_bytes()
    assert "<b>&" in ElementTree.fromstring(files["SVG"]).itertext()
    assert files["PNG"].startswith(b"\x89PNG")
    assert rb"\& 5\%" in files["LaTeX"]


def test_another_feature_adds_a_command_a_panel_and_marks(page, site):
    editor = EditorPage(page, site.api)
    page.evaluate("""async () => {
      const { register } = await import("/static/editor/extensions.js");
      const { selectedIds } = await import("/static/editor/state.js");
      const { editCell } = await import("/static/editor/corrections.js");
      const panel = document.createElement("p");
      const run = (editor) => editor.update((state) => editCell(state, "misc", "Seen"));
      await register({
        title: "Checks", panel, commands: [{ id: "seen", title: "Seen", keys: ["F4"], run }],
        marks: () => ({ 2: "checked" }),
        onChange: (state) => (panel.textContent = `Words ${selectedIds(state)}`),
      });
    }""")
    editor.button("Checks").click()
    editor.word(3).click(modifiers=["Shift"])
    editor.sees("Words 1,3")
    expect(page.locator(".node.checked [data-word]")).to_have_text("the")
    editor.press("F4")
    editor.save_draft()
    assert editor.saved().words[2].misc == "Seen"
