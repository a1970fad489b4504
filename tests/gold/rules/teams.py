"""Review, double annotation and adjudication."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, rule

from tests.gold.machine import Machine, at_most, numbers, people, reviewers
from tests.gold.trees import changed, completed


def finishers(sentence):
    return [name for name, (_, finished) in sentence.copies.items() if finished]


def is_with(reviewer, sentence):
    is_own_draft = sentence.status == "draft" and sentence.author == reviewer
    return sentence.status == "approved" or is_own_draft


class Rules(Machine):
    @rule(name=reviewers, number=numbers)
    def accept(self, name, number):
        sentence = self.pick(number, lambda s: is_with(name, s) and s.tree == completed(s.tree))
        if sentence:
            self.send(name, sentence, "review/", accept=True)
            self.model.accept(sentence, name, sentence.tree)

    @rule(name=reviewers, number=numbers)
    def send_back(self, name, number):
        if sentence := self.pick(number, lambda each: is_with(name, each)):
            self.send(name, sentence, "review/", accept=False)
            self.model.send_back(sentence)

    @rule(name=reviewers, number=numbers, accept=st.booleans())
    def review_what_is_not_approved(self, name, number, accept):
        if sentence := self.pick(number, lambda each: not (each.is_double or is_with(name, each))):
            self.send(name, sentence, "review/", allowed=False, accept=accept)

    @initialize(double=st.sampled_from([False, False, True]))
    def perhaps_begin_with_double_annotation(self, double):
        """Later on, few sentences are left that nobody has begun."""
        if double:
            self.set_double_share(100)

    @at_most(3, "double shares")
    @rule()
    def turn_double_annotation_on_or_off(self):
        self.count("double shares")
        self.set_double_share(100 - self.model.double_share)

    def set_double_share(self, share):
        self.model.double_share = share
        self.ada.change_project(self.model.id, double_share=share)
        self.model.draw_doubles()

    @rule(names=st.lists(people, min_size=1, max_size=2, unique=True), number=numbers, edit=numbers)
    def annotate_apart(self, names, number, edit):
        sentence = self.pick(number, lambda each: each.is_double and each.aside != "excluded")
        for offset, name in enumerate(names if sentence else ()):
            tree, done = changed(sentence.tree, edit + offset), finishers(sentence)
            allowed = len(done) < 2 or (name in sentence.copies and name not in done)
            finishes = edit % 4 < 3
            if self.send(name, sentence, "", allowed, "PUT", conllu=tree, approve=finishes):
                sentence.saves[name] = sentence.saves.get(name, 0) + 1
                if finishes or name not in done:
                    sentence.copies[name] = (tree, finishes)

    @rule(name=reviewers, number=numbers, choice=st.integers(0, 1), approve=st.booleans())
    def adjudicate(self, name, number, choice, approve):
        def is_ready(sentence):
            is_midway = name in sentence.copies and name not in finishers(sentence)
            return sentence.is_double and len(finishers(sentence)) > 1 and not is_midway

        if not (sentence := self.pick(number, is_ready)):
            return
        path = f"sentences/{sentence.id}/adjudication/"
        given = self.people[name].get(path)
        body = {
            "version": given["version"],
            "annotations": [each["id"] for each in given["annotations"]],
            "picks": [choice] * len(given["disagreements"]),
            "approve": approve,
        }
        self.people[name].post(path, body)
        self.count("adjudicated")
        tree, _ = sentence.copies[given["annotations"][choice]["author"]]
        sentence.is_double = False
        if approve:
            self.model.accept(sentence, name, tree)
        else:
            self.model.draft(sentence, name, tree)
            sentence.is_being_adjudicated = True
