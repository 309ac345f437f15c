"""The one draft of its kind that every open builder shows and changes, with its undo."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import replace
from typing import Generic, TypeVar

from secha.core.registry import rule_sets
from secha.session.drafts import Draft

Kind = TypeVar("Kind", bound=Draft)
_MOST_STEPS = 100


class Bench(Generic[Kind]):
    """Each change is made to the latest draft, so that no tab can erase another's work."""

    def __init__(self, kind: type[Kind], on_change: Callable[[], None] = lambda: None) -> None:
        self._kind, self._on_change = kind, on_change
        self._steps: list[Kind] = []
        self._at = -1
        self._seen: bytes | None = None
        self._typing: Hashable = None

    @property
    def draft(self) -> Kind:
        """Only to be read. One that something else has stored becomes the next step."""
        stored = b""
        with suppress(OSError):
            stored = self._kind.file().read_bytes()
        if stored != self._seen:
            self._seen, self._typing = stored, None
            self._add(self._kind.stored() or self._kind.empty(rule_sets()[0]))
        return self._steps[self._at]

    @contextmanager
    def changing(self, field: Hashable = None) -> Iterator[Kind]:
        """A copy to change, whole or not at all. What is typed into one `field` is one step."""
        before = self.draft
        draft = self._kind(deepcopy(before.data), edited=True)
        yield draft
        if draft.data != before.data:
            self._seen = draft.store()
            if field is not None and field == self._typing:
                self._at -= 1
            self._add(draft)
            self._typing = field
            self._on_change()

    def mark_saved(self) -> None:
        self._seen = (saved := replace(self.draft, edited=False)).store()
        self._steps[self._at], self._typing = saved, None

    def can_step(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._steps)

    def step(self, by: int) -> None:
        """Undo with -1, redo with 1."""
        if self.draft and self.can_step(by):
            self._seen = self._steps[self._at + by].store()
            self._at, self._typing = self._at + by, None
            self._on_change()

    def _add(self, draft: Kind) -> None:
        self._steps = [*self._steps[: self._at + 1], draft][-_MOST_STEPS:]
        self._at = len(self._steps) - 1
