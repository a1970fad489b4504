"""What Django admin shows of this capability."""

from annotator.corpora import models
from annotator.db.admin import show_in_admin

show_in_admin(models.Domain, "name", "project", "merged_into")
show_in_admin(models.Corpus, "name", "project", "role", "domain", "state", "created")
show_in_admin(models.Document, "name", "corpus")
show_in_admin(models.Sentence, "__str__", "corpus", "position", "status", "split", "version")
show_in_admin(models.Token, "form", "conll_id", "upos", "head", "deprel", "sentence_id")
show_in_admin(models.Revision, "__str__", "kind", "author", "created")
show_in_admin(models.Prediction, "__str__", "model_id")
show_in_admin(models.Label, "value", "column", "project", "allowed")
show_in_admin(models.Assignment, "__str__", "until")

# An administrator may be one of the people who must not see each other's trees yet.
_WITHOUT_THE_TREE = ("sentence", "author", "finished", "created")
show_in_admin(models.Annotation, *_WITHOUT_THE_TREE, fields=_WITHOUT_THE_TREE)
