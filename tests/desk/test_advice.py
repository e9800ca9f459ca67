"""What the desk can do itself, it never sends anyone to a terminal for."""

import re

from rpbot.desk import advice
from rpbot.i18n import korean_catalogue
from rpbot.model.alerts import AlertKind

KOREAN = {"Accept-Language": "ko"}
NOT_AT_THE_DESK = {"init", "run", "restore", "desk", "play", "--home"}
ONLY_IN_HELP = {"tables", "chips"}


def test_every_command_in_the_catalogue_has_its_page_or_needs_a_terminal(newcomer):
    sentences = [text for pair in korean_catalogue().items() for text in pair if "`rpbot " in text]
    with newcomer.app.test_request_context():
        left = {word for text in sentences for word in re.findall(r"`rpbot ([^ `]+)", advice.plain(text))}
        addresses = {piece.address for text in sentences for piece in advice.pieces(text) if piece.address}
    assert left <= NOT_AT_THE_DESK | ONLY_IN_HELP
    assert {newcomer.get(address).status for address in addresses} == {200}


def test_the_checks_link_to_the_pages_that_mend_them(newcomer):
    page = newcomer.submit("/setup", "#check")
    assert page.texts(".checks a") == ["Connect X", "Connect Mastodon", "Import the roster"]
    assert page.texts(".checks code") == []


def test_a_particle_follows_the_pages_name(newcomer):
    with newcomer.store() as store, store.transaction():
        store.alerts.add(AlertKind.BUDGET, newcomer.now)
    assert "하루 비용 한도를 올릴" in newcomer.get("/", headers=KOREAN).text
