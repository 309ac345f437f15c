"""Commands that leave the fight as it is: the board, the options, the odds, keeping the party."""

import re

from secha.analysis.odds import Interrupted
from secha.analysis.outlook import Outlook
from secha.analysis.progress import OnProgress
from secha.analysis.tactics import PERFECT
from secha.core.actions import NOBODY
from secha.core.errors import SechaError
from secha.core.messages import Message, Plural, Sense, say
from secha.core.views import Line
from secha.formats.atomic import AlreadyThereError
from secha.formats.rosters import save_roster
from secha.session.menu import by_objection, long_menu
from secha.session.typed.commands.adventuring import recall_the_rest
from secha.session.typed.dialogue import SECONDS_FOR_ODDS, Command, Dialogue, count_in
from secha.session.typed.phrases import matching, resolve
from secha.session.typed.replies import BoardWanted, Forecast, Hint, Options, Remark, RulesFound
from secha.session.typed.words import QUIT, pick, words_of
from secha.table import saved
from secha.table.asked import AskedChoice
from secha.table.inputs.checks import check_going
from secha.table.table import Table
from secha.text.manuals import find_rules

_REPLACING = re.compile(r"\s+(?:replace|заменить)$", re.I)
_LINES = 20


def _board(dialogue: Dialogue, rest: str) -> None:
    people = dialogue.people
    named = (people.find(words_of(rest)) or people.surely(rest, None)).fighters if rest else ()
    dialogue.tell(BoardWanted(named))
    recall_the_rest(dialogue)


def _choice(dialogue: Dialogue) -> AskedChoice | None:
    first = next(iter(dialogue.chair.questions), None)
    return first if isinstance(first, AskedChoice) else None


def _options(dialogue: Dialogue, rest: str) -> None:
    asked = _choice(dialogue)
    if asked is None:
        raise SechaError(Message("no choice is open now"))
    actions = list(matching(asked, words_of(rest)) if rest else asked.options)
    if not actions:
        resolve(asked, words_of(rest))  # it says why
    rows = long_menu(asked, actions)
    dialogue.menu = rows or dialogue.menu
    dialogue.tell(Options(asked, rows, by_objection(asked, actions)))


def _log(dialogue: Dialogue, rest: str) -> list[Line]:
    return dialogue.chair.sight.lines(last=count_in(rest, _LINES))


def _outlook(table: Table) -> Outlook:
    check_going(table.fight)
    return table.outlook()._replace(fight=table.moment.fight.copy())


def _odds(dialogue: Dialogue, _: str) -> None:
    outlook, seed = _outlook(dialogue.table), dialogue.table.moment.seed + 1

    def reckon(progress: OnProgress | None) -> Forecast:
        try:
            found = outlook.odds(seconds=SECONDS_FOR_ODDS, seed=seed, workers=1, progress=progress)
        except Interrupted as stopped:
            found = stopped.odds
        return Forecast(found)

    dialogue.take_time(reckon)


def _hint(dialogue: Dialogue, rest: str) -> None:
    outlook, asked = _outlook(dialogue.table), _choice(dialogue)
    goals = {"win": ("win", "победа"), "survive": ("survive", "выжить")}
    goal = pick(rest, goals | {PERFECT: (PERFECT, "идеально")}) if rest else "win"
    if goal == PERFECT:
        goal, outlook = "win", outlook._replace(tactics=[PERFECT] * len(outlook.fight.lineup.sides))
    who = asked.who if asked else NOBODY
    dialogue.take_time(lambda progress: Hint(outlook.advise(goal=goal, who=who, progress=progress)))


def _rule(dialogue: Dialogue, rest: str) -> None:
    dialogue.tell(RulesFound(find_rules([dialogue.chair.rules], rest)))


def _roster(dialogue: Dialogue, rest: str) -> None:
    table = dialogue.table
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
    dialogue.tell(Remark(done, "help"))
    how = Message("For their next fight: secha play {name} --vs FOES", name=f'"{roster.name}"')
    dialogue.tell(Remark(how, "quiet"))


def _name(dialogue: Dialogue, rest: str) -> None:
    table = dialogue.table
    saved.name_fight(table.path, rest)
    table.refresh()
    named = Message("Fight {number} is now “{name}”", number=table.number, name=table.title)
    dialogue.tell(Remark(named))


def _quit(dialogue: Dialogue, _: str) -> None:
    dialogue.finished = True


COMMANDS = (
    Command(
        ("board", "поле", "доска", "b"),
        Message("[WHO]"),
        Message("the board, or each of some fighters"),
        _board,
        for_players=True,
    ),
    Command(
        ("options", "варианты", "menu", "меню"),
        Message("[WORDS]"),
        Message("every action, and why the others are forbidden"),
        _options,
        for_players=True,
    ),
    Command(("odds", "шансы"), "", Message("the odds from here"), _odds),
    Command(
        ("hint", "совет", "подсказка"),
        Message("[survive|perfect]"),
        Message("the best move"),
        _hint,
    ),
    Command(
        ("log", "журнал"),
        "[N]",
        Message("the last lines of the log"),
        _log,
        for_players=True,
    ),
    Command(
        ("rule", "правило"),
        Message("[ID|WORDS]"),
        Message("the text of a rule"),
        _rule,
        for_players=True,
    ),
    Command(
        ("roster", "отряд"),
        Message("[SIDE:] NAME"),
        Message("keep a side's survivors for the next fight"),
        _roster,
    ),
    Command(("name", "назвать"), Sense("prompt", "NAME"), Message("name this fight"), _name),
    Command(QUIT, "", Message("leave; everything is saved"), _quit),
)
