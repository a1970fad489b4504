"""Turns gradients into steps, by a rule that suits each kind of weight.

torch.optim has neither of the first two rules, and takes seconds to import.
"""

import torch
from torch import Tensor

from annotator.nlp.parsing.network import Network
from annotator.nlp.parsing.recipes import Recipe

_MATRIX_RATE = 4e-3
_EMBEDDING_RATE = 4e-3
_OTHER_RATE = 4e-3
_MOMENTUM = 0.9
_MEMORY = 0.95  # of the running means of squares
_DAMPING = 0.01  # as a share of the mean eigenvalue
_SETTLED_STEPS = 500  # after which the correlations change slowly
_EPSILON = 1e-8
_LABEL_SCORERS = {
    f"{layer}.weight"
    for layer in (
        "taggers.upos",
        "taggers.xpos",
        "morphology.scorer",
        "subtypes.scorer",
        "relations",
    )
}


class Optimiser:
    def __init__(self, network: Network, recipe: Recipe) -> None:
        self.rules = [
            (weight, _rule(name, weight, recipe), recipe.strength_for(name))
            for name, weight in network.named_parameters()
        ]
        self.lowest = network.spelling.bias
        self.steps = 0

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """Apply and clear the gradients. `pace` scales every learning rate."""
        self.steps += 1
        # One overflow would spread to every weight. Whatever it came from, it reaches this one.
        is_finite = self.lowest.grad is None or bool(self.lowest.grad.isfinite().all())
        for weight, rule, strength in self.rules:
            if is_finite and weight.grad is not None:  # the listener may have none
                rule.step(weight, weight.grad, pace * strength, self.steps)
            weight.grad = None


class _Rows:
    """RMSProp with one scale for each embedding. It touches only those that the batch used."""

    def __init__(self, weight: Tensor) -> None:
        self.squares = weight.new_zeros(len(weight), 1)

    def step(self, weight: Tensor, gradient: Tensor, pace: float, steps: int) -> None:
        gradient = gradient.coalesce()
        rows, values = gradient.indices()[0], gradient.values()
        squares = self.squares[rows].lerp_(_row_squares(values), 1 - _MEMORY)
        self.squares[rows] = squares
        direction = values / _scale(squares, floor=0.01)
        weight.index_add_(0, rows, direction, alpha=-pace * _EMBEDDING_RATE)


class _Whitened:
    """Momentum, with the correlations among a matrix's inputs divided out.

    This is Shampoo (Gupta et al., 2018) on one side only, which keeps it to a tenth of a step.
    """

    def __init__(self, weight: Tensor, decay: float, speeds: Tensor) -> None:
        outputs, inputs = weight.shape
        self.decay, self.speeds = decay, speeds  # the second scales the rate of each row
        self.mean = torch.zeros_like(weight)
        self.covariance = weight.new_zeros(inputs, inputs)
        self.whitening = torch.eye(inputs, device=weight.device)
        self.squares = weight.new_zeros(outputs, 1)

    def step(self, weight: Tensor, gradient: Tensor, pace: float, steps: int) -> None:
        rarer = 3 if steps > _SETTLED_STEPS else 1
        if steps < 8 or steps % (4 * rarer) == 0:
            self.covariance.addmm_(gradient.T, gradient, beta=_MEMORY)
        if steps in (2, 8) or steps % (32 * rarer) == 0:
            root = _inverse_root(self.covariance)
            self.whitening = root if root.isfinite().all() else self.whitening
        self.mean.lerp_(gradient, 1 - _MOMENTUM)
        direction = gradient.lerp_(self.mean, _MOMENTUM) @ self.whitening
        self.squares.lerp_(_row_squares(direction), max(1 - _MEMORY, 1 / steps))
        rate = pace * _MATRIX_RATE
        weight.mul_(1 - rate * self.decay)
        weight.addcdiv_(direction, _scale(self.squares, floor=0.1) / self.speeds, value=-rate)


class _Adam:
    def __init__(self, weight: Tensor) -> None:
        self.mean, self.squares = torch.zeros_like(weight), torch.zeros_like(weight)

    def step(self, weight: Tensor, gradient: Tensor, pace: float, steps: int) -> None:
        self.mean.lerp_(gradient, 1 - _MOMENTUM)
        self.squares.lerp_(gradient.square(), 1 - _MEMORY)
        rate = pace * _OTHER_RATE * (1 - _MEMORY**steps) ** 0.5 / (1 - _MOMENTUM**steps)
        weight.addcdiv_(self.mean, self.squares.sqrt().add_(_EPSILON), value=-rate)


def _rule(name: str, weight: Tensor, recipe: Recipe) -> _Rows | _Whitened | _Adam:
    if name == "embeddings":
        return _Rows(weight)
    if "weight" not in name:
        return _Adam(weight)
    speeds = torch.ones_like(weight[:, :1])
    if name in _LABEL_SCORERS:
        # A new label's row starts at zero, and has a long way to go to rival the others.
        speeds[~weight.any(1)] = recipe.new_label_strength / recipe.strength_for(name)
    return _Whitened(weight, recipe.decay, speeds)


def _row_squares(matrix: Tensor) -> Tensor:
    return matrix.square().mean(1, keepdim=True)


def _scale(squares: Tensor, floor: float) -> Tensor:
    """The floor keeps a row with next to no gradient from taking a full step on noise."""
    return (squares + floor * squares.mean()).sqrt() + _EPSILON


def _inverse_root(covariance: Tensor) -> Tensor:
    scaled = covariance / (covariance.diagonal().mean() + 1e-30)
    scaled.diagonal().add_(_DAMPING)
    values, vectors = torch.linalg.eigh(scaled)
    return vectors * values.clamp(min=_DAMPING).rsqrt() @ vectors.T
