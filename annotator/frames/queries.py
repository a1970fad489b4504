"""A project's frames: the inventory, the annotated sentences, suggestions and agreement."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Lower
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.corpora.models import Sentence, Token
from annotator.corpora.queries.annotations import comparable_annotations
from annotator.corpora.queries.sources import Source
from annotator.frames.models import FrameLearner, FrameType
from annotator.nlp.frames.agreement import frame_agreement
from annotator.nlp.frames.entries import PREFIX
from annotator.nlp.frames.inventory import FrameDefinition
from annotator.nlp.frames.layer import Frame, frames_of
from annotator.nlp.frames.norms import Norm, norms_of
from annotator.nlp.frames.paths import lemma_of
from annotator.nlp.frames.suggesting import Suggester, Suggestion
from annotator.nlp.spelling import word_key
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.tree import BLANK, Tree

NEGATED, UNSET = "negated", "unset"  # what a table can be filtered by, besides the modalities
_MOST_LEMMAS = 500


@dataclass(frozen=True)
class NormRow:
    source: Source
    status: str
    norm: Norm


def access_frame_type(user: User, pk: int, need: Role) -> FrameType:
    frame_type = get_object_or_404(FrameType.objects.select_related("project"), pk=pk)
    require_role(frame_type.project, user, need)
    return frame_type


def frame_inventory(project: Project) -> dict[str, FrameDefinition]:
    return {each.name: each.as_definition for each in project.frame_types.all()}


def norm_rows(project: Project, modality: str = "", containing: str = "") -> list[NormRow]:
    """The table of norms, in reading order, from the trees as last saved or uploaded."""
    inventory = frame_inventory(project)
    framed = _readable(project).filter(revision__conllu__contains=PREFIX)
    rows = []
    for each in framed.select_related("revision", "document").iterator():
        source = Source(each.pk, each.document.name, each.sent_id or str(each.position), each.text)
        rows += [
            NormRow(source, each.status, norm) for norm in norms_of(each.saved_tree, inventory)
        ]
    return [row for row in rows if _is_wanted(row.norm, modality, containing, project.language)]


def _is_wanted(norm: Norm, modality: str, containing: str, language: str) -> bool:
    kind = NEGATED if norm.negated else norm.modality or UNSET
    words = word_key(f"{norm.who}\n{norm.what}", language)
    return modality in ("", kind) and word_key(containing, language) in words


def unframed_with_triggers(project: Project, lemmas: Iterable[str]) -> QuerySet[Sentence]:
    """The sentences that have no frame, but have a word that triggers one elsewhere."""
    lemma = Lower(Case(When(lemma=BLANK, then="form"), default="lemma"))  # as `lemma_of`
    wanted = list(lemmas)[:_MOST_LEMMAS]
    words = Token.objects.alias(lower=lemma).filter(lower__in=wanted)
    has_trigger = Q(pk__in=words.filter(sentence__project=project).values("sentence"))
    if wanted:  # the parser's lemmas have no Token rows
        third_cell = f"(^|\n)[0-9]+\t[^\t]*\t({'|'.join(map(re.escape, wanted))})\t"
        has_trigger |= Q(edited=False, prediction__conllu__iregex=third_cell)
    return _readable(project).filter(has_trigger).exclude(revision__conllu__contains=PREFIX)


def trigger_lemmas(project: Project) -> list[str]:
    suggester = _suggester(project)
    listed = project.frame_types.values_list("lemmas", flat=True)
    return [
        *(suggester.frames_by_lemma if suggester else ()),
        *(w for each in listed for w in each),
    ]


def suggest_frames(project: Project, tree: Tree) -> list[Suggestion]:
    """Suggests new frames, and elements for frames that have none yet. Those keep their keys."""
    suggester, present = _suggester(project), frames_of(tree)
    found = _by_listed_lemma(project, tree, suggester)
    if suggester:
        filled = (suggester.filled(tree, frame) for frame in present if not frame.elements)
        found += [Suggestion(frame, None) for frame in filled if frame.elements]
        found += suggester.suggest(tree)
    return sorted(found, key=lambda each: (not each.frame.key, each.frame.trigger))


def _by_listed_lemma(project: Project, tree: Tree, suggester: Suggester | None) -> list[Suggestion]:
    """Suggests frames from the inventory's trigger words, until there are annotations to learn
    from.
    """
    taken = {word for frame in frames_of(tree) for word in frame.trigger}
    learned = suggester.frames_by_lemma if suggester else {}
    listed = list(project.frame_types.values_list("name", "lemmas"))
    frames = (
        Frame(name, (number,))
        for number, lemma in enumerate(map(lemma_of, tree.words), start=1)
        if number not in taken and lemma not in learned
        for name, lemmas in listed
        if lemma in lemmas
    )
    return [Suggestion(suggester.filled(tree, f) if suggester else f, None) for f in frames]


def frame_scores(project: Project, viewer: User) -> list[Table]:
    """How well suggestions do, once that is known, and how far people agree."""
    scores = FrameLearner.objects.filter(project=project).values_list("scores", flat=True).first()
    passages = (
        {each.author.username: each.tree for each in annotations}
        for annotations in comparable_annotations(project, viewer).values()
        if any(PREFIX in each.conllu for each in annotations)
    )
    return [*([Table.from_json(scores)] if scores else []), frame_agreement(passages)]


def _readable(project: Project) -> QuerySet[Sentence]:
    sentences = Sentence.objects.included().filter(project=project)
    return sentences.order_by("corpus", "position")


def _suggester(project: Project) -> Suggester | None:
    packed = FrameLearner.objects.filter(project=project).values_list("weights", flat=True).first()
    return _unpacked(bytes(packed)) if packed else None


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> Suggester:
    return Suggester.from_bytes(packed)


def frame_definitions(project: Project) -> list[FrameDefinition]:
    return list(frame_inventory(project).values())
