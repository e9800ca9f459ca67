"""The table's other words: 잔액, 규칙, whose turn, 나갈게요, 총괄 호출, and opting out."""

from dataclasses import replace

from rpbot.dealer import clocks
from rpbot.dealer.hand import LiveHand
from rpbot.dealer.hearing import Hearing
from rpbot.dealer.table import Table
from rpbot.model.alerts import AlertKind
from rpbot.model.readings import Request
from rpbot.speech.narrator import narrator_for
from rpbot.store.roster import Role


def set_consent(hearing: Hearing, *, opted_out: bool) -> None:
    if hearing.speaker.opted_out == opted_out:
        return
    if opted_out:
        hearing.reply("opted_out")  # The last word, before it takes effect.
    hearing.speaker = replace(hearing.speaker, opted_out=opted_out)
    hearing.house.store.roster.update(hearing.speaker)
    if not opted_out:
        hearing.reply("opted_in")


def call_organiser(hearing: Hearing, table: Table | None) -> None:
    seat = table.seat_of(hearing.speaker) if table else None
    if table and seat is not None and seat in table.progress.called_organiser:
        hearing.reply("call.once")
        return
    _alert_organisers(hearing, table.id if table else None)
    if table is None or seat is None or table.state.pause:
        hearing.reply("call.passed_on")  # Between hands, or already paused: there is nothing to stop.
        return
    minutes = table.house.settings.table.call_pause_minutes
    table.progress.called_organiser.add(seat)
    clocks.pause(table, hearing.speaker.name, table.word("pause_reason.called"), table.now + minutes * 60)
    table.say(hearing.word("call.paused", minutes=minutes))


def _alert_organisers(hearing: Hearing, table: int | None) -> None:
    """On the desk, and in the 1:1 of each 총괄계 that the dealer may write to."""
    house, at = hearing.house, hearing.message.sent_at
    house.store.alerts.add(AlertKind.CALLED, at, hearing.speaker.name, table)
    for organiser in house.store.roster.with_role(Role.ORGANISER):
        place = house.private_place(organiser.id)
        if place and house.store.inbox.last_sent_at(house.venue.name, organiser.id, place, at):
            house.aside(organiser, place, hearing.word("call.notice"), at)


def leave(hearing: Hearing, table: Table, *, acknowledge: bool) -> None:
    state, seat = table.state, table.seat_of(hearing.speaker)
    if seat is not None:
        table.progress.leaving.add(seat)
    else:
        state.away.add(hearing.speaker.id)
        if state.progress is None:
            state.players = [player for player in state.players if player not in state.away]
            state.absent = [player for player in state.absent if player not in state.away]
    if acknowledge:
        hearing.reply("leaves.now" if seat is None else "leaves.after_hand")


def inform(hearing: Hearing, request: Request) -> bool:
    """Answer a question; false for a request that is none."""
    house, table = hearing.house, hearing.table
    if request is Request.BALANCE:
        hearing.reply("balance", chips=house.store.ledger.chips(hearing.speaker.id))
    elif request is Request.RULES:
        hearing.aside("\n".join(_rules(hearing)))
    elif request is Request.WHOSE_TURN:
        if table and table.state.pause:
            hearing.reply("still_paused")
        elif table and table.state.progress and table.state.clock:
            hearing.aside(LiveHand(table).prompt())
        else:
            hearing.reply("no_turn")
    else:
        return False
    return True


def _rules(hearing: Hearing) -> list[str]:
    house, table = hearing.house, hearing.table
    games = house.settings.games
    if table and table.state.progress:
        kept = table.game.rules_type.model_validate_json(house.store.hands.get(table.progress.hand).rules)
        games = {table.game.key: kept}
    elif table and table.state.game:
        games = {table.state.game: games[table.state.game]}
    return [narrator_for(game).rules(house.voice, rules) for game, rules in games.items()]
