"""The original's own numbers as options, and sides that move one after another."""

from secha.core.actions import DECLARATION
from secha.wastelands.model.events import Attacked, Skipped
from tests.wastelands.arena import (
    BEAST,
    MAN,
    PLAIN,
    RAT,
    RULES,
    SLINGER,
    SPEARMAN,
    act,
    arena,
    attacks,
    marked,
    melee,
    status,
    statuses,
    turn,
    wounds,
)


def alternating(*sides, **keys):
    return melee(*sides, turns="alternating", **keys)


def test_the_bonus_for_defence_yields_to_a_better_guard():
    def protection(defender, bonus):
        played = turn(melee(MAN, defender, defence_bonus=bonus), "0 attack 1", "1 defend", dice=[2])
        return next(iter(played.all(Attacked))).protection

    assert [protection(MAN, 0), protection(MAN, 2)] == [0, 2]
    assert [protection(SPEARMAN, 2), protection(SPEARMAN, 4)] == [3, 4]


def test_a_six_that_does_not_explode_is_a_six():
    fight = melee(MAN, MAN, exploding=False)
    assert wounds(turn(fight, "0 attack 1", dice=[6]), 1) == "0:1:0"
    assert RULES.chances(act(fight, "0 attack 1"), fight)[-1].chance == 0


def test_a_heavy_wound_may_cost_no_turn():
    struck = turn(melee(MAN, MAN, heavy_stuns=False), "0 attack 1", dice=[6, 1])
    assert attacks(turn(struck, "1 attack 0", dice=[1])) == [(1, 0)]


def test_a_wound_fells_as_many_minions_as_the_options_say():
    def felled(dice):
        fight = melee(MAN, [RAT] * 6, heavy_fells=1, mortal_fells=5)
        return statuses(turn(fight, "0 attack 1", dice=dice)).count("dead")

    assert [felled([6, 1]), felled([6, 3])] == [1, 5]


def test_alternating_turns_replay_the_original_line_by_line():
    beast = "Beast 4:3:2, Paws 2/8/12"
    fight = arena(beast, "Wanderer 3:2:1, Knife 2/6/9, Sling 4/10/14 +1", turns="alternating")
    played = turn(fight, "1 attack 0 Sling", "1 reload Sling", dice=[6, 4], tactic=PLAIN)
    assert [event.who for event in played.all(Skipped)] == [0]
    played = turn(played, "1 attack 0 Sling", dice=[5], tactic=PLAIN)
    played = turn(played, dice=[1, 5, 3, 6, 1, 5, 1, 2], tactic=PLAIN, turns=4)
    assert (wounds(played, 0), status(played, 0), played.fight.result) == ("0:0:1", "down", 1)


def test_whoever_approaches_is_struck_first_whatever_the_reach():
    played = turn(arena(SPEARMAN, MAN, turns="alternating"), "0 approach 1", "1 attack 0", dice=[2])
    assert wounds(played, 0) == "1:0:0"


def test_a_side_that_falls_does_not_get_its_move():
    played = turn(alternating(MAN, MAN), dice=[6, 3], tactic=PLAIN)
    assert (attacks(played), played.fight.result) == ([(0, 1)], 0)


def test_a_heavy_wound_costs_the_very_next_move_and_no_more():
    struck = turn(alternating(MAN, BEAST), dice=[6, 1], tactic=PLAIN)
    assert attacks(struck) == [(0, 1)]
    assert attacks(turn(struck, dice=[1, 1], tactic=PLAIN)) == [(0, 1), (1, 0)]


def test_a_defence_lasts_until_his_next_move_and_if_clean_spares_the_parting_blow():
    defending = turn(alternating(MAN, MAN), "1 defend")
    played = turn(defending, "0 attack 1", "1 fall_back", dice=[2], tactic=PLAIN)
    assert (attacks(played), wounds(played, 1)) == ([(0, 1)], "0:0:0")


def test_a_retreat_costs_a_parting_blow_and_nobody_can_hold_a_flight():
    played = turn(alternating(MAN, MAN), "0 flee", dice=[2], tactic=PLAIN)
    assert (attacks(played), status(played, 0)) == ([(1, 0)], "fled")


def test_a_wound_before_his_move_does_not_spoil_a_reload():
    shot = turn(alternating(MAN, SLINGER), "1 attack 0 Sling", dice=[1])
    loaded = turn(shot, "0 attack 1", "1 reload Sling", dice=[2]).fight
    assert act(loaded, "1 attack 0 Sling") in loaded.legal(DECLARATION, 1)


def test_one_bleeds_once_a_turn():
    assert wounds(turn(alternating(marked(MAN, "bleeding"), MAN), turns=2), 0) == "2:0:0"
