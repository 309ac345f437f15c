"""Commands that leave the fight as it is: the board, the options, the odds, keeping the party."""

import re

from secha.cli.output import show
from secha.cli.play.board import show_board
from secha.cli.play.command import Command, count_in
from secha.cli.play.log import show_log
from secha.cli.play.menu import long_menu, show_forbidden, show_menu
from secha.cli.play.people import People
from secha.cli.play.phrases import matching, resolve
from secha.cli.play.session import Session
from secha.cli.play.words import QUIT, pick, words_of
from secha.cli.play.wrapping import show_wrapped
from secha.core.actions import NOBODY
from secha.core.errors import SechaError
from secha.core.messages import Message, Plural, Sense
from secha.formats.atomic import AlreadyThereError
from secha.formats.rosters import save_roster
from secha.table import saved
from secha.table.asked import AskedChoice
from secha.table.checks import check_going
from secha.table.outlook import Outlook
from secha.table.table import Table
from secha.text.translation import say

_REPLACING = re.compile(r"\s+(?:replace|заменить)$", re.I)
_LINES = 20
_SECONDS_FOR_ODDS = 4.0


def _board(session: Session, rest: str) -> None:
    if rest:
        people = People(session.table.fight)
        named = people.find(words_of(rest)) or people.surely(rest, None)
        show_board(session.table, named.fighters)
    else:
        session.show_board()
    session.pose(again=True)


def _choice(table: Table) -> AskedChoice | None:
    first = next(iter(table.questions), None)
    return first if isinstance(first, AskedChoice) else None


def _options(session: Session, rest: str) -> None:
    asked = _choice(session.table)
    if asked is None:
        raise SechaError(Message("no choice is open now"))
    actions = list(matching(asked, words_of(rest)) if rest else asked.options)
    if not actions:
        resolve(asked, words_of(rest))  # it says why
    if rows := long_menu(asked, actions):
        session.menu = rows
        show_menu(asked, rows)
    show_forbidden(asked, actions)


def _outlook(table: Table) -> Outlook:
    check_going(table.fight)
    return Outlook.of(table)


def _odds(session: Session, _: str) -> None:
    """Players are waiting, so a sample ends after a few seconds, with whatever interval it has."""
    from secha.analysis.odds import Interrupted, odds
    from secha.cli.progress import progress_shown
    from secha.cli.showing_odds import show_odds

    outlook = _outlook(session.table)
    with progress_shown() as progress:
        try:
            found = odds(
                outlook.fight,
                seconds=_SECONDS_FOR_ODDS,
                seed=session.table.moment.seed + 1,
                workers=1,
                tactics=outlook.tactics,
                step=outlook.step,
                progress=progress,
            )
        except Interrupted as stopped:
            found = stopped.odds
    show_odds(found)


def _hint(session: Session, rest: str) -> None:
    from secha.analysis.advice.advising import Goal, advise
    from secha.cli.progress import progress_shown
    from secha.cli.showing_odds import show_advice

    outlook, asked = _outlook(session.table), _choice(session.table)
    goals: dict[Goal, tuple[str, ...]] = {
        "win": ("win", "победа"),
        "survive": ("survive", "выжить"),
    }
    with progress_shown() as progress:
        advice = advise(
            outlook.fight,
            outlook.choosing,
            goal=pick(rest, goals) if rest else "win",
            who=asked.who if asked else NOBODY,
            declared=outlook.declared,
            step=outlook.step,
            tactics=outlook.tactics,
            progress=progress,
        )
    show_advice(advice)


def _rule(session: Session, rest: str) -> None:
    from secha.cli.showing_rules import show_rules

    show_rules([session.table.rules], rest)


def _roster(session: Session, rest: str) -> None:
    table = session.table
    rest, replacing = _REPLACING.subn("", rest)
    whose, colon, name = rest.rpartition(":")
    side = table.fight.lineup.find_side(whose.strip()) if colon else 0
    roster = table.survivors(side, name.strip() or say(table.fight.lineup.side_name(side)))
    try:
        save_roster(roster, bool(replacing))
    except AlreadyThereError as error:
        cause = Message("{cause}; end the line with “replace” to write over it", cause=error.cause)
        raise SechaError(cause) from None
    done = Plural(
        "Roster “{name}” saved: {n} fighter",
        "Roster “{name}” saved: {n} fighters",
        len(roster.fighters),
        name=roster.name,
    )
    show_wrapped(say(done), 2, "green")
    how = Message("For their next fight: secha play {name} --vs FOES", name=f'"{roster.name}"')
    show_wrapped(say(how), 2, "dim")


def _name(session: Session, rest: str) -> None:
    saved.name_fight(session.table.path, rest)
    session.table.refresh()
    show(
        Message(
            "Fight {number} is now “{name}”", number=session.table.number, name=session.table.title
        )
    )


def _quit(session: Session, _: str) -> None:
    session.finished = True


COMMANDS = (
    Command(
        ("board", "поле", "доска", "b"),
        Message("[WHO]"),
        Message("the board, or each of some fighters"),
        _board,
    ),
    Command(
        ("options", "варианты", "menu", "меню"),
        Message("[WORDS]"),
        Message("every action, and why the others are forbidden"),
        _options,
    ),
    Command(("odds", "шансы"), "", Message("the odds from here"), _odds),
    Command(("hint", "совет", "подсказка"), Message("[survive]"), Message("the best move"), _hint),
    Command(
        ("log", "журнал"),
        "[N]",
        Message("the last lines of the log"),
        lambda session, rest: show_log(session.table.log(count_in(rest, _LINES))),
    ),
    Command(("rule", "правило"), Message("[ID|WORDS]"), Message("the text of a rule"), _rule),
    Command(
        ("roster", "отряд"),
        Message("[SIDE:] NAME"),
        Message("keep a side's survivors for the next fight"),
        _roster,
    ),
    Command(("name", "назвать"), Sense("prompt", "NAME"), Message("name this fight"), _name),
    Command(QUIT, "", Message("leave; everything is saved"), _quit),
)
