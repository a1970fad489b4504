"""The probability of each arc over all trees, by the matrix-tree theorem (Koo et al., 2007)."""

import torch
from torch import Tensor

_FLOOR = 1e-9  # keeps the Laplacian invertible when the network is sure of a cycle


def pinned(scores: Tensor, given: Tensor) -> Tensor:
    """Logits [sentence, position, choice] with only the `given` choice, unless that is < 0."""
    others = given[..., None] != torch.arange(scores.shape[2], device=scores.device)
    return scores.masked_fill(others & (given >= 0)[..., None], -1e9)


def arc_marginals(scores: Tensor, lengths: Tensor, *, several_roots: bool) -> Tensor:
    """Turn logits [sentence, dependent, head] into probabilities; position 0 is the root."""
    positions = torch.arange(scores.shape[1], device=scores.device)
    present = positions < lengths[:, None]
    possible = present[:, 1:, None] & present[:, None] & (positions[1:, None] != positions)
    weights = (scores[:, 1:].softmax(-1).double() + _FLOOR) * possible
    to_root, to_word = weights[..., 0], weights[..., 1:]

    degrees = to_word.sum(-1) + ~present[:, 1:]
    laplacian = torch.diag_embed(degrees + to_root if several_roots else degrees) - to_word
    if not several_roots:
        laplacian[..., 0] = to_root
    # The marginals are the weights times the gradient of the log-determinant.
    gradient = torch.linalg.inv_ex(laplacian).inverse.mT
    if several_roots:
        root_gradient = gradient.diagonal(dim1=1, dim2=2)
    else:
        root_gradient = gradient[..., 0].clone()
        gradient[..., 0] = 0
    word_gradient = gradient.diagonal(dim1=1, dim2=2)[..., None] - gradient

    marginals = torch.zeros_like(scores)
    marginals[:, 1:, 0] = to_root * root_gradient
    marginals[:, 1:, 1:] = to_word * word_gradient
    return marginals.nan_to_num_().clamp_(0, 1)
