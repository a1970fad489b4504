"""What a model proposed for a sentence."""

from typing import Any

from django.apps import apps
from django.db import models

from annotator.corpora.models.sentence import Sentence
from annotator.corpora.models.stored_tree import StoredTree
from annotator.db.packing import unpack


class Prediction(StoredTree):
    sentence = models.ForeignKey(Sentence, models.CASCADE, "predictions")
    model = models.ForeignKey("ParserModel", models.CASCADE, "predictions")
    packed_guesses = models.BinaryField()
    shown = models.BooleanField(
        default=False, help_text="An editor may have it open, so a newer one does not delete it."
    )

    def __str__(self) -> str:
        return f"Proposal for sentence {self.sentence_id}"

    @property
    def model_number(self) -> int:
        """Without reading the model's row, which can be large."""
        parser_models = apps.get_model("annotator", "ParserModel").objects
        return parser_models.values_list("number", flat=True).get(pk=self.model_id)

    @property
    def guesses(self) -> list[dict[str, Any]]:
        """A `WordGuess` for each word, as JSON."""
        return unpack(self.packed_guesses)
