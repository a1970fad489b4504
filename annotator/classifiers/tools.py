"""What differs between learned tools. Each one's capability supplies a LearnedTool."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django.http import Http404
from django.utils.module_loading import import_string

from annotator.capabilities import optional_capabilities
from annotator.classifiers.models import ToolCase, ToolModel
from annotator.corpora.models import Corpus
from annotator.nlp.treebank.tree import Tree


@dataclass(frozen=True)
class LearnedTool:
    name: str  # its value in `ToolModel.tool`, and the name of its page's route
    title: str
    jobs: str  # the dotted path of a module with `train` and `propose`
    describe_training: Callable[[ToolModel, str], str]  # given the names of its corpora
    describe_case: Callable[[ToolCase, Tree], str]
    answer_stands: Callable[[ToolCase, Tree], bool]  # whether the tree still has the case's answer
    # Takes the corpus, the mode and whether to add pronouns. It refuses an unsuitable corpus, or
    # returns what to add to the batch's title.
    describe_batch: Callable[[Corpus, str, bool], str] = lambda *_: ""
    modes: Mapping[str, str] = field(default_factory=dict)
    tabs: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # more titles and templates
    read_impersonal: Callable[[str], tuple[str, ...]] | None = None


def learned_tools() -> dict[str, LearnedTool]:
    paths = (each.learned_tool for each in optional_capabilities() if each.learned_tool)
    return {tool.name: tool for tool in map(import_string, paths)}


def tool_of(model: ToolModel) -> LearnedTool:
    if found := learned_tools().get(model.tool):
        return found
    raise Http404  # its capability has been removed
