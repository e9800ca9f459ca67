import random
import unicodedata

import pytest
import tossi

from rpbot.speech.particles import particle
from rpbot.speech.voice import Name, Voice


def say(template, **slots):
    return Voice({"line": (template,)}, random.Random(0)).line("line", **slots)


@pytest.mark.parametrize("pair", ["이/가", "은/는", "을/를", "과/와", "와/과", "으로/로", "로/으로", "아/야"])
def test_particles_agree_with_tossi_on_every_syllable_and_on_numbers(pair):
    syllables = map(chr, range(ord("가"), ord("힣") + 1))
    numbers = map(str, [*range(1100), *(10**power for power in range(16))])
    oracle = tossi.parse(pair.split("/")[0])
    assert [word for word in (*syllables, *numbers) if particle(word, pair) != oracle[word]] == []


@pytest.mark.parametrize(
    ("name", "subject", "towards"),
    [
        (Name("이솔"), "이", "로"),
        (Name("루시안"), "이", "으로"),
        (Name("하퍼"), "가", "로"),
        (Name("민준♥"), "이", "으로"),
        (Name("레인 (Ray) 🌙"), "이", "으로"),
        (Name("[하늘]"), "이", "로"),
        (Name(unicodedata.normalize("NFD", "하늘")), "이", "로"),
        (Name("Bill"), "이", "로"),
        (Name("Alex"), "가", "로"),
        (Name("Kevin"), "이", "으로"),
        (Name("MPC"), "가", "로"),
        (Name("L"), "이", "로"),
        (Name("Bob", spoken="밥"), "이", "으로"),
        (Name("♥"), "가", "로"),
    ],
)
def test_a_name_takes_the_particle_of_its_last_sound(name, subject, towards):
    assert say("{who:이/가} {who:으로/로}", who=name) == f"{name.text}{subject} {name.text}{towards}"


def test_text_and_numbers_take_particles_too():
    assert say("{card:을/를} {chips:은/는} {key}", card="♥10", chips=2, key="셋") == "♥10을 2는 셋"


@pytest.mark.parametrize(
    "template",
    [
        "{who.text}",
        "{who.__class__}",
        "{who[0]}",
        "{who!r}",
        "{who:>999}",
        "{who:{who}}",
        "{}",
        "{0}",
        "{x}",
        "{",
    ],
)
def test_a_line_can_use_only_plain_slots(template):
    with pytest.raises(ValueError):
        say(template, who=Name("이솔"))


def test_braces_in_a_name_stay_text():
    assert say("{{{who}}}", who=Name("{who.text}")) == "{{who.text}}"


def test_variants_are_chosen_by_the_callers_randomness():
    first, second = (Voice({"line": ("가", "나", "다")}, random.Random(5)) for _ in range(2))
    said = [first.line("line") for _ in range(30)]
    assert said == [second.line("line") for _ in range(30)]
    assert set(said) == {"가", "나", "다"}
