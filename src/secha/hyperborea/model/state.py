"""A fight's changing state: its fighters, its sides, where the round stands, what is under way."""

from typing import Final, final

from secha.core.actions import NOBODY, NOTHING, PLAINLY, Action, Ask, Verb
from secha.core.fight import Fight
from secha.core.lineup import Lineup
from secha.core.lists import cut, put
from secha.core.native import i64
from secha.hyperborea.ground.bands import Line
from secha.hyperborea.model.dues import NOT_ROLLED, Due
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import Rules, SideSheet
from secha.hyperborea.model.terms import (
    AVERTED,
    CHARMED,
    DEAD,
    FLYING,
    MORALE_STEP,
    PETRIFIED,
    REMOVED,
    UNCONSCIOUS,
    WAIT,
)

# The stages of a fight, in order. Their numbers, like all those below, are stored.
MUSTERING: Final = 0
SURPRISE: Final = 1
INITIATIVE: Final = 2
MUSTERING_NEWCOMERS: Final = 3
MORALE: Final = 4
STRUGGLING: Final = 5
DECLARING: Final = 6
ACTING: Final = 7

# How far a side's turn has come in this round.
TO_COME: Final = 0
DECLARED: Final = 1
OVER: Final = 2

# The stages of a deed.
RUNNING_IN: Final = 0
MEETING_SPEAR: Final = 1
STRIKING: Final = 2
TAKING_ANSWER: Final = 3
RUNNING_AWAY: Final = 4
CONCENTRATING: Final = 5
RELEASING: Final = 6
AFFECTING: Final = 7

_NO_DUES: Final[list[Due]] = []
_NO_IDS: Final[list[int]] = []


@final
class Side:
    def __init__(self, index: i64, sheet: SideSheet) -> None:
        self.index: i64 = index
        self.sheet: Final = sheet
        self.surprised = False
        self.seizes = False  # the game master has given it the next initiative
        self.initiative: i64 = 0  # its last roll of this round, for show
        self.place: i64 = 0  # how many sides are known to go before it
        self.progress: i64 = TO_COME
        self.fired: i64 = 0  # H27: the triggers that have fired
        self.pending: i64 = 0  # and those of them still to be checked
        # The rest is worked out from the fighters.
        self.members: Final[list[Fighter]] = []
        self.size: i64 = 0
        self.able: i64 = 0
        self.steady: i64 = 0
        self.fallen: i64 = 0
        self.hp: i64 = 0
        self.full_hp: i64 = 0
        self.conditions: i64 = 0  # no member has any other
        self.shaken = False  # these three say whether any member may be so
        self.owing = False
        self.delaying = False
        self.planned_steps: i64 = 0  # the bits of the steps in which any member may act
        self.longest: i64 = 0  # no member holds a higher WC
        self.longest_ready: i64 = 0  # no member who has yet to act does
        self.team: Final[list[int]] = []  # those last asked to declare

    def note_weapon(self, wc: i64) -> None:
        self.longest = max(self.longest, wc)
        self.longest_ready = max(self.longest_ready, wc)

    def become(self, other: "Side") -> None:
        self.surprised = other.surprised
        self.seizes = other.seizes
        self.initiative = other.initiative
        self.place = other.place
        self.progress = other.progress
        self.fired = other.fired
        self.pending = other.pending


