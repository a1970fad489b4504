"""A sentence's saved tree, one row for each line, for counting labels and for the admin.

The parser's proposals have no Token rows, so parsing a corpus again writes none.
"""

from django.db import models

from annotator.corpora.models.sentence import Sentence


class Token(models.Model):
    # No foreign key constraint, because checking it for every row would slow an import down.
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
