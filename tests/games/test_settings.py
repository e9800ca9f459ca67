import pytest
from pydantic import ValidationError

from tests.games.tables import rules_of


@pytest.mark.parametrize(
    ("key", "setting", "value"),
    [
        ("barcardi", "max_players", 11),
        ("barcardi", "max_bet", 1),
        ("barcardi", "missed_pick", "keep"),
        ("barcardi", "minimums", []),
        ("barcardi", "minimums", [2, 0]),
        ("barcardi", "bet_seconds", 0),
        ("badugi", "max_players", 9),
        ("badugi", "min_players", 6),
        ("badugi", "ante_seeds", 0),
        ("badugi", "max_raises", -1),
        ("badugi", "max_raise", 1),
    ],
)
def test_a_bad_setting_is_refused_by_name(key, setting, value):
    with pytest.raises(ValidationError) as refused:
        rules_of(key, **{setting: value})
    (error,) = refused.value.errors()
    assert setting in error["loc"] or setting in error["msg"]
