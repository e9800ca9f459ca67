"""A hand through each way that X can fail, on virtual time. `audit` checks balances and repeats."""

from itertools import product
from random import Random

import pytest

from rpbot.model.alerts import AlertKind
from rpbot.platforms.x.login import Login, log_in
from tests.end_to_end.audit import CARD, audit
from tests.end_to_end.bots import VirtualBot
from tests.end_to_end.community import NAMES
from tests.end_to_end.party import Party, all_done
from tests.fake_x import DROPPED, EMPTY, ERRORS, LOST, Failure
from tests.x.rig import Operator

pytestmark = pytest.mark.x

PASSING = [401, 402, 429, 500, 503, ERRORS, DROPPED, LOST]
DOYUNS_TURN = r"도윤 님\(보유"


@pytest.fixture
def community(on_virtual_x):
    return on_virtual_x


@pytest.fixture
def x(community):
    return community.scene.server


@pytest.fixture
def bot(community):
    with VirtualBot(community) as bot:
        yield bot


@pytest.fixture
def party(community, bot):
    """A 바카디 hand in which 아린 has bet and 도윤 has been asked to."""
    party = Party(community, "바카디", ["arin", "doyun"])
    party.open()
    party.play_until(bot, DOYUNS_TURN)
    return party


def finish_with(trouble, party, bot):
    """Make trouble after every move, then audit the hand."""
    while not party.is_resting:
        moves = len(party.moves)
        bot.until(lambda moves=moves: party.respond() or len(party.moves) > moves or party.is_resting)
        if not party.is_resting:
            trouble()
    bot.idle(120)
    audit(bot.community, party)
    assert bot.community.alerts() == []


@pytest.mark.parametrize("fault", PASSING)
def test_a_passing_fault_on_each_call_of_a_turn(x, bot, party, fault):
    def trouble():
        for route in ("inbox", "events", "send"):
            x.fail(route, fault, times=2)

    sends = x.requests["send"]
    finish_with(trouble, party, bot)
    assert x.requests["send"] - sends > 3 or fault == LOST  # Three messages; a lost one is found, not resent.


@pytest.mark.parametrize("code", [2, 4, 12], ids=["internal error", "too many messages", "rate limit"])
def test_a_failure_event_is_not_taken_for_a_delivery(x, bot, party, code):
    finish_with(lambda: x.fail("send", Failure(code)), party, bot)


def test_an_expired_token_is_refreshed(x, bot, party):
    finish_with(x.expire_tokens, party, bot)
    assert x.requests["token"] == 3


@pytest.mark.parametrize("status", [None, 400], ids=["failure event", "plain refusal"])
def test_a_stale_key_means_encrypting_again(x, bot, party, status):
    x.quirks.stale_key_status, sends = status, x.requests["send"]
    host = party.scene.users["arin"]
    finish_with(lambda: x.before("send", lambda: host.rotate_key(party.group.chat)), party, bot)
    assert x.requests["send"] - sends == 2 * 3


def test_a_403_on_reads_stops_the_clock_until_it_is_mended(community, x, bot, party):
    x.fail("*", 403, times=None)
    party.respond()
    bot.idle(1800)
    assert community.alerts() == [AlertKind.LOGIN]
    x.mend()
    finish_with(lambda: None, party, bot)


@pytest.mark.parametrize("refusal", [403, Failure(3)], ids=str)
def test_a_refused_prompt_stops_the_table_for_the_organiser(community, x, bot, party, refusal):
    x.fail("send", refusal)
    party.respond()
    bot.idle(1800)
    assert community.alerts() == [AlertKind.UNDELIVERABLE]
    community.rpbot("tables", "resume", 1)
    finish_with(lambda: None, party, bot)


def test_first_cards_that_are_refused_void_the_hand_and_are_shown_to_nobody(community, bot):
    community.scene.users["doyun"].blocks_dealer = True
    party = Party(community, "바둑이", ["arin", "doyun", "sol"])
    party.play(bot)
    export = community.export()
    assert [hand["status"] for hand in export["hands"]] == ["void"]
    assert {who["closing"] for who in export["characters"] if who["name"] in NAMES.values()} == {100}
    assert not CARD.search(" ".join(party.heard()))


@pytest.mark.parametrize("spoil", ["signature", "ciphertext", "key", "plain", "envelope"])
def test_an_unverifiable_bet_is_neither_taken_nor_passed_over(community, bot, spoil):
    party = Party(community, "바카디", ["arin", "doyun"])
    party.open()
    party.take_over(bot, DOYUNS_TURN)
    party.group.say("doyun", "열 잔.", spoil=spoil)
    bot.idle(900)
    assert party.was_told("읽을 수 없는 메시지")
    assert "rpbot doctor" in community.rpbot("tables")
    community.rpbot("tables", "resume", 1)
    finish_with(lambda: None, party, bot)


@pytest.mark.parametrize("mishap", [AlertKind.KEYS, AlertKind.LOGIN], ids=["PIN reset", "app revoked"])
def test_a_hand_waits_for_a_new_login(community, x, bot, party, mishap):
    (x.dealer.reset_pin if mishap is AlertKind.KEYS else x.revoke)()
    party.respond()
    bot.idle(1800)
    assert community.alerts() == [mishap]
    answers = {"Client ID": "", "address": lambda: x.authorize(operator.url), "PIN": x.pin}
    operator, secrets = Operator(answers), community.home.secrets
    log_in(secrets, operator, Login(secrets, session=x.session(), recover=x.recover))
    bot.notice_files()
    finish_with(lambda: None, party, bot)


def test_a_player_who_resets_their_pin_still_gets_their_cards(community, bot):
    party = Party(community, "바둑이", ["arin", "doyun"])
    party.play(bot)
    doyun = community.scene.users["doyun"]
    doyun.reset_pin()
    party.play(bot)
    audit(community, party)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 60))])
def test_both_games_through_every_passing_fault_at_random(community, x, seed):
    rng, handles = Random(seed), list(NAMES)
    reads = ["inbox", "events", "requests"]
    others = ["send", "send", "send", "conversation", "accept", "key_change", "add_member", "public_keys"]
    faults = [*product(reads + others, PASSING), *product(reads, [EMPTY]), ("send", Failure(2))]
    for user in community.scene.users.values():
        user.format = rng.choice(["v0", "v1"])
    x.quirks.links = rng.choice(["sound", None])
    x.quirks.pages_bring_keys = rng.random() < 0.5
    tables = [
        Party(community, game, players, seed=seed, thinking=(0, 20), chatty=0.2)
        for game, players in (("바카디", handles[:4]), ("바둑이", handles[4:]))
    ]

    def needs_restart():
        if rng.random() < 0.2:
            x.fail(*rng.choice(faults))
        return all_done(tables) or rng.random() < 0.01

    with VirtualBot(community):
        for party in tables:
            party.open()
    give_up_at = x.now() + 6 * 3600
    while not all(party.is_resting for party in tables):
        assert x.now() < give_up_at, (community.alerts(), [party.heard()[-1:] for party in tables])
        with VirtualBot(community) as bot:
            bot.until(needs_restart)
    x.mend()
    with VirtualBot(community) as bot:
        bot.idle(120)
    audit(community, *tables)
    assert community.alerts() == []
