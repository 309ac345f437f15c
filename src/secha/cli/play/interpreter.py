"""Telling a command from an order, and carrying a line out."""

import re
from collections.abc import Iterable

from secha.cli.output import show
from secha.cli.play import looking, mastering, running
from secha.cli.play.command import Command
from secha.cli.play.log import show_log
from secha.cli.play.orders import obey, open_choices
from secha.cli.play.overrides import value_hints
from secha.cli.play.people import People
from secha.cli.play.phrases import ITEM, STYLE, TARGET, VERB, matching, vocabulary
from secha.cli.play.session import Session
from secha.cli.play.words import (
    EVERYONE,
    NO,
    WHOLE,
    YES,
    MalformedError,
    ambiguous,
    fit,
    not_understood,
    usual,
    words_of,
)
from secha.cli.play.wrapping import show_wrapped
from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import fold
from secha.core.protocol import RuleSet
from secha.core.views import Line
from secha.table.asked import StaleError
from secha.text.translation import say

_AS_GAME_MASTER = re.compile(r"/\s*|(?:gm|ведущий)\s+", re.I)
_ANSWERS = (*YES, *NO, *EVERYONE, "else", "something", "иное", "другое")
_COLUMN = 26


def carry_out(session: Session, line: str) -> None:
    """One line is at most one input. If it raises `SechaError`, nothing has changed."""
    line = line.strip()
    forced = _AS_GAME_MASTER.match(line)
    line = "help" if line == "?" else line[forced.end() if forced else 0 :]
    found = _command(session, line, bool(forced))
    try:
        if found is None:
            show_log(_order(session, line))
        else:
            command, rest = found
            if rest and not command.arguments:
                raise MalformedError(
                    Message("“{command}” takes nothing after it", command=_word(command))
                )
            show_log(command.run(session, rest) or [])
    except StaleError:
        session.recall()
        raise


def commands_of(rules: RuleSet) -> list[Command]:
    return [command for _, group in _sections(rules) for command in group]


def completions(session: Session, before: str) -> list[str]:
    """What may be typed after these words, in the user's language."""
    table = session.table
    names = [say(table.fight.lineup.name(who)) for who in table.fighters()]
    sides = [say(table.fight.lineup.side_name(n)) for n in range(len(table.fight.lineup.sides))]
    opening = fold(before).partition(" ")[0]
    if command := next((c for c in commands_of(table.rules) if opening in c.typed), None):
        overrides = (o for o in table.rules.overrides if o.word.typed == command.typed)
        options = (w for o in overrides for p in o.parameters for w in (p.options or {}).values())
        return [*(usual(word.typed) for word in options), *names, *sides]
    offered = [] if before else [_word(command) for command in commands_of(table.rules)]
    for asked in open_choices(table)[:1]:
        typed = words_of(before)
        actions = matching(asked, typed, asked.legal) if typed else asked.legal
        parts = vocabulary(asked, actions or asked.legal)
        wanted = (STYLE, ITEM, TARGET) if typed and actions else (VERB,)
        offered[:0] = [usual(w) for w, part in parts.items() if part in wanted]
    return list(dict.fromkeys(offered))


def _order(session: Session, line: str) -> list[Line]:
    try:
        return obey(session.table, line, session.menu)
    except SechaError as error:
        first = "".join(line.split()[:1])
        if first.isalpha() and _fit_as_order(session, first) is None:
            verbs = (typed for word in session.table.rules.words.values() for typed in word.typed)
            commands = (typed for c in commands_of(session.table.rules) for typed in c.typed)
            raise not_understood(first, [*verbs, *commands]) from error
        raise


def _command(session: Session, line: str, forced: bool) -> tuple[Command, str] | None:
    """The command that the line begins with, and the rest; None if it is rather an order."""
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    commands = commands_of(session.table.rules)
    spelt = [(len(typed.split()), fold(typed), c) for c in commands for typed in c.typed]
    for length, typed, command in sorted(spelt, key=lambda one: -one[0]):
        words = line.split(maxsplit=length)
        if fold(" ".join(words[:length])) == typed:
            is_order = not forced and _is_whole_order(session, line)
            return None if is_order else (command, "".join(words[length:]))
    start = fold(first)
    begun = [c for c in commands if start and any(t.startswith(start) for t in c.typed)]
    begun = [command for command in begun if command.arguments or not rest] or begun
    if forced and not begun:
        raise not_understood(first, [typed for _, typed, _ in spelt])
    as_order = None if forced or not begun else _fit_as_order(session, first)
    if not begun or as_order == WHOLE or (as_order is not None and rest and _orders(session, line)):
        return None
    meanings = [*map(_word, begun), *(() if forced else _orders(session, line))]
    if len(meanings) > 1:
        raise ambiguous(first, meanings)
    return begun[0], rest


