"""The editor as a person works it, on a project of its own."""

from playwright.sync_api import expect

from annotator.nlp.treebank.reading import read_sentence
from tests.samples import tree

FEES = tree(
    "Pay/VERB/0/root the/DET/3/det fee/NOUN/1/obj today/NOUN/3/nmod ./PUNCT/1/punct",
    "# sent_id = fees",
    "# text = Pay the fee today .",
)
SIGN = tree("Sign/VERB/0/root here/ADV/1/advmod", "# sent_id = sign", "# text = Sign here")


def wait_for_editor(page):
    """The tree is drawn before other features add their keys, and before the labels arrive."""
    page.locator(".editor[data-has-inventory]").wait_for()
    page.wait_for_load_state()


class EditorPage:
    def __init__(self, page, api, sentences=(FEES, SIGN)):
        self.page, self.api = page, api
        self.project = api.new_project()
        self.corpus = api.upload(self.project, sentences)
        api.work(self.project)
        self.ids = api.sentence_ids(self.corpus)
        self.open(self.ids[0])

    def open(self, sentence):
        self.page.goto(f"/sentences/{sentence}/")
        wait_for_editor(self.page)

    def word(self, number):
        return self.page.locator(f'[data-word="{number}"]')

    def label(self, number):
        return self.page.locator(f'[data-label="{number}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def attach(self, word, head):
        self.word(word).click()
        self.word(head).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, text):
        self.page.keyboard.type(text)
        self.press("Enter")

    def run(self, title):
        self.press("Control+k")
        self.enter(title)

    def sees(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def saved(self, index=0):
        return read_sentence(self.api.open(self.ids[index])["conllu"])

    def saved_arcs(self, index=0):
        return " ".join(f"{word.head}:{word.deprel}" for word in self.saved(index).words)

    def save_draft(self):
        with self.page.expect_response(lambda answer: answer.request.method == "PUT"):
            self.press("Control+s")
        self.sees("Draft saved.")
