"""Which columns a CoNLL file has, and how they map to a token's fields."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from annotator.nlp.treebank.tree import BLANK, Token

CONLLU_COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
PROJECTIVE_COLUMNS = ("PHEAD", "PDEPREL")
PREDICATE_COLUMNS = ("FILLPRED", "PRED", "APRED")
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
        return ".conll" if self.conllx else ".conllu"

    def token(self, cells: Sequence[str]) -> Token:
        if self.columns == CONLLU_COLUMNS:
            return Token._make((*cells, ()))
        named = dict(zip(self.columns, cells, strict=True))
        extra = tuple(named[name] for name in self.extra_columns)
        return Token._make((*(named.get(name, BLANK) for name in CONLLU_COLUMNS), extra))

    def cells(self, token: Token) -> Sequence[str]:
        standard = token[:-1]
        if self.columns == CONLLU_COLUMNS:
            return standard
        named = dict(zip(CONLLU_COLUMNS + self.extra_columns, standard + token.extra, strict=False))
        return [named.get(name, BLANK) for name in self.columns]

    def restrict(self, token: Token) -> Token:
        """Blank a parser's guesses for the columns that an annotated file chose to leave out."""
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
        if not self.header and not self.extra_columns:
            return Layout(conllx=self.conllx)
        columns = self.columns + tuple(name for name in CONLLU_COLUMNS if name in missing)
        return Layout.declaring(columns, conllx=self.conllx)


CONLLU = Layout()
CONLLX = Layout(CONLLU_COLUMNS[:8] + PROJECTIVE_COLUMNS, conllx=True)
CONLL2009 = Layout(CONLLU_COLUMNS[:9] + PREDICATE_COLUMNS)  # in its style, over UD's columns


def filled_columns(tokens: Iterable[Token]) -> set[str]:
    """The CoNLL-U columns in which any of the tokens has a value."""
    return {
        name
        for token in tokens
        for name, cell in zip(CONLLU_COLUMNS, token, strict=False)
        if cell != BLANK
    }


def declared_layout(line: str) -> Layout | None:
    """The layout that a `# global.columns` line names, if the line is one."""
    key, _, names = line.partition("=")
    if key.replace(" ", "").lower() != "#global.columns":
        return None
    return Layout(tuple(names.upper().split()), header=line)


def inferred_layout(lines: Sequence[str]) -> Layout:
    """Tell CoNLL-U from CoNLL-X by a file's first lines, since people use `.conll` for both."""
    rows = [_cells(line) for line in lines if line.lstrip()[:1].isdigit()]
    eight = [row for row in rows if len(row) == 8]
    ten = [row for row in rows if len(row) == 10]
    twelve = [row for row in rows if len(row) == 12 and row[9] in ("Y", BLANK)]
    if len(twelve) > len(eight) + len(ten):
        return CONLL2009
    if len(eight) > len(ten):
        return Layout(CONLLU_COLUMNS[:8], conllx=True)
    if any(row[8].isdigit() for row in ten) and all(":" not in row[8] for row in ten):
        return CONLLX
    has_conllu_lines = any(line.startswith(("# sent_id", "# text")) for line in lines) or any(
        not row[0].isdigit() or row[8:] != [BLANK, BLANK] for row in ten
    )
    tags = [row[3] for row in ten if row[3] != BLANK]
    has_own_tags = 2 * sum(tag in UNIVERSAL_TAGS for tag in tags) < len(tags)
    # The last two columns are blank here, so they can serve as DEPS and MISC.
    return Layout(conllx=has_own_tags and not has_conllu_lines)


def _cells(line: str) -> list[str]:
    cells = line.strip().split("\t")
    return cells if len(cells) in (8, 10, 12) else line.split()
