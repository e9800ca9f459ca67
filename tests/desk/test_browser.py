"""The desk in Chromium, in Korean, on a phone's screen."""

import re
import time

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from rpbot.desk.server import serving
from tests.desk.harness import ROSTER, Network, Organiser, routes

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)  # A live page takes a few seconds to refresh.

CARD = "[♠♥♦♣](?:10|[2-9AJQK])"


@pytest.fixture
def browser_context_args():
    return {
        "locale": "ko-KR",
        "viewport": {"width": 360, "height": 740},
        "permissions": ["clipboard-read", "clipboard-write"],
    }


@pytest.fixture
def colleague(tmp_path):
    """Another organiser, at another browser."""
    colleague = Organiser(tmp_path / "home").sign_in()
    colleague.now = time.time() - 20
    return colleague


@pytest.fixture
def desk(page, colleague):
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("dialog", lambda dialog: dialog.accept())
    with serving(colleague.home, "127.0.0.1", 0) as address:
        page.on(
            "request", lambda request: request.url.startswith(address.plain) or faults.append(request.url)
        )
        page.goto(address.link)
        assert address.key not in page.url
        page.get_by_label("내 이름").fill("하루")
        press(page, "계속")
        page.wait_for_url(address.plain)
        yield address.plain
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def visit(page, tab):
    page.locator(".tabs a", has_text=tab).click()


def pass_on(page):
    """Copy and send every reply; return them as (heading, what was copied)."""
    sent = []
    while (replies := page.locator("form.reply")).count():
        reply = page.locator(f"#{replies.first.get_attribute('id')}")
        if reply.get_by_text("복사").count():
            reply.get_by_text("복사").click()
            expect(reply.get_by_text("복사됨")).to_be_visible()
            sent.append((reply.locator("h2").inner_text(), page.evaluate("navigator.clipboard.readText()")))
        reply.locator(".primary").click(delay=400)  # Slower than a double tap.
        expect(reply).to_have_count(0)
    return sent


def play(page, *texts):
    sent = pass_on(page)
    for text in texts:
        page.get_by_label("메시지(쓴 그대로)").fill(text)
        press(page, "딜러에게 전달")
        expect(page.get_by_label("메시지(쓴 그대로)")).to_have_value("")
        sent += pass_on(page)
    return sent


def open_table(page, game, *players):
    visit(page, "수동 진행")
    page.get_by_label(game, exact=True).check()
    for player in players:
        press(page, player)
    press(page, "테이블 열기")
    page.wait_for_url(re.compile(r"/paste/\d+"))


