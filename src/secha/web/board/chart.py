"""The chance to win as the fight has gone."""

from nicegui import ui

from secha.core.lineup import Json
from secha.core.messages import Message, Text
from secha.core.names import Name
from secha.reporting import plotting
from secha.session.running import Point
from secha.web.widgets.nodes import Node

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
