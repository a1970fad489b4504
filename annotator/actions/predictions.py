"""Stores the parser's proposals. A machine never overwrites a person."""

from dataclasses import asdict

from annotator.actions.revisions import replace_tokens
from annotator.models import ParserModel, Prediction, Sentence
from annotator.models.packing import pack
from annotator.models.patterns import Ruling
from annotator.nlp.parsing.proposal import Proposal
from annotator.queries.cascades import Cascade


def store_proposals(
    model: ParserModel, cascade: Cascade, proposals: list[tuple[Sentence, Proposal]]
) -> None:
    """Call it inside a transaction. It changes no version, so no open editor conflicts with it."""
    stored = []
    for sentence, proposal in proposals:
        untouched = Sentence.objects.filter(pk=sentence.pk, version=sentence.version, edited=False)
        if not untouched.update(doubt=proposal.doubt):
            continue
        layout = sentence.corpus.layout
        tree = proposal.sentence.with_words(map(layout.restrict, proposal.sentence.words))
        prediction = Prediction.objects.create(
            sentence=sentence,
            model=model,
            packed_guesses=pack([asdict(guess) for guess in proposal.guesses]),
            **Prediction.fields_for(tree),
        )
        untouched.update(prediction=prediction)
        stored.append((sentence.pk, tree, prediction.pk))
    if cascade.texts:
        rulings = (Ruling(prediction_id=pk, digest=cascade.digest) for _, _, pk in stored)
        Ruling.objects.bulk_create(rulings)
    replace_tokens([(pk, tree) for pk, tree, _ in stored])
    earlier = Prediction.objects.filter(sentence__in=[pk for pk, _, _ in stored], revisions=None)
    earlier.filter(shown=False).exclude(pk__in=[pk for _, _, pk in stored]).only("pk").delete()
