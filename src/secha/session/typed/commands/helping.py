"""Every command, and `help`, which lists them."""

from collections.abc import Sequence

from secha.core.messages import Message, Sense, Text, joined
from secha.core.protocol import RuleSet
from secha.session.typed.commands import adventuring, looking, mastering, playing
from secha.session.typed.dialogue import Command, Dialogue
from secha.session.typed.overrides import value_hints
from secha.session.typed.replies import Help
from secha.session.typed.words import EVERYONE, pick

_AT_A_KEYBOARD: list[tuple[Text, Text]] = [
    ("Enter", Message("the suggested action; or the program rolls; or play goes on")),
    (Message("2, or 2 rat 3"), Message("a row of the menu, or that row at another target")),
]
_ANSWERING: list[tuple[Text, Text]] = [
    (Message("attack rat 2 knife"), Message("a phrase; leave out or shorten what you like")),
    (Message("WHO: PHRASE"), Message("for another fighter, or a group: all, rats, rat 1-3")),
    (Sense("prompt", "all"), Message("everyone does as suggested")),
    (Message("else [TEXT]"), Message("spend the action on something else")),
    (Message("4 5, or 9"), Message("real dice: their faces, or the total")),
]


def commands_of(rules: RuleSet) -> list[Command]:
    return [command for _, group in _sections(rules) for command in group]


def _sections(rules: RuleSet) -> list[tuple[Text, Sequence[Command]]]:
    return [
        (Message("Running the fight"), playing.commands(rules)),
        (Message("Above the rules"), [*mastering.of_the_rules(rules), *mastering.COMMANDS]),
        (Message("In an adventure"), adventuring.COMMANDS),
        (Message("Looking and leaving"), [_HELP, *looking.COMMANDS]),
    ]


def _help(dialogue: Dialogue, rest: str) -> None:
    """The game master's commands would fill five screens, so at first he gets only their names."""
    chair = dialogue.chair
    commands = {command.typed: command for command in commands_of(chair.rules)}
    wanted = pick(rest, {typed: typed for typed in (*commands, EVERYONE)}) if rest else ()
    if command := commands.get(wanted):
        also = Message("Also typed: {words}", words=joined(command.typed))
        hints = value_hints(command.override) if command.override else []
        dialogue.tell(Help("", [_row(command)], [also, *hints]))
        return
    dialogue.tell(Help(Message("Answering"), _AT_A_KEYBOARD * dialogue.at_a_keyboard + _ANSWERING))
    sections = _sections(chair.rules)
    if chair.master and not wanted:
        names = [(title, joined(one.word for one in group)) for title, group in sections]
        more = Message("“help COMMAND” explains one, and “help all” every one.")
        dialogue.tell(Help(Message("Commands"), names, [more]))
        return
    for title, group in sections:
        if rows := [_row(one) for one in group if chair.master or one.for_players]:
            dialogue.tell(Help(title, rows))


def _row(command: Command) -> tuple[Text, Text]:
    return joined([command.word, command.arguments], " "), command.help


_HELP = Command(
    ("help", "помощь", "справка", "h"), Message("[COMMAND]"), Message("this list"), _help, True
)
