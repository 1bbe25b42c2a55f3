"""Training a network, and saving it for `cv2.dnn`."""

import time
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor, nn

REPORTS = 25
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()  # twice as fast there, and slow elsewhere


def layer(before: int, after: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    """A convolution whose output is `stride` times smaller, and centred on its input."""
    padding = (dilation * (size - 1) + 2 - stride) // 2
    convolution = nn.Conv2d(before, after, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


def fit(
    network: nn.Module,
    batches: Iterator[tuple[Tensor, ...]],
    loss_of: Callable[..., Tensor],
    steps: int,
    rate: float = 4e-3,
) -> None:
    """A batch is the input and then the targets; `loss_of` takes the output and those targets."""
    network.to(memory_format=torch.channels_last).train()
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.08)
    losses, started = [], time.monotonic()
    for step, (given, *targets) in enumerate(islice(batches, steps), 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
            output = network(given.contiguous(memory_format=torch.channels_last))
        loss = loss_of(output.float(), *targets)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 2)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if len(losses) >= steps / REPORTS:
            minutes, mean = (time.monotonic() - started) / 60, sum(losses) / len(losses)
            print(f"Step {step} of {steps}: loss {mean:.4f} after {minutes:.1f} min", flush=True)
            losses.clear()
    network.eval()


def export(
    network: nn.Module, example: Tensor, out: Path, free_axes: tuple[int, ...] = (0,)
) -> None:
    """The input's `free_axes` may have any length later."""
    axes = {"input": {axis: f"axis{axis}" for axis in free_axes}}
    network.to(memory_format=torch.contiguous_format).eval()
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network,
            (example,),
            out,
            input_names=["input"],
            dynamic_axes=axes,
            opset_version=13,
            dynamo=False,
        )
