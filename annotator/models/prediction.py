"""What a model proposed for a sentence."""

from typing import Any

from django.db import models

from annotator.models.packing import unpack
from annotator.models.parser_model import ParserModel
from annotator.models.sentence import Sentence
from annotator.models.stored_tree import StoredTree


class Prediction(StoredTree):
    sentence = models.ForeignKey(Sentence, models.CASCADE, "predictions")
    model = models.ForeignKey(ParserModel, models.CASCADE, "predictions")
    packed_guesses = models.BinaryField()
    shown = models.BooleanField(
        default=False, help_text="An editor may have it open, so a newer one does not delete it."
    )

    def __str__(self) -> str:
        return f"Proposal for sentence {self.sentence_id}"

    @property
    def model_number(self) -> int:
        """Without reading the model's row, which can be large."""
        return ParserModel.objects.values_list("number", flat=True).get(pk=self.model_id)

    @property
    def guesses(self) -> list[dict[str, Any]]:
        """A `WordGuess` for each word, as JSON."""
        return unpack(self.packed_guesses)
