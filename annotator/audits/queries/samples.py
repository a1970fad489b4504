"""An audit's sample: what is checked, what is left, and each sentence's trees."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.audits.models import Audit, SampledSentence
from annotator.corpora.models import (
    VOUCHING,
    CorpusState,
    Origin,
    Revision,
    RevisionKind,
    Sentence,
    SentenceQuerySet,
)
from annotator.nlp.audits.cells import has_same_lines
from annotator.nlp.audits.corrections import Stored
from annotator.nlp.audits.workbook import SheetSentence, write_workbook
from annotator.nlp.treebank.tree import Tree

# A corpus with tags alone has no whole trees to approve, so a workbook's draft counts too.
_IS_CHECK = Q(kind__in=VOUCHING) | Q(origin=Origin.WORKBOOK)
_SENT_BACK_SINCE = Revision.objects.filter(
    sentence=OuterRef("sentence"), kind=RevisionKind.RETURNED, version__gt=OuterRef("version")
)
_CHECKS = _IS_CHECK & Q(undone_by=None) & ~Exists(_SENT_BACK_SINCE)


@dataclass(frozen=True)
class AuditedSentence:
    sentence: Sentence
    run: int
    original: Tree
    edits: list[Revision]  # oldest first
    check: Revision | None  # the last that says a person has checked all of it

    @property
    def current(self) -> Tree:
        return self.edits[-1].tree if self.edits else self.original

    def as_of(self, version: int) -> Stored:
        earlier = [each for each in self.edits if each.version <= version]
        since = [each.tree for each in self.edits if each.version > version]
        exported = earlier[-1].tree if earlier else self.original
        return Stored(self.original, exported, since, checked=self.check is not None)


@dataclass(frozen=True)
class PlaceInAudit:
    audit: int
    place: int
    size: int
    left: int  # the other sentences that are still unchecked


def audits_of(project: Project) -> QuerySet[Audit]:
    return _counted(Audit.objects.filter(corpus__project=project))


def access_audit(user: User, pk: int, need: Role = Role.VIEWER) -> Audit:
    audit = get_object_or_404(_counted(Audit.objects.all()), pk=pk)
    require_role(audit.corpus.project, user, need)
    return audit


def _counted(audits: QuerySet[Audit]) -> QuerySet[Audit]:
    """With `size` and `checked`, in sentences."""
    counts = Q(Exists(auditable(Sentence.objects.filter(pk=OuterRef("sample__sentence")))))
    return (
        audits.filter(corpus__state=CorpusState.READY)
        .select_related("corpus__project")
        .annotate(
            size=Count("sample", filter=counts),
            checked=Count("sample", filter=counts & Q(_is_checked("sample__sentence"))),
        )
        .order_by("-id")
    )


def auditable(sentences: SentenceQuerySet) -> SentenceQuerySet:
    """Not those in double annotation, because an audit would reveal the parser's tree."""
    return sentences.included().single()


def sampled_ids(project: Project) -> QuerySet[Any]:
    """A sample is fixed once it is drawn, so its sentences never go to double annotation."""
    return SampledSentence.objects.filter(audit__corpus__project=project).values("sentence")


def sample_of(audit: Audit) -> SentenceQuerySet:
    """In file order, each with `is_checked`."""
    sampled = auditable(Sentence.objects.filter(sampled__audit=audit))
    return sampled.annotate(is_checked=_is_checked("pk")).order_by("position")


def unchecked(audit: Audit) -> SentenceQuerySet:
    return sample_of(audit).exclude(_is_checked("pk"))


def _is_checked(sentence_field: str) -> Exists:
    return Exists(Revision.objects.filter(_CHECKS, sentence=OuterRef(sentence_field)))


def rest_of_sample(user: User, after: Sentence) -> QuerySet[Any] | None:
    """If the person is auditing this sentence, the ids of the sample's other unchecked ones."""
    audit = _audit_under_way(user, after)
    return unchecked(audit).exclude(pk=after.pk).values("pk") if audit else None


def place_in_audit(user: User, sentence: Sentence) -> PlaceInAudit | None:
    if (audit := _audit_under_way(user, sentence)) is None:
        return None
    sample = sample_of(audit)
    place = sample.filter(position__lte=sentence.position).count()
    left = unchecked(audit).exclude(pk=sentence.pk).count()
    return PlaceInAudit(audit.pk, place, sample.count(), left)


def _audit_under_way(user: User, sentence: Sentence) -> Audit | None:
    return Audit.objects.filter(auditors=user, sample__sentence=sentence).first()


def audited_sentences(audit: Audit) -> list[AuditedSentence]:
    sentences = sample_of(audit)
    revisions = Revision.objects.filter(sentence__in=sentences.values("pk"))
    checks = dict(revisions.filter(_CHECKS).order_by("version").values_list("sentence", "pk"))
    rows = {row.sentence_id: row for row in SampledSentence.objects.filter(audit=audit)}
    found = list(sentences)  # before the revisions, so that no version is ahead of its tree
    edits = defaultdict(list)
    standing = revisions.filter(undone_by=None, undoes=None)
    for revision in standing.exclude(kind=RevisionKind.STATUS).order_by("version"):
        edits[revision.sentence_id].append(revision)
    audited = []
    for sentence in found:
        row, saves = rows[sentence.pk], edits[sentence.pk]
        own = [each for each in saves if row.version < each.version <= sentence.version]
        check = next((each for each in saves if each.pk == checks.get(sentence.pk)), None)
        audited.append(AuditedSentence(sentence, row.run, row.tree, own, check))
    return audited


def workbook_of(audit: Audit) -> bytes:
    return write_workbook(f"Audit of {audit}", _sheet_sentences(audit))


def _sheet_sentences(audit: Audit) -> Iterator[SheetSentence]:
    """Leaves out sentences whose words were split or joined: their rows no longer line up."""
    for each in audited_sentences(audit):
        row, current = each.sentence, each.current
        if has_same_lines(each.original, current):
            checked = each.check is not None
            yield SheetSentence(row.pk, row.version, row.position, each.original, current, checked)
