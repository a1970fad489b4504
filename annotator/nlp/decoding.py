"""Bytes to lines of text, for every reader of text files."""

from collections.abc import Iterator
from functools import partial
from typing import IO

import webencodings

from annotator.nlp.errors import InputError

MAX_LINE_CHARACTERS = 10_000_000
_CHUNK_BYTES = 1 << 16


def check_encoding(encoding: str) -> webencodings.Encoding:
    """Look up an encoding by a web label, or by Python's spelling of one (`latin-1`, `utf_16`)."""
    label = encoding.replace("_", "-")
    found = webencodings.lookup(label) or webencodings.lookup(label.replace("-", ""))
    if found is None:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, latin-1 or windows-1250")
    return found


def decode_lines(stream: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Yield lines without their LF or CRLF. A byte-order mark overrides `encoding` (or UTF-8)."""
    decoder = webencodings.IncrementalDecoder(check_encoding(encoding or "utf-8"), errors="strict")
    number = 1
    rest = ""
    try:
        for chunk in iter(partial(stream.read, _CHUNK_BYTES), b""):
            # Not `splitlines`: a form may hold U+2028 or U+0085.
            *lines, rest = (rest + decoder.decode(chunk)).split("\n")
            number += len(lines)
            yield from (line.rstrip("\r") for line in lines)
            if len(rest) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{name}:{number}: the line has over {MAX_LINE_CHARACTERS:,} characters; "
                    "break it into shorter lines"
                )
        rest += decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        number += error.object[: error.start].count(b"\n")
        raise InputError(
            f"{name}:{number}: the file is not {(encoding or 'utf-8').upper()}. Save it as UTF-8, "
            "or name its encoding, such as latin-1, with --encoding or the upload's encoding field"
        ) from None
    if rest:
        yield rest.rstrip("\r")
