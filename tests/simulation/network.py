"""A platform that keeps its contract and nothing more, with its own record of all that was said."""

import json
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter

from rpbot.model.messages import Channel, Invite, Message, Place
from rpbot.model.platform import Batch, Feed, Stale, Trouble, Unavailable, Undeliverable, Venue
from tests.simulation.timeline import START, require

NAME = "simulated"
LONGEST_LAG = 20  # Seconds for which a message may stay out of sight.
DOWNTIME = 60  # "A minute of failed reads."


def group_place(group):
    return Place(Channel.GROUP, group)


def private_place(account):
    return Place(Channel.PRIVATE, account)


@dataclass(frozen=True)
class Meaning:
    """What a player meant by a message, which the dealer never gets to know."""

    phase: str | None = None
    action: dict | None = None
    bare: bool = False
    yes: bool = False
    talk: bool = False  # It must move nothing.
    grant: tuple[str, int] | None = None  # A staff order: the account, and the chips.


UNSURE, YES, TALK = Meaning(), Meaning(yes=True), Meaning(talk=True)


class Network:
    """The platform's side, which outlives the bot's crashes."""

    def __init__(self, time, roughness):
        self.time = time
        self.roughness = roughness  # Scales the chance that any one call goes wrong.
        self.venue = Venue(NAME, adds_members=time.chance(0.6))
        self.room = time.rng.choice([200, 500, 10_000, 10_000])
        self.accounts = {}  # By handle.
        self.members = {}  # By group.
        self.feeds = {feed: [] for feed in Feed}
        self.sent = {}  # Message and meaning, by id.
        self.sent_by = defaultdict(list)
        self.delivered_at = {}  # By the payload's key.
        self.transcript = []
        self.audience = []  # Called with each dealer message as it is shown.
        self.gaps = defaultdict(list)  # By place; `None` is every place.
        self._read_through = {}
        self._spells = {}  # A lasting fault's end, by its kind and place.

    def post(self, sender, place, text, meaning=UNSURE, **fields):
        if place.channel is Channel.GROUP and self.unlucky("unreadable message", 0.001):
            text, meaning, fields = "", TALK, {"unreadable": "bad signature"}
        message = Message(f"m{len(self.sent)}", place, sender, text, self.time.now, **fields)
        self.feeds[Feed.TIMELINE if place.channel is Channel.TIMELINE else Feed.CHAT].append(message)
        self.sent[message.id] = message, meaning
        self.sent_by[sender].append(message)
        self.transcript.append((self.time.now, f"{message.id} {sender}", place.id, text))

    def show(self, place, text):
        self.time.met["dealer message"] += 1
        self.transcript.append((self.time.now, "dealer", place.id, text))
        for listener in self.audience:
            listener(place, text)

    def is_news(self, message):
        """Whether the dealer must take note: it is from the roster, and not from before the first start."""
        return message.sent_at > START and message.sender in self.accounts.values()

    def places(self):
        return [*map(group_place, self.members), *map(private_place, self.accounts.values())]

    def cast_spell(self):
        time = self.time
        kind = time.pick(
            {"outage": 2, "reads down": 2, "sends down": 2, "rate limit": 2, "no credit": 1, "lag": 4}
            | {"conversation unread": 8, "conversation stuck": 6, "conversation refusing": 6}
        )
        place = time.rng.choice(self.places()) if kind.startswith("conversation") else None
        seconds = time.pick({10: 4, 50: 4, 100: 3, 400: 2, 1500 if place else 200: 2})
        self.suffer(kind, seconds * time.rng.uniform(0.7, 1.3), place)

    def suffer(self, kind, seconds, place=None):
        self._spells[kind, place] = self.time.now + seconds

    def suffers(self, kind, place=None):
        """For how many seconds more."""
        left = self._spells.get((kind, place), 0) - self.time.now
        if left <= 0 or self.time.calm:
            return 0
        self.time.met[kind] += 1
        return left

    def unread(self):
        places = [place for kind, place in self._spells if kind == "conversation unread"]
        return [place for place in places if self.suffers("conversation unread", place)]

    def unlucky(self, kind, probability):
        return self.time.mishap(kind, probability * self.roughness)

    def note_read(self, batch):
        """Keep every stretch of more than a minute in which a conversation went unread."""
        known = self._read_through
        for place in [*batch.ahead, *batch.behind]:
            known.setdefault(place, known.get(None, START))
        known.setdefault(None, START)
        for place, before in known.items():
            if place not in batch.behind:
                through = batch.ahead.get(place, batch.read_through)
                if through - before > DOWNTIME:
                    self.gaps[place].append((before, through))
                known[place] = max(before, through)


