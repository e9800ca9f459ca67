"""A random community: its settings, its roster and its groups."""

from rpbot.config import load_settings
from rpbot.store.roster import Role
from tests.simulation.players import Group, Person

_NAMES = (
    "아린 도윤 세라 태오 유나 시온 하람 로운 민재 서율 지호 채원 건우 소담 현서 윤슬 "
    "재희 수아 준혁 예솔 동주 미르 보람 찬영 혜인 규리 선우 은호 정민 효주 라온 휘재"
)
_MPCS = ("루시안 베일", "모르가나")


def draw_settings(time, *, spent=False):
    """`spent` leaves no budget for a new hand."""
    pick = time.rng.choice
    seconds = pick([45, 90, 90, 300])
    documents = {
        "community": {"daily_allowance": pick([0, 5])},
        "table": {
            "tables_per_character": pick([1, 2, 3]),
            "mpc_wait_minutes": pick([1, 5]),
            "presence_minutes": pick([1, 10, 10]),
            "idle_minutes": pick([2, 30]),
            "warnings": pick([0, 1, 1]),
            "side_replies": pick([2, 5]),
            "call_pause_minutes": pick([1, 15]),
        },
        "barcardi": {
            "max_bet": pick([None, None, 20]),
            "bet_seconds": seconds,
            "pick_seconds": pick([seconds, 120]),
            "missed_pick": pick(["refund", "lose"]),
            "tie_returns_stakes": pick([False, True]),
        },
        "badugi": {
            "max_players": pick([5, 8, 8]),
            "ante_seeds": pick([1, 1, 2]),
            "pot_includes_call": pick([False, True]),
            "max_raises": pick([None, None, 0, 2]),
            "bet_seconds": seconds,
            "exchange_seconds": pick([seconds, 120]),
            "rotate_seats": pick([0, 1, 1, 3]),
        },
        "running": {
            "daily_budget": 0.001 if spent else 10,
            "polling": {"busy_seconds": pick([3, 6, 12]), "table_seconds": 20},
            "limits": {"send": {1: pick([40, 1000, 1000])}},
        },
    }
    return load_settings(None, documents)


class Community:
    def __init__(self, network, store):
        self._network, self._store = network, store
        time, rng = network.time, network.time.rng
        self.characters = {}  # The players', by account.
        self.people, self.groups = [], []
        names = _NAMES.split()
        rng.shuffle(names)
        while len(names) >= 8 and len(self.groups) < 6:
            size = time.pick({2: 4, 3: 4, 4: 3, 5: 2, 6: 1, 7: 1, 8: 2})
            # Now and then someone is in two groups, and so perhaps in two hands.
            members = rng.sample(self.people, 1) if self.people and time.chance(0.4) else []
            members += [self._add_player(names.pop()) for _ in range(size - len(members))]
            group = Group(f"group{len(self.groups)}", members, host=members[-1])
            self.groups.append(group)
            network.members[group.id] = frozenset(person.account for person in members)
        self.staff = self.people[0].account
        self.mpcs = [self._enrol(name, Role.MPC)[0] for name in _MPCS]

    def _add_player(self, name):
        account, character = self._enrol(name, Role.PLAYER if self.people else Role.STAFF)
        self.characters[account] = character
        self.people.append(Person(name, account))
        return self.people[-1]

    def _enrol(self, name, role):
        """By handle alone, as from a spreadsheet: the bot has to look the account up."""
        number = len(self._network.accounts)
        handle, account = f"handle{number}", f"account{number}"
        self._network.accounts[handle] = account
        return account, self._store.roster.add(name, handle, role)
