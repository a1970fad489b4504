"""Names by which a word or an arc is found again after edits elsewhere in its sentence."""

import hashlib
from collections import Counter

from annotator.nlp.treebank.tree import Tree


def word_names(sentence: Tree) -> dict[str, str]:
    """Names each word by its form and occurrence, which stay the same if IDs change."""
    seen: Counter[str] = Counter()
    names = {"0": ""}
    for word in sentence.words:
        seen[word.form] += 1
        names[word.id] = f"{word.form}\t{seen[word.form]}"
    return names


def arc_names(sentence: Tree) -> dict[str, str]:
    """By its dependent's ID, a name for each arc that lasts as long as the arc does."""
    names = word_names(sentence)
    spelled = {w.id: f"{names[w.id]}\t{names.get(w.head)}\t{w.deprel}" for w in sentence.words}
    return {
        id: hashlib.blake2b(each.encode(), digest_size=8).hexdigest()
        for id, each in spelled.items()
    }
