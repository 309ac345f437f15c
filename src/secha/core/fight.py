"""A fight in progress, the referee it reaches outside through, and the tactics that play it."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from secha.core.actions import DECLARATION, NOBODY, Action, Ask, Objection, Purpose
from secha.core.dice import Dice
from secha.core.events import Event
from secha.core.lineup import Lineup
from secha.core.native import i64

# A fight's result is the winning side's index, or one of these.
DRAW: Final = -1
UNDECIDED: Final = -2
ONGOING: Final = -3

# A fighter's fate, in words that every rule set shares.
ACTIVE: Final = 0
FLED: Final = 1
HELPLESS: Final = 2
DEAD: Final = 3
REMOVED: Final = 4


@mypyc_attr(allow_interpreted_subclasses=True)
class Fight:
    """Fixed definitions and a small mutable state, moved on by short steps.

    Fighters are numbered by their place in `lineup.members`, sides by theirs in `lineup.sides`.
    """

    def __init__(self, lineup: Lineup, round_limit: i64) -> None:
        self.lineup = lineup
        self.round_limit: i64 = round_limit
        self.round: i64 = 0
        self.between_rounds = False
        self.result: i64 = ONGOING
        self.playing_on = False

    # What a rule set supplies.

    def step(self, referee: "Referee") -> None:
        """Play one short step: one attack, one save. Never called once the fight is over.

        A step asks at most one `choose` or `declare`, and asks it first: a copy taken at that
        moment asks the same. Within a round no state comes twice, except that a step may leave
        the state as it found it (a tie rolled again). Rounds go from `begin_round` to
        `end_round`, and a step does nothing more after `end_round`.
        """
        raise NotImplementedError

    def copy(self) -> "Fight":
        """An independent fight that shares the definitions. Use `copy_progress_to`."""
        raise NotImplementedError

    def key(self) -> object:
        """A hashable value, equal for two fights of one lineup only if their futures are alike.

        It leaves out the round number (its parity stays where a rule needs it) and whatever
        no longer matters, so rules and tactics may not depend on those. Equal keys give equal
        fates, and equal health of the active.
        """
        raise NotImplementedError

    def candidates(self, ask: Ask, who: i64, other: i64) -> list[Action]:
        """All that `who` might try at this choice, legal or not, the likelier first."""
        raise NotImplementedError

    def objection(self, ask: Ask, action: Action, other: i64) -> Objection | None:
        """Why a candidate is illegal, or None: the one definition of legality."""
        raise NotImplementedError

    def fate(self, who: i64) -> i64:
        """ACTIVE, FLED, HELPLESS, DEAD or REMOVED."""
        raise NotImplementedError

    def health(self, who: i64) -> float:
        """How much of an active fighter is left, from 1 (unhurt) toward 0."""
        raise NotImplementedError

    def remove(self, who: i64) -> None:
        """Take a fighter out of the fight, between any two steps. His id stays taken."""
        raise NotImplementedError

    def review(self) -> None:
        """`judge` the fight as it stands, after a change made from outside the rules."""
        raise NotImplementedError

    def stays_helpless(self, who: i64) -> bool:
        """Whether one who is HELPLESS is lost even if his side wins, as one turned to stone is."""
        return False

    def final_fate(self, who: i64) -> i64:
        """His fate if the fight ended now: DEAD for one who carries his death away with him."""
        return self.fate(who)

    def is_routed(self, who: i64) -> bool:
        """Whether he lost his nerve, whatever became of him then. Equal keys must agree on it."""
        return False

    def vigour(self, who: i64) -> float:
        """What is left of him, in any unit that all fighters share. Harm is what lessens it."""
        return self.health(who) if self.fate(who) == ACTIVE else 0.0

    def agent(self) -> i64:
        """Whose doing the next step is. NOBODY leaves it to whoever rolls in it."""
        return NOBODY

    def restarted(self, start: "Fight") -> "Fight":
        """A fight equal to `start`, of which this is a spent copy. May reuse itself, for speed."""
        return start.copy()

    # What every fight shares.

    def legal(self, ask: Ask, who: i64, other: i64 = NOBODY) -> list[Action]:
        """The actions open to `who`; never empty at a choice that was asked."""
        tried = self.candidates(ask, who, other)
        return [action for action in tried if self.objection(ask, action, other) is None]

    @final
    def is_over(self) -> bool:
        return self.result != ONGOING or (self.between_rounds and self.round >= self.round_limit)

    def outcome(self) -> i64:
        """The winning side, DRAW, UNDECIDED (W24, H31) or ONGOING."""
        return UNDECIDED if self.result == ONGOING and self.is_over() else self.result

    @final
    def begin_round(self) -> None:
        self.round += 1
        self.between_rounds = False

    @final
    def end_round(self) -> None:
        """Close a round, or the preliminaries that count as round 0."""
        self.between_rounds = True

    @final
    def judge(self, result: i64) -> None:
        """Record how things stand. Playing on, a finished fight goes on until contested again."""
        if not self.playing_on:
            self.result = result
        elif result == ONGOING:
            self.playing_on = False

    @final
    def copy_progress_to(self, twin: "Fight") -> None:
        twin.round_limit = self.round_limit
        twin.round = self.round
        twin.between_rounds = self.between_rounds
        twin.result = self.result
        twin.playing_on = self.playing_on


@mypyc_attr(allow_interpreted_subclasses=True)
class Referee:
    """All that a step may reach outside through: roll, choose and emit.

    Every roll returns a total, the dice's bonus included. Ask in the narrowest way that the rule
    allows: the exact driver then tries one total from each band that the rule tells apart.
    Lists of ids and of totals are only lent, either way: whoever keeps one must copy it.
    """

    def __init__(self, logging: bool = False) -> None:
        self.logging = logging
        """Whether events are wanted. Build none unless this is set."""
        self.faces: tuple[int, ...] = ()
        """While logging, the faces of the last roll; empty if only its total was given."""

    def roll(self, why: Purpose, who: i64, dice: Dice) -> i64:
        """A roll whose every total matters."""
        raise NotImplementedError

    def roll_for(self, why: Purpose, who: i64, dice: Dice, need: i64) -> i64:
        """A roll where only `total >= need` matters."""
        return self.roll(why, who, dice)

    def roll_under(self, why: Purpose, who: i64, dice: Dice, limit: i64) -> i64:
        """A roll where only `total <= limit` matters."""
        return self.roll(why, who, dice)

    def roll_up_to(self, why: Purpose, who: i64, dice: Dice, enough: i64) -> i64:
        """A roll where every total matters, except that those of `enough` or more are alike."""
        return self.roll(why, who, dice)

    def roll_tiers(self, why: Purpose, who: i64, dice: Dice, low: i64, mid: i64, top: i64) -> i64:
        """A roll where what matters is the thresholds reached, and whether it is the lowest."""
        return self.roll(why, who, dice)

    def roll_off(self, why: Purpose, rollers: list[int], dice: Dice) -> list[int]:
        """A roll each, where only the order of the totals and their ties matter."""
        return [self.roll(why, who, dice) for who in rollers]

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        """One of `fight.legal(ask, who, other)`; `other` is the fighter who occasions it."""
        raise NotImplementedError

    def declare(self, fight: Fight, teams: list[list[int]]) -> list[Action]:
        """Everyone's action at once, in the order given. A team is of one side, and not empty."""
        raise NotImplementedError

    def emit(self, event: Event) -> None:
        raise NotImplementedError


