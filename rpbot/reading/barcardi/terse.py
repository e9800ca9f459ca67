"""A stake or a side given as a bare command: "미니멈 2잔", "@하퍼 타이", "딜러에 4잔"."""

from typing import Literal

from rpbot.games.barcardi.actions import Action, Bet, Leave, Phase, Pick, Side
from rpbot.model.readings import Doubt, Scene, Unclear
from rpbot.reading.passage import Passage
from rpbot.reading.terse import STAKING, Command, Kinds, cut

_KINDS: Kinds = {
    **STAKING,
    "l": "<terse.bet_label>|<terse.barcardi.label>",
    "v": "<terse.staking>|<terse.barcardi.placing>",
    "D": "<terse.barcardi.dealer>",
    "M": "<terse.barcardi.mpc>",
    "T": "<terse.barcardi.tie>",
    "t": "<terse.barcardi.towards>",
    "A": "<terse.barcardi.all>",
    "m": "<terse.barcardi.minimum>",
    "/": "<terse.barcardi.out_of>",
    "Q": "<terse.barcardi.leave>",
}
_SIDES = {"h": Side.DEALER, "D": Side.DEALER, "M": Side.MPC, "T": Side.TIE}

_LEAD = "[ol,]*"
# The dealer's name is an address unless a particle makes it a side. The word 딜러 needs 님 to be one.
_ADDRESS = "(?P<address>h(?:D?n)?|Dn)(?![ntp])"
_SIDE = "(?P<side>hD?|D|M+|T)n?t*p?"
_STAKE = "(?:1u?/)?(?:[Am]l?p?,?1u?|1u?p?A?|[Am])p?"
_TAIL = "[lvpeg,]*(?:(?<=[veg,])(?:hn?|Dn))?"


def read_terse(passage: Passage, phase: str, scene: Scene) -> Action | Doubt | None:
    command = cut(passage, _KINDS)
    if not command or (amounts := (command := command.without("_")).amounts()) is None:
        return None
    return _pick(command) if phase == Phase.PICK else _bet(command, amounts)


def _side(command: Command, *, stake: str) -> Side | None:
    for body in (f"{_SIDE}[l,]*{stake}", f"{stake}[lve,]*{_SIDE}"):
        if found := command.fits(f"{_LEAD}(?:{_ADDRESS}{_LEAD})?{body}{_TAIL}"):
            return None if _only_calls(command, found.start("side")) else _SIDES[found["side"][0]]
    return None


def _only_calls(command: Command, side: int) -> bool:
    """With no particle, 하퍼 and 딜러님 may be whom the player speaks to, and so may "루시안 님, …"."""
    before, after = command.shape[:side], command.shape[side:]
    if after.lstrip("hDMn").startswith(("t", "p")) or "l" in before:
        return False
    return after.startswith(("h", "Dn", "Mn,"))


def _pick(command: Command) -> Pick | Doubt | None:
    if side := _side(command, stake=f"(?:{_STAKE})?"):
        return Pick(side)
    if command.fits(f"h{_STAKE}[lvpe,]*"):
        return Pick(Side.DEALER)
    if command.fits(f"{_LEAD}{_ADDRESS}{_LEAD}{_STAKE}{_TAIL}"):
        return Doubt(Unclear.SIDE)
    sides = dict.fromkeys(Pick(_SIDES[letter]) for letter in command.shape if letter in "DMT")
    if len(sides) > 1 and command.fits(f"{_LEAD}(?:[DMT]t*(?:1u?)?,?){{2,3}}e?"):
        return Doubt(Unclear.WHICH, tuple(sides))
    return None


def _bet(command: Command, amounts: list[int]) -> Bet | Leave | None:
    lead = f"{_LEAD}(?:{_ADDRESS}{_LEAD})?"
    if command.fits(f"{lead}Qp?[e,]*"):
        return Leave()
    if len(amounts) > 1 and amounts[0] < amounts[1]:
        return None
    if "g" in command.shape and amounts == [1]:  # 한 잔 주세요 asks for a drink.
        return None
    in_words: Literal["all", "min"] = "all" if "A" in command.shape else "min"
    chips = amounts[-1] if amounts else in_words
    calls_first = command.all(",")[:1] == [","]  # "딜러, 4잔", but not "딜러/4잔".
    if calls_first and command.fits(f"{_LEAD}M+,.*"):  # A side or an address: the wider reading knows more.
        return None
    if command.fits(f"{lead}{_STAKE}{_TAIL}|D{_STAKE}g") or (
        calls_first and command.fits(f"D,{_LEAD}{_STAKE}{_TAIL}")
    ):
        return Bet(chips)
    side = None if "g" in command.shape else _side(command, stake=_STAKE)
    return Bet(chips, side) if side else None
