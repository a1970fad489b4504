"""Compares a corrected workbook with its audit's sample."""

from collections.abc import Iterable, Iterator, Mapping

from django.urls import reverse

from annotator.audits.models import Audit
from annotator.audits.queries.samples import AuditedSentence, audited_sentences
from annotator.batches.models import Batch
from annotator.batches.queries.batches import Finding
from annotator.capabilities import Page
from annotator.corpora.queries.inventory import inventory
from annotator.nlp.audits.corrections import KeyedRows, Labels, judge_rows
from annotator.nlp.batches.verdict import Kind, Verdict, if_sound
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import split_items

_GONE = "It has since been excluded, merged, or given to several annotators."


def workbook_findings(audit: Audit, rows: Mapping[int, KeyedRows], name: str) -> Iterator[Finding]:
    drawn = set(audit.sample.values_list("sentence", flat=True))
    if strays := [each[0][1].number for sentence, each in rows.items() if sentence not in drawn]:
        raise InputError(
            f"{name}:{min(strays)}: this row's sentence is not in this audit's sample. "
            "Import the workbook on the page of the audit that it came from."
        )
    sample = {each.sentence.pk: each for each in audited_sentences(audit)}
    yield from (Finding(Verdict(Kind.REFUSED, reason=_GONE), pk) for pk in rows if pk not in sample)
    several_roots = audit.corpus.has_own_labels
    labels = _known_labels(audit, sample.values())
    for pk, each in sample.items():
        if pk not in rows:
            if each.check is None:
                yield Finding(Verdict(Kind.MISSING), pk)
            continue
        stored = each.as_of(rows[pk][0][0].version)
        if verdict := judge_rows(rows[pk], stored, labels):
            verdict = if_sound(verdict, stored.current, several_roots=several_roots)
            yield Finding(verdict, pk, each.sentence.version, stored.current)


def _known_labels(audit: Audit, sample: Iterable[AuditedSentence]) -> Labels:
    """The project's labels, and the machine's in the sample unless a manager has forbidden them."""
    words = [word for each in sample for word in each.original.words]
    labels = {}
    for column, entries in inventory(audit.corpus.project).items():
        in_sample = {label for word in words for label in split_items(getattr(word, column))}
        forbidden = {entry.value for entry in entries if not entry.allowed}
        labels[column] = (in_sample | {entry.value for entry in entries}) - forbidden
    return labels


def page_of_batch(batch: Batch) -> Page | None:
    audit = Audit.objects.filter(imports=batch).first()
    return Page("the audit", reverse("audit", args=[audit.pk])) if audit else None
