"""A sentence's place in its corpus and in the loop. Its trees are in its revisions."""

import random
from typing import TYPE_CHECKING

from django.db import models

from annotator.accounts.models import Project, User
from annotator.corpora.models.corpus import Corpus, CorpusState, Document
from annotator.nlp.treebank.pinning import with_arcs_of
from annotator.nlp.treebank.tree import Tree

if TYPE_CHECKING:
    from annotator.corpora.models.partial_tree import PartialTree


class Status(models.TextChoices):
    NEW = "new"
    DRAFT = "draft"
    SKIPPED = "skipped"
    APPROVED = "approved"
    REVIEWED = "reviewed"
    EXCLUDED = "excluded"


SET_ASIDE = (Status.SKIPPED, Status.EXCLUDED)


class Basis(models.TextChoices):
    """Why a tree is gold."""

    UPLOAD = "upload"
    APPROVAL = "approval"
    REVIEW = "review"


class Split(models.TextChoices):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


HELD_OUT = (Split.DEV, Split.TEST)


_IS_ARRIVING = models.Q(revision=None)  # a sentence is inserted before its first revision
_IS_GOLD = models.Q(approved__isnull=False)
_IS_UNTOUCHED = ~_IS_GOLD & models.Q(edited=False)
_ALWAYS_TRUE = {
    "known_status_and_split": models.Q(status__in=Status.values, split__in=Split.values),
    "gold_has_a_basis": _IS_ARRIVING
    | (_IS_GOLD & models.Q(approved_as__in=Basis.values))
    | (~_IS_GOLD & models.Q(approved_as="")),
    "gold_has_a_settled_split": ~_IS_GOLD | models.Q(split_settled=True),
    "approved_is_gold_or_awaits_review": ~models.Q(status=Status.APPROVED)
    | ~models.Q(approved_as="")
    | models.Q(awaits_review=True),
    "reviewed_is_gold": ~models.Q(status=Status.REVIEWED) | models.Q(approved_as=Basis.REVIEW),
    "new_is_untouched": ~models.Q(status=Status.NEW) | _IS_UNTOUCHED,
    "double_is_untouched": models.Q(annotators=1) | _IS_UNTOUCHED,
    "merged_is_not_gold": models.Q(merged_into=None) | ~_IS_GOLD,
}


def random_place() -> int:
    return random.getrandbits(31)


class SentenceQuerySet(models.QuerySet["Sentence"]):
    def visible(self) -> "SentenceQuerySet":
        return self.filter(corpus__state=CorpusState.READY, merged_into=None)

    def included(self) -> "SentenceQuerySet":
        return self.visible().exclude(status=Status.EXCLUDED)

    def gold(self) -> "SentenceQuerySet":
        """Those with a gold tree, in `approved`. It stays gold under a newer draft."""
        return self.included().exclude(approved=None)

    def single(self) -> "SentenceQuerySet":
        """Those whose tree everyone shares, and so may be searched, audited or rewritten."""
        return self.filter(annotators=1)

    def double(self) -> "SentenceQuerySet":
        """Those that several people annotate independently, and nobody has adjudicated yet."""
        return self.filter(annotators__gt=1)

    def to_show(self) -> "SentenceQuerySet":
        """In one query, since a worker may delete the proposal before a second one."""
        return self.select_related("project", "corpus", "revision__author", "prediction")


