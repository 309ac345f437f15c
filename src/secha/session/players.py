"""The people who have joined, and whom each plays from one fight to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.core.names import Name, fold
from secha.session.session import Session
from secha.table.table import Table
from secha.text.hordes import stem_and_number

MOST_PLAYERS = 32
LONGEST_PLAYER_NAME = 40
_MOST_REMEMBERED = 100


@dataclass
class Player:
    name: str
    fighters: list[str] = field(default_factory=list)
    """The names of his characters, whom he gets again in any fight that has them."""
    sheets: dict[str, str] = field(default_factory=dict)
    """What each of those was called in his encounter, before he was numbered or renamed."""
    side: str = ""
    """The name of the side that he last played on."""
    real_dice: bool = False
    devices: list[str] = field(default_factory=list)
    """Those that he has come from since the first, whose id is his key."""


@dataclass
class Company:
    players: dict[str, Player] = field(default_factory=dict)
    claims: dict[str, str] = field(default_factory=dict)
    """Devices that gave a player's name, with his key. They wait for the game master's word."""

    def key_of(self, device: str | None) -> str | None:
        return next((k for k, p in self.players.items() if device in (k, *p.devices)), None)

    def name_of(self, key: str | None) -> str:
        return self.players[key].name if key in self.players else ""

    def admit(self, device: str, typed_name: str) -> None:
        """As a new player; or, under a name that is taken, as one who claims to be that player."""
        name = players_name(typed_name)
        namesake = next((k for k, p in self.players.items() if fold(p.name) == fold(name)), None)
        if len(self.claims if namesake else self.players) >= MOST_PLAYERS:
            raise SechaError(Message("a table seats at most {limit} players", limit=MOST_PLAYERS))
        if namesake:
            self.claims[device] = namesake
        else:
            self.players[device] = Player(name)

    def settle_claim(self, device: str, granted: bool) -> None:
        key = self.claims.pop(device, None)
        if granted and key in self.players:
            self.players[key].devices.append(device)

    def dismiss(self, key: str) -> None:
        self.players.pop(key, None)
        self.claims = {device: other for device, other in self.claims.items() if other != key}

    def give(self, session: Session, key: str, fighters: list[int]) -> None:
        """Whoever loses a character by it does not get him back in the next fight."""
        self.remember(session)
        before = dict(session.seats)
        session.give(key, fighters, self.players[key].real_dice)
        for who, owner in before.items():
            if session.seats.get(who) != owner and (player := self.players.get(owner)):
                label = session.table.fight.lineup.name(who).text
                player.fighters = [name for name in player.fighters if name != label]
        self.remember(session)

    def remember(self, session: Session) -> None:
        """Note who plays whom. A character who sits this fight out stays his player's."""
        lineup, wishes = session.table.fight.lineup, session.table.dice_wishes()
        taken = {lineup.name(who).text for who in session.seats}
        for key, player in list(self.players.items()):  # one may join meanwhile
            own = session.fighters_of(key)
            sheets = {lineup.name(who).text: lineup.entry(who)["name"] for who in own}
            away = [
                name
                for name in player.fighters
                if name not in taken and player.sheets.get(name, name) not in sheets.values()
            ]
            player.fighters = [*sheets, *away][: max(len(own), _MOST_REMEMBERED)]
            known = player.sheets | sheets
            player.sheets = {name: known[name] for name in player.fighters if name in known}
            if own:
                player.side = lineup.side_name(lineup.members[own[0]].side).text
                player.real_dice = any(map(wishes.get, own))

    def seat(self, session: Session, ousting: bool = False) -> None:
        """In a fight where none of them has sat yet, give each the characters that he had before.

        The page and a chat each have a company, and only one that is `ousting` takes the other's.
        """
        if any(key in self.players for key in session.seats.values()):
            return
        players = dict(self.players)
        taken = set() if ousting else {*session.seats}
        for side_name in dict.fromkeys(player.side for player in players.values()):
            party = {key: one for key, one in players.items() if one.side == side_name}
            seats = _likeliest_seats(session.table, party, side_name, taken)
            for key in dict.fromkeys(seats.values()):
                his = [who for who in seats if seats[who] == key]
                session.give(key, his, party[key].real_dice)
            taken |= seats.keys()


def players_name(typed: str) -> str:
    if name := " ".join(typed.split())[:LONGEST_PLAYER_NAME]:
        return name
    raise SechaError(Message("a name cannot be empty"))


def _likeliest_seats(
    table: Table, party: dict[str, Player], side_name: str, taken: set[int]
) -> dict[int, str]:
    """Those who fought together are sought on one side, so that none gets a foe of his name."""

    def likeness(side: int) -> float:
        same_name = table.fight.lineup.side_name(side).answers_to(side_name)
        return len(by_side[side]) + 1.5 * same_name + 0.25 * seats[side].by_person

    seats = table.moment.seating.sides
    free = ([who for who in table.fighters(side) if who not in taken] for side in range(len(seats)))
    by_side = [_matched(table, party, fighters) for fighters in free]
    return by_side[max(range(len(seats)), key=likeness)]


def _matched(table: Table, party: dict[str, Player], fighters: Iterable[int]) -> dict[int, str]:
    """By their very labels first; then by their sheets, as when a namesake has numbered them."""
    lineup, free = table.fight.lineup, list(fighters)
    wanted = [(key, name) for key, player in party.items() for name in player.fighters]
    seats: dict[int, str] = {}
    for exactly in (True, False):
        for key, name in list(wanted):
            aliases = [name] if exactly else [stem_and_number(name)[0], party[key].sheets.get(name)]
            called = ((w, lineup.name(w) if exactly else Name.of(lineup.entry(w))) for w in free)
            fitting = (w for w, own in called if any(map(own.answers_to, filter(None, aliases))))
            if (who := next(fitting, None)) is not None:
                seats[who] = key
                free.remove(who)
                wanted.remove((key, name))
    return seats
