"""Dividing the chips in the middle. `paid` is what each seat has put in over the whole hand."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rpbot.model.game import Seat


class Pot(NamedTuple):
    chips: int
    contenders: tuple[Seat, ...]
    shares: tuple[tuple[Seat, int], ...]  # The winners, and what each takes.


def uncalled(paid: Sequence[int]) -> tuple[Seat, int]:
    """Who has put in the most, and by how much more than anyone else."""
    *_, second, most = sorted(paid)
    return paid.index(most), most - second


def divide(paid: Sequence[int], strengths: Mapping[Seat, int]) -> tuple[Pot, ...]:
    """The main pot and then each side pot. `strengths` holds the seats still in, in seat order."""
    pots = []
    taken = 0
    for level in sorted({paid[seat] for seat in strengths} - {0}):
        chips = sum(min(amount, level) for amount in paid) - taken
        taken += chips
        contenders = tuple(seat for seat in strengths if paid[seat] >= level)
        best = min(strengths[seat] for seat in contenders)
        winners = [seat for seat in contenders if strengths[seat] == best]
        each, odd = divmod(chips, len(winners))
        shares = tuple((seat, each + (place < odd)) for place, seat in enumerate(winners))
        pots.append(Pot(chips, contenders, shares))
    return tuple(pots)


def winnings(pots: Sequence[Pot], seats: int) -> tuple[int, ...]:
    won = [0] * seats
    for pot in pots:
        for seat, chips in pot.shares:
            won[seat] += chips
    return tuple(won)
