"""The frames that a project can use, and what each says about who must, may or must not."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from annotator.nlp.frames.layer import Frame

MODALITIES = ("must", "may", "must not", "need not")
WHO, WHAT = ROLES = ("who", "what")
MAX_NAME = 100

# The modality of the starter set and of some FrameNet frames, and the elements that say who and
# what. Where one frame covers both allowing and forbidding, only the trigger can tell, so it has
# no modality here.
WELL_KNOWN = {
    "Obligation": ("must", "Party", "Action"),
    "Permission": ("may", "Party", "Action"),
    "Prohibition": ("must not", "Party", "Action"),
    "Exemption": ("need not", "Party", "Action"),
    "Being_obligated": ("must", "Responsible_party", "Duty"),
    "Being_obligatory": ("must", "Responsible_party", "Duty"),
    "Imposing_obligation": ("must", "Responsible_party", "Duty"),
    "Required_event": ("must", "Experiencer", "Required_situation"),
    "Have_as_requirement": ("", "Dependent", "Requirement"),
    "Desirable_event": ("", "Experiencer", "State_of_affairs"),
    "Needing": ("", "Cognizer", "Requirement"),
    "Request": ("", "Addressee", "Message"),
    "Grant_permission": ("may", "Grantee", "Action"),
    "Permitting": ("may", "", "State_of_affairs"),
    "Prohibiting": ("must not", "", "State_of_affairs"),
    "Deny_permission": ("must not", "Protagonist", "Action"),
    "Deny_or_grant_permission": ("", "Protagonist", "Action"),
    "Prohibiting_or_licensing": ("", "", "State_of_affairs"),
}


@dataclass(frozen=True)
class ElementDefinition:
    name: str
    core: bool = False
    role: str = ""  # one of ROLES, if it fills that column of the table
    definition: str = ""


@dataclass(frozen=True)
class FrameDefinition:
    name: str
    definition: str = ""
    modality: str = ""
    elements: tuple[ElementDefinition, ...] = ()
    lemmas: Mapping[str, str] = field(default_factory=dict)  # each with its own modality, or ""

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "FrameDefinition":
        elements = tuple(ElementDefinition(**each) for each in stored.get("elements", ()))
        return cls(**{**stored, "elements": elements})

    @classmethod
    def named(cls, name: str) -> "FrameDefinition":
        """A frame of which only the name is known. A well-known name gives its modality."""
        return cls(name, modality=WELL_KNOWN.get(name, ("",))[0])

    def with_elements(self, elements: Iterable[ElementDefinition]) -> "FrameDefinition":
        """Adds the elements that the frame lacks."""
        roles = dict(zip(WELL_KNOWN.get(self.name, ("",))[1:], ROLES, strict=False))
        known = {each.name: each for each in self.elements}
        for each in elements:
            known.setdefault(each.name, replace(each, role=each.role or roles.get(each.name, "")))
        return replace(self, elements=tuple(known.values()))

    def completed_by(self, other: "FrameDefinition") -> "FrameDefinition":
        """Fills this definition's blanks from another, and keeps what a person has set.

        A frame that has a definition keeps even a blank modality, which may be deliberate.
        """
        theirs = {each.name: each for each in other.elements}
        given_roles = {each.role for each in self.elements}

        def completed(own: ElementDefinition) -> ElementDefinition:
            found = theirs.get(own.name, own)
            if not own.role and found.role not in given_roles:
                own = replace(own, role=found.role)
            if not own.definition:
                own = replace(own, definition=found.definition, core=own.core or found.core)
            return own

        filled = replace(
            self,
            definition=self.definition or other.definition,
            modality=self.modality or ("" if self.definition else other.modality),
            elements=tuple(map(completed, self.elements)),
            lemmas={**other.lemmas, **self.lemmas},
        )
        return filled.with_elements(other.elements)


def with_used(
    inventory: Sequence[FrameDefinition], frames: Iterable[Frame]
) -> list[FrameDefinition]:
    """Extends an inventory with the frames and elements that these annotations use."""
    known = {each.name: each for each in inventory}
    for name, element in dict.fromkeys(
        (frame.name, each) for frame in frames for each in ("", *(e.name for e in frame.elements))
    ):
        definition = known.get(name) or FrameDefinition.named(name)
        known[name] = definition.with_elements([ElementDefinition(element)] if element else [])
    return list(known.values())
