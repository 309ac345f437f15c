"""H36, H37: breaths, volleys, gazes and auras."""

import json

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
    Idle,
    attack,
    battle,
    cast,
    each,
    finish,
    gifted,
    given,
    mage,
    man,
    override,
    paused,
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


def test_h36_a_cone_takes_the_able_before_the_helpless_and_is_not_aimed_at_its_owner():
    foes = [man(at=10), man(at=10, conditions="held"), man(at=10)]
    fight = battle(gifted(cone=10, damage="1", affects="everyone"), foes)
    assert play(fight, A_FIRST, use(0, 1)).one(events.PowerUsed).victims == (1, 3)
    assert why_not(fight, use(0, 0)) == "bad_target"


def test_h36_a_pause_of_one_round_is_kept():
    played = play(battle(gifted(damage="1", pause=1), man()), A_FIRST, use(0, 1))
    assert why_not(played, use(0, 1)) == "not_ready"


def test_h36_what_has_no_limit_counts_no_uses():
    played = play(battle(gifted(damage="1"), man()), A_FIRST, use(0, 1))
    assert not any(each(played, "spent")[0])
    assert played.one(events.PowerUsed).occasion == "action"


def test_h36_readiness_is_told_and_is_not_rolled_for_what_could_not_be_used():
    fight = battle(gifted(damage="1", ready_on=1), man())
    assert why_not(fight, use(0, 1)) == "not_ready"
    assert play(fight, (*A_FIRST, 3)).one(events.ReadinessRolled).roll == 3
    assert not play(given(fight, 0, "stunned"), A_FIRST).all(events.ReadinessRolled)
    for limit in ({"uses": 1}, {"pause": 1}):
        fight = battle(gifted(damage="1", ready_on=1, **limit), man())
        assert not play(play(fight, (*A_FIRST, 1), use(0, 1)), A_FIRST).all(events.ReadinessRolled)


def test_h36_a_roll_of_none_is_still_one_shot_or_one_victim():
    for key in ("volley", "targets"):
        fight = battle(gifted(damage="1", **{key: "1d4-1"}), [man(), man()])
        assert each(play(fight, (*A_FIRST, 1), use(0, 1)), "hp") == [20, 19, 20]


def test_h36_no_number_is_rolled_where_the_least_would_take_them_all():
    for targets, foes in (("1d4-1", 1), ("2d4", 2)):
        fight = battle(gifted(damage="1", targets=targets), [man()] * foes)
        assert each(play(fight, A_FIRST, use(0, 1)), "hp")[1:] == [19] * foes


def test_h36_only_the_first_damage_goes_by_its_owners_hp():
    fight = battle(gifted(damage="hp", ongoing="2") | {"hp_left": 1}, man())
    assert each(play(fight, A_FIRST, use(0, 1)), "hp")[1] == 17


def test_h36_a_harmless_area_about_him_takes_him_in():
    fight = battle(gifted(range=0, area=20, healing="2") | {"hp_left": 1}, man())
    assert each(play(fight, A_FIRST, use(0, 0)), "hp")[0] == 3


def test_h36_a_free_power_has_one_roll_for_all_and_is_saved_with_the_fight_in_mid_use():
    def stored(fight):
        return RULES.load(json.loads(json.dumps(RULES.dump(fight))))

    burst = gifted(when="free", range=10, damage="1d6", save="avoidance", on_save="halves")
    fight = paused(battle(burst, [man(), man()]), A_FIRST, use(0, 0))
    fight = paused(stored(fight), (SAVE, 5))
    assert each(finish(stored(fight), (FAIL,)), "hp") == [20, 18, 15]


@pytest.mark.parametrize("hindrance", ["used", "stunned", "under it"])
def test_h36_a_free_power_is_not_offered_if_he_cannot_use_it_or_is_under_it(hindrance):
    limits = {"uses": 1, "duration": 1} if hindrance == "used" else {}
    fight = battle(gifted(when="free", bonus={"ac": 1}, **limits), man())
    if hindrance == "stunned":
        given(fight, 0, "stunned")
    else:
        fight = play(fight, A_FIRST, use(0, 0)).fight

    class Unasked(Idle):
        def choose(self, fight, ask, who, other):
            assert ask is DECLARATION
            return super().choose(fight, ask, who, other)

    assert not play(fight, A_FIRST, otherwise=Unasked()).all(events.PowerUsed)


