"""A project's tags and relations: those in its approved trees, UD's, and its managers' own."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import caches
from django.db.models import Count, F, Q, QuerySet, Sum
from filelock import FileLock

from annotator.accounts.models import Project, Scheme
from annotator.corpora.models import Basis, Sentence, Status, Token
from annotator.nlp.treebank import scoring
from annotator.nlp.treebank.descriptions import describe_ud_label
from annotator.nlp.treebank.tree import BLANK, split_items
from annotator.nlp.treebank.validation import LABEL_NAMES, ud_labels

_IDS_IN_RANGE = 1000


@dataclass(frozen=True)
class Entry:
    value: str
    description: str
    count: int
    allowed: bool


@dataclass(frozen=True)
class _Counts:
    words: dict[str, Counter[str]]  # by column and label
    uploaded: set[tuple[str, str]]  # the columns and labels that occur in uploaded gold trees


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
    """By column, the most frequent first.

    A label in a gold tree is allowed, unless a manager forbids it. But in a UD project, a UPOS tag
    or a relation that UD lacks is probably a typo: it needs a manager's word, or an upload's.
    """
    is_ud = not uses_own_labels(project)
    standard = ud_labels(project.language) if is_ud else {}
    edited = {(label.column, label.value): label for label in project.labels.all()}
    counted, entries = _label_counts(project), {}
    for column, counts in counted.words.items():
        values = {*counts, *standard.get(column, ()), *(v for c, v in edited if c == column)}
        rows = []
        for value in sorted(values, key=lambda value: (-counts[value], value)):
            label = edited.get((column, value))
            description = label.description if label else ""
            if is_ud and not description:
                description = describe_ud_label(column, value)
            is_stray = is_ud and _is_outside_ud(column, value, standard)
            allowed = (
                label.allowed if label else not is_stray or (column, value) in counted.uploaded
            )
            rows.append(Entry(value, description, counts[value], allowed))
        entries[column] = rows
    return entries


def _is_outside_ud(column: str, value: str, standard: dict[str, list[str]]) -> bool:
    """A language may add features and subtypes of relations, but no UPOS tags or relations."""
    universal = value.partition(":")[0] if column == "deprel" else value
    return column in ("upos", "deprel") and universal not in standard[column]


def _label_counts(project: Project) -> _Counts:
    """Always current. Sentences are counted in ranges of ids, and only a changed range again."""
    # Token rows hold the saved tree, so count only where that is the gold tree.
    approved = Sentence.objects.gold().filter(project=project).exclude(status=Status.DRAFT)
    if project.require_review:
        approved = approved.filter(Q(awaits_review=False) | Q(approved=F("revision")))
    ranges = approved.annotate(part=F("pk") / _IDS_IN_RANGE).order_by().values_list("part")
    uploads = Sum("pk", filter=Q(approved_as=Basis.UPLOAD))
    marks = ranges.annotate(ids=Sum("pk"), saves=Sum("revision"), uploads=uploads)
    total = _no_counts()
    for part, *mark in marks:
        counted = _range_counts(project, approved, part, mark)
        total.uploaded.update(counted.uploaded)
        for column, counts in counted.words.items():
            total.words[column].update(counts)
    return total


def _range_counts(
    project: Project, approved: QuerySet[Sentence], part: int, mark: list[int]
) -> _Counts:
    """Many editors ask at once. One of them counts, and all processes share the result."""
    shared, key = caches["shared"], f"labels:{project.pk}:{project.created.timestamp()}:{part}"

    def kept() -> _Counts | None:
        kept_mark, counts = shared.get(key, (None, None))
        return counts if kept_mark == mark else None

    if counts := kept():
        return counts
    with FileLock(settings.DATA_DIR / "counting.turn"):
        if not (counts := kept()):
            ids = (part * _IDS_IN_RANGE, (part + 1) * _IDS_IN_RANGE - 1)
            counts = _count_labels(approved.filter(pk__range=ids))
            with suppress(OSError):  # a full disk
                shared.set(key, (mark, counts))
    return counts


def _no_counts() -> _Counts:
    return _Counts({column: Counter() for column in LABEL_NAMES}, set())


def _count_labels(sentences: QuerySet[Sentence]) -> _Counts:
    counts = _no_counts()
    tokens = Token.objects.filter(sentence__in=sentences)
    combinations = tokens.values_list("sentence__approved_as", *LABEL_NAMES)
    for basis, *cells, count in combinations.annotate(count=Count("pk")):
        for column, cell in zip(LABEL_NAMES, cells, strict=True):
            for value in split_items(cell) if column == "feats" else {cell} - {BLANK}:
                counts.words[column][value] += count
                if basis == Basis.UPLOAD:
                    counts.uploaded.add((column, value))
    return counts
