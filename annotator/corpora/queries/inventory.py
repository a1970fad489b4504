"""A project's tags and relations: those in its approved trees, UD's, and its managers' own."""

import threading
from collections import Counter
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Count

from annotator.accounts.models import Project, Scheme
from annotator.corpora.models import Sentence, Status, Token
from annotator.nlp.treebank import scoring
from annotator.nlp.treebank.descriptions import describe_ud_label
from annotator.nlp.treebank.tree import BLANK, split_items
from annotator.nlp.treebank.validation import LABEL_NAMES, ud_labels

_FRESH_SECONDS = 30
_WORDS_A_FRESH_SECOND = 2000
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Entry:
    value: str
    description: str
    count: int
    allowed: bool


def uses_own_labels(project: Project) -> bool:
    """By its setting, or because its annotated data is all CoNLL-X."""
    if project.scheme == Scheme.OWN:
        return True
    annotated = Sentence.objects.gold().filter(project=project)
    has_conllx = project.corpora.filter(conllx=True).exists()
    return has_conllx and not annotated.filter(corpus__conllx=False).exists()


def scheme_of(project: Project) -> scoring.Scheme:
    """The one that its parses are scored by."""
    return "conllx" if uses_own_labels(project) else "ud"


def inventory(project: Project) -> dict[str, list[Entry]]:
    """By column, the most frequent first."""
    is_ud = not uses_own_labels(project)
    standard = ud_labels(project.language) if is_ud else {}
    edited = {(label.column, label.value): label for label in project.labels.all()}
    entries = {}
    for column, counts in _label_counts(project).items():
        values = {*counts, *standard.get(column, ()), *(v for c, v in edited if c == column)}
        rows = []
        for value in sorted(values, key=lambda value: (-counts[value], value)):
            label = edited.get((column, value))
            description = label.description if label else ""
            if is_ud and not description:
                description = describe_ud_label(column, value)
            rows.append(Entry(value, description, counts[value], label is None or label.allowed))
        entries[column] = rows
    return entries


def _label_counts(project: Project) -> dict[str, Counter[str]]:
    """Counting takes a pass over the words, and every keystroke's check asks for it.

    One request at a time counts again, the less often the more words there are, and the others
    meanwhile get the last counts.
    """
    corpora = list(project.corpora.values_list("pk", "state", "role"))
    key = f"labels:{project.pk}:{project.created.timestamp()}:{hash(tuple(corpora))}"
    counts = cache.get(key)
    if counts is None or cache.add(f"{key}:fresh", True):
        with _one_at_a_time:
            if counts or (counts := cache.get(key)) is None:
                counts = _count_labels(project)
                seconds = max(_FRESH_SECONDS, counts["deprel"].total() / _WORDS_A_FRESH_SECOND)
                cache.set(f"{key}:fresh", True, seconds)
                cache.set(key, counts, 2 * seconds)
    return counts


def _count_labels(project: Project) -> dict[str, Counter[str]]:
    approved = Sentence.objects.gold().filter(project=project).exclude(status=Status.DRAFT)
    combinations = Token.objects.filter(sentence__in=approved).values_list(*LABEL_NAMES)
    counts: dict[str, Counter[str]] = {column: Counter() for column in LABEL_NAMES}
    for *cells, count in combinations.annotate(count=Count("pk")):
        for column, cell in zip(LABEL_NAMES, cells, strict=True):
            for value in split_items(cell) if column == "feats" else [cell]:
                counts[column][value] += count
    for column_counts in counts.values():
        del column_counts[BLANK]
    return counts
