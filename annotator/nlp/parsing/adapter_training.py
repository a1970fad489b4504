"""Trains adapters for the encoder's averaged layers, together with the network that reads them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from annotator.nlp.parsing.adapters import Adapter, packed
from annotator.nlp.parsing.encoder_files import encoder_folder
from annotator.nlp.parsing.encoders import Encoder
from annotator.nlp.parsing.examples import Batch, Example, Numbering
from annotator.nlp.parsing.fitting import Fitting
from annotator.nlp.parsing.model import Model
from annotator.nlp.parsing.recipes import Recipe
from annotator.nlp.parsing.run import Run
from annotator.nlp.parsing.transformer import Layer, Step, Weights
from annotator.nlp.parsing.word_vectors import CutSentence, cut_sentences
from annotator.nlp.treebank.tree import Tree

_RANK = 32
_RATE = 2.5e-4  # four times this does harm
_OUTPUT_PACE = 0.3  # of `up`, as a share of that rate
_LEAST_SPREAD = 0.05  # of an input, so that a nearly constant one is not blown up


@dataclass(frozen=True)
class _Lesson(Example):
    cut: CutSentence | None = None


def lessons(encoder: Encoder, numbering: Numbering, sentences: Sequence[Tree]) -> Iterator[Example]:
    """Examples with the states that the layers below the adapted ones give them."""
    below = replace(encoder, layers=(min(encoder.layers) - 1,), adapters=b"")
    for place, cut in cut_sentences(below, sentences).items():
        yield _Lesson(**vars(numbering.example(sentences[place], None, True)), cut=cut)


def adapted(model: Model, lessons: Sequence[Example], recipe: Recipe, run: Run) -> Model:
    """Train the model's network in place, and return it over its newly adapted encoder."""
    fitting = _AdapterFitting(model, recipe, run)
    fitting.fit(repeat(lessons))
    return fitting.result()


class _Frozen(torch.autograd.Function):
    """A fixed linear layer. With its transpose as a second one, both ways can use 8 bits."""

    @staticmethod
    def forward(context: Any, inputs: Tensor, layer: Step, transpose: Step) -> Tensor:
        context.transpose = transpose
        return layer(inputs)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.transpose(gradients[0]), None, None


class _Trainable(nn.Module):
    """Its inputs are standardised by the first batch, since a few of them dwarf the rest."""

    def __init__(self, layer: Step, transpose: Step, outputs: int, inputs: int) -> None:
        super().__init__()
        self.layer, self.transpose = layer, transpose
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))
        self.shift = nn.Parameter(torch.zeros(outputs))
        self.standard: tuple[Tensor, Tensor] | None = None

    def forward(self, inputs: Tensor) -> Tensor:
        if self.standard is None:
            spread, mean = torch.std_mean(inputs.detach(), 0)
            self.standard = mean, 1 / (spread + _LEAST_SPREAD)
        down, up, shift = self.adapter()
        fixed = _Frozen.apply(inputs, self.layer, self.transpose)
        # The shift rides on a column of ones, which saves a pass over the outputs.
        low = functional.pad(inputs @ down.T, (0, 1), value=1)
        return fixed.addmm_(low, torch.cat([up.T, shift[None]]))

    def adapter(self) -> Adapter:
        assert self.standard
        mean, scale = self.standard
        down, up = self.down * scale, self.up * _OUTPUT_PACE
        return Adapter(down, up, self.shift - up @ (down @ mean))


class _TrainableWeights(Weights):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__(replace(encoder, adapters=b""), encoder_folder(encoder))
        self.trainable: dict[str, _Trainable] = {}

    def linear(self, *names: str, outliers: Sequence[int] = (), after_gelu: bool = False) -> Step:
        layer = super().linear(*names, outliers=outliers, after_gelu=after_gelu)
        weight = self.joined(names, "weight")
        transpose = self.product(weight.T.contiguous(), weight.new_zeros(weight.shape[1]))
        self.trainable[names[0]] = _Trainable(layer, transpose, *weight.shape).to(self.device)
        return self.trainable[names[0]]


class _AdapterFitting(Fitting):
    def __init__(self, model: Model, recipe: Recipe, run: Run) -> None:
        super().__init__(model, recipe, run)
        assert model.encoder
        self.model, self.encoder = model, model.encoder
        weights = _TrainableWeights(self.encoder)
        self.layers = [Layer(weights, n, self.encoder.outliers) for n in self.encoder.layers]
        self.trainable = weights.trainable
        self.weights = [one for part in self.trainable.values() for one in part.parameters()]
        self.adam = torch.optim.AdamW(self.weights, betas=(0.9, 0.98), fused=True)

    def result(self) -> Model:
        adapters = packed({name: one.adapter() for name, one in self.trainable.items()})
        return replace(self.model, encoder=replace(self.encoder, adapters=adapters))

    def _batch(self, examples: Sequence[Example]) -> Batch:
        cuts = [one.cut for one in examples if isinstance(one, _Lesson) and one.cut]
        lengths = [len(cut.states) for cut in cuts]
        joined = np.concatenate([cut.states for cut in cuts])
        states = torch.from_numpy(joined).to(self.network.device).float()
        total = torch.zeros_like(states)
        for layer in self.layers:
            states = layer(states, lengths)
            total = total + states
        texts = (total / len(self.layers)).split(lengths)
        words = [
            torch.segment_reduce(text[1:-1], "mean", lengths=text.new_tensor(cut.sizes).long())
            for text, cut in zip(texts, cuts, strict=True)
        ]
        vectors = functional.pad(nn.utils.rnn.pad_sequence(words, batch_first=True), (0, 0, 1, 0))
        return replace(super()._batch(examples), vectors=vectors)

    def _step(self, examples: Sequence[Example], pace: float) -> None:
        super()._step(examples, pace)
        if nn.utils.clip_grad_norm_(self.weights, 1).isfinite():
            self.adam.param_groups[0]["lr"] = pace * _RATE
            self.adam.step()
        self.adam.zero_grad()
