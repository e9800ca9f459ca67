import random
import re
from collections import Counter
from itertools import combinations, permutations

import pytest

from rpbot.config.phrases import slots_of
from rpbot.games import GAMES
from rpbot.games.badugi.actions import Chips, Discard, DiscardCount, Wager
from rpbot.games.barcardi.actions import Bet, Leave, Pick, Side
from rpbot.model.cards import RANKS, SUITS, face
from rpbot.model.game import PrivateEvent, Refusal, Turn
from rpbot.speech.narrator import narrator_for
from rpbot.speech.voice import Cast, Name, Voice
from tests.games.tables import Table, random_table, rules_of, settings, stacked

NAMES = ["이솔", "마르첼", "가온", "노아", "민준♥", "R2", "서리", "묘운"]
BARCARDI, BADUGI = narrator_for("barcardi"), narrator_for("badugi")
CARD = re.compile(r"[♠♥♦♣](?:10|[2-9AJQK])")


def cast_of(seats):
    return Cast(tuple(map(Name, NAMES[:seats])), Name("하퍼"), Name("루시안"))


@pytest.fixture
def voice():
    """Always says a line's first variant."""
    return Voice({key: variants[:1] for key, variants in settings().lines.items()}, random.Random(0))


def told(voice, table, step):
    narrator, cast = narrator_for(table.game.key), cast_of(table.setup.players)
    return "\n".join(narrator.event(voice, cast, event, table.balances) for event in step.events)


def spoken(table, steps, voice):
    """Everything said in a hand, with the seat that hears it, or `None` for the group."""
    narrator, cast = narrator_for(table.game.key), cast_of(table.setup.players)
    for turn, seat, step in steps:
        if isinstance(step, Refusal):
            key = f"{table.game.key}.refused.{step.reason}"
            yield seat if turn.private else None, voice.line(key, player=cast.players[seat], **step.details)
            continue
        for event in step.events:
            hearer = event.seat if isinstance(event, PrivateEvent) else None
            yield hearer, narrator.event(voice, cast, event, table.balances)
        if isinstance(table.turn, Turn):
            prompt = narrator.prompt(voice, cast, table.state, table.balances)
            assert all(
                NAMES[seat] in prompt and f"{table.balances[seat]}잔" in prompt for seat in table.turn.seats
            )
            yield None, prompt


@pytest.mark.parametrize("key", GAMES)
def test_random_hands_are_told_in_plain_text_and_leak_no_card(key):
    for seed in range(350):
        table, steps = random_table(key, seed)
        held = {seat: set() for seat in range(table.setup.players)}
        for hearer, text in spoken(table, steps, Voice(settings().lines, random.Random(seed))):
            if table.game.private_cards:
                for seat, cards in enumerate(table.state.cards.hands):
                    held[seat].update(map(face, cards))
            shown = {face(card) for cards in table.game.table_cards(table.state).values() for card in cards}
            assert set(CARD.findall(text)) <= held.get(hearer, shown), (seed, text)
            assert text and not re.search(r"[{}*_`>#]|None|\d \d", text), (seed, text)


@pytest.mark.parametrize("key", GAMES)
def test_the_variants_of_a_line_have_the_same_slots(key):
    lines = {name: variants for name, variants in settings().lines.items() if name.startswith(f"{key}.")}
    assert lines
    assert [name for name, texts in lines.items() if len({frozenset(slots_of(t)) for t in texts}) != 1] == []


def test_a_barcardi_result_gives_cards_nets_balances_and_the_proof(voice):
    table = Table("barcardi", [20, 31, 14, 25])
    table.play(Bet(4, Side.MPC), Bet(5, Side.DEALER), Leave(), Bet(2, Side.TIE))
    assert told(voice, table, table.deal("4C 2S KD 3H 7H AD", secret=b"\xab\xcd")).splitlines()[1:] == [
        "루시안: ♣4 ♦K → 4점, 추가 ♥7 → 1점",
        "딜러: ♠2 ♥3 → 5점, 추가 ♦A → 6점",
        "6 대 1, 딜러의 승리입니다.",
        "이솔 님(루시안 쪽 4잔) −4 → 16잔",
        "마르첼 님(딜러 쪽 5잔, 수수료 1잔) +4 → 35잔",
        "가온 님(불참) → 14잔",
        "노아 님(타이 쪽 2잔) −2 → 23잔",
        "셔플 비밀값 abcd / 솔트 77",
    ]


def test_a_badugi_prompt_stands_alone(voice):
    table = Table("badugi", [40, 50, 36])
    table.deal()
    table.play(Wager.PING)
    assert BADUGI.prompt(voice, cast_of(3), table.state, table.balances).splitlines() == [
        "첫 베팅, 팟 8잔. 마르첼 님(보유 48잔) 차례입니다.",
        "콜 2 · 따당 4 · 쿼터 4 · 하프 6 · 풀 10 · 맥스 48 · 다이",
    ]


