"""Filters for a corpus's list of sentences, shared by the page and the API."""

from typing import Any

import django_filters
from django.db.models import F, Q, QuerySet

from annotator.corpora.models import Sentence, Split, Status
from annotator.nlp.spelling import spellings_pattern

_ORDERS: dict[str, Any] = {
    "doubt": F("doubt").desc(nulls_last=True),
    "longest": "-word_count",
    "shortest": "word_count",
}


class SentenceFilter(django_filters.FilterSet):
    text = django_filters.CharFilter(method="with_text", label="Text or sent_id", max_length=1000)
    status = django_filters.ChoiceFilter(choices=Status.choices, empty_label="Any")
    split = django_filters.ChoiceFilter(choices=Split.choices, empty_label="Any")
    validation = django_filters.ChoiceFilter(
        method="with_validation",
        label="Validation",
        empty_label="Any",
        choices=[("flagged", "Flagged"), ("warnings", "Has warnings"), ("clean", "Clean")],
    )
    min_doubt = django_filters.NumberFilter(method="with_doubt", label="Doubt from, %")
    min_words = django_filters.NumberFilter("word_count", "gte", label="Words from")
    max_words = django_filters.NumberFilter("word_count", "lte", label="Words to")
    order = django_filters.ChoiceFilter(
        method="in_order",
        label="Order",
        empty_label="File order",
        choices=[("doubt", "Most doubtful"), ("longest", "Longest"), ("shortest", "Shortest")],
    )

    def with_text(self, rows: QuerySet[Sentence], name: str, text: str) -> QuerySet[Sentence]:
        language = rows.order_by().values_list("project__language", flat=True)[:1]
        pattern = spellings_pattern(text, next(iter(language), ""))
        return rows.filter(Q(text__regex=pattern) | Q(sent_id=text))

    def with_doubt(self, rows: QuerySet[Sentence], name: str, least: float) -> QuerySet[Sentence]:
        return rows.filter(doubt__gte=float(least) / 100)

    def with_validation(self, rows: QuerySet[Sentence], name: str, kind: str) -> QuerySet[Sentence]:
        if kind == "flagged":
            return rows.exclude(flag="")
        return (
            rows.filter(warnings__gt=0) if kind == "warnings" else rows.filter(flag="", warnings=0)
        )

    def in_order(self, rows: QuerySet[Sentence], name: str, order: str) -> QuerySet[Sentence]:
        return rows.order_by(_ORDERS[order], "position")
