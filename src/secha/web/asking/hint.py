"""The chance to win after each of a fighter's actions."""

from functools import partial
from typing import Literal, TypeAlias

from secha.analysis.advice.advising import Advice, AdvisedAction, Goal
from secha.analysis.assumptions import MIXTURE_EXPLAINED
from secha.analysis.tactics import PERFECT
from secha.core.messages import Message, Percent, Sense, Text, joined
from secha.session.attention import Attention
from secha.session.chair import Chair
from secha.session.running import Running
from secha.text.hordes import kind_of
from secha.web import jobs
from secha.web.asking.questions import give_order
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, working
from secha.web.widgets.nodes import Node, draw_hints, words
from secha.web.workers import Worker

_MOST_HINTS = 8
_Aim: TypeAlias = Literal["win", "survive", "perfect"]
_SWITCHES: dict[_Aim, Text] = {
    "win": Message("Play to win instead"),
    "survive": Message("Play safe instead"),
    "perfect": Message("Perfect play"),
}
_GOALS: dict[Goal, Text] = {
    "win": Message("The side's chance to win after each action."),
    "survive": Message("The side's chance to lose nobody after each action."),
}


async def show_hint(
    running: Running, chair: Chair, worker: Worker, attention: Attention, aim: _Aim = "win"
) -> None:
    """Rank the orders open to one fighter, or to his group. Pressing one gives it."""
    prompt, group, tickets = attention.current, attention.group, attention.tickets
    if prompt is None:
        return
    led = [who for who in attention.fighters if who != prompt.who]
    table, moment = running.table, running.table.moment
    declared = [a.declared.to_json() for a in table.declarations if a.declared and a.who not in led]
    tactics = [PERFECT if aim == PERFECT else seat.tactic for seat in moment.seating.sides]
    goal: Goal = "survive" if aim == "survive" else "win"
    job = (moment.rules.dump(moment.fight), moment.step.answers, tactics, prompt.who, declared)
    title = Message("Hint: {fighter}", fighter=group.label if group else prompt.name)

    async def switch(other: _Aim) -> None:
        box.close()
        await show_hint(running, chair, worker, attention, other)

    async with working(title, worker.do(jobs.hint, *job, goal, led)) as (box, advice):
        words(_GOALS[goal], "hint")
        for advised in varied(advice)[:_MOST_HINTS]:
            take = partial(give_order, running, chair, prompt.ticket, advised.action, tickets)
            with button("", closing(box, take), "action", once=True):
                _draw_advised(advice, advised)
        words(_how_found(advice), "hint")
        draw_hints(advice.assumptions.lines())
        with Node("div", "buttons end"):
            for other, label in _SWITCHES.items():
                if other != aim and (other != PERFECT or (len(tactics) == 2 and not led)):
                    button(label, partial(switch, other))


def varied(advice: Advice) -> list[AdvisedAction]:
    """If there are too many, one deed aimed at each of a horde gives way to the best of them."""
    if len(advice.actions) <= _MOST_HINTS:
        return list(advice.actions)
    best: dict[str, AdvisedAction] = {}
    for advised in advice.actions:
        best.setdefault(kind_of(advised.label), advised)
    return list(best.values())


def _draw_advised(advice: Advice, advised: AdvisedAction) -> None:
    figure, remarks = appraisal(advice, advised)
    words(advised.label, "label")
    words(figure, "chance")
    words(remarks, "outcomes")


def appraisal(advice: Advice, advised: AdvisedAction) -> tuple[Text, Text]:
    """Its chance, no more exact than it is known, and how it ranks."""

    def chance_of(one: AdvisedAction) -> float:
        return one.win if advice.goal == "win" else one.survive

    chance = chance_of(advised)
    rank: Text = Sense("page", "no worse than the best") if advised.tied else ""
    if advised is advice.actions[0]:
        leads = not advised.fights or chance >= max(map(chance_of, advice.actions))
        rank = (
            Sense("page", "the best")
            if leads
            else Message("the usual choice; none is surely better")
        )
    if advised.chance:
        rank = Message("play it {share} of the time", share=Percent(round(advised.chance, 9), 0))
    if not advised.fights:
        return Percent(chance), rank
    low, high = advised.interval_of(chance)
    span = Message("between {low} and {high}", low=Percent(low, 0), high=Percent(high, 0))
    sign, figure = {1.0: (">", low), 0.0: ("<", high)}.get(chance, ("≈", chance))
    return joined([sign, Percent(figure, 0)], " "), joined([rank, span], " · ")


def _how_found(advice: Advice) -> Text:
    if not advice.actions:
        return Message("There is no choice to make.")
    if advice.fights:
        return Message("Sampled: each action, then seasoned play.")
    if advice.is_mixture:
        return MIXTURE_EXPLAINED
    if advice.optimal:
        return Message("Exact: no way to play does better.")
    return Message("Exact for the play found. There were too many ways to play to try them all.")
