"""Raw text, which each new tokeniser splits again while people work on it.

It has a project of its own, because the plain model knows only whole trees.
"""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.batches.previews import preview
from tests.gold import internals
from tests.gold.machine import Machine, numbers
from tests.gold.trees import column, completed, sentences_in, with_cell
from tests.rawtext.tokenisers import AT_SEMICOLONS, BY_RULES, resplit

TEXT = "Ann pays; Bo signs; Cy waits. A well-known rule; Di runs.\n\nEd sits; Flo ran. Go now."
TOUCHES = ("open", "save", "skip", "split", "merge", "download", "upload")


class Rules(Machine):
    raw_project = None

    @rule(touch=st.sampled_from(TOUCHES), number=numbers)
    def split_waiting_text_again(self, touch, number):
        if self.raw_project is None:
            self.raw_project = self.ada.new_project()
            self.raw_corpus = self.ada.upload(self.raw_project, TEXT, file_name="raw.txt")
            self.raw_copy, self.raw_touched = self.ada.export(self.raw_corpus), set()
        self._touch_raw_text(touch, number)
        before = internals.saved_sentences(self.raw_project)

        self.count("resplits")
        resplit(self.raw_project, (BY_RULES, AT_SEMICOLONS)[self.counts["resplits"] % 2])

        after = internals.saved_sentences(self.raw_project)
        for pk in self.raw_touched & before.keys():
            assert after[pk] == before[pk], "a sentence that someone has touched"
        forms = column(self.ada.export(self.raw_corpus), "form")
        assert "".join(forms) == "".join(TEXT.split()), "the corpus's text"

    def _touch_raw_text(self, touch, number):
        if touch == "download":
            self.raw_copy = self.ada.export(self.raw_corpus)
        elif touch == "upload":
            self._update_from_old_copy(number)
        else:
            ids = self.ada.sentence_ids(self.raw_corpus)
            place = number % len(ids)
            state = self.ada.open(ids[place])
            self.raw_touched.add(ids[place])
            path = f"sentences/{ids[place]}"
            body = {"version": state["version"], "conllu": completed(state["conllu"])}
            if touch == "save":
                self.ada.call("PUT", f"{path}/", body | {"approve": True})
            elif touch == "skip":
                self.ada.send("POST", f"{path}/status/", body | {"status": "skipped"})
            elif touch == "split" and len(column(state["conllu"], "form")) > 1:
                halves = self.ada.post(f"{path}/split/", body | {"before": 2})["sentences"]
                self.raw_touched.add(halves[1]["id"])
            elif touch == "merge" and place + 1 < len(ids):
                version = self.ada.open(ids[place + 1])["version"]
                self.ada.post(f"{path}/merge/", body | {"following_version": version})

    def _update_from_old_copy(self, number):
        """The copy may be from before the text was split again."""
        trees = sentences_in(self.raw_copy)
        trees[number % len(trees)] = with_cell(trees[number % len(trees)], 0, "lemma", "offline")
        shown = preview(self.ada, f"corpora/{self.raw_corpus}/revise/", "".join(trees))
        answer = self.ada.send("POST", f"previews/{shown['id']}/apply/")
        if answer.status == 202:
            self.ada.result(answer.json)
