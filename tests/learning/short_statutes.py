"""Statute sentences that are shorter than the demo's, so that tests train on them quickly."""

from pathlib import Path

from annotator.demo.trees import demo_trees
from annotator.nlp.treebank.reading import read_file

EVERYDAY = demo_trees("everyday-train")
STATUTES, TEST = (
    read_file(Path(__file__).with_name(f"short-statutes-{name}.conllu"))
    for name in ("correct", "test")
)
