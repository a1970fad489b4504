"""Reaches topics, their rules and the word classes, and lists sentences to mark."""

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.corpora.models import Sentence, SentenceQuerySet
from annotator.extraction.models import ExtractionRule, Topic, WordClass
from annotator.nlp.extraction.rules import RuleBook, read_rule
from annotator.nlp.spelling import spellings_pattern
from annotator.nlp.word_lists import read_members


def access_topic(user: User, pk: int, need: Role = Role.VIEWER) -> Topic:
    topic = get_object_or_404(Topic.objects.select_related("project"), pk=pk)
    require_role(topic.project, user, need)
    return topic


def access_extraction_rule(user: User, pk: int, need: Role) -> ExtractionRule:
    rule = get_object_or_404(ExtractionRule.objects.select_related("topic__project"), pk=pk)
    require_role(rule.topic.project, user, need)
    return rule


def access_word_class(user: User, pk: int, need: Role) -> WordClass:
    word_class = get_object_or_404(WordClass.objects.select_related("project"), pk=pk)
    require_role(word_class.project, user, need)
    return word_class


def listed_topics(project: Project) -> QuerySet[Topic]:
    counts = {"mark_count": "marks", "rule_count": "rules"}
    counted = {name: Count(field, distinct=True) for name, field in counts.items()}
    return project.topics.annotate(**counted).order_by("pk")


def sentences_of(topic: Topic) -> SentenceQuerySet:
    sentences = Sentence.objects.included().filter(project=topic.project_id)
    return sentences.exclude(corpus__in=topic.left_out.all())


def sentences_to_mark(topic: Topic, containing: str, relevant: bool | None) -> QuerySet[Sentence]:
    """A topic's sentences in reading order, each with its mark in the attribute `relevant`."""
    mark = topic.marks.filter(sentence=OuterRef("pk")).values("relevant")
    sentences = sentences_of(topic)
    if containing:
        sentences = sentences.filter(
            text__regex=spellings_pattern(containing, topic.project.language)
        )
    if relevant is not None:
        sentences = sentences.filter(topic_marks__topic=topic, topic_marks__relevant=relevant)
    marked = sentences.annotate(relevant=Subquery(mark)).select_related("document")
    return marked.order_by("corpus", "position")


def mark_counts(topic: Topic) -> dict[str, int]:
    return topic.marks.filter(sentence__in=sentences_of(topic)).aggregate(
        yes=Count("pk", filter=Q(relevant=True)), no=Count("pk", filter=Q(relevant=False))
    )


def word_classes(project: Project) -> dict[str, list[str]]:
    return {each.name: read_members(each.words) for each in project.word_classes.all()}


def rule_book(topic: Topic) -> RuleBook:
    classes = word_classes(topic.project)
    rules = [read_rule(rule.text, classes, rule.category) for rule in topic.rules.all()]
    return RuleBook(rules, classes)
