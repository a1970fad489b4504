"""The `treemend` command, which `manage.py` also runs."""

import gc
import os
import pkgutil
import sys
from importlib import import_module

from django.core.management import execute_from_command_line

from annotator.capabilities import existing_modules
from annotator.config.collecting import collect_rarely
from annotator.config.numerics import multiply_on_one_thread
from annotator.management import commands
from annotator.management.file_command import FileCommand
from annotator.nlp.errors import InputError


def main(arguments: list[str] | None = None) -> None:
    argv = ["treemend", *(sys.argv[1:] if arguments is None else arguments)]
    multiply_on_one_thread()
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
    modules = _command_modules()
    if argv[1:] in ([], ["-h"], ["--help"]):
        print(_overview(modules))
        return
    command = _command(modules[argv[1]]) if argv[1] in modules else None
    if isinstance(command, FileCommand):
        collect_rarely(young_objects=100_000)  # trees hold no cycles
        command.run_from_argv(argv)
        gc.freeze()  # or leaving would look for garbage among all that was imported
        return
    collect_rarely()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "annotator.config.settings")
    execute_from_command_line(argv)


def _command_modules() -> dict[str, str]:
    """Each command's module, by its name. An optional capability has a folder of its own."""
    packages = [commands, *existing_modules("annotator.management.{}")]
    return {
        module.name: f"{package.__name__}.{module.name}"
        for package in packages
        for module in pkgutil.iter_modules(package.__path__)
    }


def _command(module: str) -> object:
    """A command's module imports models only inside `handle`, so it loads without settings."""
    return import_module(module).Command()


def _overview(modules: dict[str, str]) -> str:
    rows = [
        f"  {name:<10} {getattr(_command(module), 'help', '')}"
        for name, module in sorted(modules.items())
    ]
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
