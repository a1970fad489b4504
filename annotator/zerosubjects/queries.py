"""What a detector of zero subjects learns from: approved trees, and what people have overruled."""

from collections.abc import Iterable

from django.db.models import Q

from annotator.classifiers.models import Tool, ToolCase, ToolModel
from annotator.classifiers.queries.cases import confirmed_cases, standing
from annotator.classifiers.queries.sentences import in_text_order, open_to_tools, teaching_ids
from annotator.corpora.models import HELD_OUT, Sentence
from annotator.corpora.queries.datasets import MAX_SCORED_SENTENCES, gold_rows, load_trees
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.zerosubjects.verbs import CHECKED, MARK, overruled, overruling


def teaching_trees(model: ToolModel) -> tuple[dict[int, Tree], int]:
    """The trees to train on, by sentence, and how many were checked by people (in any corpus)."""
    project = model.project
    teaching, confirmed = teaching_ids(project), confirmed_cases(project, Tool.ZERO_SUBJECTS)
    is_chosen = Q(corpus__in=model.corpora, approved__isnull=False)
    is_checked = Q(edited=True, approved__conllu__contains=f"{MARK}=")
    if not project.require_review:
        is_checked |= Q(revision__conllu__contains=f"{CHECKED}=Yes") | Q(pk__in=confirmed)
    sentences = open_to_tools(project)
    trees = {
        sentence.pk: _gold(sentence, confirmed.get(sentence.pk, ()))
        for sentence in in_text_order(sentences.filter(is_chosen | is_checked))
        if sentence.pk in teaching
    }
    checked = sentences.filter(is_checked).values_list("pk", flat=True)
    return trees, len(trees.keys() & checked)


def held_out_trees(model: ToolModel) -> list[Tree]:
    """The project's dev and test data, which its parser has not trained on either."""
    rows = gold_rows(open_to_tools(model.project).filter(split__in=HELD_OUT))
    return load_trees(row.revision for row in rows[:: len(rows) // MAX_SCORED_SENTENCES + 1])


def with_confirmations(tree: Tree, confirmed: Iterable[ToolCase]) -> Tree:
    """Writes the answers that people confirmed into the tree, as if they had set them."""
    cases = standing(confirmed, tree)
    return tree.with_words(overruled(tree.words[c.word - 1], c.answer == "Yes") for c in cases)


def _gold(sentence: Sentence, confirmed: Iterable[ToolCase]) -> Tree:
    """The tree to learn from.

    If it is not approved, only verbs that a person answered for count.
    """
    approved = sentence.approved.tree if sentence.approved else None
    if approved and sentence.corpus.project.require_review:
        return approved
    saved = with_confirmations(sentence.saved_tree, confirmed)
    shown = sentence.shown_tree
    tree = approved or shown.with_words(word._replace(head=BLANK) for word in shown.words)
    if tree.words_hash != saved.words_hash:
        return tree
    answers = zip(tree.words, map(overruling, saved.words), strict=True)
    return tree.with_words(overruled(word, said) for word, said in answers if said is not None)
