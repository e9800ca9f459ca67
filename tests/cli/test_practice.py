import json

import pytest

from rpbot.audit.verify import verify

SCRIPT = """\
dealer: 하퍼
mpcs: [루시안 베일]
characters: {아린: 20, 도윤: 20}
groups: {A: [아린, 도윤]}
decks: ["9S 2D KH 3C"]
messages:
  - {at: 30, from: 아린, to: A, text: "바카디, 두 잔. 순서는 저, 도윤."}
  - {at: 45, from: 도윤, to: A, text: "[red]날씨[/red] \\e[2J좋네"}
  - {at: 60, from: 아린, to: A, text: "(잔을 밀며) 두 잔."}
  - {at: 70, from: 도윤, to: A, text: "네 잔 걸지."}
  - {at: 80, from: 아린, to: A, text: "루시안."}
  - {at: 90, from: 도윤, to: A, text: "딜러에게."}
  - {at: 95.5, from: 아린, to: private, text: 잔액}
"""


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "script.yaml"
    path.write_text(SCRIPT, encoding="cp949")
    return path


def test_replay_prints_json_and_exports(rpbot, home, script, tmp_path):
    result = json.loads(rpbot("replay", script, "--json", "--export", tmp_path / "out.yaml").out)
    assert result["balances"] == {"아린": 22, "도윤": 16}
    assert [(line["at"], line["to"]) for line in result["said"]][-2:] == [(90, "A"), (95.5, "private:아린")]
    assert verify(tmp_path / "out.yaml").scripted == (1,)
    assert not home.exists()


def test_players_text_is_neither_markup_nor_an_escape(rpbot, script):
    assert "[red]날씨[/red] \ufffd[2J좋네" in rpbot("replay", script).out


def test_replay_uses_a_communitys_settings_only_when_asked(rpbot, home, script):
    (home / "rules").mkdir(parents=True)
    (home / "rules" / "barcardi.yaml").write_text("minimums: [4]", encoding="utf-8")
    assert json.loads(rpbot("replay", script, "--json").out)["balances"]["아린"] == 22
    assert json.loads(rpbot("replay", script, "--json", "--home", home).out)["balances"]["아린"] == 20


def test_an_export_never_overwrites_the_script(rpbot, script):
    assert rpbot("replay", script, "--export", script).code == 1
    assert script.read_text(encoding="cp949") == SCRIPT


@pytest.mark.parametrize("text", ["", "- a list", "characters: {", "characters: 3"])
def test_a_file_that_is_no_script_is_named(rpbot, script, text):
    script.write_text(text, encoding="utf-8")
    code, _out, err = rpbot("replay", script)
    assert code == 1
    assert err.startswith(str(script))


def test_play_follows_the_turn_through_a_hand_of_barcardi(rpbot, home):
    code, out, _err = rpbot("play", stdin="네 잔\n아린: 날씨 좋네\n두 잔\n딜러\n타이\n")
    assert code == 0
    assert all(text in out for text in ("아린> 네 잔", "도윤> 두 잔", "says nothing", "셔플 비밀값"))
    assert not home.exists()


def test_play_deals_badugi_and_lets_the_clock_run(rpbot):
    typed = "체크\n체크\n/dm 패스\n/wait\n/wait\n다이\n/quit\n"
    out = rpbot("play", "바둑이", "--players", "솔, 하늘", "--chips", 30, stdin=typed).out
    assert all(text in out for text in ("[1:1 하늘]", "1분"))
    assert [line.split() for line in out.splitlines()[-2:]] == [
        ["솔", "30", "28", "-2"],
        ["하늘", "30", "32", "+2"],
    ]


def test_play_names_the_games(rpbot):
    assert "barcardi, badugi" in rpbot("play", "poker").err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_read_answers_line_for_line(rpbot, encoding):
    lines = [
        {"phase": "bet", "text": "네 잔 걸게요"},
        {"phase": "pick", "text": "루시안에게 걸게요"},
        {"phase": "bet", "text": "날씨 좋네"},
    ]
    typed = "\r\n".join(json.dumps(line, ensure_ascii=False) for line in lines) + "\r\n\r\n"
    out = rpbot("read", stdin=typed.encode(encoding)).out
    assert list(map(json.loads, out.splitlines())) == [{"bet": 4}, {"pick": "mpc"}, "none"]


def test_read_takes_names_and_explains(rpbot):
    out = rpbot(
        "read", "--dealer", "모건", "--explain", stdin='{"phase": "pick", "text": "모건에게 걸게요"}'
    ).out
    assert json.loads(out)["reading"] == {"pick": "dealer"}


@pytest.mark.parametrize("bad", ["두 잔", '{"phase": "dance", "text": ""}', "[" * 100_000], ids=len)
def test_read_names_the_bad_line(rpbot, bad):
    code, _out, err = rpbot("read", stdin='{"phase": "bet", "text": "두 잔"}\n' + bad)
    assert code == 1
    assert err.startswith("Line 2:")
