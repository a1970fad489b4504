"""The texts that go with a release's data: its README, and the validator's report."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from annotator.nlp.publishing.statistics import SIZES, Statistics, total_of
from annotator.nlp.text_encoding import split_lines
from annotator.nlp.treebank.file_report import Report

MODEL_FILE, REPORT_FILE, STATISTICS_FILE = "model.zip", "validation.txt", "statistics.json"
EXTRAS_FOLDER = "not-to-release"  # the only place where UD allows files of one's own

# UD prescribes this text for every treebank, to the byte.
CONTRIBUTING_TEXT = """# Contributing

Please do not make pull requests against master, any such pull requests will be
closed. Pull requests against the dev branch are accepted in some treebanks but
not in others – check the Contributing line in the README file!

For full details on the branch policy see
[here](https://universaldependencies.org/contributing/repository_files.html).
"""


@dataclass(frozen=True)
class Contributor:
    name: str
    sentences: int
    surname_first: str  # as UD's metadata lists people


@dataclass(frozen=True)
class IncludedModel:
    number: int
    sentences: int  # that it was trained on
    overlap: int  # the release's dev and test sentences among them


@dataclass(frozen=True)
class Description:
    project: str
    name: str
    day: date
    summary: str
    notes: str
    metadata: Mapping[str, str]
    earlier: Sequence[tuple[str, date]]  # the project's releases so far, newest first
    contributors: Sequence[Contributor]
    sources: Sequence[tuple[str, str]]  # each corpus's name and credit
    model: IncludedModel | None
    left_out: int


def readme(about: Description, statistics: Mapping[str, Statistics], verdict: str) -> str:
    default_summary = (
        f"{about.project}: a dependency treebank, in release {about.name} of {about.day}."
    )
    releases = [(about.name, about.day), *about.earlier]
    sections = {
        "Summary": _plain(about.summary or default_summary).lstrip("#= "),
        "Introduction": "\n".join(split_lines(about.notes)),
        "Data": "\n".join(_data(about, statistics, verdict)),
        "Model": _model(about.model),
        "Acknowledgments": "\n".join(_credits(about)),
        "Changelog": "\n".join(f"* {day}: release {name}" for name, day in releases),
    }
    metadata = [
        "=== Machine-readable metadata (DO NOT REMOVE!) ================================",
        *(f"{name}: {_plain(value)}" for name, value in about.metadata.items()),
        "=" * 79,
    ]
    text = "".join(f"# {title}\n\n{body}\n\n" for title, body in sections.items() if body)
    return text + "\n".join(["<pre>", *metadata, "</pre>", ""])


def validation_report(reports: Mapping[str, Sequence[Report]], checked_by: str) -> str:
    lines = [checked_by, ""]
    for name, found in reports.items():
        lines.append(f"{name}: {validation_verdict(found)}")
        lines += (each.in_file(name) for each in found)
        lines.append("")
    return "\n".join(lines)


def validation_verdict(reports: Sequence[Report]) -> str:
    errors = sum(each.is_error for each in reports)
    return f"{_counted(errors, 'error')}, {_counted(len(reports) - errors, 'warning')}"


def _data(about: Description, statistics: Mapping[str, Statistics], verdict: str) -> Iterator[str]:
    yield f"| Split | {' | '.join(SIZES.values())} |"
    yield "|---|" + "---:|" * len(SIZES)
    for split, counts in {**statistics, "all": total_of(statistics)}.items():
        yield f"| {split} | {' | '.join(f'{counts[size]:,}' for size in SIZES)} |"
    yield ""
    yield "Every tree is approved, and no text stands in two splits."
    if about.left_out:
        yield f"Left out because dev or test has the text: {_counted(about.left_out, 'sentence')}."
    yield f"Validation: {verdict}."
    yield f"The folder {EXTRAS_FOLDER} has the details in {REPORT_FILE} and {STATISTICS_FILE}."


def _model(model: IncludedModel | None) -> str:
    if model is None:
        return "This release has no model."
    text = (
        f"{MODEL_FILE} is the project's model {model.number}, which learned from "
        f"{_counted(model.sentences, 'sentence')} of the project; they may differ from the train "
        f"file.\nUse it with `treemend parse FILE --model {EXTRAS_FOLDER}/{MODEL_FILE}`."
    )
    if model.overlap:
        seen = _counted(model.overlap, "sentence")
        text += f"\nIt learned from {seen} of the dev and test files, so it scores too high there."
    return text


def _credits(about: Description) -> Iterator[str]:
    if about.contributors:
        yield from ("Corrected, annotated or reviewed by:", "")
        for person in about.contributors:
            yield f"- {_plain(person.name)} ({_counted(person.sentences, 'sentence')})"
        yield ""
    yield from ("Made from these corpora:", "")
    for name, credit in about.sources:
        yield f"- {_plain(name)}" + (f": {_plain(credit)}" if credit else "")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _plain(text: str) -> str:
    """A name stays on its line, and cannot open a tag or a link in the rendered page."""
    return re.sub(r"[<\[]", lambda found: f"&#{ord(found[0])};", " ".join(text.split()))
