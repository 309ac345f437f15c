"""Fighters' cards, side by side. A horde shares one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.core.names import Name
from secha.core.views import Condition, Gauge
from secha.session.sight import Figure, Sight, by_kind
from secha.text.hordes import HORDE
from secha.web.widgets.buttons import button
from secha.web.widgets.handlers import guarded
from secha.web.widgets.nodes import Node, icon, more, words
from secha.web.widgets.regions import Region, Regions
from secha.web.widgets.sides import side_look

_MOST_OF_A_HORDE = 36
_MOST_PIPS = 8

Opener = Callable[[Sequence[int]], object]
"""Opens the dialog of one fighter, or of a whole horde."""


@dataclass(frozen=True)
class _Horde:
    kind: Name
    able: int
    members: tuple[int, ...]
    details: Text
    notes: tuple[str, ...]


class Sides(Node):
    """Every side's cards. With `open_fighter` a card can be pressed."""

    def __init__(
        self,
        player_names: Callable[[str | None], str],
        open_fighter: Opener | None = None,
        controls: Callable[[int], Callable[[], None]] | None = None,
    ) -> None:
        super().__init__("div", "sides")
        self._draw_card = partial(_draw, open_fighter)
        self._player_names = player_names
        self._controls = controls
        self._names: dict[int, Name] = {}
        self._parts: dict[int, tuple[Regions[tuple[Figure, str]], Node]] = {}
        self._groups: dict[tuple[Name, int], _HordeCard] = {}
        self._refreshers: list[Callable[[], None]] = []
        self._open_fighter = open_fighter

    def show(self, sight: Sight, left_out: Iterable[int] = ()) -> None:
        if sight.sides != self._names:
            self._lay_out(sight.sides)
        apart = set(left_out)
        figures = [figure for who, figure in sight.figures.items() if who not in apart]
        kinds = by_kind(figure for figure in figures if figure.player is None)
        hordes = {(k[0].kind, k[0].side): k for k in kinds if len(k) >= HORDE}
        for side, (cards, _) in self._parts.items():
            cards.show(
                {
                    figure.card.who: (figure, self._player_names(figure.player))
                    for figure in figures
                    if figure.side == side and (figure.player or (figure.kind, side) not in hordes)
                }
            )
        for gone in self._groups.keys() - hordes.keys():
            self._groups.pop(gone).delete()
        for key, members in hordes.items():
            if key not in self._groups:
                with self._parts[key[1]][1]:
                    self._groups[key] = _HordeCard(self._open_fighter)
            self._groups[key].show(members)
        for refresh in self._refreshers:
            refresh()

    def _lay_out(self, names: dict[int, Name]) -> None:
        self._names, self._parts, self._groups, self._refreshers = names, {}, {}, []
        with self.clear():
            for side, name in names.items():
                with Node("section", f"side {side_look(side)}", aria_label=name) as section:
                    with Node("div", "heading"):
                        Node("h2", "marked", name)
                        if self._controls:
                            self._refreshers.append(self._controls(side))
                    self._parts[side] = Regions(self._draw_card, "cards"), section


class _HordeCard(Node):
    def __init__(self, open_fighter: Opener | None) -> None:
        super().__init__("div", "card horde")
        with self:
            self._head: Region[_Horde] = Region(partial(_draw_horde, open_fighter))
            self._members: Regions[Figure] = Regions(partial(_draw_member, open_fighter), "members")
            self._rest: Region[int] = Region(lambda n: words(more(n), "hint"))

    def show(self, members: list[Figure]) -> None:
        first = max(members, key=lambda member: member.able)
        able = sum(member.able for member in members)
        notes = tuple(dict.fromkeys(note for member in members for note in member.notes))
        carried = [member.card.gear for member in members if member.able]
        shared = (item for item in first.card.gear if all(item in gear for gear in carried))
        details = joined([first.card.numbers, joined(shared)], " · ")
        self._head.show(
            _Horde(first.kind, able, tuple(m.card.who for m in members), details, notes)
        )
        if len(members) > _MOST_OF_A_HORDE:
            members = sorted(members, key=lambda member: not member.able)
        self._members.show({member.card.who: member for member in members[:_MOST_OF_A_HORDE]})
        self._rest.show(len(members) - _MOST_OF_A_HORDE)


