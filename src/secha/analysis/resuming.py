"""Taking a fight up in the middle of a step, some of whose dice have already fallen."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from secha.core.actions import DECLARATION, Action, Ask, Purpose
from secha.core.dice import Dice
from secha.core.fight import Fight, Referee
from secha.core.lineup import Json
from secha.core.questions import Choice, Roll, Throw

if TYPE_CHECKING:
    from secha.core.asking import OpenStep

FirstStep: TypeAlias = Callable[[Fight, Referee], None]


def public_answers(answers: dict[str, Json]) -> dict[str, Json]:
    """An open step's answers, without declarations that no die has yet brought into the open."""
    if any(key.startswith("roll ") for key in answers):
        return answers
    secret = f"choose {DECLARATION.name} "
    return {key: answer for key, answer in answers.items() if not key.startswith(secret)}


def known_so_far(fight: Fight, step: "OpenStep | None") -> dict[str, Json]:
    """The answers that an analysis of a table's fight may count on."""
    return public_answers(step.answers) if step and not fight.is_over() else {}


def resumed(answers: dict[str, Json]) -> FirstStep | None:
    """Plays a step with these answers, leaving the rest to a driver. None if there are none."""
    if not answers:
        return None
    return lambda fight, driver: fight.step(_Resuming(answers, driver))


class _Resuming(Referee):
    def __init__(self, answers: dict[str, Json], driver: Referee) -> None:
        super().__init__()
        self._answers = answers
        self._driver = driver
        self._asked: Counter[str] = Counter()

    def _left(self, why: Purpose, who: int, dice: Dice) -> Dice:
        """What remains to be rolled, with all that has fallen as its bonus."""
        roll = Roll(why.name, who, why.by_side, dice.bare())
        answer = self._answers.get(replace(roll, repeat=self._asked[roll.key]).key)
        self._asked[roll.key] += 1
        if answer is None:
            return dice
        throw = Throw.from_json(answer)
        return dice.plus(throw.total) if throw.unfinished else Dice(0, 1, dice.bonus + throw.total)

    def roll(self, why: Purpose, who: int, dice: Dice) -> int:
        return self._driver.roll(why, who, self._left(why, who, dice))

    def roll_for(self, why: Purpose, who: int, dice: Dice, need: int) -> int:
        return self._driver.roll_for(why, who, self._left(why, who, dice), need)

    def roll_under(self, why: Purpose, who: int, dice: Dice, limit: int) -> int:
        return self._driver.roll_under(why, who, self._left(why, who, dice), limit)

    def roll_up_to(self, why: Purpose, who: int, dice: Dice, enough: int) -> int:
        return self._driver.roll_up_to(why, who, self._left(why, who, dice), enough)

    def roll_tiers(self, why: Purpose, who: int, dice: Dice, low: int, mid: int, top: int) -> int:
        return self._driver.roll_tiers(why, who, self._left(why, who, dice), low, mid, top)

    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        return self._given(Choice(ask, who, other)) or self._driver.choose(fight, ask, who, other)

    def declare(self, fight: Fight, teams: list[list[int]]) -> list[Action]:
        assumed = self._driver.declare(fight, teams)
        return [self._given(Choice(DECLARATION, action.actor)) or action for action in assumed]

    def _given(self, choice: Choice) -> Action | None:
        answer = self._answers.get(choice.key)
        return None if answer is None else Action.from_json(answer)
