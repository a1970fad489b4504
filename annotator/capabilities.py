"""The list of capabilities, and what an optional one can add to the core.

A capability's `models`, `admin`, routes and commands are found by its name. An optional one says
the rest in `annotator/NAME/capability.py`. Commands on files read this module without Django's
settings, so code is named here by its dotted path, and imported when it is first needed.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import NamedTuple

from annotator.nlp.treebank.layout import Layout

CORE = [
    "accounts",
    "jobs",
    "corpora",
    "batches",
    "learning",
    "parsing",
    "teams",
    "search",
    "accuracy",
    "publishing",
    "classifiers",
]
OPTIONAL = [
    "audits",
    "tagsets",
    "zerosubjects",
    "extraction",
    "frames",
]

SHORT, LONG = QUEUES = ("short", "long")


@dataclass(frozen=True)
class JobKind:
    """One kind of background job."""

    name: str
    title: str
    handler: str  # the dotted path of a function that takes the Run and returns the job's result
    queue: str
    priority: int  # lower goes first
    debounce: float = 0  # seconds to wait for further requests
    resumes: bool = False  # it works from the project's latest state, so it can wait out a fault
    routine: bool = True  # its row is pruned some days after it ends
    cancellable: bool = True  # False if stopping halfway would leave the data inconsistent


@dataclass(frozen=True)
class FileFormat:
    """A format of treebank files beyond plain CoNLL. `annotator/formats.py` calls its functions.

    A format with `has_columns` is a kind of CoNLL file: `read(treebank, name)` converts it after
    the core has read it. Any other is known by its suffix, and `read(stream, name)` gets its bytes.
    """

    name: str
    suffix: str
    read: str  # returns a TreebankFile
    write: str  # `write(treebank, definitions)` yields the file's text
    has_columns: Callable[[Layout], bool] | None = None
    definitions: str = ""  # `definitions(project)` gives what the file's header should define


class Link(NamedTuple):
    """A link to one of a capability's pages. Its route takes the project's id."""

    route: str
    title: str
    summary: str = ""
    group: str = ""  # the heading that a card stands under in the Lab


class Page(NamedTuple):
    name: str
    address: str


@dataclass(frozen=True)
class Capability:
    """What an optional capability adds. Every field may be left out."""

    jobs: tuple[JobKind, ...] = ()
    formats: tuple[FileFormat, ...] = ()
    lab_cards: tuple[Link, ...] = ()
    corpora_tabs: tuple[Link, ...] = ()
    corpus_buttons: tuple[Link, ...] = ()  # for managers; the address also gets `?corpus=ID`
    editor_scripts: tuple[str, ...] = ()  # static files that register commands and panels
    editor_styles: tuple[str, ...] = ()
    learned_tool: str = ""  # a LearnedTool, from `annotator/classifiers/tools.py`
    # `on_boundary_change(before, after)` runs in a split or a merge. Each maps sentences to trees.
    on_boundary_change: str = ""
    on_import: str = ""  # `on_import(corpus, definitions)` runs before a new corpus is shown
    on_gold_change: str = ""  # `on_gold_change(project)` runs when the approved trees change
    batch_page: str = ""  # `batch_page(batch)` gives the Page that a batch was started from
    next_sentences: str = ""  # `next_sentences(user, after)` gives ids to put before the queue
    single_sentences: str = ""  # `single_sentences(project)`: ids kept out of double annotation


@cache
def optional_capabilities() -> list[Capability]:
    return [import_module(f"annotator.{name}.capability").CAPABILITY for name in OPTIONAL]


def existing_modules(pattern: str) -> Iterator[ModuleType]:
    """Imports a module such as `api.{}.urls` for each capability that has it."""
    for name in (*CORE, *OPTIONAL):
        module = pattern.format(name)
        if find_spec(module.rpartition(".")[0]) and find_spec(module):
            yield import_module(module)
