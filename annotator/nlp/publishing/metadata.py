"""The metadata that UD wants in a treebank's README, and what else it asks of a release."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from annotator.nlp.errors import InputError
from annotator.nlp.publishing.statistics import Statistics, total_of
from annotator.nlp.treebank.tree import BLANK, Tree

GENRES = (
    "academic bible blog email fiction government grammar-examples learner-essays legal medical "
    "news nonfiction poetry reviews social spoken web wiki"
).split()
NOT_AVAILABLE, CORRECTED = "not available", "automatic with corrections"
SOURCES = (
    "manual native",
    "converted from manual",
    "converted with corrections",
    CORRECTED,
    "automatic",
)
CONTRIBUTING = ("here", "here source", "elsewhere", "to be adopted")
# Each layer of annotation: its name in the README, and its column.
LAYERS = {
    "Lemmas": "lemma",
    "UPOS": "upos",
    "XPOS": "xpos",
    "Features": "feats",
    "Relations": "deprel",
}
SUMMARY_LENGTHS = range(40, 491)

_LICENCE = re.compile(r"PD|CC0 1\.0|CC BY(-NC)?(-SA)? (2\.5|3\.0|4\.0)|LGPL-LR|C-UDA 1\.0")
_PARALLEL_COLLECTIONS = set("cairo pud tuecl partut lines set hk atis bible zhgsd jagsd".split())


@dataclass(frozen=True)
class Metadata:
    """What only the maintainer can say. An empty field gets a default, if it has one."""

    summary: str = ""
    since: str = ""  # the first UD release that has the treebank, such as 2.14
    genres: Sequence[str] = ()
    contributors: str = ""  # `Surname, Name; Surname, Name`
    contact: str = ""
    contributing: str = CONTRIBUTING[0]
    lemmas: str = CORRECTED
    upos: str = CORRECTED
    xpos: str = CORRECTED
    features: str = CORRECTED
    relations: str = CORRECTED

    def check(self) -> None:
        if self.since and not re.fullmatch(r"[12]\.[0-9]{1,2}", self.since):
            raise InputError("Give the first UD release as its number, such as 2.14.")
        if self.summary and len(" ".join(self.summary.split())) not in SUMMARY_LENGTHS:
            lengths = f"{SUMMARY_LENGTHS[0]} to {SUMMARY_LENGTHS[-1]}"
            raise InputError(f"UD wants a summary of {lengths} characters. The notes can be long.")


@dataclass
class Contents:
    """What the metadata says of the data itself."""

    layers: set[str] = field(default_factory=set)  # those that any word has
    parallel: set[str] = field(default_factory=set)  # the collections named by `parallel_id`

    def add(self, tree: Tree) -> None:
        for layer in LAYERS.keys() - self.layers:
            if any(getattr(word, LAYERS[layer]) != BLANK for word in tree.words):
                self.layers.add(layer)
        if collection := re.match("[a-z]+", tree.comment("parallel_id") or ""):
            self.parallel.add(collection[0])


def next_ud_release(today: date) -> str:
    """UD is released on 15 May and 15 November; 2.18 was that of May 2026."""
    passed = sum(today >= date(today.year, month, 15) for month in (5, 11))
    return f"2.{18 + 2 * (today.year - 2026) + passed}"


def metadata_fields(metadata: Metadata, licence: str, contents: Contents) -> dict[str, str]:
    """The README's machine-readable lines, by name."""
    sources = {
        layer: getattr(metadata, layer.lower()) if layer in contents.layers else NOT_AVAILABLE
        for layer in LAYERS
    }
    return {
        "Data available since": f"UD v{metadata.since}",
        "License": licence or "not stated",
        "Includes text": "yes",
        "Parallel": " ".join(sorted(contents.parallel)) or "no",
        "Genre": " ".join(metadata.genres),
        **sources,
        "Contributors": metadata.contributors,
        "Contributing": metadata.contributing,
        "Contact": metadata.contact,
    }


def unmet_requirements(fields: Mapping[str, str], splits: Mapping[str, Statistics]) -> list[str]:
    """Why UD's `check_files.pl` would refuse a release, as far as the release itself shows."""
    return [*_metadata_gaps(fields), *_size_gaps(splits)]


def _metadata_gaps(fields: Mapping[str, str]) -> Iterator[str]:
    if not _LICENCE.fullmatch(fields["License"]):
        yield "Name a licence that UD accepts, such as CC BY-SA 4.0, CC BY-NC-SA 4.0 or CC0 1.0."
    if not fields["Genre"]:
        yield "Choose at least one genre."
    if not fields["Contributors"]:
        yield "Name the contributors."
    if "@" not in fields["Contact"]:
        yield "Give an e-mail address as the contact."
    for name in sorted(set(fields["Parallel"].split()) - _PARALLEL_COLLECTIONS - {"no"}):
        yield f"A parallel_id names the collection {name}, which UD does not list."


def _size_gaps(splits: Mapping[str, Statistics]) -> Iterator[str]:
    total = total_of(splits)
    words = total["words"]
    train, dev, test = (splits.get(name, {}).get("words", 0) for name in ("train", "dev", "test"))
    if total["sentences"] < 20 or words < 100:
        yield "A treebank needs at least 20 sentences and 100 words."
    if not test:
        yield "There is no test file. Give a corpus the role Test data."
    if dev and not train:
        yield "There is a dev file, but no train file."
    least_dev = min(9000, int((words - test) / 10 + 0.5))
    for name, has, needs, above in (
        ("test", test, 10_000, 10_000),
        ("train", train, 10_000, 20_000),
        ("dev", dev, least_dev, 30_000),
    ):
        if words > above and has < needs:
            yield f"Above {above:,} words, the {name} file needs {needs:,} words; it has {has:,}."
