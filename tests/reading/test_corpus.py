import json

import pytest

from benchmarks.reading import CORPUS, DEALER, MPC, load, score
from rpbot.model import limits
from rpbot.model.errors import UserError
from rpbot.reading.corpus import explain_line, read_line
from tests.reading.support import READER

KNOWN_MISSES = (CORPUS / "known-misses.txt").read_text(encoding="utf-8").splitlines()
KNOWN_WRONG = (CORPUS / "known-wrong.txt").read_text(encoding="utf-8").splitlines()


def on_one_line(line):
    return line["text"].replace("\n", " ")


@pytest.mark.parametrize("path", sorted(CORPUS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_every_line_but_the_known_misses_is_read_as_labelled(path):
    result = score(READER, path)
    known = [text for text in map(on_one_line, load(path)) if text in KNOWN_MISSES + KNOWN_WRONG]
    assert [on_one_line(line) for line, _ in result.misses] == known
    assert all(on_one_line(line) in KNOWN_WRONG for line, read in result.misses if isinstance(read, dict))


def test_scoring_counts_a_wrong_move_but_not_a_needless_question(tmp_path):
    lines = [("콜", {"action": "call"}), ("콜", "none"), ("레이즈", "none"), ("글쎄", {"action": "fold"})]
    path = tmp_path / "lines.jsonl"
    path.write_text(
        "\n".join(json.dumps({"phase": "action", "text": text, "expect": expect}) for text, expect in lines),
        encoding="utf-8",
    )
    result = score(READER, path)
    assert (result.exact, result.wrong_action) == (0.25, 0.25)


def test_each_word_of_the_mpcs_name_is_an_alias():
    line = {"phase": "pick", "text": "로사에게 걸게요"}
    assert read_line(READER, line, dealer=DEALER, mpc="마르첼 드 로사") == {"pick": "mpc"}
    assert read_line(READER, line, dealer=DEALER, mpc=MPC) == "ask"


def test_a_hand_may_be_typed_loosely():
    line = {"phase": "Draw", "text": "10 버려", "hand": ["as", "10h", " KH", "3D"]}
    assert read_line(READER, line, dealer=DEALER, mpc=MPC) == {"discard": [2]}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (["bet"], "JSON object"),
        ({"text": "콜"}, "`phase`"),
        ({"phase": "flop", "text": "콜"}, "recruit, bet, pick, action, draw"),
        ({"phase": "bet", "text": 5}, "`text`"),
        ({"phase": "bet", "text": "." * (limits.MESSAGE_CHARACTERS + 1)}, "10,000"),
        ({"phase": "draw", "text": "패스"}, "`hand`"),
        ({"phase": "draw", "text": "패스", "hand": ["AS", "AS", "2H", "3H"]}, "`hand`"),
        ({"phase": "draw", "text": "패스", "hand": ["AS", "1S", "2H", ["3H"]]}, "`hand`"),
    ],
)
@pytest.mark.parametrize("read", [read_line, explain_line])
def test_a_malformed_line_names_its_fault(read, line, cause):
    with pytest.raises(UserError, match=cause):
        read(READER, line, dealer=DEALER, mpc=MPC)


def test_an_explanation_says_why_each_clause_did_or_did_not_commit():
    text = "(웃는다) 어제는 열 잔 걸었지. 루시안, 오늘은 두세 잔만. ((오너 5잔))"
    account = explain_line(READER, {"phase": "bet", "text": text}, dealer=DEALER, mpc="루시안")
    verdicts = {m["words"]: m["verdict"] for clause in account["clauses"] for m in clause["mentions"]}
    assert account["reading"] == "ask"
    assert account["doubt"] == {"reason": "which", "options": [{"bet": 2}, {"bet": 3}]}
    assert [segment["voice"] for segment in account["segments"]] == ["stage", "speech", "aside"]
    assert verdicts.items() >= {"열 잔": "past", "루시안": "address", "두세 잔": "commits"}.items()


def test_an_explanation_of_a_post_names_what_is_missing():
    account = explain_line(READER, {"phase": "recruit", "text": "바카디 하실 분"}, dealer=DEALER, mpc=MPC)
    assert (account["reading"], account["doubt"]) == ("ask", {"games": ["barcardi"], "minimums": []})
