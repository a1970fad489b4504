"""Where the starter's files are, and which languages they cover. It imports no torch."""

import os
import re
from pathlib import Path

SHIPPED = Path(__file__).parents[2] / "starter"
LANGUAGES = "languages"  # a folder, with a JSON file for each


def starter_folder() -> Path:
    """The one in the package, unless TREEMEND_STARTER_DIR names another."""
    return Path(os.environ.get("TREEMEND_STARTER_DIR") or SHIPPED)


def starter_languages() -> frozenset[str]:
    return frozenset(file.stem for file in (starter_folder() / LANGUAGES).glob("*.json"))


def starter_language(code: str | None) -> str | None:
    """`pt` for `pt`, `pt-BR` or `pt_bosque`; None for a language that the starter did not learn."""
    language = language_of(code or "")
    return language if language in starter_languages() else None


def language_of(name: str) -> str:
    """The code that a locale's or a treebank's name starts with."""
    return re.split(r"[-_.]", name.strip().lower())[0]
