"""What a model has learned, by itself or through its ancestors, and when to start afresh."""

from annotator.models import ModelKind, ParserModel, Project
from annotator.models.packing import unpack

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
