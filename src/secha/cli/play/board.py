"""The game master's board: the whole fight at a glance, with hordes grouped."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import groupby

from rich.cells import cell_len, set_cell_size

from secha.cli.output import console, show
from secha.cli.play.people import kind_of, stem_and_number
from secha.cli.play.wrapping import show_wrapped
from secha.core.fight import ACTIVE
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Plural, Text, joined
from secha.core.protocol import RuleSet
from secha.core.views import Card, Condition
from secha.table.seating import Seat
from secha.table.table import Table
from secha.text.translation import say

_HORDE = 4
"""So many of one kind are grouped."""
_MOST_GROUPS = 8
"""Of one kind. Beyond it, those who differ only in their numbers share a row."""
_WIDEST_NAME = 24
_MOST_SPANS = 6


def show_board(table: Table, only: Collection[int] = ()) -> None:
    """With `only`, a row for each of those fighters, however alike."""
    fight, board = table.fight, table.rules.board(table.fight)
    round_name = table.rules.round_name(fight.round) if fight.round else ""
    title = say(joined([table.title, round_name, "" if fight.is_over() else board.step], " · "))
    show()
    show_wrapped(f"── {title} ".ljust(min(console().width, 80), "─"), 3, "cyan")
    cards = [card for card in board.cards if not only or card.who in only]
    groups = [[card] for card in cards] if only else _grouped(table, cards)
    labels = [_group_label(table, group) for group in groups]
    column = min(max(map(cell_len, labels), default=0), _WIDEST_NAME)
    waiting = {asked.who for asked in table.questions[:1]} or {board.acting}
    for side, seat in enumerate(table.moment.seating.sides):
        rows = [
            (group, set_cell_size(label, max(column, cell_len(label))))
            for group, label in zip(groups, labels, strict=True)
            if fight.lineup.members[group[0].who].side == side
        ]
        if rows:
            turn = Message("their turn") if side == board.acting_side else ""
            about = say(joined([_seat(seat), turn]))
            show_wrapped(f"{say(fight.lineup.side_name(side))} ({about})", 2, "bold")
        for group, label in rows:
            _show_row(table, group, label, any(card.who in waiting for card in group), seat)
    for remark in board.remarks:
        show_wrapped(say(remark), 2, "dim")


def show_entries(rules: RuleSet, entries: list[Json]) -> None:
    """Fighters outside any fight, as they would stand at the start of one."""
    sides = [{"name": "1", "fighters": entries}, {"name": "2", "fighters": []}]
    lineup = Lineup.of({"rules": rules.name, "sides": sides})
    for card in rules.board(rules.start(lineup)).cards:
        state = joined([card.vitals, card.status, *map(_condition, card.conditions)], " · ")
        show_wrapped(f"  {say(lineup.name(card.who))}  {say(state)}", 6)
        _show_details(card.numbers, card.gear, lineup.entry(card.who).get("notes", ()))


def _show_details(numbers: Text, gear: Iterable[Text], notes: Iterable[str]) -> None:
    if details := say(joined([numbers, joined(gear)], " · ")):
        show_wrapped(f"      {details}", 6, "dim")
    for note in notes:
        show_wrapped(f"      {say(Message('Note: {text}', text=note))}", 8, "magenta")


def names_of(table: Table, fighters: Iterable[int]) -> str:
    """Labels, with runs shortened: `Rat 1–3, 5, Ogre`."""
    labels = [stem_and_number(say(table.fight.lineup.name(who))) for who in fighters]
    parts = []
    for (stem, _), kin in groupby(labels, lambda label: (label[0], label[1] is None)):
        numbers = [number for _, number in kin if number is not None]
        runs = (
            [n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])
        )
        spans = [f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
        if len(spans) > _MOST_SPANS:
            spans[_MOST_SPANS - 1 :] = ["…"]
        parts.append(f"{stem} {','.join(spans)}".strip())
    return ", ".join(parts)


def _grouped(table: Table, cards: list[Card]) -> list[list[Card]]:
    fight = table.fight
    kinds: dict[object, list[Card]] = {}
    for card in cards:
        member = fight.lineup.members[card.who]
        kinds.setdefault((member.side, kind_of(member.name)), []).append(card)

    def look(card: Card, roughly: bool) -> object:
        marks = (
            fight.lineup.members[card.who].hidden,
            table.seat(card.who),
            *table.notes(card.who),
        )
        if fight.fate(card.who) != ACTIVE:
            return card.status, card.conditions, marks
        if roughly:
            return card.status, card.conditions, card.place, bool(card.engaged), marks
        return replace(card, who=0, engaged=(), engaged_count=bool(card.engaged)), marks

    rows: list[list[Card]] = []
    for kin in kinds.values():
        for roughly in (False, True):
            groups: dict[object, list[Card]] = {}
            for card in kin:
                key = look(card, roughly) if len(kin) >= _HORDE else card.who
                groups.setdefault(key, []).append(card)
            if len(groups) <= _MOST_GROUPS:
                break
        rows += groups.values()
    return rows


def _group_label(table: Table, group: list[Card]) -> str:
    names = names_of(table, (card.who for card in group))
    return names if len(group) == 1 else f"{names} (×{len(group)})"


def _show_row(table: Table, group: list[Card], label: str, waiting: bool, usual: Seat) -> None:
    fight, card = table.fight, group[0]
    active = fight.fate(card.who) == ACTIVE
    by_health = sorted(group, key=lambda one: fight.health(one.who)) if active else group
    vitals = joined(dict.fromkeys([by_health[0].vitals, by_health[-1].vitals]), " … ")
    seat = table.seat(card.who)
    state = [
        Message("[hidden]") if fight.lineup.members[card.who].hidden else "",
        vitals if active or len(group) == 1 else "",
        card.status,
        *map(_condition, card.conditions),
        *(_whereabouts(table, group) if active else ()),
        _seat(seat) if seat != usual else "",
    ]
    hurt = active and fight.health(by_health[0].who) < 1
    style = "dim" if not active else "yellow" if hurt else ""
    show_wrapped(f"{'▸' if waiting else ' '} {label}  {say(joined(state, ' · '))}", 6, style)
    if active:
        gear = card.gear if all(one.gear == card.gear for one in group) else ()
        _show_details(card.numbers, gear, table.notes(card.who))


def _whereabouts(table: Table, group: list[Card]) -> list[Text]:
    card = group[0]
    foes = sorted({foe for one in group for foe in one.engaged})
    more = "…" if any(one.engaged_count > len(one.engaged) for one in group) else ""
    ranks = sorted({one.rank for one in group if one.rank is not None})
    span = "–".join(map(str, dict.fromkeys(ranks[:1] + ranks[-1:])))
    return [
        "" if card.place is None else Message("at {place} ft", place=card.place),
        Message("rank {rank}", rank=span) if ranks else "",
        f"↔ {names_of(table, foes)}{more}" if foes else "",
    ]


def _condition(condition: Condition) -> Text:
    left = condition.rounds_left
    if left is None:
        return condition.label
    return joined([condition.label, Plural("({n} round)", "({n} rounds)", left)], " ")


def _seat(seat: Seat) -> Text:
    player = Message("a person") if seat.by_person else Message("tactic {name}", name=seat.tactic)
    return joined([player, Message("real dice") if seat.real_dice else ""])
