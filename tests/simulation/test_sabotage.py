"""The simulator can fail: each test breaks the product on purpose, and the right check must notice."""

import logging

import pytest

from rpbot.audit import story
from rpbot.audit.records import Records
from rpbot.dealer import clocks, dealer, turns
from rpbot.dealer.cashier import Cashier
from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.table import Table
from rpbot.dealer.utterance import Utterance
from rpbot.games.badugi.actions import Wager
from rpbot.games.badugi.game import Badugi
from rpbot.model.game import Reason
from rpbot.model.messages import Coverage
from rpbot.model.readings import Act, Doubt, Unclear
from rpbot.runtime.link import Link
from rpbot.store.inbox import Inbox
from rpbot.store.ledger import HOUSE, Ledger
from rpbot.store.outbox import Delivery, Kind, Outbox
from rpbot.store.parcels import Parcel, Parcels
from tests.simulation.evening import Evening, play_evening
from tests.simulation.timeline import Violation

pytestmark = pytest.mark.simulation

SABOTAGES = []


def breaks(owner, name, caught_as, hands=20):
    """The function replaces `owner.name`, and is given the real one first."""

    def register(broken):
        SABOTAGES.append(pytest.param(owner, name, broken, caught_as, hands, id=broken.__name__))
        return broken

    return register


@breaks(Cashier, "_post", "conserved: the ledger is not what the organisers did")
def a_grant_mints_an_extra_chip(real, cashier, who, chips, reason, cause):
    real(cashier, who, chips + (reason is Reason.GRANT), reason, cause)


@breaks(Ledger, "post", "conserved: .* hand")
def a_void_pays_the_house(real, ledger, source, target, chips, reason, cause):
    robbed = reason is Reason.VOID and source != HOUSE
    return real(ledger, source, HOUSE if robbed else target, chips, reason, cause)


@breaks(Ledger, "chips", "below zero")
def players_get_credit(real, ledger, character):
    ledger._db.execute("PRAGMA ignore_check_constraints = ON")
    return real(ledger, character) + 10


@breaks(Inbox, "add", "acted twice")
def a_repeated_message_is_played_again(real, inbox, platform, message, character):
    query = "UPDATE inbox SET state = 'waiting' WHERE message_id = ? AND reading = 'staff_order'"
    inbox._db.execute(query, (message.id,))
    real(inbox, platform, message, character)


@breaks(Inbox, "finish", "acted twice: message")
def a_move_is_not_marked_as_handled(real, inbox, message, handling, **outcome):
    if outcome["reading"] != "action":
        real(inbox, message, handling, **outcome)


@breaks(Utterance, "read_as", "misread")
def a_check_is_read_as_a_fold(real, message, state):
    reading = real(message, state)
    return Act(Wager.FOLD, bare=True) if reading == Act(Wager.CHECK, bare=True) else reading


@breaks(Utterance, "read_as", "misread")
def a_guess_is_played_unasked(real, message, state):
    reading = real(message, state)
    is_guess = isinstance(reading, Doubt) and reading.reason is Unclear.MEANT
    return Act(reading.options[0], bare=False) if is_guess else reading


@breaks(Parcels, "get", "shown twice")
def a_retry_is_a_new_message(real, parcels, platform, place):
    parcel = real(parcels, platform, place)
    return parcel and Parcel(parcel.pieces)


@breaks(Outbox, "queue", "not shown", hands=1)
def asides_count_as_delivered_unsent(real, outbox, platform, place, kind, text, at, **links):
    line = real(outbox, platform, place, kind, text, at, **links)
    if kind is Kind.ASIDE:
        outbox.mark(line, Delivery.DELIVERED, at)
    return line


@breaks(Table, "whisper", "leak: cards were said in group")
def cards_go_to_the_group(_real, table, _to, text):
    return table.say(text)


@breaks(Table, "whisper", "leak: cards were said in account")
def cards_go_to_the_first_seat(real, table, _to, text):
    return real(table, table.characters(table.state.players)[0], text)


@breaks(Table, "whisper", "leak: cards are in the log")
def cards_are_logged(real, table, to, text):
    logging.getLogger("rpbot.dealer").debug(text)
    return real(table, to, text)


@breaks(Badugi, "table_cards", "leak: cards are in the overview")
def organisers_see_live_hands(_real, _game, state):
    return dict(enumerate(state.cards.hands)) if hasattr(state, "cards") else {}


@breaks(story, "without_live_secret", "leak: a secret is in the export", hands=5)
def a_live_secret_is_exported(_real, hand):
    return hand


@breaks(Coverage, "read_since", "lost turn: .* across downtime")
def clocks_run_through_downtime(_real, _coverage, _place):
    return 0.0


@breaks(clocks, "started_at", "lost turn: .* cut short")
def clocks_start_early(real, table, clock):
    start = real(table, clock)
    return start and start - 1


@breaks(turns, "_is_binding", "lost turn: .* ignored")
def some_actions_are_dropped(real, message):
    return real(message) and message.hearing.message.id % 10


@breaks(Table, "unsent", "commitment")
def the_deal_does_not_wait(real, table, line):
    return real(table, line) and not (table.state.progress and line == table.progress.commitment_line)


@breaks(dealer, "hear", "exception: KeyError")
def a_message_is_set_aside(real, hearing):
    return {}["bug"] if hearing.text == "한 판 더" else real(hearing)


@breaks(clocks, "due_at", "unfinished: .* no clock")
def a_table_forgets_its_deadline(real, table):
    return None if table.state.progress else real(table)


@breaks(LiveHand, "balances", "told: hand")
def results_misstate_balances(real, hand):
    return tuple(chips + 1000 * (hand.turn is None and bool(hand._entries)) for chips in real(hand))


@breaks(Hearing, "reply", "told: .* was told", hands=1)
def a_balance_is_misstated(real, hearing, key, **slots):
    real(hearing, key, **({"chips": slots["chips"] + 1} if key == "balance" else slots))


@breaks(Records, "_transfer", "export", hands=1)
def the_export_misstates_a_transfer(real, records, moved):
    return real(records, moved) | {"chips": moved.chips + 1}


@breaks(Link, "_read", "contract: .* inside a transaction")
def reading_holds_the_database(real, link, read_now):
    with link.store.transaction():
        real(link, read_now)


@pytest.mark.parametrize(("owner", "name", "broken", "caught_as", "hands"), SABOTAGES)
def test_a_broken_product_is_caught(monkeypatch, owner, name, broken, caught_as, hands):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments, **named: broken(real, *arguments, **named))
    with pytest.raises(Violation, match=f"^{caught_as}"):
        for seed in range(20):
            Evening(seed).play(hands)


def test_a_failure_names_the_seed_that_replays_it(monkeypatch):
    monkeypatch.setattr(Table, "whisper", lambda table, _to, text: table.say(text))
    _, failure = play_evening(7)
    assert failure.startswith("leak") and "--replay 7 " in failure
