"""Sets a corrected workbook against its audit's sample."""

from collections.abc import Iterator, Mapping

from annotator.audits.models import Audit
from annotator.audits.queries.samples import audited_sentences
from annotator.batches.queries.copies import Finding
from annotator.nlp.audits.corrections import KeyedRows, judge_rows
from annotator.nlp.batches.soundness import if_sound
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.errors import InputError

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
    for pk, each in sample.items():
        if pk not in rows:
            if each.check is None:
                yield Finding(Verdict(Kind.MISSING), pk)
            continue
        stored = each.as_of(rows[pk][0][0].version)
        if verdict := judge_rows(rows[pk], stored):
            verdict = if_sound(verdict, stored.current, several_roots=several_roots)
            yield Finding(verdict, pk, each.sentence.version, stored.current)
