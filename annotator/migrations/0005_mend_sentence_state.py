"""Computes every sentence's status, gold tree and split from its history.

Earlier versions set these by hand, and got some wrong. They also recorded less: what a revision
now states in fields is inferred here from its note, its neighbours and the stored gold tree.
"""

from collections import defaultdict
from itertools import pairwise

from django.db import connection, migrations
from django.db.models import Exists, Min, OuterRef

from annotator.corpora.actions.history import soundness_of
from annotator.corpora.models import restore_tree
from annotator.corpora.state import Settings, State, settled_split
from annotator.db.bulk import insert_rows, update_rows
from annotator.jobs import kinds
from annotator.nlp.treebank.splits import split_for
from annotator.nlp.treebank.structure import find_problems

SENTENCES_A_READ = 500
FIRST_APPROVALS, MANY_DOCUMENTS = 50, 30
TOO_MANY_FOR_CHANCE = 20
SET_ASIDE = ("skipped", "excluded")
VOUCHING = ("approval", "review")
EDITS = (*VOUCHING, "draft", "split", "merge", "returned")
ORIGINS = {"Audit workbook": "workbook", "From ": "file", "Adjudicated: ": "adjudication"}
REVISION_FACTS = "kind status origin soundness replaces review_required in_gold_corpus".split()
STATE = (
    "status approved_id approved_as awaits_review edited edited_by_id "
    "split split_settled fixed_splits annotators"
).split()
TOKEN_COLUMNS = (
    "sentence_id line conll_id form lemma upos xpos feats head deprel deps misc extra".split()
)


def mend(apps, schema_editor):
    Sentence = apps.get_model("annotator", "Sentence")
    for project in apps.get_model("annotator", "Project").objects.all():
        first_approvals = first_approvals_in(apps, project)
        has_changed = False
        for corpus in project.corpora.all():
            lost_splits = splits_lost_to_a_role(apps, corpus, first_approvals)
            ids = list(corpus.sentences.values_list("pk", flat=True))
            for start in range(0, len(ids), SENTENCES_A_READ):
                some = Sentence.objects.filter(pk__in=ids[start : start + SENTENCES_A_READ])
                has_changed |= mend_sentences(apps, corpus, some, lost_splits)
        if has_changed and not project.deleted:
            for kind in (kinds.UPDATE, kinds.RESCORE, kinds.REPARSE):
                details = {"title": kind.title, "queue": kind.queue, "priority": kind.priority}
                project.jobs.get_or_create(
                    kind=kind.name, key="", state="pending", defaults=details
                )


def mend_sentences(apps, corpus, sentences, lost_splits):
    """Returns whether any gold tree, status or split was wrong."""
    Revision = apps.get_model("annotator", "Revision")
    histories = defaultdict(list)
    for revision in Revision.objects.filter(sentence__in=sentences).order_by("version"):
        histories[revision.sentence_id].append(revision)
    # An audit's sample is fixed, so its sentences leave double annotation if nobody has begun.
    sentences.filter(sampled__isnull=False, annotations=None).update(annotators=1)
    rows, has_changed = list(sentences), False
    for sentence in rows:
        before = (sentence.status, sentence.approved_id, sentence.split)
        history = histories[sentence.pk]
        if not history:
            continue
        name_the_steps(history, corpus)
        mark_approvals_under_review(history, sentence.approved_id)
        settings = Settings(corpus.role, corpus.project.require_review, sentence.annotators > 1)
        state = replay(history, settings)
        if state.status == "excluded" and sentence.status != "excluded":
            state = state.after(restore(Revision, sentence, history[-1]))
        store(sentence, state, history, corpus.role, lost_splits.get(sentence.pk))
        has_changed |= before != (sentence.status, sentence.approved_id, sentence.split)
    update(sentences.model, rows, STATE)
    update(Revision, [each for history in histories.values() for each in history], REVISION_FACTS)
    mirror_saved_trees(apps, [histories[each.pk][-1] for each in rows if shows_proposal(each)])
    sentences.filter(edited=False).exclude(approved=None).update(prediction=None, doubt=None)
    return has_changed


