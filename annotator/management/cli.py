"""The `treemend` command, which `manage.py` also runs."""

import os
import pkgutil
import sys
from importlib import import_module

from django.core.management import execute_from_command_line

from annotator.config.collecting import collect_rarely
from annotator.management import commands
from annotator.management.file_command import FileCommand
from annotator.nlp.errors import InputError


def main(arguments: list[str] | None = None) -> None:
    argv = ["treemend", *(sys.argv[1:] if arguments is None else arguments)]
    try:
        _dispatch(argv)
    except InputError as error:
        sys.exit(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        if error.filename is None:
            raise
        sys.exit(f"{error.filename}: {error.strerror}")
    except KeyboardInterrupt:
        sys.exit(130)


def _dispatch(argv: list[str]) -> None:
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    if argv[1:] in ([], ["-h"], ["--help"]):
        print(_overview(names))
        return
    command = _command(argv[1]) if argv[1] in names else None
    collect_rarely()
    if isinstance(command, FileCommand):
        command.run_from_argv(argv)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.config.settings")
    execute_from_command_line(argv)


def _command(name: str) -> object:
    """A command's module imports models only inside `handle`, so it loads without settings."""
    return import_module(f"{commands.__name__}.{name}").Command()


def _overview(names: list[str]) -> str:
    rows = [f"  {name:<10} {getattr(_command(name), 'help', '')}" for name in names]
    return "\n".join(
        [
            "Treemend: correct a dependency parser's trees, and it learns from every correction.",
            "",
            *rows,
            "",
            "`treemend COMMAND --help` explains one. `treemend help` lists Django's commands too.",
        ]
    )


if __name__ == "__main__":
    main()
