"""Applies rules in order. A rule's matches are found first and rewritten once, so none can loop."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from annotator.nlp.search.budget import Budget
from annotator.nlp.search.features import CONFIDENCE, FREQUENCY, VALIDATION
from annotator.nlp.search.graph import Graph, Refused
from annotator.nlp.search.hits import Hit, hits_of
from annotator.nlp.search.index import Index, in_parts
from annotator.nlp.search.matching import Matcher, in_reading_order
from annotator.nlp.search.rule import Rule
from annotator.nlp.treebank.carrying import move_mirrored_deps
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items

_STEPS_A_REWRITE = 1000
_STEPS_A_HIT = 50


@dataclass(frozen=True)
class Subject:
    """A sentence to rewrite, and what rules may know of it or must respect."""

    sentence: Tree
    several_roots: bool = False
    confidences: Sequence[float] = ()  # the parser's, for each word
    given: Tree | None = None  # the same words, with annotation that no rule may override
    failed_tests: Mapping[str, str] = field(default_factory=dict)  # the validator's, by word ID

    @property
    def word_confidences(self) -> Sequence[float | None]:
        return self.confidences or [None for _ in self.sentence.words]


@dataclass(frozen=True)
class Rewrite:
    """What one match did."""

    rule: str
    nodes: Mapping[str, str]
    before: Tree
    after: Tree
    written: Mapping[str, set[str]] = field(default_factory=dict)  # features, by ID
    refusal: str = ""


@dataclass(frozen=True)
class Outcome:
    original: Tree
    rewrites: list[Rewrite] = field(default_factory=list)

    @property
    def sentence(self) -> Tree:
        return self.rewrites[-1].after if self.rewrites else self.original


@dataclass(frozen=True)
class Rewriter:
    rules: Sequence[Rule]
    frequencies: Mapping[str, int] = field(default_factory=dict)  # in training, by `rough_key`
    extra_columns: Sequence[str] = ()

    def reads(self, feature: str) -> bool:
        return any(feature in rule.request.features for rule in self.rules)

    def rewrite(self, subjects: Iterator[Subject] | Sequence[Subject]) -> Iterator[Outcome]:
        for part in in_parts(subjects):
            outcomes = [Outcome(subject.sentence) for subject in part]
            index = None
            for rule in self.rules:
                index = index or self.index_of(part)
                if self._apply(rule, index, part, outcomes):
                    index = None
            yield from outcomes

    def index_of(self, subjects: Sequence[Subject]) -> Index:
        index = Index.of([subject.sentence for subject in subjects], self.extra_columns)
        if self.reads(FREQUENCY):
            index = index.with_frequencies(self.frequencies)
        if self.reads(CONFIDENCE):
            index = index.with_confidences([each.word_confidences for each in subjects])
        if self.reads(VALIDATION):
            index = index.with_failed_tests([each.failed_tests for each in subjects])
        return index

    def _apply(
        self, rule: Rule, index: Index, subjects: list[Subject], outcomes: list[Outcome]
    ) -> bool:
        """Brings `subjects` and `outcomes` up to date, and says whether any sentence changed."""
        budget = Budget()
        waiting = _hits(rule, index, budget, range(len(subjects)))
        changed = False
        while waiting:
            stale: list[int] = []
            for place, hits in waiting.items():
                while hits and place not in stale[-1:]:
                    budget.spend(_STEPS_A_REWRITE)
                    rewrite = _rewritten(rule, hits.popleft(), subjects[place])
                    outcomes[place].rewrites.append(rewrite)
                    if rewrite.after != rewrite.before:
                        subjects[place] = replace(subjects[place], sentence=rewrite.after)
                        stale.append(place)
            changed = changed or bool(stale)
            waiting = self._still_matching(
                rule, {place: waiting[place] for place in stale if waiting[place]}, subjects, budget
            )
        return changed

    def _still_matching(
        self, rule: Rule, waiting: dict[int, deque[Hit]], subjects: list[Subject], budget: Budget
    ) -> dict[int, deque[Hit]]:
        """One match's commands can undo what another needed."""
        if not waiting:
            return {}
        index = self.index_of([subjects[place] for place in waiting])
        current = _hits(rule, index, budget, list(waiting))
        for place, hits in waiting.items():
            valid = set(map(_identity, current[place]))
            waiting[place] = deque(hit for hit in hits if _identity(hit) in valid)
        return waiting


def _hits(rule: Rule, index: Index, budget: Budget, places: Sequence[int]) -> dict[int, deque[Hit]]:
    matches = Matcher(index, budget).find(rule.request)
    budget.spend(_STEPS_A_HIT * matches.width * len(matches))
    budget.spend(int(np.diff(index.starts)[matches.sentences].sum()))
    found: dict[int, deque[Hit]] = defaultdict(deque)
    for hit in hits_of(index, in_reading_order(matches)):
        found[places[hit.sentence]].append(hit)
    return found


def _identity(hit: Hit) -> tuple[object, ...]:
    return (*hit.nodes.values(), *hit.edges.values())


def _rewritten(rule: Rule, hit: Hit, subject: Subject) -> Rewrite:
    before = subject.sentence
    graph = Graph(before, hit)
    try:
        for command in rule.commands:
            graph.run(command)
        after, _ = move_mirrored_deps(before, graph.result())
        if flaw := new_flaw(before, after, several_roots=subject.several_roots):
            raise Refused(flaw)
        if subject.given:
            _respect(subject.given, before, after)
    except Refused as refusal:
        return Rewrite(rule.name, hit.nodes, before, before, refusal=str(refusal))
    return Rewrite(rule.name, hit.nodes, before, _with_text(before, after), graph.written)


def new_flaw(before: Tree, after: Tree, *, several_roots: bool) -> str:
    """Why `after` is not a tree, leaving aside what was already wrong or missing in `before`."""
    if [word[6:8] for word in before.words] == [word[6:8] for word in after.words]:
        return ""
    flaws = blocking(find_problems(after, several_roots=several_roots), approving=True)
    known = find_problems(before, several_roots=several_roots) if flaws else []
    return next((flaw.message for flaw in flaws if flaw not in known), "")


def _with_text(before: Tree, after: Tree) -> Tree:
    """A rule that changes forms or spacing must not leave `# text` behind."""
    return after if after.text == before.text else after.with_true_text()


def _respect(given: Tree, before: Tree, after: Tree) -> None:
    """In a whole tree, even an empty FEATS cell is annotation: it says "none"."""
    is_whole = all(BLANK not in (word.upos, word.head, word.deprel) for word in given.words)
    for kept, old, new in zip(given.words, before.words, after.words, strict=True):
        for name, cell, was, now in zip(Token._fields, kept, old, new, strict=True):
            if name == "misc":
                is_overridden = not set(split_items(kept.misc)) <= set(split_items(new.misc))
            else:
                is_overridden = cell != BLANK or (is_whole and name == "feats")
            if was != now and is_overridden:
                raise Refused(f"The {name} of word {kept.id} was given, and is not the parser's.")
