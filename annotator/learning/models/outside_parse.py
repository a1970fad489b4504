"""Another parser's output on dev or test text, kept to compare models with."""

from django.db import models

from annotator.accounts.models import Project
from annotator.corpora.models import Domain, Split


class OutsideParse(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, "outside_parses")
    name = models.CharField(max_length=200)
    split = models.CharField(max_length=5, choices=Split)
    domain = models.ForeignKey(Domain, models.RESTRICT, "+")
    packed_conllu = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
