"""The table driver: plays on until a person's choice or a physical die is missing.

It then stops and returns the question. With the answer, the open step is rerun from its snapshot.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, cast

from secha.core.actions import DECLARATION, NOBODY, SOMETHING_ELSE, Action, Ask, Purpose
from secha.core.dice import Dice
from secha.core.events import Event, FightEnded, RoundBegan
from secha.core.fight import Fight, Referee, Tactic
from secha.core.lineup import Json
from secha.core.questions import Choice, Cup, Question, Roll, Throw


class Seats(Protocol):
    """Who plays whom, and who holds the dice."""

    def tactic_for(self, fight: Fight, choice: Choice) -> Tactic | None:
        """The tactic that makes this choice, or None for a person."""

    def rolls_by_hand(self, roll: Roll) -> bool: ...


@dataclass(frozen=True)
class Unattended:
    """Nobody at the table: each side has its tactic, and the program rolls."""

    tactics: Sequence[Tactic]

    def tactic_for(self, fight: Fight, choice: Choice) -> Tactic:
        return self.tactics[fight.lineup.members[choice.who].side]

    def rolls_by_hand(self, roll: Roll) -> bool:
        return False


@dataclass(frozen=True)
class OpenStep:
    """What is known of the step in progress. It is JSON throughout, and is stored."""

    answers: dict[str, Json] = field(default_factory=dict)
    """By each question's key. The program's own rolls are here too, so none is made twice."""
    shown: tuple[Json, ...] = ()
    """The events that the step has already shown."""

    def answered(self, question: Question, answer: Action | Throw) -> "OpenStep":
        return replace(self, answers=self.answers | {question.key: answer.to_json()})


@dataclass(frozen=True)
class Halt:
    """Where `advance` stopped: at questions, between two rounds, or at the end."""

    fight: Fight
    """The snapshot at the start of the open step. Store it, and advance from it."""
    step: OpenStep
    view: Fight
    """The fight at the moment of asking. Show it, and list legal actions from it."""
    questions: tuple[Question, ...]
    """Those open. Several are open at once only as declarations or as a roll-off."""
    declared: dict[Choice, Action]
    """People's declarations that are in, and can be changed while any other is open."""
    events: tuple[Event, ...]
    """Those not shown before."""
    dropped: tuple[str, ...]
    """The keys of answers that no longer fit the step, after an override or a rule fix."""
    steps: int
    """How many steps were finished. With none, the same step is still open."""


def advance(fight: Fight, step: OpenStep, seats: Seats, cup: Cup, rounds: int = 0) -> Halt:
    """Play as far as can be, beginning at most `rounds` rounds. `fight` is left alone.

    An open step that itself begins a round goes on without counting as one.
    """
    view = fight.copy()
    referee = _TableReferee(seats, cup, step)
    last_round = fight.round + max(rounds, int(fight.between_rounds and bool(step.shown)))
    steps = 0
    try:
        while not view.is_over() and not (view.between_rounds and view.round >= last_round):
            if view.between_rounds:
                referee.emit(RoundBegan(view.round + 1))
            view.step(referee)
            referee.close_step()
            steps += 1
    except _MissingAnswerError as missing:
        # Replaying once is cheaper than a snapshot before every step of a large fight.
        snapshot = fight.copy()
        replay = _Replay(referee.results)
        for _ in range(steps):
            snapshot.step(replay)
        return referee.halt(snapshot, view, missing.questions, steps)
    if steps and view.is_over():
        referee.events.append(FightEnded(view.outcome(), view.round))
    return referee.halt(view, view, (), steps)


def interlude(
    fight: Fight,
    step: OpenStep,
    seats: Seats,
    cup: Cup,
    begin: Callable[[Fight, Referee], Callable[[int], None]],
    fighters: Sequence[int],
) -> tuple[Halt, list[int]]:
    """Something outside the rules' steps that befalls each of some fighters, who all roll at once.

    Also returns those whose dice are missing. In the halt's `fight` the others have been through
    it, so that nothing done meanwhile can change what was shown of them.
    """
    view, referee = fight.copy(), _TableReferee(seats, cup, step)
    befall = begin(view, referee)
    missing: list[Question] = []
    results, done = list(referee.results), []
    for who in fighters:
        referee.results.clear()
        try:
            befall(who)
        except _MissingAnswerError as error:
            missing += error.questions
        else:
            results += referee.results
            done.append(who)
    settled = view
    if missing:
        settled = fight.copy()
        befall = begin(settled, _Replay(results))
        for who in done:
            befall(who)
    return referee.halt(settled, view, tuple(missing), 0), [w for w in fighters if w not in done]


def play_out(fight: Fight, tactics: Sequence[Tactic], cup: Cup) -> Halt:
    """Play a fight to its end with nobody at the table."""
    return advance(fight, OpenStep(), Unattended(tactics), cup, rounds=fight.round_limit)


class _MissingAnswerError(Exception):
    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = tuple(questions)


