"""A Grew rule, once it has been read: a request, and the commands to run on each match."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from annotator.nlp.search.lexicon import Lexicon
from annotator.nlp.search.request import Feature, Node, Request, Test


@dataclass(frozen=True)
class Copy:
    """The value of a feature or of a lexicon's field, or a slice of it."""

    feature: Feature
    start: int | None = None
    stop: int | None = None


@dataclass(frozen=True)
class Assign:
    """`X.f = "a" + Y.g`; with no parts, `del_feat X.f`."""

    target: Feature
    parts: tuple[str | Copy, ...] = ()


@dataclass(frozen=True)
class CopyFeatures:
    """`append_feats "+" X ==> Y`, or `prepend_feats`."""

    appends: bool
    source: str
    target: str
    separator: str = ""
    names: tuple[Test, ...] = ()  # what a feature's name must be


@dataclass(frozen=True)
class AddEdge:
    source: str
    target: str
    label: tuple[tuple[str, str | Copy], ...] = ()  # each feature's name and value
    name: str = ""


@dataclass(frozen=True)
class DeleteEdge:
    """By its name, or else by its ends and its label."""

    name: str = ""
    source: str = ""
    target: str = ""
    label: tuple[Test, ...] = ()


@dataclass(frozen=True)
class Shift:
    incoming: bool
    outgoing: bool
    source: str
    target: str
    label: tuple[Test, ...] = ()


@dataclass(frozen=True)
class PlaceNode:
    """`add_node X :> Y` or `insert X :< Y`. Without `beside`, `add_node X` or `unorder X`."""

    name: str
    is_new: bool
    beside: str = ""
    after: bool = False


@dataclass(frozen=True)
class DeleteNode:
    name: str


Command = Assign | CopyFeatures | AddEdge | DeleteEdge | Shift | PlaceNode | DeleteNode


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    request: Request
    commands: tuple[Command, ...]
    text: str  # as it was written
    lexicons: Mapping[str, Lexicon] = field(default_factory=dict)

    @property
    def is_local(self) -> bool:
        """It reads and changes the features of one word, so no match can undo another."""
        pattern = self.request.pattern
        return (
            len(pattern.node_names) == 1
            and not self.request.filters
            and all(isinstance(clause, Node) for clause in pattern.clauses)
            and all(isinstance(command, Assign) for command in self.commands)
        )
