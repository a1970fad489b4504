"""Opens and replaces a model's folder, and checks that its files are whole."""

import hashlib
import json
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from annotator.nlp.errors import InputError

FORMAT = 2
MANIFEST = "treemend-model.json"
MAX_UNPACKED_BYTES = 1 << 30
_MAX_ZIP_MEMBERS = 100
_SUFFIXES = (".json", ".safetensors")
# What reading raises when a file is not what its name says.
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    EOFError,
    FileNotFoundError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
    zipfile.BadZipFile,
    zlib.error,
)


@contextmanager
def opened(path: Path) -> Iterator[Path]:
    """A folder with the model's checked files. Damage found while reading them is named too."""
    if not path.exists():
        raise InputError(f"{path}: there is no such model; make one with `treemend train`")
    try:
        with _as_folder(path) as folder:
            _check(folder, path)
            yield folder
    except _DAMAGE as error:
        cause = str(error).partition("\n")[0][:200]
        raise InputError(
            f"{path}: the model is damaged ({cause}); copy it again, or train a new one"
        ) from None


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """An empty folder to write a model in. Its files move into `folder` once all are written."""
    check_target(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    beside = folder if folder.exists() else folder.parent
    with tempfile.TemporaryDirectory(dir=beside, prefix=".saving-") as temporary:
        files = Path(temporary, "model")
        files.mkdir()
        yield files
        digests = {file.name: _digest(file) for file in sorted(files.iterdir())}
        manifest = json.dumps({"format": FORMAT, "sha256": digests}, indent=2)
        (files / MANIFEST).write_text(manifest, encoding="utf-8")
        if folder.exists():
            _move_into(folder, files, [*digests, MANIFEST])
        else:
            files.rename(folder)


def check_target(folder: Path) -> None:
    """Refuse a place where a model cannot be saved, so that no training is wasted on it."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest}: this is a file, and a model needs a folder")
    with tempfile.TemporaryFile(dir=nearest):
        pass


def _move_into(folder: Path, files: Path, names: list[str]) -> None:
    if not (folder / MANIFEST).exists():
        for name in names:
            if (folder / name).exists():
                raise InputError(f"{folder / name}: this is not a model's; choose another folder")
    for name in names:
        (files / name).replace(folder / name)


@contextmanager
def _as_folder(path: Path) -> Iterator[Path]:
    if path.is_dir():
        yield path
        return
    with zipfile.ZipFile(path) as archive, tempfile.TemporaryDirectory() as folder:
        members = [one for one in archive.infolist() if one.filename.endswith(_SUFFIXES)]
        size = sum(member.file_size for member in members)
        if size > MAX_UNPACKED_BYTES or len(members) > _MAX_ZIP_MEMBERS:
            raise InputError(
                f"{path}: a model unpacks to at most {MAX_UNPACKED_BYTES >> 20:,} MB "
                f"in {_MAX_ZIP_MEMBERS} files, and this zip holds more"
            )
        for member in members:
            member.filename = PurePosixPath(member.filename).name
            archive.extract(member, folder)
        yield Path(folder)


def _check(folder: Path, shown: Path) -> None:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{shown}: this is not a Treemend model, since it has no {MANIFEST}")
    manifest = json.loads((folder / MANIFEST).read_bytes())
    if manifest["format"] > FORMAT:
        raise InputError(f"{shown}: a newer Treemend made this model; upgrade to use it")
    present = {file.name: file for file in folder.iterdir() if file.is_file()}
    for name, digest in manifest["sha256"].items():
        if name not in present:
            raise ValueError(f"{name} is missing")
        if _digest(present[name]) != digest:
            raise ValueError(f"{name} has changed since it was saved")


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
