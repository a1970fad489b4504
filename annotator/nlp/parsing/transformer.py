"""The lower layers of a pretrained BERT or RoBERTa, with any adapters merged in.

The `transformers` library gives the same numbers, but takes seconds to import, pads its batches
and copies the weights. Here they stay mapped from their file, so all processes share them.
"""

import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor
from torch.nn import functional

from annotator.nlp.parsing.adapters import unpacked
from annotator.nlp.parsing.encoders import Encoder
from annotator.nlp.parsing.quantised import QuantisedLinear, can_quantise
from annotator.nlp.parsing.threads import best_device

Step = Callable[[Tensor], Tensor]


class Weights:
    """Makes the steps of the network from its file."""

    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        stored = safetensors.torch.load_file(folder / "model.safetensors")
        self.stored = {name.removeprefix("roberta."): one for name, one in stored.items()}
        self.device = best_device()
        self.quantised = encoder.quick and can_quantise(self.device)
        self.adapters = unpacked(encoder.adapters)

    def linear(self, *names: str, outliers: Sequence[int] = (), after_gelu: bool = False) -> Step:
        """One layer that gives the outputs of all the named ones, side by side."""
        weight, bias = self.joined(names, "weight"), self.joined(names, "bias")
        if adapter := self.adapters.get(names[0]):
            weight, bias = adapter.applied(weight, bias)
        return self.product(weight, bias, outliers, after_gelu=after_gelu)

    def product(
        self,
        weight: Tensor,
        bias: Tensor,
        outliers: Sequence[int] = (),
        *,
        after_gelu: bool = False,
    ) -> Step:
        if self.quantised:
            return QuantisedLinear(weight, bias, outliers, after_gelu=after_gelu)
        return partial(functional.linear, weight=weight, bias=bias)

    def norm(self, name: str) -> Step:
        weight, bias = (self.joined([f"{name}.LayerNorm"], part) for part in ("weight", "bias"))
        epsilon = self.config["layer_norm_eps"]
        return lambda states: functional.layer_norm(states, weight.shape, weight, bias, epsilon)

    def joined(self, names: Sequence[str], part: str) -> Tensor:
        tensors = [self.stored[f"{name}.{part}"] for name in names]
        return (torch.cat(tensors) if len(tensors) > 1 else tensors[0]).to(self.device)


class Layer:
    def __init__(self, weights: Weights, number: int, outliers: Sequence[int]) -> None:
        name = f"encoder.layer.{number - 1}"
        self.heads = weights.config["num_attention_heads"]
        roles = (f"{name}.attention.self.{role}" for role in ("query", "key", "value"))
        self.roles = weights.linear(*roles, outliers=outliers)
        self.mix = weights.linear(f"{name}.attention.output.dense")
        self.mixed_norm = weights.norm(f"{name}.attention.output")
        self.widen = weights.linear(f"{name}.intermediate.dense", outliers=outliers)
        self.narrow = weights.linear(f"{name}.output.dense", after_gelu=True)
        self.norm = weights.norm(f"{name}.output")

    def __call__(self, states: Tensor, lengths: list[int]) -> Tensor:
        """[piece, width], with texts of these lengths laid end to end."""
        attended = torch.cat([self._attended(text) for text in self.roles(states).split(lengths)])
        states = self.mixed_norm(self.mix(attended).add_(states))
        return self.norm(self.narrow(functional.gelu(self.widen(states))).add_(states))

    def _attended(self, roles: Tensor) -> Tensor:
        query, key, value = roles.view(1, len(roles), 3, self.heads, -1).permute(2, 0, 3, 1, 4)
        attended = functional.scaled_dot_product_attention(query, key, value)
        return attended[0].transpose(0, 1).flatten(1)


class Transformer:
    def __init__(self, encoder: Encoder, folder: Path) -> None:
        weights = Weights(encoder, folder)
        self.device, self.averaged = weights.device, encoder.layers
        self.pieces, positions, segments = (
            weights.stored[f"embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        )
        # RoBERTa numbers its positions from after the padding piece.
        first = 0 if weights.config["model_type"] == "bert" else weights.config["pad_token_id"] + 1
        self.positions = positions[first:] + segments[0]
        self.norm = weights.norm("embeddings")
        self.layers = [
            Layer(weights, number, encoder.outliers) for number in range(1, max(encoder.layers) + 1)
        ]

    @torch.no_grad()
    def states(self, texts: Sequence[Sequence[int]]) -> Sequence[Tensor]:
        """[piece, width] for each text, given as the numbers of its pieces."""
        lengths = [len(text) for text in texts]
        pieces = self.pieces[torch.tensor([piece for text in texts for piece in text])]
        positions = torch.cat([self.positions[:length] for length in lengths])
        states = self.norm((pieces + positions).to(self.device))
        total = torch.zeros_like(states)
        for number, layer in enumerate(self.layers, start=1):
            states = layer(states, lengths)
            if number in self.averaged:
                total += states
        return (total / len(self.averaged)).cpu().split(lengths)