class _TableReferee(Referee):
    def __init__(self, seats: Seats, cup: Cup, step: OpenStep) -> None:
        super().__init__(True)
        self._seats = seats
        self._cup = cup
        self._unused = dict(step.answers)
        self._used: dict[str, Json] = {}
        self._shown_before = list(step.shown)
        self._step_events: list[Event] = []
        self._asked: Counter[str] = Counter()
        self._declared: dict[Choice, Action] = {}
        self._dropped: list[str] = []
        self.events: list[Event] = []
        self.results: list[object] = []

    def close_step(self) -> None:
        self._dropped += self._unused
        self._unused, self._used, self._declared = {}, {}, {}
        self._shown_before, self._step_events = [], []
        self._asked.clear()

    def halt(
        self, snapshot: Fight, view: Fight, questions: tuple[Question, ...], steps: int
    ) -> Halt:
        shown = (*(event.to_json() for event in self._step_events), *self._shown_before)
        step = OpenStep(self._used, shown) if questions else OpenStep()
        dropped = (*self._dropped, *self._unused)
        events = tuple(self.events)
        return Halt(snapshot, step, view, questions, self._declared, events, dropped, steps)

    def emit(self, event: Event) -> None:
        self._step_events.append(event)
        if self._shown_before and event.to_json() in self._shown_before:
            self._shown_before.remove(event.to_json())
        else:
            self.events.append(event)

    def roll(self, why: Purpose, who: int, dice: Dice) -> int:
        return self._roll(why, who, dice, ())

    def roll_for(self, why: Purpose, who: int, dice: Dice, need: int) -> int:
        return self._roll(why, who, dice, (need,))

    def roll_under(self, why: Purpose, who: int, dice: Dice, limit: int) -> int:
        return self._roll(why, who, dice, (limit,), at_most=True)

    def roll_tiers(self, why: Purpose, who: int, dice: Dice, low: int, mid: int, top: int) -> int:
        return self._roll(why, who, dice, (low, mid, top))

    def roll_off(self, why: Purpose, rollers: list[int], dice: Dice) -> list[int]:
        totals: list[int] = []
        missing: list[Question] = []
        for who in rollers:
            try:
                totals.append(self.roll(why, who, dice))
            except _MissingAnswerError as error:
                missing += error.questions
        if missing:
            raise _MissingAnswerError(missing)
        return totals

    def _roll(
        self, why: Purpose, who: int, dice: Dice, needs: tuple[int, ...], at_most: bool = False
    ) -> int:
        needs = tuple(need - dice.bonus for need in needs)
        roll = Roll(why.name, who, why.by_side, dice.bare(), needs, at_most)
        self._asked[first := roll.key] += 1
        throw = self._throw(replace(roll, repeat=self._asked[first] - 1))
        self.faces = throw.faces
        self.results.append(throw.total + dice.bonus)
        return throw.total + dice.bonus

    def _throw(self, roll: Roll) -> Throw:
        if roll.dice.count == 0:
            return Throw(0)
        if roll.key in self._unused:
            throw = Throw.from_json(self._reuse(roll.key))
            if not throw.unfinished:
                return throw
            roll = replace(roll, so_far=throw.faces)
        if self._seats.rolls_by_hand(roll):
            raise _MissingAnswerError([roll])
        throw = self._cup.throw(roll.dice, roll.so_far)
        self._used[roll.key] = throw.to_json()
        return throw

    def _reuse(self, key: str) -> Json:
        answer = self._used[key] = self._unused.pop(key)
        return answer

    def _given(self, fight: Fight, choice: Choice) -> Action | None:
        """The answer already given to a choice, if it is still legal."""
        if choice.key not in self._unused:
            return None
        action = Action.from_json(self._unused[choice.key])
        outside_the_rules = choice.is_declaration and action.verb is SOMETHING_ELSE
        if not outside_the_rules and fight.objection(choice.ask, action, choice.other):
            return None
        self._reuse(choice.key)
        return action

    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        choice = Choice(ask, who, other)
        action = self._given(fight, choice)
        if action is None:
            tactic = self._seats.tactic_for(fight, choice)
            if tactic is None:
                raise _MissingAnswerError([choice])
            action = tactic.choose(fight, ask, who, other)
            self._used[choice.key] = action.to_json()
        self.results.append(action)
        return action

    def declare(self, fight: Fight, teams: list[list[int]]) -> list[Action]:
        actions: dict[int, Action] = {}
        squads: dict[tuple[int, Tactic], list[int]] = {}
        missing: list[Question] = []
        for number, team in enumerate(teams):
            for who in team:
                choice = Choice(DECLARATION, who, NOBODY)
                if action := self._given(fight, choice):
                    actions[who] = self._declared[choice] = action
                elif tactic := self._seats.tactic_for(fight, choice):
                    squads.setdefault((number, tactic), []).append(who)
                else:
                    missing.append(choice)
        if missing:
            raise _MissingAnswerError(missing)
        self._declared = {}
        for (number, tactic), squad in squads.items():
            plans = [actions[who] for who in teams[number] if who in actions]
            tactic.declare(fight, squad, plans)
            actions |= {action.actor: action for action in plans}
        declared = [actions[who] for team in teams for who in team]
        self.results.append(tuple(declared))
        return declared


class _Replay(Referee):
    """Gives back the results of an earlier run, in order."""

    def __init__(self, results: Sequence[object]) -> None:
        super().__init__()
        self._results = iter(results)

    def emit(self, event: Event) -> None:
        """The earlier run has told of it."""

    def roll(self, why: Purpose, who: int, dice: Dice) -> int:
        return cast(int, next(self._results))

    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        return cast(Action, next(self._results))

    def declare(self, fight: Fight, teams: list[list[int]]) -> list[Action]:
        return list(cast(tuple[Action, ...], next(self._results)))
