"""`kill -9` at any moment costs nobody a chip, a card or a turn."""

import time
from collections import Counter
from random import Random
from threading import Timer

import pytest

from tests.contract.scenes import XScene
from tests.end_to_end.audit import audit
from tests.end_to_end.bots import RealBot
from tests.end_to_end.community import HANDLES, NAMES, Community
from tests.end_to_end.party import Party, all_done

pytestmark = pytest.mark.x

# The bot mostly waits, so a timer alone would seldom catch it at work. Each is a call, and the longest delay.
MOMENTS = {
    "X has a message, and the bot has no answer": ("send", 0),
    "while recording a delivery": ("send", 0.02),
    "while playing what it read": ("events", 0.05),
    "at any time": ("inbox", 0.6),
}


def doom(bot, moment, rng):
    route, longest = MOMENTS[moment]
    timer = Timer(rng.uniform(0, longest), bot.process.kill)
    bot.scene.server.after(route, timer.start if longest else bot.kill)


@pytest.mark.parametrize("kills", [4, pytest.param(200, marks=pytest.mark.soak)])
def test_every_hand_finishes_on_its_committed_cards_and_is_paid_once(tmp_path, kills):
    rng, handles = Random(kills), list(NAMES)
    with XScene(HANDLES, time.time) as scene:
        community = Community(tmp_path, scene, chips=1000)
        community.set("running", daily_budget=1000)
        with RealBot(community) as bot:
            tables = [Party(community, "바카디", handles[:4]), Party(community, "바둑이", handles[4:])]

            def is_dead():
                for party in tables:
                    party.respond()
                    if party.is_resting:
                        party.open()
                return bot.process.poll() is not None

            bot.until(lambda: is_dead() or all(party.moves for party in tables))
            for moment in rng.sample(list(MOMENTS) * (kills // len(MOMENTS)), kills):
                doom(bot, moment, rng)
                bot.until(is_dead)
                assert bot.process.returncode != 0
                bot.start()
            bot.until(lambda: all_done(tables))
            bot.catch_up()

        export = audit(community, *tables)
        assert not any("expire" in step for hand in export["hands"] for step in hand["log"])
        assert community.alerts() == []
        assert "Traceback" not in bot.console() and "ERROR" not in community.log()
        games = Counter(hand["game"] for hand in export["hands"])
        moves = sum(len(party.moves) for party in tables)
        print(
            f"\n{kills} kills, hands {dict(games)}, {moves} moves, {scene.server.billed['chat_send']} sends"
        )
