"""What extraction adds to the site."""

from annotator.capabilities import Capability, Link

CAPABILITY = Capability(
    lab_cards=(
        Link(
            "extraction",
            "Extraction",
            "What does each document say? From a few marked sentences to rules, "
            "and a spreadsheet of what they find.",
            group="Facts",
        ),
    ),
    on_boundary_change="annotator.extraction.actions.move_judgements",
)
