import re
import time

import pytest

from rpbot.config import load_settings
from rpbot.model.messages import Message
from rpbot.runtime.link import Link
from rpbot.store import Store
from tests.runtime.bench import NETWORK, A, FaultyPlatform


def balances(home):
    with Store.open(home / "rpbot.db") as store:
        return [store.ledger.chips(who.id) for who in store.roster.everyone()]


def test_grants_takes_and_reversals_show_in_the_history(rpbot, community):
    assert (
        rpbot("chips", "grant", "아린", "@sample_sol", "1,000잔", "--reason", "이벤트", "--by", "총괄").code
        == 0
    )
    assert rpbot("chips", "take", "--all", "5", "--reason", "입장료").code == 0
    assert balances(community) == [1035, 35, 1025, 55, 0, 0]
    [grant] = re.findall(
        r"^ *(\d+) .* \+1000 +1040 .*총괄: 이벤트", rpbot("chips", "history", "아린").out, re.M
    )
    assert rpbot("chips", "reverse", grant, "--reason", "착오").code == 0
    assert balances(community)[0] == 35
    assert "reversed by #" in rpbot("chips", "history", "아린").out


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["take", "아린", "이솔", "35"], "이솔 has only 30"),
        (["grant", "아린", "유령", "5"], "유령"),
        (["grant", "아린", "2.5"], "2.5"),
        (["grant", "아린", "0"], "from 1"),
        (["grant", "5"], "--all"),
        (["grant", "아린", "5", "--all"], "--all"),
        (["reverse", "9" * 30], "no transfer"),
    ],
)
def test_a_refused_move_changes_no_balance(rpbot, community, arguments, named):
    before = balances(community)
    code, _out, err = rpbot("chips", *arguments, "--reason", "시험")
    assert (code, balances(community)) == (1, before)
    assert named in err


def test_an_organiser_steps_in_while_the_bot_deals(rpbot, community):
    assert "No table" in rpbot("tables").out
    platform = FaultyPlatform(time.time)
    for number, text in enumerate(["바카디 두 잔. 순서는 저, 도윤.", "네 잔", "총괄 호출"]):
        platform.history.append(Message(str(number), A, "sample_arin", text, time.time()))
    with Store.open(community / "rpbot.db") as store:
        link = Link(store, load_settings(), NETWORK, platform.connect)
        link.step()
        assert all(text in rpbot("tables").out for text in ("서아린, 한도윤", "paused by", "! "))
        assert rpbot("tables", "resume", 1).code == 0
        assert re.search("playing .* 한도윤 +4\n", rpbot("tables", "list").out + "\n")
        for stop in ("pause", "hold"):
            assert rpbot("tables", stop, 1, "--by", stop).code == 0
            assert f"paused by {stop}" in rpbot("tables").out
        assert "Void it first" in rpbot("tables", "close", 1).err
        assert balances(community)[0] == 36
        assert rpbot("tables", "void", 1, "--reason", "오독").code == 0
        assert balances(community)[0] == 40
        link.step(read_now=True)
        assert "오독" in platform.texts()[-1]
    assert rpbot("tables", "close", 1).code == 0
    assert "no open table 1" in rpbot("tables", "resume", 1).err
