"""Telling a command from an order, and carrying a line out."""

import re

from secha.core.errors import SechaError
from secha.core.messages import Message, Text, say
from secha.core.names import fold
from secha.core.views import Line
from secha.session.typed.commands.adventuring import minding_the_rest
from secha.session.typed.commands.helping import commands_of
from secha.session.typed.dialogue import Command, Dialogue
from secha.session.typed.orders import obey
from secha.session.typed.phrases import ITEM, STYLE, TARGET, VERB, matching, vocabulary
from secha.session.typed.replies import Told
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

_AS_GAME_MASTER = re.compile(r"/\s*|(?:gm|ведущий)\s+", re.I)
_ANSWERS = (*YES, *NO, *EVERYONE, "else", "something", "иное", "другое")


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
            cause = Message("“{command}” takes nothing after it", command=command.word)
            raise MalformedError(cause)
        with minding_the_rest(dialogue):
            lines = command.run(dialogue, rest) or []
    if lines:
        dialogue.tell(Told(lines))


def completions(dialogue: Dialogue, before: str) -> list[str]:
    """What may be typed after these words, in the user's language."""
    rules, sight = dialogue.chair.rules, dialogue.chair.sight
    names = [say(figure.name) for figure in sight.figures.values()]
    sides = [say(name) for name in sight.sides.values()]
    opening = fold(before).partition(" ")[0]
    if command := next((c for c in commands_of(rules) if opening in c.typed), None):
        parameters = command.override.parameters if command.override else ()
        options = (word for one in parameters for word in (one.options or {}).values())
        return [*(usual(word.typed) for word in options), *names, *sides]
    offered = [] if before else [command.word for command in commands_of(rules)]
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
    meanings = [*(one.word for one in begun), *(() if forced else _orders(dialogue, line))]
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
