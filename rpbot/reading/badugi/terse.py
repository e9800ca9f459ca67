"""A bet or an exchange given as a bare command: "콜 2", "교환: 3, 4", "②♥4 ③♥K", "1번 빼고 다"."""

import re

from rpbot.games.badugi.actions import Action, Chips, Discard, DiscardCount, Phase, Wager
from rpbot.model.cards import Card
from rpbot.model.readings import Doubt, Scene, Unclear
from rpbot.reading import numerals
from rpbot.reading.badugi.cards import HAND
from rpbot.reading.badugi.listed import CARD_KINDS, listed_cards
from rpbot.reading.passage import Passage
from rpbot.reading.terse import STAKING, Command, Kinds, cut

_WAGERS = dict(zip("ABCEFGHIJ", Wager, strict=True))
_BETTING: Kinds = {
    **STAKING,
    **{
        letter: f"<badugi.bets.{wager}.names>" + ("|<terse.barcardi.all>" if wager is Wager.MAX else "")
        for letter, wager in _WAGERS.items()
    },
    "l": "<terse.bet_label>|<terse.badugi.label>",
    "D": "<terse.barcardi.dealer>",
}
_DRAWING: Kinds = {
    **CARD_KINDS,
    "c": re.compile("(?:[0-4]|한|두|세|석|네|넉) ?[장개]"),
    "l": "<terse.badugi.draw_label>",
    "t": "<terse.badugi.throwing>",
    "K": "<terse.badugi.kept_label>",
    "k": "<terse.badugi.keeping>",
    "w": "<terse.badugi.without>",
    "z": "<terse.badugi.except>",
    "r": "<terse.badugi.rest>",
    "0": "<terse.badugi.pass>",
    "D": "<terse.barcardi.dealer>",
}
_LEAD = "[ol,]*(?:(?:hD?|D)n?[ol,]*)?"
_CALLED = "(?:[hD]n?)?"
_CARDS = "(?P<cards>[#@RS~](?:[#@RS~&,]*[#@RS~])?)l?p?,?(?P<count>c)?p?"
_THROW = f"[tpeg,]*{_CALLED}"


def read_terse(passage: Passage, phase: str, scene: Scene) -> Action | Doubt | None:
    if phase == Phase.DRAW:
        command = cut(passage, _DRAWING)
        return _draw(passage, command, scene.hand) if command else None
    command = cut(passage, _BETTING)
    return _wager(command.without("_")) if command else None


def _wager(command: Command) -> Wager | Chips | Doubt | None:
    """The price beside a name only repeats the prompt, so the name decides."""
    if (amounts := command.amounts()) is None:
        return None
    name, tail = f"[{''.join(_WAGERS)}]", f"[lvpe,]*{_CALLED}"
    named = tuple(dict.fromkeys(_WAGERS[letter] for letter in command.shape if letter in _WAGERS))
    if command.fits(f"{_LEAD}(?:{name}[lp,]*(?:1u?)?|1u?[p,]*{name}){tail}"):
        return named[0]
    if command.fits(f"{_LEAD}{name}1u?,?{name}(?:1u?)?{tail}"):
        return Doubt(Unclear.WHICH, named) if len(named) > 1 else named[0]
    return Chips(amounts[0]) if command.fits(f"{_LEAD}1u?{tail}") else None


def _draw(passage: Passage, command: Command, hand: tuple[Card, ...]) -> Action | Doubt | None:
    head = f"{_LEAD}(?:t[tleg,]*)?"
    if command.fits(f"{head}0p?[e,]*{_CALLED}") and command.shape != "0":
        return Discard(()) if re.search("[tl]", command.shape) else None
    if command.fits(f"{_LEAD}t[tl,]*r{_THROW}"):
        return Discard(HAND)
    if command.fits(f"{_LEAD}t[tl,]*c{_THROW}"):
        count = _count(command)
        return DiscardCount(count) if 0 < count < len(HAND) else Discard(HAND[:count])
    if command.fits(f"{head}{_CARDS}[z0][e,]*"):  # "1, 2 말고" and "1, 2 패스" do not say which go.
        return Doubt(Unclear.CARDS)
    thrown = command.fits(f"{head}(?:c[t,]*)?{_CARDS}(?:[wz]r+[kK]e*|{_THROW})")
    kept = command.fits(f"{head}{_CARDS}(?:[kK][e,]*(?:r+c?)?|[wz],?r+c?){_THROW}") or command.fits(
        f"{_LEAD}K,*{_CARDS}[e,]*(?:r+{_THROW})?"
    )
    either = command.fits(f"{head}{_CARDS}w[e,]*")
    if not (found := thrown or kept or either):
        return None
    start, end = found.span("cards")
    places = listed_cards(passage, Command(command.shape[start:end], command.words[start:end]), hand)
    if places is None or (kept and isinstance(places, Doubt) and places.options and "p" in command.shape):
        return None  # The 2 of "2만 남기고" is a rank.
    if isinstance(places, Doubt):
        return places if thrown else Doubt(Unclear.CARDS)
    others = tuple(place for place in HAND if place not in places)
    if "c" in command.shape and _count(command) != len(places if thrown or found["count"] else others):
        return Doubt(Unclear.CARDS)
    if either:
        return Doubt(Unclear.WHICH, (Discard(places), Discard(others)))
    return Discard(places if thrown else others)


def _count(command: Command) -> int:
    return numerals.parse(command.all("c")[0][0]) or 0
