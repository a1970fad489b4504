"""`treemend train`: a new model from treebank files, or an update of one."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option, progress_bar
from annotator.management.text_files import read_typed_lines
from annotator.management.training_options import (
    add_training_options,
    chosen_encoder,
    default_seconds,
    fetch_encoder,
)
from annotator.nlp.errors import InputError
from annotator.nlp.model_folder import check_target
from annotator.nlp.parsing.encoders import NO_ENCODER, STARTER_ENCODER
from annotator.nlp.parsing.lexicon import read_lexicon
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import BLANK, Tree

if TYPE_CHECKING:
    from annotator.nlp.parsing.parser import Parser


class Command(FileCommand):
    help = "Train a parser on treebank files, or update one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--model", type=Path, required=True, metavar="DIR", help="save it here")
        parser.add_argument(
            "--dev", type=Path, metavar="FILE", help="calibrate confidence on this file"
        )
        parser.add_argument(
            "--from", dest="parent", type=Path, metavar="DIR", help="update this model"
        )
        parser.add_argument(
            "--lexicon",
            type=Path,
            metavar="FILE",
            help="prefer its lemmas and tags: UniMorph, or a table of form, lemma and tags",
        )
        add_training_options(parser, "the most that the whole command may take")
        add_encoding_option(parser)

    def handle(self, *, files: list[Path], model: Path, **options: Any) -> None:
        started = time.monotonic() - min(time.process_time(), 1)  # Python's own start counts too
        check_target(model)
        dev = read_file(options["dev"], options["encoding"]) if options["dev"] else []
        sentences, dev = self._apart(self._read(files, options["encoding"]), dev)
        listed = options["lexicon"]
        lexicon = read_lexicon(read_typed_lines(listed), str(listed)) if listed else None

        from annotator.nlp.parsing.parser import Parser
        from annotator.nlp.parsing.threads import use_threads
        from annotator.nlp.parsing.training import Settings, train, update

        use_threads(options["threads"])
        parent = Parser.load(options["parent"]) if options["parent"] else None
        starting = time.monotonic() - started
        encoder = self._encoder(parent, options)
        started = time.monotonic() - starting  # a download does not count
        # Saving and exiting are slow on the machines, and for the data, that make starting slow.
        seconds = (options["seconds"] or default_seconds(encoder)) - 1.4 * starting - 0.3
        settings = Settings(
            seconds, options["seed"], encoder, language=options["lang"], lexicon=lexicon
        )
        with progress_bar("Training") as progress:
            if parent:
                parser = update(parent, sentences, (), settings, dev=dev, progress=progress)
            else:
                parser = train(sentences, settings, dev=dev, progress=progress)
        parser.save(model)
        if parser.undertrained:
            self._say(
                f"The time ran out too early: the model in {model} is not usable. "
                "Train again with more --seconds, or when the machine is less busy."
            )
        else:
            words = sum(len(sentence.words) for sentence in sentences)
            self._say(
                f"Learned {len(sentences):,} sentences ({words:,} words) in "
                f"{time.monotonic() - started:.0f} s. The model is in {model}."
            )

    def _encoder(self, parent: "Parser | None", options: dict[str, Any]) -> str | None:
        asked = options["encoder"]
        if parent:
            if asked not in (None, parent.encoder_name or NO_ENCODER):
                raise InputError(
                    f"{options['parent']}: this model was not trained with --encoder {asked}; "
                    "leave out --encoder, or leave out --from to train a new one"
                )
            fetch_encoder(parent.encoder_name)
            return parent.encoder_name
        encoder = chosen_encoder(asked)
        if encoder == STARTER_ENCODER:
            self._say(f"Building on the starter. --encoder {NO_ENCODER} gives the small parser.")
        return encoder

    def _read(self, files: list[Path], encoding: str | None) -> list[Tree]:
        sentences = []
        for file in files:
            found = read_file(file, encoding)
            for sentence in found:
                problems = find_problems(sentence, several_roots=True)
                if broken := blocking(problems, approving=False):
                    self._say(f"{file}:{sentence.line}: {broken[0].message} Its arcs are left out.")
            sentences += found
        if all(word.head == BLANK for sentence in sentences for word in sentence.words):
            raise InputError(
                f"{files[0]}:{sentences[0].line}: there is nothing to learn from, since no word "
                "has a head; give a file with trees"
            )
        return sentences

    def _apart(self, sentences: list[Tree], dev: list[Tree]) -> tuple[list[Tree], list[Tree]]:
        """Training and dev sentences with no text in common."""
        held_out = {sentence.text_hash for sentence in dev}
        kept = [sentence for sentence in sentences if sentence.text_hash not in held_out]
        if not kept:
            self._say("The dev file holds every training sentence, so it is not used.")
            return sentences, []
        if len(kept) < len(sentences):
            self._say(f"Left out {len(sentences) - len(kept):,} sentences that the dev file holds.")
        return kept, dev

    def _say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
