"""A plain model of the rules in docs/gold.md. It shares no code with the product's own rules."""

from dataclasses import dataclass, field

from tests.gold.trees import with_cell, words_of

HELD_OUT = ("test", "dev")


@dataclass(eq=False)
class Approval:
    tree: str
    by: str  # upload, annotator or reviewer
    waits: bool = False  # it was made while the project required review


@dataclass(eq=False)
class Corpus:
    id: int
    role: str
    sentences: list = field(default_factory=list)
    deleted: bool = False


@dataclass(eq=False)
class Sentence:
    id: int
    corpus: Corpus
    tree: str  # the CoNLL-U that the editor shows
    version: int = 1  # as last seen; the model does not predict it
    work: str | None = None  # draft, approved or reviewed, once a person has saved it
    author: str | None = None
    aside: str | None = None  # skipped or excluded
    approvals: list = field(default_factory=list)  # those that still stand, oldest first
    times_approved: int = 0
    splits: dict = field(default_factory=dict)  # fixed by an approval or a move, for each role
    texts: set = field(default_factory=set)  # every text that it has had
    is_double: bool = False
    copies: dict = field(default_factory=dict)  # in double annotation: name -> [tree, finished]
    saves: dict = field(default_factory=dict)  # of those copies: name -> how many
    is_being_adjudicated: bool = False
    is_sampled: bool = False
    was_asked: bool = False  # someone has answered a question about it, or taken that back
    answerer: str | None = None

    def __post_init__(self):
        self.texts.add(words_of(self.tree))

    @property
    def is_gold_data(self):
        return self.corpus.role != "correct" and not self.is_double

    @property
    def status(self):
        status = self.work or ("approved" if self.is_gold_data else "new")
        if self.aside == "excluded" or (self.aside and status in ("new", "draft")):
            return self.aside
        return status

    @property
    def is_untouched(self):
        return self.work is None and not self.is_gold_data

    @property
    def shown(self):
        """In the editor. The answer is always that the last word is an `obl`."""
        is_pinned = self.answerer and self.is_untouched
        return with_cell(self.tree, -1, "deprel", "obl") if is_pinned else self.tree

    def split_under(self, role):
        """None if the split is only planned."""
        return self.splits.get(role) or (None if role == "correct" else role)

    @property
    def split(self):
        return self.split_under(self.corpus.role)


@dataclass
class Project:
    id: int
    corpora: list = field(default_factory=list)
    require_review: bool = False
    double_share: int = 0  # 0 or 100, so that chance decides nothing

    @property
    def sentences(self):
        return [each for corpus in self.corpora if not corpus.deleted for each in corpus.sentences]

    def gold_approval(self, sentence):
        """The newest approval that counts."""
        for approval in reversed(sentence.approvals):
            if approval.waits and self.require_review:
                continue
            if approval.by != "upload" or sentence.is_gold_data:
                return approval
        return None

    def gold(self, sentence):
        approval = self.gold_approval(sentence)
        return approval.tree if approval and sentence.aside != "excluded" else None

    def guards(self, sentence):
        """Whether only a reviewer may take the sentence out of the gold data, or put it back."""
        return self.require_review and self.gold_approval(sentence) is not None

    def released(self):
        """The gold trees of each split. A text stays only in the most held out of its splits."""
        gold = [each for each in self.sentences if self.gold(each)]
        barred = {
            "train": texts_of(each for each in self.sentences if each.split in HELD_OUT),
            "dev": texts_of(each for each in gold if each.split == "test"),
            "test": set(),
        }
        return {
            split: [self.gold(s) for s in gold if s.split == split and texts.isdisjoint(s.texts)]
            for split, texts in barred.items()
        }

    def draft(self, sentence, author, tree):
        if sentence.is_untouched:
            sentence.approvals = []
        sentence.tree, sentence.work, sentence.author, sentence.aside = tree, "draft", author, None
        sentence.texts.add(words_of(tree))

    def approve(self, sentence, author, tree):
        self._vouch(sentence, author, tree, "approved")
        if self.require_review:
            earlier = [each for each in sentence.approvals if not each.waits]
        else:
            earlier = [each for each in sentence.approvals if each.by == "reviewer"]
        sentence.approvals = [*earlier[-1:], Approval(tree, "annotator", self.require_review)]

    def accept(self, sentence, reviewer, tree):
        self._vouch(sentence, reviewer, tree, "reviewed")
        sentence.approvals, sentence.is_being_adjudicated = [Approval(tree, "reviewer")], False

    def _vouch(self, sentence, author, tree, work):
        self.draft(sentence, author, tree)
        sentence.work = work
        sentence.times_approved += 1
        # There are never 50 sentences, so a correction's first approval always puts it in train.
        sentence.splits.setdefault("correct", sentence.split or "train")

    def send_back(self, sentence):
        self.draft(sentence, None, sentence.tree)
        rejected = {sentence.tree, *(each.tree for each in sentence.approvals[-1:])}
        sentence.approvals = [each for each in sentence.approvals if each.tree not in rejected]

    def redivide(self, sentence, author, tree, sources):
        """After a split or a merge: a draft, held out wherever one of its sources was."""
        splits = {}
        for role in {role for source in sources for role in source.splits}:
            settled = {source.split_under(role) for source in sources}
            splits[role] = next(each for each in (*HELD_OUT, "train") if each in settled)
        sentence.texts = texts_of(sources)
        self.draft(sentence, author, tree)
        sentence.splits, sentence.approvals = splits, []

    def draw_doubles(self):
        for corpus in self.corpora:
            for each in corpus.sentences:
                if each.work is None and not each.copies and not each.was_asked:
                    is_open = corpus.role == "correct" and not each.is_sampled
                    each.is_double = is_open and self.double_share == 100


def texts_of(sentences):
    return {text for sentence in sentences for text in sentence.texts}
