"""The problems of whole files, each at its line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import Treebank
from annotator.nlp.treebank.structure import find_problems
from annotator.nlp.treebank.validation import Finding, TreebankValidator, is_known_language


@dataclass(frozen=True)
class Report:
    line: int
    message: str
    is_error: bool = True

    def in_file(self, name: str) -> str:
        return f"{name}:{self.line}: {'error' if self.is_error else 'warning'}: {self.message}"


def report_problems(treebank: Treebank, language: str | None) -> list[Report]:
    """With a language, what `udvalidate` says. Without one, flaws in any scheme's structure."""
    return report_files([("", treebank)], language)[""]


def report_files(
    files: Iterable[tuple[str, Treebank]], language: str | None
) -> dict[str, list[Report]]:
    """By file name. The files count as one treebank, as when `udvalidate` is given them all."""
    if language and not is_known_language(language):
        raise InputError(f"UD has no language {language!r}; give a code such as it, or ud for any")
    validator = TreebankValidator[str](language) if language else None
    reports: dict[str, list[Report]] = {}
    for name, treebank in files:
        reports[name] = []
        if validator is None or treebank.layout.conllx:
            reports[name] += _structural_reports(treebank)
            continue
        for sentence in treebank.sentences:
            for file, finding in validator.check(sentence, name, sentence.line):
                reports[file].append(_report(finding))
    if validator and reports:
        reports[name] += map(_report, validator.finish())
    return reports


def _report(finding: Finding) -> Report:
    message = " ".join(finding.message.split("\n"))
    return Report(finding.line, f"{message} [{finding.test}]", finding.is_error)


def _structural_reports(treebank: Treebank) -> Iterator[Report]:
    first_lines: dict[str, int] = {}
    for sentence in treebank.sentences:
        if sent_id := sentence.comment("sent_id"):
            first = first_lines.setdefault(sent_id, sentence.line)
            if first != sentence.line:
                yield Report(sentence.line, f"The sent_id {sent_id} repeats that of line {first}.")
        for problem in find_problems(sentence, several_roots=treebank.layout.conllx):
            yield Report(sentence.line_of(problem.word), problem.message)
