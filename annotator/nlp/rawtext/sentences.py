"""Decides after which tokens a sentence ends."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from annotator.nlp.rawtext.abbreviations import abbreviation_sign, cites_a_number
from annotator.nlp.rawtext.pieces import EDGE, LINE_END, Piece, plain, shape
from annotator.nlp.rawtext.weights import Question, Weights

LOOK_AHEAD = 2

_STOP = regex.compile(r"[\p{Sentence_Terminal}…;:\u037e；：]")
_CLOSER = regex.compile(r"[\p{Pe}\p{Pf}\p{Pi}\"']+")
_PAUSES = (";", ":", "；", "：")
_UNSPACED_STOPS = ("。", "！", "？")
_ITEM_NUMBER = regex.compile(r"(?:\d{1,3}\.?){1,4}|[IVX]{1,5}|\p{L}")
_MAX_CLOSERS = 3
_SAMPLE_CHARACTERS = 200_000
_AFTER_CLEAR_STOP = regex.compile(r"(?:^|(?:\p{Ll}{4}|[\d)])[.?!]\s+)(\p{Lu}\p{Ll}*)")
_LOWER_CASE_WORD = regex.compile(r"\b\p{Ll}+")


class Habits(NamedTuple):
    """How one text marks its sentences."""

    legal: bool  # `;` or `:` before a line break ends one
    openers: frozenset[str]  # words that have a capital only because they begin one


def habits_of(text: str, *, legal: bool) -> Habits:
    sample = text[:_SAMPLE_CHARACTERS]
    common = set(_LOWER_CASE_WORD.findall(sample))
    openers = (word for word in _AFTER_CLEAR_STOP.findall(sample) if word.lower() in common)
    return Habits(legal, frozenset(openers))


def ends_sentence(
    sentence: Sequence[Piece], ahead: Sequence[Piece], weights: Weights, habits: Habits
) -> bool:
    """Whether `sentence` is complete, given the tokens that follow it."""
    if habits.legal and _pauses_at_line_end(sentence[-1]):
        return True
    question = _question(sentence, ahead, habits)
    return question is not None and weights.answer(question)


def sentence_examples(sentences: Sequence[Sequence[Piece]]) -> Iterator[tuple[Question, bool]]:
    text = "".join(token.text + token.gap for sentence in sentences for token in sentence)
    habits = habits_of(text, legal=False)
    for sentence, following in zip(sentences, [*sentences[1:], []], strict=False):
        running = [*sentence, *following[:LOOK_AHEAD], *[EDGE] * LOOK_AHEAD]
        so_far = []
        for count, token in enumerate(sentence, start=1):
            so_far.append(token)
            ahead = running[count : count + LOOK_AHEAD]
            # An end that the line break explains says nothing about the same sign within a line.
            if ahead[0] is EDGE or _pauses_at_line_end(token):
                continue
            if question := _question(so_far, ahead, habits):
                yield question, count == len(sentence)


def _pauses_at_line_end(token: Piece) -> bool:
    return token.text.endswith(_PAUSES) and LINE_END.search(token.gap) is not None


def _question(sentence: Sequence[Piece], ahead: Sequence[Piece], habits: Habits) -> Question | None:
    """None where no sentence can end, whatever has been learned."""
    place = _last_stop(sentence)
    if place is None:
        return None
    last, stop, following = sentence[-1], sentence[place], ahead[0]
    previous = sentence[place - 1] if place else EDGE
    if not last.gap and (stop.text not in _UNSPACED_STOPS or _clings(following.text)):
        return None
    word = stop.text[:-1] or ("" if previous.gap else previous.text)
    if last.text.endswith(".") and cites_a_number(plain(word).rpartition("'")[2], following.text):
        return None
    guess, reason = _rule(sentence, place, word, ahead)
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


def _clings(text: str) -> bool:
    return bool(_STOP.match(text) or (_CLOSER.match(text) and text not in "“‘"))


def _rule(
    sentence: Sequence[Piece], place: int, word: str, ahead: Sequence[Piece]
) -> tuple[bool, str]:
    """The rules' answer and its reason, which is a feature too."""
    stop, following = sentence[place].text, ahead[0]
    opens = not following.text[0].isalnum() and ahead[1].text[:1].isalnum()
    next_word = ahead[1].text if opens else following.text
    if stop.endswith(_PAUSES):
        return False, "pause"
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
