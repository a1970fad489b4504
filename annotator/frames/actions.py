"""Changes to a project's inventory of frames, and keeping what its suggester has learned."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

from django.core.files import File
from django.db import transaction

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus
from annotator.frames.capability import LEARN_FRAMES
from annotator.frames.models import FrameLearner, FrameType
from annotator.frames.queries import frame_inventory
from annotator.jobs.table import request_job
from annotator.nlp.errors import InputError
from annotator.nlp.frames.entries import PREFIX
from annotator.nlp.frames.inventory import MAX_NAME, FrameDefinition, with_used
from annotator.nlp.frames.inventory_files import MAX_FRAMES, checked_definition, read_inventory
from annotator.nlp.frames.layer import frames_of

MAX_INVENTORY_BYTES = 200 * 2**20


@transaction.atomic
def add_frame_type(project: Project, definition: FrameDefinition) -> FrameType:
    definition = checked_definition(definition)
    if project.frame_types.filter(name=definition.name).exists():
        raise InputError(f"There is a frame {definition.name} already. Change that one instead.")
    extend_inventory(project, [definition])
    return project.frame_types.get(name=definition.name)


def change_frame_type(frame_type: FrameType, definition: FrameDefinition) -> None:
    if definition.name != frame_type.name:
        raise InputError("Annotated sentences name their frames, so a frame keeps its name.")
    FrameType.objects.filter(pk=frame_type.pk).update(**asdict(checked_definition(definition)))
    frame_type.refresh_from_db()


def delete_frame_type(frame_type: FrameType) -> None:
    """Removes a frame from the inventory. Sentences that use it are not changed."""
    frame_type.delete()


def import_inventory(project: Project, files: Sequence[File]) -> int:
    if sum(file.size for file in files) > MAX_INVENTORY_BYTES:
        raise InputError(f"These are over {MAX_INVENTORY_BYTES // 2**20} MB. Import them in parts.")
    definitions = [each for file in files for each in read_inventory(file, str(file.name))]
    extend_inventory(project, definitions)
    return len(definitions)


@transaction.atomic
def extend_inventory(project: Project, definitions: Iterable[FrameDefinition]) -> None:
    """Adds frames to the inventory.

    One that is there keeps its settings, and gains what it lacks.
    """
    known = frame_inventory(project)
    for definition in definitions:
        before = known.get(definition.name)
        known[definition.name] = after = before.completed_by(definition) if before else definition
        if len(known) > MAX_FRAMES or len(after.name) > MAX_NAME:
            limits = f"{MAX_FRAMES:,} frames, with names of up to {MAX_NAME} characters"
            raise InputError(f"{after.name[:MAX_NAME]}: a project can have {limits}.")
        if after != before:
            project.frame_types.update_or_create(name=after.name, defaults=asdict(after))
    request_job(project, LEARN_FRAMES)


def store_learner(project: Project, **fields: Any) -> None:
    FrameLearner.objects.update_or_create(project=project, defaults=fields)


def add_imported_frames(corpus: Corpus, definitions: Sequence[Any]) -> None:
    """Adds the frames that a new corpus defines or uses to its project's inventory."""
    framed = corpus.sentences.filter(revision__conllu__contains=PREFIX).select_related("revision")
    trees = (sentence.saved_tree for sentence in framed.order_by("position").iterator())
    defined = [each for each in definitions if isinstance(each, FrameDefinition)]
    if inventory := with_used(defined, [frame for tree in trees for frame in frames_of(tree)]):
        extend_inventory(corpus.project, inventory)


def learn_frames_again(project: Project) -> None:
    if project.frame_types.exists():
        request_job(project, LEARN_FRAMES)
