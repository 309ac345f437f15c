"""The chance to win after each of a fighter's actions."""

from functools import partial

from secha.analysis.advice.advising import Advice, AdvisedAction, Goal
from secha.core.messages import Message, Percent, Sense, Text, joined
from secha.session.chair import Chair
from secha.session.menu import Prompt
from secha.session.running import Running
from secha.text.hordes import kind_of
from secha.web import jobs
from secha.web.showing_odds import draw_assumptions
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, dialog, working
from secha.web.widgets.nodes import Node, words
from secha.web.workers import Worker

_MOST_HINTS = 8
_GOALS: dict[Goal, Text] = {
    "win": Message("The side's chance to win after each action."),
    "survive": Message("The side's chance to lose nobody after each action."),
}


async def show_hint(
    running: Running, chair: Chair, worker: Worker, prompt: Prompt, goal: Goal = "win"
) -> None:
    """Rank one fighter's actions. Pressing one takes it."""
    table, moment = running.table, running.table.moment
    declared = [asked.declared.to_json() for asked in table.declarations if asked.declared]
    tactics = [seat.tactic for seat in moment.seating.sides]
    job = (moment.rules.dump(moment.fight), moment.step.answers, tactics, prompt.who, declared)
    with dialog(Message("Hint: {fighter}", fighter=prompt.name)) as box:
        body = Node("div", "stack")
    advice = await working(body, worker.do(jobs.hint, *job, goal), box)

    async def switch_goal() -> None:
        box.close()
        await show_hint(running, chair, worker, prompt, "survive" if goal == "win" else "win")

    with body:
        words(_GOALS[goal], "hint")
        for advised in varied(advice)[:_MOST_HINTS]:
            take = partial(running.act, chair, Chair.order, prompt.ticket, advised.action)
            with button("", closing(box, take), "action", once=True):
                _draw_advised(advice, advised)
        words(_how_found(advice), "hint")
        draw_assumptions(advice.assumptions)
        other = Message("Play safe instead") if goal == "win" else Message("Play to win instead")
        with Node("div", "buttons end"):
            button(other, switch_goal)


def varied(advice: Advice) -> list[AdvisedAction]:
    """If there are too many, one deed aimed at each of a horde gives way to the best of them."""
    if len(advice.actions) <= _MOST_HINTS:
        return list(advice.actions)
    best: dict[str, AdvisedAction] = {}
    for advised in advice.actions:
        best.setdefault(kind_of(advised.label), advised)
    return list(best.values())


def _draw_advised(advice: Advice, advised: AdvisedAction) -> None:
    chance = advised.win if advice.goal == "win" else advised.survive
    low, high = advised.interval_of(chance)
    words(advised.label, "label")
    words(Percent(chance), "chance")
    rank = Sense("page", "no worse than the best") if advised.tied else ""
    rank = Sense("page", "the best") if advised is advice.actions[0] else rank
    span = Message("between {low} and {high}", low=Percent(low, 0), high=Percent(high, 0))
    words(joined([rank, span if advised.fights else ""], " · "), "outcomes")


def _how_found(advice: Advice) -> Text:
    if not advice.actions:
        return Message("There is no choice to make.")
    if advice.fights:
        return Message("Sampled: each action, then seasoned play.")
    if advice.optimal:
        return Message("Exact: no way to play does better.")
    return Message("Exact for the play found. There were too many ways to play to try them all.")
