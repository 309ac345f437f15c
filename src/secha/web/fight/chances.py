"""The chance to win: as it stands, as the fight has gone, and after each possible move."""

from functools import partial

from nicegui import ui

from secha.analysis.advice import Advice, AdvisedAction, Goal
from secha.core.lineup import Json
from secha.core.messages import Message, Percent, Sense, Text
from secha.core.names import Name
from secha.reporting import plotting
from secha.web import jobs
from secha.web.fight.chair import Chair, Prompt
from secha.web.fight.running import Point, Running
from secha.web.showing_odds import draw_assumptions
from secha.web.widgets import Node, button, closing, dialog, words, working
from secha.web.workers import Worker

_MOST_HINTS = 8
_MOST_MARKERS = 12


class Chart(Node):
    """Plotly is large, so the page fetches it only once there is a line to draw."""

    def __init__(self, rounds_word: Text) -> None:
        super().__init__("div", "chart", role="img", aria_label=Message("Win chance so far"))
        self._rounds_word = rounds_word
        self._plot: ui.plotly | None = None
        self._points: list[Point] = []

    def show(self, points: list[Point], sides: dict[int, Name]) -> None:
        if len(points) > (self._plot is None) and points != self._points:
            self._points = points
            if self._plot is None:
                with self:
                    self._plot = ui.plotly(_figure(points, sides, self._rounds_word))
            else:
                self._plot.update_figure(_figure(points, sides, self._rounds_word))


def _figure(points: list[Point], sides: dict[int, Name], rounds_word: Text) -> Json:
    traces = []
    for side, name in sides.items():
        style = plotting.line_style(side)
        style["marker"] |= {"size": 6, "maxdisplayed": _MOST_MARKERS}
        wins = [point.wins[side] for point in points]
        hover = f"{plotting.label(name, 40)}: %{{y}}<extra></extra>"
        traces.append({"type": "scatter", "y": wins, "hovertemplate": hover} | style)
    starts = {point.round: at for at, point in reversed(list(enumerate(points)))}
    ticks = sorted(starts.items())[:: len(starts) // 10 + 1]
    rounds = plotting.axis(
        rounds_word,
        tickvals=[at for _, at in ticks],
        ticktext=[str(number) for number, _ in ticks],
    )
    chances = plotting.chance_axis(tickvals=[0, 0.5, 1], hoverformat=".0%")
    return plotting.figure(traces, rounds, chances, height=150, showlegend=False)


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
        for advised in advice.actions[:_MOST_HINTS]:
            take = partial(chair.answer, prompt.ticket, advised.action)
            with button("", closing(box, take), "action", once=True):
                _draw_advised(advice, advised)
        words(_how_found(advice), "hint")
        draw_assumptions(advice.assumptions)
        other = Message("Play safe instead") if goal == "win" else Message("Play to win instead")
        button(other, switch_goal)


_GOALS: dict[Goal, Text] = {
    "win": Message("The side's chance to win after each action."),
    "survive": Message("The side's chance to lose nobody after each action."),
}


def _draw_advised(advice: Advice, advised: AdvisedAction) -> None:
    chance = advised.win if advice.goal == "win" else advised.survive
    low, high = advised.interval_of(chance)
    words(advised.label, "label")
    words(Percent(chance), "chance")
    if advised is advice.actions[0]:
        words(Sense("page", "the best"), "outcomes")
    elif advised.tied:
        words(Sense("page", "no worse than the best"), "outcomes")
    if advised.fights:
        span = Message("between {low} and {high}", low=Percent(low, 0), high=Percent(high, 0))
        words(span, "outcomes")


def _how_found(advice: Advice) -> Text:
    if not advice.actions:
        return Message("There is no choice to make.")
    if advice.fights:
        return Message("Sampled: each action, then seasoned play.")
    if advice.optimal:
        return Message("Exact: no way to play does better.")
    return Message("Exact for the play found. There were too many ways to play to try them all.")
