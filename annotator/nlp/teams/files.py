"""Finds the text that several annotators' files have in common."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from annotator.nlp.errors import InputError
from annotator.nlp.teams.ratings import Passage
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import Tree


def shared_passages(files: Mapping[str, Sequence[Tree]]) -> tuple[list[Passage], int]:
    """The passages that at least two files hold, and the number of sentences outside them."""
    spellings = [RunningText(sentences, name).spelling for name, sentences in files.items()]
    if len({spelling.characters for spelling in spellings}) == 1:
        return _cut_at_shared_ends(files, [[end for _, end in s.sentences] for s in spellings]), 0
    by_text: dict[tuple[str, int], dict[str, Sequence[Tree]]] = defaultdict(dict)
    for (name, sentences), spelling in zip(files.items(), spellings, strict=True):
        seen: Counter[str] = Counter()
        for sentence, (start, end) in zip(sentences, spelling.sentences, strict=True):
            letters = spelling.characters[start:end]
            seen[letters] += 1
            by_text[letters, seen[letters]][name] = [sentence]
    shared = [Passage(versions) for versions in by_text.values() if len(versions) > 1]
    if not shared:
        raise InputError(
            f"{', '.join(files)}: no sentence stands in two of these files. "
            "Give each annotator's copy of the same text."
        )
    return shared, len(by_text) - len(shared)


def _cut_at_shared_ends(
    files: Mapping[str, Sequence[Tree]], ends: list[list[int]]
) -> list[Passage]:
    """The files spell one text, but may divide it into different sentences."""
    cuts = sorted(set(ends[0]).intersection(*ends[1:]))
    versions: list[dict[str, list[Tree]]] = [defaultdict(list) for _ in cuts]
    for (name, sentences), own_ends in zip(files.items(), ends, strict=True):
        index = 0
        for sentence, end in zip(sentences, own_ends, strict=True):
            index += end > cuts[index]
            versions[index][name].append(sentence)
    return [Passage(dict(each)) for each in versions]
