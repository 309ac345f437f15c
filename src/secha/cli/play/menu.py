"""A question as the prompt puts it, with a numbered menu that stays short."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rich.cells import cell_len

from secha.cli.output import console, show
from secha.cli.play.phrases import nearest_to_suggestion
from secha.cli.play.words import usual
from secha.cli.play.wrapping import padded, show_parts, show_wrapped
from secha.core.actions import NOBODY, NOTHING, PLAINLY, Action
from secha.core.messages import Message, Percent, Plural, Text, joined
from secha.table.asked import AskedChoice, AskedRoll, why_not
from secha.text.translation import say

_MOST_ROWS = 12
_MOST_TARGETS = 3
_MOST_LISTED = 60
_Fold = Callable[[Action], object]
_FOLDS: list[_Fold] = [
    lambda action: action,
    lambda action: (action.verb, action.item, action.amount, action.target),
    lambda action: (action.verb, action.item, action.amount),
    lambda action: (action.verb, action.item),
    lambda action: action.verb,
]


@dataclass(frozen=True)
class Row:
    action: Action
    """What its number alone chooses."""
    kin: tuple[Action, ...]
    """All that it stands for, among which a target may be named."""

    @property
    def is_bare(self) -> bool:
        """Those with no item or target, such as waiting, come last and share a line."""
        return all(map(_is_bare, self.kin))


def short_menu(asked: AskedChoice) -> list[Row]:
    """The legal actions with their styles folded; if many, their targets too, and then more."""
    legal = asked.legal
    crowded = len({action.target for action in legal} - {NOBODY}) > _MOST_TARGETS
    return _folded(asked, legal, _MOST_ROWS, _FOLDS[1 + crowded :])


def long_menu(asked: AskedChoice, actions: Iterable[Action]) -> list[Row]:
    return _folded(asked, [a for a in actions if asked.objection(a) is None], _MOST_LISTED, _FOLDS)


def _folded(asked: AskedChoice, legal: list[Action], most: int, folds: list[_Fold]) -> list[Row]:
    for fold in folds:
        groups: dict[object, list[Action]] = {}
        for action in legal:
            groups.setdefault(fold(action), []).append(action)
        if sum(not all(map(_is_bare, kin)) for kin in groups.values()) <= most:
            break
    rows = (Row(_plainest(asked, kin), tuple(kin)) for kin in groups.values())
    return sorted(rows, key=lambda row: row.is_bare)


def _is_bare(action: Action) -> bool:
    return action.target == NOBODY and action.item == NOTHING


def _plainest(asked: AskedChoice, kin: list[Action]) -> Action:
    plain = [action for action in kin if action.style is PLAINLY or action == asked.suggestion]
    return nearest_to_suggestion(asked, plain or kin)


def show_menu(asked: AskedChoice, rows: list[Row]) -> None:
    width = console().width
    labels = [
        say(joined([asked.rules.describe(r.action, asked.fight), _others(r)], " ")) for r in rows
    ]
    own_lines = sum(not row.is_bare for row in rows)
    column = min(max(map(cell_len, labels[:own_lines]), default=0), width // 2 + 6)
    bare = []
    for number, (row, label) in enumerate(zip(rows, labels, strict=True), 1):
        suggested = row.action == asked.suggestion
        if number > own_lines:
            bare.append(f"{'▸' * suggested}{number}  {label}")
            continue
        line = f"{'▸' if suggested else ' '}{number:>2}  {padded(label, column)}  "
        chances = _chances(asked, row.action, width - cell_len(line))
        if cell_len(line + chances) > width:  # under the others, rather than broken in two
            line = f"{line.rstrip()}\n{' ' * min(column + 7, width - cell_len(chances))}"
        show_wrapped((line + chances).rstrip(), 5, "bold" if suggested else "")
    if bare:
        show_parts(" " * (3 - bare[0].index(" ")), bare, 2)
    if folded := _folded_words(asked, rows):
        show_wrapped(
            f"     {say(Message('Add to a number or a phrase: {words}', words=folded))}", 5, "dim"
        )


def show_forbidden(asked: AskedChoice, actions: Iterable[Action]) -> None:
    """One example for each verb and reason."""
    told = set()
    for action in actions:
        objection = asked.objection(action)
        if objection and (action.verb, objection.reason) not in told:
            told.add((action.verb, objection.reason))
            words = (asked.rules.describe(action, asked.fight), why_not(asked.rules, objection))
            show_wrapped(f"  ×  {say(joined(words, ' — '))}", 5, "dim")


def show_roll(asked: AskedRoll) -> None:
    roll = asked.question
    if roll.so_far:
        total = sum(roll.so_far)
        wanted: Text = Message("{total} so far; roll {dice} again", total=total, dice=roll.dice)
    else:
        wanted = Message("roll {dice}", dice=roll.dice)
    question = joined([joined([asked.name, asked.title]), wanted], ": ")
    show()
    show_wrapped(say(question), 2, "bold")
    if needs := say(asked.needs):
        show_wrapped(f"  {needs}", 2)


def _others(row: Row) -> Text:
    targets = {action.target for action in row.kin} - {row.action.target, NOBODY}
    return Plural("(+{n} target)", "(+{n} targets)", len(targets)) if targets else ""


def _chances(asked: AskedChoice, action: Action, room: int) -> str:
    """The chance of success, and as many of the others as fit the line."""
    chances = asked.rules.chances(action, asked.fight)
    told = [say(joined([one.label, Percent(one.chance, 0)], " ")) for one in chances]
    while len(told) > 1 and cell_len(", ".join(told)) > room:
        told.pop()
    return ", ".join(told)


def _folded_words(asked: AskedChoice, rows: list[Row]) -> str:
    """The styles and items that no row shows."""
    rules = asked.rules

    def words(action: Action) -> list[str]:
        style, item = rules.words.get(action.style.name), rules.item_name(action, asked.fight)
        typed = [usual(style.typed)] if style and action.style is not PLAINLY else []
        return typed + ([say(item)] if item else [])

    shown = {word for row in rows for word in words(row.action)}
    kinds = {(action.verb, action.style, action.item): action for row in rows for action in row.kin}
    hidden = (word for action in kinds.values() for word in words(action) if word not in shown)
    return ", ".join(dict.fromkeys(hidden))
