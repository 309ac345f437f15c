"""What a moment shows and asks. It is worked out by rerunning the open step, and never stored."""

import json
from functools import cached_property, partial

from secha.core.actions import DECLARATION, NOBODY, Action, Ask
from secha.core.asking import Halt
from secha.core.events import RoundBegan
from secha.core.fight import ACTIVE, Fight, Tactic
from secha.core.questions import Choice, Question, Roll
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.inputs.playing import Playing
from secha.table.inputs.tactics import Tactics
from secha.table.moment import Moment

Tickets = dict[str, int]
"""For each open question, the revision since which it has been open."""


class Showing:
    def __init__(self, moment: Moment, tactics: Tactics) -> None:
        self.moment = moment
        self._tactics = tactics
        self._plans: dict[tuple[int, Tactic], dict[int, Action]] = {}
        self.halt: Halt | None = None
        self.fight = moment.fight
        self.drifted = False
        """Whether a newer release plays the open step otherwise than it was saved."""
        if moment.interludes:
            self.halt = Playing(moment, tactics).improvise()
            self.fight = self.halt.view if self.halt else moment.fight
        elif moment.paused:
            self.halt = _look_ahead(moment)
        elif not moment.fight.is_over():
            rerun = Playing(moment, tactics)
            self.halt = rerun.go()
            self.drifted = bool(rerun.events or self.halt.steps)
            self.fight = moment.fight if self.drifted else self.halt.view

    @cached_property
    def identities(self) -> dict[Question, str]:
        """What makes each open question this very one, and no other that is worded alike."""
        if self.halt is None:
            return {}
        # An interlude's roll may be worded just as the open step's.
        step = -len(self.moment.interludes) or self.moment.steps + self.halt.steps
        state: dict[Question, object] = {
            question: question.so_far if isinstance(question, Roll) else None
            for question in self.halt.questions
        }
        state.update((choice, action.to_json()) for choice, action in self.halt.declared.items())
        return {q: json.dumps([step, q.key, so_far]) for q, so_far in state.items()}

    def tickets(self, before: Tickets, revision: int) -> Tickets:
        return {identity: before.get(identity, revision) for identity in self.identities.values()}

    def asked(self, tickets: Tickets) -> list[AskedChoice | AskedRoll]:
        """The open questions, and after them the declarations that may still be changed."""
        asked: list[AskedChoice | AskedRoll] = []
        for question, identity in self.identities.items():
            assert self.halt is not None
            common = (f"{tickets[identity]} {question.key}", self.moment.rules, self.halt.view)
            if isinstance(question, Roll):
                asked.append(AskedRoll(*common, question, _chosen(self.halt, question)))
            else:
                suggest = partial(self._suggest, self.halt, question)
                asked.append(
                    AskedChoice(*common, question, self.halt.declared.get(question), suggest)
                )
        return asked

    @cached_property
    def ahead(self) -> list[AskedChoice]:
        moment, fight = self.moment, self.fight
        asked = []
        for who in range(len(fight.lineup.members)):
            if fight.fate(who) == ACTIVE and moment.seating.of(who, fight.lineup).by_person:
                choose = self._tactics.of(moment, who).choose
                suggest = partial(choose, fight, DECLARATION, who, NOBODY)
                choice = Choice(DECLARATION, who)
                asked.append(AskedChoice("", moment.rules, fight, choice, None, suggest))
        return asked

    def _suggest(self, halt: Halt, choice: Choice) -> Action:
        tactic = self._tactics.of(self.moment, choice.who)
        if not choice.is_declaration or choice in halt.declared:
            return tactic.choose(halt.view, choice.ask, choice.who, choice.other)
        members = halt.view.lineup.members
        side = members[choice.who].side
        if (side, tactic) not in self._plans:
            team = [q.who for q in halt.questions if members[q.who].side == side]
            plans = [plan for plan in halt.declared.values() if members[plan.actor].side == side]
            tactic.declare(halt.view, team, plans)
            self._plans[side, tactic] = {plan.actor: plan for plan in plans}
        return self._plans[side, tactic][choice.who]


def _chosen(halt: Halt, roll: Roll) -> Action | None:
    actions = (Action.from_json(one) for one in halt.step.answers.values() if "verb" in one)
    return next((a for a in actions if a.actor == roll.who and not roll.by_side), None)


def _look_ahead(moment: Moment) -> Halt | None:
    """The first questions of the next round, if nothing that matters comes before them."""
    ahead = Playing(moment, _NoTactics())
    try:
        halt = ahead.go(rounds=1)
    except _TacticAskedError:
        return None
    told = any(not isinstance(event, RoundBegan) for event in ahead.events)
    return None if not halt.questions or (told and ahead.cup.drawn) else halt


class _TacticAskedError(Exception):
    pass


class _Unconsulted(Tactic):
    def choose(self, fight: Fight, ask: Ask, who: int, other: int) -> Action:
        raise _TacticAskedError


class _NoTactics(Tactics):
    def of(self, moment: Moment, who: int) -> Tactic:
        return _Unconsulted()
