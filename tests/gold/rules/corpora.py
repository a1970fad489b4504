"""Saving, setting aside and moving sentences, and changing a corpus's or a project's settings."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tests.gold.machine import REVIEWERS, Machine, at_most, numbers, people
from tests.gold.trees import changed

roles = st.sampled_from(["test", "correct", "train", "dev"])


def is_single(sentence):
    return not sentence.is_double


class Rules(Machine):
    @rule(name=people, number=numbers, edit=numbers)
    def approve(self, name, number, edit):
        if not (sentence := self.pick(number, is_single)):
            return
        tree = changed(sentence.tree, edit)
        if answer := self.save(name, sentence, tree, approve=True):
            self.saved(name, sentence, tree, approve=True)
            assert (answer["conllu"], answer["status"]) == (tree, sentence.status)

    @rule(name=people, number=numbers, edit=numbers)
    def save_a_draft(self, name, number, edit):
        if sentence := self.pick(number, is_single):
            tree = changed(sentence.tree, edit)
            if self.save(name, sentence, tree, approve=False):
                self.model.draft(sentence, name, tree)

    def save(self, name, sentence, tree, approve):
        returns_to_gold = sentence.aside == "excluded" and self.model.guards(sentence)
        allowed = name in REVIEWERS or not returns_to_gold
        return self.send(name, sentence, "", allowed, "PUT", conllu=tree, approve=approve)

    @rule(name=people, number=numbers, edit=numbers)
    def save_from_an_old_version(self, name, number, edit):
        if sentence := self.pick(number, lambda each: is_single(each) and each.version > 1):
            state = {"id": sentence.id, "version": sentence.version - 1}
            answer = self.people[name].save(state, changed(sentence.tree, edit))
            assert (answer.status, answer.json["conllu"]) == (409, sentence.shown)

    @rule(name=people, number=numbers)
    def look(self, name, number):
        if sentence := self.pick(number, is_single):
            shown = self.people[name].open(sentence.id)
            assert (shown["conllu"], shown["status"]) == (sentence.shown, sentence.status)
            gold = "".join(self.model.gold(each) or "" for each in sentence.corpus.sentences)
            assert self.people[name].export(sentence.corpus.id, "status=approved") == gold

    @rule(name=people, number=numbers, status=st.sampled_from(["excluded", "restored", "skipped"]))
    def set_aside(self, name, number, status):
        if not (sentence := self.pick(number)):
            return
        if sentence.is_double and "excluded" not in (status, sentence.aside):
            self.send(name, sentence, "status/", status=status)  # a skip is this person's alone
            sentence.aside = None if status == "restored" else sentence.aside
            return
        if status == "skipped":
            allowed = sentence.status in ("new", "draft", "skipped")
        else:
            is_change = (status == "excluded") != (sentence.aside == "excluded")
            is_shared = sentence.is_double and sentence.copies
            allowed = name in REVIEWERS or not (
                is_shared or (is_change and self.model.guards(sentence))
            )
        if self.send(name, sentence, "status/", allowed, status=status):
            sentence.aside = None if status == "restored" else status

    @rule(number=numbers, split=st.sampled_from(["test", "dev", "train"]))
    def move_to_a_split(self, number, split):
        if sentence := self.pick(number):
            self.send("ada", sentence, "move/", split=split)
            sentence.splits |= {sentence.corpus.role: split, "correct": split}

    @at_most(6, "roles")
    @rule(number=st.integers(0, 1), role=roles)
    def change_a_role(self, number, role):
        self.count("roles")
        corpus = self.model.corpora[number]
        self.ada.call("PATCH", f"corpora/{corpus.id}/", {"role": role})
        corpus.role = role
        self.model.draw_doubles()

    @at_most(6, "review settings")
    @rule()
    def turn_review_on_or_off(self):
        self.count("review settings")
        self.model.require_review = not self.model.require_review
        self.ada.change_project(self.model.id, require_review=self.model.require_review)

    @rule()
    def change_the_review_setting_and_back(self):
        for setting in (not self.model.require_review, self.model.require_review):
            self.ada.change_project(self.model.id, require_review=setting)

    @at_most(2, "deletes and restores")
    @rule(number=st.integers(0, 1))
    def delete_or_restore_a_corpus(self, number):
        self.count("deletes and restores")
        deleted = [each for each in self.model.corpora if each.deleted]
        corpus = deleted[0] if deleted else self.model.corpora[number]
        action = "restore" if corpus.deleted else "delete"
        self.ada.submit(f"/corpora/{corpus.id}/{action}/")
        corpus.deleted = not corpus.deleted