@final
class Deed:
    """An action that takes several steps: attacks, a charge, a flight or a spell."""

    def __init__(self) -> None:
        self.who: i64 = NOBODY  # when nothing is under way
        self.stage: i64 = STRIKING
        self.verb: Verb = WAIT
        self.style: Verb = PLAINLY
        self.target: i64 = NOBODY  # NOBODY leaves it to be picked for each attack
        self.item: i64 = NOTHING
        self.amount: i64 = 0
        self.occasion = ""  # the name of the interrupt that it answers
        self.attacks: i64 = 0
        self.made: i64 = 0  # attacks, or victims dealt with
        self.offered: i64 = 0  # fighters before this one have had their chance to interrupt
        self.offered_side: i64 = NOBODY
        self.spear_set = False
        self.finishing_off = False  # his target had fallen before he chose him
        self.victims = _NO_IDS  # shared with copies
        self.damage: i64 = NOT_ROLLED  # a spell's, rolled once for all its victims

    def begin(self, action: Action, stage: i64, attacks: i64 = 0, occasion: str = "") -> None:
        self.who = action.actor
        self.stage = stage
        self.verb = action.verb
        self.style = action.style
        self.target = action.target
        self.item = action.item
        self.amount = action.amount
        self.occasion = occasion
        self.attacks = attacks
        self.made = 0
        self.offered = 0
        self.offered_side = NOBODY
        self.spear_set = self.finishing_off = False
        self.victims = _NO_IDS
        self.damage = NOT_ROLLED

    def finish(self) -> None:
        self.who = NOBODY

    def is_under_way(self) -> bool:
        return self.who != NOBODY

    def become(self, other: "Deed") -> None:
        self.who = other.who
        self.stage = other.stage
        self.verb = other.verb
        self.style = other.style
        self.target = other.target
        self.item = other.item
        self.amount = other.amount
        self.occasion = other.occasion
        self.attacks = other.attacks
        self.made = other.made
        self.offered = other.offered
        self.offered_side = other.offered_side
        self.spear_set = other.spear_set
        self.finishing_off = other.finishing_off
        self.victims = other.victims
        self.damage = other.damage


