"""W25 and H44: what a rest does, as rosters take it."""

import pytest

import secha as library
from secha.core.registry import rule_set
from secha.formats.catalogues import check_fighter
from secha.formats.resting import Resting
from secha.formats.rosters import Roster, load_roster, save_roster

CURE = {"name": "Mend", "level": 1, "healing": "5", "uses": 2}
POTION = {"name": "Draught", "healing": "4"}


def rested(rules, kind, *fighters):
    rules = rule_set(rules)
    resting = Resting(rules, [check_fighter(rules, one) for one in fighters])
    resting.rest(kind)
    return resting.entries


def hero(hp_left, name="Hero", **keys):
    return {"name": name, "hp": 20, "hd": "3", "character": True, "hp_left": hp_left} | keys


def spent(entry, gear):
    return [item.get("spent", 0) for item in entry[gear]]


@pytest.mark.parametrize(
    ("kind", "hurt", "after"),
    [
        ("none", "2:1:0", "2:1:0"),
        ("short", "2:1:0", "1:1:0"),
        ("night", "2:2:0", "0:1:0"),
        ("night", "1:0:1", "0:0:1"),
    ],
)
def test_w25_bandages_and_sleep(kind, hurt, after):
    (man,) = rested(
        "wastelands", kind, {"name": "Man", "wounds": "3:3:2", "hurt": hurt, "bleeding": True}
    )
    assert (man["hurt"], man.get("bleeding", False)) == (after, kind == "none")


def test_w25_remedies_are_shared_but_not_wasted():
    hurt = {"like": "Wanderer", "hurt": "1:1:0"}
    wanderer, healer = rested("wastelands", "short", hurt, "Healer")
    assert "hurt" not in wanderer
    assert spent(healer, "remedies") == [0, 1]
    assert spent(rested("wastelands", "night", hurt, "Healer")[1], "remedies") == [0, 0]


@pytest.mark.parametrize(
    ("kind", "before", "after"),
    [("none", -8, -8), ("short", -8, -3), ("short", 0, 1), ("short", 5, 5), ("night", 5, 8)],
)
def test_h44_binding_and_sleep(kind, before, after):
    assert rested("hyperborea", kind, hero(before))[0]["hp_left"] == after


def test_h44_spells_go_to_the_worst_hurt_and_potions_only_to_the_half_dead():
    priest = hero(18, "Priest", spells=[CURE], potions=[POTION | {"uses": 5}])
    grazed, mauled, priest = rested("hyperborea", "short", hero(14), hero(-2, "Other"), priest)
    assert [one["hp_left"] for one in (grazed, mauled, priest)] == [14, 12, 18]
    assert (spent(priest, "spells"), spent(priest, "potions")) == ([2], [1])


def test_h44_the_unconscious_cast_nothing_but_can_be_given_their_own_potion():
    (priest,) = rested("hyperborea", "short", hero(-2, spells=[CURE]))
    assert priest["hp_left"] == -2
    (priest,) = rested("hyperborea", "short", hero(-2, spells=[CURE], potions=[POTION]))
    assert priest["hp_left"] == 12


def test_h44_a_night_restores_spells_but_no_potion_wand_arrow_or_level():
    wand = {"name": "Wand", "like": "Magic missile", "device": "wand", "uses": 5, "spent": 2}
    given = hero(
        14,
        spells=[CURE | {"spent": 1}, wand],
        potions=[POTION | {"spent": 1}],
        weapons=[{"like": "Short bow", "ammunition": 9, "spent": 4}],
        ta=2,
        turnings_spent=1,
        drained={"levels": 1, "hp": 2},
    )
    (one,) = rested("hyperborea", "night", given)
    assert [spent(one, gear) for gear in ("spells", "potions", "weapons")] == [[0, 2], [1], [4]]
    assert not one.keys() & {"hp_left", "turnings_spent"}
    assert one["drained"] == given["drained"]


def test_h44_stone_needs_its_cure():
    stone, softening = hero(5, conditions=["petrified"]), {"name": "Soften", "cures": ["petrified"]}
    priest = hero(20, "Priest", spells=[CURE])
    assert rested("hyperborea", "night", stone, priest)[0] == stone
    one, _ = rested("hyperborea", "short", stone, priest | {"spells": [CURE, softening]})
    assert ("conditions" in one, one["hp_left"]) == (False, 15)


def test_a_roster_rests_and_is_healed_in_part(secha):
    save_roster(Roster("Band", "hyperborea", (hero(4), {"like": "Orc", "count": 3})))
    assert "Hero 4/20 hp → 7/20 hp" in secha("rosters", "rest", "Band", "night").out
    assert secha("rosters", "heal", "Band", "Hero", "--by", "5").code == 0
    healed, orcs = load_roster("Band").fighters
    assert (healed["hp_left"], orcs["count"]) == (12, 3)
    down = Roster("Band", "wastelands", ({"name": "Man", "wounds": "3:2:2", "hurt": "0:0:1"},))
    assert down.healed(by=2).fighters[0]["hurt"] == "1:1:0"


def test_a_fight_gives_its_survivors():
    account = library.fight("beast", dice=[6, 4, 5, 1, 5, 3, 6, 1, 5, 4, 2], seed=1)
    (winner,) = account.survivors(account.winner).fighters
    standing = next(one for one in account.to_json()["fighters"] if one["name"] == winner["name"])
    assert winner["hurt"] == ":".join(map(str, standing["wounds"]))
    assert (
        not library.fight(library.load("Mighty beast", vs="Rat"), seed=1, tactics="plain")
        .survivors(1)
        .fighters
    )


def test_only_the_one_named_is_restored_and_the_whole_are_left_as_they_are():
    cursed = {"drained": {"levels": 1, "hp": 6}, "conditions": ["petrified", "blind"]}
    roster = Roster("Heroes", "hyperborea", (hero(3) | cursed, hero(-2, "Other") | cursed))
    assert roster.restored("Hero").fighters == (hero(9, conditions=["blind"]), roster.fighters[1])
    assert roster.restored().fighters[1] == hero(-2, "Other", conditions=["blind"])
    assert roster.restored().restored() == roster.restored()
