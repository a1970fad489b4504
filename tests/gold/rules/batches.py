"""Batches that relabel arcs, their reverts, and updates from a file."""

from dataclasses import dataclass
from itertools import permutations

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from tests.batches.previews import apply, counts, preview, take
from tests.gold.machine import REVIEWERS, Machine, at_most, numbers, people
from tests.gold.model import Sentence
from tests.gold.trees import RELATIONS, changed, column, completed, rows_of, with_cell, words_of


@dataclass
class Applied:
    """What a batch did to one sentence."""

    sentence: Sentence
    words: str
    times_approved: int
    cells: dict  # the places of the words that it relabelled, in the sentence and each approval


def relabel(holder, places, relation):
    for place in places:
        holder.tree = with_cell(holder.tree, place, "deprel", relation)


def places_of(holder, relation):
    rows = enumerate(rows_of(holder.tree))
    return [place for place, row in rows if row["deprel"] == relation and row["head"] != "_"]


class Rules(Machine):
    def __init__(self):
        super().__init__()
        self.batches = []

    def may_change(self, name, sentence, approval):
        is_guarded = self.model.require_review and approval is self.model.gold_approval(sentence)
        return name in REVIEWERS or not (is_guarded or approval.by == "reviewer")

    def may_batch(self, name, sentence):
        if sentence.is_double or sentence.aside == "excluded":
            return False
        return sentence.work == "draft" or self.may_change(name, sentence, sentence.approvals[-1])

    @at_most(5, "batches")
    @rule(name=people, labels=st.sampled_from(list(permutations(RELATIONS, 2))))
    def relabel_by_batch(self, name, labels):
        old, new = labels
        if not self.pick(0, lambda each: self.may_batch(name, each) and places_of(each, old)):
            return
        rules = f"pattern {{ e: V -[{old}]-> X }} commands {{ e.label = {new} }}"
        batch = self.people[name].post(f"{self.path}/batches/", {"rules": rules})["id"]
        self.people[name].post(f"batches/{batch}/apply/")
        self.count("batches")
        applied = []
        for sentence in self.model.sentences:
            if self.may_batch(name, sentence) and (places := places_of(sentence, old)):
                cells = {sentence: places} | {
                    approval: sorted({*places} & {*places_of(approval, old)})
                    for approval in sentence.approvals
                    if self.may_change(name, sentence, approval)
                }
                for holder, changed_places in cells.items():
                    relabel(holder, changed_places, new)
                words = words_of(sentence.tree)
                applied.append(Applied(sentence, words, sentence.times_approved, cells))
        self.batches.append((name, batch, old, new, applied))

    @precondition(lambda self: self.batches)
    @rule(number=numbers)
    def revert_a_batch(self, number):
        name, batch, old, new, applied = self.batches.pop(number % len(self.batches))
        self.people[name].post(f"batches/{batch}/revert/")
        self.count("reverts")
        changes = self.ada.all(f"batches/{batch}/changes/")
        reverted = {change["sentence"] for change in changes if change["state"] == "reverted"}
        for each in applied:
            sentence = each.sentence
            if sentence not in self.model.sentences or not self.may_batch(name, sentence):
                continue
            if sentence.times_approved > each.times_approved:
                continue  # a person has checked the tree since
            if len(sentence.texts) > 1 and not sentence.approvals:
                self.adopt_reverted_draft(sentence, old, new)
                continue
            standing = [holder for holder in sentence.approvals if each.cells.get(holder)]
            holders = [sentence, *standing]
            labels = {column(h.tree, "deprel")[place] for h in holders for place in each.cells[h]}
            # If someone has already put a label back by hand, the revert may do the rest, or not.
            goes_ahead = labels == {new} or (labels <= {old, new} and sentence.id in reverted)
            if goes_ahead and all(self.may_change(name, sentence, h) for h in standing):
                for holder in holders:
                    relabel(holder, each.cells[holder], old)

    def adopt_reverted_draft(self, sentence, old, new):
        """After a split or a merge a revert may give up. It may change nothing but its label."""
        tree = self.ada.open(sentence.id)["conllu"]
        assert tree.replace(old, new) == sentence.tree.replace(old, new)
        sentence.tree = tree

    @at_most(2, "file updates")
    @rule(number=numbers, edit=st.integers(1, 11), revert=st.booleans())
    def update_from_a_file(self, number, edit, revert):
        def is_editable(sentence):
            is_whole = sentence.tree == completed(sentence.tree)
            is_unique = [words_of(each.tree) for each in sentence.corpus.sentences].count(
                words_of(sentence.tree)
            ) == 1
            return is_whole and is_unique and not sentence.is_double and not sentence.aside

        if not (sentence := self.pick(number, is_editable)):
            return
        # A value that the sentence never had, so that the file cannot be taken for an old copy.
        self.count("file updates")
        lemma = f"file{self.counts['file updates']}"
        tree = with_cell(changed(sentence.tree, edit), 0, "lemma", lemma)
        text = self.ada.export(sentence.corpus.id).replace(sentence.tree, tree)
        shown = preview(self.ada, f"corpora/{sentence.corpus.id}/revise/", text)
        # So few sentences do not always prove which download the file was made from.
        assert counts(shown) in ({"changed": 1}, {"conflict": 1})
        take(self.ada, shown, "conflict")
        apply(self.ada, shown)
        before = vars(sentence).copy()
        self.saved("ada", sentence, tree, sentence.status in ("approved", "reviewed"))
        if revert:
            self.everything_agrees()
            self.ada.post(f"batches/{shown['id']}/revert/")
            vars(sentence).update(before)  # but a split that its approval fixed stays fixed
