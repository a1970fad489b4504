"""What tagset conversion adds to the site."""

from annotator.capabilities import Capability, Link

CAPABILITY = Capability(
    lab_cards=(
        Link(
            "retag",
            "Tagset conversion",
            "Is a corpus in another tagset? Learn the mapping from text tagged both ways, "
            "and convert it.",
            group="Annotation",
        ),
    ),
    learned_tool="annotator.tagsets.tool.TOOL",
)
