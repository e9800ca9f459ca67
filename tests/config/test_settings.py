import re
from datetime import time
from random import Random

import pytest

from rpbot.config import load_settings
from rpbot.config.settings import packaged_texts
from rpbot.i18n import language
from rpbot.model import limits
from rpbot.model.errors import UserError


@pytest.fixture
def load(tmp_path):
    def with_file(name, text, encoding="utf-8"):
        path = tmp_path / "rules" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return load_settings(tmp_path)

    return with_file


def test_a_home_changes_only_what_it_names(load):
    packaged, changed = load_settings(), load("running.yaml", "prices:\n  chat_send: 0.5")
    assert changed.running.prices.chat_send == 0.5
    assert changed.running.prices.chat_read == packaged.running.prices.chat_read
    assert changed.table == packaged.table


def test_a_home_with_a_copy_of_every_packaged_file_changes_nothing(load):
    for name, text in packaged_texts().items():
        copied = load(f"{name}.yaml", text)
    assert copied == load_settings()


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("community.yaml", "dealer: 마담 로즈\r\n", "cp949"),
        ("community.yaml", "dealer: 마담 로즈", "utf-16"),
        ("community.yaml", "---\nDealer: '마담 로즈'  # 새 딜러\n---\n", "utf-8-sig"),
        ("community.yaml", "dealer:\xa0마담\xa0로즈", "utf-8"),
        ("Community.YML", "dealer: 마담 로즈", "utf-8"),
        ("community.yaml.txt", "dealer: 마담 로즈", "utf-8"),
    ],
)
def test_files_as_people_save_them(load, name, text, encoding):
    assert load(name, text, encoding).community.dealer == "마담 로즈"


def test_yaml_makes_no_guesses(load):
    community = load("community.yaml", "dealer: no\ndaily_allowance: 010").community
    assert (community.dealer, community.daily_allowance) == ("no", 10)
    hours = load("table.yaml", "opening_hours: 20:00-02:00").table.opening_hours
    assert [hours.include(time(hour)) for hour in (19, 20, 1, 2)] == [False, True, True, False]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("table.yaml", "warnings: 2", "warnings: must be at most 1"),
        ("table.yaml", "idle_minutes: 십 분", "idle_minutes: must be a whole number ('십 분')"),
        ("table.yaml", "idle_minutes:", "idle_minutes: must be a whole number"),
        ("table.yaml", "require_recruitment: 아마도", "require_recruitment: must be true or false"),
        ("table.yaml", "opening_hours: 저녁", 'opening_hours: must be null or a range such as "20:00-02:00"'),
        ("table.yaml", "warning: 1", "warning: there is no such key. Allowed: recruitment_hours,"),
        ("table.yaml", "warnings: 1\nwarnings: 0", "line 2: `warnings` is given twice"),
        ("table.yaml", "warnings: 1\nWarnings: 0", "is given twice"),
        ("table.yaml", "warnings:1", "must be `key: value` lines"),
        ("table.yaml", "warnings: 1\n\tidle_minutes: 3", "Indent with spaces"),
        ("community.yaml", "timezone: 서울", "timezone: must be a time zone such as Asia/Seoul"),
        ("community.yaml", "dealer: ' '", "dealer: must not be empty"),
        ("community.yaml", "dealer_aliases: [a, [b]]", "dealer_aliases.2: must be text"),
        ("community.yaml", f"daily_allowance: {10**30}", "daily_allowance: must be at most"),
        ("running.yaml", "daily_budget: inf", "daily_budget: must be a number"),
        ("running.yaml", "prices: {chat: 1}", "prices.chat: there is no such key. Allowed: post_read,"),
        ("barcardi.yaml", "minimums: []", "minimums: must list at least 1"),
        ("barcardi.yaml", "min_players: 5\nmax_players: 3", "min_players must not be more than max_players"),
        ("tabel.yaml", "warnings: 0", "is not a settings file. Allowed: badugi.yaml,"),
    ],
)
def test_a_bad_setting_is_refused_with_its_file_key_and_what_is_allowed(load, name, text, said):
    with pytest.raises(UserError, match=f"{re.escape(name)}.*{re.escape(said)}"):
        load(name, text)


