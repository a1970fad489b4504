"""What a model has learned, by itself or through its ancestors."""

from collections.abc import Collection
from functools import cached_property

from django.db.models import QuerySet

from annotator.accounts.models import Project
from annotator.corpora.models import HELD_OUT, Sentence, SentenceQuerySet, Status
from annotator.corpora.queries.datasets import (
    GoldRow,
    answered_hashes,
    gold_rows,
    held_out_hashes,
    load_trees,
)
from annotator.db.packing import unpack
from annotator.learning.models import ParserModel, Snapshot
from annotator.learning.queries.experiment_data import raw_sentences
from annotator.nlp.errors import InputError


def history_of(project: Project | int) -> QuerySet[ParserModel]:
    """The models that have not been thinned, newest first. There are never many."""
    return ParserModel.objects.filter(project=project, thinned=False)


def learned_hashes(model: ParserModel) -> set[str]:
    history = history_of(model.project_id)
    ancestors = dict(history.values_list("pk", "ancestor"))
    line = [model.pk]
    while ancestor := ancestors.get(line[-1]):
        line.append(ancestor)
    packed = history.filter(pk__in=line).values_list("packed_new_hashes", flat=True)
    return {text_hash for each in packed for text_hash in unpack(each)}


def learned_among(project: Project, hashes: set[str]) -> dict[int, set[str]]:
    """For each model's id, which of these texts it has learned."""
    learned: dict[int, set[str]] = {}
    rows = history_of(project).order_by("pk").values_list("pk", "ancestor", "packed_new_hashes")
    for pk, ancestor, packed in rows:
        learned[pk] = hashes.intersection(unpack(packed)).union(learned.get(ancestor, ()))
    return learned


class Withdrawals:
    """Finds the models that learned text which was deleted, excluded or sent back since."""

    def __init__(self, project: Project) -> None:
        self._project = project

    def affect(self, model: ParserModel) -> bool:
        return self.are_among(learned_hashes(model), model.starting_point)

    def are_among(self, learned: set[str], origin: ParserModel | None) -> bool:
        """What an outside model brought with it was never this project's to withdraw."""
        gone = learned - self._standing
        return bool(gone - learned_hashes(origin) if gone and origin else gone)

    @cached_property
    def _standing(self) -> set[str]:
        sentences = Sentence.objects.filter(project=self._project)
        hashes = {text_hash for row in gold_rows(sentences) for text_hash in row.hashes}
        # A batch can reword a gold tree that lies under a draft, which the row does not record.
        under_drafts = (
            sentences.gold().filter(status=Status.DRAFT).values_list("approved", flat=True)
        )
        hashes.update(tree.text_hash for tree in load_trees(under_drafts))
        hashes |= answered_hashes(self._project)
        if self._project.recipe.get("regime") == "selftrained":
            for sentence in raw_sentences(self._project).only("text_hash", "former_hashes"):
                hashes |= sentence.all_hashes
        return hashes


def require_file(model: ParserModel) -> None:
    if not model.file:
        raise InputError(f"The file of model {model.number} has been pruned. Choose a newer one.")


def require_shareable(model: ParserModel) -> None:
    """For whatever takes a model's file out of its project."""
    require_file(model)
    if Withdrawals(model.project).affect(model):
        raise InputError(
            f"{model} learned from text that has since been deleted, excluded or sent back, and "
            "may hold its words. Take a model from a later full training. One starts by itself "
            "if there is enough training data and no model is pinned."
        )


def is_chosen(project: Project, rows: Collection[GoldRow]) -> bool:
    """Whether a manager chose the serving model, and the training `rows` are as they were then."""
    chosen_on = project.serving.chosen_on if project.serving else ""
    return bool(chosen_on) and chosen_on == Snapshot.digest_of(row.revision for row in rows)


def leak_warning(project: Project, moved: SentenceQuerySet) -> str | None:
    """What a person should know after moving sentences between splits."""
    rows = moved.filter(split_settled=True).values_list("split", "text_hash", "former_hashes")
    learned = learned_hashes(project.serving) if project.serving else set()
    held_out = held_out_hashes(project)
    seen = left_out = 0
    for split, text_hash, former in rows:
        if split in HELD_OUT:
            seen += not learned.isdisjoint([text_hash, *former])
        else:
            left_out += not held_out.isdisjoint([text_hash, *former])
    if seen:
        when = " once you unpin it" if project.pinned else ""
        return (
            f"The serving model has learned from {_sentences(seen)} now held out. "
            f"Its scores are marked, and a training from scratch will replace it{when}."
        )
    if left_out:
        return f"{_sentences(left_out)} will not train, because dev or test has the same text."
    return None


def _sentences(count: int) -> str:
    return "1 sentence" if count == 1 else f"{count:,} sentences"
