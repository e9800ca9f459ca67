"""A hand on a server that we did not write, in real time. docs/mastodon.md says what this shows."""

import re
import time

import pytest
from selectolax.lexbor import LexborHTMLParser

from rpbot.platforms.mastodon import connect
from tests.end_to_end.audit import audit
from tests.end_to_end.bots import VirtualBot
from tests.end_to_end.community import MPC, NAMES, Community
from tests.end_to_end.party import Party
from tests.mastodon.snac_server import AsMastodon, running_snac, wait_for

pytestmark = pytest.mark.snac

PLAYERS = ["arin", "doyun"]


class SnacScene:
    """A scene with one table, which is its own group."""

    name = "mastodon"
    now, advance = staticmethod(time.time), staticmethod(time.sleep)

    def __init__(self, users):
        self.users, self.dealer = users, users["harper"]
        self.log_in = self.dealer.log_in

    def connect(self, secrets, notebook, meter):
        return connect(secrets, notebook, meter, session=AsMastodon(self.users.values()))

    def group(self, *_handles):
        return self

    def say(self, handle, text):
        others = [self.users[each] for each in PLAYERS if each != handle]
        last = self._from_dealer(handle)[-1:] or [None]
        self.users[handle].direct([self.dealer, *others], text, parent=last[0])

    def heard(self, handle):
        return [words(post) for post in self._from_dealer(handle) if post["content"].count("mention") > 1]

    def whispered(self, handle):
        return [words(post) for post in self._from_dealer(handle) if post["content"].count("mention") <= 1]

    def _from_dealer(self, handle):
        return [post for post in self.users[handle].mentions() if post["account"]["id"] == self.dealer.id][
            ::-1
        ]


def words(post):
    return re.sub(r"^(@\S+\s+)+", "", LexborHTMLParser(post["content"].replace("<br>", "\n")).text()).strip()


def test_a_barcardi_hand_once_snacs_answers_are_corrected(tmp_path):
    with running_snac(tmp_path / "snac", ["harper", MPC, *PLAYERS]) as users:
        scene = SnacScene(users)
        community = Community(tmp_path, scene, names={handle: NAMES[handle] for handle in PLAYERS})
        with VirtualBot(community, patience=300) as bot:
            bot.until(lambda: bot.link.coverage)
            bot.idle(2)  # snac dates posts to the second, and earlier ones are history.
            party = Party(community, "바카디", PLAYERS, chatty=0.5)
            party.play(bot)
        audit(community, party)
        wait_for(lambda: scene.heard("doyun") == scene.heard(MPC) == party.heard())
        assert len(party.heard()) <= 2 * len(PLAYERS) + 2
        print("\n\n".join(party.heard()))