class Sentence(models.Model):
    """Its status, gold tree and split follow from its history: see `corpora/state.py`."""

    project = models.ForeignKey(Project, models.CASCADE, "sentences", db_index=False)
    corpus = models.ForeignKey(Corpus, models.CASCADE, "sentences", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, "sentences")
    position = models.PositiveIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.NEW)
    split = models.CharField(max_length=5, choices=Split, default=Split.TRAIN)
    split_settled = models.BooleanField(
        default=False, help_text="Until its first approval, a sentence's split can still change."
    )
    fixed_splits = models.JSONField(
        default=dict, help_text="By the corpus's role: the split that an approval or a move fixed."
    )
    version = models.PositiveIntegerField(default=1)
    edited = models.BooleanField(default=False, help_text="A person has saved a tree.")
    edited_by = models.ForeignKey(
        User, models.PROTECT, "+", null=True, db_index=False, help_text="Whose tree is saved."
    )
    awaits_review = models.BooleanField(
        default=False, help_text="It has an approval that no reviewer has accepted or sent back."
    )
    annotators = models.PositiveSmallIntegerField(
        default=1, help_text="Above 1, people annotate it apart until a reviewer adjudicates."
    )

    skipped_by = models.ManyToManyField(
        User, related_name="+", help_text="In double annotation, each person skips for themselves."
    )

    # The saved tree and the gold tree. A revision is deleted only together with its sentence.
    revision = models.ForeignKey("Revision", models.DO_NOTHING, "+", null=True)
    approved = models.ForeignKey("Revision", models.DO_NOTHING, "+", null=True, db_index=False)
    approved_as = models.CharField(max_length=8, choices=Basis, blank=True)
    prediction = models.ForeignKey("Prediction", models.SET_NULL, "+", null=True)
    partial_tree = models.ForeignKey("PartialTree", models.SET_NULL, "+", null=True, db_index=False)
    split_from = models.ForeignKey("self", models.SET_NULL, "+", null=True)
    merged_into = models.ForeignKey("self", models.SET_NULL, "merged", null=True, db_index=False)

    doubt = models.FloatField(null=True)
    random_place = models.PositiveIntegerField(default=random_place)
    flag = models.TextField(blank=True, help_text="The first flaw in its saved tree's structure.")
    warnings = models.PositiveIntegerField(
        null=True, help_text="Linguistic warnings on its saved tree; empty until it is checked."
    )
    sent_id = models.CharField(max_length=200, blank=True)
    comments = models.TextField(blank=True)
    text = models.TextField()
    word_count = models.PositiveIntegerField()
    words_hash = models.CharField(max_length=16)
    text_hash = models.CharField(max_length=16)
    former_hashes = models.JSONField(
        default=list, help_text="Of the texts it had before an edit, a split or a merge."
    )
    tokenised_by = models.CharField(
        max_length=16,
        blank=True,
        default="",
        help_text="For raw text that nobody has opened or changed: its tokeniser's edition.",
    )

    objects = SentenceQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["corpus", "position"]),
            models.Index(fields=["corpus", "sent_id"]),
            models.Index(fields=["corpus", "status", "merged_into", "approved"]),  # for counting
            models.Index(fields=["project", "text_hash"]),
            models.Index(fields=["project"], condition=models.Q(edited=True), name="edited"),
            models.Index(fields=["project", "status", "-doubt"]),
            models.Index(fields=["project", "status", "random_place"]),
            models.Index(
                fields=["project", "corpus", "position"],
                condition=models.Q(tokenised_by__gt=""),
                name="waiting_text",
            ),
            # Partial, or SQLite would choose these for `IS NULL` filters and scan every project.
            *(
                models.Index(
                    fields=[name],
                    condition=models.Q((f"{name}__isnull", False)),
                    name=f"has_{name}",
                )
                for name in ("approved", "merged_into", "partial_tree")
            ),
        ]
        constraints = [
            models.CheckConstraint(name=name, condition=condition)
            for name, condition in _ALWAYS_TRUE.items()
        ]

    def __str__(self) -> str:
        return self.text[:80]

    def reload(self) -> None:
        self.refresh_from_db(from_queryset=Sentence.objects.to_show())
        self.corpus.project = self.project

    def describe(self, tree: Tree) -> None:
        """Set the fields that restate the tree, for lists and for the leak check."""
        text_hash = tree.text_hash
        if self.text_hash and self.text_hash != text_hash:
            self.former_hashes = sorted(self.all_hashes)
        self.text_hash, self.words_hash = text_hash, tree.words_hash
        self.text, self.word_count = tree.text, len(tree.words)
        self.comments = "\n".join(tree.comments)
        self.sent_id = (tree.comment("sent_id") or "")[:200]

    @property
    def is_double(self) -> bool:
        return self.annotators > 1

    @property
    def all_hashes(self) -> set[str]:
        return {self.text_hash, *self.former_hashes}

    @property
    def saved_tree(self) -> Tree:
        """What a person last saved, or else what was uploaded."""
        assert self.revision, "a sentence is revealed only with its first revision"
        return self.revision.tree

    @property
    def shown_tree(self) -> Tree:
        """What the editor opens: the parser's proposal only where nobody has saved a tree."""
        if self.prediction and not self.edited:
            return self.with_answers(self.limited_to_annotated_columns(self.prediction.tree))
        return self.with_answers(self.saved_tree)

    @property
    def standing_answers(self) -> "PartialTree | None":
        """The answers to questions about it, until it is saved, is gold, or has other words."""
        partial = None if self.edited or self.approved_id else self.partial_tree
        return partial if partial and partial.words_hash == self.words_hash else None

    def with_answers(self, tree: Tree) -> Tree:
        partial = self.standing_answers
        if partial is None or len(tree.words) != self.word_count:
            return tree
        return with_arcs_of(tree, partial.tree, several_roots=self.corpus.has_own_labels)

    def limited_to_annotated_columns(self, proposed: Tree) -> Tree:
        """A proposal, with the saved cells in the columns that the project does not annotate."""
        others = self.corpus.project.unannotated_columns
        return proposed.with_columns_of(self.saved_tree, others) if others else proposed
