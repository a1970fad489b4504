"""What the inference server does for each request. Its threads share the loaded models."""

import threading
from functools import cache
from typing import Any

from django.conf import settings

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus
from annotator.corpora.queries.inventory import uses_own_labels
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.jobs.parsing import propose_blanks
from annotator.learning.queries.cascades import Cascade
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.threads import use_threads
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence
from annotator.nlp.udpipe.processing import process_answer
from annotator.nlp.udpipe.request import ProcessRequest
from annotator.parsing.queries import model_name

_loading = threading.Lock()


def listen(project: int, sentence: int, conllu: str) -> dict[str, Any]:
    corpus = Corpus.objects.select_related("project").get(project=project, sentences=sentence)
    parser = serving_parser(corpus.project)
    cascade = Cascade.of(corpus.project)
    given = [read_sentence(conllu)]
    [proposal] = propose_blanks(parser, cascade, given, several_roots=corpus.has_own_labels)
    guesses = [guess.to_json() for guess in proposal.guesses]
    return {"conllu": write_sentence(proposal.sentence), "guesses": guesses}


def process(project: int, parameters: dict[str, str]) -> dict[str, Any]:
    found = Project.objects.select_related("serving").get(pk=project)
    parser, cascade, several_roots = (
        serving_parser(found),
        Cascade.of(found),
        uses_own_labels(found),
    )

    def fill_blanks(trees: list[Tree]) -> list[Tree]:
        if cascade.texts:
            proposals = propose_blanks(parser, cascade, trees, several_roots=several_roots)
            return [proposal.sentence for proposal in proposals]
        return list(
            parser.annotate(trees, keep=True, several_roots=None if several_roots else False)
        )

    request = ProcessRequest.read(parameters)
    return process_answer(request, model_name(found), parser.tokeniser, fill_blanks)


def serving_parser(project: Project) -> Parser:
    model_name(project)  # refuses a project without a model
    assert project.serving
    _set_up_thread(threading.get_ident())
    with _loading:
        return load_parser(project.serving)


@cache
def _set_up_thread(_: int) -> None:
    """Torch keeps its number of threads for each thread that calls it."""
    use_threads(settings.WORKER_THREADS)
