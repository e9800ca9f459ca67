"""Send one message to the part of the dealer that it is for."""

from rpbot.dealer import clocks, requests, staff
from rpbot.dealer.cashier import DEALER
from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.house import House
from rpbot.dealer.opening import hear_opening
from rpbot.dealer.recruitment import hear_post
from rpbot.dealer.state import Stage
from rpbot.dealer.table import Table
from rpbot.dealer.turns import hear_seated
from rpbot.dealer.utterance import Utterance
from rpbot.model import limits
from rpbot.model.alerts import AlertKind
from rpbot.model.messages import Channel
from rpbot.model.readings import Request, Scene
from rpbot.model.verdicts import Verdict
from rpbot.store.roster import Role

_ABOUT_THE_HAND = (Request.CALL_ORGANISER, Request.WHOSE_TURN, Request.RULES)


def hear(hearing: Hearing) -> Verdict | None:
    """`None` is talk that concerns no audit."""
    house, speaker, table = hearing.house, hearing.speaker, hearing.table
    channel = hearing.message.place.channel
    if speaker.removed:  # Since this message was stored.
        return None
    if hearing.message.unreadable:
        detail = f"{speaker.name}: {hearing.message.unreadable}"
        report_unreadable(house, table, hearing.message.sent_at, detail)
        return Verdict.UNREADABLE
    if len(hearing.text) > limits.MESSAGE_CHARACTERS:
        if channel is not Channel.TIMELINE:
            hearing.reply("too_long", limit=limits.MESSAGE_CHARACTERS)
        return None
    if channel is Channel.PRIVATE and (order := house.reader.staff_order(hearing.text)):
        if speaker.role not in (Role.STAFF, Role.ORGANISER):
            return None
        staff.obey(hearing, order)
        return Verdict.STAFF_ORDER
    if speaker.role is Role.MPC and table and table.state.stage is Stage.AWAITING_MPC:
        table.state.mpc, table.state.mpc_settled = speaker.id, True
    if not speaker.plays:
        return None
    hosting = table is not None and table.state.host == speaker.id and table.state.progress is None
    request = house.reader.request(hearing.text, Scene(dealer=house.dealer_names), hosting=hosting)
    addressed = channel is not Channel.TIMELINE or hearing.message.mentions_dealer
    if addressed and request in (Request.OPT_OUT, Request.OPT_IN):
        requests.set_consent(hearing, opted_out=request is Request.OPT_OUT)
        return Verdict.REQUEST
    if channel is Channel.TIMELINE:
        return None if speaker.opted_out else hear_post(hearing)
    return _hear_player(hearing, request)


def report_unreadable(house: House, table: Table | None, at: float, detail: str) -> None:
    house.store.alerts.add(AlertKind.UNREADABLE, at, detail, table.id if table else None)
    if table:
        halt(table, "unreadable")


def halt(table: Table, why: str) -> None:
    """Stop a table until an organiser has looked at it."""
    held = table.state.pause is not None and table.state.pause.until is None
    if not held:
        reason = table.word(f"pause_reason.{why}")
        clocks.pause(table, DEALER, reason, until=None)
        table.say(table.word("paused", reason=reason))


def _hear_player(hearing: Hearing, request: Request | None) -> Verdict | None:
    house, speaker = hearing.house, hearing.speaker
    if hearing.table:
        hearing.table.state.away.discard(speaker.id)  # Writing again ends sitting out.
    elif not hearing.in_group and _come_or_go(hearing, leaving=request is Request.LEAVE):
        hearing.reply("leaves.after_hand" if house.store.tables.hands_in_play(speaker.id) else "leaves.now")
        return Verdict.REQUEST
    elif not hearing.in_group and request in _ABOUT_THE_HAND:
        # A game without private cards does not listen to the 1:1s, but its players may ask there.
        row = house.store.tables.playing(house.venue.name, speaker.id)
        hearing.table = Table(house, row, hearing.message.sent_at) if row else None
    at_table = hearing.table if hearing.table and speaker.id in hearing.table.state.order else None
    if request is Request.CALL_ORGANISER and (at_table or not hearing.in_group):
        requests.call_organiser(hearing, at_table)
        return Verdict.REQUEST
    verdict = _hear_play(hearing, request)
    if at_table and request is Request.LEAVE and _leaves_the_table(hearing, verdict):
        requests.leave(hearing, at_table, acknowledge=True)
    elif request is None or not requests.inform(hearing, request):
        return verdict
    return Verdict.REQUEST if verdict in (None, Verdict.BANTER) else verdict


def _leaves_the_table(hearing: Hearing, verdict: Verdict | None) -> bool:
    """The words of a fold or a discard often sound like a goodbye: 물러나겠습니다, 이거 빼 주세요."""
    if verdict in (None, Verdict.BANTER):
        return True
    return verdict is not Verdict.OPENING and hearing.requests_outright(Request.LEAVE)


def _come_or_go(hearing: Hearing, *, leaving: bool) -> bool:
    """A 1:1 that is part of no hand speaks for all of its writer's tables. True if they left one."""
    house, speaker, left = hearing.house, hearing.speaker, False
    for row in house.store.tables.of_member(house.venue.name, hearing.message.place.id):
        table = Table(house, row, hearing.message.sent_at)
        table.state.away.discard(speaker.id)
        if leaving and speaker.id in table.state.order:
            requests.leave(hearing, table, acknowledge=False)
            left = True
        table.save(row.due_at)
    return left


def _hear_play(hearing: Hearing, request: Request | None) -> Verdict | None:
    table = hearing.table
    seat = table.seat_of(hearing.speaker) if table else None
    if table and not hearing.in_group and hearing.speaker.id not in table.listens_to:
        return None
    if table and table.state.pause:
        hearing.confidential = table.state.progress is not None and table.game.private_cards
        return None if seat is None else Verdict.NOT_BINDING
    if table and seat is not None:
        hand = LiveHand(table)
        verdict = hear_seated(Utterance(hearing, hand, seat), is_request=request is not None)
        clocks.go_on(table, hand)
        return verdict
    between_hands = table is None or table.state.progress is None
    may_open = hearing.in_group and between_hands and not hearing.speaker.opted_out
    return hear_opening(hearing, request) if may_open else None
