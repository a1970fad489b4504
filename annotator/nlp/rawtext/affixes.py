"""Learns the clitics of known multiword tokens, and uses them to split unknown ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

Words = tuple[str, ...]

_MIN_TOKENS = 2  # an affix of one token alone is that token's peculiarity
_MIN_STEM = 2
_MAX_AFFIX = 8
_MAX_READINGS = 8  # of one spelling


class _Affix(NamedTuple):
    spelling: str  # in the token
    words: Words  # the clitics that it stands for
    restored: str  # letters of the host that the token lacks on that side

    @property
    def name(self) -> str:
        return f"{self.spelling}={'+'.join(self.words)}/{self.restored}" if self.words else ""


_NO_AFFIX = _Affix("", (), "")


class Analysis(NamedTuple):
    prefix: str
    suffix: str
    host: str
    words: Words


class Affixes:
    def __init__(self, multiwords: Iterable[tuple[str, Words]]) -> None:
        found = [_affixes_of(token, words) for token, words in multiwords]
        self._prefixes = _by_spelling(prefix for prefix, _ in found)
        self._suffixes = _by_spelling(suffix for _, suffix in found)

    def __bool__(self) -> bool:
        return bool(self._prefixes or self._suffixes)

    def analyses(self, token: str) -> list[Analysis]:
        """Every way to read the token as a host with known clitics."""
        sizes = range(1, min(_MAX_AFFIX, len(token) - _MIN_STEM) + 1)
        prefixes = [affix for size in sizes for affix in self._prefixes.get(token[:size], ())]
        suffixes = [affix for size in sizes for affix in self._suffixes.get(token[-size:], ())]
        analyses = []
        for prefix in [_NO_AFFIX, *prefixes]:
            for suffix in [_NO_AFFIX, *suffixes]:
                stem = token[len(prefix.spelling) : len(token) - len(suffix.spelling)]
                if _MIN_STEM <= len(stem) < len(token):
                    host = prefix.restored + stem + suffix.restored
                    words = (*prefix.words, host, *suffix.words)
                    analyses.append(Analysis(prefix.name, suffix.name, host, words))
        return analyses


def _by_spelling(affixes: Iterable[_Affix]) -> dict[str, list[_Affix]]:
    grouped: dict[str, list[_Affix]] = defaultdict(list)
    for affix, count in Counter(affixes).most_common():
        is_productive = affix.spelling and affix.words and count >= _MIN_TOKENS
        if is_productive and len(grouped[affix.spelling]) < _MAX_READINGS:
            grouped[affix.spelling].append(affix)
    return dict(grouped)


@lru_cache(maxsize=1 << 16)
def _affixes_of(token: str, words: Words) -> tuple[_Affix, _Affix]:
    """What stands on each side of the host: the word that shares the most with the token."""
    matches = [SequenceMatcher(None, token, word).find_longest_match() for word in words]
    index = max(range(len(words)), key=lambda index: matches[index].size)
    host, (start, host_start, size) = words[index], matches[index]
    if size <= _MIN_STEM:
        return _NO_AFFIX, _NO_AFFIX  # a contraction, such as `del`
    prefix = _Affix(token[:start], words[:index], host[:host_start])
    suffix = _Affix(token[start + size :], words[index + 1 :], host[host_start + size :])
    return prefix, suffix
