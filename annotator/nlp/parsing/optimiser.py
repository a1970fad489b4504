"""Turns gradients into steps. It touches only the embeddings that a batch used."""

import torch
from torch import Tensor

from annotator.nlp.parsing.network import Network

_EPSILON = 1e-8


class _Adam:
    def __init__(self, weight, r):
        self.weight, self.r = weight, r
        self.mean, self.square = torch.zeros_like(weight), torch.zeros_like(weight)

    def step(self, pace, steps):
        r, gradient = self.r, self.weight.grad
        rate = pace * r.rate
        self.mean.lerp_(gradient, 1 - r.beta1)
        self.square.mul_(r.beta2).addcmul_(gradient, gradient, value=1 - r.beta2)
        size = rate * (1 - r.beta2**steps) ** 0.5 / (1 - r.beta1**steps)
        self.weight.mul_(1 - rate * r.decay).addcdiv_(
            self.mean, self.square.sqrt().add_(_EPSILON), value=-size
        )


class _Whitened:
    def __init__(self, weight, r):
        self.weight, self.r = weight, r
        self.mean = torch.zeros_like(weight)
        self.covariance = weight.new_zeros(weight.shape[1], weight.shape[1])
        self.rows = weight.new_zeros(len(weight), 1)

    def step(self, pace, steps):
        r, gradient = self.r, self.weight.grad
        rate = pace * r.matrix_rate
        if steps < 8 or steps % 4 == 0:
            self.covariance.addmm_(gradient.T, gradient, beta=0.95)
        if steps in (1, 2, 4, 8, 16) or steps % 32 == 0:
            values, vectors = torch.linalg.eigh(
                self.covariance / (self.covariance.trace() + 1e-30) * len(self.covariance)
            )
            self.whitening = vectors * (values.clamp(min=0) + r.damping) ** -r.power @ vectors.T
        self.mean.lerp_(gradient, 1 - r.matrix_beta)
        direction = gradient.lerp_(self.mean, r.matrix_beta) @ self.whitening
        self.rows.lerp_(direction.square().mean(1, keepdim=True), max(0.05, 1 / steps))
        scale = (self.rows + 0.1 * self.rows.mean()).sqrt() + _EPSILON
        self.weight.mul_(1 - rate * r.matrix_decay).addcdiv_(direction, scale, value=-rate)


class Optimiser:
    def __init__(self, network: Network, recipe) -> None:
        self.recipe = recipe
        self.embeddings = network.embeddings
        self.row_squares = torch.zeros(len(self.embeddings), device=network.device)
        self.dense = [
            (
                _Whitened
                if recipe.matrix_rate
                and "weight" in name
                and (recipe.whiten_all or not name.startswith(("taggers", "relations")))
                else _Adam
            )(weight, recipe)
            for name, weight in network.named_parameters()
            if weight is not self.embeddings
        ]
        self.steps = 0

    @torch.no_grad()
    def step(self, pace: float) -> None:
        self.steps += 1
        self._step_rows(pace * self.recipe.embedding_rate)
        for rule in self.dense:
            if rule.weight.grad is not None:
                rule.step(pace, self.steps)
                rule.weight.grad = None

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
