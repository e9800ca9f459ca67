"""Why a hand may not start. Each check gives the dealer's words for it, or nothing."""

from datetime import datetime

from rpbot.dealer.names import listed
from rpbot.dealer.table import Table
from rpbot.model.alerts import AlertKind
from rpbot.store.roster import Character, Role


def refusal(table: Table, players: list[Character]) -> str | None:
    return _casino_closed(table) or _wrong_company(table, players) or _unable_to_play(table, players)


def _casino_closed(table: Table) -> str | None:
    settings = table.house.settings
    hours = settings.table.opening_hours
    if hours and not hours.include(datetime.fromtimestamp(table.now, settings.community.timezone).time()):
        return table.word("refused.hours", hours=str(hours))
    if table.house.is_stale(table.group, table.now):
        return table.word("refused.stale")
    if not table.house.may_start:
        return table.word("refused.budget")
    if table.game.needs_mpc and not any(not mpc.opted_out for mpc in table.store.roster.with_role(Role.MPC)):
        table.store.alerts.add(AlertKind.NO_MPC, table.now)
        return table.word("refused.no_mpc")
    return None


def _wrong_company(table: Table, players: list[Character]) -> str | None:
    rules = table.house.settings.games[table.game.key]
    members = table.store.roster.in_group(table.platform, table.group.id)
    if organisers := [member for member in members if member.role is Role.ORGANISER]:
        return table.word("refused.organiser", organisers=listed(organisers))
    if not rules.min_players <= len(players) <= rules.max_players:
        return table.word(
            "refused.count", count=len(players), least=rules.min_players, most=rules.max_players
        )
    if members and (outside := [player for player in players if player not in members]):
        return table.word("refused.outside", players=listed(outside))
    return None


def _unable_to_play(table: Table, players: list[Character]) -> str | None:
    minimum = table.state.minimum or 0
    if barred := [player for player in players if player.opted_out or not player.plays]:
        return table.word("refused.barred", players=listed(barred))
    if busy := [player for player in players if _busy(table, player)]:
        return table.word("refused.busy", players=listed(busy))
    if short := [player for player in players if table.store.ledger.chips(player.id) < minimum]:
        return table.word("refused.short", players=listed(short), minimum=minimum)
    return None


def _busy(table: Table, player: Character) -> bool:
    tables = table.store.tables
    if tables.hands_in_play(player.id) >= table.house.settings.table.tables_per_character:
        return True
    # With two hands in one 1:1, nobody could tell which of them "3번" meant.
    other = tables.listening_to(player.id)
    return table.game.private_cards and other is not None and other.id != table.id
