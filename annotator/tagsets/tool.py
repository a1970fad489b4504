"""What a tagset converter does differently from other learned tools."""

from annotator.classifiers.models import Tool, ToolCase, ToolModel
from annotator.classifiers.tools import LearnedTool
from annotator.nlp.tagsets.tagset import COLUMN_NAMES, share_a_column, tag_of
from annotator.nlp.treebank.tree import Tree


def _describe_training(model: ToolModel, corpora: str) -> str:
    return f"{COLUMN_NAMES[model.source]} → {COLUMN_NAMES[model.target]}, from {corpora}"


def _describe_case(case: ToolCase, tree: Tree) -> str:
    if share_a_column(case.model.source, case.model.target):
        return f"Converted to {case.answer}."
    return f"{tag_of(tree.words[case.word - 1], case.model.source)} → {case.answer}."


def _answer_stands(case: ToolCase, tree: Tree) -> bool:
    return tag_of(tree.words[case.word - 1], case.model.target) == case.answer


TOOL = LearnedTool(
    name=Tool.RETAG.value,
    title="Tagset conversion",
    jobs="annotator.tagsets.jobs",
    describe_training=_describe_training,
    describe_case=_describe_case,
    answer_stands=_answer_stands,
)
