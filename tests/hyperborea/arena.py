"""Small fights for scripted dice. Unless a test says otherwise, all wait and a d20 of 11 hits."""

from secha.core.actions import DECLARATION, DECLINE, NOBODY, NOTHING, PLAINLY, Action
from secha.core.asking import OpenStep, advance
from secha.core.fight import Referee, Tactic, TacticalReferee
from secha.core.generator import Generator
from secha.core.lineup import Lineup
from secha.core.names import Name
from secha.core.questions import Cup
from secha.core.registry import rule_set
from secha.core.schema import Reading
from secha.core.tally import Tally
from secha.hyperborea.files.binding import effect_of
from secha.hyperborea.files.effects import Effect
from secha.hyperborea.model import events
from secha.hyperborea.model import terms as t
from secha.hyperborea.powers.effects import affect
from tests import scripted

RULES = rule_set("hyperborea")
PLAIN = RULES.tactics["plain"]

A_FIRST, B_FIRST = (6, 1), (1, 6)
HIT, MISS = 19, 2
SAVE, FAIL = 20, 1


def weapon(wc=2, damage="1d8", **keys):
    return {"name": "Weapon", "wc": wc, "damage": damage} | keys


def bow(**keys):
    return {"name": "Bow", "damage": "1d6", "ranges": [50, 100, 150]} | keys


def man(*weapons, **keys):
    return {"name": "Man", "hp": 20, "weapons": list(weapons or [weapon()])} | keys


def gifted(*weapons, hp=20, **power):
    """A man with one power."""
    return man(*weapons, hp=hp, powers=[{"name": "Power"} | power])


def mage(**spell):
    return man(spells=[{"name": "Spell", "range": 60, "uses": 9} | spell])


def side(*fighters, **keys):
    return {"surprise": 0, "fighters": list(fighters)} | keys


def checked(fighter):
    model = RULES.sections["fighters"]
    return model.model_validate(fighter, context=Reading(RULES.catalogue)).dumped()


def battle(*sides, distance=0, frontage=None, **options):
    """A side may be given as one fighter, or as a list of them."""
    sides = [side(*s) if isinstance(s, list) else s if "fighters" in s else side(s) for s in sides]
    given = {
        "rules": "hyperborea",
        "distance": distance,
        "frontage": frontage,
        "options": options,
        "sides": [{"name": name} | one for name, one in zip("ABCD", sides, strict=False)],
    }
    valid = RULES.schema.model_validate(given, context=Reading(RULES.catalogue))
    return RULES.start(Lineup.of(valid.dumped()))


class Idle(Tactic):
    def choose(self, fight, ask, who, other):
        return Action(t.WAIT if ask is DECLARATION else DECLINE, who)


class Watchful(Tactic):
    """Waits in his own turn, but takes every interrupt."""

    def choose(self, fight, ask, who, other):
        return Action(t.WAIT, who) if ask is DECLARATION else PLAIN.choose(fight, ask, who, other)


IDLE, WATCHFUL = Idle(), Watchful()


class Unlogged(TacticalReferee):
    """As when odds are sampled. The second side wins initiative, and every blow misses."""

    def __init__(self, fight, tactic):
        super().__init__(fight, [tactic, tactic])
        self.attackers = []

    def roll(self, why, who, dice):
        if why is t.ATTACK_ROLL:
            self.attackers.append(who)
        return 1 + who


def play(fight, faces, *orders, rounds=1, otherwise=IDLE):
    """`fight` may also be what an earlier call returned."""
    return scripted.play(getattr(fight, "fight", fight), faces, orders, rounds, otherwise)


def paused(fight, faces, *orders, otherwise=IDLE):
    """The fight in mid-round, at the first roll that `faces` do not cover."""
    tactic, cup = scripted.Ordered(orders, otherwise), Cup(Generator(0), faces)

    class Seats:
        def tactic_for(self, fight, choice):
            return tactic

        def rolls_by_hand(self, roll):
            return cup.drawn == len(faces)

    halt = advance(getattr(fight, "fight", fight), OpenStep(), Seats(), cup, rounds=1)
    assert halt.questions, "the round has ended"
    return halt.fight


def finish(fight, faces=(), *orders, otherwise=IDLE):
    """The rest of a paused round."""
    return play(fight, faces, *orders, rounds=0, otherwise=otherwise)


def by_steps(*sides, **options):
    return battle(*sides, turn_order="steps", **options)


def attack(who, target, item=0, verb=t.ATTACK, style=PLAINLY):
    return Action(verb, who, target, item, style)


def shoot(who, target, item=0):
    return Action(t.SHOOT, who, target, item)


def charge(who, target, item=0):
    return Action(t.CHARGE, who, target, item)


def cast(who, target, item=0, amount=0):
    return Action(t.CAST, who, target, item, PLAINLY, amount)


def use(who, target, item=0):
    return Action(t.USE, who, target, item)


def move(who, feet, verb=t.MOVE):
    return Action(verb, who, NOBODY, NOTHING, PLAINLY, feet)


def why_not(fight, action):
    refusal = getattr(fight, "fight", fight).objection(DECLARATION, action, NOBODY)
    return refusal and refusal.reason


def override(fight, name, **values):
    fight = getattr(fight, "fight", fight)
    told = next(one for one in RULES.overrides if one.name == name).apply(fight, values)
    fight.review()
    return told


class Totals(Referee):
    """Gives these totals in order, and keeps the events."""

    def __init__(self, totals):
        super().__init__(True)
        self.totals, self.events = list(totals), []

    def roll(self, why, who, dice):
        if not dice.count:
            return dice.bonus
        return self.totals.pop(0)

    def emit(self, event):
        self.events.append(event)


def lay(fight, who, *totals, by=NOBODY, name="Effect", **keys):
    """An effect meets one fighter, outside anybody's turn. A total left over fails the test."""
    fight, referee = getattr(fight, "fight", fight), Totals(totals)
    affect(fight, referee, by, fight.fighters[who], effect_of(Effect(**keys), Name(name)))
    assert not referee.totals
    fight.review()
    return scripted.Played(fight, tuple(referee.events))


def has(fight, who, condition):
    return getattr(fight, "fight", fight).fighters[who].has(t.CONDITIONS[condition])


def reinforce(fight, side, entry):
    RULES.reinforce(fight, fight.lineup.joined_by([(side, checked(entry))]))
    fight.review()
    return fight


def given(fight, who, *conditions):
    for condition in conditions:
        override(fight, "set", who=who, condition=condition)
    return fight


def blows(played):
    return [(event.who, event.target) for event in played.all(events.Attacked)]


def attackers(played):
    return [event.who for event in played.all(events.Attacked)]


def lost(played):
    return [(event.who, event.why) for event in played.all(events.ActionLost)]


def terms_of(played):
    return [dict(event.terms) for event in played.all(events.Attacked)]


def acs(played):
    return [event.ac for event in played.all(events.Attacked)]


def each(played, field):
    return [getattr(fighter, field) for fighter in getattr(played, "fight", played).fighters]


def statuses(played):
    return [RULES.standing(played.fight, who)["status"] for who in each(played, "id")]


def risks(fight):
    (tally := Tally(fight.lineup)).count(fight, 1.0)
    return [(one.dead, one.lost) for one in tally.fighters]
