"""The tree that a sentence shows now, a row per line, for counting and searching."""

from django.db import models

from annotator.corpora.models.sentence import Sentence


class Token(models.Model):
    # Derived rows, which Django deletes itself. PostgreSQL would check each of them at an import.
    sentence = models.ForeignKey(Sentence, models.CASCADE, "tokens", db_constraint=False)
    line = models.PositiveIntegerField()
    conll_id = models.TextField("ID")
    form = models.TextField()
    lemma = models.TextField()
    upos = models.TextField()
    xpos = models.TextField()
    feats = models.TextField()
    head = models.TextField()
    deprel = models.TextField()
    deps = models.TextField()
    misc = models.TextField()
    extra = models.TextField(blank=True, help_text="The other columns, separated by tabs.")

    def __str__(self) -> str:
        return self.form
