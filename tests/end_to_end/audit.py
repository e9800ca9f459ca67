"""Hold the export against what the players said and were told, and both against the house rules."""

import hashlib
import hmac
import re
from collections import Counter

from tests.end_to_end.party import BETS, PICKS

CARD = re.compile(r"[♠♥♦♣](?:10|[2-9AJQK])")
COMMITMENT = re.compile(r"제(\d+)판 덱 봉인\(SHA-256\): ([0-9a-f]{64})")
OUTCOME = re.compile(r"^(\S+) 님(?:\(.*\))? (?:\S+ )?→ (\d+)잔$", re.MULTILINE)
SHOWN = re.compile(r"^(\S+) 님: (.*) — ", re.MULTILINE)
FIRST_CARDS = re.compile("님의 패입니다|드리는 네 장입니다")
SUITS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def audit(community, *parties, granted=()):
    """Every hand finished, on the committed cards, and was paid once. Returns the verified export."""
    export = community.export()
    hands = {hand["hand"]: hand for hand in export["hands"]}
    assert [hand["status"] for hand in hands.values()] == ["finished"] * sum(each.begun for each in parties)
    told = {}
    for party in parties:
        _opening, *parts = COMMITMENT.split("\n".join(party.heard()))
        numbers = [int(number) for number in parts[::3]]
        assert len(set(numbers)) == len(numbers) == party.begun
        told |= zip(numbers, zip(parts[1::3], parts[2::3], strict=True), strict=True)
        logged = [step["message"] for n in numbers for step in hands[n]["log"] if "message" in step]
        assert Counter((each["name"], each["text"]) for each in logged) == Counter(party.moves)

    chips = dict.fromkeys(community.names.values(), community.chips)
    for number, hand in hands.items():
        digest, talk = told[number]
        assert hashlib.sha256(bytes.fromhex(hand["secret"])).hexdigest() == digest
        nets = (_barcardi if hand["game"] == "barcardi" else _badugi)(hand, talk)
        for name, net in nets.items():
            chips[name] += net
        announced = sorted((name, int(balance)) for name, balance in OUTCOME.findall(talk))
        assert announced == sorted((seat["name"], chips[seat["name"]]) for seat in hand["seats"])
    for name, more in granted:
        chips[name] += more
    assert {who["name"]: who["closing"] for who in export["characters"] if who["name"] in chips} == chips
    _check_private_cards(community, hands.values())
    _check_shown_once(community, parties)
    return export


def deck(hand):
    def mark(code):
        return hmac.digest(bytes.fromhex(hand["secret"]), (hand["salt"] + code).encode(), "sha256")

    codes = sorted((rank + suit for rank in "A23456789TJQK" for suit in SUITS), key=mark)
    return [SUITS[suit] + rank.replace("T", "10") for rank, suit in codes]


def _barcardi(hand, talk):
    """Each player's gain, from their own words and the cards that they were shown."""
    assert talk.count(f"셔플 비밀값 {hand['secret']} / 솔트 {hand['salt']}") == 1
    mpc, dealer = (CARD.findall(re.search(rf"^{side}: .*", talk, re.M)[0]) for side in ("루시안", "딜러"))
    dealt = [mpc[0], dealer[0], mpc[1], dealer[1], *mpc[2:], *dealer[2:]]
    assert dealt == deck(hand)[: len(dealt)]
    lead = _score(mpc) - _score(dealer)
    winner = "mpc" if lead > 0 else "dealer" if lead < 0 else "tie"
    nets = {}
    for seat in hand["seats"]:
        words = " ".join(step["message"]["text"] for step in hand["log"] if _is_move_of(step, seat))
        stake = sum(chips for text, chips in BETS.items() if text in words)
        wins = any(text in words and side == winner for text, side in PICKS.items())
        nets[seat["name"]] = {"mpc": stake, "dealer": stake - 1, "tie": 9 * stake}[winner] if wins else -stake
    return nets


def _is_move_of(step, seat):
    return "message" in step and step["message"]["name"] == seat["name"]


def _score(cards):
    return sum(int({"A": 1, "J": 10, "Q": 10, "K": 10}.get(card[1:], card[1:])) for card in cards) % 10


def _badugi(hand, talk):
    """`verify` has judged the pots. The group may have seen only the hands that were shown down."""
    seats, cards = hand["result"]["seats"], deck(hand)
    for index, seat in enumerate(seats):
        assert set(seat["dealt"].split()) == set(cards[index : 4 * len(seats) : len(seats)])
    showing = [seat for seat in seats if hand["result"]["showdown"] and not seat["folded"]]
    shown = {name: set(CARD.findall(text)) for name, text in SHOWN.findall(talk)}
    assert shown == {seat["name"]: set(seat["cards"].split()) for seat in showing}
    assert len(CARD.findall(talk)) == 4 * len(showing)
    assert hand["secret"] not in talk
    assert sum(seat["net"] for seat in seats) == 0
    return {seat["name"]: seat["net"] for seat in seats}


def _check_private_cards(community, hands):
    """Hand by hand, a 1:1 showed all of its own player's cards and no other."""
    seats = [seat for hand in hands if hand["game"] == "badugi" for seat in hand["result"]["seats"]]
    for handle, name in community.names.items():
        before, *by_hand = FIRST_CARDS.split("\n".join(community.scene.whispered(handle)))
        held = [set(CARD.findall(str(seat))) for seat in seats if seat["name"] == name]
        assert [set(CARD.findall(text)) for text in (before, *by_hand)] == [set(), *held]
    assert not CARD.search(community.log())


def _check_shown_once(community, parties):
    """Word for word, players saw just what the dealer wrote for them."""
    seen = [message for party in parties for message in party.heard()]
    seen += [message for handle in community.names for message in community.scene.whispered(handle)]
    written = community.query(
        "SELECT text FROM outbox WHERE kind != 'invite' AND channel != 'timeline' AND state != 'failed'"
    )
    assert Counter(" ".join(seen).split()) == Counter(" ".join(text for (text,) in written).split())
