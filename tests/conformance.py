"""The checks that every rule set must pass, on fights of random legal play.

A rule set's tests supply `encounter(rng)`, which makes up a small encounter with random options.
"""

import json
import math
import random
from dataclasses import dataclass, field
from importlib import import_module

from secha.core.actions import DECLARATION, DECLINE, NOBODY, SOMETHING_ELSE, Action
from secha.core.asking import OpenStep, advance, play_out
from secha.core.exact import Explorer, position
from secha.core.fight import ACTIVE, DEAD, FLED, REMOVED, Referee, Tactic
from secha.core.generator import Generator
from secha.core.lineup import Lineup
from secha.core.messages import say
from secha.core.questions import Choice, Cup, Roll
from secha.core.registry import rule_set
from secha.core.sampling import Sampler
from secha.core.schema import Reading
from secha.text.narration import narration, read_event

# What the `Audit` of a rule set holds every soaked fight to.
DEAD_ACT = "the dead never act"
TWICE = "nobody acts twice"
NEGATIVE = "counts never go negative"
SUMS = "the arithmetic adds up"


def made_up(name, seed):
    """A rule set, and a fight of an encounter made up from the seed."""
    maker = import_module(f"tests.{name}.generated")
    rules = getattr(maker, "RULES", None) or rule_set(name)
    given = maker.encounter(random.Random(seed))
    checked = rules.schema.model_validate(given, context=Reading(rules.catalogue)).dumped()
    assert rules.schema.model_validate(checked).dumped() == checked
    return rules, rules.start(Lineup.of(checked))


@dataclass
class Reached:
    """The kinds of action and event that play has come to."""

    verbs: set = field(default_factory=set)
    events: set = field(default_factory=set)


