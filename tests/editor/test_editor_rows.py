"""Tags, MISC rows, lists and sound, in the browser."""

import io
import wave

from playwright.sync_api import expect

from tests.browser.chromium import serious_violations
from tests.browser.editor_page import EditorPage, wait_for_editor
from tests.samples import conllu, edited, numbered, tree


def tagged(words, *analyses):
    text = conllu(words)
    for number, analysis in enumerate(analyses, start=1):
        cells = zip(("lemma", "xpos", "feats"), analysis.split(), strict=True)
        text = edited(text, number, **dict(cells))
    return text


def test_tags_and_glosses_are_corrected_in_a_few_keys_without_a_model(page, site):
    wrong = tagged(
        tree("Fee/NOUN/3/nsubj shall/NOUN/3/aux apply/VERB/0/root"),
        *("fee NN Number=Sing", "shall NN Number=Sing", "apply VB VerbForm=Inf"),
    )
    precedent = tagged(
        tree("Taxes/NOUN/3/nsubj shall/AUX/3/aux rise/VERB/0/root"),
        *("tax NNS Number=Plur", "shall MD VerbForm=Fin", "rise VB VerbForm=Inf"),
    )
    editor = EditorPage(page, site.api, wrong)
    site.api.upload(editor.project, precedent, "train")
    editor.open(editor.ids[0])
    editor.press("ArrowRight")
    expect(page.locator('[data-command="analysis-1"]')).to_contain_text("AUX")
    editor.press("4", "Home", "f")
    row = page.get_by_role("option").filter(has_text="Number=Sing")
    editor.press(row.locator("kbd").inner_text())
    editor.press(page.get_by_role("option").filter(has_text="Plur").locator("kbd").inner_text())
    expect(page.get_by_role("option").filter(has_text="Number=Plur")).to_be_visible()
    assert serious_violations(page) == []
    editor.press("Escape", "Shift+M")
    editor.enter("Gloss")
    page.keyboard.type("fee.PL\t\tapply\n")
    expect(page.locator('svg [data-of="3"][data-cell="misc:Gloss"]')).to_have_text("apply")
    editor.press("v", "v", "v", "v")
    expect(editor.word(1)).to_be_visible()
    editor.save_draft()
    assert [(*word[3:6], word.misc) for word in editor.saved().words] == [
        ("NOUN", "NNS", "Number=Plur", "Gloss=fee.PL"),
        ("AUX", "MD", "VerbForm=Fin", "_"),
        ("VERB", "VB", "VerbForm=Inf", "Gloss=apply"),
    ]


def test_search_hits_are_a_queue_and_a_reviewers_main_button_accepts(page, site):
    editor = EditorPage(page, site.api, numbered(4))
    page.goto(f"/projects/{editor.project}/search/?q=applies")
    page.get_by_role("link", name="Open in the editor").nth(2).click()
    wait_for_editor(page)
    editor.sees("3 of 4 in")
    expect(page.locator(".node.selected [data-word]")).to_have_text("applies")
    editor.button("Approve and next").click()
    editor.sees("4 of 4 in")
    page.reload()
    wait_for_editor(page)
    editor.press("Shift+PageUp")
    editor.button("Accept and next").click()
    editor.sees("Accepted sentence 3")
    page.reload()
    wait_for_editor(page)
    editor.press("Control+Enter")
    editor.sees("That was the last in the search hits.")
    statuses = [row["status"] for row in site.api.sentences(editor.corpus)]
    assert statuses == ["new", "new", "reviewed", "approved"]


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as audio:
        audio.setparams((1, 2, 8000, 0, "NONE", ""))
        audio.writeframes(bytes(16000 * seconds))
    return file.getvalue()


def test_an_uploaded_recording_plays_from_the_sentences_start_to_its_end(page, site):
    comments = ("# sound_url = talk.wav", "# text_en = Good morning", "# speaker = Ana")
    spoken = conllu(tree("Jutro/NOUN/0/root", *comments))
    editor = EditorPage(page, site.api, edited(spoken, 1, misc="AlignBegin=20000|AlignEnd=20300"))
    editor.sees("Good morning")
    editor.press("Shift+P")
    editor.sees("To hear this sentence, upload talk.wav.")
    page.goto(f"/projects/{editor.project}/settings/editor/")
    file = {"name": "talk.wav", "mimeType": "audio/wav", "buffer": silence(60)}
    page.get_by_label("Audio files").set_input_files(file)
    editor.button("Upload").click()
    editor.sees("Recordings added: 1.")
    assert serious_violations(page) == []
    editor.open(editor.ids[0])
    page.evaluate("""async () => {
      const { register } = await import("/static/editor/extensions.js");
      window.player = (await register({ title: "Test" })).player;
    }""")
    editor.press("Shift+P")
    page.wait_for_function("() => player.audio?.paused && player.audio.played.length")
    played = page.evaluate("""() => {
      const { played } = player.audio;
      return Array.from(played, (_, index) => [played.start(index), played.end(index)]);
    }""")
    [(start, end)] = [(start, end) for start, end in played if end > start]
    assert start == 20
    assert 20.29 < end < 59
