"""Telling a command from an order, and carrying a line out."""

import re
from collections.abc import Iterable

from secha.core.errors import SechaError
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import fold
from secha.core.protocol import RuleSet
from secha.core.views import Line
from secha.session.typed.commands import adventuring, looking, mastering, playing
from secha.session.typed.dialogue import Command, Dialogue
from secha.session.typed.orders import obey
from secha.session.typed.overrides import value_hints
from secha.session.typed.phrases import ITEM, STYLE, TARGET, VERB, matching, vocabulary
from secha.session.typed.replies import Help, Told
from secha.session.typed.words import (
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
from secha.table.inputs.amending import overrides_of

_AS_GAME_MASTER = re.compile(r"/\s*|(?:gm|ведущий)\s+", re.I)
_ANSWERS = (*YES, *NO, *EVERYONE, "else", "something", "иное", "другое")
_ANSWERING: list[tuple[Text, Text]] = [
    ("Enter", Message("the suggested action; or the program rolls; or play goes on")),
    (Message("2, or 2 rat 3"), Message("a row of the menu, or that row at another target")),
    (Message("attack rat 2 knife"), Message("a phrase; leave out or shorten what you like")),
    (Message("WHO: PHRASE"), Message("for another fighter, or a group: all, rats, rat 1-3")),
    (Sense("prompt", "all"), Message("everyone does as suggested")),
    (Message("else [TEXT]"), Message("spend the action on something else")),
    (Message("4 5, or 9"), Message("real dice: their faces, or the total")),
]


def carry_out(dialogue: Dialogue, line: str) -> None:
    """One line is at most one input. If it raises `SechaError`, nothing has changed."""
    line = line.strip()
    forced = _AS_GAME_MASTER.match(line)
    line = "help" if line == "?" else line[forced.end() if forced else 0 :]
    found = _command(dialogue, line, bool(forced))
    if found is None:
        lines = _order(dialogue, line)
    else:
        command, rest = found
        if rest and not command.arguments:
            cause = Message("“{command}” takes nothing after it", command=_word(command))
            raise MalformedError(cause)
        lines = command.run(dialogue, rest) or []
    if lines:
        dialogue.tell(Told(lines))


def commands_of(rules: RuleSet) -> list[Command]:
    return [command for _, group in _sections(rules) for command in group]


def completions(dialogue: Dialogue, before: str) -> list[str]:
    """What may be typed after these words, in the user's language."""
    rules, sight = dialogue.chair.rules, dialogue.chair.sight
    names = [say(figure.name) for figure in sight.figures.values()]
    sides = [say(name) for name in sight.sides.values()]
    opening = fold(before).partition(" ")[0]
    if command := next((c for c in commands_of(rules) if opening in c.typed), None):
        overrides = (o for o in overrides_of(rules) if o.word.typed == command.typed)
        options = (w for o in overrides for p in o.parameters for w in (p.options or {}).values())
        return [*(usual(word.typed) for word in options), *names, *sides]
    offered = [] if before else [_word(command) for command in commands_of(rules)]
    for asked in dialogue.choices[:1]:
        typed = words_of(before)
        actions = matching(asked, typed, asked.legal) if typed else asked.legal
        parts = vocabulary(asked, actions or asked.legal)
        wanted = (STYLE, ITEM, TARGET) if typed and actions else (VERB,)
        offered[:0] = [usual(w) for w, part in parts.items() if part in wanted]
    return list(dict.fromkeys(offered))


def _order(dialogue: Dialogue, line: str) -> list[Line]:
    try:
        return obey(dialogue, line)
    except SechaError as error:
        first = "".join(line.split()[:1])
        if first.isalpha() and _fit_as_order(dialogue, first) is None:
            verbs = (typed for word in dialogue.chair.rules.words.values() for typed in word.typed)
            commands = (typed for c in commands_of(dialogue.chair.rules) for typed in c.typed)
            raise not_understood(first, [*verbs, *commands]) from error
        raise


def _command(dialogue: Dialogue, line: str, forced: bool) -> tuple[Command, str] | None:
    """The command that the line begins with, and the rest; None if it is rather an order."""
    first, rest = [*line.split(maxsplit=1), "", ""][:2]
    commands = commands_of(dialogue.chair.rules)
    spelt = [(len(typed.split()), fold(typed), c) for c in commands for typed in c.typed]
    for length, typed, command in sorted(spelt, key=lambda one: -one[0]):
        words = line.split(maxsplit=length)
        if fold(" ".join(words[:length])) == typed:
            is_order = not forced and _is_whole_order(dialogue, line)
            return None if is_order else (command, "".join(words[length:]))
    start = fold(first)
    begun = [c for c in commands if start and any(t.startswith(start) for t in c.typed)]
    begun = [command for command in begun if command.arguments or not rest] or begun
    if forced and not begun:
        raise not_understood(first, [typed for _, typed, _ in spelt])
    as_order = None if forced or not begun else _fit_as_order(dialogue, first)
    if (
        not begun
        or as_order == WHOLE
        or (as_order is not None and rest and _orders(dialogue, line))
    ):
        return None
    meanings = [*map(_word, begun), *(() if forced else _orders(dialogue, line))]
    if len(meanings) > 1:
        raise ambiguous(first, meanings)
    return begun[0], rest


def _orders(dialogue: Dialogue, line: str) -> list[Text]:
    """The legal actions that the line may stand for, one for each verb."""
    for asked in dialogue.choices[:1]:
        by_verb = {a.verb: a for a in reversed(matching(asked, words_of(line), asked.legal))}
        return [asked.describe(action) for action in by_verb.values()]
    return []


def _is_whole_order(dialogue: Dialogue, line: str) -> bool:
    """A word that is both a command and a verb of the rules is the verb, if the line fits it."""
    first = words_of(line)[:1]
    verbs = (word.typed for word in dialogue.chair.rules.words.values())
    if not any(words_of(typed)[:1] == first for spellings in verbs for typed in spellings):
        return False
    return any(matching(asked, words_of(line)) for asked in dialogue.choices[:1])


def _fit_as_order(dialogue: Dialogue, first: str) -> int | None:
    """How well a word would begin an order."""
    rules, typed = dialogue.chair.rules, words_of(first)[:1]
    known = [*_ANSWERS, *dialogue.people.spellings()]
    known += (spelling for word in rules.words.values() for spelling in word.typed)
    for asked in dialogue.choices[:1]:
        known += (spelling for part in vocabulary(asked, asked.options) for spelling in part)
    return fit(typed, (word for spelling in known for word in words_of(spelling)))


def _word(command: Command) -> str:
    return usual(command.typed)


def _sections(rules: RuleSet) -> list[tuple[Text, Iterable[Command]]]:
    helping = Command(
        ("help", "помощь", "справка", "h"), Message("[COMMAND]"), Message("this list"), _help, True
    )
    return [
        (Message("Running the fight"), playing.commands(rules)),
        (Message("Above the rules"), [*mastering.of_the_rules(rules), *mastering.COMMANDS]),
        (Message("In an adventure"), adventuring.COMMANDS),
        (Message("Looking and leaving"), [helping, *looking.COMMANDS]),
    ]


def _help(dialogue: Dialogue, rest: str) -> None:
    chair = dialogue.chair
    if rest:
        found = _command(dialogue, rest, forced=True)
        assert found
        command = found[0]
        overrides = (o for o in overrides_of(chair.rules) if o.word.typed == command.typed)
        also = Message("Also typed: {words}", words=joined(command.typed))
        hints = [hint for override in overrides for hint in value_hints(override)]
        dialogue.tell(Help("", [_help_row(command)], [also, *hints]))
        return
    dialogue.tell(Help(Message("Answering"), _ANSWERING))
    for title, commands in _sections(chair.rules):
        if rows := [_help_row(one) for one in commands if chair.master or one.for_players]:
            dialogue.tell(Help(title, rows))


def _help_row(command: Command) -> tuple[Text, Text]:
    return joined([_word(command), command.arguments], " "), command.help
