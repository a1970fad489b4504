"""A sentence as the editor needs it: its tree, who made that, its neighbours and its history."""

from dataclasses import dataclass, replace
from typing import Literal

from django.db.models import Q, QuerySet

from annotator.accounts.models import Role, User
from annotator.accounts.queries import role_in
from annotator.corpora.models import Prediction, Revision, Sentence, Status
from annotator.corpora.queries.annotations import own_annotation, sees_proposal
from annotator.corpora.queries.checking import structural_problems
from annotator.nlp.treebank.structure import Problem
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.writing import write_sentence

Source = Literal["person", "upload", "parser"]


@dataclass(frozen=True)
class SentenceState:
    sentence: Sentence
    version: int
    status: str
    tree: Tree
    source: Source
    given_arcs: list[int]
    author: str | None
    proposal: Prediction | None
    role: Role
    held_by: list[str]

    @property
    def conllu(self) -> str:
        return write_sentence(self.tree)

    @property
    def own_copy(self) -> bool:
        return self.sentence.annotators > 1

    @property
    def can_edit(self) -> bool:
        return self.role >= Role.ANNOTATOR

    @property
    def can_review(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def problems(self) -> list[Problem]:
        return structural_problems(self.sentence, self.tree)

    @property
    def previous(self) -> Sentence | None:
        return _in_same_file(self.sentence).filter(position__lt=self.sentence.position).last()

    @property
    def following(self) -> Sentence | None:
        return following_sentence(self.sentence)


def sentence_state(sentence: Sentence, viewer: User) -> SentenceState:
    source, given_arcs = _source(sentence)
    author = sentence.revision.author if sentence.edited and sentence.revision else None
    holders = sentence.assignments.current().exclude(user=viewer)
    shared = SentenceState(
        sentence=sentence,
        version=sentence.version,
        status=sentence.status,
        tree=sentence.shown_tree,
        source=source,
        given_arcs=given_arcs,
        author=author.username if author else None,
        proposal=sentence.prediction,
        role=role_in(sentence.project, viewer) or Role.VIEWER,
        held_by=list(holders.values_list("user__username", flat=True)),
    )
    return _own_copy(shared, viewer) if shared.own_copy else shared


def _source(sentence: Sentence) -> tuple[Source, list[int]]:
    """Who made the tree that is shown and, if the parser did, which arcs the upload gave it."""
    if sentence.edited or sentence.prediction is None:
        return "person" if sentence.edited else "upload", []
    kept = () if sentence.corpus.reparse else sentence.saved_tree.words
    given = [int(word.id) for word in kept if word.head != BLANK]
    return ("upload", []) if len(given) == sentence.word_count else ("parser", given)


def _own_copy(shared: SentenceState, viewer: User) -> SentenceState:
    """In double annotation each person has the sentence as they alone have left it."""
    sentence = shared.sentence
    state = replace(shared, held_by=[])
    if not sees_proposal(sentence, viewer):
        bare = sentence.saved_tree.without_annotation()
        state = replace(state, tree=bare, source="upload", given_arcs=[], proposal=None)
    if own := own_annotation(sentence, viewer):
        status = Status.APPROVED if own.finished else Status.DRAFT
        return replace(
            state,
            version=sentence.version + own.number,
            status=sentence.status if sentence.status == Status.EXCLUDED else status,
            tree=own.tree,
            source="person",
            given_arcs=[],
            author=viewer.username,
        )
    return state


def following_sentence(sentence: Sentence) -> Sentence | None:
    return _in_same_file(sentence).filter(position__gt=sentence.position).first()


def _in_same_file(sentence: Sentence) -> QuerySet[Sentence]:
    return Sentence.objects.filter(corpus=sentence.corpus_id, merged_into=None).order_by("position")


def history(sentence: Sentence) -> QuerySet[Revision]:
    """Newest first, with the past of the sentences that it was split from or merged with."""
    wanted = Q(pk__in=[])
    seen = set()
    relatives: list[tuple[Sentence, int | None]] = [(sentence, None)]
    while relatives:
        relative, before = relatives.pop()
        if relative.pk in seen:
            continue
        seen.add(relative.pk)
        wanted |= Q(sentence=relative, pk__lt=before) if before else Q(sentence=relative)
        relatives += [(merged, before) for merged in relative.merged.all()]
        if relative.split_from:
            relatives.append((relative.split_from, relative.revisions.get(version=1).pk))
    revisions = Revision.objects.filter(wanted).select_related("author", "prediction")
    return revisions.defer("prediction__packed_guesses").order_by("-pk")
