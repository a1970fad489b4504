"""Which half gets each comment when a sentence is split, and how two sentences' comments join."""

import re
from collections.abc import Sequence

from annotator.nlp.treebank.tree import Tree, comment_key

# These say what starts with a sentence, or name it.
_OPENING = re.compile(r"newdoc|newpar|global\.|meta::|sent_id$|parallel_id$")
# These run along the whole sentence, as a translation does.
_RUNNING = re.compile(r"text[_\[]|.*_text$|translit|translation|gloss|english$")
_REMARK = re.compile(r"(note|comment|remark|todo)s?$", re.IGNORECASE)


def second_half_comments(sentence: Tree) -> tuple[str, ...]:
    """Descriptions such as `# speaker` hold for both halves. All else stays with the first."""
    keys = [comment_key(line) for line in sentence.comments]
    opens_document = sentence.new_document is not None and "sent_id" in keys
    document_lines = keys.index("sent_id") if opens_document else 0
    kept = []
    for index, (key, line) in enumerate(zip(keys, sentence.comments, strict=True)):
        is_own = key == "text" or index >= document_lines
        if key == "sent_id":
            kept.append(f"{line.rstrip()}-{sentence.text_hash[:4]}")
        elif is_own and not (_OPENING.match(key) or _RUNNING.match(key) or _is_remark(line)):
            kept.append(line)
    return tuple(kept)


def merged_comments(first: Tree, second: Tree) -> tuple[str, ...]:
    """One line for each key. Translations are joined; otherwise the first sentence's value holds.

    Remarks of both are kept.
    """
    merged = list(first.comments)
    for line in second.comments:
        key, keys = comment_key(line), [comment_key(each) for each in merged]
        if _is_remark(line):
            merged += [] if line in merged or _OPENING.match(key) else [line]
        elif key in keys and _RUNNING.match(key):
            merged[keys.index(key)] += f" {_value(line)}"
        elif key not in keys and not _OPENING.match(key):
            merged.append(line)
    return tuple(merged)


def unmerged_comments(
    whole: Sequence[str], first: Tree, second: Tree
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The comments of the halves, when a sentence is split where `first` and `second` were merged.

    The second gets its own back. The first keeps the rest, with whatever was added since.
    """
    kept = []
    running = {}
    for line in whole:
        key = comment_key(line)
        if line in second.comments and line not in first.comments and key != "text":
            continue
        start, end = first.comment(key), second.comment(key)
        if _RUNNING.match(key) and start is not None and end is not None:
            # Since then, more may have been merged on at the end, or split off at the start.
            before, seam, after = line.partition(f"{start} {end}")
            line, running[key] = (before + start if seam else line.removesuffix(f" {end}")), after
        kept.append(line)
    restored = (line + running.get(comment_key(line), "") for line in second.comments)
    return tuple(kept), tuple(restored)


def _is_remark(line: str) -> bool:
    return "=" not in line or bool(_REMARK.match(comment_key(line)))


def _value(line: str) -> str:
    return line.partition("=")[2].strip()
