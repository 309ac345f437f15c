"""A line that answers the open question: dice, a menu's number, a phrase, a group order."""

import re
from collections.abc import Collection

from secha.core.actions import DECLINE, Action
from secha.core.errors import SechaError
from secha.core.messages import Message, Text, joined
from secha.core.questions import read_faces
from secha.core.views import Line
from secha.session.chair import Chair
from secha.session.menu import Row
from secha.session.typed.commands.adventuring import ways_on
from secha.session.typed.dialogue import Dialogue
from secha.session.typed.people import Named
from secha.session.typed.phrases import matching, resolve, resolve_each
from secha.session.typed.replies import Caution
from secha.session.typed.words import (
    NO,
    WHOLE,
    YES,
    MalformedError,
    Words,
    not_understood,
    number_of,
    words_of,
)
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.inputs.tactics import StandingAnswer
from secha.table.table import Table

_SOMETHING_ELSE = re.compile(r"\s*(?:something else|else|иное|другое)\b[\s:]*", re.I)
_LONGEST_SUBJECT = 8


def obey(dialogue: Dialogue, line: str) -> list[Line]:
    """Make the input that the line stands for."""
    chair = dialogue.chair
    if chair.sight.fight.is_over() and not chair.questions:
        raise SechaError(ways_on(chair.table) if chair.master else Message("the fight is over"))
    first = next(iter(chair.questions), None)
    if not (first or chair.declarations or chair.master):
        raise SechaError(Message("nothing is asked of you now"))
    if not line:
        if first:
            return chair.answer({first.ticket: None})
        return dialogue.table.begin_round(seen=dialogue.table.revision)
    if not any(map(str.isalnum, line)):
        raise not_understood(line, ())
    if isinstance(first, AskedRoll) and not any(map(str.isalpha, line)):
        return _typed_dice(chair, read_faces(line))
    choices = dialogue.choices
    if not choices:
        if isinstance(first, AskedRoll):
            cause = Message(
                "type what {dice} shows, or press Enter to have it rolled", dice=first.question.dice
            )
            raise MalformedError(cause)
        raise _not_begun(dialogue.table)
    group, phrase = _subject(dialogue, line, choices)
    if deed := _SOMETHING_ELSE.match(phrase):
        if not group[0].ticket:
            raise _not_begun(dialogue.table)
        return chair.something_else([asked.ticket for asked in group], phrase[deed.end() :])
    actions = _actions(dialogue, group, words_of(phrase), dialogue.menu if first in group else [])
    if group[0].ticket:
        lines = chair.answer({a.ticket: actions[a.who] for a in group if a.who in actions})
        return lines + _as_understood(dialogue, actions)
    table = dialogue.table
    return table.begin_round([action for action in actions.values() if action], table.revision)


def _not_begun(table: Table) -> MalformedError:
    coming = table.rules.round_name(table.fight.round + 1)
    return MalformedError(Message("press Enter to begin it, or type “help”"), coming)


def _as_understood(dialogue: Dialogue, ordered: Collection[int]) -> list[Line]:
    """Declarations that wait for others' are read back, since the log has nothing on them yet."""
    fighters: dict[Text, list[int]] = {}
    for asked in dialogue.chair.declarations:
        if asked.declared and asked.who in ordered:
            told = asked.describe(asked.declared)
            fighters.setdefault(told, []).append(asked.who)
    return [
        Line(joined([dialogue.names(who), told], ": "), "quiet") for told, who in fighters.items()
    ]


def _typed_dice(chair: Chair, numbers: list[int]) -> list[Line]:
    """Several rolls that are open at once, as for initiative, may be typed on one line."""
    rolls = [asked for asked in chair.questions if isinstance(asked, AskedRoll)]
    if 1 < len(numbers) <= len(rolls) and len(rolls[0].question.dice.each_die()) == 1:
        return chair.answer({a.ticket: [n] for a, n in zip(rolls, numbers, strict=False)})
    return chair.answer({rolls[0].ticket: numbers})


def _subject(
    dialogue: Dialogue, line: str, choices: list[AskedChoice]
) -> tuple[list[AskedChoice], str]:
    """Who is ordered, and the rest of the line. With no colon, a part of a name may be a target."""
    people = dialogue.people
    before, colon, after = line.partition(":")
    if colon and (named := people.find(words_of(before))):
        if group := _of(named, choices):
            return group, after
        raise SechaError(
            Message("no choice is open now for {names}", names=dialogue.names(named.fighters))
        )
    typed = line.split()
    for length in range(min(len(typed), _LONGEST_SUBJECT), 0, -1):
        found, rest = people.find(words_of(" ".join(typed[:length]))), " ".join(typed[length:])
        if found is None or number_of(typed[0]) is not None:
            continue
        surely = found.fit == WHOLE and bool(rest or len(found.sides) > 1)
        group = _of(found, choices)
        if group and (surely or (rest and not matching(choices[0], words_of(line)))):
            return group, rest
        break
    return choices[:1], line


def _of(named: Named, choices: list[AskedChoice]) -> list[AskedChoice]:
    """`all` and a side mean those who have not yet declared; others may change their minds."""
    fighters = set(named.fighters)
    group = [asked for asked in choices if asked.who in fighters]
    return [asked for asked in group if not (named.sides and asked.declared)] or group


def _actions(
    dialogue: Dialogue, group: list[AskedChoice], typed: Words, menu: list[Row]
) -> dict[int, Action | None]:
    """Each one's action, None being his suggestion. Those who cannot obey are asked later."""
    if not typed:
        return {asked.who: None if asked.ticket else asked.suggestion for asked in group}
    if menu and (number := number_of(typed[0])) is not None:
        if not 1 <= number <= len(menu):
            raise MalformedError(Message("the menu has numbers 1 to {last}", last=len(menu)))
        row = menu[number - 1]
        model = resolve(group[0], typed[1:], row.kin) if typed[1:] else row.action
        outcomes = {a.who: model if a is group[0] else a.like(model) for a in group}
        return _obeying(dialogue, outcomes, None)
    if len(typed) == 1 and typed[0] in YES + NO:
        options = [group[0].suggestion, *group[0].legal]
        if any(action.verb is DECLINE for action in options):
            return {group[0].who: StandingAnswer.among(options, take=typed[0] in YES)}
    results = list(resolve_each(group, typed))
    faults = [result for result in results if isinstance(result, SechaError)]
    if len(faults) == len(group):
        raise faults[0]
    outcomes = {
        a.who: r if isinstance(r, Action) else None for a, r in zip(group, results, strict=True)
    }
    return _obeying(dialogue, outcomes, faults[0] if faults else None)


def _obeying(
    dialogue: Dialogue, outcomes: dict[int, Action | None], fault: SechaError | None
) -> dict[int, Action | None]:
    if unable := [who for who, action in outcomes.items() if action is None]:
        left = Message("Left without an order: {names}", names=dialogue.names(unable))
        dialogue.tell(Caution(joined([left, fault.message if fault else ""], ". ")))
    return {who: action for who, action in outcomes.items() if action}
