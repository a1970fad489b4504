"""Transformation-based learning (Brill, 1995): take the rule that gains most, apply it, repeat.

Counting over arrays shortlists the rules. Each is then run as Grew text, and judged on what it did.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from annotator.nlp.progress import Progress, no_progress
from annotator.nlp.search.column import Rows
from annotator.nlp.search.cues import Cue, all_cues
from annotator.nlp.search.features import CONFIDENCE
from annotator.nlp.search.index import Index
from annotator.nlp.search.moves import Move, all_moves
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.syntax import TOTAL, read_rules
from annotator.nlp.search.tallies import Tally, tallies
from annotator.nlp.treebank.tree import Tree

MAX_RULES = 40
_ROUNDS = 3
_TRIED_A_ROUND = 60
_LEAST_NET = 4
_FIXED_A_BROKEN = 3
_COST_OF_A_CUE = 0.5
_MIXER = 1_000_003  # keys may wrap around and so collide, which only costs a wasted trial


@dataclass(frozen=True)
class Parses:
    """What the parser proposed, and the gold trees of the same words."""

    subjects: Sequence[Subject]
    gold: Sequence[Tree]

    def split(self, every: int) -> tuple["Parses", "Parses"]:
        """Splits them into a part to learn from and a held-out part, of one sentence in `every`."""
        rest = [number for number in range(len(self.gold)) if (number + 1) % every]
        kept = Parses([self.subjects[n] for n in rest], [self.gold[n] for n in rest])
        return kept, Parses(self.subjects[every - 1 :: every], self.gold[every - 1 :: every])


@dataclass(frozen=True)
class Learned:
    name: str
    body: str  # its request and its commands
    gain: Tally  # on what it was learned from
    held_out: Tally  # by itself, on sentences that had no part in choosing it


class _Candidate(NamedTuple):
    worth: float
    move: Move
    cues: tuple[Cue, ...]
    fixed: Rows  # the words


def learn_rules(
    corrections: Parses,
    held_out: Parses,
    frequencies: Mapping[str, int],
    unwanted: Collection[str] = (),
    progress: Progress = no_progress,
) -> list[Learned]:
    """In the order in which they should run.

    Rules that lose on `held_out`, or have too many ways to match, are left out.
    """
    gold, tried = Index.of(corrections.gold), set(map(_squeezed, unwanted))
    learned: list[Learned] = []
    for turn in range(_ROUNDS):
        known = len(learned)
        shortlist = _shortlist(_indexed(corrections.subjects, frequencies), gold, tried)
        for done, (title, body) in enumerate(shortlist):
            progress((turn + done / _TRIED_A_ROUND) / _ROUNDS)
            rewriter = Rewriter(read_rules(body), frequencies, stopped=set())
            gain, rewritten = _tried(rewriter, corrections)
            if len(learned) == MAX_RULES or not _is_worth_it(gain.fixed, gain.broken):
                continue
            check, _ = _tried(rewriter, held_out)
            if check.net >= 0 and not rewriter.stopped:
                corrections = rewritten
                learned.append(Learned(_name(title, learned), body, gain, check))
        if len(learned) in (known, MAX_RULES):
            break
    return learned


def _is_worth_it(fixed: Rows | int, broken: Rows | int) -> np.ndarray | bool:
    return (fixed - broken >= _LEAST_NET) & (fixed >= _FIXED_A_BROKEN * broken)


def _indexed(subjects: Sequence[Subject], frequencies: Mapping[str, int]) -> Index:
    index = Index.of([subject.sentence for subject in subjects])
    index = index.with_values(CONFIDENCE, [each.values(CONFIDENCE) for each in subjects])
    return index.with_frequencies(frequencies) if frequencies else index


def _tried(rewriter: Rewriter, parses: Parses) -> tuple[Tally, Parses]:
    outcomes = list(rewriter.rewrite(parses.subjects))
    pairs = zip(parses.subjects, outcomes, strict=True)
    subjects = [replace(subject, sentence=outcome.sentence) for subject, outcome in pairs]
    return tallies(rewriter.rules, outcomes, parses.gold)[TOTAL], Parses(subjects, parses.gold)


def _shortlist(parsed: Index, gold: Index, tried: set[str]) -> Iterator[tuple[str, str]]:
    """Titles and bodies, the best first, leaving out those that fix the same words over again."""
    cues = all_cues(parsed)
    candidates = [each for move in all_moves(parsed, gold) for each in _candidates(move, cues)]
    covered: dict[Move, set[int]] = {}
    count = 0
    for _, move, chosen, fixed in sorted(candidates, key=lambda candidate: -candidate.worth):
        done = covered.setdefault(move, set())
        if len(set(fixed.tolist()) - done) < _LEAST_NET:
            continue
        body = move.rule_body(int(fixed[0]), chosen)
        done.update(fixed.tolist())
        if any(_squeezed(body) in each for each in tried):
            continue
        tried.add(_squeezed(body))
        yield move.title(move.wanted.value(fixed[0]) or ""), body
        if (count := count + 1) == _TRIED_A_ROUND:
            return


def _candidates(move: Move, cues: Sequence[Cue]) -> Iterator[_Candidate]:
    current = move.current.values.codes
    common = np.bincount(current[move.fixes], minlength=len(move.current.values.values))
    is_at_stake = (common >= _LEAST_NET)[current] & (current > 0)
    fixable, breakable = (np.flatnonzero(each & is_at_stake) for each in (move.fixes, move.breaks))
    if not len(fixable):
        return
    pairs = list(combinations(cues[1:], 2))
    templates = [
        (),
        *combinations(cues, 1),
        *combinations(cues, 2),
        *((cues[0], *p) for p in pairs),
    ]
    for chosen in templates:
        words, keys = _keyed(fixable, current, chosen)
        rules = keys * _MIXER + move.wanted.codes[words]
        _, firsts, fixed = np.unique(rules, return_index=True, return_counts=True)
        if fixed.max(initial=0) < _LEAST_NET:
            continue
        right = np.sort(_keyed(breakable, current, chosen)[1])
        broken = np.searchsorted(right, keys[firsts], "right") - np.searchsorted(
            right, keys[firsts]
        )
        for best in np.flatnonzero(_is_worth_it(fixed, broken)):
            worth = fixed[best] - broken[best] - _COST_OF_A_CUE * len(chosen)
            yield _Candidate(worth, move, chosen, words[rules == rules[firsts[best]]])


def _keyed(words: Rows, current: Rows, chosen: Sequence[Cue]) -> tuple[Rows, Rows]:
    """The words for which all the cues have a value, and a code for each one's values."""
    keys = current[words].astype(np.int64)
    for cue in chosen:
        codes = cue.values.codes[words]
        words, keys = words[codes > 0], (keys * _MIXER + codes)[codes > 0]
    return words, keys


def _name(title: str, earlier: Sequence[Learned]) -> str:
    stem = re.sub(r"\W+", "_", title).strip("_")[:40]
    return f"{stem}_{len(earlier) + 1}"


def _squeezed(text: str) -> str:
    return "".join(text.split())
