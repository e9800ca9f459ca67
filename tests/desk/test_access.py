"""Only the operator gets in, nothing happens on a GET, and people's text stays text."""

import io
import logging
import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from openpyxl import load_workbook

from rpbot.desk.access import KEY_FILE, desk_key
from rpbot.model import limits
from tests.desk.harness import Network, Organiser, Page, routes

MARKUP = "<script>alert(1)</script>"


def everything(organiser):
    with organiser.store() as store:
        rows = list(store.db.iterdump())
    return rows, {path: path.read_bytes() for path in organiser.home.rules.rglob("*.yaml")}


def test_every_page_and_action_needs_the_key(organiser):
    stranger, before = organiser.app.test_client(), everything(organiser)
    for method in ("GET", "POST"):
        for address in routes(organiser.app, method):
            response = stranger.open(address, method=method)
            assert response.status_code == 401, address
            assert "아린" not in response.text
    assert everything(organiser) == before


@pytest.mark.parametrize("key", ["", "wrong", "열쇠"])
def test_a_wrong_key_opens_nothing(organiser, key):
    assert organiser.app.test_client().get(f"/enter?key={key}", follow_redirects=True).status_code == 401


def test_the_link_is_traded_for_a_cookie_and_leaves_the_address(tmp_path):
    organiser = Organiser(tmp_path)
    key = desk_key(organiser.home)
    response = organiser.client.get(f"/enter?key={key}")
    assert (response.status_code, response.location) == (303, "/")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert "SameSite=Lax" in response.headers["Set-Cookie"]
    assert key not in response.text + str(response.headers)
    if os.name == "posix":
        assert (organiser.home.secrets / KEY_FILE).stat().st_mode & 0o077 == 0


def test_a_cookie_outlives_a_restart_but_not_a_new_key(organiser):
    name = organiser.app.config["SESSION_COOKIE_NAME"]
    cookie = organiser.client.get_cookie(name).value

    def status_after_restart():
        restarted = Organiser(organiser.home.folder)
        restarted.client.set_cookie(restarted.app.config["SESSION_COOKIE_NAME"], cookie)
        return restarted.get("/").status

    assert status_after_restart() == 200
    (organiser.home.secrets / KEY_FILE).unlink()
    assert status_after_restart() == 401


def test_signing_out(organiser):
    assert organiser.submit("/name", "form[action='/leave']").status == 401


def test_nothing_is_done_before_the_organiser_gives_a_name(tmp_path):
    organiser = Organiser(tmp_path)
    asked = organiser.get(f"/enter?key={desk_key(organiser.home)}&to=setup")
    assert "Who is at the desk?" in organiser.submit(asked, "main form", to="/setup/backup").text
    assert not organiser.home.backups.exists()
    assert organiser.submit(asked, "main form", name=" ").status == 400
    assert organiser.submit(asked, "main form", name="하루").response.request.path == "/setup"


@pytest.mark.parametrize("token", [{}, {"csrf_token": "stale"}])
def test_every_action_needs_the_forms_token(organiser, token):
    before = everything(organiser)
    form = {"action": "grant", "everyone": "on", "chips": "5", "reason": "선물", "once": "1", **token}
    for address in routes(organiser.app, "POST"):
        refused = Page(organiser.client.post(address, data=form))
        assert (refused.status, "Reload the page" in refused.text) == (400, True), address
    assert everything(organiser) == before


@pytest.mark.parametrize(
    ("served_on", "host", "allowed"),
    [
        ("127.0.0.1", "127.0.0.1:8750", True),
        ("127.0.0.1", "[::1]:8750", True),
        ("127.0.0.1", "LOCALHOST:9000", True),
        ("127.0.0.1", "other.example", False),
        ("127.0.0.1", "localhost.other.example", False),
        ("127.0.0.1", "192.0.2.7:8750", False),
        ("0.0.0.0", "192.0.2.7:8750", True),
        ("0.0.0.0", "other.example:8750", False),
        ("desk.example", "desk.example", True),
    ],
)
def test_the_host_header(tmp_path, served_on, host, allowed):
    organiser = Organiser(tmp_path, {served_on})
    response = organiser.client.get(f"/enter?key={desk_key(organiser.home)}", headers={"Host": host})
    assert response.status_code == (303 if allowed else 421)
    assert ("Set-Cookie" in response.headers) == allowed


def test_a_get_changes_nothing_and_loads_nothing_from_elsewhere(organiser):
    organiser.open_table("barcardi")
    organiser.play("두 잔")
    organiser.now += 3600  # Its clock is due, and still a GET does not run it.
    before = everything(organiser)
    for address in routes(organiser.app, "GET"):
        response = organiser.client.get(address)
        assert response.status_code == 200, address
        assert response.headers["Cache-Control"] == "no-store"
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
        if response.mimetype == "text/html":
            page = Page(response).html
            assert not page.css("script:not([src]), style, [style], [onclick]"), address
            sources = [
                node.attributes.get("src") or node.attributes["href"] for node in page.css("[src], link")
            ]
            assert all(re.match("/[a-z]", source) for source in sources), address
        elif response.mimetype == "image/svg+xml":
            assert "<script" not in response.text
    for address in set(routes(organiser.app, "POST")) - set(routes(organiser.app, "GET")):
        assert organiser.client.get(address).status_code in (200, 400, 405), address
    assert everything(organiser) == before


