"""What zero-subject detection adds to the site."""

from annotator.capabilities import Capability, Link

CAPABILITY = Capability(
    lab_cards=(
        Link(
            "zerosubj",
            "Zero subjects",
            "Which verbs have dropped their subject? Mark them, put the pronouns back, "
            "and find trees that lack one.",
            group="Annotation",
        ),
    ),
    editor_scripts=("zerosubjects/extension.js",),
    editor_styles=("zerosubjects/editor.css",),
    learned_tool="annotator.zerosubjects.tool.TOOL",
)