def _draw_horde(open_fighter: Opener | None, horde: _Horde) -> None:
    with Node("div", "card-head"):
        words(horde.kind, "name")
        left = Message("{able} of {total} fight on", able=horde.able, total=len(horde.members))
        words(left, "vitals")
        if open_fighter:
            label = joined([horde.kind, Sense("page", "More")], ": ")
            button(label, partial(open_fighter, horde.members), "bare quiet", symbol="more_horiz")
    words(horde.details, "details")
    _draw_notes(horde.notes)


def _draw_member(open_fighter: Opener | None, figure: Figure) -> None:
    card = figure.card
    state = joined([card.vitals, card.status, *map(_timed, card.conditions), _foes(figure)])
    title = joined([figure.name, state], ": ")
    with _pressable(figure, "member", open_fighter, title=title, aria_label=title):
        words(figure.name.text.removeprefix(figure.kind.text), "name")
        _hidden_mark(figure)
        words(card.vitals if figure.able else card.status, "vitals")
        if figure.able:
            words(joined(condition.label for condition in card.conditions), "condition")


def _draw(open_fighter: Opener | None, shown: tuple[Figure, str]) -> None:
    draw_card(*shown, open_fighter)


def draw_card(figure: Figure, player: str = "", open_fighter: Opener | None = None) -> None:
    card = figure.card
    with _pressable(figure, "card", open_fighter):
        with Node("span", "card-head"):
            words(figure.name, "name")
            _hidden_mark(figure)
            words(card.status, "status")
            if not any(gauge.counts_harm for gauge in card.gauges):
                words(card.vitals, "vitals")
        if card.gauges:
            with Node("span", "gauges"):
                for gauge in card.gauges:
                    _draw_gauge(gauge)
        with Node("span", "tags"):
            for condition in card.conditions:
                words(_timed(condition), "tag")
            words(player, "tag player")
        words(joined([card.numbers, joined(card.gear)], " · "), "details")
        words(_foes(figure), "details foes")
        _draw_notes(figure.notes)


def _pressable(figure: Figure, look: str, open_fighter: Opener | None, **attributes: Text) -> Node:
    state = "" if figure.able else "out gone" if figure.gone else "out"
    classes = f"{look} {side_look(figure.side)} {state}"
    current = "true" if figure.awaited else None
    if open_fighter is None:
        return Node("div", classes, None, aria_current=current, role="group", **attributes)
    made = Node("button", classes, None, aria_current=current, **attributes)
    return made.on("click", guarded(partial(open_fighter, [figure.card.who])), [])


def _hidden_mark(figure: Figure) -> None:
    if figure.hidden:
        label = Message("Hidden from the players")
        with Node("span", "hidden-mark", role="img", aria_label=label, title=label):
            icon("visibility_off")


def _draw_gauge(gauge: Gauge) -> None:
    value = max(0, min(gauge.value, gauge.maximum))
    meter = {
        "role": "meter",
        "aria_label": gauge.label,
        "aria_valuemin": 0,
        "aria_valuemax": gauge.maximum,
        "aria_valuenow": value,
    }
    if not gauge.counts_harm:
        share = value / max(gauge.maximum, 1)
        look = "gauge low" if share <= 0.5 else "gauge"
        Node("span", look, None, **meter).style(f"--share: {share:.0%}")
        return
    with Node("span", "track", None, **meter):
        words(gauge.label, "hint")
        if gauge.maximum > _MOST_PIPS or gauge.value > gauge.maximum:
            words(f"{gauge.value}/{gauge.maximum}")
        else:
            for pip in range(gauge.maximum):
                Node("i", "pip taken" if pip < value else "pip")


def _timed(condition: Condition) -> Text:
    if condition.rounds_left is None:
        return condition.label
    left = Plural("{n} round left", "{n} rounds left", condition.rounds_left)
    return joined([condition.label, left])


def _foes(figure: Figure) -> Text:
    if not figure.foes:
        return ""
    named = figure.foes[:3]
    rest = max(figure.card.engaged_count, len(figure.foes)) - len(named)
    names = joined([joined(named), more(rest)], " ")
    return Message("In melee: {names}", names=names)


def _draw_notes(notes: tuple[str, ...]) -> None:
    for note in notes:
        words(note, "details note")
