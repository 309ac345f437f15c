"""Moving a moment on, as far as the people at the table allow."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import starmap
from typing import Any

from secha.core.actions import DECLARATION, NOBODY, Action
from secha.core.asking import Halt, Seats, advance, interlude
from secha.core.events import Event, FightEnded
from secha.core.fight import ACTIVE, HELPLESS, Fight, Referee
from secha.core.generator import Generator
from secha.core.lineup import Lineup
from secha.core.questions import Choice, Cup
from secha.table.events import Amended, AnswersDropped, Noted, OrderLapsed, PlanGivenUp, Rolled
from secha.table.inputs.rolls import roll_any
from secha.table.inputs.tactics import SeatsAt, Tactics
from secha.table.moment import Interlude, Moment
from secha.text.hordes import HORDE


class Playing:
    """One input being worked out. Nothing is kept unless the table stores its `moment`."""

    def __init__(self, moment: Moment, tactics: Tactics) -> None:
        self.moment = moment
        self.tactics = tactics
        self.events: list[Event] = []
        self.cup = Cup(Generator(moment.seed))
        self.cup.generator.seek(list(moment.dice_position))

    def update(self, **changes: Any) -> None:
        position = tuple(self.cup.generator.position())
        self.moment = replace(self.moment, dice_position=position, **changes)

    def roll(self, typed: str, secret: bool) -> int:
        """Roll for the game master, into the log."""
        total, dice, faces, dropped = roll_any(typed, self.cup)
        self.events.append(Rolled(dice, faces, total, secret, dropped))
        self.update()
        return total

    def improvise(self, unattended: bool = False) -> Halt | None:
        """Play the interludes in order. Returns where one waits for real dice, if it does."""
        while self.moment.interludes:
            moment, (first, *rest) = self.moment, self.moment.interludes
            there = [w for w in first.waiting if moment.fight.fate(w) in (ACTIVE, HELPLESS)]
            seats, begin = SeatsAt(moment, self.tactics, unattended), partial(self._begin, first)
            halt, waiting = interlude(moment.fight, first.step, seats, self.cup, begin, there)
            self.events += halt.events
            if halt.questions:
                first = replace(first, waiting=tuple(waiting), step=halt.step)
                self.update(fight=halt.fight, interludes=(first, *rest))
                return halt
            self.update(interludes=tuple(rest))
            self._take(halt.fight)
        return None

    def check(self, called: Interlude) -> None:
        """One that must wait its turn is refused now, if ever."""
        seats, cup = SeatsAt(self.moment, self.tactics, True), Cup(Generator(0))
        interlude(self.moment.fight, called.step, seats, cup, partial(self._begin, called), ())

    def _begin(self, called: Interlude, fight: Fight, referee: Referee) -> Callable[[int], None]:
        (override,) = (one for one in self.moment.rules.overrides if one.name == called.name)
        assert override.improvise
        return override.improvise(fight, referee, called.values, called.fighters)

    def go(self, rounds: int = 0, unattended: bool = False) -> Halt:
        """Play until somebody must be asked, beginning at most `rounds` rounds."""
        if waiting := self.improvise(unattended):
            return waiting
        seats = SeatsAt(self.moment, self.tactics, unattended)
        halt = self._advance(seats, rounds)
        while self._hand_in_orders(halt):
            halt = self._advance(seats, 0)
        self.events += starmap(PlanGivenUp, self.tactics.newly_given_up())
        if not halt.questions and self.moment.orders:
            if not halt.fight.is_over():
                self.events += map(OrderLapsed, self.moment.orders)
            self.update(orders={})
        return halt

    def note_orders(self, fighters: Sequence[int]) -> None:
        """A horde that gets one order is not then asked member by member; one alone is again."""
        lineup = self.moment.fight.lineup
        kinds = {who: (lineup.members[who].side, lineup.entry(who)["name"]) for who in fighters}
        sizes = Counter(kinds.values())
        together = {who for who, kind in kinds.items() if sizes[kind] >= HORDE}
        self.update(herded=self.moment.herded.difference(kinds) | together)

    def carry_on(self) -> None:
        """Go on with the round in progress, if there is one."""
        if not self.improvise() and self.moment.begun and not self.moment.fight.is_over():
            self.go()

    def meddle(self, change: Callable[[Fight], list[Event]]) -> None:
        """Change the fight from outside the rules, just before the open step."""
        fight = self.moment.fight.copy()
        self.events += change(fight)
        self._take(fight)
        self.carry_on()

    def amend(self, lineup: Lineup, told: list[Event]) -> None:
        """Go on with other sheets, sides or ground. What was chosen stands, if it still can."""
        moment = self.moment
        fight, carried = moment.rules.amended(moment.fight, lineup)
        pairs = enumerate(zip(moment.fight.lineup.members, lineup.members, strict=True))
        were = tuple(
            (who, old.entry, old.nth) for who, (old, new) in pairs if old.entry != new.entry
        )
        self.events += [*([Amended(were)] if were else []), *told]
        answers = {}
        for key, answer in moment.step.answers.items():
            if not Choice.has_key(key):
                answers[key] = answer
            elif action := carried(Action.from_json(answer)):
                answers[key] = action.to_json()
            else:
                self.events.append(AnswersDropped((key,)))
        orders = {who: now for who, order in moment.orders.items() if (now := carried(order))}
        self.update(step=replace(moment.step, answers=answers), orders=orders)
        self._take(fight)
        self.carry_on()

    def _take(self, fight: Fight) -> None:
        if not self.moment.stopped:
            fight.review()
        if fight.is_over() and fight.outcome() != self.moment.fight.outcome():
            self.events.append(FightEnded(fight.outcome(), fight.round))
        self.update(fight=fight)
        self.tactics.forget()

    def _advance(self, seats: Seats, rounds: int) -> Halt:
        moment = self.moment
        halt = advance(moment.fight, moment.step, seats, self.cup, rounds)
        if halt.dropped:
            self.events.append(AnswersDropped(halt.dropped))
        deeds = {
            who: text
            for who, text in moment.deeds.items()
            if Choice(DECLARATION, who).key not in halt.dropped
        }
        if halt.steps or not any(isinstance(question, Choice) for question in halt.questions):
            self.events += (Noted(text, who, secret=False) for who, text in deeds.items())
            deeds = {}
        self.events += halt.events
        steps = moment.steps + halt.steps
        self.update(fight=halt.fight, step=halt.step, steps=steps, begun=True, deeds=deeds)
        return halt

    def _hand_in_orders(self, halt: Halt) -> bool:
        """Answer open declarations with the orders given ahead. Says whether any was."""
        orders, step = dict(self.moment.orders), halt.step
        for question in halt.questions:
            if isinstance(question, Choice) and question.is_declaration and question.who in orders:
                order = orders.pop(question.who)
                if halt.view.objection(DECLARATION, order, NOBODY) is None:
                    step = step.answered(question, order)
                else:
                    self.events.append(OrderLapsed(question.who))
        self.update(orders=orders, step=step)
        return step is not halt.step
