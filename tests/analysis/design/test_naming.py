import pytest

from secha.analysis.design.settings import find_setting, settings_of
from secha.analysis.design.variants import read_axis, variant
from secha.core.errors import SechaError
from secha.formats.encounters import load_encounter
from tests.analysis.design.encounters import facing, reference, scuffle
from tests.analysis.fights import knifeman, swordsman

RAT = ("sides", 1, "fighters", 0)
WANDERER = ("sides", 0, "fighters", 0)


def changed(encounter, *typed):
    return variant(encounter, [read_axis(encounter, one).changes()[0] for one in typed]).data


def first_fighter(data, side=0):
    return data["sides"][side]["fighters"][0]


@pytest.mark.parametrize(
    ("typed", "path", "name"),
    [
        ("Rat.count", (*RAT, "count"), "Rat.count"),
        (" rAT . Count", (*RAT, "count"), "Rat.count"),
        ("Foes.Rat.count", (*RAT, "count"), "Rat.count"),
        ("Foes.count", (*RAT, "count"), "Rat.count"),
        ("Rat.hide", (*RAT, "hide"), "Rat.hide"),
        ("Teeth.count", (*RAT, "weapons", 0, "count"), "Teeth.count"),
        ("Wanderer.Spear.guard", (*WANDERER, "weapons", 0, "guard"), "Spear.guard"),
        ("Foes.tactic", ("sides", 1, "tactic"), "Foes.tactic"),
        ("engaged", ("engaged",), "engaged"),
        ("options.light_overflow", ("options", "light_overflow"), "light_overflow"),
        ("light overflow", ("options", "light_overflow"), "light_overflow"),
        ("bleeding", ("options", "bleeding"), "bleeding"),
    ],
)
def test_a_name_finds_its_value_even_one_left_at_its_default(typed, path, name):
    setting = find_setting(reference("w-minions"), typed)
    assert (setting.path, setting.name) == (path, name)


@pytest.mark.parametrize("typed", ["Серый Ёж.count", "серый еж.количество", "st. grey hog.count"])
def test_names_and_keys_are_read_in_either_language(typed):
    encounter = scuffle(rat="St. Grey hog", name_ru="Серый ёж")
    assert find_setting(encounter, typed).path == (*RAT, "count")


@pytest.mark.parametrize("values", ["", "=1,2"])
def test_a_name_may_hold_an_equals_sign(values):
    axis = read_axis(scuffle(rat="<img src=x alt=y>"), f"<img src=x alt=y>.count{values}")
    assert (axis.setting.path, axis.chosen) == ((*RAT, "count"), bool(values))


def test_namesakes_on_two_sides_are_told_apart_by_their_side():
    mirror = facing(knifeman("Twin"), knifeman("Twin"))
    with pytest.raises(SechaError, match=r"write one of: Us.Twin.armour, Them.Twin.armour"):
        find_setting(mirror, "Twin.armour")


def test_namesakes_on_one_side_are_numbered():
    litter = facing(knifeman("Hero"), [knifeman("Rat"), knifeman("Rat", armour=1)])
    with pytest.raises(SechaError, match=r"write one of: Rat#1.count, Rat#2.count"):
        find_setting(litter, "Rat.count")
    assert find_setting(litter, "rat#2.armour").current == 1


@pytest.mark.parametrize("source", ["knives", "duel"])
def test_every_setting_is_found_again_by_its_name(source):
    encounter = load_encounter(source)
    for setting in settings_of(encounter):
        assert find_setting(encounter, setting.name).path == setting.path


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("Ratt.count", "did you mean “Rat”"),
        ("Rat 2.count", "did you mean “Rat”"),
        ("Rat.armor", "did you mean “armour”"),
        ("Rat", "the keys of “Rat” are: count"),
        ("light_overflo", "did you mean “light_overflow”"),
        ("zzz", "or one of: round_limit"),
        ("", "write NAME.KEY"),
        ("count", "write one of: Wanderer.count, Rat.count"),
        ("Rat.wounds", "list the values to try"),
        ("Rat.count=", "list the values to try"),
        ("Rat.count=1..", "like 1..8"),
        ("Rat.count=1..8:0", "a step must be 1 or more"),
        ("Rat.count=1..999999999999", "at most 1000 values"),
    ],
)
def test_a_wrong_name_or_range_is_refused_with_the_way_out(typed, way_out):
    with pytest.raises(SechaError, match=way_out):
        read_axis(reference("w-minions"), typed)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("Rat.count=1..4", (1, 2, 3, 4)),
        ("Rat.count = 1–3", (1, 2, 3)),
        ("Rat.count=10..40:10", (10, 20, 30, 40)),
        ("Rat.count=3..1, 2, 8,", (3, 2, 1, 8)),
        ("Rat.wounds=1:0:0,3:2:1", ("1:0:0", "3:2:1")),
        ("engaged=да,No", (True, False)),
        ("death=Down first", ("down_first",)),
        ("light_overflow", ("reach", "exceed")),
        ("Foes.tactic", ("plain", "seasoned", "best", "perfect")),
        ("Rat.count", tuple(range(1, 13))),
    ],
)
def test_values_are_lists_ranges_or_the_usual_ones(typed, values):
    read = read_axis(reference("w-minions"), typed).values
    assert set(read) == set(values) if "tactic" in typed else read == values


@pytest.mark.parametrize("typed", ["Rat.count=-1", "Rat.count=2001", "Rat.count=many", "death=no"])
def test_a_variant_is_checked_by_the_schema(typed):
    with pytest.raises(SechaError, match=typed.replace("=", " = ")):
        changed(reference("w-minions"), typed)


def test_a_variant_leaves_the_encounter_as_it_was():
    encounter = reference("w-minions")
    assert first_fighter(changed(encounter, "Rat.count=7"), 1)["count"] == 7
    assert encounter == reference("w-minions")


def test_a_count_of_zero_leaves_a_fighter_out():
    data = changed(reference("w-pair"), "Spearman.count=0", "Slinger.armour=2")
    assert [(f["name"], f["armour"]) for f in data["sides"][0]["fighters"]] == [("Slinger", 2)]


def test_weapons_come_from_the_encounter_the_catalogue_or_notation():
    data = changed(reference("w-minions"), "Wanderer.weapons=teeth+Knife+Sling 5/11/15 +2")
    weapons = [(w["damage"], w.get("opening", 0)) for w in first_fighter(data)["weapons"]]
    assert weapons == [("4/11/16", 0), ("2/6/9", 0), ("5/11/15", 2)]


def test_hit_points_given_one_each_go_round_again_for_a_larger_count():
    band = facing(swordsman("Hero", 9), swordsman("Orc", [3, 4, 5]), "hyperborea")
    assert first_fighter(changed(band, "Orc.count=5"), 1)["hp"] == [3, 4, 5, 3, 4]


def test_new_armour_displaces_the_class_that_came_with_the_old():
    duel = facing(swordsman("Hero", 9, ac=9), swordsman("Orc", 5), "hyperborea")
    hero = first_fighter(changed(duel, "Hero.armour=3"))
    assert (hero["armour"]["ac"], hero.get("ac")) == (3, None)


def test_a_key_of_a_table_that_the_file_left_out_can_be_set():
    duel = facing(swordsman("Hero", 9), swordsman("Orc", 5), "hyperborea")
    assert first_fighter(changed(duel, "Hero.saves.death=−2"))["saves"] == {"death": -2}