class Battle(Fight):
    """All that the rules read and change. `HyperboreaFight` sets it in motion."""

    def __init__(self, lineup: Lineup, round_limit: i64, rules: Rules, sides: list[SideSheet]):
        super().__init__(lineup, round_limit)
        self.rules: Final = rules
        self.sides: Final = [Side(index, sheet) for index, sheet in enumerate(sides)]
        self.any_higher: Final = any(sheet.higher for sheet in sides)
        self.fighters: Final[list[Fighter]] = []
        self.stage: i64 = MUSTERING
        self.order: Final[list[int]] = []  # the sides that take a turn in this round
        self.turn: i64 = 0  # whose it is, as a place in `order`; by steps, always the first's
        self.late = False  # H8: the delayers are acting
        self.turn_step: i64 = MORALE_STEP
        self.mover: i64 = 0  # whose part of that step it is, as a place in `in_turn`
        self.cursor: i64 = 0  # how far the stage has come through the sides, or a side's members
        self.deed: Final = Deed()
        self.reaction: Final = Deed()  # an interrupt, which goes before the deed that occasioned it
        self.agenda = _NO_DUES  # what goes before either; shared with copies
        # The rest is worked out from the above.
        self.in_turn: Final[list[Side]] = []  # those taking the turn: one, or by steps all (H7)
        self.teams: Final[list[list[int]]] = []  # of those in turn, as last asked to declare
        self.tied: Final[list[int]] = []  # H6: the sides that roll next for initiative
        self.line: Final = Line()
        self.radiant: Final[set[int]] = set()  # H37: all who may have a gaze or an aura
        self.able: i64 = 0
        self.able_sides: i64 = 0  # as bits
        self.any_ranked = False  # these five may be true in vain, but are never false wrongly
        self.any_unrolled = False
        self.any_stance = False
        self.any_forced = False
        self.any_powers = False  # without it, no turn or wound asks after them
        # What the next step does, once `settled`: put this choice, or else roll for the deed.
        self.settled = False
        self.ask: Ask | None = None
        self.asked: i64 = NOBODY
        self.aimed: i64 = NOBODY  # the `other` of the choice, or the target of the attack

    def become(self, other: "Battle") -> None:
        """Take on the state of another fight of the same lineup."""
        other.copy_progress_to(self)
        for who in range(i64(len(other.fighters))):
            self.fighters[who].become(other.fighters[who])
        for side in self.sides:
            side.become(other.sides[side.index])
        self.stage = other.stage
        self.set_order(other.order)
        self.turn = other.turn
        self.late = other.late
        self.turn_step = other.turn_step
        self.mover = other.mover
        self.cursor = other.cursor
        self.deed.become(other.deed)
        self.reaction.become(other.reaction)
        self.agenda = other.agenda
        self.recount()

    def enlist(self, fighter: Fighter) -> None:
        """Add a fighter, who is yet to be counted."""
        self.fighters.append(fighter)
        self.sides[fighter.side].members.append(fighter)

    def recount(self) -> None:
        """Work out again all that follows from the fighters."""
        self.find_sides_in_turn()
        self.line.clear()
        self.able = self.able_sides = 0
        self.settled = self.any_ranked = self.any_unrolled = self.any_stance = False
        self.any_forced = True
        self.any_powers = len(self.agenda) > 0
        for side in self.sides:
            side.size = side.able = side.steady = side.fallen = side.hp = side.full_hp = 0
            side.longest = side.longest_ready = side.planned_steps = side.conditions = 0
            side.shaken = side.owing = side.delaying = False
            for fighter in side.members:
                self.take_note_of(fighter)

    def take_note_of(self, fighter: Fighter) -> None:
        """Count in a fighter who is new to the counts."""
        self.count_in(fighter)
        side = self.side_of(fighter)
        side.note_weapon(fighter.held_weapon().wc)
        side.conditions |= fighter.conditions
        side.shaken = side.shaken or fighter.shaken or fighter.checked
        side.owing = side.owing or fighter.owes
        side.delaying = side.delaying or fighter.delaying
        if fighter.plan is not None:
            side.planned_steps |= 1 << fighter.plan_step
        self.any_ranked = self.any_ranked or fighter.rank > 1
        self.any_unrolled = self.any_unrolled or fighter.unrolled
        self.any_stance = self.any_stance or fighter.stances() != 0
        if fighter.sheet.has_powers or fighter.lastings or fighter.has(FLYING | AVERTED | CHARMED):
            self.any_powers = True
            if fighter.sheet.radiant:
                self.radiant.add(fighter.id)

    def count_in(self, fighter: Fighter) -> None:
        """With `count_out`, this brackets any change of place, ability, rout or full hp."""
        self._count(fighter, 1)
        if fighter.is_able():
            self.line.enter(fighter)

    def count_out(self, fighter: Fighter) -> None:
        self._count(fighter, -1)
        if fighter.is_able():
            self.line.leave(fighter)

    def _count(self, fighter: Fighter, one: i64) -> None:
        if fighter.has(REMOVED):
            return
        side = self.sides[fighter.side]
        if not fighter.sheet.summoned:  # H38: they count for no morale trigger
            side.size += one
            side.hp += one * max(fighter.hp, 0)
            side.full_hp += one * fighter.full_hp
            if fighter.has(DEAD | UNCONSCIOUS | PETRIFIED):
                side.fallen += one
        if fighter.is_able():
            self.able += one
            side.able += one
            if fighter.is_steady():
                side.steady += one
            bit: i64 = 1 << side.index
            self.able_sides = self.able_sides | bit if side.able else self.able_sides & ~bit

    def side_of(self, fighter: Fighter) -> Side:
        return self.sides[fighter.side]

    def enemy_sides(self, fighter: Fighter) -> i64:
        """The bits of those with anyone able."""
        own: i64 = 1 << fighter.side
        return self.able_sides & ~own

    def able_enemies(self, fighter: Fighter) -> i64:
        return self.able - self.side_of(fighter).able

    def set_order(self, order: list[int]) -> None:
        for place in range(i64(len(order))):
            put(self.order, place, order[place])
        cut(self.order, len(order))

    def find_sides_in_turn(self) -> None:
        if self.turn >= len(self.order):
            return
        by_steps = self.rules.by_steps and not self.late
        together = i64(len(self.order)) - self.turn if by_steps else i64(1)
        for place in range(together):
            put(self.in_turn, place, self.side_in_order(self.turn + place))
        cut(self.in_turn, together)

    def side_in_order(self, place: i64) -> Side:
        return self.sides[i64(self.order[place])]

    def current_deed(self) -> Deed:
        return self.reaction if self.reaction.is_under_way() else self.deed

    def has_action_to_come(self, fighter: Fighter) -> bool:
        """In this round."""
        side = self.side_of(fighter)
        if fighter.has_acted() or side.surprised:
            return False
        return side.progress == TO_COME or fighter.delaying or fighter.plan is not None

    def put(self, ask: Ask, who: i64, other: i64) -> bool:
        """Make a choice the next step. True, as the fight now waits for that step."""
        self.ask = ask
        self.asked = who
        self.aimed = other
        return True
