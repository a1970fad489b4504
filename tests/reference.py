"""The reference treebanks, which are not part of the project. Tests that need them can skip."""

import os
from pathlib import Path

import pytest

_BESIDE_THE_CHECKOUT = Path(__file__).parents[2] / "shared" / "data"
TREEBANKS = Path(os.environ.get("TREEMEND_TREEBANKS", _BESIDE_THE_CHECKOUT))

needs_treebanks = pytest.mark.skipif(
    not TREEBANKS.is_dir(), reason="set TREEMEND_TREEBANKS to the reference treebanks' folder"
)
