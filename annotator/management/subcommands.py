"""The base of commands with several actions, such as `retag train` and `retag apply`."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option

Options = dict[str, Any]


class CommandWithActions(FileCommand):
    """Each action is the method of its name, which takes the options as a dictionary."""

    actions: dict[str, str]  # what each does
    without_file: tuple[str, ...]  # the actions that read no FILE

    def add_actions(self, parser: CommandParser) -> dict[str, CommandParser]:
        choices = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
        parsers = {}
        for name, meaning in self.actions.items():
            parsers[name] = choices.add_parser(name, help=meaning, description=meaning)
            if name not in self.without_file:
                parsers[name].add_argument("file", type=Path, metavar="FILE")
                add_encoding_option(parsers[name])
        return parsers

    def handle(self, *args: Any, **options: Any) -> None:
        getattr(self, options["action"])(options)


def add_model_option(parser: CommandParser, meaning: str, *, required: bool = True) -> None:
    parser.add_argument("--model", type=Path, required=required, metavar="DIR", help=meaning)
