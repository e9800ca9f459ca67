"""Hosts' openings and orders of play, model-written and model-labelled, in the format of table_talk.txt.

The reader was mended on these lines and its misses are left out, so they say nothing about new text.
"""

from pathlib import Path

import pytest

from tests.reading.test_table_talk import heard


def cases():
    for block in Path(__file__).with_name("openings.txt").read_text(encoding="utf-8").split("\n\n"):
        heading, *texts = block.splitlines()
        situation, meaning = heading.removeprefix("# ").split(": ")
        yield from ((situation, text.replace("\\n", "\n"), meaning) for text in texts)


@pytest.mark.parametrize(("situation", "text", "meaning"), list(cases()))
def test_an_opening_is_read_as_labelled(situation, text, meaning):
    assert (" ".join(heard(situation, text)) or "nothing") == meaning
