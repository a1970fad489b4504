"""Double annotation: which sentences get it, each person's saves, and the reviewer's verdict."""

from django.db import transaction
from django.db.models import F, Max, Q
from django.utils.module_loading import import_string

from annotator.accounts.models import Project, User
from annotator.capabilities import optional_capabilities
from annotator.corpora.actions.history import StaleVersion, TreeRefused, claim_version, record
from annotator.corpora.models import Annotation, CorpusRole, Origin, RevisionKind, Sentence
from annotator.corpora.queries.annotations import (
    finished_annotations,
    finishers,
    may_compare,
    own_annotation,
    sees_proposal,
)
from annotator.corpora.queries.checking import structural_problems
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.adjudication import adjudicated
from annotator.nlp.treebank.structure import blocking
from annotator.nlp.treebank.tree import Tree

_ROWS_A_WRITE = 500


def plan_doubles(project: Project) -> None:
    """Choose again which sentences get double annotation, among those that nobody has begun."""
    unbegun = Sentence.objects.filter(
        project=project, edited=False, approved=None, annotations=None, partial_tree=None
    )
    # The queue goes by the high digits of the random place, so the low ones are independent of it.
    unbegun = unbegun.alias(draw=F("random_place") % 100)
    is_drawn = Q(draw__lt=project.double_share, corpus__role=CorpusRole.CORRECT)
    for capability in optional_capabilities():
        if capability.single_sentences:
            is_drawn &= ~Q(pk__in=import_string(capability.single_sentences)(project))
    for wanted, annotators in ((is_drawn, project.double_annotators), (~is_drawn, 1)):
        changing = unbegun.filter(wanted).exclude(annotators=annotators)
        ids = list(changing.values_list("pk", flat=True))
        for start in range(0, len(ids), _ROWS_A_WRITE):
            unbegun.filter(pk__in=ids[start : start + _ROWS_A_WRITE]).update(annotators=annotators)


def require_single(sentence: Sentence, refusal: str) -> None:
    if sentence.is_double:
        raise InputError(f"Several people annotate this sentence apart, so {refusal}.")


def save_own_copy(
    sentence: Sentence, author: User, version: int, tree: Tree, finished: bool
) -> None:
    """Call it with the sentence's row locked.

    The version of a person's copy is the sentence's version plus the number of their saves.
    """
    own = own_annotation(sentence, author)
    saves = own.number if own else 0
    if version != sentence.version + saves:
        raise StaleVersion(sentence)
    done = finishers(sentence)
    if len(done) >= sentence.annotators and (own is None or author.pk in done):
        raise InputError(
            "Everyone has finished this sentence, and it waits for a reviewer. "
            "Leave a comment on it if something should change."
        )
    if refusals := blocking(structural_problems(sentence, tree), approving=finished):
        raise TreeRefused(refusals)
    proposal = sentence.prediction.conllu if sentence.prediction else ""
    sentence.annotations.create(
        author=author,
        number=saves + 1,
        finished=finished,
        proposal=own.proposal if own else proposal,
        saw_proposal=sees_proposal(sentence, author),
        **Annotation.fields_for(tree),
    )
    sentence.skipped_by.remove(author)
    if finished:
        sentence.assignments.filter(user=author).delete()


def skip_own_copy(sentence: Sentence, user: User, *, skipped: bool) -> None:
    """The sentence goes to the end of this person's queue, and stays new for the others."""
    if skipped:
        sentence.skipped_by.add(user)
    else:
        sentence.skipped_by.remove(user)


@transaction.atomic
def adjudicate(
    sentence: Sentence,
    reviewer: User,
    version: int,
    annotations: list[int],
    picks: list[int],
    approve: bool,
) -> None:
    """The chosen tree becomes the sentence's own: reviewed, or a draft to finish in the editor."""
    claim_version(sentence, version)
    if not sentence.is_double or not may_compare(sentence, reviewer):
        raise InputError("This sentence does not wait for adjudication.")
    finished = finished_annotations(sentence)
    if [each.pk for each in finished] != annotations:
        raise InputError("Someone else has just finished this sentence. Reload to see their tree.")
    tree = adjudicated([each.tree for each in finished], picks)
    if refusals := blocking(structural_problems(sentence, tree), approving=False):
        raise TreeRefused(refusals)
    # Past every copy's version, so that a late save of one conflicts instead of overwriting this.
    sentence.version += sentence.annotations.aggregate(most=Max("number"))["most"]
    sentence.annotators = 1
    sentence.skipped_by.clear()
    kind = RevisionKind.REVIEW if approve else RevisionKind.DRAFT
    note = f"Adjudicated: {', '.join(each.author.username for each in finished)}"[:200]
    record(sentence, reviewer, kind, tree, origin=Origin.ADJUDICATION, note=note)
