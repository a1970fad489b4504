"""Lets a process that `serve` started notice that `serve` has ended."""

import os
import sys
import time

_SECONDS_BETWEEN_LOOKS = 0.2


def wait_for_parent_to_end() -> None:
    """Returns when the pipe on standard input closes, which it does even after `kill -9`.

    On Windows a thread that is blocked reading a pipe makes other threads hang while they load a
    DLL, as importing torch does. So there the pipe is only looked at, now and then.
    """
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        pipe = msvcrt.get_osfhandle(sys.stdin.fileno())
        try:
            while True:
                _winapi.PeekNamedPipe(pipe)
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        except OSError:
            return
    os.read(sys.stdin.fileno(), 1)
