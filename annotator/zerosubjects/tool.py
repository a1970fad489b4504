"""What a zero-subject detector does differently from other learned tools."""

from annotator.classifiers.models import CaseKind, Tool, ToolCase, ToolModel
from annotator.classifiers.tools import LearnedTool
from annotator.corpora.models import Corpus
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.zerosubjects.impersonal import read_entries
from annotator.nlp.zerosubjects.modes import MODES
from annotator.nlp.zerosubjects.verbs import is_zero, mark_of, overruling, yes_or_no

_QUESTIONS = {
    (CaseKind.DOUBT.value, "Yes"): "Marked as having a zero subject.",
    (CaseKind.DOUBT.value, "No"): "Marked as having an expressed subject.",
    (CaseKind.SUSPECT.value, "Yes"): "The tree gives it no subject, and one may be missing.",
    (CaseKind.SUSPECT.value, "No"): "The tree gives it a subject, which may be one too many.",
}


def _describe_training(model: ToolModel, corpora: str) -> str:
    return f"Verbs in {model.verbs}, from {corpora}" if model.verbs else f"From {corpora}"


def _answer_stands(case: ToolCase, tree: Tree) -> bool:
    word = tree.words[case.word - 1]
    said = mark_of(word) if case.kind == CaseKind.DOUBT else is_zero(tree, case.word - 1)
    return overruling(word) is None and said is not None and yes_or_no(said) == case.answer


def _describe_batch(corpus: Corpus, mode: str, pronouns: bool) -> str:
    if corpus.conllx:
        raise InputError(
            f"{corpus.name}: the marks go into MISC, which CoNLL-X lacks. Convert the file with "
            "`treemend convert --to conllu`, and upload that."
        )
    return f" ({MODES[mode].lower()}{', with pronouns' if pronouns else ''})"


TOOL = LearnedTool(
    name=Tool.ZERO_SUBJECTS.value,
    title="Zero subjects",
    jobs="annotator.zerosubjects.jobs",
    describe_training=_describe_training,
    describe_case=lambda case, _: _QUESTIONS[case.kind, case.answer],
    answer_stands=_answer_stands,
    describe_batch=_describe_batch,
    modes=MODES,
    tabs={
        "suspects": ("Likely errors", "classifiers/cases.html"),
        "impersonal": ("Impersonal verbs", "zerosubjects/impersonal.html"),
    },
    read_impersonal=lambda text: read_entries(text.splitlines(), "list"),
)
