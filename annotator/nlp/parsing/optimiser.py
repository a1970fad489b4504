"""Turns gradients into steps. It touches only the embeddings that a batch used."""

import torch
from torch import Tensor

from annotator.nlp.parsing.network import Network

_EPSILON = 1e-8


class Optimiser:
    def __init__(self, network: Network, recipe) -> None:
        self.recipe = recipe
        self.embeddings = network.embeddings
        self.row_squares = torch.zeros(len(self.embeddings), device=network.device)
        self.row_steps = torch.zeros(len(self.embeddings), device=network.device)
        self.dense = [weight for weight in network.parameters() if weight is not self.embeddings]
        self.means = [torch.zeros_like(weight) for weight in self.dense]
        self.squares = [torch.zeros_like(weight) for weight in self.dense]
        self.steps = 0

    @torch.no_grad()
    def step(self, pace: float) -> None:
        self.steps += 1
        self._step_rows(pace * self.recipe.embedding_rate)
        r = self.recipe
        rate = pace * r.rate
        for weight, mean, square in zip(self.dense, self.means, self.squares, strict=True):
            if (gradient := weight.grad) is None:
                continue
            mean.lerp_(gradient, 1 - r.beta1)
            square.mul_(r.beta2).addcmul_(gradient, gradient, value=1 - r.beta2)
            size = rate * (1 - r.beta2**self.steps) ** 0.5 / (1 - r.beta1**self.steps)
            weight.mul_(1 - rate * r.decay).addcdiv_(mean, square.sqrt().add_(_EPSILON), value=-size)
            weight.grad = None

    def _step_rows(self, rate: float) -> None:
        assert self.embeddings.grad is not None
        sparse = self.embeddings.grad.coalesce()
        rows, gradient = sparse.indices()[0], sparse.values()
        beta = self.recipe.row_beta
        squares: Tensor = self.row_squares[rows].lerp_(gradient.square().mean(1), 1 - beta)
        self.row_squares[rows] = squares
        scale = (squares + self.recipe.row_floor * squares.mean()).sqrt() + _EPSILON
        self.embeddings.index_add_(0, rows, gradient * (-rate / scale)[:, None])
        self.embeddings.grad = None
