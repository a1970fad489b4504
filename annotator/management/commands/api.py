"""`treemend api`: UDPipe's REST protocol, answered with a model from a file."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand
from annotator.management.http_server import listen_on
from annotator.management.training_options import add_threads_option

if TYPE_CHECKING:
    from annotator.nlp.parsing.parser import Parser


class Command(FileCommand):
    help = "Serve a model on 127.0.0.1, in the protocol of UDPipe's REST service."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--model",
            type=Path,
            metavar="DIR",
            help="a model's folder or zip; default: the starter",
        )
        parser.add_argument("--lang", metavar="CODE", help="the text's language, for the starter")
        parser.add_argument("--port", default=8001, type=int, metavar="N", help="default: 8001")
        add_threads_option(parser)

    def handle(
        self, *, model: Path | None, lang: str | None, port: int, threads: int, **_: Any
    ) -> None:
        from annotator.nlp.parsing.parser import Parser
        from annotator.nlp.parsing.starter import load_starter

        parser = Parser.load(model) if model else load_starter(lang)
        parser.warm_up()
        application = _application(parser, model.stem if model else "starter", threads)
        server = listen_on("127.0.0.1", port, application)
        print(f"Give clients http://127.0.0.1:{port} as the service.", file=sys.stderr, flush=True)
        server.run()


def _application(parser: "Parser", name: str, threads: int) -> Any:
    """A Django site with two routes, and no database."""
    from django.conf import settings
    from django.core.wsgi import get_wsgi_application
    from django.urls import path

    from annotator.nlp.parsing.threads import use_threads
    from annotator.nlp.udpipe.processing import models_answer, process_answer
    from annotator.nlp.udpipe.request import MAX_BYTES, ProcessRequest
    from annotator.parsing.udpipe_http import Parameters, udpipe_response

    def process(parameters: Parameters) -> Any:
        use_threads(threads)
        fill_blanks = partial(parser.annotate, keep=True)
        return process_answer(ProcessRequest.read(parameters), name, parser.tokeniser, fill_blanks)

    routes = (
        path("models", udpipe_response, {"answer": lambda _: models_answer(name)}),
        path("process", udpipe_response, {"answer": process}),
    )
    settings.configure(
        ROOT_URLCONF=routes,
        ALLOWED_HOSTS=["127.0.0.1", "localhost"],
        MIDDLEWARE=["django.middleware.common.CommonMiddleware"],  # it checks the host
        DATA_UPLOAD_MAX_MEMORY_SIZE=MAX_BYTES,
    )
    return get_wsgi_application()
