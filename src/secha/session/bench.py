"""The one draft that every open builder shows and changes, with its undo."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace

from secha.core.registry import rule_sets
from secha.session.drafts import Draft, stored_bytes

_MOST_STEPS = 100


class Bench:
    """Each change is made to the latest draft, so that no tab can erase another's work."""

    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self._on_change = on_change
        self._steps: list[Draft] = []
        self._at = -1
        self._seen: bytes | None = None
        self._typing: Hashable = None

    @property
    def draft(self) -> Draft:
        """Only to be read. One that something else has stored becomes the next step."""
        if (stored := stored_bytes()) != self._seen:
            self._seen, self._typing = stored, None
            self._add(Draft.stored() or Draft.empty(rule_sets()[0]))
        return self._steps[self._at]

    @contextmanager
    def changing(self, field: Hashable = None) -> Iterator[Draft]:
        """A copy to change, whole or not at all. What is typed into one `field` is one step."""
        before = self.draft
        draft = Draft(deepcopy(before.data), edited=True)
        yield draft
        if draft.data != before.data:
            self._store(draft)
            if field is not None and field == self._typing:
                self._at -= 1
            self._add(draft)
            self._typing = field
            self._on_change()

    def mark_saved(self) -> None:
        self._store(saved := replace(self.draft, edited=False))
        self._steps[self._at], self._typing = saved, None

    def can_step(self, by: int) -> bool:
        return 0 <= self._at + by < len(self._steps)

    def step(self, by: int) -> None:
        """Undo with -1, redo with 1."""
        if self.draft and self.can_step(by):
            self._store(self._steps[self._at + by])
            self._at, self._typing = self._at + by, None
            self._on_change()

    def _store(self, draft: Draft) -> None:
        self._seen = draft.store()

    def _add(self, draft: Draft) -> None:
        self._steps = [*self._steps[: self._at + 1], draft][-_MOST_STEPS:]
        self._at = len(self._steps) - 1
