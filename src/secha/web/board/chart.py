"""The chance to win as the fight has gone."""

from secha.core.lineup import Json
from secha.core.messages import Message, say
from secha.core.names import Name
from secha.reporting import plotting
from secha.session.running import Point
from secha.web.widgets.figures import Plot

_MOST_MARKERS = 12


class Chart(Plot):
    def __init__(self) -> None:
        super().__init__(Message("Win chance so far"))
        self.props["title"] = say(Message("Win chance so far"))
        self._points: list[Point] = []

    def follow(self, points: list[Point], sides: dict[int, Name]) -> None:
        """It appears with the second point."""
        if (points[1:] or self._points) and points and points != self._points:
            self._points = points
            self.show(_figure(points, sides))


def _figure(points: list[Point], sides: dict[int, Name]) -> Json:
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
        tickvals=[at for _, at in ticks],
        ticktext=[str(number) for number, _ in ticks],
    )
    chances = plotting.chance_axis(tickvals=[0, 0.5, 1], hoverformat=".0%")
    return plotting.figure(traces, rounds, chances, height=96, showlegend=False)
