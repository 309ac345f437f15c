"""What must hold at every step of random play, however the game master interferes."""

import contextlib
import json
import random
from collections import Counter

import pytest

from secha.core.actions import DECLARATION, NOBODY
from secha.core.errors import SechaError
from secha.core.exact import Explorer, position
from secha.core.fight import Referee
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.hyperborea import events, ground
from secha.hyperborea import terms as t
from secha.text.narration import narration
from secha.text.translation import say
from tests.conformance import RandomPlay, made_up
from tests.hyperborea import generated
from tests.hyperborea.arena import PLAIN, RULES, checked


class Watcher(Referee):
    """Half the choices are plain, so that fights come to blows, and half are random."""

    def __init__(self, seed):
        super().__init__(True)
        self.cup, self.play, self.events, self.declared = (
            Cup(Generator(seed)),
            RandomPlay(seed),
            [],
            [],
        )

    def roll(self, why, who, dice):
        return self.cup.throw(dice).total + dice.bonus

    def choose(self, fight, ask, who, other):
        assert fight.fighters[who].can_attack()
        tactic = self.play.rng.choice([self.play, PLAIN])
        action = tactic.choose(fight, ask, who, other)
        assert fight.objection(ask, action, other) is None
        return action

    def declare(self, fight, teams):
        actions = [self.choose(fight, DECLARATION, who, NOBODY) for team in teams for who in team]
        self.declared += [(fight.round, a.actor) for a in actions if a.verb is not t.DELAY]
        return actions

    def emit(self, event):
        self.events.append(event)


def interfere(fight, rng):
    who = rng.choice([fighter.id for fighter in fight.fighters if not fighter.has(t.REMOVED)])
    told = []
    if rng.random() < 0.1:
        arrival = (rng.randrange(len(fight.sides)), checked(generated.fighter(rng)))
        RULES.reinforce(fight, fight.lineup.joined_by([arrival]))
    elif rng.random() < 0.1:
        fight.remove(who)
    else:
        override = rng.choice(RULES.overrides)
        given = {"fighter": who, "side": rng.randrange(len(fight.sides))}
        values = {
            p.name: rng.choice(list(p.options))
            if p.options
            else given.get(p.kind, rng.randint(max(p.low, -9), 9))
            for p in override.parameters
        }
        with contextlib.suppress(SechaError):
            told = override.apply(fight, values)
    fight.review()
    return told


def counts(fight):
    sides = [(s.size, s.able, s.steady, s.fallen, s.hp, s.full_hp) for s in fight.sides]
    bands = {(b.side, b.at, b.routed): [f.id for f in b.members] for b in fight.line.bands}
    return sides, bands, fight.able, fight.able_sides


def check_state(fight):
    assert counts(fight) == counts(fight.copy())
    for fighter in fight.fighters:
        assert fighter.hp <= fighter.full_hp
        assert fighter.has(t.DEAD | t.UNCONSCIOUS) == (fighter.hp <= 0)
        assert fighter.holding == NOBODY or fight.fighters[fighter.holding].pinned_by == fighter.id
        assert fighter.is_steady() or fighter.rank == 1
        if fighter.can_attack():
            weapon = fighter.first_melee_weapon()
            open_to_him = [
                enemy
                for enemy in fight.fighters
                if enemy.side != fighter.side
                and enemy.is_able()
                and not ground.reach_objection(fight, fighter, enemy, weapon)
            ]
            first = min(open_to_him, key=lambda f: (f.has(t.ROUTED), f.id), default=None)
            assert ground.first_target(fight, fighter, weapon) is first


def check_arithmetic(event):
    if isinstance(event, events.Attacked):
        assert event.roll + sum(value for _, value in event.terms) + event.ac == event.total
        assert event.hit == ((event.total >= 20) != event.natural)
    elif isinstance(event, events.Damaged):
        rolled = max(1, event.roll + sum(value for _, value in event.terms))
        assert event.amount == max(
            0, (rolled * (2 if event.doubled else 1) >> event.halved) - event.dr
        )


def play_with_interference(seed):
    _, fight = made_up("hyperborea", seed)
    rng, watcher, twin = random.Random(seed), Watcher(seed), Watcher(seed)
    while not fight.is_over():
        if rng.random() < 0.15:
            watcher.events += interfere(fight, rng)
            continue
        reopened = RULES.load(json.loads(json.dumps(RULES.dump(fight))))
        fight.step(watcher)
        reopened.step(twin)
        assert RULES.dump(reopened) == RULES.dump(fight)
        check_state(fight)
    assert set(Counter(watcher.declared).values()) <= {1}
    for event in watcher.events:
        check_arithmetic(event)
    assert all(say(line.text, "ru") for line in narration(RULES, watcher.events, fight))
    for fighter in fight.fighters:
        if not fighter.has(t.DEAD):
            checked(RULES.survivor(fight, fighter.id))


@pytest.mark.parametrize("seed", range(40))
def test_counts_saving_and_arithmetic_hold_and_nobody_declares_twice(seed):
    play_with_interference(seed)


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
