"""The demo's treebanks, which are model-labelled."""

from importlib.resources import files

from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.tree import Tree


def demo_trees(name: str) -> list[Tree]:
    return read_text((files("annotator.demo") / f"{name}.conllu").read_text("utf-8"), name)
