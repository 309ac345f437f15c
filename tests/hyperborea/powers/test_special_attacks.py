"""H36, H37: breaths, volleys, gazes and auras."""

import pytest

from secha.core.actions import DECLARATION, Action
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from tests.hyperborea.arena import (
    A_FIRST,
    B_FIRST,
    FAIL,
    HIT,
    MISS,
    PLAIN,
    RULES,
    SAVE,
    attack,
    battle,
    each,
    gifted,
    given,
    man,
    play,
    statuses,
    terms_of,
    use,
    weapon,
    why_not,
)

GAZE = {"when": "gaze", "condition": "petrified", "save": "transformation"}
AVERT = Action(t.AVERT, 0)


def plainly(fight, who=0):
    return PLAIN.choose(getattr(fight, "fight", fight), DECLARATION, who, -1)


def test_h36_a_breath_comes_in_the_magic_step_and_needs_no_concentration_or_voice():
    fight = given(battle([gifted(cone=10, damage="3"), man()], man()), 0, "silenced")
    played = play(fight, (*B_FIRST, HIT, 1, MISS), attack(2, 0), use(0, 2), attack(1, 2))
    kinds = [event.kind for event in played.events if event.kind in ("attack", "power", "save")]
    assert (kinds, each(played, "hp")) == (["attack", "attack", "power"], [19, 20, 17])


def test_h36_a_cone_takes_one_for_each_five_feet_the_nearest_first():
    foes = [man(at=16), man(at=15), man(at=10), man(at=15), man(at=15), man(at=-5)]
    fight = battle([gifted(cone=15, damage="1d6"), man()], foes)
    played = play(fight, (*A_FIRST, 4), use(0, 5))
    assert played.one(events.PowerUsed).victims == (4, 5, 3)
    assert each(played, "hp") == [20, 20, 20, 16, 16, 16, 20, 20]
    assert why_not(fight, use(0, 2)) == "out_of_spell_range"


def test_h36_uses_run_out():
    played = play(battle(gifted(damage="1", uses=1), man()), A_FIRST, use(0, 1))
    assert why_not(played, use(0, 1)) == "used_up"


def test_h36_a_pause_of_two_rounds_is_two_rounds_without_it():
    played = play(battle(gifted(damage="1", pause=2), man()), A_FIRST, use(0, 1))
    played = play(played, A_FIRST)
    assert why_not(played, use(0, 1)) == "not_ready"
    assert why_not(play(played, A_FIRST), use(0, 1)) is None


def test_h36_readiness_is_rolled_anew_as_each_turn_starts():
    fight = battle(gifted(damage="1", ready_on=2), man())
    assert each(play(fight, (*A_FIRST, 2), use(0, 1)), "hp")[1] == 19
    with pytest.raises(AssertionError, match="never legal"):
        play(play(fight, (*A_FIRST, 1)), (*A_FIRST, 3), use(0, 1))


def test_h36_each_shot_of_a_volley_has_its_own_rolls():
    spikes = gifted(range=90, volley="1d4", attack_roll=True, to_hit=1, damage="1d6")
    played = play(battle(spikes, man(), distance=30), (*A_FIRST, 3, 10, 2, 9, 10, 5), use(0, 1))
    assert each(played, "hp")[1] == 13


def test_h36_a_breath_may_be_as_strong_as_its_owner():
    fight = battle(gifted(damage="hp") | {"hp_left": 7}, man())
    assert each(play(fight, A_FIRST, use(0, 1)), "hp")[1] == 13


def test_h36_a_wail_spares_its_owner_and_may_take_a_rolled_number():
    fight = battle(gifted(range=0, area=40, targets="1d3", damage="1"), [man(), man(), man()])
    assert each(play(fight, (*A_FIRST, 2), use(0, 0)), "hp") == [20, 19, 19, 20]


def test_plain_breathes_whenever_it_would_catch_an_enemy_and_no_ally():
    dragon = gifted(cone=30, damage="1")
    assert plainly(battle([dragon, man()], man(), distance=30)) == use(0, 2)
    assert plainly(battle([dragon, man(at=25)], man(), distance=30)).verb is t.CHARGE
    assert plainly(battle(dragon, man(), distance=35)).verb is t.CHARGE


def test_plain_leaves_what_only_helps_and_the_odds_say_so():
    fight = battle(gifted(healing="2") | {"hp_left": 1}, man())
    assert plainly(fight).verb is t.ATTACK
    assert [name.text for name in RULES.left_unused(fight, 0, "plain")] == ["Power"]


def test_h37_a_gaze_is_met_as_each_of_his_own_turns_starts():
    played = play(battle(man(), gifted(**GAZE), distance=30), (*B_FIRST, SAVE))
    assert [event.kind for event in played.events][-4:] == ["turn", "power", "save", "act"]
    played = play(played, (*A_FIRST, FAIL))
    assert (statuses(played)[0], played.fight.result) == ("petrified", 1)


@pytest.mark.parametrize(
    ("victim", "owner", "distance"),
    [({"conditions": "blind"}, {}, 30), ({}, {}, 31), ({}, {"conditions": "asleep"}, 30)],
)
def test_h37_no_gaze_reaches_the_blind_or_the_far_or_comes_from_a_sleeper(victim, owner, distance):
    fight = battle(man(**victim), [gifted(**GAZE) | owner, man()], distance=distance)
    assert not play(fight, A_FIRST).all(events.SaveRolled)


def test_h37_averted_eyes_are_spared_and_cost_four_against_the_gazer_until_his_next_turn():
    fight = battle(man(weapon(rate=2)), [gifted(hp=1, **GAZE), man()])
    played = play(fight, (*A_FIRST, HIT, 1, MISS), AVERT, attack(0, -1))
    assert terms_of(played) == [{"target_unseen": -4}, {}]
    played = play(play(fight, A_FIRST, AVERT), (*A_FIRST, SAVE, MISS, MISS), attack(0, 1))
    assert terms_of(played) == [{}, {}]


def test_plain_never_averts_its_eyes():
    assert PLAIN.choose(battle(man(), gifted(**GAZE)), t.AVERTING, 0, 1).verb.name == "decline"


def test_h37_an_aura_of_fear_is_saved_against_once_and_any_other_is_felt_every_round():
    dread = gifted(when="aura", condition="afraid", save="sorcery")
    assert not play(play(battle(man(), dread), (*A_FIRST, SAVE)), A_FIRST).all(events.SaveRolled)
    heat = battle(man(), [gifted(when="aura", damage="2"), man()])
    assert each(play(heat, A_FIRST * 2, rounds=2), "hp") == [16, 20, 20]
