"""Decides which atoms form one token: by rules, and by weights that learn their exceptions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from annotator.nlp.rawtext.abbreviations import WEAK_SIGNS, abbreviation_sign
from annotator.nlp.rawtext.pieces import (
    EDGE,
    LINE_END,
    MAX_FORM_CHARACTERS,
    NOTE_MARK,
    Piece,
    atoms,
    can_join,
    plain,
    shape,
    windows,
)
from annotator.nlp.rawtext.weights import Question, Weights

Window = tuple[Piece, ...]

_FIRM_REASONS = ("citation", "title", "dotted")
_ENCLITICS = frozenset("s d m re ve ll".split())
_NUMBER_SEPARATORS = frozenset(".,:/")
_WORD_JOINERS = frozenset("-_@&·")
_REPEATING_SIGNS = frozenset(".-!?*=_§")


@dataclass(frozen=True)
class TokenEnds:
    """What has been learned about where the rules are wrong."""

    weights: Weights = field(default_factory=Weights)
    # Runs of letters that were seen to hold several tokens (`cannot`), with the places of the cuts.
    cuts: Mapping[str, Sequence[int]] = field(default_factory=dict)
    # Neighbours that were seen to form one token across a space. `9 9` stands for any numbers.
    joins: frozenset[str] = frozenset()

    def split(self, text: str, decided: Mapping[int, bool]) -> Iterator[Piece]:
        """`decided` says at some offsets whether a token ends there, and overrules the rest."""
        form = ""
        for offset, window in self._windows(text, decided):
            atom, following = window[2:4]
            form += atom.text
            if following is EDGE or len(form) + len(following.text) >= MAX_FORM_CHARACTERS:
                ends = True
            elif offset in decided:
                ends = decided[offset]
            else:
                ends = not self._is_open(atom, following) or self.weights.answer(_question(window))
            if ends:
                yield Piece(form, atom.gap)
                form = ""
            else:
                form += atom.gap.replace("\n", " ")

    def taught(self, tokens: Sequence[Piece], left_to_others: Iterable[int]) -> "TokenEnds":
        """It learns nothing at the offsets in `left_to_others`, which the segmenter decides."""
        text = "".join(token.text + token.gap for token in tokens)
        stops = accumulate(len(token.text + token.gap) for token in tokens)
        ends = {stop - len(token.gap) for stop, token in zip(stops, tokens, strict=True)}
        decided = {offset: offset in ends for offset in left_to_others}
        cuts, joins = dict(self.cuts), set(self.joins)
        for offset, (atom, following) in _with_offsets(windows(atoms(text), 0, 1, EDGE), 0):
            if offset not in ends and offset not in decided and can_join(atom.gap):
                joins.add(_pair(atom, following))
            inner = range(offset - len(atom.text) + 1, offset)
            places = [at - inner.start + 1 for at in inner if at in ends and at not in decided]
            if places and atom.text.isalpha():
                cuts[plain(atom.text)] = places
        taught = TokenEnds(self.weights.copy(), cuts, frozenset(joins))
        taught.weights.learn_answers(
            (_question(window), offset in ends)
            for offset, window in taught._windows(text, decided)
            if offset not in decided and window[3] is not EDGE and taught._is_open(*window[2:4])
        )
        return taught

    def _is_open(self, atom: Piece, following: Piece) -> bool:
        """Whether the two could belong to one token."""
        if not atom.gap:
            return True
        return bool(self.joins) and can_join(atom.gap) and _pair(atom, following) in self.joins

    def _windows(self, text: str, decided: Mapping[int, bool]) -> Iterator[tuple[int, Window]]:
        return _with_offsets(windows(self._cut_atoms(text, decided), 2, 3, EDGE), 2)

    def _cut_atoms(self, text: str, decided: Mapping[int, bool]) -> Iterator[Piece]:
        start = 0
        for atom in atoms(text):
            places = self.cuts.get(plain(atom.text))
            if decided and not places:
                places = [at for at in range(1, len(atom.text)) if decided.get(start + at)]
            if places:
                yield from (Piece(atom.text[at:end], "") for at, end in pairwise([0, *places]))
                yield Piece(atom.text[places[-1] :], atom.gap)
            else:
                yield atom
            start += len(atom.text) + len(atom.gap)


def _with_offsets(running: Iterable[Window], middle: int) -> Iterator[tuple[int, Window]]:
    """Each window, with the offset at which the text of its atom number `middle` ends."""
    offset = 0
    for window in running:
        offset += len(window[middle].text)
        yield offset, window
        offset += len(window[middle].gap)


def _pair(left: Piece, right: Piece) -> str:
    return " ".join("9" if each.text.isdigit() else plain(each.text) for each in (left, right))


def _question(window: Window) -> Question:
    """Whether a token ends between the third and the fourth of six atoms."""
    if window[2].gap:
        return _question_at_space(window)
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


def _question_at_space(window: Window) -> Question:
    before, left, right, after = window[1:5]
    pair = _pair(left, right)
    lengths = f"{pair} {len(left.text)} {len(right.text)}"
    features = (
        f"space {pair}",
        f"space lengths {lengths}",
        f"space right {pair} {len(right.text)}",
        f"space left {pair} {min(len(left.text), 4)}",
        f"space previous {pair} {plain(before.text)}",
        f"space next {pair} {plain(after.text)}",
    )
    return Question(True, features)


def _rule(before: Piece, left: Piece, right: Piece, after: Piece, last: Piece) -> tuple[bool, str]:
    """Whether to cut between `left` and `right`, and the reason, which is a feature too."""
    if (right.text == "." and NOTE_MARK.match(after.text) and not right.gap) or (
        left.text in ".,;:" and NOTE_MARK.match(right.text)
    ):
        return True, "note"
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
