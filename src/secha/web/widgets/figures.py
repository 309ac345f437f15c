"""Tables of figures, and charts."""

from collections.abc import Iterable, Sequence

from nicegui import ui

from secha.core.lineup import Json
from secha.core.messages import Text
from secha.web.widgets.nodes import Node


def draw_table(rows: Iterable[Sequence[Text]], left: int = 1) -> None:
    """Under a row of headings. The first `left` columns name the row."""
    with Node("div", "scrolling"), Node("table", "figures"):
        for number, row in enumerate(rows):
            with Node("tr"):
                for column, text in enumerate(row):
                    Node("td" if number else "th", "word" if column < left else "", text)


class Plot(Node):
    """Plotly is large, so the page fetches it only once there is something to draw.

    The chart then stays: Plotly fails if it is taken away while it is being drawn.
    """

    def __init__(self, label: Text) -> None:
        super().__init__("div", "chart", role="img", aria_label=label)
        self._plot: ui.plotly | None = None

    def show(self, figure: Json) -> None:
        if self._plot is None:
            with self:
                self._plot = ui.plotly(figure)
        elif figure != self._plot.figure:
            self._plot.update_figure(figure)
