"""H32, H33, H39: kinds of harm and of creature, wards, and regeneration."""

import pytest

from secha.core.messages import say
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.effects import TAKES, Ward
from tests.hyperborea.arena import (
    A_FIRST,
    HIT,
    RULES,
    SAVE,
    attack,
    battle,
    bow,
    cast,
    each,
    has,
    lay,
    mage,
    man,
    override,
    play,
    shoot,
    statuses,
    weapon,
    why_not,
)


def struck(wards, *faces, arms=None, **victim):
    fight = battle(man(arms or weapon()), man(wards=wards, **victim))
    return play(fight, (*A_FIRST, HIT, *faces), attack(0, 1))


def zapped(spell, victim, *faces):
    return play(battle(mage(**spell), victim), (*A_FIRST, *faces), cast(0, 1))


@pytest.mark.parametrize(
    ("ward", "roll", "dr", "hp"),
    [
        ({"takes": "half"}, 7, 0, 7),
        ({"takes": "half"}, 7, 2, 9),
        ({"takes": "half"}, 1, 0, 10),
        ({"takes": "double"}, 3, 1, 5),
        ({"per_die": 2}, 3, 0, 5),
        ({"per_die": -5}, 3, 0, 9),
        ({"takes": "healing"}, 3, 1, 13),
    ],
)
def test_h32_a_ward_changes_the_damage_before_dr(ward, roll, dr, hp):
    played = struck(
        [{"against": "edged"} | ward], roll, arms=weapon(kind="edged"), dr=dr, hp_left=10
    )
    assert each(played, "hp")[1] == hp


@pytest.mark.parametrize(
    ("unless", "arms", "harms"),
    [
        ("silver, magic", {}, False),
        ("silver, magic", {"silver": True}, True),
        ("серебро, волшебное", {"magic": True}, True),
        ("+2", {"magic": True}, False),
        ("+2", {"silver": True}, False),
        ("+2", {"magic": True, "to_hit": 2}, True),
        ("+2", {"magic": True, "to_hit": 4, "totals": True}, False),
        ("+2", {"enchantment": 3}, True),
    ],
)
def test_h32_only_some_weapons_get_past(unless, arms, harms):
    played = struck([{"against": "weapons", "unless": unless}], *[4] * harms, arms=weapon(**arms))
    assert each(played, "hp")[1] == 20 - 4 * harms


@pytest.mark.parametrize(("name", "hp"), [("Long sword", 18), ("Булава", 16), ("Claws", 16)])
def test_h32_a_weapons_name_tells_its_kind(name, hp):
    ward = {"against": "edged, piercing", "takes": "half"}
    assert each(struck([ward], 4, arms=weapon(name=name)), "hp")[1] == hp


def test_h32_a_ward_against_missiles_is_none_against_a_blow():
    fight = battle(man(bow()), man(wards=["missiles"]), distance=30)
    assert play(fight, (*A_FIRST, HIT), shoot(0, 1)).all(events.Unharmed)
    assert each(struck(["missiles"], 4), "hp")[1] == 16


def test_h32_a_save_and_a_ward_each_halve():
    blaze = {"damage": "11", "kind": "fire", "save": "avoidance", "on_save": "halves"}
    victim = man(wards=[{"against": "fire", "takes": "half", "saves": 2}], sv=12)
    played = zapped(blaze, victim, 10)
    assert (played.one(events.SaveRolled).terms, each(played, "hp")[1]) == ((("ward", 2),), 18)


def test_h32_fire_heals_one_who_feeds_on_it_and_he_needs_no_save():
    victim = man(hp_left=5, wards=[{"against": "fire", "takes": "healing"}])
    played = zapped({"damage": "1d6", "kind": "fire", "save": "avoidance"}, victim, 4)
    assert each(played, "hp")[1] == 9


@pytest.mark.parametrize(("chance", "roll", "hp"), [(25, 5, 20), (25, 6, 17), (33, 33, 20)])
def test_h32_sorcery_may_be_resisted(chance, roll, hp):
    victim = man(wards=[{"against": "sorcery", "chance": chance}])
    assert each(zapped({"damage": "3"}, victim, roll), "hp")[1] == hp


def test_h32_nobody_resists_a_friends_spell():
    priest = mage(healing="3") | {"hp_left": 5, "wards": [{"against": "sorcery", "chance": 100}]}
    assert each(play(battle(priest, man()), A_FIRST, cast(0, 0)), "hp")[0] == 8


def test_h32_a_spell_grants_a_ward_for_its_duration():
    fight = battle(mage(wards=["weapons"], duration=1), man())
    played = play(fight, (*A_FIRST, HIT), cast(0, 0), attack(1, 0))
    played = play(play(played, A_FIRST), (*A_FIRST, HIT, 3), attack(1, 0))
    assert each(played, "hp")[0] == 17