@final
class Scribe(Referee):
    """Keeps the events of an override, which never rolls or asks."""

    def __init__(self) -> None:
        super().__init__(True)
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)


@mypyc_attr(allow_interpreted_subclasses=True)
class Tactic:
    """A way to play: legal choices that depend only on what `fight.key()` keeps.

    It changes nothing in the fight, and sees neither dice to come nor the enemy's declarations.
    """

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        raise NotImplementedError

    def declare(self, fight: Fight, team: list[int], plans: list[Action]) -> None:
        """Append an action for each of `team` to `plans`, which holds their allies' so far."""
        for who in team:
            plans.append(self.choose(fight, DECLARATION, who, NOBODY))


@mypyc_attr(allow_interpreted_subclasses=True)
class TacticalReferee(Referee):
    """A referee whose choices are all made by tactics, one for each side."""

    def __init__(self, fight: Fight, tactics: list[Tactic], logging: bool = False) -> None:
        super().__init__(logging)
        self._tactic_of: Final = [tactics[member.side] for member in fight.lineup.members]

    def choose(self, fight: Fight, ask: Ask, who: i64, other: i64) -> Action:
        return self._tactic_of[who].choose(fight, ask, who, other)

    def declare(self, fight: Fight, teams: list[list[int]]) -> list[Action]:
        declared: list[Action] = []
        for team in teams:
            plans: list[Action] = [] if declared else declared  # no team sees another's plans
            self._tactic_of[team[0]].declare(fight, team, plans)
            if plans is not declared:
                declared.extend(plans)
        return declared