def test_two_files_for_one_section_are_refused(load):
    load("table.yaml", "warnings: 0")
    with pytest.raises(UserError, match=r"table\.yaml and .*table\.yaml\.txt"):
        load("table.yaml.txt", "warnings: 1")


def test_a_refusal_is_in_the_operators_language(load):
    token = language.set("ko")
    try:
        with pytest.raises(UserError, match="warnings: 1 이하여야 합니다"):
            load("table.yaml", "warnings: 2")
    finally:
        language.reset(token)


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
LADDER = "a0: &a0 {k: x}\n" + "".join(f"a{n + 1}: &a{n + 1} {{k: *a{n}}}\n" for n in range(700))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        pytest.param("#" * (limits.YAML_BYTES + 1), "larger than", id="size"),
        pytest.param("a: " + "[" * 21 + "]" * 21, "nested more than 20", id="nesting"),
        pytest.param("a: " + "[" * 100_000, "nest", id="endless nesting"),
        pytest.param(LAUGHS, "counting each alias", id="aliases that multiply"),
        pytest.param(LADDER, "nested more than 20", id="aliases that nest"),
        pytest.param("a: &a [*a]", "line 1", id="an alias inside itself"),
        pytest.param("warnings: !!python/object/apply:os.getpid []", "whole number", id="a Python tag"),
    ],
)
def test_limits(load, text, said):
    with pytest.raises(UserError, match=said):
        load("table.yaml", text)


def line_with_a_slot():
    key, variants = next(
        (key, variants) for key, variants in load_settings().lines.items() if "{" in variants[0]
    )
    file, inner = key.split(".", 1)
    return key, f"lines/{file}.yaml", inner, variants[0]


def test_a_communitys_line_replaces_the_packaged_variants(load):
    key, file, inner, packaged = line_with_a_slot()
    assert load(file, f"{inner}: |-\n  후후. {packaged}").lines[key] == (f"후후. {packaged}",)


@pytest.mark.parametrize(
    "added", ["{secret}", "{player.__class__}", "{0}", "{", "{player!r}", "{player:>99999}"]
)
def test_a_line_keeps_exactly_its_slots(load, added):
    _key, file, inner, packaged = line_with_a_slot()
    with pytest.raises(UserError, match="exactly these slots"):
        load(file, f"{inner}: |-\n  {packaged} {added}")


def test_a_communitys_words_are_added(load):
    key, packaged = next(iter(load_settings().words.items()))
    file, inner = key.split(".", 1)
    assert load(f"words/{file}.yaml", f"{inner}: [뿅, ' ']").words[key] == (*packaged, "뿅")


SPLINTERS = [
    *":-[]{}&*!|>'\"#%?,~\n\t \0\ufeff",
    "null",
    "-1",
    "0",
    "1e999",
    "9" * 5000,
    "가",
    "---\n",
    "<<: ",
    "../",
]


@pytest.mark.parametrize("name", ["community", "table", "running", "barcardi", "badugi", "lines/barcardi"])
def test_a_mangled_file_loads_or_is_refused_by_name(load, name):
    rng, refused = Random(name), 0
    sound = re.sub(r"(?m)^ *#.*\n", "", packaged_texts()[name])
    for _ in range(120):
        at = rng.randrange(len(sound))
        try:
            load(f"{name}.yaml", sound[:at] + rng.choice(SPLINTERS) + sound[at + rng.randint(0, 4) :])
        except UserError as error:
            assert f"{name.rpartition('/')[2]}.yaml" in str(error)
            refused += 1
    assert 0 < refused < 120
