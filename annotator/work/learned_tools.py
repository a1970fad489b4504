"""The jobs that train a learned tool, and that work out its batch."""

from annotator.jobs.table import Run
from annotator.models.learned_tools import Tool, ToolModel
from annotator.models.patterns import Batch
from annotator.nlp.errors import InputError
from annotator.queries.tools.sentences import open_to_tools
from annotator.work import retagging, zero_subjects

_WORK = {Tool.RETAG.value: retagging, Tool.ZERO_SUBJECTS.value: zero_subjects}


def train_tool(run: Run) -> dict[str, int]:
    model = ToolModel.objects.select_related("project").get(pk=run.job.payload["model"])
    _WORK[model.tool].train(run, model)
    return {"model": model.pk}


def apply_tool(run: Run) -> dict[str, int]:
    batch = Batch.objects.select_related("tool_model__project").get(pk=run.job.payload["batch"])
    model = batch.tool_model
    if model is None or model.removed:
        raise InputError("The model has been deleted. Discard this batch, and apply another.")
    corpus = model.project.corpora.get(pk=run.job.payload["onto"])
    sentences = open_to_tools(model.project).filter(corpus=corpus)
    if not sentences.exists():
        raise InputError(
            f"{corpus.name} has no sentence that a tool may change. Excluded sentences, and those "
            "in double annotation, are left alone."
        )
    _WORK[model.tool].propose(run, model, batch, corpus, sentences)
    return {"batch": batch.pk}
