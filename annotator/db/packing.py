"""Compact storage for bulky JSON that is read whole and never queried."""

import json
import zlib
from typing import Any


def pack(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(), 3)


def unpack(packed: bytes | memoryview) -> Any:
    return json.loads(zlib.decompress(packed))
