"""A Grew rule, once it has been read: a request, and the commands to run on each match."""

from dataclasses import dataclass

from annotator.nlp.search.request import Feature, Request, Test


@dataclass(frozen=True)
class Copy:
    """A feature's value, or a slice of it."""

    feature: Feature
    start: int | None = None
    stop: int | None = None


@dataclass(frozen=True)
class Assign:
    """`X.f = "a" + Y.g`; with no parts, `del_feat X.f`."""

    target: Feature
    parts: tuple[str | Copy, ...] = ()


@dataclass(frozen=True)
class AddEdge:
    source: str
    target: str
    label: tuple[Test, ...] = ()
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


Command = Assign | AddEdge | DeleteEdge | Shift


@dataclass(frozen=True)
class Rule:
    name: str
    request: Request
    commands: tuple[Command, ...]
    text: str  # as it was written
