"""More lines for fitting the odds, made from labelled ones by changes that leave their meaning plain."""

import re
from collections.abc import Iterator
from random import Random

from benchmarks.reading import DEALER, MPC, Line
from rpbot.config import load_settings
from rpbot.reading import Reader
from rpbot.reading.corpus import ANSWER, CORRECTION, GAME_OF_PHASE, RECRUIT, REQUEST, read_line
from rpbot.reading.odds.chances import NoOdds

_IDLE = (
    "웃는다|한숨|고개를 끄덕이며|턱을 괸다|망설이다가|피식 웃으며|어깨를 으쓱한다|목을 가다듬고|"
    "잠시 고민하더니|차를 한 모금 마신다|머리를 쓸어 넘긴다|하품을 한다|창밖을 본다|의자에 등을 기댄다|"
    "안경을 고쳐 쓴다|담배에 불을 붙인다|옷깃을 여민다|술을 들이켠다|눈을 감는다|다리를 꼰다|"
    "손수건으로 땀을 닦는다|사탕을 문다"
)
_STAKING = "칩을 민다|잔을 밀며|칩을 내밀며|칩을 세어 올려놓는다|잔을 앞으로 밀어 놓고|칩을 던진다"
_OF_STAKES = re.compile("최소|최저|미니|판돈|금액|액수|밑돈|시드|참가비|기본|하한|얼마|잔|칩")
_MINIMUMS = (("두 잔", 2), ("2잔", 2), ("네 잔", 4), ("넉 잔", 4), ("4잔", 4), ("여섯 잔", 6), ("6잔", 6))
_GIVING = (
    "최소 {}입니다.",
    "최소는 {}.",
    "미니멈 {}!",
    "{}부터 받아요",
    "판돈은 {}이오.",
    "{}짜리예요",
    "{} 시작",
)
_TICS = ("냥", "멍", "뿅", "용", "곰", "구리", "개굴", "람쥐", "뀨", "삐약", "옹", "꿀", "능", "요")
_NO_STAKE = ({"leave": True}, {"action": "check"}, {"action": "fold"})
_NAMED_LAST = re.compile("(?<![가-힣])(콜|하프|쿼터|풀|따당|삥|맥스)(?=[.!])")


