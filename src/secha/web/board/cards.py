"""Fighters' cards, side by side. A horde shares one."""

from collections.abc import Callable, Iterable
from functools import partial

from secha.core.names import Name
from secha.session.sight import Figure, Sight, by_kind
from secha.text.hordes import HORDE
from secha.web.board.figures import Marks, Opener, draw_card
from secha.web.board.hordes import HordeCard
from secha.web.widgets.nodes import Node
from secha.web.widgets.regions import Regions
from secha.web.widgets.sides import side_look

_Card = tuple[Figure, str, str]
"""With his player's name, and his mark."""


class Sides(Node):
    """Every side's cards. With `open_fighters` a card can be pressed."""

    def __init__(
        self,
        player_names: Callable[[str | None], str],
        open_fighters: Opener | None = None,
        controls: Callable[[int], Callable[[], None]] | None = None,
    ) -> None:
        super().__init__("div", "sides")
        self._player_names = player_names
        self._open = open_fighters
        self._controls = controls
        self._names: dict[int, Name] = {}
        self._parts: dict[int, tuple[Regions[_Card], Node]] = {}
        self._hordes: dict[tuple[Name, int], HordeCard] = {}
        self._refreshers: list[Callable[[], None]] = []

    def show(self, sight: Sight, marks: Marks, left_out: Iterable[int] = ()) -> None:
        """With no `marks` of the viewer's own, those whom the fight waits for are marked."""
        if sight.sides != self._names:
            self._lay_out(sight.sides)
        awaited = [who for who, figure in sight.figures.items() if figure.awaited]
        marks = marks or dict.fromkeys(awaited, "led" if awaited[1:] else "asked")
        apart = set(left_out)
        figures = [figure for who, figure in sight.figures.items() if who not in apart]
        kinds = by_kind(figure for figure in figures if figure.player is None)
        hordes = {(k[0].kind, k[0].side): k for k in kinds if len(k) >= HORDE}
        for side, (cards, _) in self._parts.items():
            cards.show(
                {
                    one.card.who: (one, self._player_names(one.player), marks.get(one.card.who, ""))
                    for one in figures
                    if one.side == side and (one.player or (one.kind, side) not in hordes)
                }
            )
        for gone in self._hordes.keys() - hordes.keys():
            self._hordes.pop(gone).delete()
        for key, members in hordes.items():
            if key not in self._hordes:
                with self._parts[key[1]][1]:
                    self._hordes[key] = HordeCard(self._open)
            self._hordes[key].show(members, marks)
        for refresh in self._refreshers:
            refresh()

    def _draw_card(self, shown: _Card) -> None:
        draw_card(*shown, self._open and partial(self._open, [shown[0].card.who]))

    def _lay_out(self, names: dict[int, Name]) -> None:
        self._names, self._parts, self._hordes, self._refreshers = names, {}, {}, []
        with self.clear():
            for side, name in names.items():
                with Node("section", f"side {side_look(side)}", aria_label=name) as section:
                    with Node("div", "heading"):
                        Node("h2", "marked", name)
                        if self._controls:
                            self._refreshers.append(self._controls(side))
                    self._parts[side] = Regions(self._draw_card, "cards"), section
