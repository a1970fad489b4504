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
    """Yield lines without their ends. A byte-order mark overrides `encoding` (or UTF-8)."""
    cure = (
        "Save it as UTF-8, or name its encoding, such as latin-1, with --encoding or the upload's "
        "encoding field"
    )
    return _decoded(stream, name, encoding or "utf-8", cure)


def unicode_lines(stream: IO[bytes], name: str) -> Iterator[str]:
    """For rules and lists, which an old corpus's encoding would garble without a fault."""
    return _decoded(stream, name, "utf-8", "Save it as UTF-8")


def split_lines(text: str) -> list[str]:
    """At LF, CRLF or CR, or the CRCRLF that comes of converting twice.

    Not `splitlines`: a form may hold U+2028 or U+0085.
    """
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _decoded(stream: IO[bytes], name: str, encoding: str, cure: str) -> Iterator[str]:
    decoder = webencodings.IncrementalDecoder(check_encoding(encoding), errors="strict")
    number = 1
    rest = ""
    try:
        for chunk in iter(partial(stream.read, _CHUNK_BYTES), b""):
            text = rest + decoder.decode(chunk)
            settled = text.rstrip("\r")  # the next chunk may start with the LF
            *lines, rest = split_lines(settled)
            rest += text[len(settled) :]
            number += len(lines)
            yield from lines
            if len(rest) > MAX_LINE_CHARACTERS:
                raise InputError(
                    f"{name}:{number}: the line has over {MAX_LINE_CHARACTERS:,} characters; "
                    "break it into shorter lines"
                )
        rest += decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        number += len(split_lines(rest + error.object[: error.start].decode("latin-1"))) - 1
        raise InputError(f"{name}:{number}: the file is not {encoding.upper()}. {cure}") from None
    if rest:
        yield from split_lines(rest.removesuffix("\r"))
