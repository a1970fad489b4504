"""Reads batches, and works out the changes that rules would make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.models import Project, Role, Sentence, User
from annotator.models.patterns import Batch, BatchChange, ChangeState
from annotator.nlp.patterns.features import CONFIDENCE, FREQUENCY
from annotator.nlp.patterns.index import in_parts
from annotator.nlp.patterns.rewriting import Rewriter, Subject
from annotator.nlp.patterns.rule import Rule
from annotator.nlp.progress import Progress
from annotator.nlp.treebank.sentence import Sentence as Tree
from annotator.queries.access import require_role
from annotator.queries.search import Scope, Search, with_trees
from annotator.queries.tree_index import training_frequencies

UNTICKED = "unticked"
_IS_PROPOSED = Q(changes__state=ChangeState.PROPOSED)
_COUNTS = {
    **{state: Count("changes", filter=Q(changes__state=state)) for state in ChangeState.values},
    ChangeState.PROPOSED.value: Count("changes", filter=_IS_PROPOSED & Q(changes__ticked=True)),
    UNTICKED: Count("changes", filter=_IS_PROPOSED & Q(changes__ticked=False)),
}


@dataclass(frozen=True)
class Proposed:
    """`before` is the tree that the sentence showed at `version`; for a learned tool, had saved."""

    sentence: int
    version: int
    before: Tree
    after: Tree
    marked: Sequence[str] = ()  # the IDs of words to point out
    refusal: str = ""
    caution: str = ""  # why the change starts unticked


def batches_of(project: Project) -> QuerySet[Batch]:
    made = Count("changes", filter=Q(changes__revision__isnull=False))
    listed = project.batches.select_related("author", "job").order_by("-pk")
    return listed.annotate(size=Count("changes"), made=made, **_COUNTS)


def access_batch(user: User, pk: int, *, to_change: bool = False) -> Batch:
    """Its author may change it, and so may reviewers."""
    batch = get_object_or_404(Batch.objects.select_related("project", "author", "job"), pk=pk)
    need = Role.ANNOTATOR if batch.author == user else Role.REVIEWER
    require_role(batch.project, user, need if to_change else Role.VIEWER)
    return batch


def changes_of(batch: Batch) -> QuerySet[BatchChange]:
    """A sentence that has gone to double annotation since then must not give its tree away."""
    return batch.changes.filter(sentence__annotators=1).select_related("sentence__corpus")


def change_counts(batch: Batch) -> dict[str, int]:
    """By state. Those proposed are ticked, and the unticked ones are counted apart."""
    is_listed = hasattr(batch, UNTICKED)
    counted = batch if is_listed else Batch.objects.annotate(**_COUNTS).get(pk=batch.pk)
    return {name: getattr(counted, name) for name in _COUNTS}


def matched_sentences(project: Project, rules: Sequence[Rule], scope: Scope) -> list[int]:
    """A sentence that no rule matches at first is one that none will change."""
    searches = (Search(project, rule.request, scope) for rule in rules)
    return sorted({pk for search in searches for pk in search.sentence_ids()})


def rewritten(
    project: Project, rules: Sequence[Rule], ids: Sequence[int], progress: Progress
) -> Iterator[Proposed]:
    features = {feature for rule in rules for feature in rule.request.features}
    frequencies = training_frequencies(project) if FREQUENCY in features else {}
    done = 0
    for corpus, rows in groupby(with_trees(ids), key=lambda sentence: sentence.corpus):
        rewriter = Rewriter(rules, frequencies, corpus.layout.extra_columns)
        for sentences in in_parts(rows):
            subjects = [_subject(each, CONFIDENCE in features) for each in sentences]
            for row, outcome in zip(sentences, rewriter.rewrite(subjects), strict=True):
                for each in outcome.rewrites:
                    marked = list(each.nodes.values())
                    yield Proposed(
                        row.pk, row.version, each.before, each.after, marked, each.refusal
                    )
                progress((done := done + 1) / len(ids))


def _subject(sentence: Sentence, with_confidences: bool) -> Subject:
    proposal = sentence.prediction if with_confidences and not sentence.edited else None
    confidences = [guess["confidence"] for guess in proposal.guesses] if proposal else []
    return Subject(sentence.shown_tree, sentence.corpus.has_own_labels, confidences)
