"""What simulated players type, and what they mean by it."""

from tests.simulation.network import TALK, UNSURE, Meaning

PHASE_OF_PROMPT = {
    "barcardi.prompt.bet": "bet",
    "barcardi.prompt.pick": "pick",
    "badugi.prompt.bet": "action",
    "badugi.prompt.exchange": "draw",
}
BANTER = ("오늘 날씨가 참 좋네요.", "ㅋㅋㅋ 긴장된다", "(의자에 등을 기댄다.)", "다들 표정이 왜 그래?", "🙂")
MUMBLING = "(웅얼거린다) "  # The simulated reader can only guess at what follows this.
QUESTIONS = ("잔액", "잔액", "규칙", "누구 차례예요?")

SIDES = {"딜러": "dealer", "MPC": "mpc", "타이": "tie"}
_WAGERS = {  # With how often each is chosen.
    "체크": ("check", 12),
    "콜": ("call", 14),
    "다이": ("fold", 5),
    "삥": ("ping", 3),
    "따당": ("double", 1),
    "쿼터": ("quarter", 1),
    "하프": ("half", 2),
    "풀": ("full", 1),
    "맥스": ("max", 1),
}
_UNCLEAR = {
    "bet": ("두세 잔 걸게.", "-3잔", "0잔", "2.5잔", "1e3잔", "1잔", "9999잔", "적당히 걸게요.", "딜러"),
    "pick": ("딜러 아니면 타이.", "저쪽에 걸게요.", "4잔"),
    "action": ("레이즈", "콜 아니면 다이.", "9999잔", "체크", "삥", "따당", "풀"),
    "draw": ("두 장 바꿀게요.", "5번", "콜", "바꿀게요."),
}
_PLAIN = {
    "bet": ("이번 판은 빠질게요.", {"leave": True}),
    "pick": ("딜러", {"pick": "dealer"}),
    "action": ("다이", {"action": "fold"}),
    "draw": ("패스", {"discard": []}),
}


def unclear(time, phase):
    return time.rng.choice(_UNCLEAR[phase]), UNSURE


def plain(phase):
    """An answer that is never refused."""
    text, action = _PLAIN[phase]
    return text, Meaning(phase, action, bare=True)


def action(time, phase, prompt, cards, prose):
    """`prompt` holds the slots of the prompt being answered."""
    text, meant = {"bet": _bet, "pick": _pick, "action": _wager, "draw": _draw}[phase](time, prompt, cards)
    if prose:
        text = time.rng.choice(["(잔을 만지작거리며) 좋아, {}.", "오늘은 느낌이 좋네. {}!"]).format(text)
    return text, Meaning(phase, meant, bare=not prose)


def mumbled(time, phase, prompt, cards):
    """It must move nothing without a yes."""
    text, _ = action(time, phase, prompt, cards, prose=False)
    return MUMBLING + text, TALK


def _bet(time, prompt, _cards):
    minimum, balance = int(prompt.get("minimum", 2)), int(prompt.get("balance", 2))
    if time.mishap("all-in", 0.08):
        return "올인", {"bet": "all"}
    chips = time.rng.randint(minimum, max(minimum, min(balance, 60) if time.chance(0.3) else minimum + 3))
    if time.chance(0.5):
        return f"{chips}잔", {"bet": chips}
    side = time.rng.choice(list(SIDES))
    return f"{side}에 {chips}잔", {"bet": chips, "pick": SIDES[side]}


def _pick(time, _prompt, _cards):
    side = time.rng.choice(list(SIDES))
    return side, {"pick": SIDES[side]}


def _wager(time, prompt, _cards):
    offered = {name: weight for name, (_, weight) in _WAGERS.items() if name in prompt.get("bets", "")}
    name = time.pick(offered or {"콜": 1})
    return name, {"action": _WAGERS[name][0]}


def _draw(time, _prompt, cards):
    positions = sorted(time.rng.sample(range(1, 5), time.rng.randint(0, 4)))
    if not positions:
        return "패스", {"discard": []}
    if len(cards) == 4 and time.chance(0.3):
        # They may be the cards of a moment ago, so which positions they stand for is unsure.
        return " ".join(cards[position - 1] for position in positions) + " 버릴게요", None
    return ", ".join(f"{position}번" for position in positions), {"discard": positions}
