"""Splitting and merging sentences."""

from hypothesis.stateful import rule

from tests.gold.machine import REVIEWERS, Machine, numbers, people
from tests.gold.model import Sentence
from tests.gold.trees import column, completed, rows_of


def assert_same_words(before, after):
    """Arcs across the boundary must change. Every other cell stays with its word."""
    for name in ("form", "lemma", "upos"):
        assert column("".join(before), name) == column("".join(after), name)


class Rules(Machine):
    def may_redivide(self, name, *sentences):
        if any(each.is_double for each in sentences):
            return False
        leaves_gold = any(self.model.require_review and self.model.gold(s) for s in sentences)
        return name in REVIEWERS or not leaves_gold

    @rule(name=people, number=numbers, place=numbers)
    def split(self, name, number, place):
        if not (sentence := self.pick(number, lambda each: len(rows_of(each.tree)) > 1)):
            return
        tree, before = completed(sentence.tree), 2 + place % (len(rows_of(sentence.tree)) - 1)
        allowed = self.may_redivide(name, sentence)
        if answer := self.send(name, sentence, "split/", allowed, conllu=tree, before=before):
            first, second = answer["sentences"]
            assert_same_words([tree], [first["conllu"], second["conllu"]])
            if not set(column(second["conllu"], "form")) & set(column(first["conllu"], "form")):
                assert self.people[name].save(first, tree).status == 400, "it would repeat text"
            added = Sentence(second["id"], sentence.corpus, second["conllu"])
            self.model.redivide(added, name, second["conllu"], [sentence])
            self.model.redivide(sentence, name, first["conllu"], [sentence])
            in_order = sentence.corpus.sentences
            in_order.insert(in_order.index(sentence) + 1, added)

    @rule(name=people, number=numbers)
    def merge(self, name, number):
        if not (sentence := self.pick(number, lambda each: each is not each.corpus.sentences[-1])):
            return
        in_order = sentence.corpus.sentences
        following = in_order[in_order.index(sentence) + 1]
        tree, allowed = completed(sentence.tree), self.may_redivide(name, sentence, following)
        body = {"conllu": tree, "following_version": following.version}
        if answer := self.send(name, sentence, "merge/", allowed, **body):
            assert_same_words([tree, following.tree], [answer["conllu"]])
            self.model.redivide(sentence, name, answer["conllu"], [sentence, following])
            in_order.remove(following)
