"""Stores the parser's proposals. A machine never overwrites a person."""

from contextlib import AbstractContextManager

from annotator.corpora.models import Prediction, Sentence
from annotator.corpora.queries.graphs import Graphs
from annotator.db.bulk import update_rows
from annotator.db.packing import pack
from annotator.learning.models import ParserModel, Ruling
from annotator.learning.queries.cascades import Cascade
from annotator.nlp.parsing.proposal import Proposal
from annotator.nlp.treebank.tree import Tree

_ROWS_A_WRITE = 500


def store_proposals(
    model: ParserModel,
    cascade: Cascade,
    proposals: dict[Sentence, Proposal],
    transaction: AbstractContextManager[None],
) -> None:
    """It changes no version, so no open editor conflicts with it.

    The rows are made before the transaction begins, so that others can save meanwhile.
    """
    graphs = Graphs(model.project)
    trees = {
        sentence: _fitted(sentence, each.sentence, graphs) for sentence, each in proposals.items()
    }
    rows = {
        sentence: Prediction(
            sentence=sentence,
            model=model,
            packed_guesses=pack([guess.to_json() for guess in proposal.guesses]),
            **Prediction.fields_for(trees[sentence]),
        )
        for sentence, proposal in proposals.items()
    }
    unedited = Sentence.objects.filter(pk__in=[each.pk for each in proposals], edited=False)
    with transaction:
        locked = unedited.select_for_update(no_key=True).order_by("pk")
        versions = dict(locked.values_list("pk", "version"))
        untouched = [each for each in proposals if versions.get(each.pk) == each.version]
        stored = Prediction.objects.bulk_create(rows[each] for each in untouched)
        changes = [(each.pk, rows[each].pk, proposals[each].doubt) for each in untouched]
        update_rows(Sentence, ["prediction_id", "doubt"], changes)
        if cascade.texts:
            Ruling.objects.bulk_create(Ruling(prediction=p, digest=cascade.digest) for p in stored)
        earlier = Prediction.objects.filter(sentence__in=untouched, revisions=None, shown=False)
        earlier.exclude(pk__in=[each.pk for each in stored]).only("pk").delete()


def withdraw_proposals(model: ParserModel) -> None:
    """The sentences that nobody has edited open unparsed again."""
    proposed = Sentence.objects.filter(prediction__model=model, edited=False)
    while ids := list(proposed.values_list("pk", flat=True)[:_ROWS_A_WRITE]):
        Sentence.objects.filter(pk__in=ids, edited=False).update(prediction=None, doubt=None)


def _fitted(sentence: Sentence, tree: Tree, graphs: Graphs) -> Tree:
    """With the columns that its corpus has, and with an enhanced graph if the project uses them."""
    fitted = tree.with_words(map(sentence.corpus.layout.restrict, tree.words))
    return graphs.updated(sentence.corpus, sentence.saved_tree, fitted) if graphs else fitted
