"""Where two rules of powers meet, or one meets the log."""

import pytest

from secha.core.actions import NOBODY
from secha.core.messages import say
from secha.hyperborea.files.effects import Effect
from secha.hyperborea.model import events
from secha.hyperborea.powers import effects, riders
from secha.hyperborea.rules.conditions import end_effect
from tests.hyperborea.arena import (
    A_FIRST,
    MISS,
    RULES,
    Totals,
    attack,
    battle,
    each,
    gifted,
    has,
    lay,
    man,
    override,
    play,
    weapon,
)


@pytest.mark.parametrize(("feet", "hp"), [(5, 16), (10, 20)])
def test_h34_spines_reach_five_feet(feet, hp):
    fight = battle(man(), gifted(when="struck", damage="4"), distance=feet)
    riders.strike_back(fight, Totals([]), fight.fighters[1], fight.fighters[0])
    assert each(fight, "hp")[0] == hp


class Asked(Totals):
    def roll_tiers(self, why, who, dice, *needs):
        self.events.append(needs)
        return 1


@pytest.mark.parametrize(("naturals", "tiers"), [((18, 20), [(11, 18, 20)]), ((11,), [])])
def test_h34_a_roll_to_hit_names_the_naturals_that_are_above_it(naturals, tiers):
    claws = weapon(riders=[{"natural": natural, "damage": "1"} for natural in naturals])
    attacker, referee = battle(man(claws), man()).fighters[0], Asked([1])
    riders.roll_with_riders(referee, attacker, attacker.sheet.weapons[0], 11)
    assert referee.events == tiers


def test_h15_the_game_masters_bonus_is_added_to_the_save():
    victim = battle(man(sv=15), man()).fighters[0]
    assert effects.saves(Totals([13]), victim, "death", "game_master", called=2)


def test_h35_a_hold_ends_with_all_else_that_its_effect_left():
    fight = battle(man(), man())
    lay(fight, 1, by=0, name="Coils", holds=True, bonus={"to_hit": -1})
    assert has(fight, 1, "pinned")
    end_effect(fight, Totals([]), fight.fighters[1], "Coils")
    assert not has(fight, 1, "pinned")


def test_h38_only_the_charmers_side_ends_a_charm_whoever_else_has_bewitched_him():
    fight = battle(man(), man(), man())
    lay(fight, 1, 1, by=2, name="Murk", condition="blind", save="sorcery", save_again=True)
    lay(fight, 1, by=0, condition="charmed")
    assert has(lay(fight, 1, by=2, damage="1"), 1, "charmed")
    assert not has(lay(fight, 1, by=0, damage="1"), 1, "charmed")


def test_a_bonus_of_nothing_is_not_logged():
    played = lay(battle(man(), man()), 0, by=NOBODY, bonus={"to_hit": 0})
    assert not played.all(events.BonusChanged)


@pytest.mark.parametrize(
    ("backstab", "dropped"), [(True, {"rear": 2}), (False, {"flank": 1})], ids=["stab", "blow"]
)
def test_h41_the_log_names_the_modifier_that_did_not_stack(backstab, dropped):
    fight = battle(man(weapon(1), backstab=backstab), man())
    for modifier in ("rear", "flank"):
        override(fight, "modifier", who=0, modifier=modifier)
    told = play(fight, (*A_FIRST, MISS), attack(0, 1)).one(events.Attacked)
    assert dict(told.dropped) == dropped


def test_a_cure_names_conditions_in_the_readers_language():
    cure = RULES.in_words(Effect(cures=["slowed", "poison"]))
    assert "замедлен" in say(cure, "ru")
