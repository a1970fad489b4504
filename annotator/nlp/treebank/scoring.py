"""Scores a parse against gold trees: the CoNLL 2018 measures, and those of CoNLL-X."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np

from annotator.nlp.treebank.alignment import UNALIGNED, align
from annotator.nlp.treebank.graph import arcs_of, has_graph
from annotator.nlp.treebank.layout import Layout
from annotator.nlp.treebank.running_text import NO_HEAD, ROOT, Indices, Mask, RunningText
from annotator.nlp.treebank.tree import BLANK, Token, Tree, main_type, split_items

Scheme = Literal["ud", "conllx"]

WORD_METRICS = tuple("Words UPOS XPOS UFeats AllTags Lemmas UAS LAS CLAS MLAS BLEX LA".split())
METRICS = ("Tokens", "Sentences", *WORD_METRICS)
GRAPH_METRIC = "ELAS"  # the IWPT 2020 measure; it exists only where the gold has enhanced graphs
CONTENT_METRICS = ("CLAS", "MLAS", "BLEX")

# The three lists are part of the CoNLL 2018 shared task's definition of its measures.
FUNCTION_RELATIONS = frozenset("aux case cc clf cop det mark".split())
_CONTENT_RELATIONS = frozenset(
    "acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed "
    "flat goeswith iobj list nmod nsubj nummod obj obl orphan parataxis reparandum root vocative "
    "xcomp".split()
)
_UNIVERSAL_FEATURES = frozenset(
    "Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person "
    "Polarity Polite Poss PronType Reflex Tense VerbForm Voice".split()
)


def score(
    gold: Sequence[Tree],
    system: Sequence[Tree],
    *,
    scheme: Scheme = "ud",
    punctuation: bool = True,
) -> dict[str, float]:
    """Each of METRICS as a percentage. Raises InputError if the two texts differ."""
    return judge(gold, system, scheme=scheme, punctuation=punctuation).scores()


def correct_per_sentence(
    gold: Sequence[Tree], system: Sequence[Tree], *, scheme: Scheme = "ud"
) -> list[int]:
    """For each gold sentence, how many words have both head and relation right."""
    return judge(gold, system, scheme=scheme).tally("LAS")[:, 0].tolist()


def judge(
    gold: Sequence[Tree],
    system: Sequence[Tree],
    *,
    scheme: Scheme = "ud",
    punctuation: bool = True,
) -> "Judgement":
    return Judgement(RunningText(gold, "gold"), RunningText(system, "system"), scheme, punctuation)


def scheme_of(layout: Layout) -> Scheme:
    return "conllx" if layout.conllx else "ud"


def f_score(correct: int, gold: int, system: int) -> float:
    """As a percentage with two decimals. It equals accuracy where the words are the same."""
    return round(100 * (2 * int(correct) / int(gold + system)), 2) if gold + system else 0.0


def is_punctuation(word: Token, scheme: Scheme) -> bool:
    """UD has a tag for it. CoNLL-X goes by the characters, since its tags vary."""
    if scheme == "ud" and word.upos != BLANK:
        return word.upos == "PUNCT"
    return all(unicodedata.category(character)[0] == "P" for character in word.form)


class Judgement:
    """Which words a parse has right, by each measure. Masks run over gold words unless named."""

    def __init__(
        self, gold: RunningText, system: RunningText, scheme: Scheme, punctuation: bool
    ) -> None:
        self.gold, self.system = gold, system
        self.scheme = scheme
        self.partners = align(gold, system)
        self.aligned = self.partners != UNALIGNED
        self.gold_partners = np.full(len(system.words), UNALIGNED)  # the other way round
        self.gold_partners[self.partners[self.aligned]] = np.flatnonzero(self.aligned)
        self.scored = np.ones(len(gold.words), dtype=bool)
        self.system_scored = np.ones(len(system.words), dtype=bool)
        if not punctuation:
            self.scored = ~self.punctuation(gold)
            self.system_scored = ~self.punctuation(system)
            self.system_scored[self.partners[self.aligned]] = self.scored[self.aligned]

    def scores(self) -> dict[str, float]:
        gold, system = self.gold.spelling, self.system.spelling
        metrics = (*WORD_METRICS, GRAPH_METRIC) if self.has_graphs else WORD_METRICS
        return {
            "Tokens": _span_score(gold.tokens, system.tokens),
            "Sentences": _span_score(gold.sentences, system.sentences),
            **{metric: f_score(*self.tally(metric).sum(axis=0)) for metric in metrics},
        }

    def tally(self, metric: str) -> Indices:
        """A row per gold sentence: its correct words, its gold words and its system words."""
        if metric == GRAPH_METRIC:
            return self._graph_tally()
        counted = self.counted(metric)
        system_counted = self.system_scored
        if metric in CONTENT_METRICS:
            system_counted = system_counted & self._system_content
        owners = (
            self.gold.sentence_of[counted & self.right[metric]],
            self.gold.sentence_of[counted],
            self.gold_sentence_of_system[system_counted],
        )
        size = len(self.gold.sentences)
        return np.stack([np.bincount(owner, minlength=size) for owner in owners], axis=1)

    def _graph_tally(self) -> Indices:
        """It counts arcs, not words, and only in the sentences that have a gold graph."""
        if not self.has_graphs:
            return np.zeros((len(self.gold.sentences), 3), dtype=np.int64)
        right, gold, system = self._enhanced_arcs
        counts = (
            (self.gold.sentence_of, right * self.scored),
            (self.gold.sentence_of, gold * self.scored),
            (self.gold_sentence_of_system, system * self.system_scored),
        )
        size = len(self.gold.sentences)
        sums = [
            np.bincount(owners, arcs, minlength=size) * self._graphed for owners, arcs in counts
        ]
        return np.stack(sums, axis=1).astype(np.int64)

    @property
    def has_graphs(self) -> bool:
        return bool(self._graphed.any())

    @cached_property
    def _graphed(self) -> Mask:
        """By gold sentence."""
        return mask(map(has_graph, self.gold.sentences))

    @cached_property
    def _enhanced_arcs(self) -> tuple[Indices, Indices, Indices]:
        """The number of right arcs and of all arcs for each gold word, and for each system word."""
        gold, system = _enhanced_arcs(self.gold), _enhanced_arcs(self.system)
        in_gold = [*self.gold_partners.tolist(), ROOT]  # ROOT is -1, so it indexes itself
        known = [head != UNALIGNED for head in in_gold[:-1]] + [True]
        right = [
            len(arcs & {(in_gold[head], label) for head, label in system[partner] if known[head]})
            if arcs and partner != UNALIGNED
            else 0
            for arcs, partner in zip(gold, self.partners.tolist(), strict=True)
        ]
        sizes = (np.fromiter(map(len, side), np.int64) for side in (gold, system))
        return np.array(right, dtype=np.int64), next(sizes), next(sizes)

    def _graph_right(self) -> Mask:
        """Whether a word has exactly its gold enhanced arcs."""
        if not self.has_graphs:
            return self.aligned
        right, gold, system = self._enhanced_arcs
        return self.aligned & (right == gold) & (right == system[self.partners.clip(0)])

    def counted(self, metric: str) -> Mask:
        if metric == GRAPH_METRIC:
            return self.scored & self._graphed[self.gold.sentence_of]
        return self.scored & self._gold_content if metric in CONTENT_METRICS else self.scored

    def punctuation(self, text: RunningText) -> Mask:
        return mask(is_punctuation(word, self.scheme) for word in text.words)

    def relations(self, text: RunningText) -> list[str]:
        """The labels as this scheme compares them: UD leaves subtypes out."""
        labels = text.column("deprel")
        return [main_type(label) for label in labels] if self.scheme == "ud" else labels

    def features(self, text: RunningText) -> list[str]:
        return [_compared_features(word.feats, self.scheme) for word in text.words]

    def agree(self, gold_values: Sequence[object], system_values: Sequence[object]) -> Mask:
        pairs = zip(gold_values, self.partners.tolist(), strict=True)
        return mask(index != UNALIGNED and value == system_values[index] for value, index in pairs)

    @cached_property
    def right(self) -> dict[str, Mask]:
        gold, system = self.gold, self.system
        upos, xpos, lemma = (
            self.agree(gold.column(field), system.column(field))
            for field in ("upos", "xpos", "lemma")
        )
        lemma |= self.aligned & mask(word.lemma == BLANK for word in gold.words)
        features = self.agree(self.features(gold), self.features(system))
        label = self.agree(self.relations(gold), self.relations(system))
        head = self.agree(gold.heads.tolist(), self.system_heads.tolist()) & (gold.heads != NO_HEAD)
        both = head & label
        tagged = both & upos & features
        return {
            "Words": self.aligned,
            "UPOS": upos,
            "XPOS": xpos,
            "UFeats": features,
            "AllTags": upos & xpos & features,
            "Lemmas": lemma,
            "UAS": head,
            "LAS": both,
            "CLAS": both,
            "MLAS": tagged & self._function_words_right(tagged),
            "BLEX": both & lemma,
            "LA": label,
            GRAPH_METRIC: self._graph_right(),
        }

    @cached_property
    def system_heads(self) -> Indices:
        """Each system word's head, as the index of a gold word where there is one."""
        heads = self.system.heads
        return np.where(heads >= 0, self.gold_partners[heads.clip(0)], heads)

    @cached_property
    def gold_sentence_of_system(self) -> Indices:
        """For each system word, the gold sentence in which it stands."""
        starts = [start for start, _ in self.gold.spelling.sentences]
        positions = [place.start for place in self.system.spelling.words]
        owners = np.searchsorted(starts, positions, side="right") - 1
        owners[self.partners[self.aligned]] = self.gold.sentence_of[self.aligned]
        return owners

    @cached_property
    def _gold_content(self) -> Mask:
        return mask(_is_content_word(word, self.scheme) for word in self.gold.words)

    @cached_property
    def _system_content(self) -> Mask:
        return mask(_is_content_word(word, self.scheme) for word in self.system.words)

    def _function_words_right(self, tagged: Mask) -> Mask:
        """Whether a word has the same function words on both sides, each wholly right."""
        ours, theirs = _function_words(self.gold), _function_words(self.system)
        partners = self.partners.tolist()
        return mask(
            [partners[child] if tagged[child] else None for child in ours.get(index, ())]
            == theirs.get(partner, [])
            for index, partner in enumerate(partners)
        )


