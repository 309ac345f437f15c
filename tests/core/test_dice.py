import itertools
import math
from collections import Counter

import pytest

from secha.core.dice import D6, EXPLODING_D6
from secha.core.errors import SechaError
from secha.core.expressions import read_dice
from secha.core.generator import Generator
from secha.core.questions import Cup, Roll, Throw


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1д20−2", "1d20-2"),
        ("4+1к6", "1d6+4"),
        ("D6", "1d6"),
        ("1Д6 + 4", "1d6+4"),
        ("2К8–1", "2d8-1"),
        ("2d6 - 1d4 + 3", "2d6-1d4+3"),
        ("d%", "1d100"),
        ("d6!", "1d6!"),
        ("+1", "1"),
        ("1000d1000", "1000d1000"),
    ],
)
def test_dice_are_read_as_written(typed, meant):
    assert str(read_dice(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("999999999999d6", "at most 1000 dice"),
        ("600d6+600d6", "at most 1000 dice"),
        ("1d1001", "at most 1000 sides"),
        ("0d0", "at least one die"),
        ("1d6+9999999999999999999999", "at most 1000000"),
        ("2d6!", "single die"),
        ("", "is not dice"),
        ("1d6 2", "is not dice"),
        ("1d", "is not dice"),
        ("9" * 5000, "is not dice"),
    ],
)
def test_impossible_dice_are_refused(typed, cause):
    with pytest.raises(SechaError, match=cause):
        read_dice(typed)


@pytest.mark.parametrize("text", ["1d20+3", "3d4-2", "2d6-1d4+1", "5", "-1d6"])
def test_chances_equal_a_count_of_all_throws(text):
    dice = read_dice(text)
    faces = [range(1, sides + 1) if sides > 0 else range(sides, 0) for sides in dice.each_die()]
    totals = [sum(throw) + dice.bonus for throw in itertools.product(*faces)]
    assert (dice.lowest(), dice.highest()) == (min(totals), max(totals))
    assert dice.mean() == pytest.approx(sum(totals) / len(totals))
    for need in range(min(totals) - 1, max(totals) + 3):
        share = sum(total >= need for total in totals) / len(totals)
        assert dice.chance_at_least(need) == pytest.approx(share)


@pytest.mark.parametrize(
    ("need", "chance"), [(1, 1), (2, 5 / 6), (6, 1 / 6), (7, 1 / 6), (10, 1 / 12), (62, 5 / 6**11)]
)
def test_the_exploding_d6_is_summed_in_closed_form(need, chance):
    assert EXPLODING_D6.chance_at_least(need) == pytest.approx(chance)


def test_the_generator_is_xoshiro128_star_star():
    def rotated(word, by):
        return (word << by | word >> (32 - by)) % 2**32

    generator = Generator(7)
    a, b, c, d = generator.position()
    for _ in range(100):
        assert generator.face(2**30) == (rotated(b * 5 % 2**32, 7) * 9 % 2**32 >> 2) + 1
        a, b, c, d = a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 9) % 2**32, rotated(d ^ b, 11)


def test_a_seed_gives_the_same_dice_in_every_build_and_release():
    generator = Generator(1)
    assert [generator.face(20) for _ in range(8)] == [5, 6, 20, 13, 6, 16, 6, 12]


def test_the_first_dice_of_neighbouring_streams_are_even_and_unrelated():
    generator, pairs, last = Generator(3), Counter(), 1
    for stream in range(18_000):
        generator.start_stream(stream)
        face = generator.face(6)
        pairs[last, face] += 1
        last = face
    chi_squared = sum((count - 500) ** 2 / 500 for count in pairs.values())
    assert len(pairs) == 36
    assert chi_squared < 35 + 4 * math.sqrt(70)


def test_a_generator_goes_on_from_a_stored_position():
    first, second = Generator(1), Generator(2)
    second.seek(first.position())
    assert [first.face(1000) for _ in range(5)] == [second.face(1000) for _ in range(5)]


def test_given_faces_come_first_and_an_impossible_one_is_named():
    cup = Cup(Generator(1), [6, 4, 7])
    assert cup.throw(EXPLODING_D6) == Throw(10, (6, 4))
    with pytest.raises(SechaError, match="die 3: a d6 has no face 7"):
        cup.throw(D6)


@pytest.mark.parametrize(
    ("dice", "typed", "throw"),
    [
        ("2d6", [3, 4], Throw(7, (3, 4))),
        ("2d6", [7], Throw(7)),
        ("d6!", [10], Throw(10, (6, 4))),
        ("d6!", [6], Throw(6, (6,), unfinished=True)),
        ("d6!", [6, 6, 1], Throw(13, (6, 6, 1))),
    ],
)
def test_real_dice_are_typed_as_faces_or_a_total(dice, typed, throw):
    assert Roll("test", 0, False, read_dice(dice)).read(typed) == throw


@pytest.mark.parametrize(
    ("dice", "typed"), [("d6", [7]), ("d6!", [12]), ("d6!", [5, 2]), ("2d6", [1]), ("2d6", [7, 1])]
)
def test_impossible_real_dice_are_refused(dice, typed):
    with pytest.raises(SechaError):
        Roll("test", 0, False, read_dice(dice)).read(typed)
