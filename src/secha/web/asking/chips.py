"""A row of fighters to pick one from. However large a horde is, it takes little room."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from secha.core.messages import Message, Sense, Text, joined, say
from secha.session.sight import Figure
from secha.text.hordes import HORDE
from secha.web.board.hordes import Tiles
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, dialog
from secha.web.widgets.handlers import Handler, guarded
from secha.web.widgets.nodes import Node, icon, more, words
from secha.web.widgets.regions import Regions
from secha.web.widgets.sides import side_look

Key = TypeVar("Key", bound=Hashable)
_MOST_KINDS = 10
_LONG_NAME = 14


@dataclass(frozen=True)
class Candidate(Generic[Key]):
    key: Key
    label: Text
    figure: Figure | None = None
    done: bool = False


@dataclass(frozen=True)
class _Chip(Generic[Key]):
    key: Key | None
    """What a press picks. With none, it lists everybody."""
    label: Text
    side: int | None = None
    chosen: bool = False
    done: bool = False
    short: str = ""
    """Just his number, where he follows one of his kind; or the first of his many names."""
    horde: Text = ""
    """Its name, if a button beside the chip is to list its members."""


class Chips(Regions[_Chip[Key]], Generic[Key]):
    """Hordes of up to `listed` have a chip for each member; larger ones share one."""

    def __init__(
        self, title: Text, mark: str, pick: Callable[[Key], object], listed: int = HORDE - 1
    ) -> None:
        super().__init__(self._draw_chip, "chips", role="group", aria_label=title)
        self._title, self._mark, self._pick, self._listed = title, mark, pick, listed
        self._kinds: list[list[Candidate[Key]]] = []
        self._chosen: Key | None = None
        self.count = 0

    def offer(self, candidates: Sequence[Candidate[Key]], chosen: Key | None) -> None:
        kinds: dict[object, list[Candidate[Key]]] = {}
        for one in candidates:
            alike = (one.figure.kind, one.figure.side) if one.figure else one.key
            kinds.setdefault(alike, []).append(one)
        self._kinds, self._chosen = list(kinds.values()), chosen
        shown = [
            kind
            for number, kind in enumerate(self._kinds)
            if number < _MOST_KINDS or any(one.key == chosen for one in kind)
        ]
        chips: list[_Chip[Key]] = [chip for kind in shown for chip in self._chips_of(kind)]
        if rest := len(candidates) - sum(map(len, shown)):
            chips.append(_Chip(None, more(rest)))
        self.count = len(chips)
        self.show({chip.key: chip for chip in chips})

    def _chips_of(self, kind: list[Candidate[Key]]) -> list[_Chip[Key]]:
        figure = kind[0].figure
        side = figure.side if figure else None
        if figure is None or len(kind) <= self._listed:
            return [
                _Chip(
                    one.key, one.label, side, one.key == self._chosen, one.done, self._short(one, n)
                )
                for n, one in enumerate(kind)
            ]
        first = min(kind, key=lambda one: (one.key != self._chosen, one.done))
        done, chosen = sum(one.done for one in kind), first.key == self._chosen
        label = joined([figure.kind, f"{done}/{len(kind)}" if done else f"×{len(kind)}"], " ")
        if self._mark == "asked":  # the question's heading names him, and lists the rest
            return [_Chip(first.key, label, side, chosen, done == len(kind))]
        return [_Chip(first.key, first.label if chosen else label, side, chosen, horde=figure.kind)]

    def _short(self, one: Candidate[Key], place: int) -> str:
        if not (one.figure and one.label == one.figure.name):
            return ""
        if one.figure.number:
            return one.figure.number if place else ""
        first, _, rest = (name := say(one.label)).partition(" ")
        is_his_own = sum(say(kind[0].label).startswith(first) for kind in self._kinds) == 1
        return first if len(name) > _LONG_NAME and is_his_own and not rest.islower() else ""

    def _draw_chip(self, chip: _Chip[Key]) -> None:
        press = self.list_all if chip.key is None else partial(self._pick, chip.key)
        with Node("span", "joint" if chip.horde else "contents"):
            _draw_chip(chip, press)
            if chip.horde:
                label = Message("Pick one: {name}", name=chip.horde)
                button(label, self.list_all, "bare chip", symbol="apps")

    def list_all(self) -> None:
        with dialog(self._title, "wide") as box:

            def pick(key: Key) -> object:
                return closing(box, partial(self._pick, key))()

            with Node("div", "chips"):
                for kind in self._kinds:
                    for chip in self._chips_of(kind) if len(kind) <= self._listed else ():
                        _draw_chip(chip, partial(pick, chip.key))  # type: ignore[arg-type]
            for kind in self._kinds:
                if len(kind) > self._listed:
                    self._draw_horde(kind, pick)

    def _draw_horde(self, kind: list[Candidate[Key]], pick: Callable[[Key], object]) -> None:
        figures = [one.figure for one in kind if one.figure]
        by_who = {figure.card.who: one for figure, one in zip(figures, kind, strict=True)}
        marks = {
            who: self._mark if one.key == self._chosen else "declared" if one.done else ""
            for who, one in by_who.items()
        }
        Node("h3", f"marked {side_look(figures[0].side)}", figures[0].kind)
        Tiles(lambda who: pick(by_who[who].key)).show(figures, marks)


def _draw_chip(chip: _Chip[Key], press: Handler) -> None:
    look = "chip"
    if chip.side is not None and not (chip.done or chip.short.isdigit()):
        look += f" marked {side_look(chip.side)}"
    label = chip.label if chip.short else None
    pressed = str(chip.chosen).lower()
    with Node("button", look, aria_pressed=pressed, aria_label=label, title=chip.label) as made:
        if chip.done:
            icon("check")
            words(Sense("page", "declared"), "for-readers")
        words(chip.short or chip.label)
    made.on("click", guarded(press), [])
