"""Double annotation: who has finished a sentence, and who may see whose tree."""

from collections import defaultdict
from random import Random

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from annotator.accounts.models import Project, ProposalUse, User
from annotator.corpora.models import Annotation, Sentence, Status


def own_annotation(sentence: Sentence, user: User) -> Annotation | None:
    return sentence.annotations.filter(author=user).order_by("number").last()


def own_saves(sentence: Sentence, user: User) -> int:
    own = own_annotation(sentence, user)
    return own.number if own else 0


def own_status(sentence: Sentence, user: User, own: Annotation | None) -> str:
    """The status of a person's own copy. `own` is their last save of it."""
    if sentence.status == Status.EXCLUDED:
        return sentence.status
    if own and own.finished:
        return Status.APPROVED
    if sentence.skipped_by.contains(user):
        return Status.SKIPPED
    return Status.DRAFT if own else sentence.status


def hides_given_tree(sentence: Sentence, user: User) -> bool:
    """Whether the person starts from the bare words, and so sees neither upload nor proposal."""
    return sentence.is_double and not sees_proposal(sentence, user)


def finishers(sentence: Sentence) -> set[int]:
    return set(sentence.annotations.filter(finished=True).values_list("author", flat=True))


def sees_proposal(sentence: Sentence, user: User) -> bool:
    """Whether the person starts from the proposal. Their first save fixes the answer."""
    if own := own_annotation(sentence, user):
        return own.saw_proposal
    use = sentence.project.proposal_use
    if use == ProposalUse.HALF:
        return Random(f"{sentence.pk} {user.pk}").random() < 0.5
    return use == ProposalUse.SHOWN


def may_compare(sentence: Sentence, user: User) -> bool:
    return comparable_sentences(Sentence.objects.filter(pk=sentence.pk), user).exists()


def awaiting_adjudication(project: Project, viewer: User) -> QuerySet[Sentence]:
    open_doubles = Sentence.objects.included().double().filter(project=project)
    return comparable_sentences(open_doubles, viewer)


def comparable_annotations(project: Project, viewer: User) -> dict[int, list[Annotation]]:
    """By sentence, each person's last finished tree, where the viewer may see them all."""
    sentences = Sentence.objects.included().filter(project=project)
    return _last_finished(comparable_sentences(sentences, viewer))


def finished_annotations(sentence: Sentence) -> list[Annotation]:
    return _last_finished(Sentence.objects.filter(pk=sentence.pk)).get(sentence.pk, [])


def comparable_sentences(sentences: QuerySet[Sentence], viewer: User) -> QuerySet[Sentence]:
    """Those whose copies the viewer may see: enough people have finished, and if the viewer has
    begun a copy, that is finished too.
    """
    own = Annotation.objects.filter(sentence=OuterRef("pk"), author=viewer)
    done = Count("annotations__author", filter=Q(annotations__finished=True), distinct=True)
    annotated = sentences.filter(Exists(Annotation.objects.filter(sentence=OuterRef("pk"))))
    complete = annotated.alias(done=done).filter(done__gte=F("annotators"))
    return complete.filter(~Exists(own) | Exists(own.filter(finished=True)) | Q(annotators=1))


def _last_finished(sentences: QuerySet[Sentence]) -> dict[int, list[Annotation]]:
    rows = Annotation.objects.filter(sentence__in=sentences.values("pk"), finished=True)
    by_sentence: dict[int, dict[int, Annotation]] = defaultdict(dict)
    for row in rows.select_related("author").order_by("sentence", "author", "number"):
        by_sentence[row.sentence_id][row.author_id] = row
    return {pk: list(by_author.values()) for pk, by_author in by_sentence.items()}
