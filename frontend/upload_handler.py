"""Receives all the files of one request into one temporary file.

Django's own handler keeps a file open for each, and many systems allow a process only 1,024.
"""

import io
import tempfile
import weakref
from typing import IO, Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler


class OneFileUploadHandler(FileUploadHandler):
    _spool: "_Spool | None" = None

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self._spool = self._spool or _Spool()
        self._start = self._spool.file.seek(0, io.SEEK_END)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        assert self._spool
        self._spool.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        assert self._spool
        part = io.BufferedReader(_Part(self._spool, self._start, file_size))
        return UploadedFile(part, self.file_name, self.content_type, file_size, self.charset)


class _Spool:
    """The temporary file, which goes with its last part, or when the request is forgotten."""

    def __init__(self) -> None:
        self.file: IO[bytes] = tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115
        self.open_parts = 0
        weakref.finalize(self, self.file.close)


class _Part(io.RawIOBase):
    """A stretch of the spool, which reads like a file of its own."""

    def __init__(self, spool: _Spool, start: int, size: int) -> None:
        self._spool, self._start, self._size, self._position = spool, start, size, 0
        spool.open_parts += 1

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max((0, self._position, self._size)[whence] + offset, 0)
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._spool.file.seek(self._start + self._position)
        data = self._spool.file.read(max(min(len(buffer), self._size - self._position), 0))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)

    def close(self) -> None:
        if not self.closed:
            self._spool.open_parts -= 1
            if not self._spool.open_parts:
                self._spool.file.close()
        super().close()
