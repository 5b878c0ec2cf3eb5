"""Trains one translator in Kreyon and in PyTorch, from the same weights on the same batches.

Run it from the repository's root, after `kreyon data prepare`. It prints loss per step and tokens a second.
"""

import csv
import json
import re
import statistics
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

RECIPE = Path(__file__).with_suffix(".toml")
SETTINGS = tomllib.loads(RECIPE.read_text())
SHAPE, SCHEDULE = SETTINGS["translator"], SETTINGS["schedule"]
WIDTH, HEADS = SHAPE["width"], SHAPE["heads"]
BOUNDARY = 0

Part = list[dict[str, list[int]]]
# The loss and the tokens a second at each validation step.
Readings = list[tuple[float, float]]


class Packed:
    """Sentences end to end. Only attention sees them padded."""

    def __init__(self, sentences: list[list[int]]) -> None:
        self.tokens = torch.tensor([token for sentence in sentences for token in sentence])
        lengths = torch.tensor([len(sentence) for sentence in sentences])
        self.is_token = torch.arange(int(lengths.max())) < lengths[:, None]
        self.places = self.is_token.flatten().nonzero()[:, 0]
        self.positions = self.places % self.is_token.shape[1]

    def padded(self, rows: Tensor) -> Tensor:
        spread = rows.new_zeros(self.is_token.numel(), rows.shape[1]).index_copy(0, self.places, rows)
        return spread.view(*self.is_token.shape, -1, WIDTH // HEADS).transpose(1, 2)

    def padding_bias(self) -> Tensor:
        return torch.where(self.is_token, 0.0, -1e9)[:, None, None, :]

    def own_bias(self, sees_ahead: bool) -> Tensor:
        positions = torch.arange(self.is_token.shape[1])
        ahead = positions - positions[:, None]
        bias = -0.5 / 4.0 ** torch.arange(HEADS)[:, None, None] * ahead.abs() + self.padding_bias()
        return bias if sees_ahead else bias.masked_fill(ahead > 0, -1e9)


def normalized(hidden: Tensor) -> Tensor:
    return functional.rms_norm(hidden, [WIDTH], eps=1e-5)


def embedded(table: Tensor, text: Packed) -> Tensor:
    angles = text.positions[:, None] * 1000.0 ** (-torch.arange(0, WIDTH, 2) / WIDTH)
    waves = torch.stack([angles.sin(), angles.cos()], 2).flatten(1)
    return waves + functional.embedding(text.tokens, table) * WIDTH**0.5


def attended(
    weights: Iterator[Tensor], hidden: Tensor, text: Packed, bias: Tensor, other: tuple[Tensor, Packed] | None = None
) -> Tensor:
    normed = normalized(hidden)
    memory, seen = other or (normed, text)
    queries = text.padded(functional.linear(normed, next(weights)))
    keys, values = seen.padded(functional.linear(memory, next(weights))).chunk(2, 1)
    mixed = functional.scaled_dot_product_attention(queries, keys, values, bias)
    rows = mixed.transpose(1, 2).reshape(-1, WIDTH).index_select(0, text.places)
    return hidden + functional.linear(rows, next(weights))


def fed(weights: Iterator[Tensor], hidden: Tensor) -> Tensor:
    wide = functional.linear(normalized(hidden), next(weights)).relu_()
    return hidden + functional.linear(wide, next(weights))


def summed_loss(parameters: list[Tensor], part: Part) -> Tensor:
    weights = iter(parameters)
    table, gain = next(weights), next(weights)
    sources, targets = (Packed([example[side] for example in part]) for side in ("source", "target"))
    hidden, around = embedded(table, sources), sources.own_bias(sees_ahead=True)
    for _ in range(SHAPE["encoder_layers"]):
        hidden = fed(weights, attended(weights, hidden, sources, around))
    memory = normalized(hidden), sources
    hidden, back = embedded(table, targets), targets.own_bias(sees_ahead=False)
    for _ in range(SHAPE["decoder_layers"]):
        hidden = attended(weights, hidden, targets, back)
        hidden = fed(weights, attended(weights, hidden, targets, sources.padding_bias(), memory))
    following = torch.tensor([token for example in part for token in [*example["target"][1:], BOUNDARY]])
    logits = functional.linear(normalized(hidden) * gain, table)
    return functional.cross_entropy(logits, following, reduction="sum", label_smoothing=SCHEDULE["label_smoothing"])


def pytorch(stored: list[dict[str, Any]], batches: list[list[Part]], in_bfloat16: bool) -> Readings:
    parameters = [torch.tensor(one["values"]["Float"]).view(one["shape"]).requires_grad_() for one in stored]
    groups = [
        {"params": [values for values in parameters if values.dim() == rank], "weight_decay": decay}
        for rank, decay in ((1, 0.0), (2, SCHEDULE["weight_decay"]))
    ]
    optimizer = torch.optim.AdamW(groups, SCHEDULE["learning_rate"], betas=(0.9, 0.98), fused=True)
    steps, warmup = SCHEDULE["steps"], SCHEDULE["warmup_steps"]
    rates = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(1, (step + 1) / warmup, (steps - step) / (steps - warmup))
    )
    readings, timed_tokens, timed_from = [], 0, time.perf_counter()
    for done, parts in enumerate(batches, 1):
        tokens, batch_loss = sum(len(example["target"]) for part in parts for example in part), 0.0
        for part in parts:
            with torch.autocast("cpu", enabled=in_bfloat16):
                loss = summed_loss(parameters, part) / tokens
            torch.autograd.backward(loss)
            batch_loss += loss.item()
        optimizer.step()
        optimizer.zero_grad()
        rates.step()
        timed_tokens += tokens
        if done % SCHEDULE["validate_every"] == 0:
            readings.append((batch_loss, timed_tokens / (time.perf_counter() - timed_from)))
            timed_tokens, timed_from = 0, time.perf_counter()
    return readings


def cargo_run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["cargo", "run", "-q", "--release", *arguments], capture_output=True, text=True, check=True)


def kreyon() -> Readings:
    with tempfile.TemporaryDirectory() as run:
        progress = cargo_run("--", "train", RECIPE, "--run", run).stderr
        log = csv.DictReader(Path(run, "log.tsv").read_text().splitlines(), delimiter="\t")
    paces = re.findall(r"(\d+) tokens/s", progress)
    return [(float(row["training_loss"]), float(pace)) for row, pace in zip(log, paces, strict=True)]


def main() -> None:
    stored, batches = json.loads(cargo_run("--example", "training-inputs", RECIPE).stdout)
    results = {"Kreyon": kreyon(), "PyTorch, float32": pytorch(stored, batches, in_bfloat16=False)}
    # Elsewhere bfloat16 is emulated, and far slower.
    if torch.cpu._is_avx512_bf16_supported():
        results["PyTorch, bfloat16"] = pytorch(stored, batches, in_bfloat16=True)
    print(f"PyTorch {torch.__version__}, {torch.get_num_threads()} threads")
    for name, readings in results.items():
        losses, paces = zip(*readings, strict=True)
        speed = f"{statistics.median(paces):.0f} tokens/s ({min(paces):.0f} to {max(paces):.0f})"
        print(f"{name:18} {speed}; loss", *(f"{loss:.3f}" for loss in losses))


if __name__ == "__main__":
    main()
