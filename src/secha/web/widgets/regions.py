"""Parts of a page that are drawn again only when what they show has changed."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from nicegui import ui

from secha.web.widgets.nodes import Node

Data = TypeVar("Data")
_Shown_contra = TypeVar("_Shown_contra", contravariant=True)


class Region(Node, Generic[Data]):
    """A part of a page that is drawn again only when what it shows has changed."""

    def __init__(
        self, draw: Callable[[Data], object], classes: str = "contents", **attributes: Any
    ) -> None:
        super().__init__(attributes.pop("tag", "div"), classes, **attributes)
        self._draw = draw
        self._shown: tuple[Data] | None = None

    def show(self, data: Data) -> None:
        if self._shown != (data,):
            self._shown = (data,)
            self.redraw()

    def redraw(self) -> None:
        if self._shown and not self.is_deleted:
            with self.clear():
                self._draw(self._shown[0])


class Regions(Node, Generic[Data]):
    """A list in which only the items that have changed are drawn again."""

    def __init__(self, draw: Callable[[Data], object], classes: str, **attributes: Any) -> None:
        super().__init__("div", classes, **attributes)
        self._draw = draw
        self._items: dict[Hashable, Region[Data]] = {}

    def show(self, items: Mapping[Any, Data]) -> None:
        for gone in self._items.keys() - items.keys():
            self._items.pop(gone).delete()
        with self:
            for key, data in items.items():
                if key not in self._items:
                    self._items[key] = Region(self._draw)
                self._items[key].show(data)
        wanted: list[ui.element] = [self._items[key] for key in items]
        if self.default_slot.children != wanted:
            self.default_slot.children[:] = wanted
            self.update()


class Pane(Protocol[_Shown_contra]):
    def show(self, data: _Shown_contra, /) -> None: ...

    def delete(self) -> None: ...


class Panes(Node, Generic[Data]):
    """A list whose items are made once, and after that are only told what to show."""

    def __init__(self, make: Callable[[int, Data], Pane[Data]], classes: str) -> None:
        super().__init__("div", classes)
        self._make = make
        self._panes: list[Pane[Data]] = []

    def show(self, items: Sequence[Data]) -> None:
        while len(self._panes) > len(items):
            self._panes.pop().delete()
        for at, data in enumerate(items):
            if at == len(self._panes):
                with self:
                    self._panes.append(self._make(at, data))
            self._panes[at].show(data)
