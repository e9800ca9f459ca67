"""A second set of books, kept from the transfers and from what the organisers know that they did."""

from collections import Counter, defaultdict

from rpbot.store.ledger import GRANTS, character_of, kind_of, pot_of, purse_of
from tests.simulation.timeline import require


class Books:
    def __init__(self, network, store, characters):
        self._network, self._store = network, store
        self._characters = characters
        self.balances = Counter()
        self.movements = Counter()  # How many transfers have touched each purse.
        self.nets = defaultdict(Counter)  # By hand and purse.
        self.lately = defaultdict(set)  # Every balance that each purse has had since the last check.
        self._unposted = Counter()  # What organisers moved and the ledger has yet to show.
        self._paid_once = set()
        self._last = 0

    def expect(self, character, chips):
        self._unposted[purse_of(character)] += chips

    def check(self):
        rows = self._store.db.execute(
            "SELECT transfer.id, source, target, chips, reason, transfer.hand, message_id, note"
            " FROM transfer LEFT JOIN inbox ON inbox.id = message WHERE transfer.id > ? ORDER BY 1",
            (self._last,),
        ).fetchall()
        self.lately.clear()
        for self._last, source, target, chips, reason, hand, message, note in rows:
            for purse, change in ((source, -chips), (target, chips)):
                self._post(purse, change, hand)
                if hand is None and purse != GRANTS:
                    self._account_for(purse, change, reason, message, note)
            require((hand is None) == (GRANTS in (source, target)), "conserved", f"transfer {self._last}")
        require(not any(self._unposted.values()), "conserved", "the ledger is not what the organisers did")
        self._unposted.clear()
        kept = {purse: chips for purse, chips in self.balances.items() if chips}
        require(
            self._store.ledger.balances() == kept, "conserved", "a balance is not the sum of its transfers"
        )

    def close(self, hand, *, void, banked):
        """`banked` is a game in which the house takes part."""
        nets = self.nets[hand]
        require(not self.balances.pop(pot_of(hand), 0), "conserved", f"hand {hand} left chips in its pot")
        require(banked or not nets["house"], "conserved", f"the house took part in hand {hand}")
        require(not (void and any(nets.values())), "conserved", f"void hand {hand} did not return every chip")

    def _post(self, purse, change, hand):
        self.lately[purse] |= {self.balances[purse], self.balances[purse] + change}
        self.balances[purse] += change
        self.movements[purse] += 1
        self.nets[hand][purse] += change
        may_owe = kind_of(purse) in ("house", "grants")
        require(may_owe or self.balances[purse] >= 0, "below zero", f"{purse} has {self.balances[purse]}")

    def _account_for(self, purse, change, reason, message, day):
        """Chips enter and leave the community only as someone ordered."""
        if message:
            account, chips = self._network.sent[message][1].grant or (None, 0)
            ordered = chips == change and self._characters[account].id == character_of(purse)
            require(ordered, "conserved", f"message {message} ordered no such transfer")
        elif reason != "allowance":
            self._unposted[purse] -= change
            return
        once = message or (day, purse)
        require(once not in self._paid_once, "acted twice", f"{once} was paid twice")
        self._paid_once.add(once)
        self._network.time.met["staff order" if message else "allowance"] += 1
