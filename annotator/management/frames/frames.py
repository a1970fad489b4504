"""`treemend frames`: tables, suggestions and scores for files with frames."""

from pathlib import Path

from django.core.management.base import CommandParser

from annotator.management.file_command import add_output_option, progress_bar, write_result
from annotator.management.spreadsheet_output import add_spreadsheet_options, write_spreadsheet
from annotator.management.subcommands import CommandWithActions, Options
from annotator.management.table_output import add_table_options, write_tables
from annotator.nlp.errors import InputError
from annotator.nlp.frames.inventory import with_used
from annotator.nlp.frames.layer import frames_of, with_frames
from annotator.nlp.frames.starter import STARTER_FRAMES
from annotator.nlp.treebank.sources import with_sources
from annotator.nlp.treebank.tree import Tree


class Command(CommandWithActions):
    help = "List who must, may or must not do what; suggest frames; score them."
    actions = {
        "table": "a row for each frame: who must, may or must not do what",
        "suggest": "print the file with suggested frames added",
        "evaluate": "cross-validate the suggestions, beside a most-frequent baseline",
        "agreement": "compare people's frames on the same sentences",
    }
    without_file = ()

    def add_arguments(self, parser: CommandParser) -> None:
        actions = self.add_actions(parser)
        actions["table"].add_argument(
            "--inventory", type=Path, metavar="FILE", help="default: the deontic starter set"
        )
        add_spreadsheet_options(actions["table"])
        actions["suggest"].add_argument(
            "--from",
            dest="examples",
            type=Path,
            required=True,
            metavar="FILE",
            help="learn from it",
        )
        add_output_option(actions["suggest"])
        actions["evaluate"].add_argument(
            "--folds", type=int, choices=range(2, 21), default=10, metavar="N"
        )
        actions["evaluate"].add_argument("--seed", type=int, default=0, metavar="N")
        actions["agreement"].add_argument("others", nargs="+", type=Path, metavar="OTHER")
        for name in ("evaluate", "agreement"):
            add_table_options(actions[name])

    def table(self, options: Options) -> None:
        from annotator.nlp.frames.inventory_files import read_inventory
        from annotator.nlp.frames.norms import norm_sheet, norms_of

        sentences, defined = _read(options["file"], options), list(STARTER_FRAMES)
        if options["inventory"]:
            with options["inventory"].open("rb") as stream:
                defined = read_inventory(stream, str(options["inventory"]))
        used = (frame for sentence in sentences for frame in frames_of(sentence))
        inventory = {each.name: each for each in with_used(defined, used)}
        rows = (
            (document, name, norm)
            for document, name, sentence in with_sources(sentences, options["file"].name)
            for norm in norms_of(sentence, inventory)
        )
        write_spreadsheet(norm_sheet(rows), options)

    def suggest(self, options: Options) -> None:
        from annotator.formats import read_any_format, write_in_format
        from annotator.nlp.frames.suggesting import Suggester

        examples = _read(options["examples"], options)
        if not any(map(frames_of, examples)):
            raise InputError(f"{options['examples']}:1: there are no frames to learn from")
        suggest = Suggester.train(examples).suggest
        with options["file"].open("rb") as stream:
            read = read_any_format(stream, str(options["file"]), options["encoding"])
            framed = (
                with_frames(sentence, (each.frame for each in suggest(sentence)))
                for sentence in read.treebank.sentences
            )
            layout = read.treebank.layout.with_columns(["MISC"])
            pieces = write_in_format(framed, layout, read.format, read.definitions)
            write_result(pieces, options["output"])

    def evaluate(self, options: Options) -> None:
        from annotator.nlp.frames.evaluation import cross_validate

        sentences = _read(options["file"], options)
        with progress_bar("Cross-validating") as progress:
            table = cross_validate(sentences, options["folds"], options["seed"], progress)
        write_tables([table], options)

    def agreement(self, options: Options) -> None:
        from annotator.nlp.frames.agreement import frame_agreement

        paths = [options["file"], *options["others"]]
        files = [_read(path, options) for path in paths]
        for path, sentences in zip(paths, files, strict=True):
            if len(sentences) != len(files[0]):
                counts = f"{len(sentences):,} sentences, and {paths[0]} has {len(files[0]):,}"
                raise InputError(f"{path}:1: it has {counts}; give the same ones in the same order")
        passages = (
            {str(n): each for n, each in enumerate(row)} for row in zip(*files, strict=True)
        )
        write_tables([frame_agreement(passages)], options)


def _read(path: Path, options: Options) -> list[Tree]:
    from annotator.formats import read_any_file

    return read_any_file(path, options["encoding"])
