"""The game master's board: the whole fight at a glance, with hordes grouped."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from rich.cells import cell_len

from secha.cli.output import console, show
from secha.cli.play.wrapping import padded, show_parts, show_wrapped
from secha.core.fight import ACTIVE
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.protocol import RuleSet
from secha.core.views import Board, Card, in_brief
from secha.formats.resting import on_parade
from secha.session.sight import timed
from secha.session.typed.commands.playing import tactic_spellings
from secha.session.typed.words import usual
from secha.table.seating import Seat
from secha.table.table import Table
from secha.text.hordes import HORDE, in_spans, kind_of

_MOST_GROUPS = 5
"""Of one kind. Beyond it, those who differ only in their numbers share a row."""
_WIDEST_NAME = 24


def show_board(table: Table, only: Collection[int] = (), brief: bool = False) -> None:
    """With `only`, a row for each of those fighters, however alike, and what his powers do.

    A `brief` one leaves room for the log above it: of the gear, it has only what has changed.
    """
    fight, board = table.fight, table.rules.board(table.fight)
    show()
    show_wrapped(f"── {say(_title(table, board))} ".ljust(min(console().width, 80), "─"), 3, "cyan")
    cards = [card for card in board.cards if not only or card.who in only]
    groups = [[card] for card in cards] if only else _grouped(table, cards)
    labels = [_group_label(table, group) for group in groups]
    column = _column(labels)
    waiting = {a.who for a in table.questions[:1] if not table.paused} or {board.acting}
    first = table.rules.board(table.rules.start(fight.lineup)).cards if brief else ()
    at_first = {card.who: card for card in (*cards, *first) if brief}  # the summoned come later
    for side, seat in enumerate(table.moment.seating.sides):
        rows = [
            (group, padded(label, column))
            for group, label in zip(groups, labels, strict=True)
            if fight.lineup.members[group[0].who].side == side
        ]
        if rows:
            turn = Message("their turn") if side == board.acting_side else ""
            about = say(joined([_seat(seat), turn]))
            show_wrapped(f"{say(fight.lineup.side_name(side))} ({about})", 2, "bold")
        for group, label in rows:
            mark = "▸" if any(card.who in waiting for card in group) else " "
            _show_row(table, group, f"{mark} {label}  ", at_first.get(group[0].who))
            for ability in group[0].abilities if only else ():
                show_wrapped(f"      {say(ability.text)}", 8)
    for remark in board.remarks:
        show_wrapped(say(remark), 2, "dim")


def _column(labels: Iterable[str]) -> int:
    return min(max(map(cell_len, labels), default=0), _WIDEST_NAME)


def _title(table: Table, board: Board) -> Text:
    fight = table.fight
    round_name = table.rules.round_name(fight.round) if fight.round else ""
    if fight.is_over():
        return joined([table.title, round_name, Sense("prompt", "over")], " · ")
    if table.paused:
        return joined(
            [table.title, round_name and Message("{round} is done", round=round_name)], " · "
        )
    return joined([table.title, round_name, board.step], " · ")


def show_entries(rules: RuleSet, entries: list[Json]) -> None:
    """Fighters outside any fight, as they would stand at the start of one."""
    fight = on_parade(rules, entries)
    lineup, cards = fight.lineup, rules.board(fight).cards
    column = _column(say(lineup.name(card.who)) for card in cards)
    for card in cards:
        state = [card.vitals, card.status, *map(timed, card.conditions)]
        show_parts(f"  {padded(say(lineup.name(card.who)), column)}  ", state, 6)
        _show_details(card, card.gear, lineup.entry(card.who).get("notes", ()))


def _show_details(card: Card, gear: Iterable[Text], notes: Iterable[str]) -> None:
    if any(map(say, details := [card.numbers, *gear])):
        show_parts(" " * 6, details, 6, "dim")
    if powers := say(in_brief(card.abilities)):
        show_wrapped(f"      {powers}", 8, "cyan")
    for note in notes:
        show_wrapped(f"      {say(Message('Note: {text}', text=note))}", 8, "magenta")


def _names_of(table: Table, fighters: Iterable[int]) -> str:
    return in_spans(say(table.fight.lineup.name(who)) for who in fighters)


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
            hurt = fight.health(card.who) < 1
            return card.status, card.conditions, card.place, bool(card.engaged), hurt, marks
        return replace(card, who=0, engaged=(), engaged_count=bool(card.engaged)), marks

    rows: list[list[Card]] = []
    for kin in kinds.values():
        for roughly in (False, True):
            groups: dict[object, list[Card]] = {}
            for card in kin:
                key = look(card, roughly) if len(kin) >= HORDE else card.who
                groups.setdefault(key, []).append(card)
            if len(groups) <= _MOST_GROUPS:
                break
        rows += groups.values()
    return rows


def _group_label(table: Table, group: list[Card]) -> str:
    names = _names_of(table, (card.who for card in group))
    return names if len(group) == 1 else f"{names} (×{len(group)})"


def _show_row(table: Table, group: list[Card], head: str, at_first: Card | None) -> None:
    """Given his card `at_first`, the row is brief."""
    fight, card = table.fight, group[0]
    member = fight.lineup.members[card.who]
    seat, notes = table.seat(card.who), table.notes(card.who)
    hidden = Message("[hidden]") if member.hidden else ""
    conditions = [*map(timed, card.conditions)]
    is_timed = any(condition.label == card.status for condition in card.conditions)
    status = "" if is_timed else card.status
    if fight.fate(card.who) != ACTIVE:
        vitals = card.vitals if len(group) == 1 else ""
        show_parts(head, [hidden, status, vitals, *conditions], 6, "dim")
        return
    by_health = sorted(
        group, key=lambda one: (fight.health(one.who), [g.value for g in one.gauges])
    )
    gear = card.gear if all(one.gear == card.gear for one in group) else ()
    state = [
        hidden,
        joined(dict.fromkeys([by_health[0].vitals, by_health[-1].vitals]), " … "),
        "" if at_first and at_first.status == card.status else status,
        *conditions,
        *_whereabouts(table, group),
    ]
    if at_first:
        state += (item for item in gear if item not in at_first.gear)
        state.append(Message("[note]") if notes else "")
    elif seat != table.moment.seating.sides[member.side]:
        state.append(_seat(seat))
    show_parts(head, state, 6, "yellow" if fight.health(by_health[0].who) < 1 else "")
    if not at_first:
        _show_details(card, gear, notes)


def _whereabouts(table: Table, group: list[Card]) -> list[Text]:
    card = group[0]
    foes = sorted({foe for one in group for foe in one.engaged})
    most = max(one.engaged_count for one in group)
    more = f"… ({most})" if most > len(foes) else ""
    ranks = sorted({one.rank for one in group if one.rank is not None})
    span = "–".join(map(str, dict.fromkeys(ranks[:1] + ranks[-1:])))
    return [
        "" if card.place is None else Message("at {place} ft", place=card.place),
        Message("rank {rank}", rank=span) if ranks else "",
        f"↔ {_names_of(table, foes)}{more}" if foes else "",
    ]


def _seat(seat: Seat) -> Text:
    player = (
        Sense("prompt", "a person")
        if seat.by_person
        else Message("tactic {name}", name=usual(tactic_spellings(seat.tactic)))
    )
    return joined([player, Message("real dice") if seat.real_dice else ""])
