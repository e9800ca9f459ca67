"""The network: a convolution and an LSTM in each direction, then a score for each mention and each part.

`xp` is NumPy when reading and PyTorch when fitting. Every weight's first axis holds the members of an
ensemble, and the letters' states are laid out as (member, message, letter, width).
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

Array: TypeAlias = Any


class Sheet(NamedTuple):
    """Ballots as numbers. Each array's first axis is the message."""

    present: Array  # (letter, 1): 0 where a message is padded.
    says: Array  # (part, letter): 1 at the end of each mention of the part.
    made_of: Array  # (choice, part)
    heads: Array  # (choice, head): the scores of the whole message that add to a choice.


def layer_sizes(width: int, heads: int) -> dict[str, tuple[int, int]]:
    """The inputs and outputs of each layer."""
    return {
        "neighbours": (3 * width, width),
        "gates": (width, 8 * width),
        "memory": (2 * width, 4 * width),
        "context": (3 * width, width),
        "gist": (width, 2 * width),
        "heads": (2 * width, heads),
        "mention": (width, width),
        "mention in gist": (2 * width, width),
        "commits": (width, 1),
    }


@dataclass(frozen=True, slots=True)
class Network:
    weights: Mapping[str, Array]
    xp: Any
    noise: Callable[[Array], Array] = lambda states: states  # Dropout, when fitting.

    def scores(self, letters: Array, sheet: Sheet) -> Array:
        """(member, message, choice), in log odds."""
        xp, states = self.xp, self._read(self.noise(letters), sheet.present)
        gist = self.noise(xp.amax(self._unit("gist", states) * sheet.present, 2)[:, :, None])
        mentions = (self._layer("mention", states) + self._layer("mention in gist", gist)).clip(0)
        is_unsaid = sheet.says.sum(-1)[..., None] == 0
        parts = xp.log(sheet.says @ xp.exp(self._layer("commits", mentions).clip(-30, 30)) + is_unsaid)
        return (sheet.made_of @ parts + sheet.heads @ self._layer("heads", gist).swapaxes(-1, -2))[..., 0]

    def _read(self, states: Array, present: Array) -> Array:
        xp, seen = self.xp, _normalised(states) * present
        edge = xp.zeros_like(seen[:, :, :1])
        before, after = xp.concatenate([edge, seen[:, :, :-1]], 2), xp.concatenate([seen[:, :, 1:], edge], 2)
        states = states + self.noise(self._unit("neighbours", xp.concatenate([before, seen, after], -1)))
        seen = _normalised(states)
        recalled = self._recall(self._layer("gates", seen) * present)
        return _normalised(states + self.noise(self._unit("context", xp.concatenate([seen, *recalled], -1))))

    def _recall(self, gates: Array) -> tuple[Array, Array]:
        """Both directions step together, as members do. Closed gates keep padding out of the memory."""
        xp, members, width = self.xp, len(gates), gates.shape[-1] // 8
        steps = xp.concatenate([gates[..., : 4 * width], xp.flip(gates[..., 4 * width :], (2,))])
        memory = xp.concatenate([self.weights["memory"][:, :width], self.weights["memory"][:, width:]])
        state = cell = xp.zeros_like(steps[:, :, 0, :width])
        states = []
        for step in xp.moveaxis(steps, 2, 0):
            signed = xp.tanh(step + state @ memory)
            shares = signed[..., width:] * 0.5 + 0.5
            cell = shares[..., :width] * cell + shares[..., width : 2 * width] * signed[..., :width]
            state = shares[..., 2 * width :] * xp.tanh(cell)
            states.append(state)
        both = xp.stack(states, 2)
        return both[:members], xp.flip(both[members:], (2,))

    def _unit(self, name: str, states: Array) -> Array:
        return self._layer(name, states).clip(0)

    def _layer(self, name: str, states: Array) -> Array:
        rows = states.reshape(len(states), -1, states.shape[-1])
        return (rows @ self.weights[name] + self.weights[f"{name} bias"]).reshape(*states.shape[:-1], -1)


def _normalised(states: Array) -> Array:
    return states * ((states * states).sum(-1)[..., None] / states.shape[-1] + 1e-5) ** -0.5
