"""Lays a parse over the gold words, so that two trees can be drawn as one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from annotator.nlp.treebank.running_text import ROOT
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items

_COLUMNS = {"upos": "UPOS", "xpos": "XPOS", "feats": "features", "lemma": "lemma"}


class TagDifference(NamedTuple):
    column: str
    gold: str
    system: str


def as_parsed(judgement: Judgement, index: int) -> Tree:
    """One gold sentence with the system's cells. What the system tokenised otherwise is blank."""
    sentence = judgement.gold.sentences[index]
    first = int(judgement.gold.first_words[index])
    words = []
    for position, word in enumerate(sentence.words, start=first):
        partner = judgement.partners[position]
        if partner < 0:
            words.append(Token(word.id, word.form))
            continue
        head = judgement.system_heads[partner]
        inside = first <= head < first + len(sentence.words)
        head_id = "0" if head == ROOT else str(head - first + 1) if inside else BLANK
        theirs = judgement.system.words[partner]
        words.append(theirs._replace(id=word.id, form=word.form, head=head_id, deps=BLANK))
    return sentence.with_words(words)


def tag_differences(gold: Token, system: Token) -> list[TagDifference]:
    """Of the features, only those that differ."""
    differences = []
    for field, name in _COLUMNS.items():
        ours, theirs = (set(split_items(getattr(word, field))) for word in (gold, system))
        if ours != theirs:
            only = ("|".join(sorted(items)) or BLANK for items in (ours - theirs, theirs - ours))
            differences.append(TagDifference(name, *only))
    return differences


def matching_part(gold: Sequence[Tree], system: Sequence[Tree]) -> Sequence[Tree]:
    """The system's parse of each gold sentence, if it has them all; otherwise its whole text."""
    by_text = {_letters(sentence): sentence for sentence in system}
    wanted = [_letters(sentence) for sentence in gold]
    return [by_text[text] for text in wanted] if by_text.keys() >= set(wanted) else system


def parsed_in(gold: Sequence[Tree], system: Sequence[Tree]) -> Callable[[Tree], bool]:
    """Tells the gold sentences that the system can be scored on.

    That is all of them if it has the same text, however it splits that into sentences.
    """
    texts = [_letters(sentence) for sentence in system]
    if "".join(texts) == "".join(map(_letters, gold)):
        return lambda _: True
    present = set(texts)
    return lambda sentence: _letters(sentence) in present


def _letters(sentence: Tree) -> str:
    return "".join(sentence.text.split())
