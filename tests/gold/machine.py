"""What every rule of the state machine builds on: a small project, four people, and the checks.

A rule makes requests through the REST API, and tells the model what should have happened. After
each rule, the editor, the approved export, the training set and a release must match the model.
"""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition

from tests.gold import internals
from tests.gold.model import Approval, Corpus, Project, Sentence
from tests.gold.trees import flat, words_of

ROLES = {"bea": "annotator", "cem": "annotator", "rita": "reviewer", "ada": "manager"}
REVIEWERS = ("rita", "ada")
UPLOADS = {
    "correct": [flat("Ants", "bite", "cats"), flat("Dogs", "eat", "figs"), flat("Go", "home")],
    "train": [flat("Ice", "jams", "keys"), flat("Go", "home")],  # one text is in both corpora
}

people = st.sampled_from(list(ROLES))
reviewers = st.sampled_from(REVIEWERS)
numbers = st.integers(0, 11)  # picks a sentence, a batch or an edit


def at_most(times, name):
    """Limits a slow rule, or one that would crowd out others. It calls `self.count(name)`."""
    return precondition(lambda self: self.counts[name] < times)


class Machine(RuleBasedStateMachine):
    people: dict  # by name; the test sets it
    totals: Counter  # over all runs

    def __init__(self):
        super().__init__()
        self.ada, self.counts, self._planned = self.people["ada"], Counter(), {}
        self._checked_at = None
        self.model = Project(self.ada.new_project())
        self.path = f"projects/{self.model.id}"
        for name, role in ROLES.items():
            if name != "ada":
                self.ada.post(f"{self.path}/members/", {"user": name, "role": role})
        for role, trees in UPLOADS.items():
            corpus = Corpus(self.ada.upload(self.model.id, "".join(trees), role), role)
            for pk, tree in zip(self.ada.sentence_ids(corpus.id), trees, strict=True):
                upload = Approval(tree, "upload")
                corpus.sentences.append(Sentence(pk, corpus, tree, approvals=[upload]))
            self.model.corpora.append(corpus)

    def count(self, name):
        """Notes that something happened, for `at_most` and for the test's summary."""
        self.counts[name] += 1
        self.totals[name] += 1

    def pick(self, number, wanted=lambda sentence: True):
        """One of the sentences that are wanted, or None."""
        found = [each for each in self.model.sentences if wanted(each)]
        return found[number % len(found)] if found else None

    def send(self, name, sentence, action, allowed=True, method="POST", **body):
        """Acts on a sentence as this person sees it. Returns the answer, or None if refused."""
        version = sentence.version + (sentence.saves.get(name, 0) if sentence.is_double else 0)
        path = f"sentences/{sentence.id}/{action}"
        answer = self.people[name].send(method, path, {"version": version, **body})
        assert answer.status == (200 if allowed else 400), answer.text
        self.count(f"{action or 'save/'}{'done' if allowed else 'refused'}")
        return answer.json if allowed else None

    def saved(self, name, sentence, tree, approve):
        """Tells the model that a person has saved a tree: in the editor, a file or a workbook."""
        if approve and sentence.is_being_adjudicated and name in REVIEWERS:
            self.model.accept(sentence, name, tree)
        elif approve:
            self.model.approve(sentence, name, tree)
        else:
            self.model.draft(sentence, name, tree)

    @invariant()
    def everything_agrees(self):
        self.count("steps")
        if self._checked_at == internals.Person.changes_asked:
            return  # the rule only read, or found nothing to act on
        self._checked_at = internals.Person.changes_asked
        self.count("steps that asked for a change")
        corpora = [each for each in self.model.corpora if not each.deleted]
        self._check_editor()
        expected = self.model.released()
        ids = [each.id for each in corpora]
        training, release = internals.training_and_release(self.model.id, ids)
        assert sorted(training) == sorted(expected["train"]), "the training set"
        assert release == expected, "a release"
        for corpus in corpora:
            gold = "".join(self.model.gold(each) or "" for each in corpus.sentences)
            assert internals.approved_export(corpus.id) == gold, "the approved export"

    def _check_editor(self):
        saved = internals.saved_sentences(self.model.id)
        assert set(saved) == {each.id for each in self.model.sentences}
        settings = tuple((each.role, each.deleted) for each in self.model.corpora)
        for sentence in self.model.sentences:
            sentence.version, status, split, annotators, tree = saved[sentence.id]
            assert tree == sentence.tree, "the editor's tree"
            assert status == sentence.status, "the status"
            assert (annotators > 1) == sentence.is_double, "double annotation"
            # A split that is only planned must be the same whenever the settings are the same.
            expected = sentence.split or self._planned.setdefault((words_of(tree), settings), split)
            assert split == expected, "the split"
