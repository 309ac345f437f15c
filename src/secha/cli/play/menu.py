"""A question as the prompt puts it, with a numbered menu that stays short."""

from rich.cells import cell_len

from secha.cli.output import console, show
from secha.cli.play.wrapping import padded, show_parts, show_wrapped
from secha.core.actions import NOBODY, PLAINLY, Action
from secha.core.messages import Message, Percent, Plural, Text, joined, say
from secha.session.menu import Row
from secha.session.typed.replies import Options
from secha.session.typed.words import usual
from secha.table.asked import AskedChoice, AskedRoll


def show_menu(asked: AskedChoice, rows: list[Row]) -> None:
    width = console().width
    labels = [say(joined([asked.describe(r.action), _others(r)], " ")) for r in rows]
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


def show_options(options: Options) -> None:
    if options.rows:
        show_menu(options.asked, options.rows)
    for example in options.examples():
        show_wrapped(f"  ×  {say(example)}", 5, "dim")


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
    if needs := say(joined([asked.aim, asked.needs], " · ")):
        show_wrapped(f"  {needs}", 2)


def _others(row: Row) -> Text:
    targets = {action.target for action in row.kin} - {row.action.target, NOBODY}
    return Plural("(+{n} target)", "(+{n} targets)", len(targets)) if targets else ""


def _chances(asked: AskedChoice, action: Action, room: int) -> str:
    """The chance of success, and as many of the others as fit the line."""
    told = [say(joined([one.label, Percent(one.chance, 0)], " ")) for one in asked.chances(action)]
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
