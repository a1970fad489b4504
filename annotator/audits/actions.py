"""Draws an audit's sample, and freezes the machine's trees for it."""

from django.core.files import File
from django.db import transaction

from annotator.accounts.models import User
from annotator.audits.capability import COMPARE_WORKBOOK
from annotator.audits.models import Audit, SampledSentence
from annotator.audits.queries.samples import auditable
from annotator.batches.actions.file_updates import start_comparing
from annotator.batches.models import Batch, BatchState
from annotator.corpora.models import Corpus, Origin, RevisionKind, Sentence
from annotator.nlp.audits.sampling import draw
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.tree import BLANK, Tree

_BATCH = 500


def draw_audit(corpus: Corpus, *, take: int, every: int, seed: int) -> Audit:
    """Sentences that are already corrected can be drawn too, or the hardest would be missing."""
    population = auditable(Sentence.objects.filter(corpus=corpus)).order_by("position")
    ids = list(population.values_list("pk", flat=True))
    if not ids:
        raise InputError("This corpus has no sentences to draw from.")
    runs = {ids[index]: run for index, run in draw(len(ids), take, every, seed).items()}
    sentences = Sentence.objects.select_related("prediction", "revision").in_bulk(runs)
    trees = {pk: _machine_tree(sentences[pk]) for pk in runs}
    if bare := sum(tree is None and not sentences[pk].edited for pk, tree in trees.items()):
        raise InputError(
            f"{bare:,} of the drawn sentences have no annotation to audit yet. "
            "Draw again when the parser has been through this corpus."
        )
    if not any(trees.values()):
        raise InputError(
            "People annotated these sentences from scratch, so no machine's tree exists."
        )
    with transaction.atomic():
        audit = corpus.audits.create(take=take, every=every, seed=seed, population=len(ids))
        SampledSentence.objects.bulk_create(
            (_sampled(audit, sentences[pk], runs[pk], tree) for pk, tree in trees.items() if tree),
            _BATCH,
        )
    return audit


def _sampled(audit: Audit, sentence: Sentence, run: int, tree: Tree) -> SampledSentence:
    version = 1 if sentence.edited else sentence.version
    fields = SampledSentence.fields_for(tree)
    return SampledSentence(audit=audit, sentence=sentence, run=run, version=version, **fields)


def _machine_tree(sentence: Sentence) -> Tree | None:
    """What the sentence had before any person's edit: the parser's tree, or else the upload's."""
    uploads = sentence.revisions.filter(kind=RevisionKind.UPLOAD).order_by("version")
    stored = sentence.prediction or (uploads.last() if sentence.edited else sentence.revision)
    tree = stored.tree if stored else None
    cells = {cell for w in (tree.words if tree else ()) for cell in (w.upos, w.xpos, w.head)}
    return tree if cells - {BLANK} else None


def join_audit(audit: Audit, user: User) -> None:
    """From now on, the editor takes this person from one sentence of the sample to the next."""
    audit.auditors.add(user)


def import_workbook(audit: Audit, user: User, file: File, encoding: str) -> Batch:
    """Starts a batch with the workbook's corrections. Nothing changes until it is applied."""
    with transaction.atomic():
        batch = start_comparing(
            audit.corpus, user, file, encoding, Origin.WORKBOOK, COMPARE_WORKBOOK
        )
        audit.imports.add(batch)
    return batch


def delete_audit(audit: Audit) -> None:
    """The corrections stay, since they are in the sentences' histories."""
    audit.imports.filter(state=BatchState.PREVIEW).delete()
    audit.delete()
