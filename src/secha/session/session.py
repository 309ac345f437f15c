"""A table, and what is kept beside it: who plays whom, and what everybody is shown."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any, TypeVar

from secha.core.views import Line
from secha.session.secrecy import Clearance, Shown
from secha.session.sight import Sight
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.itinerary import CAMP
from secha.table.seating import PERSON
from secha.table.table import Table

if TYPE_CHECKING:
    from secha.analysis.results import Odds

Made = TypeVar("Made")
_SEATS, _SHOWN, _NAMES = "web.seats", "web.shown", "players.names"


class Session:
    """A player is known here only by a key of the client's."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.open_to_guests = True
        """Whether it is the fight that they are shown. They can act in no other."""
        self.odds: Odds | None = None
        """The latest known, which may be an input behind."""
        self._made: dict[object, Any] = {}
        self._revision = table.revision

    def once(self, key: object, make: Callable[[], Made]) -> Made:
        """What every viewer would otherwise work out for himself after a change."""
        if self._revision != self.table.revision:
            self.forget()
        if key not in self._made:
            self._made[key] = make()
        made: Made = self._made[key]
        return made

    def forget(self) -> None:
        self._made, self._revision = {}, self.table.revision

    def refresh(self) -> bool:
        """Take in what another process has done, and say whether it did. Cheap enough to poll."""
        if not self.table.refresh() and self._kept == self._stored():
            return False
        self.forget()
        return True

    @property
    def _kept(self) -> dict[str, Any]:
        return self.once("kept", self._stored)

    def _stored(self) -> dict[str, Any]:
        return {key: self.table.setting(key, {}) for key in (_SEATS, _SHOWN, _NAMES, CAMP)}

    # Seats.

    @property
    def seats(self) -> dict[int, str]:
        """The player of each fighter who has one. Whom a tactic plays is nobody's meanwhile."""

        def played() -> dict[int, str]:
            return {
                who: key for who, key in self._given().items() if self.table.seat(who).by_person
            }

        return self.once(_SEATS, played)

    def _given(self) -> dict[int, str]:
        known = len(self.table.fight.lineup.members)
        return {who: player for who, player in self._kept[_SEATS] if who < known}

    def fighters_of(self, player: str | None) -> list[int]:
        return sorted(who for who, seated in self.seats.items() if seated == player)

    def players_asked(self, asked: AskedChoice | AskedRoll) -> set[str]:
        """The fighter's player; or, for a side's own roll, every player on that side."""
        if isinstance(asked, AskedRoll) and asked.question.by_side:
            members, side = self.table.fight.lineup.members, asked.question.who
            return {player for who, player in self.seats.items() if members[who].side == side}
        return {self.seats[asked.who]} if asked.who in self.seats else set()

    def give(self, player: str, fighters: Collection[int], real_dice: bool = False) -> None:
        """Make these all the fighters of a player, taking them from any other."""
        self.forget()  # another window may have seated somebody
        if unplayed := [who for who in fighters if not self.table.seat(who).by_person]:
            self.table.set_player(PERSON, fighters=unplayed)
        given = self._given()
        self.table.wish_dice(None, [w for w in given if (given[w] == player) != (w in fighters)])
        self.table.wish_dice(real_dice or None, [w for w in fighters if given.get(w) != player])
        kept = {who: other for who, other in given.items() if other != player}
        self._keep(_SEATS, list((kept | dict.fromkeys(fighters, player)).items()))

    @property
    def names(self) -> dict[str, str]:
        """Of the players whom another client knows, by their keys."""
        return dict(self._kept[_NAMES])

    def introduce(self, names: dict[str, str]) -> None:
        if names != self.names:
            self._keep(_NAMES, names)

    def unseat_the_undone(self) -> None:
        """Undoing reinforcements frees their ids, and the next to come must inherit nothing."""
        known = len(self.table.fight.lineup.members)
        if gone := [who for who, _ in self._kept[_SEATS] if who >= known]:
            self.table.wish_dice(None, gone)
            self._keep(_SEATS, list(self._given().items()))

    def set_player(
        self, player: str, sides: Sequence[int] = (), fighters: Sequence[int] = ()
    ) -> list[Line]:
        """A tactic takes a player's fighter only if he is named, and not with his whole side."""
        self.forget()  # another window may have seated somebody
        return self.table.set_player(player, sides, fighters, spared=[*self.seats])

    # What is shown.

    @property
    def shown(self) -> Shown:
        def stored() -> Shown:
            shown = self._kept[_SHOWN]
            return Shown(**shown | {"sides": tuple(shown.get("sides", ()))})

        return self.once(_SHOWN, stored)

    def show(self, **changes: Any) -> None:
        self._keep(_SHOWN, asdict(replace(self.shown, **changes)))

    def sight(self, clearance: Clearance) -> Sight:
        return self.once(clearance, lambda: Sight(self.table, clearance, self.seats))

    def _keep(self, key: str, value: object) -> None:
        self.table.set_setting(key, value)
        self.forget()
