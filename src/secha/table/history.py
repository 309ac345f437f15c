"""A saved fight's line of inputs: adding one, undoing, and reading the log."""

import secrets
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from secha.core.errors import SechaError
from secha.core.fight import Fight
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.views import Line
from secha.table.asked import AskedChoice, AskedRoll, StaleError
from secha.table.events import Rerolled, Teller
from secha.table.inputs import kinds
from secha.table.inputs.playing import Playing
from secha.table.inputs.tactics import Tactics
from secha.table.moment import Moment
from secha.table.showing import Showing, Tickets
from secha.table.store import Head, Store, StoreError, new_file, transaction, understanding

_WISHES = "dice.wishes"


@dataclass(frozen=True)
class Piece:
    """The part of the log that one input wrote."""

    number: int
    """The input's place, from 1. It is in force while `number <= table.position`."""
    revision: int
    """When it was written. A new input after an undo has the same number and a later revision."""
    lines: tuple[Line, ...]


def first_file(moment: Moment, title: Name, name: str) -> bytes:
    """The content of the file of a fight that starts at `moment`."""
    showing = Showing(moment, Tactics())
    summary = _summary(showing, title.to_json())
    head = Head(secrets.token_hex(8), name, 0, 0, 0, showing.tickets({}, 0), time.time(), summary)
    return new_file(head, moment.to_json())


