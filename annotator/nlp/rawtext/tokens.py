"""Decides which of the atoms that touch each other form one token."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from annotator.nlp.rawtext.abbreviations import WEAK_SIGNS, abbreviation_sign
from annotator.nlp.rawtext.pieces import (
    EDGE,
    LINE_END,
    MAX_FORM_CHARACTERS,
    Piece,
    atoms,
    plain,
    shape,
    windows,
)
from annotator.nlp.rawtext.weights import Question, Weights

# Runs of letters that were seen to hold several tokens (`cannot`), with the places of the cuts.
Cuts = Mapping[str, Sequence[int]]

_FIRM_REASONS = ("citation", "title", "dotted")
_ENCLITICS = frozenset("s d m re ve ll".split())
_NUMBER_SEPARATORS = frozenset(".,:/")
_WORD_JOINERS = frozenset("-_@&·")
_REPEATING_SIGNS = frozenset(".-!?*=_§")


def split_tokens(text: str, weights: Weights, cuts: Cuts) -> Iterator[Piece]:
    form = ""
    for window in _atom_windows(text, cuts):
        atom, following = window[2:4]
        form += atom.text
        is_full = len(form) + len(following.text) > MAX_FORM_CHARACTERS
        if atom.gap or following is EDGE or is_full or weights.answer(_question(window)):
            yield Piece(form, atom.gap)
            form = ""


def token_examples(tokens: Sequence[Piece], cuts: Cuts) -> Iterator[tuple[Question, bool]]:
    text, ends = _spelled(tokens)
    offset = 0
    for window in _atom_windows(text, cuts):
        atom, following = window[2:4]
        offset += len(atom.text)
        if not atom.gap and following is not EDGE:
            yield _question(window), offset in ends
        offset += len(atom.gap)


def find_cuts(tokens: Iterable[Piece]) -> dict[str, list[int]]:
    cuts = {}
    run: list[str] = []
    for token, following in pairwise([*tokens, EDGE]):
        run.append(token.text)
        if token.gap or not (token.text + following.text).isalpha():
            letters = "".join(run)
            if len(run) > 1 and next(atoms(letters)).text == letters:
                cuts[plain(letters)] = [len("".join(run[:end])) for end in range(1, len(run))]
            run = []
    return cuts


def _spelled(tokens: Sequence[Piece]) -> tuple[str, set[int]]:
    ends = set()
    offset = 0
    for token in tokens:
        ends.add(offset + len(token.text))
        offset += len(token.text) + len(token.gap)
    return "".join(token.text + token.gap for token in tokens), ends


def _atom_windows(text: str, cuts: Cuts) -> Iterator[tuple[Piece, ...]]:
    return windows(_cut_atoms(text, cuts), 2, 3, EDGE)


def _cut_atoms(text: str, cuts: Cuts) -> Iterator[Piece]:
    for atom in atoms(text):
        if places := cuts.get(plain(atom.text)):
            yield from (Piece(atom.text[start:end], "") for start, end in pairwise([0, *places]))
            yield Piece(atom.text[places[-1] :], atom.gap)
        else:
            yield atom


def _question(window: tuple[Piece, ...]) -> Question:
    """Whether a token ends between the third and the fourth of six atoms."""
    guess, reason = _rule(*window[1:])
    shapes = [shape(atom.text) + (" " if atom.gap else "") for atom in window]
    before, left, right, after = (plain(atom.text) for atom in window[1:5])
    before += " " if window[1].gap else ""
    junction = f"{shapes[2]}|{shapes[3]}"
    features = (
        f"rule {reason} {junction.lower()}",
        f"shapes {shapes[2]}|{shapes[3].rstrip()}",
        f"left {left}|{shapes[3]}",
        f"right {shapes[2]}|{right}",
        f"both {left}|{right}",
        f"length {min(len(left), 6)} {junction}",
        f"ending {left[-2:]}|{shapes[3]}",
        f"next {junction}{shapes[4].rstrip()}",
        f"next word {junction}{after}",
        f"left next {left}|{shapes[3]}{shapes[4].rstrip()}",
        f"previous {shapes[1]}{junction}",
        f"previous word {before}{shapes[2]}|{shapes[3].rstrip()}",
        f"wide left {shapes[0]}{shapes[1]}{junction}",
        f"wide right {junction}{shapes[4]}{shapes[5]}",
        f"three left {before}{left}|{right}",
        f"three right {left}|{right}{after}",
    )
    return Question(guess, features, is_firm=reason in _FIRM_REASONS)


def _rule(before: Piece, left: Piece, right: Piece, after: Piece, last: Piece) -> tuple[bool, str]:
    """Whether to cut between `left` and `right`, and the reason, which is a feature too."""
    if _is_word(left.text) and _is_word(right.text):
        are_letters = left.text[0].isalpha() and right.text[0].isalpha()
        return are_letters, "touching"
    if left.text == right.text and left.text in _REPEATING_SIGNS:
        return False, "repeated"
    if _is_word(left.text) and not right.gap and _is_word(after.text):
        return _cuts_around(left.text, right.text, after.text)[0], "inner"
    if _is_word(right.text) and not before.gap and _is_word(before.text):
        return _cuts_around(before.text, left.text, right.text)[1], "inner"
    if right.text == "." and after.text != ".":
        if before.text == "." and not before.gap and len(left.text) <= 2 and left.text.isalpha():
            return False, "dotted"
        if not before.gap and (before.text.isdigit() or _is_enclitic(before.text, left.text)):
            return True, "sign"  # the last letter of `5a` or `John's` is no initial
        sign = abbreviation_sign(left.text, after.text)
        item_follows = last.text == ")" or LINE_END.search(right.gap)
        if sign and not (sign in WEAK_SIGNS and item_follows):
            return False, sign
    return True, "sign"


def _cuts_around(first: str, sign: str, second: str) -> tuple[bool, bool]:
    """Whether to cut before and after a sign that stands between letters or digits."""
    sign = plain(sign)
    if first.isdigit() and second.isdigit():
        is_apart = sign not in _NUMBER_SEPARATORS
    elif _is_enclitic(sign, second):
        return True, False
    elif sign == "'":
        return False, plain(second) != "t"
    elif sign == ".":
        if first.isalpha() and second.isdigit():
            return False, True  # art.5
        is_apart = len(first) > 2 and len(second) > 2 and second[0].isupper()
    else:
        is_apart = sign not in _WORD_JOINERS
    return is_apart, is_apart


def _is_enclitic(sign: str, letters: str) -> bool:
    return plain(sign) == "'" and plain(letters) in _ENCLITICS


def _is_word(text: str) -> bool:
    return text[:1].isalnum()
