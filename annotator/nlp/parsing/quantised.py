"""A linear layer that multiplies in 8 bits, which on a CPU takes half the time."""

import platform
from collections.abc import Sequence

import torch
from torch import Tensor

# Without VNNI, a processor adds pairs of products in 16 bits; 7-bit weights cannot overflow them.
_LARGEST_WEIGHT = 63
_LEAST_GELU = -0.17
_GELU_ZERO, _SIGNED_ZERO = 24, 128  # the byte that stands for zero


def can_quantise(device: torch.device) -> bool:
    on_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return device.type == "cpu" and on_x86 and torch.backends.mkldnn.is_available()


class QuantisedLinear:
    """Each row has its own scale, so a piece's result does not depend on the rest of its batch.

    The `outliers` among the inputs stay in 32 bits, as in LLM.int8 (Dettmers et al., 2022).
    """

    def __init__(
        self, weight: Tensor, bias: Tensor, outliers: Sequence[int] = (), *, after_gelu: bool
    ) -> None:
        self.bias, self.after_gelu = bias.clone(), after_gelu
        self.outliers = torch.tensor(outliers, dtype=torch.long)
        self.outlier_weight = weight[:, self.outliers].T.contiguous()
        weight = weight.index_fill(1, self.outliers, 0)
        self.scales = weight.abs().amax(1).clamp(min=1e-12) / _LARGEST_WEIGHT
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        rounded = weight.div_(self.scales[:, None]).round_().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(rounded, None)

    def __call__(self, inputs: Tensor) -> Tensor:
        """[row, output] for [row, input]."""
        exact = self.bias
        if len(self.outliers):
            exact = torch.addmm(self.bias, inputs[:, self.outliers], self.outlier_weight)
            inputs = inputs.index_fill(1, self.outliers, 0)
        if self.after_gelu:
            zero = _GELU_ZERO
            steps = (inputs.amax(1, keepdim=True) / (255 - zero)).clamp_(min=-_LEAST_GELU / zero)
        else:
            zero = _SIGNED_ZERO
            steps = (inputs.abs().amax(1, keepdim=True) / (255 - zero)).clamp_(min=1e-12)
        # By way of int16, because that conversion is vectorised.
        rounded = (inputs / steps).add_(zero + 0.5).to(torch.int16).to(torch.uint8)
        product = torch.ops.onednn.qlinear_pointwise(
            *(rounded, 1.0, zero),
            *(self.packed, self.scales, self.zeros),
            *(None, 1.0, 0, torch.float32, "none", [], ""),
        )
        return torch.addcmul(exact, product, steps, out=product)
