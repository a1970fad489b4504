"""What frames add to the site."""

from typing import Any

from annotator.capabilities import LONG, Capability, FileFormat, JobKind, Link
from annotator.nlp.frames.format_names import COLUMN, SUFFIXES
from annotator.nlp.treebank.layout import CONLL2009

LEARN_FRAMES = JobKind(
    "learn_frames",
    "Learn frames",
    "annotator.frames.jobs.learn_frames",
    LONG,
    30,
    debounce=5,
    resumes=True,
)


def _format(name: str, **more: Any) -> FileFormat:
    module = "annotator.nlp.frames.formats"
    return FileFormat(
        name, SUFFIXES[name], f"{module}.read_{name}", f"{module}.write_{name}", **more
    )


CAPABILITY = Capability(
    jobs=(LEARN_FRAMES,),
    formats=(
        _format("conllup", has_columns=lambda layout: COLUMN in layout.columns),
        _format("conll2009", has_columns=lambda layout: layout == CONLL2009),
        _format("salsa", definitions="annotator.frames.queries.frame_definitions"),
    ),
    lab_cards=(
        Link(
            "frames",
            "Frames",
            "Who must, may or must not do what? Annotate frames over the trees, and get the table.",
            group="Facts",
        ),
    ),
    editor_scripts=("frames/extension.js",),
    on_import="annotator.frames.actions.add_imported_frames",
    on_gold_change="annotator.frames.actions.learn_frames_again",
)
