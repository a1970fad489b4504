"""Works out which download of a corpus an edited file can have been made from.

A downloaded file carries no mark, so that it stays the same byte for byte. The server records what
each download held instead, and the file's unedited sentences show which of them it continues.
"""

import hashlib
import re
from collections.abc import Collection, Mapping, Sequence

Digests = Mapping[int, str]  # of each sentence's annotation, by the sentence's id

_COMMENTS = re.compile(r"(#[^\n]*\n)*")


def annotation_digest(conllu: str) -> str:
    """Of a sentence's lines without its comments, which other tools renumber or drop."""
    lines = _COMMENTS.sub("", conllu, count=1)
    return hashlib.blake2b(lines.encode(), digest_size=8).hexdigest()


def possible_origins(
    file: Digests, candidates: Sequence[Digests], from_files: Collection[str]
) -> list[int]:
    """The indices of the candidates that the evidence does not rule out.

    One candidate rules out another if, of the sentences in which the two differ, the file has more
    than half as in the first and none as in the second. Two annotators often agree on a sentence,
    so a few matches prove nothing. Neither do trees that came here from a file (`from_files`):
    of course a file has those.
    """
    varying = [pk for pk in file if len({each[pk] for each in candidates if pk in each}) > 1]

    def rules_out(first: Digests, second: Digests) -> bool:
        differing = [pk for pk in varying if pk in first and second.get(pk, first[pk]) != first[pk]]
        if any(file[pk] == second[pk] for pk in differing):
            return False
        telling = [pk for pk in differing if first[pk] not in from_files]
        return 2 * sum(file[pk] == first[pk] for pk in telling) > len(telling)

    left = [
        index
        for index, candidate in enumerate(candidates)
        if not any(rules_out(other, candidate) for other in candidates)
    ]
    return left or list(range(len(candidates)))
