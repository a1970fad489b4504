"""Which split a corrected text belongs to. It depends on the text alone, so copies agree."""

from typing import Literal

SplitName = Literal["train", "dev", "test"]


def split_for(text_hash: str, *, has_test: bool, has_dev: bool) -> SplitName:
    """`has_test` and `has_dev` say whether the text's domain has such an upload of its own."""
    tenth = int(text_hash, 16) % 10
    if tenth == 0 and not (has_test and has_dev):
        return "dev"
    if tenth == 1 and not has_test:
        return "test"
    return "train"
