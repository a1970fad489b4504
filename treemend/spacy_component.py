"""The spaCy component `treemend`, which spaCy finds through an entry point.

It keeps spaCy's tokens. A token that the model reads as several words, such as Italian "della",
is parsed as those words; it takes the annotation of the one nearest the root, and lists them all
in `token._.words`.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from spacy.language import Language
from spacy.parts_of_speech import IDS as SPACY_TAGS
from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken
from spacy.util import minibatch

from annotator.nlp.rawtext.ranges import token_ranges
from annotator.nlp.treebank.tree import BLANK, MAX_WORDS, Token, Tree
from treemend.pipeline import load

_FIELDS = ("form", "lemma", "upos", "xpos", "feats", "deprel")

SpacyToken.set_extension("words", default=None, force=True)


class _Unit(NamedTuple):
    """One of spaCy's tokens, and the words that it stands for."""

    token: SpacyToken
    forms: list[str]


@Language.factory(
    "treemend",
    default_config={"model": None, "lang": None},
    assigns=[
        *("token.lemma", "token.pos", "token.tag", "token.morph"),
        *("token.head", "token.dep", "token.is_sent_start", "token._.words"),
    ],
)
def make_component(nlp: Language, name: str, model: str | None, lang: str | None) -> "Component":
    return Component(model, lang or nlp.lang)


class Component:
    def __init__(self, model: str | None, lang: str | None) -> None:
        self._parser = load(model, lang=lang).parser

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            split = [list(self._sentences(doc)) for doc in batch]
            trees = (_tree(units) for sentences in split for units in sentences)
            parsed = iter(self._parser.annotate(trees, several_roots=False))
            for doc, sentences in zip(batch, split, strict=True):
                _annotate(doc, zip(sentences, islice(parsed, len(sentences)), strict=True))
                yield doc

    def _sentences(self, doc: Doc) -> Iterator[list[_Unit]]:
        """The Doc's own sentences if it has some, and otherwise the model's."""
        spelled = [unicodedata.normalize("NFC", token.text_with_ws) for token in doc]
        text = "".join(spelled)
        starts: set[int] = set()
        multiwords = {}
        for tree, places in token_ranges(self._parser.tokeniser.split(text), text):
            starts.update(place.start for place in islice(places.values(), 1))
            for written in tree.surface_tokens:
                if written.is_multiword and written.id in places:
                    words = [tree.words[number - 1].form for number in written.span]
                    multiwords[places[written.id].start, written.form] = words
        has_own = doc.has_annotation("SENT_START")
        units: list[_Unit] = []
        size, opens = 0, False
        for token, start, form in zip(
            doc, accumulate(map(len, spelled), initial=0), spelled, strict=False
        ):
            opens = opens or bool(token.is_sent_start if has_own else start in starts)
            if token.is_space:
                continue
            forms = multiwords.get((start, form.strip())) or [" ".join(form.split())]
            if units and (opens or size + len(forms) > MAX_WORDS):
                yield units
                units, size = [], 0
            units.append(_Unit(token, forms))
            size, opens = size + len(forms), False
        if units:
            yield units


def _tree(units: list[_Unit]) -> Tree:
    tokens, last = [], 0
    for token, forms in units:
        if len(forms) > 1:
            tokens.append(Token(f"{last + 1}-{last + len(forms)}", token.text))
        tokens += [Token(str(number), form) for number, form in enumerate(forms, last + 1)]
        last += len(forms)
    return Tree(tuple(tokens))


def _annotate(doc: Doc, sentences: Iterable[tuple[list[_Unit], Tree]]) -> None:
    """Sets all heads at once, because spaCy recomputes the whole Doc after each single one."""
    heads, relations = list(range(len(doc))), ["dep"] * len(doc)
    first = next((token.i for token in doc if not token.is_space), 0)
    for token in doc:
        if token.is_space:  # as spaCy's own parser does, it hangs from a neighbour
            token.pos_, token.tag_, token.lemma_ = "SPACE", "_SP", token.text
            heads[token.i] = first if token.i <= first else token.i - 1
    for units, tree in sentences:
        owners = [unit.token for unit in units for _ in unit.forms]
        for index, word in _top_words(tree, owners).items():
            _set_tags(doc[index], word)
            heads[index] = owners[word.head_id - 1].i if word.head_id else index
            relations[index] = word.deprel if word.head_id else "ROOT"
        words = iter(tree.words)
        for token, forms in units:
            own = [{name: getattr(w, name) for name in _FIELDS} for w in islice(words, len(forms))]
            if len(own) > 1:
                token._.words = own
    if len(doc):
        rows = doc.to_array(["HEAD", "DEP"])
        rows[:, 0] = [(head - number) % 2**64 for number, head in enumerate(heads)]
        rows[:, 1] = [doc.vocab.strings.add(relation) for relation in relations]
        doc.from_array(["HEAD", "DEP"], rows)  # type: ignore[arg-type]  # the stub says floats


def _top_words(tree: Tree, owners: list[SpacyToken]) -> dict[int, Token]:
    """For each token's index, its word nearest the root; of two as near, the earlier one.

    Taking the nearest keeps the tokens' heads free of cycles.
    """
    tops: dict[int, Token] = {}
    level = list(tree.children(0))
    while level:
        for number in sorted(level):
            tops.setdefault(owners[number - 1].i, tree.words[number - 1])
        level = [child for number in level for child in tree.children(number)]
    return tops


def _set_tags(token: SpacyToken, word: Token) -> None:
    """spaCy's `pos_` takes only UD's tags, and its `morph` only features with names."""
    token.lemma_ = "" if word.lemma == BLANK else word.lemma
    token.pos_ = word.upos if word.upos in SPACY_TAGS else ""
    tag = word.upos if word.xpos == BLANK else word.xpos
    token.tag_ = "" if tag == BLANK else tag
    named = "|".join(item for item in word.feats.split("|") if item.count("=") == 1)
    token.set_morph(named)  # type: ignore[attr-defined]  # missing from the stub