class Connection:
    """One process's `Platform`. Its only memory is the notebook."""

    def __init__(self, network, machine, before_send, notebook, meter):
        self.venue = network.venue
        self._network, self._time, self._machine = network, network.time, machine
        self._before_send, self._notebook, self._meter = before_send, notebook, meter

    def look_up(self, handles):
        self._call("reads down")
        return {handle: self._network.accounts[handle] for handle in handles}

    def room(self, place):
        return 140 if place.channel is Channel.TIMELINE else self._network.room

    def poll(self, feed, watch):
        network, time = self._network, self._time
        self._call("reads down")
        self._meter.bill("user_read", ["dealer"])
        cursor = self._notebook.get(feed) or {"through": time.now, "behind": [], "members": {}}
        lag = time.rng.uniform(0, LONGEST_LAG if network.suffers("lag") else 1)
        through = max(cursor["through"], time.now - lag)
        unread = network.unread() if feed is Feed.CHAT else []
        ahead = {place: time.now for place in watch.live if place not in unread and time.chance(0.1)}
        since = {Place(Channel(channel), place): at for channel, place, at in cursor["behind"]}
        messages = self._messages(feed, cursor["through"], since, through, ahead)
        members = {
            group: accounts
            for group, accounts in network.members.items()
            if feed is Feed.CHAT and cursor["members"].get(group) != len(accounts)
        }
        behind = [[place.channel, place.id, since.get(place, cursor["through"])] for place in unread]
        counts = cursor["members"] | {group: len(accounts) for group, accounts in members.items()}
        self._notebook.put(feed, {"through": through, "behind": behind, "members": counts})
        if network.unlucky("failed read", 0.02):
            raise Unavailable(Trouble.NETWORK, "connection reset")
        readable = tuple(message for message in messages if message.place not in unread)
        batch = Batch(through, readable, ahead, frozenset(unread), members)
        if feed is Feed.CHAT:
            network.note_read(batch)
        self._machine.may_crash("after a read")
        return batch

    def _messages(self, feed, cursor, since, through, ahead):
        log, time = self._network.feeds[feed], self._time
        start = bisect_right(log, min([cursor, *since.values()]), key=attrgetter("sent_at"))
        found = []
        if start and self._network.unlucky("repeated message", 0.1):
            seen = log[max(0, start - 30) : start]
            found += [message for message in seen if message.sent_at > START and time.chance(0.2)]
        late = False
        for message in log[start:]:
            if message.sent_at <= since.get(message.place, cursor):
                continue
            if message.sent_at <= ahead.get(message.place, through) or time.chance(0.5):
                found.append(message)
                time.met["reordered message"] += late
            else:
                late = True
                time.met["late message"] += 1
        return found

    def prepare(self, outgoing, key):
        self._machine.may_crash("before a call")
        if self._network.unlucky("failed preparation", 0.003):
            self._time.wait(self._time.rng.uniform(0, 5))
            raise Unavailable(Trouble.NETWORK, "no keys")
        place, invites = outgoing.place, isinstance(outgoing, Invite)
        body = outgoing.account if invites else outgoing.text
        require(len(body) <= self.room(place), "contract", "a message is longer than its room")
        return json.dumps([key, place.channel, place.id, invites, body])

    def send(self, payload):
        network = self._network
        key, channel, place, invites, body = json.loads(payload)
        place = Place(Channel(channel), place)
        self._before_send()
        self._meter.admit("send")
        self._call("sends down")
        if network.suffers("conversation stuck", place) or network.unlucky("failed send", 0.01):
            raise Unavailable(Trouble.NETWORK, "503")
        if key not in network.delivered_at:
            self._deliver(place, invites, body)
            network.delivered_at[key] = self._time.now
        self._machine.may_crash("after a send")
        if network.unlucky("lost answer", 0.02):
            self._time.wait(self._time.rng.uniform(0, 10))
            raise Unavailable(Trouble.NETWORK, "timed out")
        return network.delivered_at[key]

    def _deliver(self, place, invites, body):
        network = self._network
        if network.unlucky("stale send", 0.01):
            raise Stale
        refuses = network.unlucky("refused send", 0.2 if invites else 0.004)
        if refuses or network.suffers("conversation refusing", place):
            raise Undeliverable("403")
        if invites:
            self._time.met["invitation"] += 1
            network.members[place.id] |= {body}
            return
        if place.channel is Channel.PRIVATE:
            wrote_first = any(message.place == place for message in network.sent_by[place.id])
            require(wrote_first, "contract", f"{place.id} was written to without having written")
        network.show(place, body)

    def _call(self, down):
        """The world goes on while a call is on its way."""
        network = self._network
        require(not self._machine.in_transaction, "contract", "a call was made inside a transaction")
        self._machine.may_crash("before a call")
        self._time.wait(self._time.rng.uniform(0.02, 0.3))
        if left := network.suffers("rate limit"):
            raise Unavailable(Trouble.RATE_LIMIT, "429", wait=left)
        if network.suffers("no credit"):
            raise Unavailable(Trouble.NO_CREDIT)
        if network.suffers("outage") or network.suffers(down):
            raise Unavailable(Trouble.NETWORK, "unreachable")
