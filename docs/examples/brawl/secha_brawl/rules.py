"""B1: all declare at once. B2: in file order, a jab deals 1 on a d6 of 3+, a swing 2 on 5+."""

from dataclasses import dataclass

from secha.core.actions import Action, Ask, Objection, Purpose, verb
from secha.core.dice import D6
from secha.core.events import Event
from secha.core.fight import ACTIVE, DRAW, HELPLESS, ONGOING, REMOVED, Fight, Referee, Tactic
from secha.core.lineup import Lineup

JAB, SWING = verb("jab"), verb("swing")
NEED_AND_HARM = {JAB: (3, 1), SWING: (5, 2)}
PUNCH = Purpose("punch")


@dataclass(frozen=True)
class Punched(Event):
    kind = "punch"
    who: int
    target: int
    roll: int
    harm: int


class BrawlFight(Fight):
    def __init__(self, lineup: Lineup, round_limit: int) -> None:
        super().__init__(lineup, round_limit)
        self.hp: list[int] = [lineup.entry(who)["hp"] for who in range(len(lineup.members))]
        self.removed: frozenset[int] = frozenset()
        self.punches: list[Action] = []
        self.end_round()  # there are no preliminaries

    def step(self, referee: Referee) -> None:
        if self.between_rounds:
            self.begin_round()
        if not self.punches:
            declared = referee.declare(self, [team for team in self.teams() if team])
            self.punches = [action for action in declared if action.verb in NEED_AND_HARM]
        else:
            self.punch(self.punches.pop(0), referee)
        if not self.punches:
            self.end_round()

    def punch(self, action: Action, referee: Referee) -> None:
        if self.fate(action.actor) == ACTIVE and self.fate(action.target) == ACTIVE:
            need, harm = NEED_AND_HARM[action.verb]
            roll = referee.roll_for(PUNCH, action.actor, D6, need)
            harm = min(harm, self.hp[action.target]) if roll >= need else 0
            self.hp[action.target] -= harm
            if referee.logging:
                referee.emit(Punched(action.actor, action.target, roll, harm))
            self.review()

    def teams(self) -> list[list[int]]:
        teams: list[list[int]] = [[] for _ in self.lineup.sides]
        for who, member in enumerate(self.lineup.members):
            if self.fate(who) == ACTIVE:
                teams[member.side].append(who)
        return teams

    def review(self) -> None:
        left = [side for side, team in enumerate(self.teams()) if team]
        self.judge(ONGOING if len(left) > 1 else left[0] if left else DRAW)

    def candidates(self, ask: Ask, who: int, other: int) -> list[Action]:
        members = self.lineup.members
        foes = [foe for foe, member in enumerate(members) if member.side != members[who].side]
        return [Action(punch, who, foe) for punch in NEED_AND_HARM for foe in foes] + [
            Action(verb("wait"), who)
        ]

    def objection(self, ask: Ask, action: Action, other: int) -> Objection | None:
        fallen = action.verb in NEED_AND_HARM and self.fate(action.target) != ACTIVE
        return Objection("B2", "fallen") if fallen else None

    def fate(self, who: int) -> int:
        return REMOVED if who in self.removed else ACTIVE if self.hp[who] else HELPLESS

    def health(self, who: int) -> float:
        return self.hp[who] / int(self.lineup.entry(who)["hp"])

    def remove(self, who: int) -> None:
        self.removed |= {who}

    def key(self) -> object:
        return (tuple(self.hp), self.removed, tuple(self.punches))

    def copy(self) -> "BrawlFight":
        twin = BrawlFight(self.lineup, self.round_limit)
        self.copy_progress_to(twin)
        twin.hp, twin.removed, twin.punches = self.hp.copy(), self.removed, self.punches.copy()
        return twin


class FirstLegal(Tactic):
    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        return fight.legal(ask, who, other)[0]
