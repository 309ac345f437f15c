"""H41. The class table, against the generator's own database."""

import pytest
from hyperborea3.chargen import class_id_to_name, get_class_level_data, get_save_bonuses
from hyperborea3.db import execute_query_all
from hyperborea3.valid_data import VALID_CLASS_IDS

from secha.core.schema import Reading
from secha.formats.encounters import check_fighter
from secha.hyperborea.importing.classes import apply_class
from secha.hyperborea.importing.draft import Draft
from tests.hyperborea.muster import RULES

SHAMANS_OTHER_CHOICE = "class_id = 21 AND school IN ('drd', 'nec')"


def of_class(name, level, **stated):
    draft = Draft("Hero", Reading(RULES.catalogue))
    draft.put(**stated)
    assert apply_class(draft, name, level)
    return draft.finished()


@pytest.mark.parametrize("class_id", VALID_CLASS_IDS)
def test_a_class_has_the_generators_numbers_at_every_level(class_id):
    for level in range(1, 13):
        entry = of_class(class_id_to_name(class_id), level, weapons=[{"name": "Mace"}])
        theirs = get_class_level_data(class_id, level)
        assert all(entry.get(key, 0) == theirs[key] for key in ("fa", "sv", "ca", "ta"))
        assert entry["saves"] == {k: v for k, v in get_save_bonuses(class_id).items() if v}
        schools = execute_query_all(
            "SELECT * FROM class_spells_by_level WHERE class_id = ? AND level = ?"
            f" AND NOT ({SHAMANS_OTHER_CHOICE})",
            (class_id, level),
        )
        slots = [sum(school[f"spells_per_day{n}"] for school in schools) for n in range(1, 7)]
        assert entry.get("slots", []) == [count for count in slots if count]
    assert check_fighter(RULES, entry)["hd"] == "12"


def test_what_is_stated_stays_and_no_ability_comes_twice():
    entry = of_class("паладин", 5, fa=9, ac=2, powers=["Healing hands"])
    assert (entry["fa"], entry["ac"], entry["ta"]) == (9, 2, 1)
    assert entry["powers"] == ["Healing hands", "Divine protection"]


def test_past_the_last_level_the_numbers_are_those_of_the_last():
    assert of_class("Fighter", 15) == of_class("Fighter", 12) | {"hd": "15"}


def test_an_unknown_class_changes_nothing():
    draft = Draft("Hero", Reading(RULES.catalogue))
    assert not apply_class(draft, "Tinker", 3)
    assert draft.finished() == {"name": "Hero"}