def test_names_messages_and_reasons_stay_text(newcomer):
    newcomer.submit("/name", "main form", name=MARKUP)
    newcomer.import_rows(f"이름\t칩\t역할\n{MARKUP}\t20\t\n도윤\t20\t\n루시안\t\tMPC\n")
    newcomer.open_table("barcardi", names=f"{MARKUP}\n도윤")
    newcomer.play(f"({MARKUP}) 두 잔")
    newcomer.submit("/", "form[id^=step-in]", reason=MARKUP)
    newcomer.submit("/chips", "#move", names="도윤", chips="1", reason=MARKUP)
    pages = [newcomer.get(f"{address}?q={MARKUP}") for address in routes(newcomer.app, "GET")]
    pages = [page for page in pages if page.response.mimetype == "text/html"]
    assert sum(MARKUP in page.text for page in pages) > 15
    assert not [page.response.request.path for page in pages if MARKUP in page.response.text]


def test_a_formula_stays_text_in_a_download(organiser):
    organiser.submit("/chips", "#move", names="도윤", chips="1", reason="=1+1")
    book = load_workbook(io.BytesIO(organiser.client.get("/audit/history.xlsx").data))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if "=1+1" in str(cell.value)]
    assert {cell.data_type for cell in cells} == {"s"}


def test_no_page_shows_a_private_card_of_the_bots_live_hand(organiser):
    network = Network(organiser)
    network.say("arin", "바둑이 두 잔. 순서는 저, 도윤.")
    with organiser.store() as store:
        secret = store.hands.get(1).secret.hex()
    cards = re.findall("[♠♥♦♣](?:10|.)", "".join(network.private_lines))
    assert len(cards) == 8
    for address in routes(organiser.app, "GET"):
        page = organiser.get(address)
        assert secret not in page.response.text, address
        assert not [card for card in cards if card in page.text], address
    assert "no paste-in table" in organiser.get("/paste/1").text

    organiser.submit("/", "form[id^=step-in]", to="/tables/1/void", reason="재시작")
    assert all(card in organiser.get("/audit/hands/1").text for card in cards)


def test_an_upload_past_the_limit_is_refused(newcomer):
    for size in (limits.UPLOAD_BYTES + 1, 2 * limits.UPLOAD_BYTES):
        upload = (io.BytesIO(b"a" * size), "roster.csv")
        assert "larger than 10 MB" in newcomer.submit("/roster/import", "main form", file=upload).text


@pytest.mark.parametrize("number", ["99", str(2**63)])
def test_a_number_that_names_nothing_is_a_clear_refusal(organiser, number):
    for address in routes(organiser.app, "GET"):
        if "/1" in address:
            assert organiser.get(address.replace("/1", f"/{number}")).status in (400, 404), address
        assert organiser.client.get(f"{address}?page={number}&like={number}").status_code < 500, address
    for address in ("/audit", "/chips", "/audit/history.yaml"):
        assert organiser.get(f"{address}?character={number}").status in (400, 404), address


def test_an_empty_form_is_never_a_crash(organiser):
    organiser.open_table("badugi")
    _action, form = organiser.get("/name").form("main form")
    for address in routes(organiser.app, "POST"):
        if address != "/leave":
            response = organiser.client.post(address, data={"csrf_token": form["csrf_token"]})
            assert response.status_code in (303, 400), address


def test_a_bugs_own_words_reach_neither_the_page_nor_the_log(organiser, monkeypatch, caplog):
    def fail(_store):
        raise ValueError("♠" + "A")

    monkeypatch.setattr("rpbot.desk.felt.open_tables", fail)
    with caplog.at_level(logging.ERROR):
        page = organiser.get("/")
    assert (page.status, "ValueError" in caplog.text) == (500, True)
    assert "♠A" not in page.text + caplog.text


def test_a_damaged_database_is_named(organiser):
    organiser.home.database.write_bytes(b"not a database" * 100)
    assert "is not an rpbot database" in organiser.get("/").text


def test_many_organisers_at_once_all_get_through(organiser):
    # Made one by one: building an app parses Python, which 3.11 cannot do in several threads at once.
    others = [Organiser(organiser.home.folder).sign_in() for _ in range(4)]

    def grant(other):
        return [
            other.submit("/chips", "#move", names="아린", chips="1", reason="선물").status for _ in range(5)
        ]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(grant, others)) == [[200] * 5] * 4
    assert organiser.chips()["아린"] == 40


def test_the_browsers_language_and_the_switch(organiser):
    korean = {"Accept-Language": "ko-KR,ko;q=0.9,en-US;q=0.8"}
    assert organiser.get("/roster", headers=korean).texts("h1") == ["명단 4"]
    assert organiser.get("/roster").texts("h1") == ["Roster 4"]
    assert organiser.get("/roster", headers={"Accept-Language": "ko-KR"}).texts("h1") == ["명단 4"]
    organiser.client.environ_base["HTTP_REFERER"] = "http://localhost/roster?q=arin"
    assert organiser.submit("/roster", "form.language", language="ko").texts("h1") == ["명단 1"]