def test_h37_no_gaze_comes_from_the_unseen_or_reaches_a_sleeper_and_an_aura_needs_no_eyes():
    heat = gifted(when="aura", damage="2") | {"conditions": "invisible"}
    unseen = gifted(**GAZE) | {"conditions": "invisible"}
    assert each(play(battle(man(conditions="blind"), [heat, unseen]), A_FIRST), "hp")[0] == 18
    assert not play(battle(man(), unseen), A_FIRST).all(events.SaveRolled)
    sleeper = battle([man(conditions="asleep"), man(at=-99)], gifted(**GAZE))
    assert not play(sleeper, A_FIRST).all(events.SaveRolled)


@pytest.mark.parametrize(
    ("power", "hp"),
    [
        ({"when": "aura", "healing": "2"}, 12),
        ({"when": "aura", "damage": "2", "affects": "everyone"}, 10),
        ({"when": "gaze", "healing": "2"}, 10),
    ],
)
def test_h37_of_his_own_he_feels_only_a_helpful_aura(power, hp):
    assert each(play(battle(gifted(**power) | {"hp_left": 10}, man()), A_FIRST), "hp")[0] == hp


def test_h37_only_gazes_and_auras_fire_by_themselves():
    powers = [{"name": "Heat", "when": "aura", "damage": "1"}, {"name": "Spit", "damage": "5"}]
    assert each(play(battle(man(), man(powers=powers)), A_FIRST), "hp")[0] == 19


@pytest.mark.parametrize(
    "power",
    [
        {"when": "aura", "damage": "1", "range": 30},
        {"when": "gaze", "healing": "1", "affects": "enemies"},
        {"when": "gaze", "damage": "1", "range": 5},
    ],
)
def test_h37_eyes_are_averted_only_from_a_harmful_gaze_that_reaches_him(power):
    with pytest.raises(AssertionError, match="never legal"):
        play(battle(man(), gifted(**power), distance=6), A_FIRST, AVERT)


def test_h37_an_aura_ends_the_moment_that_its_owner_falls():
    spines = gifted(when="aura", damage="2")
    fight = paused(battle([gifted(ready_on=1, damage="1"), man()], [spines, man()]), A_FIRST)
    override(fight, "set", who=2, condition="dead")
    assert each(finish(fight, (6,)), "hp")[:2] == [18, 20]


def test_h37_an_aura_that_is_due_comes_to_nothing_if_its_owner_falls_first():
    owners = [gifted(**GAZE), gifted(when="aura", damage="2")]
    fight = paused(battle(man(), owners), A_FIRST)
    override(fight, "set", who=2, condition="dead")
    assert each(finish(fight, (SAVE,)), "hp")[0] == 20


def test_h36_a_power_about_him_is_centred_on_him_and_on_nothing_else():
    foes = [man(at=-10), man(at=10), man(at=11)]
    fight = battle(gifted(when="free", range=10, damage="1"), foes)
    assert each(play(fight, A_FIRST, use(0, 0)), "hp") == [20, 19, 19, 20]
    assert (
        why_not(battle(mage(range=0, area=20, damage="1"), man()), cast(0, 0, 0, 1)) == "bad_target"
    )


def test_h30_an_area_of_few_targets_takes_those_nearest_its_centre():
    foes = [man(at=30), man(at=31), man(at=40)]
    fight = battle(mage(area=20, targets=2, damage="1"), foes)
    assert each(play(fight, A_FIRST, cast(0, 1, 0, 10)), "hp") == [20, 19, 20, 19]


def test_h36_a_touch_that_needs_only_a_1_hits_on_it():
    fight = battle(gifted(attack_roll=True, to_hit=10, damage="1"), man())
    assert each(play(fight, (*A_FIRST, 1), use(0, 1)), "hp")[1] == 19
