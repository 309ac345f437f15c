"""Odds and advice as a game master reads them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from secha.analysis.assumptions import MIXTURE_EXPLAINED
from secha.analysis.reasons import reasons
from secha.analysis.results import Odds
from secha.cli.output import show, show_paragraph, show_table
from secha.core.messages import Message, Number, Percent, Plural, Sense, Text, joined

if TYPE_CHECKING:
    from secha.analysis.advice.advising import Advice, AdvisedAction, Chances

_BAR = 20
_MOST_ROWS = 12
"""Beyond this, a fighter's worst actions are left out."""


def show_odds(odds: Odds) -> None:
    show_paragraph(_how_found(odds), "bold")
    show()
    outcomes: list[tuple[Text, float]] = [(side.name, side.win) for side in odds.sides]
    outcomes += [(name, chance) for name, chance in odds.without_victory() if chance or odds.fights]
    columns: list[Text] = [Sense("odds", "Winner"), "", Sense("odds", "Chance")]
    rows: list[list[Text]] = [[name, "█" * round(p * _BAR), Percent(p)] for name, p in outcomes]
    if odds.fights:
        columns.append(Sense("odds", "95% interval"))
        for row, (_, chance) in zip(rows, outcomes, strict=True):
            row.append(_span(odds.interval_of(chance)))
    show_table(columns, rows, left=2)
    show()
    _show_fates(odds)
    show()
    show_paragraph(
        Message(
            "{rounds}: {mean} on average; at most {most} in 9 fights of 10.",
            rounds=odds.rounds_word,
            mean=Number(odds.rounds),
            most=odds.over_by(0.9),
        )
    )
    for reason in reasons(odds):
        show_paragraph(reason)
    for warning in odds.hangs_on:
        show_paragraph(warning, "yellow")
    show_paragraph(Message("Lost is dead, or helpless on a side that did not win."), "dim")
    show_paragraph(joined(odds.assumptions.lines(), "\n"), "dim")


def _how_found(odds: Odds) -> Text:
    if odds.fights is None:
        return Message("Exact odds")
    sampled = Plural(
        "Odds sampled from {n} fight (seed {seed})",
        "Odds sampled from {n} fights (seed {seed})",
        odds.fights,
        seed=odds.seed or 0,
    )
    return Message("{odds}, interrupted", odds=sampled) if odds.interrupted else sampled


def _show_fates(odds: Odds) -> None:
    rows: list[list[Text]] = []
    for number, side in enumerate(odds.sides):
        for row in odds.fate_rows(number):
            rows.append([row.name, *map(Percent, (row.dead, row.lost, row.fled))])
        if sum(fighter.side == number for fighter in odds.fighters) > 1:
            anyone = Message("{side}: anyone", side=side.name)
            rows.append([anyone, "", Percent(side.loses_anyone), ""])
    columns = [
        Sense("odds", "Fighter"),
        Sense("odds", "Dead"),
        Sense("odds", "Lost"),
        Sense("odds", "Fled"),
    ]
    show_table(columns, rows)


def show_advice(advice: "Advice") -> None:
    show_paragraph(Message("{side}, with the best play found", side=advice.side), "bold")
    show_paragraph(
        Message(
            "Win {win}; lose nobody {survive}.",
            win=_estimate(advice, advice.win),
            survive=_estimate(advice, advice.survive),
        )
    )
    if not advice.actions:
        show_paragraph(Message("There is no choice to make."))
    elif not advice.certain:
        show_paragraph(Message("Dice come first; this is the likeliest choice after them."))
    for menu in advice.by_fighter():
        show()
        _show_menu(advice, menu)
    show()
    if any(action.tied for menu in advice.by_fighter() for action in menu[1:]):
        sampled = Message("= cannot be told apart from the best in so few fights.")
        show_paragraph(sampled if advice.fights else Message("= is as good as the best."), "dim")
    show_paragraph(_how_advised(advice), "dim")
    show_paragraph(joined(advice.assumptions.lines(), "\n"), "dim")


def _show_menu(advice: "Advice", menu: "Sequence[AdvisedAction]") -> None:
    columns: list[Text] = [
        "",
        joined([menu[0].fighter, advice.question or ""], ": "),
        Sense("odds", "Win"),
        Sense("odds", "Lose nobody"),
        *[Sense("solve", "Play")] * advice.is_mixture,
    ]
    rows: list[list[Text]] = [
        [
            "*" if action is menu[0] else "=" if action.tied else "",
            action.label,
            _estimate(action, action.win),
            _estimate(action, action.survive),
            *([Percent(round(action.chance, 9))] if action.chance else []),
        ]
        for action in menu[:_MOST_ROWS]
    ]
    if (more := len(menu) - _MOST_ROWS) > 0:
        rows.append(["", Message("and {n} more, none better", n=more), "", ""])
    show_table(columns, rows, left=2)


def _how_advised(advice: "Advice") -> Text:
    if advice.fights:
        return Message(
            "Each action sampled, then seasoned play (seed {seed}; 95% intervals).",
            seed=advice.seed or 0,
        )
    if advice.is_mixture:
        return MIXTURE_EXPLAINED
    if advice.optimal:
        return Message("Exact: no way to play does better.")
    return Message("Exact for the play found. There were too many ways to play to try them all.")


def _estimate(chances: "Chances", chance: float) -> Text:
    if chances.fights is None:
        return Percent(chance)
    return joined([Percent(chance), " (", _span(chances.interval_of(chance)), ")"], "")


def _span(interval: tuple[float, float]) -> Text:
    """Rounded outward, so that it is never narrower than the truth."""
    low, high = int(1000 * interval[0]) / 10, -(-1000 * interval[1] // 1) / 10
    return joined([Number(low), Number(high)], "–")
