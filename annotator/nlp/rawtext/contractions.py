"""The contractions that the starter splits in each of its languages: `della` is `di` + `la`."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from annotator.nlp.parsing.starter_files import SHIPPED, language_of
from annotator.nlp.rawtext.affixes import Words
from annotator.nlp.rawtext.pieces import plain
from annotator.nlp.treebank.tree import Token, Tree

_FILE = Path("tokenisers", "contractions.json")
_FUNCTION_WORDS = frozenset("ADP ADV AUX CCONJ DET PART PRON SCONJ".split())
_LEAST_USES = 2


def contractions_of(language: str) -> Mapping[str, Words]:
    """By token, in `plain` spelling. Empty for a language that has none, or that is unknown."""
    return _shipped().get(language_of(language), {})


def build_contractions(treebanks: Mapping[str, Sequence[Tree]], starter: Path) -> None:
    found = {language: _contractions(trees) for language, trees in treebanks.items()}
    stored = {language: tokens for language, tokens in found.items() if tokens}
    (starter / _FILE).parent.mkdir(parents=True, exist_ok=True)
    (starter / _FILE).write_text(json.dumps(stored, ensure_ascii=False, sort_keys=True), "utf-8")


def _contractions(trees: Sequence[Tree]) -> dict[str, Words]:
    """The tokens that most often stand for several function words."""
    readings: dict[str, Counter[Words]] = defaultdict(Counter)
    for tree in trees:
        for token in tree.surface_tokens:
            words = [tree.words[number - 1] for number in token.span]
            counts = len(words) > 1 and all(map(_is_function_word, words))
            readings[plain(token.form)][tuple(plain(w.form) for w in words) if counts else ()] += 1
    commonest = ((token, *counts.most_common(1)[0]) for token, counts in readings.items())
    return {token: words for token, words, uses in commonest if words and uses >= _LEAST_USES}


def _is_function_word(word: Token) -> bool:
    """Unless it is misspelled: on the web, `its` is mostly `it's`."""
    return word.upos in _FUNCTION_WORDS and "Typo=Yes" not in word.feats


@cache
def _shipped() -> dict[str, dict[str, Words]]:
    stored = json.loads((SHIPPED / _FILE).read_bytes())
    return {
        language: {token: tuple(words) for token, words in tokens.items()}
        for language, tokens in stored.items()
    }
