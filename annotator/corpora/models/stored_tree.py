"""How a whole tree is kept in a row."""

from dataclasses import replace
from typing import Any

from django.db import models

from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence


class StoredTree(models.Model):
    conllu = models.TextField(help_text="In CoNLL-U's ten columns, whatever the upload had.")
    extras = models.JSONField(null=True, help_text="Each line's cells in the other columns.")

    class Meta:
        abstract = True

    @property
    def tree(self) -> Tree:
        return restore_tree(self.conllu, self.extras)

    @staticmethod
    def fields_for(tree: Tree) -> dict[str, Any]:
        extras = [token.extra for token in tree.tokens]
        return {"conllu": write_sentence(tree), "extras": extras if any(extras) else None}


def restore_tree(conllu: str, extras: list[list[str]] | None) -> Tree:
    tree = read_sentence(conllu)
    if extras is None:
        return tree
    lines = zip(tree.tokens, extras, strict=True)
    return replace(tree, tokens=tuple(token._replace(extra=tuple(cells)) for token, cells in lines))
