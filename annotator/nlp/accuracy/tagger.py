"""Tagging and lemma errors, laid out as Erjavec and Sárosy did for Slovene legal text."""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from annotator.nlp.accuracy.cells import (
    ALL,
    MAX_LABELS,
    accuracy,
    confusion,
    errors,
    parts_of_speech,
    predicted,
)
from annotator.nlp.tables.table import NO_WORDS, Chart, Row, Table, count, grouped
from annotator.nlp.treebank.running_text import Indices, Mask, RunningText
from annotator.nlp.treebank.scoring import Judgement, mask
from annotator.nlp.treebank.tree import BLANK, Token, split_items

_FULL_TAG = (
    "The full tag is the part of speech, XPOS and every feature, where both sides have them."
)


def tagger_tables(
    judgement: Judgement, unknown: Collection[str] | None = None, left_out: Collection[str] = ()
) -> list[Table]:
    """`unknown` has the lower-case forms that training lacked; `left_out` has gold tags."""
    tagging = _Tagging(judgement, unknown, left_out)
    return [tagging.accuracy(), tagging.by_tag(), tagging.confusion(), tagging.attributes()]


class _Tagging:
    def __init__(
        self, judgement: Judgement, unknown: Collection[str] | None, left_out: Collection[str]
    ) -> None:
        self.judgement = judgement
        self.text = gold = judgement.gold
        kept = mask(w.upos not in left_out and w.xpos not in left_out for w in gold.words)
        self.tokens = np.flatnonzero(judgement.scored & kept)
        self.is_word = ~judgement.punctuation(gold)
        self.tags = parts_of_speech(gold)
        self.predicted_tags = predicted(judgement, parts_of_speech(judgement.system))
        self.tag_right = mask(a == b for a, b in zip(self.tags, self.predicted_tags, strict=True))
        self.full_right = self.tag_right & self._column_right("xpos") & self._column_right("feats")
        self.lemma_right = judgement.right["Lemmas"]
        self.vocabulary: dict[str, Mask] = {}
        if unknown is not None:
            new = mask(word.form.lower() in unknown for word in gold.words)
            self.vocabulary = {"known words": ~new, "unknown words": new}

    def accuracy(self) -> Table:
        given_tag = {"right tag": self.full_right, "wrong tag": ~self.full_right}
        measures = [
            ("Full tag", self.full_right, self.vocabulary),
            ("Part of speech", self.tag_right, self.vocabulary),
            ("Lemma", self.lemma_right, self.vocabulary | given_tag),
        ]
        rows = []
        for name, right, subsets in measures:
            rows.append(self._accuracy_row(name, self.tokens, right))
            for subset, chosen in subsets.items():
                tokens = self.tokens[chosen[self.tokens]]
                rows.append(self._accuracy_row(f"{name}, {subset}", tokens, right))
        columns = ["Tokens", "Errors", "All tokens %", "Words", "Words alone %"]
        note = f"{_FULL_TAG} Words are the tokens that are not punctuation."
        if self.vocabulary:
            note += " A known word occurs in the training data, in any letter case."
        chart = Chart("dots", ["All tokens %", "Words alone %"])
        return Table("tagging", "Tags and lemmas", note, "Measure", columns, rows, chart)

    def by_tag(self) -> Table:
        def row(name: str, tokens: Indices) -> Row:
            sizes = [tokens, *(tokens[chosen[tokens]] for chosen in self.vocabulary.values())]
            rights = (self.tag_right, self.full_right, self.lemma_right)
            cells = [count(self.text, words) for words in sizes]
            cells += [accuracy(self.text, tokens, right) for right in rights]
            return Row(name, cells, summary=name == ALL)

        groups = grouped(self.tags, self.tokens) | {ALL: self.tokens}
        measures = ["Part of speech %", "Full tag %", "Lemma %"]
        columns = ["Tokens", *(name.capitalize() for name in self.vocabulary), *measures]
        rows = [row(name, tokens) for name, tokens in groups.items()]
        note = "How many tokens have each gold part of speech, and how many of them are right."
        chart = Chart("bars", measures)
        return Table("tags", "Tagging by part of speech", note, "Gold", columns, rows, chart)

    def confusion(self) -> Table:
        wrong = self.tokens[~self.full_right[self.tokens]]
        columns, rows = confusion(self.text, wrong, self.tags, self.predicted_tags)
        note = (
            "Tokens with a wrong full tag: the gold part of speech runs down, the predicted one "
            "across. Where the two are the same, the error lies in the rest of the tag."
        )
        chart = Chart("heatmap", columns[:-1], "Predicted")
        return Table("tag-confusion", "Confused tags", note, "Gold", columns, rows, chart)

    def attributes(self) -> Table:
        wrong = self.tokens[(self.tag_right & ~self.full_right)[self.tokens]]
        by_name = self._wrong_attributes(wrong)
        names = sorted(by_name, key=lambda name: (-len(by_name[name]), name))[:MAX_LABELS]

        def row(label: str, tokens: Indices) -> Row:
            found = [np.intersect1d(tokens, by_name.get(name, NO_WORDS)) for name in names]
            return Row(label, [errors(self.text, w) for w in (*found, tokens)], label == ALL)

        groups = grouped(self.tags, wrong) | {ALL: wrong}
        rows = [row(label, tokens) for label, tokens in groups.items()]
        note = (
            "Tokens with the right part of speech and a wrong full tag, by the attribute that "
            "differs. One token can be wrong in several."
        )
        columns, chart = [*names, "Any attribute"], Chart("heatmap", names, "Attribute")
        return Table("attributes", "Wrong attributes", note, "Gold", columns, rows, chart)

    def _accuracy_row(self, name: str, tokens: Indices, right: Mask) -> Row:
        words = tokens[self.is_word[tokens]]
        cells = [count(self.text, tokens), errors(self.text, tokens[~right[tokens]])]
        cells += [accuracy(self.text, tokens, right), count(self.text, words)]
        return Row(name, [*cells, accuracy(self.text, words, right)])

    def _wrong_attributes(self, tokens: Indices) -> dict[str, list[int]]:
        compared = [field for field in ("xpos", "feats") if self._both_have(field)]
        found = defaultdict(list)
        for index in tokens.tolist():
            partner = self.judgement.system.words[self.judgement.partners[index]]
            differing = _attributes(self.text.words[index], compared) ^ _attributes(
                partner, compared
            )
            for name in {attribute.partition("=")[0] for attribute in differing}:
                found[name].append(index)
        return found

    def _both_have(self, field: str) -> bool:
        sides = (self.text, self.judgement.system)
        return all(any(cell != BLANK for cell in side.column(field)) for side in sides)

    def _column_right(self, field: str) -> Mask:
        def values(text: RunningText) -> list[set[str]]:
            return [set(split_items(cell)) for cell in text.column(field)]

        if not self._both_have(field):
            return self.judgement.aligned
        return self.judgement.agree(values(self.text), values(self.judgement.system))


def _attributes(word: Token, fields: Collection[str]) -> set[str]:
    features = set(split_items(word.feats)) if "feats" in fields else set()
    return features | {f"XPOS={word.xpos}"} if "xpos" in fields else features
