"""The jobs that train a learned tool, and that work out its batch."""

from importlib import import_module

from annotator.batches.models import Batch
from annotator.classifiers.models import ToolModel
from annotator.classifiers.queries.sentences import open_to_tools
from annotator.classifiers.tools import tool_of
from annotator.jobs.table import Run
from annotator.nlp.errors import InputError


def train_tool(run: Run) -> dict[str, int]:
    model = ToolModel.objects.select_related("project").get(pk=run.job.payload["model"])
    import_module(tool_of(model).jobs).train(run, model)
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
    import_module(tool_of(model).jobs).propose(run, model, batch, corpus, sentences)
    return {"batch": batch.pk}