def with_talk(lines: list[Line], random: Random) -> Iterator[Line]:
    """Short moves with somebody's banter after or before them, which must not make them doubtful."""
    for phase in GAME_OF_PHASE:
        of_phase = [line for line in lines if line["phase"] == phase]
        talk = [line["text"] for line in of_phase if line["expect"] == "none"]
        moves = [line for line in of_phase if isinstance(line["expect"], dict) and len(line["text"]) < 20]
        for move in random.sample(moves, len(moves) // 3):
            parts = [move["text"], random.choice(talk)]
            yield move | {"text": "\n".join(parts if random.random() < 0.7 else reversed(parts))}


def with_gestures(lines: list[Line], random: Random) -> Iterator[Line]:
    """Short moves with 지문 that only goes along with them."""
    for line in lines:
        is_short_move = isinstance(line["expect"], dict) and len(line["text"]) < 12
        if line["phase"] in GAME_OF_PHASE and is_short_move and random.random() < 0.6:
            stakes = line["phase"] != "draw" and line["expect"] not in _NO_STAKE and random.random() < 0.35
            parts = [f"({random.choice((_STAKING if stakes else _IDLE).split('|'))})", line["text"]]
            yield line | {"text": " ".join(parts if random.random() < 0.5 else reversed(parts))}


def bets_as_picks(lines: list[Line], random: Random) -> Iterator[Line]:
    """Players repeat their stake when they pick."""
    for line in lines:
        if line["phase"] == "bet" and "pick" in line["expect"] and random.random() < 0.25:
            yield line | {"phase": "pick", "expect": {"pick": line["expect"]["pick"]}}


def stakes_as_wagers(lines: list[Line], random: Random) -> Iterator[Line]:
    """The corpus labels no 바둑이 bet given as an amount, but players word those as they do stakes."""
    rules = Reader(load_settings().words, NoOdds())
    stakes = [line for line in lines if line["phase"] == "bet" and list(line["expect"]) == ["bet"]]
    for stake in random.sample(stakes, len(stakes) // 8):
        line = stake | {"phase": "action", "expect": {"chips": stake["expect"]["bet"]}}
        if read_line(rules, line, dealer=DEALER, mpc=MPC) == line["expect"]:
            yield line


def with_prices(lines: list[Line], random: Random) -> Iterator[Line]:
    """Players copy the price that the dealer's prompt gives with each bet: "콜 2"."""
    wagers = [line for line in lines if line["phase"] == "action" and isinstance(line["expect"], dict)]
    named = [(line, _NAMED_LAST.search(line["text"])) for line in wagers]
    for line, name in random.sample([each for each in named if each[1]], len(wagers) // 20):
        price = f" {random.randint(2, 40)}{random.choice(('', '', '잔'))}"
        yield line | {"text": line["text"][: name.end()] + price + line["text"][name.end() :]}


def moves_as_table_talk(lines: list[Line], random: Random) -> Iterator[Line]:
    """The dealer listens for table words in every message, and a move is seldom one unless it says 정정."""
    rules = Reader(load_settings().words, NoOdds())
    made = [line for line in lines if line["phase"] in GAME_OF_PHASE and isinstance(line["expect"], dict)]
    moves = sorted({line["text"] for line in made if "leave" not in line["expect"]})
    for phase, share in ((REQUEST, 0.08), (CORRECTION, 0.05), (ANSWER, 0.01)):
        for text in (text for text in moves if random.random() < share * (4 if len(text) < 12 else 1)):
            line = {"phase": phase, "text": text, "hosting": random.random() < 0.2, "expect": "none"}
            if read_line(rules, line, dealer=DEALER, mpc=MPC) == "none":
                yield line
    for text in random.sample(moves, len(moves) // 80):
        heading = random.choice(("정정, ", "정정. ", "정정할게요. ", "아, 정정! ", "[정정] "))
        yield {"phase": CORRECTION, "text": heading + text, "expect": {"corrects": True}}


def with_minimums(lines: list[Line], random: Random) -> Iterator[Line]:
    """A post that lacked only its minimum is whole once a sentence gives it."""
    rules = Reader(load_settings().words, NoOdds())
    for line in lines:
        if line["phase"] == RECRUIT and line["expect"] == "ask" and not _OF_STAKES.search(line["text"]):
            offer, (words, chips) = rules.recruitment(line["text"]), random.choice(_MINIMUMS)
            if offer and len(offer.games) == 1:
                text = f"{line['text']} {random.choice(_GIVING).format(words)}"
                yield line | {"text": text, "expect": {"game": offer.games[0], "min": chips}}


def retyped(lines: list[Line], random: Random) -> Iterator[Line]:
    """Without spaces, without punctuation, or with a character's verbal tic."""
    for line in random.sample(lines, len(lines) // 7):
        tic = random.choice(_TICS)
        text = random.choice(
            (
                re.sub(" ", "", line["text"]),
                re.sub(r"(?<=[가-힣])[.,!](?= |$)", "", line["text"]),
                re.sub(r"(?<=[가-힣])[.,!]", " ", line["text"].replace(" ", "")),
                re.sub(r"(?<=[가-힣]다)(?=[.!~]|$)", tic, line["text"]),
            )
        )
        if text != line["text"]:
            yield line | {"text": text}


def variations(lines: list[Line]) -> list[Line]:
    makers = (
        with_talk,
        with_gestures,
        with_minimums,
        bets_as_picks,
        stakes_as_wagers,
        with_prices,
        moves_as_table_talk,
        retyped,
    )
    return [line for make in makers for line in make(lines, Random(0))]
