"""An organiser's changes to characters. Each is its own transaction."""

from collections.abc import Iterable
from dataclasses import replace

from rpbot.dealer.cashier import Cashier, signed
from rpbot.dealer.state import TableState
from rpbot.i18n import _
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.roster.cells import is_blank, name_key, parse_aliases, parse_handle, parse_name, tidy
from rpbot.roster.matching import title
from rpbot.store import Store
from rpbot.store.database import empty_log
from rpbot.store.roster import Character, Role


def edit(
    store: Store,
    character: int,
    *,
    name: str | None = None,
    aliases: Iterable[str] | None = None,
    role: Role | None = None,
    spoken: str | None = None,
) -> Character:
    """What is not given stays. `aliases` replaces the list, and an item may hold several: `린, 아리`."""
    with store.transaction():
        before = after = _get(store, character)
        if name is not None:
            after = replace(after, name=parse_name(name))
            _refuse_lookalike(store, after)
        if aliases is not None:
            after = replace(after, aliases=parse_aliases(",".join(aliases)))
        if spoken is not None:
            after = replace(after, spoken="" if is_blank(tidy(spoken)) else parse_name(spoken))
        after = replace(after, role=role or after.role)
        if after.plays != before.plays:
            refuse_mid_hand(store, before)
        store.roster.update(after)
    return after


def aliases_without(character: Character, unwanted: Iterable[str]) -> tuple[str, ...]:
    kept = {name_key(alias): alias for alias in character.aliases}
    for alias in parse_aliases(",".join(unwanted)):
        if kept.pop(name_key(alias), None) is None:
            raise UserError(
                _("“{alias}” is not an alias of {name}.").format(alias=alias, name=character.name)
            )
    return tuple(kept.values())


def move(store: Store, character: int, handle: str) -> Character:
    """Their chips and history go to whoever has `handle` at the next look-up. The old account is out."""
    handle = parse_handle(handle)
    with store.transaction():
        before = _get(store, character)
        refuse_mid_hand(store, before)
        for other in store.roster.everyone():
            if other.id != character and (other.handle or "").lower() == handle.lower():
                problem = _("@{handle} already plays {name}. Move {name} to another account first.")
                raise UserError(problem.format(handle=handle, name=other.name))
        after = replace(before, handle=handle)
        store.roster.update(after)
        store.roster.unbind(character)
    return after


def set_opted_out(store: Store, character: int, opted_out: bool) -> Character:
    with store.transaction():
        after = replace(_get(store, character), opted_out=opted_out)
        if opted_out:
            refuse_mid_hand(store, after)
        store.roster.update(after)
    return after


def erase(store: Store, character: int) -> int:
    """Wipe a character's quoted messages from the database's files, and say how many. The ledger stays."""
    with store.transaction():
        erased = store.inbox.erase(_get_even_if_removed(store, character).id)
    if not empty_log(store.db):
        problem = _(
            "The text is erased, but the database's log keeps a copy while an export is being made. "
            "Erase again when it is done."
        )
        raise UserError(problem)
    return erased


def remove(store: Store, characters: Iterable[int], by: str, reason: str, at: float) -> str:
    """Take back their chips and strike them off, all or none, and say what was done. The books keep them."""
    by, reason = signed(by, reason)
    with store.transaction():
        leaving = [_get(store, character) for character in dict.fromkeys(characters)]
        seats, taken = _seats(store), 0
        for who in leaving:
            refuse_mid_hand(store, who)
            if who.id in seats:
                problem = _("{character} is at table {table}. Close that table first.")
                raise UserError(problem.format(character=title(who), table=seats[who.id]))
            while chips := min(
                store.ledger.chips(who.id), limits.CHIPS
            ):  # Winnings can pass one take's limit.
                Cashier(store).take([who], chips, by, reason, at)
                taken += chips
            store.roster.remove(who.id)
    done = _("Characters removed: {count:,}. Chips taken back: {chips:,}.")
    return done.format(count=len(leaving), chips=taken)


def _seats(store: Store) -> dict[int, int]:
    """An open table for each character whom one is counting on."""
    seats: dict[int, int] = {}
    for row in store.tables.open():
        state = TableState.model_validate_json(row.state)
        seats |= dict.fromkeys(filter(None, (state.host, state.mpc, *state.order)), row.id)
    return seats


def refuse_mid_hand(store: Store, character: Character) -> None:
    if store.tables.hands_in_play(character.id):
        problem = _("{character} is in a hand. Wait until it ends, or void it.")
        raise UserError(problem.format(character=title(character)))


def _get(store: Store, character: int) -> Character:
    if (who := _get_even_if_removed(store, character)).removed:
        raise UserError(_("{name} has been removed from the roster.").format(name=who.name))
    return who


def _get_even_if_removed(store: Store, character: int) -> Character:
    try:
        return store.roster.get(character)
    except (IndexError, OverflowError):
        raise UserError(_("There is no character number {number}.").format(number=character)) from None


def _refuse_lookalike(store: Store, renamed: Character) -> None:
    """Two may share a name only while their handles tell them apart."""
    key = name_key(renamed.name)
    for other in store.roster.everyone():
        if other.id != renamed.id and name_key(other.name) == key and not (other.handle and renamed.handle):
            problem = _("Another character is called “{name}”, and there is no handle to tell them apart.")
            raise UserError(problem.format(name=other.name))
