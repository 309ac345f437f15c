"""H40-H42: turning undead, class abilities, slots, wands and scrolls."""

import pytest

from secha.core.actions import DECLARATION
from secha.core.messages import say
from secha.hyperborea.model import events
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    PLAIN,
    RULES,
    acs,
    attack,
    battle,
    blows,
    cast,
    each,
    gifted,
    given,
    man,
    override,
    play,
    side,
    statuses,
    terms_of,
    use,
    weapon,
    why_not,
)

DAGGER = weapon(1, "1d4+1")


def undead(undead_type, **keys):
    return man(undead_type=undead_type, **keys)


def turned(cleric, foes, *faces):
    played = play(battle(man(**cleric), foes, distance=30), (*B_FIRST, *faces), use(0, 0))
    return statuses(played)[1:]


@pytest.mark.parametrize(("lead", "need"), [(-2, 1), (-1, 4), (0, 7), (1, 10)])
@pytest.mark.parametrize("ch", [14, 15])
def test_h40_the_table(lead, need, ch):
    need += ch == 15
    assert turned({"ta": 3, "ch": ch}, undead(3 - lead), need) == ["routed"]
    assert turned({"ta": 3, "ch": ch}, undead(3 - lead), need + 1) == ["able"]


@pytest.mark.parametrize(
    ("lead", "status"), [(-3, "able"), (2, "routed"), (3, "routed"), (4, "dead")]
)
def test_h40_at_the_ends_of_the_table_there_is_no_roll(lead, status):
    assert turned({"ta": 5}, undead(5 - lead)) == [status]


def test_h40_one_d12_serves_all_and_2d6_are_affected_the_lowest_type_first():
    foes = [undead(5), undead(4), undead(4), undead(0), undead(2), man()]
    assert turned({"ta": 4}, foes, 5, 1, 2) == ["able", "routed", "able", "dead", "routed", "able"]


def test_h40_seven_above_them_destroys_1d6_and_6():
    assert turned({"ta": 8}, undead(1, count=9), 2).count("dead") == 8


def test_h40_the_fearless_are_turned_too_and_type_is_hd_by_default():
    assert turned({"ta": 4}, man(undead=True, hd=2, immune="fear")) == ["routed"]


def test_h40_once_a_fight_ta_times_a_day_and_within_thirty_feet():
    played = play(battle(man(ta=2), undead(9)), A_FIRST, use(0, 0))
    assert why_not(played, use(0, 0)) == "once_a_fight"
    assert why_not(battle(man(ta=2, turnings_spent=2), undead(1)), use(0, 0)) == "used_up"
    assert why_not(battle(man(ta=2), undead(1), distance=31), use(0, 0)) == "no_undead"


def test_plain_turns_undead_at_its_first_chance():
    assert PLAIN.choose(battle(man(ta=1), undead(9)), DECLARATION, 0, -1) == use(0, 0)


@pytest.mark.parametrize(("level", "dice"), [(4, 2), (5, 3), (8, 3), (9, 4)])
def test_h41_a_backstab_adds_four_and_multiplies_the_dice_alone(level, dice):
    fight = battle(man(DAGGER, backstab=True, level=level), side(man(), surprise=6))
    played = play(fight, (7, *[3] * dice), attack(0, 1))
    assert (terms_of(played), each(played, "hp")[1]) == ([{"backstab": 4}], 19 - 3 * dice)


def test_h41_rear_does_not_stack_with_a_backstab_but_still_gets_past_the_shield():
    fight = battle(man(DAGGER, backstab=True), man(shield=1))
    override(fight, "modifier", who=0, modifier="rear")
    played = play(fight, (*A_FIRST, 7, 1, 1), attack(0, 1))
    assert (terms_of(played), acs(played), each(played, "hp")[1]) == ([{"backstab": 4}], [9], 17)


@pytest.mark.parametrize(
    ("arms", "victim", "stabs"),
    [
        (DAGGER, {"conditions": "blind"}, True),
        (DAGGER, {}, False),
        (weapon(3), {"conditions": "blind"}, False),
    ],
)
def test_h41_a_backstab_needs_a_short_weapon_and_an_unwary_target(arms, victim, stabs):
    played = play(battle(man(arms, backstab=True), man(**victim)), (*A_FIRST, 1), attack(0, 1))
    assert ("backstab" in terms_of(played)[0]) == stabs


def test_plain_draws_a_dagger_to_backstab():
    thief = man(weapon(3), DAGGER, backstab=True)
    assert PLAIN.choose(battle(thief, man(conditions="blind")), DECLARATION, 0, -1).item == 1
    assert PLAIN.choose(battle(thief, man()), DECLARATION, 0, -1).item == 0


@pytest.mark.parametrize(
    ("level", "hd", "rate", "attacks"),
    [(6, 1, "1/1", 2), (6, 2, "1/1", 1), (7, 2, "1/1", 2), (1, 1, "3/2", 3)],
)
def test_h41_heroic_fighting_doubles_attacks_on_the_lowly(level, hd, rate, attacks):
    fight = battle(man(weapon(rate=rate), heroic_fighting=True, level=level), man(hd=hd))
    assert len(blows(play(fight, (*A_FIRST, *[MISS] * attacks), attack(0, 1)))) == attacks


