"""What a game master would call absurd: blows in vain, rash charges, help for the wrong friend."""

import pytest

from secha.core.actions import DECLINE
from secha.core.fight import Referee
from secha.hyperborea.model import terms as t
from secha.hyperborea.rules.conditions import gain
from secha.hyperborea.rules.hit_points import hurt
from secha.hyperborea.rules.morale import rout
from secha.hyperborea.tactics.might import menace, priority
from tests.hyperborea.muster import SEASONED, advised, man, mustered

SHADE = man("Shade", immune="plain weapons", hp=30)
BRUTES = [man("Brute", "Great axe", count=3, hp=40, fa=8)]


def mage(*effects, **numbers):
    spells = [
        {"name": f"Spell {number}", "range": 60, "uses": 1} | effect
        for number, effect in enumerate(effects)
    ]
    return man("Mage", "Dagger", spells=spells, **numbers)


@pytest.mark.parametrize(
    ("effect", "stays"),
    [
        ({"condition": "blind"}, False),
        ({"condition": "entangled", "duration": "6"}, False),
        ({"bonus": {"to_hit": -4}}, False),
        ({"condition": "held"}, True),
        ({"damage": "1d6"}, True),
    ],
)
def test_a_side_stays_only_for_a_spell_that_could_fell_a_foe_beyond_steel(effect, stays):
    told = advised(mustered([man(), mage(effect)], [SHADE]))
    assert told == (["dodge", "cast: Spell 0 → Shade"] if stays else ["flee", "flee"])


def test_it_does_not_stay_for_the_spell_of_one_who_is_charmed():
    fight = mustered([man(), mage({"damage": "1d6"})], [SHADE])
    gain(fight, Referee(), fight.fighters[1], t.CHARMED)
    assert advised(fight) == ["flee"]


def test_he_who_alone_could_wound_it_does_so_before_he_hinders_it():
    caster = mage({"condition": "blind"}, {"damage": "1d4"})
    assert advised(mustered([caster], [SHADE])) == ["cast: Spell 1 → Shade"]
    assert advised(mustered([caster], [man("Foe", hp=30)])) == ["cast: Spell 0 → Foe"]


def test_nobody_blesses_blows_that_cannot_wound():
    ours = [man(count=4), man("Priest", "Dagger", ca=5, spells=["Bless"]), mage({"damage": "1d6"})]
    assert "Bless" in advised(mustered(ours, BRUTES, 50))[4]
    assert advised(mustered(ours, [BRUTES[0] | SHADE], 50))[4] == "dodge"


def test_he_takes_no_free_attack_at_one_whom_he_cannot_wound():
    for foe, verb in ((SHADE, DECLINE), (man("Foe"), t.ATTACK)):
        assert SEASONED.choose(mustered([man()], [foe]), t.FREE_ATTACK, 0, 1).verb is verb


def test_one_whose_breath_alone_can_wound_goes_near_enough_to_breathe():
    assert advised(mustered(["Dragon"], ["Wight"], 55)) == ["close in → Wight"]


def test_he_goes_up_to_a_runner_only_if_that_one_is_caught_fast():
    fight = mustered([man()], [man("Foe")], 30)
    rout(fight, Referee(), fight.fighters[1])
    assert advised(fight) == ["wait"]
    gain(fight, Referee(), fight.fighters[1], t.ENTANGLED)
    assert advised(fight) == ["close in → Foe"]


@pytest.mark.parametrize(("arms", "verb"), [(["Sling"], "shoot"), ([], "charge")])
def test_the_frail_who_can_shoot_do_not_charge_ahead_of_a_sturdy_friend(arms, verb):
    sturdy = man("Hero", weapons=["Long sword", "Long bow"], hp=40)
    for hp, expected in ((10, verb), (40, "charge")):
        other = man(weapons=["Great axe" if arms else "Mace", *arms], hp=hp, st=18)
        told = advised(mustered([sturdy, other], BRUTES, 30))
        assert told[0].startswith("shoot")
        assert told[1].startswith(expected)


@pytest.mark.parametrize(
    ("spells", "their_bows", "verb"),
    [([], [], "charge"), (["Dispel magic"], [], "shoot"), (["Dispel magic"], ["Sling"], "charge")],
)
def test_of_the_frail_only_a_caster_does_not_follow_him_in(spells, their_bows, verb):
    frail = man(weapons=["Great axe", "Sling"], st=18, ca=5, spells=spells)
    theirs = [BRUTES[0] | {"weapons": ["Great axe", *their_bows]}]
    told = advised(mustered([man("Hero", hp=40), frail], theirs, 30))
    assert told[0].startswith("charge")
    assert told[1].startswith(verb)


def test_where_either_weapon_would_fell_his_man_he_takes_the_heavier():
    ours = [man(weapons=[{"name": "Dagger", "wc": 2}, "War hammer"])]
    assert advised(mustered(ours, [man("Foe", hp=1)], 30))[0].endswith("War hammer → Foe")


def wounded(name, hp_left):
    return man(name, hp=20, hp_left=hp_left, character=True, potions=["Healing potion"])


def test_those_who_have_potions_drink_each_his_own():
    fight = mustered([wounded("First", 6), wounded("Second", 1)], [man("Foe", hp=60)])
    SEASONED.declare(fight, [0, 1], plans := [])
    assert [(plan.verb, plan.target) for plan in plans] == [(t.DRINK, 0), (t.DRINK, 1)]


def test_a_dying_friend_comes_before_a_drink():
    ours = [wounded("First", 2), wounded("Second", 2), wounded("Dying", 1)]
    fight = mustered(ours, [man("Foe", hp=60)])
    hurt(fight, Referee(), fight.fighters[2], 9)
    assert advised(fight)[0].endswith("Dying")


def test_a_spell_that_covers_many_hit_dice_makes_its_caster_the_greater_menace():
    sleep = {"condition": "asleep", "targets": "all"}
    fight = mustered([mage(sleep | {"hit_dice": "4"}), mage(sleep | {"hit_dice": "12"})], [man()])
    assert menace(fight.fighters[1]) > menace(fight.fighters[0])


def test_a_blast_is_feared_more_than_a_bolt_and_no_spell_as_if_it_took_a_host():
    sleep = {"condition": "asleep", "targets": "all"}
    spells = [{"damage": "3d6", "targets": 2}, {"damage": "3d6", "area": 20}]
    spells += [sleep | {"hit_dice": "12"}, sleep | {"hit_dice": "24"}]
    fight = mustered([*map(mage, spells)], [man()])
    bolt, blast, some, host = (menace(fighter) for fighter in fight.fighters[:4])
    assert bolt < blast
    assert some == host


def test_the_summoned_are_not_worth_felling_for_the_sake_of_a_first_death():
    fight = mustered([{"like": "Necromancer", "ml": 6}, man(ml=6)], [man()])
    side, called = fight.sides[0], fight.fighters[-1]
    called.conditions = 0
    assert called.sheet.summoned
    assert priority(side, called) == menace(called)


def test_archers_do_not_charge_a_caster_to_stop_his_spells():
    fight = mustered(["6 Archer", "Ranger"], ["Witch", "Dark priest"], 60)
    assert all(told.startswith("shoot") for told in advised(fight))