def update(model, rows, columns):
    fields = [model._meta.get_field(name) for name in columns]
    values = (
        (
            row.pk,
            *(each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields),
        )
        for row in rows
    )
    update_rows(model, columns, values)


def name_the_steps(history, corpus):
    """Turn notes into kinds and origins, and work out what each upload was worth."""
    several_roots = corpus.conllx or corpus.project.scheme == "own"
    upload = adjudicator = None
    is_edited = is_gold_upload = False
    for revision in history:
        note = revision.note
        revision.origin = next((v for k, v in ORIGINS.items() if note.startswith(k)), "")
        if revision.kind == "status" and note == "Sent back":
            revision.kind = "returned"
        if revision.kind == "approval" and adjudicator and revision.author_id == adjudicator:
            revision.kind, revision.status = "review", "reviewed"
        if revision.kind == "review":
            adjudicator = None
        elif revision.origin == "adjudication":
            adjudicator = revision.author_id
        if revision.kind == "upload":
            upload = revision
        is_edited = is_edited or revision.kind in EDITS
        if not is_edited and revision.status not in SET_ASIDE:
            is_gold_upload = revision.status == "approved"
        revision.in_gold_corpus = is_gold_upload
        if upload and is_gold_upload:
            upload.soundness = "whole"
        elif revision is upload:
            tree = restore_tree(upload.conllu, upload.extras)
            upload.soundness = soundness_of(tree, find_problems(tree, several_roots=several_roots))


def mark_approvals_under_review(history, stored_gold):
    """An approval that is newer than the gold tree, and is not gold, was waiting for review."""
    gold = next((each for each in history if each.pk == stored_gold), None)
    if gold is None:
        lapses = [each.version for each in history if each.kind in ("returned", "split", "merge")]
        since = max(lapses, default=0)
    elif gold.version in written_beneath(history):
        earlier = [each for each in history if each.version < gold.version]
        sources = [each for each in earlier if each.kind in (*VOUCHING, "upload")]
        if gold.status == "approved":  # so the last approval was the saved tree, and not this one
            sources = sources[:-1] or sources
        since = min(reversed(sources), key=lambda each: distance(each, gold)).version
    else:
        since = gold.version
    for revision in history:
        revision.review_required = revision.kind == "approval" and revision.version > since


def written_beneath(history):
    """A batch that changed a gold tree under the saved one wrote two revisions. The first ones."""
    return {
        first.version
        for first, second in pairwise(history)
        if first.kind == second.kind == "batch" and first.note == second.note
    }


def distance(one, other):
    return len(set(one.conllu.splitlines()) ^ set(other.conllu.splitlines()))


def replay(history, settings):
    """Also works out which approved trees each batch changed."""
    state, saved, beneath = State(settings), None, written_beneath(history)
    for revision in history:
        if revision.kind == "batch":
            if revision.version in beneath:
                changed = sorted(state.beneath, key=lambda each: distance(each.revision, revision))
                changed = changed[:1]
            else:
                changed = [each for each in state.beneath if each.revision.conllu == saved]
                changed += [state.shown] if state.shown else []
            revision.replaces = [each.revision.version for each in changed] or None
        if revision.version not in beneath:
            saved = revision.conllu
        state = state.after(revision)
    return state


def restore(Revision, sentence, last):
    """An update from a file used to bring an excluded sentence back. Record that it did."""
    revision = Revision.objects.create(
        sentence=sentence,
        version=sentence.version + 1,
        kind="status",
        status=sentence.status,
        conllu=last.conllu,
        extras=last.extras,
    )
    type(sentence).objects.filter(pk=sentence.pk).update(
        revision=revision, version=revision.version
    )
    return revision


