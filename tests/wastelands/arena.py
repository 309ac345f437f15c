"""Small fights from lines of notation. Fighters go by their place in the fight, from 0."""

from secha.core.actions import DECLARATION, DECLINE, NOBODY, NOTHING, Action, verb
from secha.core.fight import Tactic, TacticalReferee
from secha.core.generator import Generator
from secha.core.lineup import Lineup
from secha.core.questions import Cup
from secha.core.registry import rule_set
from secha.core.schema import Reading
from secha.wastelands.model.events import Attacked
from tests import scripted

RULES = rule_set("wastelands")
PLAIN, SEASONED = RULES.tactics["plain"], RULES.tactics["seasoned"]

MAN = "Man 3:2:1, Knife 2/6/9"
BEAST = "Beast 4:3:2, Paws 2/8/12"
SLINGER = "Slinger 3:2:1, Sling 4/10/14, Knife 2/6/9"
GUNMAN = "Gunman 3:2:2, Pistol 3/5/8, Knife 2/6/9"
SPEARMAN = "Spearman 3:2:1, Spear 3/7/10 |3"
THROWER = "Thrower 3:2:1, Javelin 3/8/11 ×2, Knife 2/6/9"
RAT = "Rat 1:0:0, Teeth 4/11/16"


def marked(line, traits):
    """A fighter's line with traits of his own, such as `hurt 0:0:1`."""
    head, _, gear = line.partition(",")
    return f"{head} ({traits}),{gear}"


def down(line):
    return marked(line, "hurt 0:0:1")


def entry(given, reading=None):
    model = RULES.sections["fighters"]
    return model.model_validate(given, context=reading or Reading(RULES.catalogue)).dumped()


def arena(*sides, engaged=False, **options):
    """Each side is a fighter, or a list of them."""
    given = {
        "rules": "wastelands",
        "engaged": engaged,
        "options": options,
        "sides": [
            {"name": f"Side {n}", "fighters": side if isinstance(side, list) else [side]}
            for n, side in enumerate(sides)
        ],
    }
    checked = RULES.schema.model_validate(given, context=Reading(RULES.catalogue)).dumped()
    return RULES.start(Lineup.of(checked))


def melee(*sides, **options):
    return arena(*sides, engaged=True, **options)


class Idle(Tactic):
    def choose(self, fight, ask, who, other):
        return Action(DECLINE if ask.interrupt else verb("wait"), who)


def act(fight, order):
    """`0 attack 1 Knife`: who, the verb, and any target and item. Attacks default to melee."""
    who, what, *rest = order.split()
    fighter = fight.fighters[int(who)]
    target = int(rest.pop(0)) if rest and rest[0].isdigit() else NOBODY
    item = fighter.kit.first_melee.id if what == "attack" else NOTHING
    if what == "medicine":
        item = [remedy.name.text for remedy in fighter.sheet.remedies].index(" ".join(rest))
    elif rest:
        weapons = [held.weapon for held in fighter.kit.carried] + fight.weapons
        item = next(weapon.id for weapon in weapons if weapon.name.text == " ".join(rest))
    return Action(verb(what), fighter.id, target, item)


def turn(fight, *orders, dice=(), tactic=None, turns=1):
    """Play a turn. Those without an order wait and let interrupts pass, or follow the tactic."""
    fight = getattr(fight, "fight", fight)
    actions = [act(fight, order) for order in orders]
    return scripted.play(fight, dice, actions, turns, tactic or Idle())


def opening(fight, *orders, dice=(), tactic=None):
    return turn(fight, *orders, dice=dice, tactic=tactic, turns=0)


class _Scripted(TacticalReferee):
    def __init__(self, fight, tactic, dice):
        super().__init__(fight, [tactic] * len(fight.sides), True)
        self.cup, self.events = Cup(Generator(0), dice), []

    def roll(self, why, who, dice):
        return self.cup.throw(dice).total

    def emit(self, event):
        self.events.append(event)


def in_place(fight, *orders, dice=(), tactic=None, steps=None):
    """Play the next turn, or so many steps, as sampling does: with no copy to renew the counts."""
    ordered = scripted.Ordered([act(fight, order) for order in orders], tactic or Idle())
    referee, last = _Scripted(fight, ordered, dice), fight.round + 1
    for _ in range(steps or 0):
        fight.step(referee)
    while not (steps or (fight.between_rounds and fight.round == last)):
        fight.step(referee)
    assert (referee.cup.drawn, ordered.orders) == (len(dice), [])
    return scripted.Played(fight, tuple(referee.events))


def why_not(fight, order, ask=DECLARATION):
    """The rule that forbids an order, with the reason; None if it is legal."""
    fight = getattr(fight, "fight", fight)
    objection = fight.objection(ask, act(fight, order), NOBODY)
    return objection and f"{objection.rule} {objection.reason}"


def wounds(played, who):
    return ":".join(map(str, RULES.standing(getattr(played, "fight", played), who)["wounds"]))


def status(played, who):
    return RULES.standing(getattr(played, "fight", played), who)["status"]


def statuses(played):
    return [status(played, who) for who in range(len(played.fight.fighters))]


def attacks(played):
    """Each attack made, as attacker and target."""
    return [(attack.who, attack.target) for attack in played.all(Attacked)]


def engaged(played, one, other):
    fighters = getattr(played, "fight", played).fighters
    assert fighters[one].is_engaged_with(fighters[other]) == fighters[other].is_engaged_with(
        fighters[one]
    )
    return fighters[one].is_engaged_with(fighters[other])


def bleeds(played, who):
    return bool(getattr(played, "fight", played).fighters[who].bleeding)


def declared(tactic, fight, who):
    """What a tactic declares for one fighter, once the openings have passed."""
    fight = opening(fight).fight
    return tactic.choose(fight, DECLARATION, who, NOBODY)
