"""Fits the reader's odds to `tests/corpus/`. Needs the `fit` extra.

python -m benchmarks.reading_odds    # writes rpbot/reading/odds/weights.npz
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from benchmarks.reading import CORPUS, load
from benchmarks.reading_examples import Example, examples
from benchmarks.reading_variations import variations
from rpbot.reading.odds.chances import WEIGHTS, as_sheet, cue_rows, head_names, numbered
from rpbot.reading.odds.network import Array, Network, Sheet, layer_sizes


class Recipe(NamedTuple):
    members: int = 4
    width: int = 48
    epochs: int = 14
    batch: int = 128
    rate: float = 6e-3
    decay: float = 0.2
    dropout: float = 0.1
    hiding: float = 0.2  # The share of letters that are hidden, so that unknown words do not throw it.
    rarest_pair: int = 16


class Row(NamedTuple):
    cues: Array
    sheet: Sheet
    right: int


def vocabulary(labelled: Sequence[Example], recipe: Recipe) -> tuple[list[str], list[str]]:
    counts = Counter(cue for example in labelled for letter in example.letters.values() for cue in letter)
    cues = [cue for cue, count in counts.items() if count >= (recipe.rarest_pair if _is_pair(cue) else 2)]
    heads = {name for example in labelled for names in head_names(example.ballot) for name in names}
    return sorted(cues), sorted(heads)


def as_rows(labelled: Sequence[Example], cues: list[str], heads: list[str]) -> list[Row]:
    known_cues, known_heads = numbered(cues), numbered(heads)
    return [
        Row(cue_rows(letters.values(), known_cues), as_sheet(ballot, list(letters), known_heads), right)
        for ballot, letters, right in labelled
    ]


def fit_member(rows: list[Row], cues: list[str], recipe: Recipe, seed: int) -> dict[str, Array]:
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    random = Random(seed)
    weights = _first_weights(len(cues) + 1, rows[0].sheet.heads.shape[-1], recipe.width)
    network = Network(weights, torch, partial(_dropout, recipe.dropout))
    hidden_below = recipe.hiding * torch.tensor([0, *map(_hiding, cues)])
    batches = [batch for _ in range(recipe.epochs) for batch in _batches(rows, recipe.batch, random)]
    optimiser = torch.optim.AdamW(weights.values(), weight_decay=recipe.decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, len(batches), pct_start=0.1)
    for batch in batches:
        shown = _padded([row.cues for row in batch])
        shown *= torch.rand(*shown.shape[:2], 1) >= hidden_below[shown]
        letters = functional.embedding_bag(shown.flatten(0, 1), weights["cues"][0], mode="sum", padding_idx=0)
        sheet = Sheet(*map(_padded, zip(*(row.sheet for row in batch), strict=True)))
        scores = network.scores(letters.view(1, *shown.shape[:2], -1), sheet)[0]
        scores = scores.masked_fill(sheet.made_of.sum(-1) == 0, -1e4)
        optimiser.zero_grad()
        functional.cross_entropy(scores, torch.tensor([row.right for row in batch])).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1)
        optimiser.step()
        schedule.step()
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _is_pair(cue: str) -> bool:
    return cue.startswith("pair ")


def _hiding(cue: str) -> float:
    """How much more often than a letter a cue is hidden."""
    if _is_pair(cue):
        return 3
    return 1 if len(cue) == 1 or cue == "spaced" else 0.5 * cue.startswith("jamo ")


def _first_weights(cues: int, heads: int, width: int) -> dict[str, torch.Tensor]:
    weights = {"cues": torch.randn(1, cues, width) * 0.1}
    weights["cues"][:, 0] = 0
    for name, (inputs, outputs) in layer_sizes(width, heads).items():
        weights[name] = (torch.rand(1, inputs, outputs) * 2 - 1) * inputs**-0.5
        weights[f"{name} bias"] = torch.zeros(1, 1, outputs)
    return {name: weight.requires_grad_() for name, weight in weights.items()}


def _dropout(share: float, states: torch.Tensor) -> torch.Tensor:
    return states * (torch.rand_like(states[:, :, :1]) >= share) / (1 - share)


def _batches(rows: list[Row], size: int, random: Random) -> Iterator[list[Row]]:
    """Rows of about one length go together, which spares padding."""
    ordered = sorted(rows, key=lambda row: len(row.cues) + 4 * random.random())
    starts = range(0, len(ordered), size)
    return (ordered[start : start + size] for start in random.sample(starts, len(starts)))


def _padded(arrays: Sequence[Array]) -> torch.Tensor:
    padded = np.zeros((len(arrays), *np.max([array.shape for array in arrays], 0)), arrays[0].dtype)
    for at, array in enumerate(arrays):
        padded[at, : array.shape[0], : array.shape[1]] = array
    return torch.from_numpy(padded)


def packed(members: Sequence[dict[str, Array]], cues: list[str], heads: list[str]) -> dict[str, Array]:
    weights = {name: np.concatenate([m[name] for m in members]).astype(np.float16) for name in members[0]}
    return weights | {"cue names": np.array(cues), "head names": np.array(heads)}


def main() -> None:
    recipe = Recipe()
    lines = [line for path in sorted(CORPUS.rglob("*.jsonl")) for line in load(path)]
    labelled = list(examples([*lines, *variations(lines)]))
    cues, heads = vocabulary(labelled, recipe)
    fit = partial(fit_member, as_rows(labelled, cues, heads), cues, recipe)
    with ProcessPoolExecutor() as pool:
        members = list(pool.map(fit, range(recipe.members)))
    np.savez_compressed(str(WEIGHTS), **packed(members, cues, heads))
    print(f"{len(cues):,} cues from {len(lines):,} lines")


if __name__ == "__main__":
    main()
