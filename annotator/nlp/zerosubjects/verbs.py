"""Which words count as finite verbs, and what a tree or a person says of their subjects."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.layout import UNIVERSAL_TAGS
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items

MARK = "ZeroSubject"  # in MISC: Yes or No
CHECKED = "ZeroSubjectChecked"  # in MISC: Yes where a person set the mark
NKJP_CLASSES = ("fin", "praet", "bedzie", "winien", "aglt")
UD_CLASSES = ("VerbForm=Fin",)
_SUBJECTS = ("nsubj", "csubj")
_HELPERS = ("aux", "cop")


@dataclass(frozen=True)
class VerbClasses:
    """Each name is a feature (`VerbForm=Fin`), an XPOS class (`fin`) or an XPOS prefix (`Vm*`)."""

    names: tuple[str, ...]

    @classmethod
    def read(cls, text: str) -> "VerbClasses | None":
        names = tuple(dict.fromkeys(text.replace(",", " ").split()))
        return cls(names) if names else None

    @classmethod
    def suited_to(cls, sentences: Iterable[Tree]) -> "VerbClasses":
        tags = {word.xpos for sentence in sentences for word in sentence.words}
        is_nkjp = any(tag.startswith(("fin:sg:", "fin:pl:", "praet:sg:")) for tag in tags)
        return cls(NKJP_CLASSES if is_nkjp else UD_CLASSES)

    def __str__(self) -> str:
        return ", ".join(self.names)

    def class_of(self, word: Token) -> str | None:
        for name in self.names:
            if "=" in name:
                found = name in split_items(word.feats)
            elif name.endswith("*"):
                found = word.xpos.startswith(name[:-1])
            else:
                found = word.xpos.partition(":")[0] == name
            if found:
                return name
        return None

    def places(self, sentence: Tree) -> list[int]:
        return [place for place, word in enumerate(sentence.words) if self.class_of(word)]


def checked_for_tags(sentences: Iterable[Tree], name: str, classes: VerbClasses) -> Iterator[Tree]:
    """Passes the sentences on, and raises InputError at their end if a needed column was empty."""
    has_upos = has_feats = has_verb = False
    for sentence in sentences:
        words = sentence.words
        has_upos = has_upos or any(word.upos in UNIVERSAL_TAGS for word in words)
        has_feats = has_feats or any("=" in word.feats for word in words)
        has_verb = has_verb or any(map(classes.class_of, words))
        yield sentence
    if not (has_upos and has_feats):
        raise InputError(
            f"{name}: no word has {'features in FEATS' if has_upos else 'a UD tag in UPOS'}, and "
            "agreement is judged by UD's tags and features. Parse or convert the text first."
        )
    if not has_verb:
        raise InputError(
            f"{name}: no word is in the verb classes {classes}. Check that XPOS or FEATS shows "
            "them, or choose other classes."
        )


def relation(word: Token) -> str:
    return word.deprel.partition(":")[0]


def is_subject(deprel: str) -> bool:
    return deprel.partition(":")[0] in _SUBJECTS


def is_helper(word: Token) -> bool:
    return relation(word) in _HELPERS


def has_tree(sentence: Tree) -> bool:
    count = len(sentence.words)
    return all(
        BLANK not in (word.head, word.deprel) and int(word.head) <= count for word in sentence.words
    )


def predicate_of(words: Sequence[Token], place: int) -> int:
    """The word whose subject counts for this verb.

    For an auxiliary or a copula, that is its head.
    """
    word = words[place]
    return int(word.head) - 1 if is_helper(word) and word.head != "0" else place


def subjects_in_tree(words: Sequence[Token], place: int) -> list[int]:
    heads = {words[place].id, words[predicate_of(words, place)].id}
    return [at for at, word in enumerate(words) if word.head in heads and is_subject(word.deprel)]


def yes_or_no(answer: bool) -> str:
    return "Yes" if answer else "No"


def mark_of(word: Token) -> bool | None:
    """Whether it is marked as having a zero subject; None if it has no mark."""
    entries = split_items(word.misc)
    return next((said for said in (True, False) if f"{MARK}={yes_or_no(said)}" in entries), None)


def with_mark(word: Token, answer: bool) -> Token:
    return word if mark_of(word) == answer else word.with_misc(MARK, yes_or_no(answer))


def overruling(word: Token) -> bool | None:
    """Whether a person said that the subject is unexpressed; None if nobody said."""
    return mark_of(word) if f"{CHECKED}=Yes" in split_items(word.misc) else None


def overruled(word: Token, answer: bool) -> Token:
    return with_mark(word, answer).with_misc(CHECKED, "Yes")


def is_zero(sentence: Tree, place: int) -> bool | None:
    """The gold answer: a person's, else the tree's. None where there is neither."""
    said = overruling(sentence.words[place])
    if said is None and has_tree(sentence):
        return not subjects_in_tree(sentence.words, place)
    return said