class History:
    """What `Table` stands on. It shows the fight as of its last input or `refresh`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._tactics = Tactics()
        with transaction(path) as store:
            store.check()
            with understanding(path):
                head = store.head()
            self._show(head, self._stored(store, head.position))

    # Where the fight stands.

    @property
    def revision(self) -> int:
        """Grows with every input, undo, redo and `announce`, whichever process made it."""
        return self._head.revision

    @property
    def position(self) -> int:
        """How many inputs are in force, and can be undone."""
        return self._head.position

    @property
    def can_redo(self) -> bool:
        return self._head.position < self._head.last

    @property
    def title(self) -> Name:
        return self._head.title

    @property
    def moment(self) -> Moment:
        """Its `fight` is the one to give to odds and advice: it stands between two steps."""
        return self._showing.moment

    @property
    def rules(self) -> RuleSet:
        return self.moment.rules

    @property
    def fight(self) -> Fight:
        """The fight to show, as in `rules.board(table.fight)`. Never change it."""
        return self._showing.fight

    def is_behind(self) -> bool:
        """Whether `refresh` would find news. A file that cannot be read just now has none."""
        with suppress(SechaError), transaction(self.path) as store, understanding(self.path):
            return store.head().revision != self.revision
        return False

    def refresh(self) -> bool:
        """Take in what another process has done, and say whether it did. Cheap enough to poll."""
        with transaction(self.path) as store:
            return self._catch_up(store)

    # The log.

    def pieces(
        self, after: int = 0, lines: int | None = None, seen: Fight | None = None
    ) -> list[Piece]:
        """The log of the inputs after that number; with `lines`, only enough for the last so many.

        It is worded for the game master, or else from the fight as another has `seen` it.
        """
        pieces: list[Piece] = []
        count, teller = 0, Teller(self.rules, seen or self.fight)
        with transaction(self.path) as store, understanding(self.path):
            for number, revision, events in store.events(after + 1, self.position):
                pieces.append(Piece(number, revision, tuple(teller.lines(events))))
                count += len(pieces[-1].lines)
                if lines is not None and count >= lines:
                    break
        return pieces[::-1]

    def log(self, last: int | None = None) -> list[Line]:
        """The whole log, or its last lines."""
        lines = [line for piece in self.pieces(lines=last) for line in piece.lines]
        return lines if last is None else lines[max(0, len(lines) - last) :]

    def events(self) -> list[Json]:
        with transaction(self.path) as store:
            rows = list(store.events(1, self.position))
        return [event for _, _, events in reversed(rows) for event in events]

    # Back and forth. `seen` is the revision that the person saw; at any other, it is stale.

    def undo(self, count: int = 1, seen: int | None = None) -> list[Line]:
        """Take back the last inputs, as many as there are. Returns the lines that they wrote."""
        with self._writing(seen) as store:
            if self.position == 0:
                raise SechaError(Message("there is nothing to undo"))
            return self._move(store, max(0, self.position - count))

    def redo(self, count: int = 1, seen: int | None = None) -> list[Line]:
        """Bring back undone inputs just as they were, with the same dice."""
        with self._writing(seen) as store:
            if not self.can_redo:
                raise SechaError(Message("there is nothing to redo"))
            return self._move(store, min(self._head.last, self.position + count))

    def reroll(self, seen: int | None = None) -> list[Line]:
        """Make an input again with new dice: the one just undone, or else the last."""
        with self._writing(seen) as store:
            number = self.position + self.can_redo
            before = self._stored(store, max(0, number - 1)).moment
            if before.dice_position == self._stored(store, number).moment.dice_position:
                raise SechaError(Message("the program rolled no dice for the last input"))
            playing = Playing(before, self._tactics)
            playing.cup.generator.start_stream(self.revision + 1)
            playing.events.append(Rerolled())
            return self._append(store, number, playing, store.input(number), {})

    # Settings.

    def setting(self, key: str, default: Any = None) -> Any:
        """A small JSON value that a client keeps with the fight, outside undo and exports."""
        with transaction(self.path) as store:
            return store.setting(key, default)

    def set_setting(self, key: str, value: Any) -> None:
        """It leaves the revision as it is."""
        with transaction(self.path, write=True) as store:
            store.set_setting(key, value)

    def announce(self, key: str, value: Any) -> None:
        """A setting that is part of play: as after an input, what was seen before is stale."""
        with self._writing(None) as store:
            store.set_setting(key, value)
            self._arrive(store, self._showing, self.position, self._head.last, self._head.tickets)

    def dice_wishes(self) -> dict[int, bool]:
        """The fighters whose players have said whether they roll real dice."""
        return dict(self.setting(_WISHES, []))

    def wish_dice(self, real: bool | None, fighters: Collection[int]) -> None:
        """It holds from the next input on, whatever is undone. None withdraws it."""
        wishes = self.dice_wishes() | dict.fromkeys(fighters, real)
        if fighters:
            self.set_setting(_WISHES, [wish for wish in wishes.items() if wish[1] is not None])

    def _as_wished(self, store: Store) -> Moment:
        """A roll that is asked for already stays so, or the dice typed for it would be lost."""
        moment, lineup = self.moment, self.moment.fight.lineup
        rolling = {asked.who for asked in self._asked.values() if isinstance(asked, AskedRoll)}
        seating = moment.seating
        for who, real in store.setting(_WISHES, []):
            if who < len(lineup.members) and who not in rolling:
                seating = seating.changed(lineup, (), [who], real_dice=real)
        return replace(moment, seating=seating)

    # For `Table`.

    def _submit(self, given: Json | Callable[[], Json], seen: int | None = None) -> list[Line]:
        """Make one input. A function is called for it once the table is up to date and locked."""
        with self._writing(seen) as store:
            given = given() if callable(given) else given
            playing = Playing(self._as_wished(store), self._tactics)
            return self._append(store, self.position + 1, playing, given, self._head.tickets)

    @contextmanager
    def _writing(self, seen: int | None) -> Iterator[Store]:
        shown = self._head, self._showing
        try:
            with transaction(self.path, write=True) as store:
                self._catch_up(store)
                shown = self._head, self._showing
                if seen is not None and seen != self.revision:
                    raise StaleError(Message("the fight has moved on meanwhile"))
                yield store
        except BaseException:
            if self._head is not shown[0]:
                self._show(*shown)
            raise

    def _append(
        self, store: Store, number: int, playing: Playing, given: Json, tickets: Tickets
    ) -> list[Line]:
        kinds.apply(playing, given)
        events = [event.to_json() for event in playing.events]
        self._arrive(store, Showing(playing.moment, self._tactics), number, number, tickets)
        store.append(self._head, given, events, playing.moment.to_json())
        return self._lines(events)

    def _move(self, store: Store, position: int) -> list[Line]:
        first, last = sorted((position, self.position))
        self._tactics.forget()
        showing = self._stored(store, position)
        later = self.fight if position < self.position else showing.fight
        with understanding(self.path):
            rows = reversed(list(store.events(first + 1, last)))
            lines = self._lines([event for _, _, events in rows for event in events], later)
        self._arrive(store, showing, position, self._head.last, self._head.tickets)
        return lines

    def _arrive(
        self, store: Store, showing: Showing, position: int, last: int, open_: Tickets
    ) -> None:
        revision = self.revision + 1
        head = replace(
            self._head,
            revision=revision,
            position=position,
            last=last,
            tickets=showing.tickets(open_, revision),
            played=time.time(),
            summary=_summary(showing, self._head.summary["title"]),
        )
        store.set_head(head)
        self._show(head, showing)

    def _catch_up(self, store: Store) -> bool:
        with understanding(self.path):
            head = store.head()
        if head.identity != self._head.identity:
            raise StoreError(Message("this fight is no longer there"), str(self.path))
        if head.revision == self.revision:
            return False
        self._show(head, self._stored(store, head.position))
        return True

    def _stored(self, store: Store, number: int) -> Showing:
        with understanding(self.path):
            return Showing(Moment.from_json(store.snapshot(number)), self._tactics)

    def _show(self, head: Head, showing: Showing) -> None:
        self._head, self._showing = head, showing
        self._tactics.taken_back = head.revision - head.position
        asked = showing.asked(showing.tickets(head.tickets, head.revision))
        self._asked: dict[str, AskedChoice | AskedRoll] = {one.ticket: one for one in asked}

    def _lines(self, events: list[Json], fight: Fight | None = None) -> list[Line]:
        return Teller(self.rules, fight or self.fight).lines(events)


def _summary(showing: Showing, title: Json) -> Json:
    fight = showing.fight
    return {
        "title": title,
        "rules": showing.moment.rules.name,
        "round": fight.round,
        "over": fight.is_over(),
        "winner": fight.lineup.side_name(fight.result).to_json() if fight.result >= 0 else None,
    }
