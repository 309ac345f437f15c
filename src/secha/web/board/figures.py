"""One fighter's card, and what it shares with his tile in a horde."""

from collections.abc import Callable, Mapping, Sequence

from secha.core.messages import Message, Text, joined
from secha.core.views import Card, Gauge, in_brief
from secha.session.sight import Figure, timed
from secha.web.widgets.handlers import Handler, guarded
from secha.web.widgets.nodes import Node, folded, icon, more, words
from secha.web.widgets.sides import side_look

_MOST_PIPS = 8

Opener = Callable[[Sequence[int]], object]
"""Opens the dialog of one fighter, or of a whole horde."""
Marks = Mapping[int, str]
"""Fighters' parts in the open question: `asked`, `led` with him, `declared`, or his `target`."""


def draw_card(
    figure: Figure, player: str = "", mark: str = "", press: Handler | None = None
) -> None:
    card = figure.card
    state = "" if figure.able else "out gone" if figure.gone else "out"
    with pressable(figure, f"card {state} {'slain' if figure.dead else ''}", mark, press):
        with Node("span", "card-head"):
            words(figure.name, "name")
            if figure.hidden:
                label = Message("Hidden from the players")
                with Node("span", "hidden-mark", role="img", aria_label=label, title=label):
                    icon("visibility_off")
            words(card.status, "status")
            if not any(gauge.counts_harm for gauge in card.gauges):
                words(card.vitals, "vitals")
        if card.gauges:
            with Node("span", "gauges"):
                for gauge in card.gauges:
                    _draw_gauge(gauge)
        with Node("span", "tags"):
            for condition in card.conditions:
                words(timed(condition), "tag")
            words(player, "tag player")
        details = joined([card.numbers, joined(card.gear)], " · ")
        Node("span", "details", details, title=details)
        words(in_brief(card.abilities), "details powers")
        words(foes(figure), "details foes")
        draw_notes(figure.notes)


def draw_abilities(card: Card) -> None:
    """What each of his powers does."""
    if card.abilities:
        with folded(Message("Powers and spells")), Node("dl", "abilities"):
            for ability in card.abilities:
                Node("dt", "", ability.name)
                Node("dd", "", ability.does)


def pressable(
    figure: Figure, look: str, mark: str, press: Handler | None, **attributes: Text
) -> Node:
    classes = f"{look} {side_look(figure.side)} {mark}"
    current = "true" if mark == "asked" else None
    if press is None:
        return Node("div", classes, None, aria_current=current, role="group", **attributes)
    made = Node("button", classes, None, aria_current=current, **attributes)
    return made.on("click", guarded(press), [])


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


def foes(figure: Figure) -> Text:
    if not figure.foes:
        return ""
    named = figure.foes[:3]
    rest = max(figure.card.engaged_count, len(figure.foes)) - len(named)
    names = joined([joined(named), more(rest)], " ")
    return Message("In melee: {names}", names=names)


def draw_notes(notes: tuple[str, ...]) -> None:
    for note in notes:
        words(note, "details note")
