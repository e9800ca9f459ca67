"""Staff grant and take chips by private message: `[소지금 추가/10/아린]`."""

from rpbot.dealer.cashier import Cashier
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.names import find_characters, spoken_name
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.model.readings import StaffOrder
from rpbot.store.outbox import Kind


def obey(hearing: Hearing, order: StaffOrder) -> None:
    # Never rationed: staff must know whether chips moved.
    house, message = hearing.house, hearing.message
    answer = _carry_out(hearing, order)
    house.store.outbox.queue(house.venue.name, message.place, Kind.SAY, answer, message.sent_at)


def _carry_out(hearing: Hearing, order: StaffOrder) -> str:
    store, message = hearing.house.store, hearing.message
    if hearing.house.is_stale(message.place, message.sent_at):
        return hearing.word("staff.stale")
    if not order.chips:
        return hearing.word("staff.amount")
    found = find_characters([who for who in store.roster.everyone() if who.plays], order.name)
    if len(found) != 1:
        name = order.name[: limits.NAME_CHARACTERS]
        return hearing.word("staff.two_names" if found else "staff.unknown_name", name=name)
    cashier, target = Cashier(store), found[0]
    move, outcome = (cashier.grant, "granted") if order.chips > 0 else (cashier.take, "taken")
    try:
        reason = hearing.word("staff.reason")
        move([target], abs(order.chips), hearing.speaker.name, reason, message.sent_at, message=message.id)
    except UserError:
        outcome = "refused"
    balance = store.ledger.chips(target.id)
    return hearing.word(f"staff.{outcome}", name=spoken_name(target), chips=abs(order.chips), balance=balance)