def store(sentence, state, history, role, lost_split):
    gold = state.gold
    sentence.status, sentence.edited = str(state.status), state.edited
    sentence.approved_id = gold.revision.pk if gold else None
    sentence.approved_as = gold.basis.value if gold else ""
    sentence.awaits_review = state.unreviewed is not None
    sentence.edited_by_id = state.edited_by
    if state.edited:
        sentence.annotators = 1
    was_approved = any(each.kind in VOUCHING for each in history)
    was_moved = sentence.split_settled and sentence.split != role
    fixed = {role: sentence.split} if was_moved else {}
    if was_approved or was_moved:
        fixed["correct"] = lost_split or sentence.split
    sentence.fixed_splits = fixed
    settled = settled_split(fixed, role)
    sentence.split, sentence.split_settled = settled or sentence.split, settled is not None


def shows_proposal(sentence):
    return sentence.prediction_id and not sentence.edited and not sentence.merged_into_id


def mirror_saved_trees(apps, revisions):
    """Token rows used to hold the parser's proposal, where there was one."""
    Token = apps.get_model("annotator", "Token")
    Token.objects.filter(sentence__in=[each.sentence_id for each in revisions]).delete()
    rows = (
        (each.sentence_id, line, *token[:-1], "\t".join(token.extra))
        for each in revisions
        for line, token in enumerate(restore_tree(each.conllu, each.extras).tokens)
    )
    insert_rows(Token, TOKEN_COLUMNS, rows)


def first_approvals_in(apps, project):
    """The id of each approved sentence's first approval, by sentence, oldest first."""
    revisions = apps.get_model("annotator", "Revision").objects
    approvals = revisions.filter(sentence__project=project, kind__in=VOUCHING)
    return dict(approvals.values_list("sentence").annotate(first=Min("pk")).order_by("first"))


def splits_lost_to_a_role(apps, corpus, first_approvals):
    """The splits that corrections had before their corpus became training, dev or test data.

    A change of role overwrote them. It shows in the history of the corpus's untouched sentences.
    If there were none, it shows in every sentence of a corpus being in one held-out split.
    """
    events = role_changes(apps, corpus)
    rows = corpus.sentences.values_list("pk", "split", "text_hash", "document__text_hash")
    approved = [row for row in rows if row[0] in first_approvals]
    if events:
        lost = [
            row
            for row in approved
            if next((left for pk, left in events if pk > first_approvals[row[0]]), False)
        ]
    else:
        uploads = apps.get_model("annotator", "Revision").objects.filter(
            sentence__corpus=corpus, kind="upload"
        )
        is_overwritten = (
            len(approved) >= TOO_MANY_FOR_CHANCE
            and not corpus.sentences.filter(edited=False).exclude(status="excluded").exists()
            and {split for _, split, *_ in approved} in ({"dev"}, {"test"})
            and not uploads.filter(status="approved").exists()
            and uploads.filter(status="new").exists()
        )
        lost = approved if is_overwritten else []
    others = corpus.project.corpora.filter(domain=corpus.domain, state="ready").exclude(
        pk=corpus.pk
    )
    roles = set(others.values_list("role", flat=True))
    uploaded = {"has_test": "test" in roles, "has_dev": "dev" in roles}
    by_document = corpus.documents.count() >= MANY_DOCUMENTS
    earliest = set(list(first_approvals)[:FIRST_APPROVALS])
    return {
        pk: "train" if pk in earliest else split_for(document if by_document else text, **uploaded)
        for pk, _, text, document in lost
    }


def role_changes(apps, corpus):
    """In order: a revision's id, and whether it shows the corpus ceasing to be one to correct."""
    revisions = apps.get_model("annotator", "Revision").objects
    previous = revisions.filter(sentence=OuterRef("sentence"), version=OuterRef("version") - 1)
    marks = revisions.filter(sentence__corpus=corpus, kind="status", note="")
    is_data = {"status__in": ("approved", "draft")}
    left = marks.filter(Exists(previous.filter(status="new")), **is_data)
    returned = marks.filter(Exists(previous.filter(**is_data)), status="new")
    return sorted(
        (pk, rows is left) for rows in (left, returned) for pk in rows.values_list("pk", flat=True)
    )


class Migration(migrations.Migration):
    dependencies = [("annotator", "0004_sentence_state")]

    operations = [migrations.RunPython(mend, migrations.RunPython.noop)]
