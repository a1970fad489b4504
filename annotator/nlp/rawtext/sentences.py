"""Decides after which tokens a sentence ends."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import regex

from annotator.nlp.rawtext.abbreviations import abbreviation_sign, cites_a_number
from annotator.nlp.rawtext.pieces import EDGE, LINE_END, NOTE_MARK, Piece, plain, shape, windows
from annotator.nlp.rawtext.weights import Question, Weights

LOOK_AHEAD = 2

_STOP = regex.compile(r"[\p{Sentence_Terminal}…;:\u037e；：]")
_CLOSER = regex.compile(r"[\p{Pe}\p{Pf}\p{Pi}\"']+")
_PAUSES = (";", ":", "；", "：")
_UNSPACED_STOPS = ("。", "！", "？")
_ITEM_NUMBER = regex.compile(r"(?:\d{1,3}\.?){1,4}|[IVX]{1,5}|\p{L}")
_PARTICLE = regex.compile(r"と|って|など")
_TOUCHING_STOP = regex.compile(r"。\w")
_FEWEST_STOPS = 20
_MAX_CLOSERS = 3
_MAX_NOTE_TOKENS = 30
_LONGEST_QUOTATION = 300  # in tokens
SAMPLE_CHARACTERS = 200_000
_AFTER_CLEAR_STOP = regex.compile(r"(?:^|(?:\p{Ll}{4}|[\d)])[.?!]\s+)(\p{Lu}\p{Ll}*)")
_LOWER_CASE_WORD = regex.compile(r"\b\p{Ll}+")


class Habits(NamedTuple):
    """How one text marks its sentences."""

    legal: bool  # `;` or `:` before a line break ends a sentence
    openers: frozenset[str]  # words that have a capital only because they begin a sentence
    spaces_its_stops: bool  # unusually, a space follows `。`, so spaces show where sentences end


def habits_of(text: str, *, legal: bool) -> Habits:
    sample = text[:SAMPLE_CHARACTERS]
    common = set(_LOWER_CASE_WORD.findall(sample))
    openers = (word for word in _AFTER_CLEAR_STOP.findall(sample) if word.lower() in common)
    spaced, touching = sample.count("。 "), len(_TOUCHING_STOP.findall(sample))
    # Text with a space after every word has them after its stops too, and they show nothing.
    needed = max(_FEWEST_STOPS, 10 * touching, sample.count(" ") // 2)
    return Habits(legal, frozenset(openers), spaced >= needed)


def ends_sentence(
    sentence: Sequence[Piece],
    ahead: Sequence[Piece],
    weights: Weights,
    habits: Habits,
    *,
    is_quoted: bool,
) -> bool | None:
    """Whether `sentence` is complete, given the next tokens. None if it ends with no stop."""
    if habits.legal and _pauses_at_line_end(sentence[-1]):
        return True
    if habits.spaces_its_stops and not sentence[-1].gap:
        return False
    if habits.spaces_its_stops and sentence[-1].gap == " ":
        around = sentence[-1].text[-1], ahead[0].text[0]
        if around[0] in _UNSPACED_STOPS or not any(c.isascii() and c.isalnum() for c in around):
            return True
    question = _question(sentence, ahead, habits, is_quoted)
    return question and weights.answer(question)


def sentence_examples(sentences: Sequence[Sequence[Piece]]) -> Iterator[tuple[Question, bool]]:
    tokens = [token for sentence in sentences for token in sentence]
    habits = habits_of("".join(token.text + token.gap for token in tokens), legal=False)
    quoted = embedded_quotations(tokens)
    running = enumerate(windows(tokens, 0, LOOK_AHEAD, EDGE))
    for sentence in sentences:
        so_far = []
        for index, (token, *ahead) in islice(running, len(sentence)):
            so_far.append(token)
            # An end that the line break explains says nothing about the same sign within a line.
            if ahead[0] is EDGE or _pauses_at_line_end(token):
                continue
            if question := _question(so_far, ahead, habits, index in quoted):
                yield question, len(so_far) == len(sentence)


def ends_with_stop(sentence: Sequence[Piece]) -> bool:
    return _last_stop(_without_note_marks(sentence)) is not None


def embedded_quotations(tokens: Sequence[Piece]) -> set[int]:
    """The indices of tokens in a quotation that its sentence goes on after: `「…。…」と言った。`"""
    inside: set[int] = set()
    opened: list[int] = []
    for index, (token, following) in enumerate(pairwise(tokens)):
        if token.text in ("「", "『"):
            opened.append(index)
        elif token.text in ("」", "』") and opened:
            start = opened.pop()
            has_own_stop = _STOP.match(tokens[index - 1].text[-1]) is not None
            goes_on = _PARTICLE.match(following.text) or not (
                has_own_stop or following.text == "「"
            )
            if goes_on and not token.gap and index - start <= _LONGEST_QUOTATION:
                inside.update(at for at in range(start, index + 1) if not tokens[at].gap)
    return inside


def _without_note_marks(sentence: Sequence[Piece]) -> Sequence[Piece]:
    """Leaves out the marks of footnotes that follow a stop: `in May.[3][4]` or `in May.²`"""
    end = len(sentence)
    while end > 1 and len(sentence) - end < _MAX_NOTE_TOKENS:
        last = sentence[end - 1].text
        size = 3 if last == "]" and end > 3 and sentence[end - 3].text == "[" else 1
        if (size == 1 and not NOTE_MARK.fullmatch(last)) or sentence[end - size - 1].gap:
            break
        end -= size
    if end == len(sentence):
        return sentence
    return [*sentence[: end - 1], Piece(sentence[end - 1].text, sentence[-1].gap)]


def _pauses_at_line_end(token: Piece) -> bool:
    return token.text.endswith(_PAUSES) and LINE_END.search(token.gap) is not None


def _question(
    sentence: Sequence[Piece], ahead: Sequence[Piece], habits: Habits, is_quoted: bool
) -> Question | None:
    """None where no stop could end a sentence, whatever has been learned."""
    sentence = _without_note_marks(sentence)
    place = _last_stop(sentence)
    if place is None:
        return None
    last, stop, following = sentence[-1], sentence[place], ahead[0]
    previous = sentence[place - 1] if place else EDGE
    if not last.gap and (stop.text not in _UNSPACED_STOPS or _clings(ahead)):
        return None
    word = stop.text[:-1] or ("" if previous.gap else previous.text)
    if last.text.endswith(".") and cites_a_number(plain(word).rpartition("'")[2], following.text):
        return None
    guess, reason = (False, "quoted") if is_quoted else _rule(sentence, place, word, ahead)
    # An initial or a unit can be a sentence's last word, as a title cannot: `Annex A. The fee`.
    may_be_last = (len(word) == 1 or word.islower()) and stop.text[-1] == "." and place > 1
    if not guess and may_be_last and following.text in habits.openers:
        guess, reason = True, "opener"
    sign = plain(stop.text[-1] + "".join(token.text for token in sentence[place + 1 :]))
    sign = sign if len(stop.text) == 1 else shape(stop.text)[-2:] + sign
    next_shape = shape(following.text)
    features = (
        f"rule {reason} {sign}",
        f"sign {sign}",
        f"next {sign} {next_shape[:1]}",
        f"next two {sign} {next_shape}{following.gap[:1]}{shape(ahead[1].text)}",
        f"next word {sign} {plain(following.text)} {next_shape[:1]}",
        f"word {plain(word)}{sign}",
        f"word next {plain(word)}{sign} {next_shape[:1]}",
        f"shapes {shape(word)}{min(len(word), 4)}{sign} {next_shape[:1]}",
        f"length {sign} {min(len(sentence).bit_length(), 5)}",
        f"short {sign} {shape(word)} {min(len(sentence), 4)}",
    )
    return Question(guess, features)


def _last_stop(sentence: Sequence[Piece]) -> int | None:
    """The place of the stop that the tokens end with, closing quotes and brackets aside."""
    for place in range(len(sentence) - 1, max(len(sentence) - 2 - _MAX_CLOSERS, -1), -1):
        text = sentence[place].text
        if text[-1].isalnum():
            return None
        if _STOP.match(text[-1]):
            return place
        if not _CLOSER.fullmatch(text):
            return None
    return None


def _quotes_are_closed(sentence: Sequence[Piece]) -> bool:
    """Only their number tells opening from closing quotation marks that have spaces all round."""
    return sum(token.text == '"' for token in sentence) % 2 == 0


def _clings(ahead: Sequence[Piece]) -> bool:
    """Whether the next token belongs with the stop before it."""
    text = ahead[0].text
    is_note = NOTE_MARK.match(text) or (text == "[" and ahead[1].text.isdigit())
    return bool(is_note or _STOP.match(text) or (_CLOSER.match(text) and text not in "“‘"))


def _rule(
    sentence: Sequence[Piece], place: int, word: str, ahead: Sequence[Piece]
) -> tuple[bool, str]:
    """The rules' answer and its reason, which is a feature too."""
    stop, following = sentence[place].text, ahead[0]
    opens = not following.text[0].isalnum() and ahead[1].text[:1].isalnum()
    next_word = ahead[1].text if opens else following.text
    if stop.endswith(_PAUSES):
        return False, "pause"
    if following == Piece('"', " ") and sentence[-1].gap and opens and _quotes_are_closed(sentence):
        return True, "quote opens"
    if following.text == "." and place < len(sentence) - 1:
        return False, "stop after quote"
    if following.text in ",;:" or (following.gap and _CLOSER.fullmatch(following.text)):
        return False, "sign follows"
    if stop[0].isalnum():
        return False, "abbreviation"
    if stop == "." and place == 1 and _ITEM_NUMBER.fullmatch(word):
        return False, "item number"
    if ahead[1].text == ")" or (following.text == "(" and _ITEM_NUMBER.fullmatch(next_word)):
        return True, "item follows"
    if stop == "." and (sign := abbreviation_sign(word, following.text)):
        return False, sign
    if next_word[0].islower():
        ends_line = LINE_END.search(sentence[-1].gap) is not None
        return ends_line or (stop == "." and word.isalpha()), "lower case"
    return True, "stop"
