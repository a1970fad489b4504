"""What a model has learned, by itself or through its ancestors, and when to start afresh."""

from annotator.accounts.models import Project
from annotator.corpora.models import HELD_OUT, SentenceQuerySet
from annotator.corpora.queries.datasets import held_out_hashes
from annotator.db.packing import unpack
from annotator.learning.models import ModelKind, ParserModel

GROWTH_FOR_FULL_TRAINING = 1.5


def learned_hashes(model: ParserModel) -> set[str]:
    earlier = ParserModel.objects.filter(project=model.project_id, pk__lte=model.pk)
    parents = dict(earlier.values_list("pk", "parent"))
    line = [model.pk]
    while parent := parents.get(line[-1]):
        line.append(parent)
    packed = earlier.filter(pk__in=line).values_list("packed_new_hashes", flat=True)
    return {text_hash for each in packed for text_hash in unpack(each)}


def needs_full_training(project: Project, training_words: int) -> bool:
    """Attempts count whether or not they were promoted, or a rejected one would be repeated."""
    serving = project.serving
    if serving is None:
        return False
    models = project.parser_models.select_related("snapshot")
    if serving.overlap and not models.filter(pk__gt=serving.pk, overlap=0).exists():
        return True
    last = models.filter(kind__in=(ModelKind.FIRST, ModelKind.FULL)).first()
    if last is None:
        return True
    return training_words >= GROWTH_FOR_FULL_TRAINING * last.snapshot.words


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
        return (
            f"The serving model has learned from {_sentences(seen)} now held out. "
            "Its scores are marked, and a training from scratch will replace it."
        )
    if left_out:
        return f"{_sentences(left_out)} will not train, because dev or test has the same text."
    return None


def _sentences(count: int) -> str:
    return "1 sentence" if count == 1 else f"{count:,} sentences"
