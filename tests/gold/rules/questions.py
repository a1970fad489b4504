"""Answers about single words, which train only while nobody has saved or held out the sentence."""

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from annotator.nlp.treebank.reading import read_sentence
from tests.gold import internals
from tests.gold.machine import REVIEWERS, Machine, numbers, people
from tests.gold.model import texts_of
from tests.gold.trees import rows_of


class Rules(Machine):
    @initialize(number=numbers)
    def perhaps_begin_with_answers(self, number):
        for each in range(1, 1 + number % 4):
            self.answer("bea", each, "answer")

    @rule(name=people, number=numbers, action=st.sampled_from(["answer", "answer", "withdraw"]))
    def answer_a_question(self, name, number, action):
        self.answer(name, number, action)

    def answer(self, name, number, action):
        sentence = (
            self.pick(number, lambda each: each.is_untouched) if number % 4 else self.pick(number)
        )
        if not sentence:
            return
        last = rows_of(sentence.tree)[-1]
        body = {"words_hash": read_sentence(sentence.tree).words_hash, "word": last["id"]}
        body |= {"head": 1, "relation": "obl"} if action == "answer" else {}
        is_asked = sentence.status == "new" and not sentence.is_double
        is_asked = is_asked and sentence in self._in_training()
        is_others = action == "withdraw" and sentence.answerer not in (None, name)
        expected = 204 if is_asked and not is_others else 400
        if self.model.require_review and name not in REVIEWERS:
            expected = 403
        path = f"sentences/{sentence.id}/questions/{action}/"
        answer = self.people[name].send("POST", path, body)
        assert answer.status == expected, answer.text
        self.count(f"{action}/{expected}")
        if expected == 204:
            sentence.was_asked = True
            sentence.answerer = (sentence.answerer or name) if action == "answer" else None

    def _in_training(self):
        """Those whose text is in no dev or test set, nor planned for one."""
        saved = internals.saved_sentences(self.model.id)
        held_out = texts_of(each for each in self.model.sentences if saved[each.id][2] != "train")
        return [each for each in self.model.sentences if held_out.isdisjoint(each.texts)]

    @invariant()
    def answers_train_only_where_they_stand(self):
        if any(each.was_asked for each in self.model.sentences):
            standing = [each for each in self._in_training() if each.is_untouched]
            expected = {each.id for each in standing if each.answerer and each.aside != "excluded"}
            assert internals.sentences_with_answers_to_learn(self.model.id) == expected