def test_h41_the_extra_attack_never_goes_to_a_greater_foe():
    fight = battle(man(heroic_fighting=True), [man(hp=1, hd=1), man(hd=5)])
    assert blows(play(fight, (*A_FIRST, HIT, 1), attack(0, -1))) == [(0, 1)]


@pytest.mark.parametrize(
    ("wary", "lurkers", "chance"),
    [([1, 0], [0], 1), ([0], [2, 1], 3), ([0], [2, 0], 2), ([1], [3], 4)],
)
def test_h41_alertness_and_ambush_move_the_chance_of_surprise(wary, lurkers, chance):
    party = side(*[man(alertness=n) for n in wary], surprise=2)
    played = play(battle(party, [man(ambush=n) for n in lurkers]), (6, *A_FIRST))
    assert played.one(events.SurpriseRolled).chance == chance


def test_h41_a_bonus_may_count_against_some_kinds_alone():
    slayer = gifted(when="always", bonus={"damage": "1 per level", "ac": 2, "against": "evil"})
    for tags, hp, ac in ((["evil"], 16, 7), ([], 19, 9)):
        fight = battle(slayer | {"level": 3}, man(tags=tags))
        played = play(fight, (*A_FIRST, HIT, 1, MISS), attack(0, 1), attack(1, 0))
        assert (each(played, "hp")[1], acs(played)[1]) == (hp, ac)


def test_h41_rage_takes_no_action_and_stills_his_fear():
    berserk = gifted(when="free", bonus={"to_hit": 2}, wards=["fear"], uses=1) | {"ml": 2}
    faces = (*A_FIRST, MISS, HIT)
    played = play(
        battle(berserk, man(weapon(damage="15"))), faces, use(0, 0), attack(0, 1), attack(1, 0)
    )
    assert terms_of(played)[0] == {"power": 2}
    assert not play(played, A_FIRST).all(events.MoraleChecked)


def test_h41_healing_hands_grow_with_level():
    paladin = man(hp_left=1, level=4, powers=["Healing hands"])
    assert each(play(battle(paladin, man()), A_FIRST, use(0, 0)), "hp")[0] == 9


def scholar(*spells, **keys):
    return man(spells=[{"range": 60, "damage": "1"} | spell for spell in spells], **keys)


def test_h42_the_spells_of_a_level_share_its_slots():
    known = [
        {"name": name, "level": level} for name, level in zip("ABCD", (1, 1, 2, 3), strict=True)
    ]
    played = play(battle(scholar(*known, slots="1/1"), man()), A_FIRST, cast(0, 1))
    assert [why_not(played, cast(0, 1, n)) for n in range(4)] == [
        "no_slot",
        "no_slot",
        None,
        "no_slot",
    ]


def test_h42_any_named_spell_takes_the_action_the_slot_and_concentration():
    fight = battle(man(slots=2, spells=[{"name": "Knock", "level": 1, "by_hand": True}]), man())
    played = play(fight, A_FIRST, cast(0, 0))
    line = RULES.narrate(played.one(events.SpellCast), played.fight)
    assert say(line.text) == "Man 1 casts Knock (the game master applies its effect)"
    played = play(played, (*B_FIRST, HIT, 1, FAIL), attack(1, 0), cast(0, 0))
    assert played.all(events.SpellLost)
    assert why_not(played, cast(0, 0)) == "no_slot"


@pytest.mark.parametrize("device", ["wand", "scroll"])
def test_h42_a_device_has_its_own_uses_and_ca_and_needs_no_concentration(device):
    wand = {"name": "Wand", "device": device, "level": 1, "ca": 6, "damage": "1 per CA"}
    played = play(
        battle(scholar(wand, slots=1), man()), (*B_FIRST, HIT, 1), attack(1, 0), cast(0, 1)
    )
    assert (each(played, "hp")[1], why_not(played, cast(0, 1))) == (14, "used_up")


def test_h40_he_turns_neither_his_own_undead_nor_the_routed():
    fight = given(battle([man(ta=3), man(undead=True)], [man(undead=True), man()]), 2, "routed")
    assert why_not(fight, use(0, 0)) == "no_undead"


def test_h40_a_ward_keeps_turning_off():
    fight = battle(man(ta=9), man(undead_type=1, wards=["turning"]))
    assert play(fight, A_FIRST, use(0, 0)).one(events.UndeadTurned).roll == 0
    assert statuses(play(fight, A_FIRST, use(0, 0)))[1] == "able"


def test_h41_a_thiefs_plain_blow_is_not_multiplied():
    played = play(battle(man(backstab=True), man()), (*A_FIRST, HIT, 3), attack(0, 1))
    assert (played.one(events.Damaged).amount, played.one(events.Damaged).backstab) == (3, 0)


def test_h42_what_is_left_to_the_game_master_names_no_victim():
    played = play(battle(gifted(by_hand=True), man()), A_FIRST, use(0, 0))
    assert (played.one(events.PowerUsed).occasion, played.one(events.PowerUsed).victims) == (
        "by_hand",
        (),
    )
