"""The operator's side, with every command that calls X as a real process."""

import base64
import os
import re
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
import requests
from selectolax.lexbor import LexborHTMLParser

from tests.contract.scenes import XScene
from tests.end_to_end.audit import audit
from tests.end_to_end.bots import RealBot
from tests.end_to_end.community import HANDLES, PATIENCE_SECONDS, Community
from tests.end_to_end.party import Party
from tests.fake_x import ERRORS, LOST, Failure
from tests.x.rig import Operator, second_account

pytestmark = pytest.mark.x


def test_login_then_a_hand_through_failures_leaves_no_secret_outside_its_folder(tmp_path):
    with XScene(HANDLES, time.time) as scene:
        x, community = scene.server, Community(tmp_path, scene, logged_in=False)
        x.oauth.client_secret = "the-apps-own-secret"
        x.write_secrets(community.home.secrets, tokens=False)  # Only X's own servers can check a PIN.
        answers = {"Client ID": x.oauth.client_id, "Client secret": x.oauth.client_secret}
        operator = Operator(
            answers | {"paste": lambda: x.authorize(re.search("http.*", operator.told[-1])[0])}
        )
        code, login = community.converse("login", "x", operator=operator)
        assert (code, "@dealer is connected" in login) == (0, True), login

        with RealBot(community) as bot:
            party = Party(community, "바둑이", ["arin", "doyun"])
            party.open()
            party.play_until(bot, "첫 베팅")
            x.expire_tokens()
            for fault in (402, 503, ERRORS, Failure(2), LOST):
                x.fail("send", fault)
            for fault in (403, 500, ERRORS, LOST):
                x.fail("inbox", fault)
            party.finish(bot)
            bot.catch_up()
            community.rpbot("backup")
        audit(community, party)
        assert {status for _route, status in x.refusals} == {401, 402, 403, 500, 503}

        keys = bytes(x.dealer.sdk.export_keys())
        secrets = [keys, base64.b64encode(keys), *map(str.encode, [x.oauth.client_secret, *x.oauth.issued])]
        (tmp_path / "login.txt").write_text(login, encoding="utf-8")
        files = [path for path in tmp_path.rglob("*") if path.is_file()]
        assert {".db", ".log", ".yaml", ".txt"} <= {path.suffix for path in files}
        holders = {path for path in files if any(secret in path.read_bytes() for secret in secrets)}
        assert holders == set(community.home.secrets.glob("x-*.json"))
        assert os.name == "nt" or {path.stat().st_mode & 0o077 for path in holders} == {0}


@pytest.mark.skipif(sys.platform == "win32", reason="one process cannot send another these signals there")
def test_one_instance_and_a_clean_stop_on_either_signal(on_x):
    with RealBot(on_x) as bot:
        party = Party(on_x, "바카디", ["arin", "doyun"])
        party.open()
        party.play_until(bot, r"도윤 님\(보유")
        code, refusal = on_x.converse("run", "--no-desk")
        assert (code, "already running" in refusal, "Traceback" in refusal) == (1, True, False)
        assert bot.stop(signal.SIGTERM) == 0
        on_x.scene.advance(3600)
        bot.start()
        bot.until(lambda: sum("도윤 님(보유" in message for message in party.heard()) == 2)
        party.take_over(bot, r"도윤 님\(보유")  # The first prompt's clock ran out while the bot was away.
        party.finish(bot)
        assert bot.stop(signal.SIGINT) == 0
    assert (bot.console().count("Stopped."), "Traceback" in bot.console()) == (2, False)
    audit(on_x, party)


def test_the_doctor_passes_a_round_trip_and_keeps_secrets_out_of_its_report(on_x):
    x = on_x.scene.server
    code, report = on_x.converse("doctor", "--live", operator=second_account(on_x.scene.users["arin"]))
    assert (code, report.splitlines()[-1]) == (0, "All is well."), report
    for subject in ("Database", "Roster handles", "X Chat keys", "Private reply", "Group reply", "Post"):
        assert f"✓ {subject}: " in report
    assert not any(token in report for token in x.oauth.issued)


def test_the_doctor_names_a_pin_reset_and_a_missing_account_with_their_remedies(tmp_path):
    with XScene([handle for handle in HANDLES if handle != "sol"], time.time) as scene:
        community = Community(tmp_path, scene)
        scene.server.dealer.reset_pin()
        code, report = community.converse("doctor")
    faults = dict(re.findall("✗ (.*?): .*\n  → (.*)", report))
    assert (code, set(faults)) == (1, {"Roster handles", "X Chat keys"}), report
    assert "rpbot login x" in faults["X Chat keys"] and "@sol" in report


def test_the_cli_and_the_desk_write_while_the_bot_plays(on_x):
    """A locked database would fail a command or a page, or put a line in the log."""
    done = Event()

    def keep(grant):
        grants = 0
        while not done.is_set() or not grants:
            grant()
            grants += 1
        return grants

    def from_a_terminal():
        code, output = on_x.converse("chips", "grant", "민준", "1", "--reason", "상금")
        assert code == 0, output

    def from_this_process():
        on_x.rpbot("chips", "grant", "세린", "1", "--reason", "상금")
        on_x.rpbot("backup")

    with RealBot(on_x, "--desk-port", "0") as bot, ThreadPoolExecutor() as pool:
        port = re.search(r"http://127\.0\.0\.1:(\d+)", bot.console())[1]
        browser = Browser(on_x.rpbot("desk", "--link", "--port", port).strip())
        writers = {
            "민준": pool.submit(keep, from_a_terminal),
            "세린": pool.submit(keep, from_this_process),
            "하늘": pool.submit(keep, lambda: browser.grant("하늘")),
        }
        party = Party(on_x, "바카디", ["arin", "doyun", "sol", "mikhail"])
        try:
            party.play(bot)
        finally:
            done.set()
        granted = [(name, writer.result()) for name, writer in writers.items()]
        bot.catch_up()
    audit(on_x, party, granted=granted)
    assert not re.search("WARNING|ERROR|locked", on_x.log() + bot.console())


class Browser:
    def __init__(self, link):
        self._origin, self._session = link.partition("/enter")[0], requests.Session()
        self._session.trust_env = False
        self._session.get(link, timeout=PATIENCE_SECONDS)
        self._submit("/name", name="총괄")

    def grant(self, name):
        self._submit("/chips", action="grant", names=name, chips="1", reason="상금")

    def _submit(self, path, **typed):
        page = LexborHTMLParser(self._session.get(self._origin + path, timeout=PATIENCE_SECONDS).text)
        hidden = page.css(f'form[action="{path}"] input[type=hidden]')
        form = {field.attributes["name"]: field.attributes["value"] for field in hidden} | typed
        answer = self._session.post(self._origin + path, form, timeout=PATIENCE_SECONDS)
        assert answer.ok and "locked" not in answer.text, answer.text
