"""A picture of the ground: who is engaged with whom, and the line with its distances and ranks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import NamedTuple

from secha.core.messages import Message, Sense, Text, joined
from secha.session.sight import Figure, Sight, by_kind
from secha.web.widgets.handlers import guarded
from secha.web.widgets.nodes import Node, more, words
from secha.web.widgets.regions import Region
from secha.web.widgets.sides import side_look

_MOST_IN_A_FILE = 6
_MOST_SPOTS = 12


Mover = Callable[[Sequence[int], int], object]
"""Given the fighters who were dragged, and by how many feet."""


class _Token(NamedTuple):
    label: Text
    fighters: tuple[int, ...]


@dataclass(frozen=True)
class _File:
    """Fighters of one side who stand together, in one rank."""

    side: int
    labels: tuple[_Token, ...]
    rank: int | None = None
    place: int | None = None


@dataclass(frozen=True)
class _Spot:
    """A melee, or those who stand at one place outside any."""

    files: tuple[_File, ...]
    melee: bool
    links: tuple[tuple[int, int], ...] = ()
    """Between the rows of two files, where each fighter has a row of his own."""


class Ground(Region[tuple[_Spot, ...]]):
    def __init__(self, move: Mover | None = None) -> None:
        super().__init__(
            partial(_draw, move), "ground", role="group", aria_label=Sense("page", "The ground")
        )

    def picture(self, sight: Sight) -> None:
        present = {who: figure for who, figure in sight.figures.items() if not figure.gone}
        melees = [[present[who] for who in melee if who in present] for melee in sight.melees]
        melees = [melee for melee in melees if len({figure.side for figure in melee}) > 1]
        engaged = {figure.card.who for melee in melees for figure in melee}
        free = [figure for who, figure in present.items() if who not in engaged]
        if any(figure.card.place is not None for figure in present.values()):
            self.show(_along_the_line(melees, free))
            return
        apart = [_Spot((file,), False) for file in _files(free)]
        first = [spot for spot in apart if spot.files[0].side == min(sight.sides)]
        self.show((*first, *map(_linked, melees), *apart[len(first) :]))


def _along_the_line(melees: list[list[Figure]], free: list[Figure]) -> tuple[_Spot, ...]:
    def place(figure: Figure) -> int:
        return figure.card.place or 0

    spots = [_Spot(_files(melee), True) for melee in melees]
    spots += (_Spot(_files(here), False) for _, here in groupby(sorted(free, key=place), place))
    return tuple(sorted(spots, key=lambda spot: (spot.files[0].place or 0, spot.melee)))


def _files(figures: Iterable[Figure]) -> tuple[_File, ...]:
    """From left to right, with the first ranks facing each other."""
    files: dict[tuple[int | None, int, int | None], list[Figure]] = {}
    for figure in figures:
        files.setdefault((figure.card.place, figure.side, figure.card.rank), []).append(figure)
    order = sorted(files, key=lambda key: (key[0] or 0, key[1]))
    sides = {key[1] for key in order}
    leftmost = order[0][1] if len(sides) > 1 else 0
    order.sort(key=lambda k: (k[0] or 0, k[1], (k[2] or 0) * (-1 if k[1] == leftmost else 1)))
    ranked = any((rank or 1) > 1 for _, _, rank in order)
    return tuple(
        _File(side, _labels(files[place, side, rank]), rank if ranked else None, place)
        for place, side, rank in order
    )


def _labels(figures: Sequence[Figure]) -> tuple[_Token, ...]:
    if len(figures) <= _MOST_IN_A_FILE:
        return tuple(_label([figure]) for figure in figures)
    kinds = [
        alike
        for kind in by_kind(figures)
        for able in (True, False)
        if (alike := [figure for figure in kind if figure.able == able])
    ]
    labels = list(map(_label, kinds))
    rest = tuple(who for token in labels[_MOST_IN_A_FILE:] for who in token.fighters)
    return (*labels[:_MOST_IN_A_FILE], *([_Token(more(len(rest)), rest)] if rest else []))


def _label(alike: Sequence[Figure]) -> _Token:
    first = alike[0]
    name = joined([first.kind, len(alike)], " ×") if alike[1:] else first.name
    helpless = not first.able and all(other.card.status == first.card.status for other in alike)
    label = joined([name, first.card.status if helpless else ""], ": ")
    return _Token(label, tuple(figure.card.who for figure in alike))


def _linked(melee: list[Figure]) -> _Spot:
    files = _files(melee)
    if len(files) != 2 or sum(len(file.labels) for file in files) != len(melee):
        return _Spot(files, True)
    left, right = ([f for f in melee if f.side == file.side] for file in files)
    links = (
        (row, other_row)
        for row, one in enumerate(left)
        for other_row, other in enumerate(right)
        if other.card.who in one.card.engaged or one.card.who in other.card.engaged
    )
    return _Spot(files, True, tuple(links))


def _draw(move: Mover | None, spots: tuple[_Spot, ...]) -> None:
    for number, spot in enumerate(spots[:_MOST_SPOTS]):
        if number:
            _draw_gap(spots[number - 1].files[-1].place, spot.files[0].place)
        label = Sense("page", "Melee") if spot.melee else None
        with Node("div", "spot melee" if spot.melee else "spot", role="group", aria_label=label):
            for nth, file in enumerate(spot.files):
                if spot.melee and nth and file.side != spot.files[nth - 1].side:
                    _draw_clash(spot)
                _draw_file(file, "" if spot.melee else Sense("page", "apart"), move)
    if len(spots) > _MOST_SPOTS:
        words("…", "hint")


def _draw_gap(left: int | None, right: int | None) -> None:
    if left is not None and right is not None and right > left:
        Node("span", "gap", _feet(right - left)).style(f"flex-grow: {right - left}")


def _draw_file(file: _File, free: Text, move: Mover | None) -> None:
    """A fighter is dragged by his name, and the whole file by its place."""

    def draggable(handle: Node, fighters: Sequence[int]) -> None:
        if move and file.place is not None:
            handle.props(f"data-place={file.place}")
            moved = guarded(lambda event: move(fighters, int(event.args)), takes_event=True)
            handle.on("moved", moved, js_handler="(event) => emit(event.detail)")

    with Node("div", f"file {side_look(file.side)}"):
        for label, fighters in file.labels:
            draggable(Node("span", "token marked", label, title=label), fighters)
        rank = "" if file.rank is None else Sense("page", "rank {n}", n=file.rank)
        where = "" if file.place is None else _feet(file.place)
        if foot := joined([rank, where], " · ") if where or rank else free:
            everyone = [who for token in file.labels for who in token.fighters]
            draggable(Node("span", "hint", foot), everyone)


def _draw_clash(spot: _Spot) -> None:
    if not spot.links:
        Node("img", "clash", src="/static/icon.svg", alt=Sense("page", "against"))
        return
    rows = max(len(file.labels) for file in spot.files)
    with Node("svg", "links", viewBox=f"0 0 1 {rows}", preserveAspectRatio="none") as picture:
        for left, right in spot.links:
            Node("line", x1=0, x2=1, y1=f"{left}.5", y2=f"{right}.5")
    picture.style(f"--rows: {rows}").props("aria-hidden=true")


def _feet(distance: int) -> Text:
    return Message("{distance} ft", distance=distance)
