"""Powers reach the prompt through the menus and words that every rule set has."""

import pytest

from secha.formats.encounters import check_encounter
from secha.session.session import Session
from secha.table.seating import Seating
from secha.table.table import Table
from tests.hyperborea.arena import gifted, man, side
from tests.session.sitting import Typist, log_of, words_in

PRIEST = gifted(name="Fiery breath", name_ru="Огненное дыхание", cone=30, damage="1") | {
    "name": "Priest",
    "ta": 3,
    "slots": 1,
    "spells": [
        {"name": "Knock", "level": 1, "by_hand": True},
        {"name": "Wand of sparks", "device": "wand", "range": 60, "damage": "1"},
    ],
}


def typist(foe):
    sides = [{"name": "Party"} | side(PRIEST), {"name": "Foes"} | side(foe | {"name": "Ghost"})]
    encounter = check_encounter({"rules": "hyperborea", "sides": sides})
    table = Table.create(encounter, 1, Seating.usual(encounter.start().lineup))
    master = Typist(Session(table))
    if not table.questions:
        master.types("")
    return master, table


def kinds(table):
    return {event["type"] for event in table.events() if event.get("who") == 0}


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("turn undead", "turning"),
        ("turn", "turning"),
        ("изгнать нежить", "turning"),
        ("breath", "power"),
        ("use fiery breath ghost", "power"),
        ("дыхание", "power"),
        ("cast knock", "cast"),
        ("wand ghost", "cast"),
        ("use wand", "cast"),
        ("применить wand", "cast"),
    ],
)
def test_a_power_is_typed_by_its_name(line, kind):
    master, table = typist(man(undead_type=3, mv=0))
    master.types(line)
    assert kind in kinds(table)


@pytest.mark.parametrize(
    ("line", "saves"), [("yes", False), ("отвести глаза", False), ("no", True)]
)
def test_he_is_asked_whether_to_avert_his_eyes(line, saves):
    master, table = typist(gifted(when="gaze", damage="1", save="death") | {"mv": 0})
    assert "avert the eyes?" in words_in(table.questions[0].title)
    master.types(line)
    assert ("save" in kinds(table)) == saves


def test_a_device_is_used_and_not_cast():
    master, _ = typist(man())
    asked = master.chair.questions[0]
    assert "use: Wand of sparks → Ghost" in words_in([*map(asked.describe, asked.legal)])
    master.types("wand")
    assert "Priest uses Wand of sparks → Ghost" in log_of(master.chair)