def _orders(session: Session, line: str) -> list[Text]:
    """The legal actions that the line may stand for, one for each verb."""
    for asked in open_choices(session.table)[:1]:
        by_verb = {a.verb: a for a in reversed(matching(asked, words_of(line), asked.legal))}
        return [asked.rules.describe(action, asked.fight) for action in by_verb.values()]
    return []


def _is_whole_order(session: Session, line: str) -> bool:
    """A word that is both a command and a verb of the rules is the verb, if the line fits it."""
    first = words_of(line)[:1]
    verbs = (word.typed for word in session.table.rules.words.values())
    if not any(words_of(typed)[:1] == first for spellings in verbs for typed in spellings):
        return False
    return any(matching(asked, words_of(line)) for asked in open_choices(session.table)[:1])


def _fit_as_order(session: Session, first: str) -> int | None:
    """How well a word would begin an order."""
    table, typed = session.table, words_of(first)[:1]
    known = [*_ANSWERS, *People(table.fight).spellings()]
    known += (spelling for word in table.rules.words.values() for spelling in word.typed)
    for asked in open_choices(table)[:1]:
        known += (spelling for part in vocabulary(asked, asked.options) for spelling in part)
    return fit(typed, (word for spelling in known for word in words_of(spelling)))


def _word(command: Command) -> str:
    return usual(command.typed)


def _sections(rules: RuleSet) -> list[tuple[Text, Iterable[Command]]]:
    helping = Command(
        ("help", "помощь", "справка", "h"), Message("[COMMAND]"), Message("this list"), _help
    )
    return [
        (Message("Running the fight"), running.commands(rules)),
        (Message("Above the rules"), [*mastering.of_the_rules(rules), *mastering.COMMANDS]),
        (Message("Looking and leaving"), [helping, *looking.COMMANDS]),
    ]


def _help(session: Session, rest: str) -> None:
    rules = session.table.rules
    if rest:
        found = _command(session, rest, forced=True)
        assert found
        _help_row(joined([_word(found[0]), found[0].arguments], " "), found[0].help)
        show_wrapped(f"  {say(Message('Also typed: {words}', words=joined(found[0].typed)))}", 4)
        for override in (o for o in rules.overrides if o.word.typed == found[0].typed):
            for listed in value_hints(override):
                show_wrapped(f"  {say(listed)}", 4)
        return
    show(Message("Answering"), "bold")
    _help_row("Enter", Message("the suggested action; or the program rolls; or play goes on"))
    _help_row(Message("2, or 2 rat 3"), Message("a row of the menu, or that row at another target"))
    _help_row(
        Message("attack rat 2 knife"), Message("a phrase; leave out or shorten what you like")
    )
    _help_row(
        Message("WHO: PHRASE"), Message("for another fighter, or a group: all, rats, rat 1-3")
    )
    _help_row(Sense("prompt", "all"), Message("everyone does as suggested"))
    _help_row(Message("else [TEXT]"), Message("spend the action on something else"))
    _help_row(Message("4 5, or 9"), Message("real dice: their faces, or the total"))
    for title, commands in _sections(rules):
        show(title, "bold")
        for command in commands:
            _help_row(joined([_word(command), command.arguments], " "), command.help)


def _lowered(letter: re.Match[str]) -> str:
    return letter[0].lower()


def _help_row(typed: Text, meaning: Text) -> None:
    left, right = f"  {say(typed)}  ", say(meaning).removesuffix(".")
    if len(left) > _COLUMN:
        show_wrapped(left, 4)
        left = ""
    show_wrapped(left.ljust(_COLUMN) + re.sub(r"^\w(?=[^\W\d]| )", _lowered, right), _COLUMN)
