"""A sentence's place in its corpus and in the loop. Its trees are in its revisions."""

import random

from django.db import models

from annotator.accounts.models import TAG_COLUMNS, Project
from annotator.corpora.models.corpus import Corpus, CorpusState, Document
from annotator.nlp.treebank.tree import Tree


class Status(models.TextChoices):
    NEW = "new"
    DRAFT = "draft"
    SKIPPED = "skipped"
    APPROVED = "approved"
    REVIEWED = "reviewed"
    EXCLUDED = "excluded"


class Split(models.TextChoices):
    TRAIN = "train"
    DEV = "dev"
    TEST = "test"


HELD_OUT = (Split.DEV, Split.TEST)


def random_place() -> int:
    return random.getrandbits(31)


class SentenceQuerySet(models.QuerySet["Sentence"]):
    def visible(self) -> "SentenceQuerySet":
        return self.filter(corpus__state=CorpusState.READY, merged_into=None)

    def included(self) -> "SentenceQuerySet":
        return self.visible().exclude(status=Status.EXCLUDED)

    def gold(self) -> "SentenceQuerySet":
        """Those with an approved tree that trains or scores, even under a newer draft."""
        return self.included().exclude(approved=None)

    def to_show(self) -> "SentenceQuerySet":
        """In one query, since a worker may delete the proposal before a second one."""
        return self.select_related("project", "corpus", "revision__author", "prediction")


class Sentence(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "sentences", db_index=False)
    corpus = models.ForeignKey(Corpus, models.CASCADE, "sentences", db_index=False)
    document = models.ForeignKey(Document, models.CASCADE, "sentences")
    position = models.PositiveIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.NEW)
    split = models.CharField(max_length=5, choices=Split, default=Split.TRAIN)
    split_settled = models.BooleanField(
        default=False, help_text="Until its first approval, a sentence's split can still change."
    )
    version = models.PositiveIntegerField(default=1)
    edited = models.BooleanField(default=False, help_text="A person has saved a tree.")

    annotators = models.PositiveSmallIntegerField(
        default=1, help_text="Above 1, people annotate it apart until a reviewer adjudicates."
    )

    revision = models.ForeignKey("Revision", models.SET_NULL, "+", null=True)
    approved = models.ForeignKey("Revision", models.SET_NULL, "+", null=True, db_index=False)
    prediction = models.ForeignKey("Prediction", models.SET_NULL, "+", null=True)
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
            # Without their empty rows, or SQLite takes these for a short cut through all projects.
            *(
                models.Index(
                    fields=[name],
                    condition=models.Q((f"{name}__isnull", False)),
                    name=f"has_{name}",
                )
                for name in ("approved", "merged_into")
            ),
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
            return self.limited_to_annotated_columns(self.prediction.tree)
        return self.saved_tree

    def limited_to_annotated_columns(self, proposed: Tree) -> Tree:
        """A proposal, with the saved cells in the columns that the project does not annotate."""
        others = TAG_COLUMNS.keys() - self.corpus.project.annotated_columns
        return proposed.with_columns_of(self.saved_tree, others) if others else proposed
