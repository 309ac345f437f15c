"""What must hold at every step of random play, however the game master interferes."""

import json
import random

import pytest

from secha.core.actions import NOBODY
from secha.core.exact import Explorer, position
from secha.core.messages import say
from secha.hyperborea.ground import reach as ground
from secha.hyperborea.model import terms as t
from secha.table.events import Teller
from tests.conformance import made_up
from tests.hyperborea.arena import PLAIN, RULES, checked
from tools.soak import play


def first_open_to(fight, fighter, weapon):
    """What `ground.first_target` finds by its bands and bookmarks, found by a plain search."""
    enemies = [one for one in fight.fighters if one.side != fighter.side and one.is_able()]
    in_reach = [one for one in enemies if not ground.reach_objection(fight, fighter, one, weapon)]
    return min(in_reach, key=lambda one: (one.has(t.ROUTED), one.id), default=None)


def check_state(fight):
    for fighter in fight.fighters:
        assert fighter.holding == NOBODY or fight.fighters[fighter.holding].pinned_by == fighter.id
        assert fighter.is_steady() or fighter.rank == 1
        if fighter.can_attack():
            weapon = fighter.first_melee_weapon()
            first = first_open_to(fight, fighter, weapon)
            assert ground.first_target(fight, fighter, weapon) is first


@pytest.mark.parametrize("seed", range(0, 350, 14))
def test_an_overridden_fight_can_be_stored_at_every_step_and_told(seed):
    _, start = made_up("hyperborea", seed)
    seen = [start]

    def inspected(fight):
        check_state(fight)
        seen.append(fight)
        return fight

    def reopened(fight):
        return RULES.load(json.loads(json.dumps(RULES.dump(fight))))

    told = play(RULES, start, seed, (None, "plain"), inspected)
    assert told == play(RULES, start, seed, (None, "plain"), reopened)
    end = seen[-1]
    lines = Teller(RULES, end).lines([event.to_json() for event in told])
    assert all(say(line.text, "ru") for line in lines)
    for fighter in end.fighters:
        if not fighter.has(t.DEAD):
            checked(RULES.survivor(end, fighter.id))


def check_keys(seed, most):
    _, fight = made_up("hyperborea", seed)
    explorer = Explorer(fight, [PLAIN] * len(fight.sides))
    rng, futures, waiting = random.Random(seed), {}, [fight]
    for _ in range(most):
        if not waiting:
            return
        state = waiting.pop(rng.randrange(max(0, len(waiting) - 6), len(waiting)))
        branches = explorer.branches(state)
        future = {branch.key: branch.chance for branch in branches}
        assert futures.setdefault(position(state), future) == pytest.approx(future)
        waiting += [branch.fight for branch in branches if not branch.fight.is_over()]


@pytest.mark.parametrize("seed", range(10))
def test_states_with_one_key_have_one_future(seed):
    check_keys(seed, 150)
