"""The originals' notation, read and written."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secha.core.errors import SechaError
from secha.core.messages import say
from secha.core.schema import Reading, one_line
from secha.formats.encounters import check_fighter
from secha.wastelands.model.sheets import REACHES
from tests.wastelands.arena import RULES, entry

LINES = (Path(__file__).parents[1] / "fixtures" / "lines.txt").read_text("utf-8")
(IMPORTER,) = RULES.importers()


def read(line):
    """A fighter without the translations of his names, and the warnings."""
    reading = Reading(RULES.catalogue)
    return bare(check_fighter(RULES, line, reading)), [say(text) for text in reading.warnings]


def bare(table):
    if isinstance(table, list):
        return [bare(item) for item in table]
    if not isinstance(table, dict):
        return table
    return {
        key: bare(value)
        for key, value in table.items()
        if key not in ("name_en", "name_ru")
        and value
        and (key, value) not in (("count", 1), ("hurt", "0:0:0"))
    }


def weapon(name, damage, reach, **more):
    return {"name": name, "damage": damage, "reach": reach, **more}


SLING = weapon("Праща", "4/10/14", "sling", opening=1)
SAMPLES = [
    {
        "name": "Странник",
        "wounds": "3:2:1",
        "weapons": [SLING, weapon("Нож", "2/6/9", "knife")],
        "armour": 2,
        "armour_name": "Усиленная кожаная броня",
    },
    {
        "name": "Могучий зверь",
        "wounds": "4:3:2",
        "weapons": [
            weapon("Огромные лапы", "2/8/12", "stick"),
            weapon("Ужасающие клыки", "5/9/10", "stick"),
        ],
    },
    {
        "name": "Бродяга",
        "count": 3,
        "wounds": "3:2:1",
        "weapons": [weapon("костяной нож", "2/6/9", "knife", bone=True)],
    },
    {
        "name": "Охотница",
        "wounds": "3:2:1",
        "weapons": [weapon("Копьё", "3/7/10", "spear", guard=3, throwable=True), SLING],
    },
    {
        "name": "Rat",
        "count": 5,
        "wounds": "1:0:0",
        "weapons": [weapon("Teeth", "4/11/16", "knife")],
    },
]


@pytest.mark.parametrize(("line", "fighter"), list(zip(LINES.splitlines(), SAMPLES, strict=True)))
def test_lines_as_people_type_them_give_the_right_numbers(line, fighter):
    found, warnings = read(line)
    assert found == fighter
    assert bool(warnings) == (fighter["name"] == "Охотница")


def test_what_is_assumed_is_named():
    assert read("Охотница, копьё |3")[1] == [
        "Охотница: no wound track is given; taking 3:2:1",
        "копьё: no thresholds are given; taking 3/7/10",
    ]
    assert read("Imp 2:1:1, Whatsit 3/7/9, Gizmo |1")[1] == [
        "Whatsit: its reach is not known; taking “knife”",
        "“Gizmo” is taken for armour",
    ]
    assert read("Imp 2:1:1")[1] == ["Imp: no weapon is given; fists"]
    assert read("Imp 2:1:1, Rusty knife")[1] == [
        "Rusty knife: no thresholds are given; taking 2/6/9"
    ]


@pytest.mark.parametrize(
    "line", ["3x Rat", "3 rats", "3хКрыса", "3 × крыса", "Rat x3", "Rat (x3)", "RAT×3", "3*Rat."]
)
def test_a_count_stands_before_or_after_a_catalogue_name(line):
    fighter, _ = read(line)
    assert (fighter["count"], fighter["wounds"]) == (3, "1:0:0")


def test_a_catalogue_fighter_keeps_his_gear_unless_the_line_lists_some():
    assert [w["name"] for w in read("Boar 5:2:1")[0]["weapons"]] == ["Tusks"]
    assert read("Boar, Bite")[0] == {
        "name": "Boar",
        "wounds": "4:2:1",
        "hide": 1,
        "temperament": "beast",
        "weapons": [weapon("Bite", "3/9/14", "knife")],
    }


@pytest.mark.parametrize(
    ("name", "traits"),
    [
        ("Старое ружьё", {"reach": "firearm"}),
        ("Hunting bow", {"reach": "sling"}),
        ("Метательный нож", {"reach": "thrown"}),
        ("Stone axe", {"reach": "stick"}),
        ("Длинное костяное копье", {"reach": "spear", "bone": True, "throwable": True}),
        ("Удар ножом", {"reach": "knife"}),
    ],
)
def test_a_known_word_gives_reach_and_traits(name, traits):
    fighter, warnings = read(f"Man 3:2:1, {name} 2/6/9")
    assert (fighter["weapons"], warnings) == ([{"name": name, "damage": "2/6/9"} | traits], [])


def test_pieces_of_armour_add_up_and_a_hide_is_kept_apart():
    fighter, _ = read("Man 3:2:1, Leather armour, Helmet |2, Толстая шкура |1")
    assert (fighter["armour"], fighter["hide"]) == (3, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Wandrer", "did you mean “Wanderer”"),
        ("Man 3:2:1, Slnig", "did you mean “Sling”"),
        ("Man 3:2, Knife", "cannot read “Man 3:2”"),
        ("Man 3:2:1 2/6/9", "cannot read"),
        ("Man 3:2:1, Knife 2/6", "cannot read “Knife 2/6”"),
        ("Man 3:2:1, Knife 1/2/6/9", "cannot read"),
        ("Man 3:2:1, Knife -2/6/9", "cannot read"),
        ("Man 3:2:1, Knife 2/6/9 +1 +2", "cannot read"),
        ("Man 3:2:1, Knife 2/6/9 (stick, spear)", "cannot read"),
        ("Man 3:2:1, Knife 2/6/9 (blunt)", "cannot read"),
        ("Man 3:2:1, Knife 9/6/2", "out of order"),
        ("3:2:1", "cannot read"),
        ("", "cannot read"),
        pytest.param("Man 3:2:1" + ", Knife" * 10_000, "cannot read", id="endless"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_the_cause(line, cause):
    with pytest.raises(SechaError, match=cause):
        read(line)


def test_the_importer_reads_a_fighter_a_line_and_names_the_line_at_fault():
    assert IMPORTER.recognises(LINES)
    assert not IMPORTER.recognises("Ghoul: AC 6, HD 2, #A 3/1, D 1/1/4")
    assert not IMPORTER.recognises({"name": "Rat"})
    entries = IMPORTER.read(f"# the band\n\n- Rat\n{LINES}", Reading(RULES.catalogue))
    assert [read(given)[0] for given in entries[1:]] == SAMPLES
    with pytest.raises(SechaError, match="line 3"):
        IMPORTER.read("Rat\n\nMan 3:2", Reading(RULES.catalogue))


def test_a_fighter_is_written_as_the_original_writes_him_in_either_language():
    line = LINES.splitlines()[0]
    assert RULES.notation(entry(line), "ru") == line
    assert RULES.notation(entry(line), "en") == (
        "Wanderer 3:2:1, Sling 4/10/14 +1, Knife 2/6/9, Reinforced leather armour |2"
    )


WORDS = ["Knife", "Bone spear", "Rat", "Stimulant", "hide", "note", "unarmed", "броня", "x 2", "3"]
names = (
    st.lists(st.sampled_from([*WORDS, *' ,;:/|+×"()x1.#-']) | st.text(max_size=2), max_size=4)
    .map(lambda parts: one_line("".join(parts)))
    .filter(bool)
)
small = st.integers(0, 3)
pieces = {"count": st.integers(1, 3), "spent": st.integers(0, 1)}
weapons = st.fixed_dictionaries(
    {
        "name": names,
        "damage": st.sampled_from(["2/6/9", "1/1/1", "10/20/300"]),
        "reach": st.sampled_from(REACHES),
    },
    optional={"opening": small, "guard": small, **pieces}
    | dict.fromkeys(("bone", "bleeds", "throwable"), st.booleans()),
).filter(lambda one: not one.get("throwable") or one["reach"] in REACHES[3:])
remedies = st.fixed_dictionaries(
    {"name": names, "light": st.integers(1, 3)},
    optional={"heavy": small, "stops_bleeding": st.booleans(), **pieces},
)
fighters = st.fixed_dictionaries(
    {"name": names, "wounds": st.sampled_from(["3:2:1", "1:0:0", "12:3:2"])},
    optional={
        "count": st.integers(1, 20),
        "armour": small,
        "armour_name": names,
        "hide": small,
        "weapons": st.lists(weapons, max_size=2),
        "remedies": st.lists(remedies, max_size=2),
        "hurt": st.sampled_from(["0:0:0", "1:0:0"]),
        "bleeding": st.booleans(),
        "hidden": st.booleans(),
        "notes": st.lists(names, max_size=2),
    },
)


@settings(max_examples=200)
@given(fighters, st.sampled_from(["en", "ru"]))
def test_writing_and_reading_back_changes_nothing(fighter, language):
    checked = entry(fighter)
    assert read(RULES.notation(checked, language)) == (bare(checked), [])


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_catalogue_fighter_reads_back_as_the_same_line(language):
    for known in RULES.catalogue.sections["fighters"]:
        line = RULES.notation(entry(known["name"]), language)
        assert RULES.notation(entry(line), language) == line
        assert not read(line)[1]