def test_h32_an_enchanted_blade_harms_what_a_plain_one_cannot():
    fight = battle(mage(bonus={"enchantment": 1}), man(immune="plain weapons"))
    played = play(play(fight, A_FIRST, cast(0, 0)), (*A_FIRST, HIT, 3), attack(0, 1))
    assert each(played, "hp")[1] == 17


@pytest.mark.parametrize("creature", ["undead", "construct"])
@pytest.mark.parametrize(
    "spell",
    [{"damage": "3", "kind": kind} for kind in ("poison", "mind", "fear")]
    + [{"condition": condition} for condition in ("asleep", "held", "afraid", "charmed")],
)
def test_h33_the_unliving_are_immune(creature, spell):
    assert zapped(spell, man(creature=creature)).all(events.Unharmed)


@pytest.mark.parametrize(
    ("victim", "status"),
    [
        (man(), "held"),
        (man(size="L"), "able"),
        (man(weapon(natural=True)), "able"),
        (man(weapon(natural=True), creature="person"), "held"),
        (man(tags=["Blessed"]), "able"),
    ],
)
def test_h33_an_effect_touches_only_some_kinds(victim, status):
    spell = {"condition": "held", "only": "person", "spares": "blessed"}
    assert statuses(zapped(spell, victim))[1] == status


@pytest.mark.parametrize(("hd", "conditions"), [(5, t.ASLEEP), (6, t.BLIND)])
def test_h33_further_effects_have_their_own_limits(hd, conditions):
    spray = {"condition": "asleep", "max_hd": 5, "also": [{"condition": "blind", "min_hd": 6}]}
    assert each(zapped(spray, man(hd=hd)), "conditions")[1] == conditions


def test_h39_regeneration_may_wait():
    played, hp = struck([], 8, regenerates=3, regenerates_after=2), []
    for _ in range(3):
        played = play(played, A_FIRST)
        hp.append(each(played, "hp")[1])
    assert hp == [12, 15, 18]


def test_h39_burns_are_not_regenerated_but_can_be_healed():
    troll = man(hp_left=16, regenerates=9, not_regenerated="fire, acid")
    played = zapped({"damage": "5", "kind": "fire"}, troll)
    assert each(played, "hp")[1] == 15
    override(played, "heal", who=1, amount=5)
    override(played, "damage", who=1, amount=7)
    assert each(play(played, A_FIRST), "hp")[1] == 20


def test_the_chance_shown_is_that_of_the_first_effect_to_touch_him_through_his_wards():
    hold = {"condition": "held", "save": "sorcery"}
    victim = man(hd=9, sv=15, wards=[{"against": "sorcery", "chance": 50, "saves": 1}])
    fight = battle(mage(**hold, max_hd=8, also=[hold | {"save_modifier": 4}]), victim)
    assert RULES.chances(cast(0, 1), fight)[0].chance == pytest.approx(9 / 20 / 2)


@pytest.mark.parametrize(
    ("saves", "who", "told"),
    [(2, 0, "Man 1 is warded (fear)"), (-1, 1, "Man 2 is made vulnerable (fear)")],
)
def test_the_log_says_against_what_he_is_warded_or_exposed(saves, who, told):
    fight = battle(mage(wards=[{"against": "fear", "saves": saves}]), man())
    played = play(fight, A_FIRST, cast(0, who))
    assert say(RULES.narrate(played.one(events.Affected), played.fight).text) == told


def warded(*wards, **keys):
    return battle(man(), [man(wards=list(wards), **keys), man()])


@pytest.mark.parametrize(
    ("wards", "damage", "told"),
    [
        ([{"takes": "half"}, {"takes": "half"}], 3, "half"),
        ([{"takes": "half"}, {"takes": "double"}], 7, ""),
        ([{"takes": "double"}, {"saves": 1}], 14, "double"),
        ([{"per_die": 2}], 11, ""),
    ],
)
def test_h32_wards_join_against_an_effect_and_a_weapon_alike(wards, damage, told):
    wards = [{"against": "fire"} | ward for ward in wards]
    blow = struck(wards, 3, 4, arms=weapon(damage="2d6", kind="fire"))
    for played in (blow, lay(warded(*wards), 1, 7, damage="2d6", kind="fire")):
        assert (played.one(events.Damaged).amount, played.one(events.Damaged).warded) == (
            damage,
            told,
        )


@pytest.mark.parametrize("takes", ["half", "double"])
@pytest.mark.parametrize("damage", [1, 2, 5, 6])
def test_h32_the_least_roll_that_gets_so_much_through_a_ward(takes, damage):
    """The exact solver tells no higher rolls apart."""
    ward = Ward(TAKES[takes])
    assert ward.scaled(ward.unscaled(damage) - 1) < damage <= ward.scaled(ward.unscaled(damage))


