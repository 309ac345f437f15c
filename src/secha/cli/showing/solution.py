"""A solved fight as a game master or a designer reads it."""

from collections.abc import Sequence
from dataclasses import replace

from secha.analysis.perfect.solution import Decision, Option, Solution
from secha.analysis.perfect.uses import Use
from secha.cli.output import console, show, show_paragraph, show_table
from secha.core.errors import SechaError, clipped
from secha.core.messages import (
    Message,
    Number,
    Percent,
    Sense,
    Text,
    in_both_languages,
    joined,
    signed,
)
from secha.core.names import fold

_MOST_OPTIONS = 8
_BEFORE_VALUES, _VALUE_WIDTH = 26, 9
_PLAY = Sense("solve", "Play")
_TIMES = Sense("solve", "Times a fight")


def show_solution(solution: Solution) -> None:
    odds = solution.odds
    sides: list[Text] = [side.name for side in odds.sides]
    headline = Message(
        "Perfect play is worth {value} to {side}, in wins less losses",
        value=signed(solution.value, 3),
        side=sides[0],
    )
    show_paragraph(headline, "bold")
    ends = [*((side.name, side.win) for side in odds.sides), *odds.without_victory()]
    show_paragraph(joined((joined([end, Percent(chance)], " ") for end, chance in ends), " · "))
    for caveat in filter(None, [*solution.assumptions.remarks, solution.stalemate_text()]):
        show_paragraph(caveat)
    for decision in solution.decisions:
        _show_decision(decision, sides)
    for side, uses in zip(sides, solution.uses, strict=True):
        _show_uses(side, uses)
    show()
    if any(solution.uses):
        legend = Message(
            "Share is of the choices at which the action is open. An action is needed where "
            "nothing else does as well. --where ACTION lists its positions."
        )
        show_paragraph(legend, "dim")
    size = Message(
        "Positions with a choice: {choices}; with a mixture: {mixed}.",
        choices=solution.choices,
        mixed=solution.mixed,
    )
    gain = Number(max(solution.exploitability, 1e-6), 6)
    proof = Message("No other play gains more than {gain}.", gain=gain)
    show_paragraph(joined([size, proof if solution.complete else ""], " "), "dim")
    for line in replace(solution.assumptions, remarks=()).lines():
        show_paragraph(line, "dim")


def _show_decision(decision: Decision, sides: Sequence[Text]) -> None:
    show()
    when: Text = decision.when
    if decision.chance < 1:
        when = Message(
            "{when}, most likely ({chance})", when=when, chance=Percent(decision.chance, 0)
        )
    show_paragraph(when, "bold")
    show_paragraph(decision.position)
    ours, theirs = decision.options
    if ours and theirs:
        room = max((console().width - _BEFORE_VALUES) // _VALUE_WIDTH, 1)
        numbers = range(1, min(len(theirs), room, _MOST_OPTIONS) + 1)
        _show_options(
            sides[0], ours, list(numbers), [row[: len(numbers)] for row in decision.table]
        )
        theirs = tuple(
            option._replace(action=in_both_languages(joined([number, option.action], "  ")))
            for number, option in enumerate(theirs, 1)
        )
        ours = ()
    value = Message("Value to {side}", side=sides[0])
    for side, options in zip(sides, (ours, theirs), strict=True):
        if options:
            _show_options(side, options, [value], [[option.value] for option in options])


def _show_options(
    side: Text,
    options: Sequence[Option],
    headings: Sequence[Text],
    values: Sequence[Sequence[float]],
) -> None:
    rows: list[list[Text]] = [
        [one.action, Percent(one.chance) if one.chance else "", *(signed(v, 3) for v in own)]
        for one, own in zip(options[:_MOST_OPTIONS], values, strict=False)
    ]
    if (more := len(options) - _MOST_OPTIONS) > 0:
        rows.append([Message("and {n} more, none better", n=more)])
    show()
    show_table([side, _PLAY, *headings], rows)


def _show_uses(side: Text, uses: Sequence[Use]) -> None:
    if not uses:
        return
    show()
    show_paragraph(Message("{side}: what is right, over the whole fight", side=side), "bold")
    show()
    columns = [Sense("solve", "Action"), _TIMES, Sense("solve", "Share"), Sense("solve", "Needed")]
    taken = [use for use in uses if use.places]
    show_table(
        columns, ([use.action, *_figures(use.times, use.share, use.needed)] for use in taken)
    )
    if unused := [use.action for use in uses if not use.places]:
        show_paragraph(Message("Never: {actions}.", actions=joined(unused, "; ")))


def _figures(times: float, *shares: float) -> list[Text]:
    often: Text = Number(times, 2) if times >= 0.005 else joined(["<", Number(0.01, 2)], "")
    return [often, *(Percent(round(share, 9), 0) for share in shares)]


def show_places(solution: Solution, typed: str) -> None:
    """Where the actions whose names hold the `typed` text are right."""
    every = [
        (side.name, use)
        for side, uses in zip(solution.odds.sides, solution.uses, strict=True)
        for use in uses
    ]
    meant = [
        (side, use)
        for side, use in every
        if any(fold(typed) in fold(text) for text in use.action.spellings())
    ]
    if not meant:
        known = joined(dict.fromkeys(use.action for _, use in every), "; ")
        cause = Message(
            "no action in this play is named “{name}” (the actions: {known})",
            name=clipped(typed),
            known=known,
        )
        raise SechaError(cause, "--where")
    for side, use in meant:
        show_paragraph(joined([side, use.action], " — "), "bold")
        if use.places:
            rows = (
                [place.position, *_figures(place.times, place.chance), signed(place.gain, 3)]
                for place in use.places
            )
            show_table([Sense("solve", "Position"), _TIMES, _PLAY, Sense("solve", "Gain")], rows)
        else:
            show_paragraph(Message("Perfect play never takes it."))
        show()
    show_paragraph(Message("Gain is in wins less losses, over the safest other choice."), "dim")
