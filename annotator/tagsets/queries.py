"""What a converter learns from: text tagged both ways, and corrections of earlier conversions.

A converter's own output never teaches, until a person has checked it.
"""

from collections.abc import Collection
from dataclasses import replace

from annotator.batches.models import STANDING, BatchChange
from annotator.classifiers.models import Tool, ToolModel
from annotator.classifiers.queries.cases import confirmed_cases, standing
from annotator.classifiers.queries.sentences import (
    corpus_names,
    in_text_order,
    is_approved_since,
    teaching_ids,
)
from annotator.corpora.models import Sentence
from annotator.nlp.errors import InputError
from annotator.nlp.tagsets.parallel import Pair, ParallelText
from annotator.nlp.tagsets.tagset import share_a_column, tag_of, with_tag
from annotator.nlp.treebank.carrying import counterparts
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.search.queries.search import with_trees


class Conversions:
    """What converters between the same columns as `model` have done to a project's sentences."""

    def __init__(self, model: ToolModel) -> None:
        self._model = model
        alike = model.project.tool_models.filter(
            source=model.source, target=model.target, target_corpus=model.target_corpus_id
        )
        made = BatchChange.objects.filter(batch__tool_model__in=alike, state__in=STANDING)
        self._changes: dict[int | None, list[BatchChange]] = {}
        for change in made.select_related("batch").order_by("revision"):
            self._changes.setdefault(change.sentence_id, []).append(change)
        self._confirmed = confirmed_cases(model.project, Tool.RETAG)
        # The same columns can hold different tagsets in different corpora.
        self._forerunners = {
            pk for pk, ids in alike.values_list("pk", "corpora") if set(ids) & set(model.corpora)
        }

    def original(self, sentence: Sentence) -> Tree | None:
        """A sentence's tree before its first conversion, if it has been converted."""
        changes = self._changes.get(sentence.pk)
        return changes[0].trees[0] if changes else None

    def with_source_tags(self, sentence: Sentence, tree: Tree) -> Tree:
        """Restores the source tags, which a conversion within one column has overwritten."""
        source = self._model.source
        original = share_a_column(source, self._model.target) and self.original(sentence)
        if not original:
            return tree
        was = {id: tag_of(old, source) for id, old in counterparts(original, tree).items()}
        return tree.with_words(with_tag(w, source, was.get(w.id, BLANK)) for w in tree.words)

    def checked_words(self, sentence: Sentence) -> set[str]:
        """The IDs of the words whose converted tag a person has changed, confirmed or approved."""
        tree, target = sentence.saved_tree, self._model.target
        changes = self._changes.get(sentence.pk, [])
        if changes and self._is_approved(sentence):
            return {word.id for word in tree.words}
        cases = standing(self._confirmed.get(sentence.pk, ()), tree)
        confirmed = {str(case.word) for case in cases if case.model.target == target}
        made: dict[str, str] = {}
        for change in changes:
            for id, output in counterparts(change.trees[1], tree).items():
                # A later conversion keeps the corrected words, and so did not make their tags.
                if id not in made or output.id in change.marked:
                    made[id] = tag_of(output, target)
        changed = (w.id for w in tree.words if w.id in made and tag_of(w, target) != made[w.id])
        return {*confirmed, *changed}

    def corrections(self, among: Collection[int]) -> dict[int, Pair]:
        """The checked words, by sentence.

        If the project requires review, only reviewed trees count.
        """
        model, found = self._model, {}
        for sentence in with_trees(sorted(pk for pk in set(among) if pk in self._changes)):
            makers = {change.batch.tool_model_id for change in self._changes[sentence.pk]}
            if sentence.corpus_id not in model.corpora and makers.isdisjoint(self._forerunners):
                continue
            # A draft can hold the parser's tags, where models may replace the uploaded ones.
            trusts_drafts = not (model.project.require_review or sentence.corpus.reparse)
            if sentence.approved and self._is_approved(sentence):
                tree = sentence.approved.tree
                checked = {word.id for word in tree.words}
            elif trusts_drafts and (checked := self.checked_words(sentence)):
                tree = sentence.saved_tree
            else:
                continue
            targets = (tag_of(w, model.target) if w.id in checked else BLANK for w in tree.words)
            found[sentence.pk] = Pair(self.with_source_tags(sentence, tree), tuple(targets))
        return found

    def _is_approved(self, sentence: Sentence) -> bool:
        return is_approved_since(sentence, self._changes[sentence.pk][0].batch.created)


def parallel_text(model: ToolModel) -> tuple[ParallelText, int]:
    """The text to train a converter on, and how many of its sentences are people's corrections."""
    conversions, teaching = Conversions(model), teaching_ids(model.project)
    corrections = conversions.corrections(teaching)

    def text_of(corpora: Collection[int]) -> RunningText:
        """A corpus's sentences.

        Those that may not train are kept without tags, so that two texts align.
        """
        trees = []
        for row in in_text_order(Sentence.objects.visible().filter(corpus__in=corpora)):
            teaches = row.pk in teaching and row.pk not in corrections
            tree = teaches and (conversions.original(row) or _vouched_tags(row))
            trees.append(replace(tree or row.saved_tree.without_annotation(), line=0))
        name = corpus_names(model.project, corpora)
        if not trees:
            raise InputError(f"{name or 'The corpus'} has been deleted. Choose another corpus.")
        return RunningText(trees, name)

    text, columns = text_of(model.corpora), (model.source, model.target)
    if model.target_corpus_id:
        parallel = ParallelText.from_texts(text, text_of([model.target_corpus_id]), *columns)
    else:
        parallel = ParallelText.from_columns(text, *columns)
    return replace(parallel, pairs=[*parallel.pairs, *corrections.values()]), len(corrections)


def _vouched_tags(sentence: Sentence) -> Tree | None:
    """The tags that may be trained on.

    An upload's count even without a tree; a draft's do not count if a parser filled part of it.
    """
    if sentence.approved:
        return sentence.approved.tree
    is_unchecked = sentence.prediction_id or sentence.corpus.project.require_review
    return None if sentence.edited and is_unchecked else sentence.saved_tree
