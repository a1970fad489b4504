"""A sentence as the editor needs it: its tree, who made that, its neighbours and its history."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from django.db.models import Q, QuerySet

from annotator.accounts.models import TAG_COLUMNS, Role, User
from annotator.accounts.queries import role_in
from annotator.corpora.models import Revision, RevisionKind, Sentence, Status
from annotator.corpora.models.revision import RESHAPING
from annotator.corpora.queries.annotations import (
    hides_given_tree,
    may_compare,
    own_annotation,
    own_status,
)
from annotator.corpora.queries.checking import structural_problems
from annotator.corpora.queries.sound import Sound, sound_of
from annotator.nlp.treebank.structure import Problem
from annotator.nlp.treebank.tree import BLANK, Token, Tree
from annotator.nlp.treebank.writing import write_sentence

Source = Literal["person", "upload", "parser"]


@dataclass(frozen=True)
class ShownProposal:
    """A stored proposal as the editor gets it: limited to the project's annotated columns."""

    model_id: int
    model_number: int
    conllu: str
    guesses: list[dict[str, Any]]


@dataclass(frozen=True)
class SentenceState:
    sentence: Sentence
    version: int
    status: str
    tree: Tree
    source: Source
    given_arcs: list[int]
    author: str | None
    proposal: ShownProposal | None
    role: Role
    held_by: list[str]
    viewer: User

    @property
    def conllu(self) -> str:
        return write_sentence(self.tree)

    @property
    def own_copy(self) -> bool:
        return self.sentence.is_double

    @property
    def can_edit(self) -> bool:
        return self.role >= Role.ANNOTATOR

    @property
    def can_review(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def can_accept(self) -> bool:
        """It has an unreviewed approval, perhaps beneath this reviewer's own draft."""
        is_own_draft = self.status == Status.DRAFT and self.sentence.edited_by_id == self.viewer.pk
        is_at_hand = self.status == Status.APPROVED or is_own_draft
        return self.can_review and self.sentence.awaits_review and is_at_hand

    @property
    def awaits_adjudication(self) -> bool:
        return self.own_copy and may_compare(self.sentence, self.viewer)

    @property
    def sent_back_by(self) -> str | None:
        last = self.sentence.revision
        is_returned = last and last.kind == RevisionKind.RETURNED
        return self.author if is_returned else None

    @property
    def problems(self) -> list[Problem]:
        return structural_problems(self.sentence, self.tree)

    @property
    def proposed_tags(self) -> list[list[str]]:
        """For each word, the annotated columns that the parser filled or may fill."""
        if self.source == "person" or self.proposal is None:
            return []
        columns = self.sentence.project.annotated_columns
        return [
            [column for column in columns if getattr(word, column) == BLANK]
            for word in given_words(self.sentence)
        ]

    @property
    def answered_arcs(self) -> list[int]:
        partial = self.sentence.standing_answers
        return (
            [int(word.id) for word in partial.tree.words if word.head != BLANK] if partial else []
        )

    @property
    def sound(self) -> Sound | None:
        return sound_of(self.sentence.project, self.tree)

    @property
    def by_you(self) -> bool:
        return self.author == self.viewer.username

    @property
    def reshaped_version(self) -> int:
        reshapings = self.sentence.revisions.filter(kind__in=RESHAPING)
        return max(reshapings.values_list("version", flat=True), default=0)

    @property
    def ends_document(self) -> bool:
        return self.following is None or self.following.document_id != self.sentence.document_id

    @property
    def previous(self) -> Sentence | None:
        return self._neighbours.filter(position__lt=self.sentence.position).last()

    @cached_property
    def following(self) -> Sentence | None:
        return self._neighbours.filter(position__gt=self.sentence.position).first()

    @cached_property
    def _neighbours(self) -> QuerySet[Sentence]:
        return _in_same_file(self.sentence).only("version", "status", "text", "document")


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
        proposal=_shown_proposal(sentence),
        role=role_in(sentence.project, viewer) or Role.VIEWER,
        held_by=list(holders.values_list("user__username", flat=True)),
        viewer=viewer,
    )
    return _own_copy(shared, viewer) if shared.own_copy else shared


def _shown_proposal(sentence: Sentence) -> ShownProposal | None:
    stored = sentence.prediction
    if stored is None:
        return None
    conllu = write_sentence(sentence.limited_to_annotated_columns(stored.tree))
    return ShownProposal(stored.model_id, stored.model_number, conllu, stored.guesses)


def given_words(sentence: Sentence) -> list[Token]:
    """The words of an unedited sentence, with only the cells that the parser must keep."""
    return list(sentence.with_answers(sentence.saved_tree.with_words(_kept_words(sentence))).words)


def _kept_words(sentence: Sentence) -> list[Token]:
    """The upload's cells or, where models may replace those, the ones that batches changed."""
    saved = sentence.saved_tree
    if not sentence.corpus.reparse:
        return list(saved.words)
    uploads = sentence.revisions.filter(kind=RevisionKind.UPLOAD)
    upload = uploads.order_by("version").last() if sentence.version > 1 else None
    before = upload.tree if upload and len(upload.tree.words) == len(saved.words) else saved
    return [_changed_cells(*pair) for pair in zip(before.words, saved.words, strict=True)]


def _changed_cells(old: Token, new: Token) -> Token:
    """The new word, blank wherever it is unchanged. Head and relation count as one cell."""
    same = {name: BLANK for name in TAG_COLUMNS if getattr(new, name) == getattr(old, name)}
    if (new.head, new.deprel) == (old.head, old.deprel):
        same |= {"head": BLANK, "deprel": BLANK}
    return new._replace(**same)  # type: ignore[arg-type]


def _source(sentence: Sentence) -> tuple[Source, list[int]]:
    """Who made the tree that is shown and, if the parser did, which arcs the upload gave it."""
    if sentence.edited or sentence.prediction is None:
        return "person" if sentence.edited else "upload", []
    given = [int(word.id) for word in given_words(sentence) if word.head != BLANK]
    return ("upload", []) if len(given) == sentence.word_count else ("parser", given)


def _own_copy(shared: SentenceState, viewer: User) -> SentenceState:
    """In double annotation, each person sees only their own saves."""
    sentence = shared.sentence
    own = own_annotation(sentence, viewer)
    state = replace(shared, held_by=[], status=own_status(sentence, viewer, own))
    if hides_given_tree(sentence, viewer):
        bare = sentence.saved_tree.without_annotation()
        state = replace(state, tree=bare, source="upload", given_arcs=[], proposal=None)
    if own:
        return replace(
            state,
            version=sentence.version + own.number,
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
    revisions = revisions.prefetch_related("sentence__corpus__project")
    return revisions.defer("prediction__packed_guesses").order_by("-pk")