class RandomPlay(Tactic):
    """Any legal action, each verb as likely as another."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.made = []

    def choose(self, fight, ask, who, other):
        legal = fight.legal(ask, who, other)
        verb = self.rng.choice(sorted({action.verb.name for action in legal}))
        self.made.append(self.rng.choice([a for a in legal if a.verb.name == verb]))
        return self.made[-1]


class Recited(Tactic):
    """The same choices again, in every rerun of a step."""

    def __init__(self, actions):
        self.by_actor = {action.actor: action for action in actions}

    def choose(self, fight, ask, who, other):
        return self.by_actor[who]


class _AskedError(Exception):
    pass


class FirstQuestion(Referee):
    def roll(self, why, who, dice):
        raise _AskedError("roll", why)

    def choose(self, fight, ask, who, other):
        raise _AskedError(ask, who, other)

    def declare(self, fight, teams):
        raise _AskedError(DECLARATION, [list(team) for team in teams])


def first_question(fight):
    try:
        fight.copy().step(FirstQuestion())
    except _AskedError as asked:
        return asked.args
    return None


class Inspector(Referee):
    """Plays at random, and checks the contract of a step and all that a client would be shown."""

    def __init__(self, rules, seed, reached):
        super().__init__(True)
        self.rules, self.reached = rules, reached
        self.cup, self.play = Cup(Generator(seed)), RandomPlay(seed)
        self.events, self.asked, self.fight = [], 0, None

    def roll(self, why, who, dice):
        self.asked += 1
        say(self.rules.pose(Roll(why.name, who, why.by_side, dice.bare()), self.fight), "ru")
        throw = self.cup.throw(dice)
        self.faces = throw.faces
        return throw.total + dice.bonus

    def choose(self, fight, ask, who, other):
        self.check_asked_first(fight, (ask, who, other))
        if ask.interrupt:
            assert DECLINE in [action.verb for action in fight.legal(ask, who, other)]
        for tactic in self.rules.tactics.values():
            assert tactic.choose(fight, ask, who, other) in fight.legal(ask, who, other), tactic
        return self.pick(fight, Choice(ask, who, other))

    def declare(self, fight, teams):
        self.check_asked_first(fight, (DECLARATION, teams))
        before = position(fight)
        for team in teams:
            assert len({fight.lineup.members[who].side for who in team}) == 1
            for tactic in self.rules.tactics.values():
                tactic.declare(fight, team, plans := [])
                assert [action.actor for action in plans] == team
                assert all(a in fight.legal(DECLARATION, a.actor) for a in plans), (tactic, plans)
        assert position(fight) == before, "a tactic changed the fight"
        return [self.pick(fight, Choice(DECLARATION, who)) for team in teams for who in team]

    def check_asked_first(self, fight, question):
        assert self.asked == 0, f"{question} came after another question of its step"
        assert first_question(fight) == question
        self.asked += 1

    def pick(self, fight, choice):
        assert fight.fate(choice.who) not in (DEAD, FLED, REMOVED)
        action = self.play.choose(fight, choice.ask, choice.who, choice.other)
        self.reached.verbs |= {action.verb.name, action.style.name}
        assert Action.from_json(action.to_json()) == action
        assert say(self.rules.pose(choice, fight), "ru")
        assert say(self.rules.describe(action, fight), "ru")
        assert all(0 <= odds.chance <= 1 for odds in self.rules.chances(action, fight))
        tried = self.play.rng.choice(fight.candidates(choice.ask, choice.who, choice.other))
        if objection := fight.objection(choice.ask, tried, choice.other):
            assert say(self.rules.explain(objection), "ru")
        if choice.is_declaration and self.play.rng.random() < 0.02:
            action = self.play.made[-1] = Action(SOMETHING_ELSE, choice.who, NOBODY)
        return action

    def emit(self, event):
        self.reached.events.add(type(event))
        assert read_event(self.rules, json.loads(json.dumps(event.to_json()))) == event
        self.events.append(event)


def check_random_play(rules, fight, seed, reached):
    """Copy, key, the JSON round trip, termination, and the exact driver, at every step."""
    inspector = Inspector(rules, seed, reached)
    inspector.fight = fight = fight.copy()
    seen_this_round = set()
    while not fight.is_over():
        before = fight.copy()
        saved = json.dumps(rules.dump(before))
        reopened = rules.load(json.loads(saved))
        assert position(reopened) == position(before) == position(fight)
        assert json.dumps(rules.dump(reopened)) == saved

        inspector.asked, inspector.play.made = 0, []
        fight.step(inspector)
        assert json.dumps(rules.dump(before)) == saved, "a copy shares state with its original"

        if before.between_rounds:
            assert fight.round == before.round + 1
            seen_this_round.clear()
        else:
            assert fight.round == before.round
        if position(fight) != position(before):
            assert position(fight) not in seen_this_round
        seen_this_round.add(position(fight))

        tactics = [Recited(inspector.play.made)] * len(fight.lineup.sides)
        branches = Explorer(reopened, tactics).branches(reopened, one_step=True)
        assert math.isclose(sum(branch.chance for branch in branches), 1)
        (same,) = [branch.fight for branch in branches if branch.key == position(fight)]
        assert ends(same) == ends(fight)
        rules.board(fight)
    for language in ("en", "ru"):
        assert all(say(line.text, language) for line in narration(rules, inspector.events, fight))
    return fight


def ends(fight):
    fates = [fight.fate(who) for who in range(len(fight.lineup.members))]
    return fates, [fight.health(who) for who, fate in enumerate(fates) if fate == ACTIVE]


class EveryoneAsked:
    def tactic_for(self, fight, choice):
        return None

    def rolls_by_hand(self, roll):
        return True


def check_drivers_agree(rules, start, seed):
    """With the same dice and choices, sampling and the table driver play the same fight."""
    sides = len(start.lineup.sides)
    sampler = Sampler(start, [play := RandomPlay(seed)] * sides, seed)
    sampler.play(1)  # what one fight leaves behind must not reach the next
    play.rng.seed(seed)
    sampled = rules.dump(sampler.play(0))
    told = play_out(start, [RandomPlay(seed)] * sides, Cup(Generator(seed)))
    assert rules.dump(told.fight) == sampled

    cup, play, events = Cup(Generator(seed)), RandomPlay(seed), []
    halt = advance(start, OpenStep(), EveryoneAsked(), cup, rounds=1)
    while True:
        events += halt.events
        assert not halt.dropped
        if halt.fight.is_over():
            break
        step = halt.step
        for question in halt.questions:
            if isinstance(question, Roll):
                answer = question.read(cup.throw(question.dice).faces)
            else:
                answer = play.choose(halt.view, question.ask, question.who, question.other)
            step = step.answered(question, answer)
        reopened = rules.load(json.loads(json.dumps(rules.dump(halt.fight))))
        halt = advance(reopened, step, EveryoneAsked(), cup, rounds=0 if halt.questions else 1)
    assert rules.dump(halt.fight) == sampled
    assert tuple(events) == told.events
