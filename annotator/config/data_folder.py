"""The one folder that holds an installation's state, and the secret generated in it."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs


def open_data_folder() -> Path:
    named = os.environ.get("TREEMEND_DATA_DIR")
    folder = Path(named).expanduser() if named else platformdirs.user_data_path("treemend")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def stored_secret(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # A link appears whole and only once, so processes that start together share one secret.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text()
