"""Runs `treemend` as a user does, in a process of its own."""

import os
import subprocess
import sys

_INSTALLED = os.environ.get("TREEMEND_TEST_COMMAND")  # to test a wheel instead of the checkout
COMMAND = [_INSTALLED] if _INSTALLED else [sys.executable, "-m", "annotator.management.cli"]


def treemend(*arguments, env=None):
    """The finished process, with its output as text and line ends untouched."""
    inherited = {key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"}
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, env=inherited | (env or {})
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    return result
