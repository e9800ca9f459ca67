"""How much of a group is read in a UTC day. Anyone can put the dealer in one and talk, at our expense."""

from dataclasses import dataclass
from math import inf

from rpbot.i18n import _
from rpbot.model.platform import Unread, Watch
from rpbot.platforms.x.conversations import Conversation
from rpbot.platforms.x.notes import Bookmark, Notes
from rpbot.platforms.x.reader import Events

# Of one group with no table: since 00:00 UTC, or since its last table.
CHATTER = 200
STRANGERS_IN_THEIR_GROUP = 50
# Shared, because anyone can make more groups. One group cannot use either up, even with a last page of 100.
STRANGERS_IN_ALL_THEIR_GROUPS = 150
ALL_CHATTER = 3000  # Leaves most of X's 10,000 reads a day to open tables, whatever the budget.
STRANGERS_AT_A_TABLE = 500

TALLIES = "rations"


@dataclass(frozen=True, slots=True)
class _Ration:
    tally: str
    size: int
    of_strangers: bool
    when_spent: Unread


class Rations:
    """For one poll. `unread` gathers what the operator has not yet been told today."""

    def __init__(self, notes: Notes, watch: Watch, dealer: str, now: float) -> None:
        self.unread: list[Unread] = []
        self._notes = notes
        self._watch = watch
        self._dealer = dealer
        self._now = now

    def left(self, conversation: Conversation, mark: Bookmark) -> Events | None:
        """What a read may take. `None` if there may be no read, which is then reported."""
        is_live = conversation.place in self._watch.live
        if conversation.is_group and self._watch.saving and not is_live:
            self._tell(Unread(_("Groups with no table, while the budget is nearly spent")))
            return None
        used, everyones, strangers = self._used(), inf, inf
        for ration in self._rations(conversation, mark):
            left = ration.size - used.get(ration.tally, 0)
            if left <= 0:
                self._tell(ration.when_spent)
                return None
            if ration.of_strangers:
                strangers = min(strangers, left)
            else:
                everyones = min(everyones, left)
        if is_live and conversation.is_group:  # Giving up halfway could lose a bet, so only a flood does it.
            strangers = STRANGERS_AT_A_TABLE
        return Events(everyones, strangers)

    def spend(self, conversation: Conversation, mark: Bookmark, read: Events) -> None:
        used = self._used()
        if conversation.place in self._watch.live:  # Whatever was said before led to a table.
            used.pop(f"{conversation.id} chatter", None)
            used.pop(f"{conversation.id} strangers", None)
        for ration in self._rations(conversation, mark):
            if count := read.strangers if ration.of_strangers else read.everyones:
                used[ration.tally] = used.get(ration.tally, 0) + count
                if used[ration.tally] >= ration.size:
                    self._tell(ration.when_spent)
        self._notes.put_today(TALLIES, self._now, used)

    def _used(self) -> dict[str, float]:
        return dict(self._notes.get_today(TALLIES, self._now) or {})

    def _rations(self, conversation: Conversation, mark: Bookmark) -> list[_Ration]:
        group, members = conversation.id, frozenset(mark.members or ())
        if not conversation.is_group:
            return []
        if conversation.place in self._watch.live:
            flooded = Unread(
                _("Too much from strangers at the table in {group}").format(group=group), members
            )
            ration = _Ration(f"{group} table", STRANGERS_AT_A_TABLE, True, flooded)
            return [ration] if any(map(self._is_stranger, members)) else []
        noisy = Unread(_("Too much talk with no table in {group}").format(group=group), members)
        rations = [
            _Ration(f"{group} chatter", CHATTER, False, noisy),
            _Ration(
                "chatter", ALL_CHATTER, False, Unread(_("Too much talk in all the groups with no table"))
            ),
        ]
        if any(map(self._is_stranger, mark.admins)):
            all_theirs = Unread(_("Too much from strangers in all the groups that they run"))
            rations += [
                _Ration(f"{group} strangers", STRANGERS_IN_THEIR_GROUP, True, noisy),
                _Ration("strangers", STRANGERS_IN_ALL_THEIR_GROUPS, True, all_theirs),
            ]
        return rations

    def _is_stranger(self, account: str) -> bool:
        return account != self._dealer and account not in self._watch.roster

    def _tell(self, unread: Unread) -> None:
        told = self._notes.get_today("told", self._now) or []
        if unread.what not in told:
            self._notes.put_today("told", self._now, [*told, unread.what])
            self.unread.append(unread)
