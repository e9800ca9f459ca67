"""A dealer whose reads and deliveries the test decides, so that it can delay or lose either."""

from datetime import datetime
from itertools import count
from random import Random
from zoneinfo import ZoneInfo

from rpbot.config import load_settings
from rpbot.dealer import Chance, Dealer
from rpbot.dealer.cashier import Cashier
from rpbot.dealer.organiser import Organiser
from rpbot.dealer.overview import open_tables
from rpbot.model.messages import Channel, Coverage, Message, Place
from rpbot.model.platform import Batch, Venue
from rpbot.store import Store
from rpbot.store.outbox import Kind
from rpbot.store.roster import Role

START = datetime(2027, 1, 1, 21, tzinfo=ZoneInfo("Asia/Seoul")).timestamp()

MPC_WINS = "9S 2D KH 3C"
DEALER_WINS = "2D 9S 3C KH"
TIE = "8S 8D KH KC"


def deck(*hands, then=""):
    """Top cards that deal these hands, one card at a time from the first seat."""
    rounds = zip(*(hand.split() for hand in hands), strict=True)
    return " ".join([*(card for cards in rounds for card in cards), then])


class Room:
    """A name is also its account. Unless told otherwise, all is read and delivered at once."""

    def __init__(self, chips=None, *, decks=(), rules=None, mpcs=("루시안 베일",), adds_members=True):
        self.store = Store.open()
        self.settings = load_settings(None, rules)
        self.organiser = Organiser(self.store, self.settings)
        self.cashier = Cashier(self.store)
        self.now = START
        self.said = []
        self.invited = []
        self.stuck = set()  # Conversations whose messages stay unsent.
        self.refusing = set()
        self.unread = {}  # Conversation to the time that it is read through.
        self.unbroken_since = 0.0
        self.may_start = True
        self.characters = {}
        self._ids = count(1)
        self._venue = Venue("test", adds_members)
        self._chance = Chance(Random(1), decks=iter(tuple(cards.split()) for cards in decks))
        self.restart()
        chips = chips or {"아린": 20, "도윤": 20}
        for name, amount in chips.items():
            self.enrol(name, chips=amount)
        for name in mpcs:
            self.enrol(name, Role.MPC)
        self.group("A", *chips)

    def restart(self):
        self.dealer = Dealer(self.store, self.settings, self._venue, self._chance)

    def enrol(self, name, role=Role.PLAYER, chips=0, account=None):
        account = account or name
        character = self.store.roster.add(name, f"user{next(self._ids)}", role)
        self.store.roster.bind("test", account, character.id)
        self.characters[account] = character
        if chips:
            self.cashier.grant([character], chips, "총괄", "시작", self.now)

    def group(self, name, *members):
        self._receive(Batch(self.now, members={name: frozenset(members)}))

    def send(self, sender, text, to="A", *, after=1, **fields):
        """Store a message without letting the dealer play it yet."""
        self.now += after
        channel = {"private": Channel.PRIVATE, "timeline": Channel.TIMELINE}.get(to, Channel.GROUP)
        place = Place(channel, sender if to == "private" else to)
        fields = {"id": f"m{next(self._ids)}", "sent_at": self.now, **fields}
        self._receive(Batch(self.now, (Message(place=place, sender=sender, text=text, **fields),)))

    def say(self, sender, text, to="A", **options):
        self.send(sender, text, to, **options)
        return self.step()

    def wait(self, seconds):
        """Time passes with the conversations being read every second."""
        said = []
        for _ in range(seconds):
            self.now += 1
            said.append(self.step())
        return "\n".join(filter(None, said))

    def step(self):
        """Play and deliver all that can be; return what was said."""
        before = len(self.said)
        by_place = {
            Place(Channel.PRIVATE if name in self.characters else Channel.GROUP, name): through
            for name, through in self.unread.items()
        }
        while True:
            self.dealer.advance(Coverage(self.now, self.unbroken_since, by_place), may_start=self.may_start)
            if not self._deliver():
                return "\n".join(text for _to, text in self.said[before:])

    def _deliver(self):
        lines = [line for line in self.store.outbox.unsent("test") if line.place.id not in self.stuck]
        messages = {}
        with self.store.transaction():
            for line in lines:
                if line.place.id in self.refusing or (line.kind is Kind.INVITE and "invite" in self.refusing):
                    self.dealer.failed(line, self.now, "refused")
                    continue
                self.dealer.delivered(line, self.now)
                target = self.invited if line.kind is Kind.INVITE else messages.setdefault(line.place.id, [])
                target.append(line.text)
        self.said += [(to, "\n".join(texts)) for to, texts in messages.items()]
        return bool(lines)

    def _receive(self, batch):
        with self.store.transaction():
            self.dealer.receive(batch)

    def heard_in(self, conversation):
        return "\n".join(text for to, text in self.said if to == conversation)

    def chips(self, *names):
        balances = tuple(self.store.ledger.chips(self.characters[name].id) for name in names)
        return balances if len(names) > 1 else balances[0]

    @property
    def table(self):
        (table,) = (table for table in open_tables(self.store) if table.group == "A")
        return table

    @property
    def to_act(self):
        return [seat.character.name for seat in self.table.seats if seat.to_act]

    @property
    def hands(self):
        return self.store.db.execute("SELECT count(*) FROM hand").fetchone()[0]

    @property
    def alerts(self):
        return [alert.kind for alert in self.store.alerts.standing()]


def barcardi(chips=None, deck=MPC_WINS, **options):
    room = Room(chips, decks=[deck], **options)
    room.say("아린", f"바카디, 두 잔. 순서는 {', '.join(chips or ['저', '도윤'])}.")
    return room


def badugi(chips=None, cards=None, opening="바둑이 두 잔.", **options):
    chips = chips or {"아린": 40, "도윤": 40}
    room = Room(chips, decks=[cards] if cards else [], **options)
    for name in chips:
        room.say(name, "안녕하세요", "private")
    room.say("아린", f"{opening} 순서는 {', '.join(chips)}.")
    return room


def at_the_exchange():
    room = badugi(cards=deck("AS 4H KH 7D", "2C 5D 9S QC", then="JC 3H"))
    for name in ("아린", "도윤"):
        room.say(name, "체크")
    return room
