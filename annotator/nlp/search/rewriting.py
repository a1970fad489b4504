"""Applies rules to sentences: each rule once and in order, or as a strategy says."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice

import numpy as np

from annotator.nlp.search.budget import Budget, TooManyMatches
from annotator.nlp.search.commands import run_commands
from annotator.nlp.search.features import ANCHOR, CONFIDENCE, FREQUENCY, VALIDATION, item_value
from annotator.nlp.search.graph import Graph, Refused
from annotator.nlp.search.graph_writing import sentence_of
from annotator.nlp.search.hits import Hit, hits_of
from annotator.nlp.search.index import Index, in_parts
from annotator.nlp.search.matching import Matcher, in_reading_order
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.strategy import Program
from annotator.nlp.search.strategy_running import Graphs, StrategyRun
from annotator.nlp.treebank.structure import blocking, find_problems
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items

_STEPS_A_REWRITE = 1000
_STEPS_A_HIT = 50
_MOST_HITS_APART = 50  # in one sentence; more hits of a local rule make one rewrite together
_FIRST_TRIAL = 10  # sentences that a strategy gets first, so that a loop is found quickly


@dataclass(frozen=True)
class Subject:
    """A sentence to rewrite, and what rules may know of it or must respect."""

    sentence: Tree
    several_roots: bool = False
    confidences: Sequence[float] = ()  # the parser's, for each word
    given: Tree | None = None  # the same words, with annotation that no rule may override
    failed_tests: Mapping[str, str] = field(default_factory=dict)  # the validator's, by word ID
    keeps_text: bool = False  # words may be split or joined, but must spell the same text
    is_proposal: bool = False  # the parser's, whose words no rule may add to or delete
    only_matches: Set[tuple[str, ...]] | None = None  # the IDs of the nodes of those to rewrite

    def values(self, feature: str) -> Mapping[str, str]:
        """Of Confidence or Validation, by word ID."""
        if feature == VALIDATION:
            return self.failed_tests
        return {str(id): str(each) for id, each in enumerate(self.confidences, start=1)}


@dataclass(frozen=True)
class Rewrite:
    """What one match did, or what a strategy did to a whole sentence."""

    rule: str
    nodes: Mapping[str, str]
    before: Tree
    after: Tree
    written: Mapping[str, Set[str]] = field(default_factory=dict)  # features, by ID in `after`
    refusal: str = ""
    new_ids: Mapping[str, str] | None = None  # by old ID, if words were added, deleted or moved


@dataclass(frozen=True)
class Outcome:
    original: Tree
    rewrites: list[Rewrite] = field(default_factory=list)

    @property
    def sentence(self) -> Tree:
        return self.rewrites[-1].after if self.rewrites else self.original


@dataclass(frozen=True)
class Rewriter:
    """Without a program, a rule's matches are found first and rewritten once, so none can loop."""

    rules: Sequence[Rule]
    frequencies: Mapping[str, int] = field(default_factory=dict)  # in training, by `rough_key`
    extra_columns: Sequence[str] = ()
    # Given a set, a rule with too many ways to match is skipped and named there, without an error.
    stopped: set[str] | None = None
    program: Program | None = None

    @cached_property
    def features(self) -> set[str]:
        return {feature for rule in self.rules for feature in rule.request.features}

    def rewrite(self, subjects: Iterator[Subject] | Sequence[Subject]) -> Iterator[Outcome]:
        if self.program is None:
            for part in in_parts(subjects):
                yield from self._in_order(part)
            return
        remaining = iter(subjects)
        for part in chain([list(islice(remaining, _FIRST_TRIAL))], in_parts(remaining)):
            yield from self._by_strategy(self.program, part)

    def index_of(self, subjects: Sequence[Subject]) -> Index:
        index = Index.of([subject.sentence for subject in subjects], self.extra_columns)
        return self._with_measures(index, subjects)

    def _with_measures(self, index: Index, subjects: Sequence[Subject]) -> Index:
        if FREQUENCY in self.features:
            index = index.with_frequencies(self.frequencies)
        for feature in self.features & {CONFIDENCE, VALIDATION}:
            index = index.with_values(feature, [each.values(feature) for each in subjects])
        return index

    def _by_strategy(self, program: Program, subjects: list[Subject]) -> Iterator[Outcome]:
        def index_of(graphs: Graphs) -> Index:
            index = Index.of_graphs(list(graphs.values()), self.extra_columns)
            return self._with_measures(index, [subjects[place] for place in graphs])

        run = StrategyRun(program, index_of)
        results = run.results({n: Graph(subject.sentence) for n, subject in enumerate(subjects)})
        for place, subject in enumerate(subjects):
            before, rewrites = subject.sentence, []
            if refusal := run.refusals.get(place):
                rewrites.append(Rewrite(program.name, {}, before, before, refusal=refusal))
            elif (graph := results.get(place)) and (graph.written or graph.is_reworded):
                rewrites.append(_finished(program.name, {}, graph, subject))
            yield Outcome(before, rewrites)

    def _in_order(self, subjects: list[Subject]) -> list[Outcome]:
        outcomes = [Outcome(subject.sentence) for subject in subjects]
        index = None
        for rule in self.rules:
            index = index or self.index_of(subjects)
            before = list(subjects), [len(outcome.rewrites) for outcome in outcomes]
            try:
                if self._apply(rule, index, subjects, outcomes):
                    index = None
            except TooManyMatches:
                if self.stopped is None:
                    raise
                self.stopped.add(rule.name)
                subjects[:], counts = before
                for outcome, count in zip(outcomes, counts, strict=True):
                    del outcome.rewrites[count:]
        return outcomes

    def _apply(
        self, rule: Rule, index: Index, subjects: list[Subject], outcomes: list[Outcome]
    ) -> bool:
        """Brings `subjects` and `outcomes` up to date, and says whether any sentence changed."""
        budget = Budget()
        waiting = _hits(rule, index, budget, range(len(subjects)))
        for place, hits in waiting.items():
            if (wanted := subjects[place].only_matches) is not None:
                waiting[place] = deque(hit for hit in hits if tuple(hit.nodes.values()) in wanted)
        sizes = np.diff(index.starts)
        budget.spend(sum(int(sizes[place]) * len(hits) for place, hits in waiting.items()))
        changed = False
        while waiting:
            stale: dict[int, deque[Hit]] = {}
            for place, hits in waiting.items():
                while hits and place not in stale:
                    budget.spend(_STEPS_A_REWRITE)
                    rewrite = _next_rewrite(rule, hits, subjects[place])
                    outcomes[place].rewrites.append(rewrite)
                    if rewrite.after != rewrite.before:
                        changed, subjects[place] = True, _following(subjects[place], rewrite)
                        if hits and (not rule.is_local or rewrite.new_ids):
                            stale[place] = _renumbered(hits, rewrite.new_ids)
            waiting = self._still_matching(rule, stale, subjects, budget)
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
    found: dict[int, deque[Hit]] = defaultdict(deque)
    for hit in hits_of(index, in_reading_order(matches)):
        found[places[hit.sentence]].append(hit)
    return found


