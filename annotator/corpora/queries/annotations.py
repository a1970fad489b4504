"""Double annotation: who has finished a sentence, and who may see whose tree."""

from collections import defaultdict
from random import Random

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from annotator.accounts.models import Project, ProposalUse, User
from annotator.corpora.models import Annotation, Sentence


def own_annotation(sentence: Sentence, user: User) -> Annotation | None:
    return sentence.annotations.filter(author=user).order_by("number").last()


def finishers(sentence: Sentence) -> set[int]:
    return set(sentence.annotations.filter(finished=True).values_list("author", flat=True))


def sees_proposal(sentence: Sentence, user: User) -> bool:
    """It stays as it was at the person's first save, whatever the setting is now."""
    if own := own_annotation(sentence, user):
        return own.saw_proposal
    use = sentence.project.proposal_use
    if use == ProposalUse.HALF:
        return Random(f"{sentence.pk} {user.pk}").random() < 0.5
    return use == ProposalUse.SHOWN


def may_compare(sentence: Sentence, user: User) -> bool:
    return comparable_sentences(Sentence.objects.filter(pk=sentence.pk), user).exists()


def awaiting_adjudication(project: Project, viewer: User) -> QuerySet[Sentence]:
    open_doubles = Sentence.objects.included().filter(project=project, annotators__gt=1)
    return comparable_sentences(open_doubles, viewer)


def comparable_annotations(project: Project, viewer: User) -> dict[int, list[Annotation]]:
    """By sentence, each person's last finished tree, where the viewer may see them all."""
    sentences = Sentence.objects.included().filter(project=project)
    return _last_finished(comparable_sentences(sentences, viewer))


def finished_annotations(sentence: Sentence) -> list[Annotation]:
    return _last_finished(Sentence.objects.filter(pk=sentence.pk)).get(sentence.pk, [])


def comparable_sentences(sentences: QuerySet[Sentence], viewer: User) -> QuerySet[Sentence]:
    """Enough people have finished, so nobody new can begin, and the viewer is not midway."""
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
