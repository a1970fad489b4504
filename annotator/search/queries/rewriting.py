"""Works out the changes that Grew rules would make."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from annotator.accounts.models import Project
from annotator.batches.queries.batches import Proposed
from annotator.corpora.models import Sentence
from annotator.corpora.queries.validation import failed_tests
from annotator.nlp.progress import Progress
from annotator.nlp.search.features import CONFIDENCE, FREQUENCY, VALIDATION
from annotator.nlp.search.index import in_parts
from annotator.nlp.search.rewriting import Rewrite, Rewriter, Subject
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.strategy import RuleSystem
from annotator.search.queries.search import APPROVED, Scope, Search, with_trees
from annotator.search.queries.tree_index import training_frequencies

_MOST_CHANGES_A_SENTENCE = 100
_UNDER_A_DRAFT = (
    "Only the approved tree matches, and a newer draft has changed these words. "
    "Approve the draft, or restore the approved tree from the sentence's history."
)


def matched_sentences(project: Project, rules: Sequence[Rule], scope: Scope) -> list[int]:
    """The ids of the sentences that any rule matches. No other sentence can change."""
    searches = (_search(project, rule, scope) for rule in rules)
    return sorted({pk for search in searches for pk in search.sentence_ids()})


def _search(project: Project, rule: Rule, scope: Scope) -> Search:
    return Search(project, rule.request, scope, list(scope.cluster), scope.cluster)


def rewritten(
    project: Project, system: RuleSystem, ids: Sequence[int], scope: Scope, progress: Progress
) -> Iterator[Proposed]:
    features = {feature for rule in system.rules for feature in rule.request.features}
    frequencies = training_frequencies(project) if FREQUENCY in features else {}
    tests = {test for rule in system.rules for test in rule.request.values_of(VALIDATION)}
    failed = failed_tests(project, tests) if VALIDATION in features else {}
    chosen = _search(project, system.rules[0], scope).nodes_by_sentence() if scope.cluster else None
    done = 0
    for corpus, rows in groupby(with_trees(ids), key=lambda sentence: sentence.corpus):
        columns = corpus.layout.extra_columns
        rewriter = Rewriter(system.rules, frequencies, columns, program=system.program)
        for sentences in in_parts(rows):
            subjects = [_subject(each, CONFIDENCE in features, failed) for each in sentences]
            if chosen is not None:
                pairs = zip(sentences, subjects, strict=True)
                subjects = [replace(s, only_matches=chosen.get(row.pk, set())) for row, s in pairs]
            for row, outcome in zip(sentences, rewriter.rewrite(subjects), strict=True):
                yield from _proposed(row, outcome.rewrites)
                if scope.status == APPROVED:
                    yield from _under_a_draft(row, rewriter, outcome.rewrites)
                progress((done := done + 1) / len(ids))


def _proposed(sentence: Sentence, rewrites: list[Rewrite]) -> Iterator[Proposed]:
    """Changes that renumber words depend on each other, so they are offered as one."""
    made = [each for each in rewrites if not each.refusal]
    if any(each.new_ids for each in made) or len(made) > _MOST_CHANGES_A_SENTENCE:
        whole = replace(made[0], after=made[-1].after)
        rewrites = [whole, *(each for each in rewrites if each.refusal)][:_MOST_CHANGES_A_SENTENCE]
    for each in rewrites:
        marked = list(each.nodes.values())
        yield Proposed(sentence.pk, sentence.version, each.before, each.after, marked, each.refusal)


def _under_a_draft(
    sentence: Sentence, rewriter: Rewriter, made: list[Rewrite]
) -> Iterator[Proposed]:
    """Lists the matches that Search finds in an approved tree, but that a newer draft lacks."""
    if not sentence.approved or (approved := sentence.approved.tree) == sentence.shown_tree:
        return
    [outcome] = rewriter.rewrite([Subject(approved, sentence.corpus.has_own_labels)])
    known = [(each.rule, each.nodes) for each in made]
    missed = [each for each in outcome.rewrites if (each.rule, each.nodes) not in known]
    yield from _proposed(sentence, [replace(each, refusal=_UNDER_A_DRAFT) for each in missed])


def _subject(
    sentence: Sentence, with_confidences: bool, failed: Mapping[int, Mapping[str, str]]
) -> Subject:
    proposal = None if sentence.edited else sentence.prediction
    guesses = proposal.guesses if proposal and with_confidences else []
    return Subject(
        sentence.shown_tree,
        sentence.corpus.has_own_labels,
        [guess["confidence"] for guess in guesses],
        failed_tests={} if proposal else failed.get(sentence.revision_id or 0, {}),
        keeps_text=True,
        is_proposal=proposal is not None,
    )
