"""Who answers for a fighter when no person is asked: a tactic, or a standing answer."""

import json
from dataclasses import dataclass
from random import Random

from secha.analysis.tactics import tactics_for
from secha.core.actions import DECLINE, NOBODY, Action, Ask
from secha.core.fight import Fight, Tactic
from secha.core.questions import Choice, Roll
from secha.table.moment import Moment


class Tactics:
    """The tactics of one table, each made once: a solved one is worth keeping."""

    def __init__(self) -> None:
        self._made: dict[tuple[str, int], Tactic] = {}
        self._given_up: dict[tuple[int, str], bool] = {}
        """The sides and tactics that the fight is too large for, and whether that is told."""
        self.taken_back = 0
        """Grows whenever an input is undone or made again."""

    def of(self, moment: Moment, who: int) -> Tactic:
        lineup = moment.fight.lineup
        name, side = moment.seating.of(who, lineup).tactic, lineup.members[who].side
        if (name, side) not in self._made:
            names = [seat.tactic for seat in moment.seating.sides]
            names[side] = name

            def give_up(_: object) -> None:
                self._given_up.setdefault((side, name), False)

            def luck(fight: Fight, side: int) -> float:
                """The same whenever a step is rerun, but new after an undo: it was seen."""
                drawn_for = [moment.seed, self.taken_back, side, fight.round]
                return Random(json.dumps([drawn_for, moment.rules.save_state(fight)])).random()

            self._made[name, side] = tactics_for(moment.fight, names, luck=luck, warn=give_up)[side]
        return self._made[name, side]

    def newly_given_up(self) -> list[tuple[int, str]]:
        sides = [side for side, told in self._given_up.items() if not told]
        self._given_up = dict.fromkeys(self._given_up, True)
        return sides

    def forget(self) -> None:
        """After a change that no plan could have foreseen."""
        self._made.clear()


@dataclass(frozen=True)
class SeatsAt:
    moment: Moment
    tactics: Tactics
    unattended: bool

    def tactic_for(self, fight: Fight, choice: Choice) -> Tactic | None:
        seating = self.moment.seating
        if not seating.of(choice.who, fight.lineup).by_person:
            return self.tactics.of(self.moment, choice.who)
        take = seating.standing.get((choice.who, choice.ask.name))
        if take is not None:
            return StandingAnswer(take, self.tactics.of(self.moment, choice.who))
        herded = choice.who in self.moment.herded and not choice.is_declaration
        return self.tactics.of(self.moment, choice.who) if self.unattended or herded else None

    def rolls_by_hand(self, roll: Roll) -> bool:
        seating, lineup = self.moment.seating, self.moment.fight.lineup
        if self.unattended or roll.who == NOBODY:
            return False
        return (seating.sides[roll.who] if roll.by_side else seating.of(roll.who, lineup)).real_dice


class StandingAnswer(Tactic):
    """Takes every interrupt, in the way that `adviser` would if it can; or declines every one."""

    def __init__(self, take: bool, adviser: Tactic) -> None:
        self._take = take
        self._adviser = adviser

    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        options = [self._adviser.choose(fight, ask, who, other), *fight.legal(ask, who, other)]
        return self.among(options, self._take)

    @staticmethod
    def among(options: list[Action], take: bool) -> Action:
        return next((a for a in options if (a.verb is not DECLINE) == take), options[0])