def test_a_badugi_showdown_tells_each_pot_and_keeps_the_secret(voice):
    table = Table("badugi", [5, 20, 20])
    table.deal(stacked("4S 3H 2D AC", "6C 7D 8H 8S", "6D 7H 8C TC"))
    table.play(Wager.MAX, Wager.MAX, Wager.CALL)
    text = told(voice, table, table.run_out())
    assert text.splitlines()[-8:] == [
        "이솔 님: ♣A ♦2 ♥3 ♠4 — 골프",
        "마르첼 님: ♣6 ♦7 ♥8 ♠8 — 6, 7, 8 베이스",
        "가온 님: ♦6 ♥7 ♣8 ♣10 — 6, 7, 8 베이스",
        "메인 팟 15잔은 이솔 님께 갑니다.",
        "사이드 팟 30잔은 패가 같아 나눕니다. 마르첼 님 15잔, 가온 님 15잔.",
        "이솔 님 +10 → 15잔",
        "마르첼 님 −5 → 15잔",
        "가온 님 −5 → 15잔",
    ]
    assert b"secret".hex() not in text


def test_every_made_hand_has_its_house_name(voice):
    hands = (list(map(str.__add__, r, s)) for r in combinations(RANKS, 4) for s in permutations(SUITS))
    names = Counter(BADUGI.hand(voice, hand).split(" — ")[1] for hand in hands)
    made = {"5": 48, "6": 240, "7": 480, "8": 840, "9": 1344, "10": 2016, "J": 2880, "Q": 3960, "K": 5280}
    assert names == {"골프": 24, "세컨드": 24, "써드": 24} | {f"메이드 {top}": n for top, n in made.items()}


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("5C AD 3S 2H", "①♣5 ②♦A ③♠3 ④♥2 — 세컨드"),
        ("5C AD 4S 2H", "①♣5 ②♦A ③♠4 ④♥2 — 써드"),
        ("AS TH KH 7D", "①♠A ②♥10 ③♥K ④♦7 — A, 7, 10 베이스"),
        ("5H 2S JS TH", "①♥5 ②♠2 ③♠J ④♥10 — 2, 5 투베이스"),
        ("KS KH KD KC", "①♠K ②♥K ③♦K ④♣K — K 한 장"),
    ],
)
def test_a_hand_is_numbered_and_named(voice, cards, words):
    assert BADUGI.hand(voice, cards.split()) == words


@pytest.mark.parametrize(
    ("narrator", "action", "label"),
    [
        (BARCARDI, Bet(2), "2잔"),
        (BARCARDI, Bet(4, Side.MPC), "루시안에게 4잔"),
        (BARCARDI, Bet("all", Side.TIE), "타이에 올인"),
        (BARCARDI, Bet("min"), "미니멈"),
        (BARCARDI, Pick(Side.DEALER), "딜러"),
        (BARCARDI, Leave(), "이번 판 빠지기"),
        (BADUGI, Wager.HALF, "하프"),
        (BADUGI, Chips(6), "6잔"),
        (BADUGI, Discard((1, 3)), "①③번"),
        (BADUGI, Discard(()), "패스"),
        (BADUGI, DiscardCount(2), "2장"),
    ],
)
def test_labels_for_questions(voice, narrator, action, label):
    assert narrator.action(voice, cast_of(2), action) == label


def test_a_title_names_the_variant(voice):
    titles = [BARCARDI.title(voice, ()), BADUGI.title(voice, ()), BADUGI.title(voice, {"after_morning"})]
    assert titles == ["바카디", "로우바둑이", "에프터모닝 로우바둑이"]


SHARED = [("minimums", [10, 5], "5·10잔"), ("min_players", 3, "3~"), ("max_players", 4, "2~4명")]
IN_FORCE = {
    "barcardi": [
        ("max_bet", 50, "50잔까지"),
        ("bet_seconds", 90, "1분 30초"),
        ("pick_seconds", 45, "45초"),
        ("missed_pick", "lose", "고르지 못하면 건 칩을 잃"),
        ("tie_returns_stakes", True, "고른 분은 건 칩을 돌려받"),
    ],
    "badugi": [
        ("ante_seeds", 3, "시드의 3배"),
        ("pot_includes_call", True, "콜 값까지 넣은 팟"),
        ("max_raises", 4, "4번까지"),
        ("bet_seconds", 120, "2분"),
        ("exchange_seconds", 600, "10분"),
        ("rotate_seats", 0, "순서는 그대로"),
    ],
}


@pytest.mark.parametrize("key", GAMES)
def test_the_rule_sheet_follows_every_setting(voice, key):
    narrator, changes = narrator_for(key), SHARED + IN_FORCE[key]
    assert {setting for setting, *_ in changes} == set(GAMES[key].rules_type.model_fields)
    for setting, value, words in changes:
        assert words in narrator.rule_sheet(voice, rules_of(key, **{setting: value}))
        assert words not in narrator.rule_sheet(voice, rules_of(key))
    assert "5·10잔" in narrator.rules(voice, rules_of(key, minimums=[5, 10]))
