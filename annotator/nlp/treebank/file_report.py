"""A whole file's problems, each at its line."""

from collections.abc import Iterator
from dataclasses import dataclass

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import Treebank
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.validation import is_known_language, ud_findings


@dataclass(frozen=True)
class Report:
    line: int
    message: str
    is_error: bool = True

    def in_file(self, name: str) -> str:
        return f"{name}:{self.line}: {'error' if self.is_error else 'warning'}: {self.message}"


def report_problems(treebank: Treebank, language: str | None) -> Iterator[Report]:
    """Structure in any label scheme, and with a language also what UD's validator says."""
    if language and not is_known_language(language):
        raise InputError(f"UD has no language {language!r}; give a code such as it, or ud for any")
    first_lines: dict[str, int] = {}
    for sentence in treebank.sentences:
        if sent_id := sentence.comment("sent_id"):
            first = first_lines.setdefault(sent_id, sentence.line)
            if first != sentence.line:
                yield Report(sentence.line, f"The sent_id {sent_id} repeats that of line {first}.")
        problems = find_problems(sentence, several_roots=treebank.layout.conllx)
        if language and not treebank.layout.conllx and not blocking(problems, approving=True):
            for finding in ud_findings(sentence, language):
                message = f"{finding.message} [{finding.test}]"
                yield Report(sentence.line_of(finding.word), message, finding.is_error)
        else:
            yield from (Report(sentence.line_of(each.word), each.message) for each in problems)