def test_a_first_evening(page, desk, colleague, tmp_path):
    page.get_by_role("link", name="명단 가져오기").click()
    sheet = {"name": "명단.csv", "mimeType": "text/csv", "buffer": f"카지노 명단\n\n{ROSTER}".encode("cp949")}
    page.locator("[type=file]").set_input_files(sheet)
    press(page, "파일 미리 보기")
    press(page, "이대로 가져오기")
    expect(page.locator("#notices")).to_contain_text("추가 4명")

    open_table(page, "바카디", "아린", "도윤")
    result = play(page, "(잔을 밀며) 두 잔.", "네 잔 걸지.", "루시안.", "딜러에게.")[-1][1]
    mpc, dealer = (
        int(re.findall(r"(\d)점", line)[-1]) for line in result.splitlines() if re.search(CARD, line)
    )
    arin, doyun = (22, 16) if mpc > dealer else (18, 23) if dealer > mpc else (18, 16)
    expect(page.locator(".seats .purse")).to_have_text([f"보유 {arin}잔", f"보유 {doyun}잔"])

    open_table(page, "로우바둑이", "세라", "아린")
    sent = play(page, "삥", "콜", "1번 바꿀게요", "패스", "하프", "다이")
    assert [len(re.findall(CARD, text)) for heading, text in sent if "1:1" in heading][:2] == [4, 4]
    assert not any(re.search(CARD, text) for heading, text in sent if "그룹" in heading)
    assert colleague.chips() == {"아린": arin - 4, "도윤": doyun, "세라": 44}

    play(page, "한 판 더", "삥", "총괄 호출")
    visit(page, "테이블")
    expect(page.locator(".alert")).to_contain_text("총괄 호출")
    page.get_by_text("일시 정지 · 보류 · 무효").click()
    page.locator("#table-2").get_by_label("사유").fill("패를 잘못 전달함")
    press(page, "이 판 무효")
    expect(page.locator(".alert")).to_have_count(0)
    assert colleague.chips() == {"아린": arin - 4, "도윤": doyun, "세라": 44}

    visit(page, "기록")  # 아린 says that she never folded.
    page.get_by_label("캐릭터").fill("아린")
    press(page, "검색")
    page.get_by_text("제2판").click()
    expect(page.locator(".entry", has_text="아린: 다이").locator(".quote")).to_have_text("다이")
    expect(page.get_by_text("봉인한 덱에서 나온 카드")).to_be_visible()
    page.get_by_text("지급·차감으로 바로잡기").click()
    press(page, "아린")
    page.get_by_label("1인당 잔 수").fill("4")
    page.get_by_label("사유", exact=True).fill("제2판 위로금")
    page.get_by_role("button", name="장부에 반영").dblclick()
    expect(page.get_by_text("제2판 위로금 — 하루")).to_have_count(1)

    visit(page, "기록")
    page.get_by_role("link", name="정산").click()
    expect(page.get_by_text("장부가 맞습니다")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_text("엑셀로 받기").click()
    download.value.save_as(tmp_path / "정산.xlsx")
    rows = list(load_workbook(tmp_path / "정산.xlsx").active.iter_rows(values_only=True))
    assert next(row for row in rows if "아린" in row)[-5:] == (24, 0, arin - 24, arin, 0)


def test_the_live_page_follows_play_and_keeps_what_is_being_typed(page, desk, colleague):
    colleague.import_rows()
    network = Network(colleague)
    network.say("arin", "바카디 두 잔. 순서는 저, 도윤.")
    page.get_by_text("일시 정지 · 보류 · 무효").click()
    page.get_by_label("사유").press_sequentially("확인 중")
    first_seen = page.get_by_role("timer").inner_text()
    expect(page.get_by_role("timer")).not_to_have_text(first_seen)
    network.say("arin", "여섯 잔")
    network.say("doyun", "총괄 호출")
    expect(page.locator(".pot b")).to_have_text("6")
    expect(page.locator(".alert")).to_be_visible()
    expect(page.get_by_label("사유")).to_have_value("확인 중")
    expect(page.get_by_label("사유")).to_be_focused()


def test_a_refusal_keeps_the_form_and_the_picker_searches_a_long_roster(page, desk, colleague):
    colleague.import_rows("이름,칩\n" + "".join(f"손님{number},1\n" for number in range(70)))
    visit(page, "칩")
    page.get_by_label("다른 이름 찾기").fill("69")
    press(page, "손님69")
    page.get_by_label("1인당 잔 수").fill("2.5")
    page.get_by_label("사유", exact=True).fill("길게 적은 사유")
    press(page, "장부에 반영")
    expect(page.locator("#move output")).to_contain_text("2.5")
    page.get_by_label("1인당 잔 수").fill("2")
    press(page, "장부에 반영")
    expect(page.locator(".entry", has_text="길게 적은 사유")).to_contain_text("손님69")
    expect(page.get_by_label("1인당 잔 수")).to_have_value("")


def test_a_line_is_previewed_in_place_and_the_practice_table_speaks_it(page, desk):
    page.goto(f"{desk}setup/lines/barcardi.echo.bet")
    for box in page.locator("textarea").all():
        box.fill("")
    box.fill("{player:은/는} {chips}잔이로군.")
    press(page, "미리 보기")
    expect(page.locator("#line output")).to_have_text("아린은 4잔이로군.")
    press(page, "저장")
    expect(page.locator(".talk .said")).to_have_text(["아린은 4잔이로군."])
    expect(page.locator("textarea").first).to_have_value("{player:은/는} {chips}잔이로군.")
    page.goto(f"{desk}practice")
    press(page, "바카디")
    play(page, "세 잔")
    expect(page.locator(".talk")).to_contain_text("아린은 3잔이로군.")


def test_a_mistaken_import_is_removed_at_once_and_the_history_verifies(page, desk, colleague, tmp_path):
    colleague.import_rows()
    page.goto(f"{desk}roster/remove")
    page.get_by_label("아래에 나온 모두").check()
    page.get_by_label("사유").fill("예시 명단")
    press(page, "명단에서 삭제")
    expect(page.locator("#notices")).to_contain_text("4명을 명단에서 삭제하고 80잔")
    page.goto(f"{desk}audit/verify")
    with page.expect_download() as download:
        page.get_by_text("YAML로 받기").click()
    download.value.save_as(tmp_path / "기록.yaml")
    page.locator("[type=file]").set_input_files(tmp_path / "기록.yaml")
    press(page, "검증하기")
    expect(page.locator("#verify output")).to_contain_text("칩 이동 6건")


def test_a_lost_connection_is_shown(page, desk):
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#offline")).to_be_hidden()


def test_no_page_is_wider_than_a_phone(page, desk, colleague):
    long_name = "가" * 60
    colleague.import_rows(ROSTER.replace("아린,@arin,20", f"{long_name},@arin,999999999999"))
    colleague.open_table("badugi", names=f"{long_name}\n도윤")
    colleague.play("삥", "다이")
    for address in routes(colleague.app, "GET"):
        if not re.search(r"\.(yaml|csv|svg)$|suggestions", address):
            assert page.goto(desk + address[1:]).ok, address
            assert page.evaluate("document.documentElement.scrollWidth") <= 360, address
