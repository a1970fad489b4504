"""A small set of deontic frames to begin with, which suits any language."""

from annotator.nlp.frames.inventory import WELL_KNOWN, WHAT, WHO, ElementDefinition, FrameDefinition

_CIRCUMSTANCES = (
    ElementDefinition("Authority", definition="The body or the text that lays the norm down."),
    ElementDefinition("Beneficiary", definition="Whom the norm serves or protects."),
    ElementDefinition("Condition", definition="What has to be true for the norm to apply."),
    ElementDefinition("Exception", definition="A case that the norm leaves out."),
    ElementDefinition("Time", definition="When, by when or for how long."),
    ElementDefinition("Place", definition="Where the norm applies."),
    ElementDefinition("Sanction", definition="What follows if the norm is broken."),
)


def _deontic(name: str, definition: str) -> FrameDefinition:
    modality, who, what = WELL_KNOWN[name]
    party = ElementDefinition(who, True, WHO, f"The person or body that {modality} act.")
    action = ElementDefinition(what, True, WHAT, f"What the party {modality} do or bring about.")
    return FrameDefinition(name, definition, modality, (party, action, *_CIRCUMSTANCES))


STARTER_FRAMES = (
    _deontic("Obligation", "A party is bound to do something: “The tenant shall pay”."),
    _deontic("Permission", "A party is allowed or entitled to act: “The tenant may leave”."),
    _deontic(
        "Prohibition",
        "A party is forbidden to do something. In “shall not sublet”, both words are the trigger.",
    ),
    _deontic("Exemption", "A party is freed from a duty: “Minors need not register”."),
)
