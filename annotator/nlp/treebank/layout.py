"""Which columns a CoNLL file has, and how they map to a token's fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from annotator.nlp.treebank.tree import BLANK, Token

CONLLU_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
PROJECTIVE_COLUMNS = ("PHEAD", "PDEPREL")
PREDICATE_COLUMNS = ("FILLPRED", "PRED", "APRED")
ARGUMENTS = "APREDS"  # CoNLL-2009 has a column for each predicate; this holds them all, spaced
DOCUMENT_START = "-DOCSTART-"  # CoNLL-2003's line before a document
DOCUMENT_START_KEY = "docstart"  # the comment that keeps it
UNIVERSAL_TAGS = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()
)


@dataclass(frozen=True)
class Layout:
    columns: tuple[str, ...] = CONLLU_COLUMNS
    header: str = ""  # the `# global.columns` line of a CoNLL-U Plus file, as it was written
    conllx: bool = False  # CoNLL-X/2007: labels of its own, and a tree may have several roots

    @classmethod
    def declaring(cls, columns: tuple[str, ...], *, conllx: bool = False) -> "Layout":
        return cls(columns, f"# global.columns = {' '.join(columns)}", conllx)

    @cached_property
    def extra_columns(self) -> tuple[str, ...]:
        return tuple(name for name in self.columns if name not in CONLLU_COLUMNS)

    @property
    def suffix(self) -> str:
        if self.header:
            return ".conllup"
        if self.extra_columns == PREDICATE_COLUMNS:
            return ".conll2009"
        return ".conll" if self.conllx or self.columns != CONLLU_COLUMNS else ".conllu"

    @cached_property
    def has_ids(self) -> bool:
        """Otherwise a word's ID is its place in the sentence."""
        return "ID" in self.columns

    @cached_property
    def spreads_arguments(self) -> bool:
        """Whether its last column is written as any number of columns."""
        return self.columns[-1] == ARGUMENTS and not self.header

    @cached_property
    def is_conll2003(self) -> bool:
        return self in CONLL2003.values()

    def token(self, cells: Sequence[str], place: int = 0) -> Token:
        if self.columns == CONLLU_COLUMNS:
            return Token._make((*cells, ()))
        named = {"ID": str(place)} | dict(zip(self.columns, cells, strict=True))
        extra = tuple(named[name] for name in self.extra_columns)
        return Token._make((*(named.get(name, BLANK) for name in CONLLU_COLUMNS), extra))

    def cells(self, token: Token) -> Sequence[str]:
        standard = token[:-1]
        if self.columns == CONLLU_COLUMNS:
            return standard
        named = dict(zip(CONLLU_COLUMNS + self.extra_columns, standard + token.extra, strict=False))
        return [named.get(name) or BLANK for name in self.columns]

    def restrict(self, token: Token) -> Token:
        """Blank a parser's guesses in the columns that a file with trees does not have."""
        if "HEAD" not in self.columns:
            return token
        left_out = (name for name in ("LEMMA", "UPOS", "XPOS", "FEATS") if name not in self.columns)
        blanks: dict[str, Any] = {name.lower(): BLANK for name in left_out}
        return token._replace(**blanks)

    def with_columns(self, needed: Iterable[str]) -> "Layout":
        """This layout, with the CoNLL-U columns among `needed` that it lacks added at its end."""
        missing = set(needed) - set(self.columns)
        if not missing:
            return self
        if not self.has_ids and self.extra_columns:
            return Layout.declaring(CONLLU_COLUMNS + self.extra_columns, conllx=self.conllx)
        if not self.header and not self.extra_columns:
            return Layout(conllx=self.conllx)
        columns = self.columns + tuple(name for name in CONLLU_COLUMNS if name in missing)
        return Layout.declaring(columns, conllx=self.conllx)


CONLLU = Layout()
CONLLX = Layout(CONLLU_COLUMNS[:8] + PROJECTIVE_COLUMNS, conllx=True)
CONLL2009 = Layout(CONLLU_COLUMNS[:9] + PREDICATE_COLUMNS)  # in its style, over UD's columns


def _of_columns(names: str, *, conllx: bool = True) -> Layout:
    return Layout(tuple(names.split()), conllx=conllx)


CONLL2009_STANDARD = _of_columns(
    "ID FORM LEMMA PLEMMA XPOS PPOS FEATS PFEAT HEAD PHEAD DEPREL PDEPREL "
    f"FILLPRED PRED {ARGUMENTS}"
)
CORENLP = _of_columns("ID FORM LEMMA XPOS NER HEAD DEPREL")
# By their number of columns. Malt-TAB has two before parsing, and CoNLL-X has six.
MALT = {
    2: _of_columns("FORM XPOS"),
    4: _of_columns("FORM XPOS HEAD DEPREL"),
    6: _of_columns("ID FORM LEMMA UPOS XPOS FEATS"),
}
CONLL2003 = {
    2: _of_columns("FORM NER", conllx=False),
    3: _of_columns("FORM XPOS NER", conllx=False),
    4: _of_columns("FORM XPOS CHUNK NER", conllx=False),
    5: _of_columns("FORM LEMMA XPOS CHUNK NER", conllx=False),
}


def filled_columns(tokens: Iterable[Token]) -> set[str]:
    """The CoNLL-U columns in which any of the tokens has a value. Plain words need no ID."""
    return {
        name
        for token in tokens
        for name, cell in zip(CONLLU_COLUMNS, token, strict=False)
        if cell != BLANK and not (name == "ID" and token.is_word)
    }


def declared_layout(line: str) -> Layout | None:
    """The layout that a `# global.columns` line names, if the line is one."""
    key, _, names = line.partition("=")
    if key.replace(" ", "").lower() != "#global.columns":
        return None
    return Layout(tuple(names.upper().split()), header=line)
