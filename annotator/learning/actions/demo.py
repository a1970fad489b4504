"""Loads the demo project, through the same uploads that people make."""

from django.core.files.base import ContentFile

from annotator.accounts.models import Project, User
from annotator.corpora.actions.projects import create_project
from annotator.corpora.actions.uploads import UploadOptions, upload_corpus
from annotator.corpora.models import CorpusRole
from annotator.demo.trees import demo_trees
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_treebank

_CORPORA = {
    "statute-test": UploadOptions(CorpusRole.TEST, "Statutes to test on", "statute"),
    "statute-correct": UploadOptions(CorpusRole.CORRECT, "Statutes to correct", "statute"),
    "everyday-train": UploadOptions(CorpusRole.TRAIN, "Everyday English", "everyday"),
}


def load_demo(owner: User) -> Project:
    project = create_project(owner, name="Demo: from everyday English to statutes", language="en")
    for name, options in _CORPORA.items():
        trees = demo_trees(name)
        if options.role == CorpusRole.CORRECT:
            trees = [_to_correct(tree) for tree in trees]
        file = ContentFile("".join(write_treebank(trees)).encode(), f"{name}.conllu")
        upload_corpus(project, owner, [file], options)
    return project


def _to_correct(tree: Tree) -> Tree:
    """Without its labels, and so without the comment that says who made them."""
    comments = tuple(line for line in tree.comments if not line.startswith("# annotation"))
    return Tree(tree.without_annotation().tokens, comments)