@pytest.mark.parametrize(
    ("ward", "faces", "hp"),
    [
        ({}, (), 10),
        ({"takes": "healing"}, (3,), 14),
        ({"chance": 1}, (1,), 10),
        ({"chance": 1}, (2, 3), 1),
    ],
)
def test_h32_a_weapon_that_is_kept_off_carries_no_rider(ward, faces, hp):
    arms = weapon(kind="edged", on_hit={"damage": "5"})
    fight = battle(man(arms, st=15), man(wards=[{"against": "edged"} | ward], hp_left=10))
    assert each(play(fight, (*A_FIRST, HIT, *faces), attack(0, 1)), "hp")[1] == hp


def test_h32_healing_beats_immunity_but_only_damage_heals():
    wards = ["fire", {"against": "fire", "takes": "healing"}]
    assert each(struck(wards, 3, arms=weapon(kind="fire"), hp_left=10), "hp")[1] == 13
    assert lay(warded(wards[1]), 1, kind="fire", condition="blind").all(events.Unharmed)


def test_h32_one_who_feeds_on_a_blast_leaves_its_roll_for_the_next():
    foes = [man(wards=[{"against": "fire", "takes": "healing"}]), man()]
    fight = battle(mage(damage="1d6", kind="fire", area=10), foes, distance=30)
    assert each(play(fight, (*A_FIRST, 4), cast(0, 1)), "hp") == [20, 20, 16]


def test_h32_the_game_master_is_nobodys_friend_and_a_roll_of_just_the_chance_resists():
    laid = lay(warded({"against": "fire", "chance": 25}), 1, 5, damage="3", kind="fire")
    assert laid.events == (events.Resisted(1, "1d20", 5, 5, True),)


def test_h32_a_granted_ward_counts_once_whatever_else_the_effect_leaves():
    keys = {"bonus": {"ac": 1}, "wards": [{"against": "fire", "per_die": -1}, "pinned"]}
    fight = lay(warded(), 1, **keys).fight
    assert each(lay(fight, 1, 4, name="Flame", damage="1d6", kind="fire"), "hp")[1] == 17
    assert why_not(fight, attack(0, 1, verb=t.PIN)) == "immune_to_pins"


@pytest.mark.parametrize(
    ("word", "keys"),
    [
        ("drain", {"drain": {"st": 1}}),
        ("pinned", {"holds": True}),
        ("oiled", {"own_condition": "oiled"}),
        ("mind", {"condition": "charmed"}),
    ],
)
def test_h32_a_ward_may_name_what_an_effect_does(word, keys):
    assert lay(warded(word), 1, by=0, **keys).all(events.Unharmed)


def test_h33_the_unliving_can_be_blinded():
    assert has(lay(warded(undead=True), 1, condition="blind"), 1, "blind")


def test_h33_an_effect_that_is_only_its_further_ones_passes_by_those_whom_they_do():
    assert lay(warded(), 1, also=[{"damage": "1", "only": "undead"}]).all(events.Unharmed)


def test_h33_further_effects_do_not_touch_the_slain():
    laid = lay(warded(), 1, damage="20", also=[{"damage": "1", "save": "death"}])
    assert len(laid.all(events.Damaged)) == 1


def test_h39_the_wait_begins_with_his_first_wound():
    played = play(battle(man(), man(regenerates=2, regenerates_after=1)), A_FIRST)
    assert each(play(lay(played, 1, damage="5"), A_FIRST), "hp")[1] == 15


def test_h39_a_burn_that_temporary_hp_took_leaves_no_scar_and_a_scar_is_not_told_to_close():
    fight = lay(warded(regenerates=9, not_regenerated="fire"), 1, temporary_hp="4").fight
    lay(lay(fight, 1, damage="5", kind="fire"), 1, damage="3")
    played = play(fight, A_FIRST * 2, rounds=2)
    assert played.one(events.Healed).hp == 19


def test_h32_half_of_the_least_damage_is_none():
    laid = lay(warded(), 1, SAVE, damage="1", save="death", on_save="halves")
    assert laid.one(events.Damaged).amount == 0


@pytest.mark.parametrize(
    ("keys", "is_for_enemies"),
    [
        ({"bonus": {"ac": -1}}, True),
        ({"bonus": {"ac": -1, "to_hit": 1}}, False),
        ({"wards": [{"against": "fire", "takes": "double"}]}, True),
        ({"wards": [{"against": "fire", "per_die": 1}]}, True),
        ({"wards": [{"against": "fire", "saves": -1}]}, True),
        ({"wards": [{"against": "fire", "takes": "double"}, "cold"]}, False),
    ],
)
def test_h32_a_spell_of_nothing_but_weaknesses_or_penalties_is_for_enemies(keys, is_for_enemies):
    assert (why_not(battle(mage(**keys), man()), cast(0, 1)) is None) == is_for_enemies


def test_h32_sorcery_that_only_terrifies_is_not_said_to_pass_him_by():
    assert not zapped({"terrible": True}, man()).all(events.Unharmed)
