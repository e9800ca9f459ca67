"""An exchange cannot be undone, so one that accounts for only part of a list of cards is asked back."""

import re
from collections.abc import Sequence

from rpbot.games.badugi.actions import Discard
from rpbot.model.readings import Act, Doubt, Unclear
from rpbot.reading.badugi.cards import HAND
from rpbot.reading.claims import Claim
from rpbot.reading.mood import Verdict
from rpbot.reading.passage import Passage
from rpbot.reading.resolution import Finding

_FIGURE = re.compile("(?<![0-9a-z])(?:10|[1-9])(?![0-9])")
_PLACES = re.compile("(?<![0-9])[1-4](?:[ \n,/.·]{0,2}[1-4]){0,3}(?= ?번)")


def whole_or_asked(passage: Passage, finding: Finding) -> Finding:
    match finding.reading:
        case Act(Discard(thrown)) if thrown:
            claims = finding.claims
            named = [claim for claim in claims if claim.acts and _places(claim)]
            if any(passage.follows(" <terse.badugi.without>(요|)$$$", card.end) for card in named):
                others = tuple(place for place in HAND if place not in thrown)
                return Finding(Doubt(Unclear.WHICH, (Discard(thrown), Discard(others))), claims, is_firm=True)
            if (
                _has_stray_figure(passage, claims)
                or any(_drops_a_place(passage, card, thrown) for card in named)
                or any(_is_left_off(passage, claim, named, thrown) for claim in claims)
                or _may_be_places(passage, named, thrown)
            ):
                return Finding(Doubt(Unclear.CARDS), claims, is_firm=True)
    return finding


def _places(claim: Claim) -> tuple[int, ...]:
    return claim.value.positions if isinstance(claim.value, Discard) else ()


def _may_be_places(passage: Passage, named: Sequence[Claim], thrown: tuple[int, ...]) -> bool:
    """A lone 2, 3 or 4 was taken for a rank, though no other card is named by its face."""
    words = [passage.text[card.start : card.end] for card in named]
    figures = {int(word) for word in words if word in ("2", "3", "4")}
    by_place = all(re.search("^[2-4]$|번|째", word) for word in words)
    return by_place and not figures <= set(thrown)


def _has_stray_figure(passage: Passage, claims: Sequence[Claim]) -> bool:
    """One that is no card, position or count, and has no unit to say what else it is."""
    return any(
        not any(claim.start <= found.start() < claim.end for claim in claims)
        and not passage.follows("<badugi.cards.not_a_rank>", found.end())
        and passage.follows("$|<badugi.cards.as_rank>|<grammar.any_particle>|<grammar.copula>", found.end())
        for found in _FIGURE.finditer(passage.text)
    )


def _drops_a_place(passage: Passage, card: Claim, thrown: tuple[int, ...]) -> bool:
    """As "3, 4번 ♥K" would, read as one card."""
    if passage.between("중|<badugi.cards.right>", card.start, card.end):
        return False
    lists = _PLACES.findall(passage.text, card.start, card.end)
    return any(int(place) not in thrown for place in re.findall("[1-4]", "".join(lists)))


def _is_left_off(passage: Passage, card: Claim, named: Sequence[Claim], thrown: tuple[int, ...]) -> bool:
    """A card that stands in a list with thrown ones, and of which nothing else is said."""
    is_lost = card.value == Doubt(Unclear.NOT_HELD) or not set(_places(card)) <= set(thrown)
    if not is_lost or card.verdict not in (Verdict.TALK, Verdict.WITHDRAWN):
        return False
    return any(
        passage.is_only("<terse.between_cards>", card.end, other.start)
        and passage.clause_at(card.start).segment == passage.clause_at(other.start).segment
        and not passage.clause_at(card.end - 1).stop.strip(" ,/.\n")
        for other in named
    )
