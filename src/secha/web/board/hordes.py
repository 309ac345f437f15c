"""A horde's card: a tile for each member, and under them a key that says who is in what state."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import Name
from secha.core.views import Condition, in_brief
from secha.session.secrecy import wounds_at_a_glance
from secha.session.sight import Figure, timed
from secha.text.hordes import in_spans
from secha.web.board.figures import Marks, Opener, draw_notes, foes, pressable
from secha.web.widgets.buttons import button
from secha.web.widgets.nodes import Node, icon, words
from secha.web.widgets.regions import Region, Regions

_TILES_AT_FIRST = 120
_STATES = ("hurt", "failing", "touched", "helpless", "fled", "dead")
"""In the order of the key."""
_Tile = tuple[Figure, str, bool]
"""With his mark, and whether he has a condition that not all have."""


class Tiles(Node):
    def __init__(self, press: Callable[[int], object] | None) -> None:
        super().__init__("div", "contents")
        self._limit = _TILES_AT_FIRST
        self._shown: tuple[Sequence[Figure], Marks] = ((), {})
        with self:
            self._tiles: Regions[_Tile] = Regions(partial(_tile, press), "members")
            self._rest: Region[int] = Region(self._draw_rest)

    def show(self, members: Sequence[Figure], marks: Marks) -> None:
        """Each keeps his place. Past the limit, only those who are singled out have a tile."""
        self._shown = (members, marks)
        common = _common_conditions(members)
        marked = ((member, marks.get(member.card.who, "")) for member in members)
        tiles = {
            member.card.who: (member, mark, not common.issuperset(member.card.conditions))
            for place, (member, mark) in enumerate(marked)
            if place < self._limit or mark in ("asked", "target")
        }
        self._tiles.show(tiles)
        self._rest.show(len(members) if len(members) > self._limit else 0)

    def _draw_rest(self, count: int) -> None:
        def show_all() -> None:
            self._limit = count
            self.show(*self._shown)

        if count:
            button(Message("Show all ({n})", n=count), show_all, "quiet small")


def _tile(press: Callable[[int], object] | None, shown: _Tile) -> None:
    figure, mark, stands_out = shown
    card = figure.card
    told = joined([card.vitals, card.status, *map(timed, card.conditions), foes(figure)])
    hidden = Message("Hidden from the players") if figure.hidden else ""
    title = joined([figure.name, joined([told, hidden])], ": ")
    touched = "touched" if figure.able and stands_out else ""
    look = f"member {_state(figure)} {touched} {'unseen' if figure.hidden else ''}"
    handler = press and partial(press, card.who)
    with pressable(figure, look, mark, handler, title=title, aria_label=title) as tile:
        words(figure.number, "number")
        if figure.able and figure.health < 1:
            tile.style(f"--share: {max(figure.health, 0.08):.0%}")
            left = (gauge.value for gauge in card.gauges if not gauge.counts_harm)
            words(next(left, ""), "left")
        if mark == "declared":
            icon("check")


def _common_conditions(members: Sequence[Figure]) -> set[Condition]:
    each = [set(member.card.conditions) for member in members if member.able]
    return set.intersection(*each) if each[1:] else set()


def _state(figure: Figure) -> str:
    if figure.able:
        return "" if figure.health >= 1 else "hurt" if figure.health > 0.5 else "failing"
    return "dead" if figure.dead else "fled" if figure.gone else "helpless"


@dataclass(frozen=True)
class _Head:
    kind: Name
    able: int
    total: int
    tags: tuple[Text, ...]


class HordeCard(Node):
    def __init__(self, open_fighters: Opener | None) -> None:
        super().__init__("div", "card horde")
        self._open = open_fighters
        self._members: list[int] = []
        with self:
            with Node("div", "card-head"):
                self._head: Region[_Head] = Region(_draw_head)
                self._menu: Region[Name] = Region(self._draw_menu)
            self._tiles = Tiles(open_fighters and (lambda who: open_fighters([who])))
            self._key: Region[Mapping[tuple[str, str], str]] = Region(_draw_key, "key-of-states")
            self._shared: Region[tuple[Text, Text, tuple[str, ...]]] = Region(_draw_shared)

    def show(self, members: list[Figure], marks: Marks) -> None:
        self._members = [member.card.who for member in members]
        able = [member for member in members if member.able]
        usual = Counter(say(m.card.numbers) for m in able or members).most_common(1)[0][0]
        carried = [member.card.gear for member in able or members]
        gear = (item for item in carried[0] if all(item in others for others in carried))
        notes = tuple(dict.fromkeys(note for member in members for note in member.notes))
        self._menu.show(members[0].kind)
        self._tiles.show(members, marks)
        self._key.show(key_of_states(members, usual))
        common = _common_conditions(members)
        tags = tuple(timed(one) for one in (able or members)[0].card.conditions if one in common)
        self._head.show(_Head(members[0].kind, len(able), len(members), tags))
        powers = in_brief(members[0].card.abilities)
        self._shared.show((joined([usual, joined(gear)], " · "), powers, notes))

    def _draw_menu(self, kind: Name) -> None:
        if open_all := self._open:
            label = joined([kind, Sense("page", "More")], ": ")
            button(label, lambda: open_all(self._members), "bare quiet", symbol="more_horiz")


def key_of_states(members: Sequence[Figure], usual: str) -> dict[tuple[str, str], str]:
    """The members' numbers under each look and its meaning. `usual` are most members' numbers."""
    listed: dict[tuple[str, str], list[str]] = {}
    common = _common_conditions(members)
    for member in members:
        for look, label in _remarkable(member, usual, common):
            listed.setdefault((look, say(label)), []).append(f"# {member.number}")
    return {
        key: in_spans(listed[key]).removeprefix("# ").replace(",", ", ")
        for key in sorted(listed, key=lambda key: _STATES.index(key[0]))
    }


def _remarkable(member: Figure, usual: str, common: set[Condition]) -> list[tuple[str, Text]]:
    card, state = member.card, _state(member)
    conditions = [condition for condition in card.conditions if condition not in common]
    if member.gone:
        return [(state, card.status)]
    if not member.able:
        repeats_status = any(condition.label == card.status for condition in conditions)
        labels = ["" if repeats_status else card.status, *map(timed, conditions)]
        return [(state, joined(labels, " · "))]
    odd = [part for part in say(card.numbers).split(", ") if part not in usual.split(", ")]
    wounds = [(state, wounds_at_a_glance(member.health))] if state else []
    others = (*map(timed, conditions), *filter(None, odd))
    return wounds + [("touched", label) for label in others]


def _draw_head(head: _Head) -> None:
    words(head.kind, "name")
    for tag in head.tags:
        words(tag, "tag")
    words(Message("{able} of {total} fight on", able=head.able, total=head.total), "vitals")


def _draw_key(key: Mapping[tuple[str, str], str]) -> None:
    for (look, meaning), numbers in key.items():
        with Node("span"):
            Node("i", f"swatch {look}")
            words(meaning, "meaning")
            words(numbers)


def _draw_shared(shown: tuple[Text, Text, tuple[str, ...]]) -> None:
    words(shown[0], "details")
    words(shown[1], "details powers")
    draw_notes(shown[2])
