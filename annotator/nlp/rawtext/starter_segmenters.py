"""The segmenters that ship with Treemend, and which of them suits a text.

Each language has one that reads the starter's encoder, and a less accurate one that needs none.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import regex

from annotator.nlp.parsing.encoders import STARTER_ENCODER, find_encoder
from annotator.nlp.parsing.starter_files import SHIPPED, language_of
from annotator.nlp.rawtext.examples import example_of
from annotator.nlp.rawtext.segmenter import Cutter, Segmenter
from annotator.nlp.treebank.tree import Tree

LANGUAGES = ("zh", "ja", "th", "vi")

_FOLDER = "tokenisers"
_MAX_FEATURES = 26_000  # keeps all the files together under 2 MB
# The Thai treebank's sentences do not follow each other, so its segmenters learn that a sentence
# ends where the topic changes. In running text that is rare, and they have to cut sooner.
_LEANINGS = {("th", None): 2.0, ("th", STARTER_ENCODER): 3.0}
_MAIN_SHARE = 0.3  # of a text's characters; with fewer, the script is only quoted
_HEADING_CHARACTERS = 15
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_HAN = regex.compile(r"\p{Han}")
_THAI = regex.compile(r"\p{Thai}")
_VIETNAMESE = regex.compile(r"(?i)[ơưđ\u1ea2-\u1eb7\u1eba-\u1ec9\u1ece-\u1ee3\u1ee6-\u1ef7]")
_ONLY_VIETNAMESE = regex.compile(r"(?i)[ơư\u1ea4-\u1eb7\u1ebe-\u1ec7\u1ed0-\u1ee3\u1ee8-\u1ef1]")
_VIETNAMESE_SHARE = 0.03


class Starters:
    """Chooses a segmenter for each paragraph of one text."""

    def __init__(self, language: str, encoder: str | None, sample: str) -> None:
        self._language = language_of(language)
        self._encoder = encoder
        self._has_kana = _KANA.search(sample) is not None
        marks = len(_VIETNAMESE.findall(sample)) if _ONLY_VIETNAMESE.search(sample) else 0
        looks_vietnamese = not self._language and marks > _VIETNAMESE_SHARE * len(sample)
        self._is_vietnamese = self._language == "vi" or looks_vietnamese

    def segmenter_for(self, text: str) -> Segmenter | None:
        if self._is_vietnamese:
            return _load("vi", self._encoder)
        if text.isascii():
            return None
        kana, han, thai = (len(script.findall(text)) for script in (_KANA, _HAN, _THAI))
        if not kana + han + thai:
            return None
        # A Japanese heading may have no kana.
        is_heading = self._has_kana and len(text) <= _HEADING_CHARACTERS
        is_japanese = 10 * kana > han or self._language == "ja" or is_heading
        language = "th" if thai > kana + han else "ja" if is_japanese else "zh"
        if kana + han + thai < _MAIN_SHARE * len(text):
            return _for_quotations(language)
        return _load(language, self._encoder)


def build_segmenters(treebanks: Mapping[str, Sequence[Tree]], starter: Path) -> None:
    """Train them on the treebanks, which are keyed by language, and save them in the starter."""
    for language in filter(treebanks.__contains__, LANGUAGES):
        by_document = sorted(treebanks[language], key=lambda tree: tree.comment("filename") or "")
        tokens = [example_of(sentence).tokens for sentence in by_document]
        (starter / _FOLDER).mkdir(parents=True, exist_ok=True)
        for encoder in (None, STARTER_ENCODER):
            whole = Segmenter(encoder).widened(tokens).taught(tokens)
            words = replace(whole.tokens, model=whole.tokens.model.pruned(_MAX_FEATURES))
            ends = replace(whole.sentences, model=whole.sentences.model.pruned(_MAX_FEATURES // 3))
            ends = replace(ends, leaning=_LEANINGS.get((language, encoder), 0))
            Segmenter(encoder, words, ends).save(starter / _FOLDER / _file_name(language, encoder))


def _file_name(language: str, encoder: str | None) -> str:
    return f"{language}-{encoder or 'plain'}.safetensors"


def _load(language: str, encoder: str | None) -> Segmenter:
    # A copy of the encoder in a folder of the user's need not be the one that these learned on.
    fits = encoder == STARTER_ENCODER and find_encoder(encoder).width == _width()
    return _read(language, encoder if fits else None)


def _width() -> int:
    return len(_read("zh", STARTER_ENCODER).tokens.model.mean)


@cache
def _read(language: str, encoder: str | None) -> Segmenter:
    return Segmenter.load(SHIPPED / _FOLDER / _file_name(language, encoder))


@cache
def _for_quotations(language: str) -> Segmenter:
    """It leaves the sentences to the surrounding text's punctuation, and needs no encoder."""
    return replace(_read(language, None), sentences=Cutter())