def mask(truths: Iterable[object]) -> Mask:
    return np.fromiter(truths, dtype=bool)


def _enhanced_arcs(text: RunningText) -> list[set[tuple[int, str]]]:
    """Each word's heads, as indices, with their labels. As in udeval, empty nodes do not count."""
    return [
        {
            (start + int(head) - 1 if int(head) else ROOT, label)
            for head, label in arcs_of(word)
            if head.isdecimal() and len(head) < 6 and int(head) <= len(sentence.words)
        }
        for sentence, start in zip(text.sentences, text.first_words.tolist(), strict=True)
        for word in sentence.words
    ]


def _function_words(text: RunningText) -> dict[int, list[int]]:
    children = defaultdict(list)
    for index, (word, head) in enumerate(zip(text.words, text.heads.tolist(), strict=True)):
        if head >= 0 and main_type(word.deprel) in FUNCTION_RELATIONS:
            children[head].append(index)
    return children


def _is_content_word(word: Token, scheme: Scheme) -> bool:
    relation = main_type(word.deprel)
    if relation in _CONTENT_RELATIONS or scheme == "ud":
        return relation in _CONTENT_RELATIONS
    return not (relation in FUNCTION_RELATIONS or is_punctuation(word, scheme))


@lru_cache(maxsize=4096)
def _compared_features(cell: str, scheme: Scheme) -> str:
    items = split_items(cell)
    if scheme == "ud":
        items = [item for item in items if item.partition("=")[0] in _UNIVERSAL_FEATURES]
    return "|".join(sorted(items))


def _span_score(gold: list[tuple[int, int]], system: list[tuple[int, int]]) -> float:
    return f_score(len(set(gold) & set(system)), len(gold), len(system))
