"""Works out the changes that Grew rules would make."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from annotator.accounts.models import Project
from annotator.batches.queries.batches import Proposed
from annotator.corpora.models import Sentence
from annotator.corpora.queries.validation import failed_tests
from annotator.nlp.progress import Progress
from annotator.nlp.search.features import CONFIDENCE, FREQUENCY, VALIDATION
from annotator.nlp.search.index import in_parts
from annotator.nlp.search.rewriting import Rewriter, Subject
from annotator.nlp.search.rule import Rule
from annotator.search.queries.search import Scope, Search, with_trees
from annotator.search.queries.tree_index import training_frequencies


def matched_sentences(project: Project, rules: Sequence[Rule], scope: Scope) -> list[int]:
    """A sentence that no rule matches at first is one that none will change."""
    searches = (Search(project, rule.request, scope) for rule in rules)
    return sorted({pk for search in searches for pk in search.sentence_ids()})


def rewritten(
    project: Project, rules: Sequence[Rule], ids: Sequence[int], progress: Progress
) -> Iterator[Proposed]:
    features = {feature for rule in rules for feature in rule.request.features}
    frequencies = training_frequencies(project) if FREQUENCY in features else {}
    tests = {test for rule in rules for test in rule.request.values_of(VALIDATION)}
    failed = failed_tests(project, tests) if VALIDATION in features else {}
    done = 0
    for corpus, rows in groupby(with_trees(ids), key=lambda sentence: sentence.corpus):
        rewriter = Rewriter(rules, frequencies, corpus.layout.extra_columns)
        for sentences in in_parts(rows):
            subjects = [_subject(each, CONFIDENCE in features, failed) for each in sentences]
            for row, outcome in zip(sentences, rewriter.rewrite(subjects), strict=True):
                for each in outcome.rewrites:
                    marked = list(each.nodes.values())
                    yield Proposed(
                        row.pk, row.version, each.before, each.after, marked, each.refusal
                    )
                progress((done := done + 1) / len(ids))


def _subject(
    sentence: Sentence, with_confidences: bool, failed: Mapping[int, Mapping[str, str]]
) -> Subject:
    proposal = sentence.prediction if with_confidences and not sentence.edited else None
    confidences = [guess["confidence"] for guess in proposal.guesses] if proposal else []
    shows_saved_tree = sentence.edited or sentence.prediction_id is None
    tests = failed.get(sentence.revision_id or 0, {}) if shows_saved_tree else {}
    own_labels = sentence.corpus.has_own_labels
    return Subject(sentence.shown_tree, own_labels, confidences, failed_tests=tests)
