"""The board and the replies as plain lines, for a chat that has no columns."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, assert_never

from secha.core.actions import Action
from secha.core.messages import Message, Percent, Plural, Sense, Text, joined, say
from secha.core.views import Line
from secha.session.sight import Figure, Sight, by_kind, timed
from secha.session.typed import replies
from secha.table.asked import AskedChoice
from secha.text.hordes import folded, together

if TYPE_CHECKING:
    from secha.analysis.advice.advising import Advice, Chances
    from secha.analysis.results import Odds

_MOST_ROWS = 8
_MOST_IN_FULL = 2
_MARKDOWN = re.compile(r"```\w*|[*`]|(?<=\S)\n(?=[^\W\d])")


def board(sight: Sight, name_of: Callable[[str], str]) -> list[Line]:
    """Those of a kind who are alike share a line."""
    lines = [Line(sight.verdict or joined(sight.turn, " · "), "heading")]
    for side, name in sight.sides.items():
        lines += [Line(""), Line(name, "heading")]
        for kin in by_kind(one for one in sight.figures.values() if one.side == side):
            alike: dict[Text, list[Figure]] = {}
            for figure in kin:
                alike.setdefault(state(figure, name_of, len(kin) == 1), []).append(figure)
            for told, some in alike.items():
                label = together([figure.name for figure in some])
                lines.append(
                    Line(joined([label, told], ": "), "plain" if some[0].able else "quiet")
                )
    return [*lines, *(Line(remark, "quiet") for remark in sight.remarks)]


def state(figure: Figure, name_of: Callable[[str], str], with_foes: bool = True) -> Text:
    card = figure.card
    is_timed = any(condition.label == card.status for condition in card.conditions)
    parts: list[Text] = [
        Message("[hidden]") if figure.hidden else "",
        "" if figure.gone else card.vitals,
        "" if is_timed else card.status,
        *map(timed, card.conditions),
        "" if figure.gone or card.place is None else Message("at {place} ft", place=card.place),
        joined(["↔", together(figure.foes)], " ") if with_foes and figure.foes else "",
    ]
    player = name_of(figure.player) if figure.player else ""
    return joined([joined(parts), player and f"({player})"], " ")


def offer(asked: AskedChoice, action: Action) -> Text:
    """With its chance of success, if he may know it."""
    chances = (Percent(one.chance, 0) for one in asked.chances(action)[:1])
    return joined([asked.describe(action), *chances], " · ")


def in_lines(reply: replies.Reply, sight: Sight) -> Iterable[Line]:
    match reply:
        case replies.Told(lines):
            return (line for _, line in folded(enumerate(lines)))
        case replies.Remark(text, tone):
            return [Line(text, tone)]
        case replies.Caution(text):
            return [Line(text)]
        case replies.Undone(inputs):
            return [Line(Plural("{n} input undone", "{n} inputs undone", inputs))]
        case replies.BoardWanted(fighters):
            return (line for who in fighters for line in _in_full(sight.figures[who]))
        case replies.Options():
            return _options(reply)
        case replies.RulesFound(texts):
            return _rules(texts)
        case replies.Help(title, rows, notes):
            told = (joined(row, " — ") for row in rows)
            return [Line(title, "heading"), *map(Line, [*told, *notes, ""])]
        case replies.Forecast(odds):
            return _odds(odds)
        case replies.Hint(advice):
            return _advice(advice)
        case replies.Onward():
            return []  # the next board is the news; a scene's name may tell what lies in wait
        case _:
            assert_never(reply)


def _in_full(figure: Figure) -> Iterator[Line]:
    yield Line(figure.name, "heading")
    parts = [state(figure, lambda _: ""), figure.card.numbers, joined(figure.card.gear, "; ")]
    yield from (Line(part) for part in parts if say(part))
    yield from (Line(ability.text) for ability in figure.card.abilities)
    yield from (Line(Message("Note: {text}", text=note), "quiet") for note in figure.notes)


def _options(options: replies.Options) -> Iterator[Line]:
    yield from (Line(offer(options.asked, row.action)) for row in options.rows)
    yield from (Line(joined(["×", example], " "), "quiet") for example in options.examples())


def _rules(texts: dict[str, tuple[str, str]]) -> Iterator[Line]:
    for rule, (title, text) in texts.items():
        in_full = len(texts) <= _MOST_IN_FULL
        yield Line(f"{rule}. {title}", "heading" if in_full else "plain")
        if in_full:
            plain = _MARKDOWN.sub(lambda mark: " " if mark[0] == "\n" else "", text)
            yield from map(Line, plain.splitlines())


def _odds(odds: "Odds") -> Iterator[Line]:
    yield Line(Sense("chat", "Odds"), "heading")
    outcomes = [*((side.name, side.win) for side in odds.sides), *odds.without_victory()]
    digits = 0 if odds.fights else 1
    yield from (Line(joined([name, Percent(p, digits)], ": ")) for name, p in outcomes if p)
    rows = odds.fate_rows(0)[:_MOST_ROWS]
    lost = joined(joined([row.name, Percent(row.lost, 0)], " ") for row in rows)
    yield Line(joined([Sense("odds", "Lost"), lost], ": "))
    yield from (Line(line, "quiet") for line in odds.assumptions.lines())


def _advice(advice: "Advice") -> Iterator[Line]:
    yield Line(Message("{side}, with the best play found", side=advice.side), "heading")
    if not advice.actions:
        yield Line(Message("There is no choice to make."))
    for menu in advice.by_fighter():
        yield Line(menu[0].fighter, "heading")
        for action in menu[:_MOST_ROWS]:
            win, survive = _estimate(action, action.win), _estimate(action, action.survive)
            chances = Message("Win {win}; lose nobody {survive}.", win=win, survive=survive)
            yield Line(joined([action.label, chances], ". "))
    yield from (Line(line, "quiet") for line in advice.assumptions.lines())


def _estimate(chances: "Chances", chance: float) -> Text:
    """A hint rests on few fights, so a sampled chance is given as its interval."""
    if chances.fights is None:
        return Percent(chance)
    return joined((Percent(end, 0) for end in chances.interval_of(chance)), "–")
