"""From a complete opening to a hand: the checks, the MPC, and players who must write first."""

from collections import Counter

from rpbot.dealer import admission
from rpbot.dealer.names import listed, spoken_name
from rpbot.dealer.state import Clock, Progress, Stage, TableState
from rpbot.dealer.table import Table
from rpbot.games.shuffle import commitment
from rpbot.model.game import Setup
from rpbot.store.outbox import Delivery, Kind
from rpbot.store.roster import Character, Role

_GATHERING_SECONDS = 300


def go_on(table: Table) -> None:
    state = table.state
    if state.stage is Stage.SEATING:
        _admit(table)
    if state.stage is Stage.INVITING and not table.unsent(state.invitation_line):
        _after_invitation(table)
    if state.stage is Stage.AWAITING_MPC:
        _await_mpc(table)
    if state.stage is Stage.GATHERING:
        _gather(table)


def stop_waiting(table: Table) -> None:
    """Play without the MPC, or without those who never wrote."""
    state = table.state
    table.stop_clock()
    if state.stage is Stage.AWAITING_MPC:
        state.mpc_settled = True
        return
    table.say(table.word("sitting_out", players=listed(table.characters(state.absent))))
    state.away.update(state.absent)
    state.players = [player for player in state.players if player not in state.absent]
    state.absent = []


def _refused(table: Table) -> bool:
    words = admission.refusal(table, table.characters(table.state.players))
    if words:
        table.rest(Stage.ASKING)
        table.house.aside(table.host, table.group, words, table.now, table.id)
    return words is not None


def _admit(table: Table) -> None:
    state = table.state
    state.last_order = list(state.order)
    state.players = [player for player in state.order if player not in state.away]
    if _refused(table):
        return
    if not table.game.needs_mpc or _mpc_settled(table):
        _confirm(table)
        return
    state.mpc = _freest_mpc(table).id
    account = table.store.roster.account(table.platform, state.mpc)
    if account and table.house.venue.adds_members:
        # Confirming waits for the answer, since a newcomer cannot read what came before.
        state.stage = Stage.INVITING
        state.invitation_line = table.store.outbox.queue(
            table.platform, table.group, Kind.INVITE, account, table.now, table=table.id
        )
    else:
        _confirm(table)


def _mpc_settled(table: Table) -> bool:
    """An MPC who is already in the group is the table's MPC."""
    state = table.state
    if not state.mpc_settled:
        members = table.store.roster.in_group(table.platform, table.group.id)
        if present := [member.id for member in members if member.role is Role.MPC]:
            state.mpc = state.mpc if state.mpc in present else present[0]
            state.mpc_settled = True
    return state.mpc_settled


def _freest_mpc(table: Table) -> Character:
    others = [row for row in table.store.tables.open() if row.id != table.id]
    tables_at = Counter(TableState.model_validate_json(row.state).mpc for row in others)
    willing = [mpc for mpc in table.store.roster.with_role(Role.MPC) if not mpc.opted_out]
    return min(willing, key=lambda mpc: tables_at[mpc.id])


def _after_invitation(table: Table) -> None:
    invitation = table.store.outbox.get(table.state.invitation_line or 0)
    if invitation and invitation.state is Delivery.DELIVERED:
        table.store.tables.add_member(table.platform, table.group.id, invitation.text)
        table.state.mpc_settled = True
    if not _refused(table):  # Players can leave while a paused table waits for the answer.
        _confirm(table)


def _confirm(table: Table) -> None:
    state = table.state
    title = table.narrator.title(table.house.voice, frozenset(state.options))
    order = listed(table.characters(state.players), " → ")
    key = "opened_again" if state.hands_begun else "opened"
    words = [table.word(key, game=title, minimum=state.minimum or 0, order=order)]
    if table.game.needs_mpc:
        words.append(table.word("mpc.named", mpc=spoken_name(_mpc(table))))
    if away := [player for player in state.order if player in state.away]:
        words.append(table.word("sitting_out", players=listed(table.characters(away))))
    table.say(" ".join(words))
    if table.game.needs_mpc:
        state.stage = Stage.AWAITING_MPC
    else:
        _begin_gathering(table)


def _mpc(table: Table) -> Character:
    return table.store.roster.get(table.state.mpc or 0)


def _await_mpc(table: Table) -> None:
    if _mpc_settled(table):
        table.stop_clock()
        _begin_gathering(table)
    elif table.state.clock is None:
        mpc, minutes = _mpc(table), table.house.settings.table.mpc_wait_minutes
        handle = f"(@{mpc.handle})" if mpc.handle else ""
        host = spoken_name(table.host)
        words = table.word("mpc.add", host=host, mpc=spoken_name(mpc), handle=handle, minutes=minutes)
        table.state.clock = Clock(prompt_line=table.say(words), seconds=minutes * 60)


def _begin_gathering(table: Table) -> None:
    must_write = table.game.private_cards and table.house.venue.checks_presence
    table.state.stage = Stage.GATHERING
    table.state.absent = list(table.state.players) if must_write else []


def _gather(table: Table) -> None:
    state = table.state
    state.absent = [player for player in state.absent if not _present(table, player)]
    if not state.absent:
        _begin_hand(table)
    elif state.clock is None:
        absent, minutes = listed(table.characters(state.absent)), _GATHERING_SECONDS // 60
        prompt = table.say(table.word("write_first", players=absent, minutes=minutes))
        state.clock = Clock(prompt_line=prompt, seconds=_GATHERING_SECONDS)


def _present(table: Table, player: int) -> bool:
    """A bot may write only to someone who wrote to it first, and an ante needs a player who is here."""
    inbox, private = table.store.inbox, table.house.private_place(player)
    privately = inbox.last_sent_at(table.platform, player, private, table.now) if private else None
    if privately is None:
        return False
    in_group = inbox.last_sent_at(table.platform, player, table.group, table.now) or privately
    return table.now - max(privately, in_group) <= table.house.settings.table.presence_minutes * 60


def _begin_hand(table: Table) -> None:
    state, game = table.state, table.game
    table.stop_clock()
    if _refused(table):  # Chips and seats can change while a table waits.
        return
    secret = table.house.chance.secret()
    hand = table.store.hands.begin(
        table.id,
        game.key,
        Setup(len(state.players), state.minimum or 0, frozenset(state.options)),
        state.players,
        mpc=state.mpc if game.needs_mpc else None,
        rules=table.house.settings.games[game.key].model_dump_json(),
        secret=secret,
        at=table.now,
    )
    state.hands_begun += 1
    state.stage, state.progress = Stage.PLAYING, Progress(hand=hand, commitment_line=0)
    state.progress.commitment_line = table.say(table.word("commitment", hand=hand, digest=commitment(secret)))