def _identity(hit: Hit) -> tuple[object, ...]:
    return (*hit.nodes.values(), *hit.edges.values())


def _renumbered(hits: deque[Hit], ids: Mapping[str, str] | None) -> deque[Hit]:
    if ids is None:
        return hits
    return deque(
        Hit(
            hit.sentence,
            {name: ids[id] for name, id in hit.nodes.items()},
            {name: (ids[s], label, ids[t]) for name, (s, label, t) in hit.edges.items()},
        )
        for hit in hits
        if ids.keys() >= set(hit.nodes.values())
    )


def _following(subject: Subject, rewrite: Rewrite) -> Subject:
    if (ids := rewrite.new_ids) is None:
        return replace(subject, sentence=rewrite.after)
    failed = {ids[id]: test for id, test in subject.failed_tests.items() if id in ids}
    return replace(subject, sentence=rewrite.after, confidences=(), failed_tests=failed)


def _next_rewrite(rule: Rule, hits: deque[Hit], subject: Subject) -> Rewrite:
    """Takes the first hit. In a very long sentence it takes many, if none of them is refused."""
    if rule.is_local and len(hits) > _MOST_HITS_APART:
        some = list(islice(hits, _MOST_HITS_APART))
        if not (together := _rewritten(rule, some, subject)).refusal:
            for _ in some:
                hits.popleft()
            return together
    return _rewritten(rule, [hits.popleft()], subject)


def _rewritten(rule: Rule, hits: Sequence[Hit], subject: Subject) -> Rewrite:
    graph, nodes = Graph(subject.sentence), hits[0].nodes
    try:
        for hit in hits:
            run_commands(rule, hit, graph)
        if ANCHOR.id in graph.written:
            raise Refused("The match is the anchor, and not a word. Ask for [upos] in the pattern.")
    except Refused as refusal:
        return Rewrite(rule.name, nodes, subject.sentence, subject.sentence, refusal=str(refusal))
    return _finished(rule.name, nodes, graph, subject)


def _finished(name: str, nodes: Mapping[str, str], graph: Graph, subject: Subject) -> Rewrite:
    before = subject.sentence
    try:
        after, ids = sentence_of(graph)
        is_renumbered = [*ids.items()] != [(t.id, t.id) for t in _nodes(before)]
        if graph.is_reworded:
            _check_new_words(subject, after)
        if flaw := new_flaw(before, after, several_roots=subject.several_roots):
            raise Refused(flaw)
        if subject.given:
            _respect(subject.given, before, after)
    except Refused as refusal:
        return Rewrite(name, nodes, before, before, refusal=str(refusal))
    written = {ids[id]: names for id, names in graph.written.items() if id != ANCHOR.id}
    new_ids = ids if is_renumbered else None
    return Rewrite(name, nodes, before, _with_text(before, after), written, new_ids=new_ids)


def _nodes(sentence: Tree) -> list[Token]:
    return [token for token in (ANCHOR, *sentence.tokens) if not token.is_multiword]


def _check_new_words(subject: Subject, after: Tree) -> None:
    if subject.given or subject.is_proposal:
        raise Refused("Words cannot be added, deleted or moved in a tree that the parser proposed.")
    if subject.keeps_text and after.text_hash != subject.sentence.text_hash:
        raise Refused("The words would no longer spell the sentence's text. Use the editor.")
    if subject.keeps_text and _mention_brackets(after) != _mention_brackets(subject.sentence):
        raise Refused("Coreference marks in MISC would be lost or doubled. Use the editor.")


def _mention_brackets(sentence: Tree) -> list[str]:
    marks = "".join(item_value(token.misc, "Entity") or "" for token in sentence.tokens)
    return sorted(character for character in marks if character in "()")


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
