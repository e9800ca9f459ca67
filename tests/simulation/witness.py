"""Checks what is new in the database against the platform's own record. It never writes."""

import json
import math
from collections import defaultdict

from rpbot.dealer.cashier import DEALER
from rpbot.model.messages import Channel, Place
from rpbot.store.hands import Status
from rpbot.store.ledger import purse_of
from rpbot.store.outbox import Delivery
from tests.simulation.books import Books
from tests.simulation.hands import FollowedHand
from tests.simulation.network import NAME
from tests.simulation.phrasebook import CARD, HEX, lines_in
from tests.simulation.privacy import Privacy
from tests.simulation.timeline import require
from tests.simulation.wording import PHASE_OF_PROMPT

_RESULTS = ("barcardi.result.player", "barcardi.result.unpicked", "badugi.result.player")
_CONFIRMATIONS = ("table.confirm.all_in", "table.confirm.large", "table.confirm.guess")
_PAUSES = ("table.paused", "table.call.paused", "table.resumed")


def _squeezed(text):
    """Joining and splitting lines changes only their white space."""
    return "".join(text.split())


class Witness:
    def __init__(self, network, store, characters):
        self.network, self._store, self._db = network, store, store.db
        self._met = network.time.met
        self.accounts = {character.id: account for account, character in characters.items()}
        self._accounts_by_name = {character.name: account for account, character in characters.items()}
        self._purses = {character.name: purse_of(character.id) for character in characters.values()}
        self.books, self.privacy = Books(network, store, characters), Privacy()
        self.live = {}  # Hands in play, by id.
        self.acted = set()  # Messages that have made a move.
        self.digests = defaultdict(set)  # Those that have been shown, by place.
        self.shown_at = {}  # By line, once all of it has been.
        self._unshown = {}  # By line: what is left of it.
        self._last_dealt = {}  # By table.
        self._last_hand = self._last_line = self._changes = 0
        network.audience.append(self._see)

    def catch_up(self):
        """Also before each send, so that no hand can be both begun and dealt between two checks."""
        if self._changes == self._db.total_changes:
            return
        self._changes = self._db.total_changes
        self.books.check()
        hands = self._follow_hands()
        lines = self._db.execute(
            "SELECT id, channel, place, kind, text, queued_at, card_table, hand FROM outbox"
            " WHERE id > ? ORDER BY id",
            (self._last_line,),
        ).fetchall()
        read = [
            (line, lines_in(line[4], *PHASE_OF_PROMPT, *_RESULTS, *_CONFIRMATIONS, *_PAUSES))
            for line in lines
        ]
        for (*_, hand), found in read:
            if hand in hands and hands[hand].asking and any(key in _PAUSES for key, _ in found):
                hands[hand].asking.paused = True
        self._follow_logs(hands)
        for line, found in read:
            self._check_line(*line[:-1], hands.get(line[-1]), found)

    def check_step(self):
        self.catch_up()
        stranded = self._db.execute(
            "SELECT id FROM card_table WHERE is_open AND due_at IS NULL AND state ->> 'pause' IS NULL"
            " AND id NOT IN (SELECT coalesce(card_table, 0) FROM outbox WHERE state IN ('queued', 'packed'))"
        ).fetchall()
        require(not stranded, "unfinished", f"tables {stranded} have no clock and wait for no delivery")

    def check_end(self, people):
        self.catch_up()
        for line, delivered_at in self._db.execute(
            "SELECT id, delivered_at FROM outbox WHERE state = 'delivered' AND kind <> 'invite'"
        ):
            require(
                self.shown_at.get(line, math.inf) <= delivered_at,
                "not shown",
                f"line {line} counts as delivered",
            )
        kept = dict(self._db.execute("SELECT message_id, state FROM inbox"))
        for message, _ in self.network.sent.values():
            expected = "handled" if self.network.is_news(message) else None
            require(kept.get(message.id) == expected, "unfinished", f"message {message.id} is not {expected}")
        for person in people:
            chips = self.books.balances[self._purses[person.name]]
            require(person.told == chips, "told", f"{person.name} was told {person.told}, and has {chips}")
        self._met.update(
            dict(self._db.execute("SELECT 'read as ' || reading, count(reading) FROM inbox GROUP BY 1"))
        )

    def gave_up(self, line):
        found = self._store.outbox.get(line)
        return found is not None and found.state is Delivery.FAILED

    def asked_to_confirm(self, message):
        query = "SELECT 1 FROM inbox WHERE platform = ? AND message_id = ? AND reading = 'to_confirm'"
        return self._db.execute(query, (NAME, message.id)).fetchone() is not None

    def _follow_hands(self):
        query = (
            "SELECT hand.id, place FROM hand JOIN card_table ON card_table.id = card_table WHERE hand.id > ?"
        )
        for number, group in self._db.execute(query, (self._last_hand,)).fetchall():
            hand = self.live[number] = FollowedHand(self, self._store.hands.get(number), group)
            self.privacy.secrets.add(hand.record.secret.hex())
            self._last_hand = max(self._last_hand, number)
        return dict(self.live)

    def _follow_logs(self, hands):
        counts = self._db.execute(
            "SELECT id, status, (SELECT max(number) FROM hand_entry WHERE hand = id)"
            " FROM hand WHERE id IN (SELECT value FROM json_each(?))",
            (str(list(hands)),),
        ).fetchall()
        for number, status, entries in counts:
            hand = hands[number]
            if (entries or 0) > hand.entries:
                self._follow_log(hand)
            if status != Status.LIVE:
                self._end(hand, void=status == Status.VOID)

    def _follow_log(self, hand):
        for at, entry, message in self._db.execute(
            "SELECT at, entry, message_id FROM hand_entry LEFT JOIN inbox ON inbox.id = message"
            " WHERE hand_entry.hand = ? AND number > ? ORDER BY number",
            (hand.record.id, hand.entries),
        ).fetchall():
            hand.follow(at, json.loads(entry), message)
        if hand.dealt:
            self._last_dealt[hand.record.table] = hand

    def _end(self, hand, *, void):
        record, private = hand.record, hand.game.private_cards
        del self.live[record.id]
        self.books.close(record.id, void=void, banked=not private)
        if void and self._store.hands.get(record.id).voided_by == DEALER:
            self._met["void by the dealer"] += 1
            require(not hand.played, "conserved", f"the dealer gave back the bets of hand {record.id}")
        if hand.dealt and not private:
            self.privacy.secrets.discard(record.secret.hex())
        self._met.update(["void hand"] if void else ["hand", record.game, f"{record.setup.players} seats"])
        self._met["showdown"] += private and bool(hand.face_up())

    def _check_line(self, line, channel, place, kind, text, at, table, hand, found):
        place, self._last_line = Place(Channel(channel), place), line
        self.privacy.check_line(place, text, self._last_dealt.get(table))
        self._unshown[line] = _squeezed(text)
        if hand is None or kind != "say":
            return
        if (
            place.channel is Channel.PRIVATE
            and hand.card_lines.get(place.id, 0) is None
            and CARD.search(text)
        ):
            hand.card_lines[place.id] = line
        for key, slots in found:
            if key in PHASE_OF_PROMPT:
                hand.prompted(line)
            elif key in _CONFIRMATIONS and hand.asking:
                hand.asking.confirming[self._accounts_by_name[slots["player"]]] = line, place, at
                self._met[f"{key} in {place.channel}"] += 1
            elif key in _RESULTS:
                self._check_result(hand.record.id, slots)

    def _check_result(self, hand, slots):
        purse, books = self._purses[slots["player"]], self.books
        net = int(slots["net"].replace("−", "-").lstrip("±"))
        held = int(slots["balance"]) in {books.balances[purse], *books.lately[purse]}
        require(held and net == books.nets[hand][purse], "told", f"hand {hand} misstates {slots}")
        self._met["result"] += 1

    def _see(self, place, text):
        """A message must be the next part, never shown before, of the lines that are on their way."""
        rest = _squeezed(text)
        query = "SELECT id FROM outbox WHERE state IN ('queued', 'packed') AND state = 'packed' AND place = ?"
        for (line,) in sorted(self._db.execute(query, (place.id,))):
            unshown = self._unshown[line]
            part, rest = rest[: len(unshown)], rest[len(unshown) :]
            require(unshown.startswith(part), "shown twice", f"line {line}, in {place.id}")
            self._unshown[line] = unshown[len(part) :]
            if unshown and part == unshown:
                self.shown_at[line] = self.network.time.now
        require(not rest, "shown twice", f"a message in {place.id}")
        self.digests[place].update(HEX.findall(text))
