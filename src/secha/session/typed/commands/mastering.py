"""Commands by which the game master stands above the rules."""

import re

from secha.core.actions import NOBODY
from secha.core.errors import SechaError
from secha.core.fight import DRAW, UNDECIDED
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.schema import split_count
from secha.core.views import Line, Override
from secha.formats.quick import read_side
from secha.session.typed.dialogue import Command, Dialogue
from secha.session.typed.overrides import read_uses, usage
from secha.session.typed.replies import Caution, Remark
from secha.session.typed.words import WHOLE, MalformedError, Words, best_fits, pick, words_of
from secha.table import effects
from secha.table.inputs.amending import overrides_of
from secha.table.table import Table
from secha.text.hordes import kind_of

_HIDDEN = re.compile(r"(?:hidden|secret(?:ly)?|скрыто|тайно|скрытно)\s+", re.I)
_AGAIN = ("again", "снова", "еще")
_RENAMING = re.compile(r"\s*(?:=|→|->|:)\s*|\s+(?:to|в)\s+", re.I)


def _secretly(rest: str) -> tuple[bool, str]:
    marked = _HIDDEN.match(rest)
    return bool(marked), rest[marked.end() if marked else 0 :]


def _add(dialogue: Dialogue, rest: str) -> list[Line]:
    table = dialogue.table
    hidden, rest = _secretly(rest)
    if not rest:
        raise MalformedError(
            Message("say who comes: a name from the catalogue, notation or a stat block")
        )
    side, text = _side_and_rest(dialogue, rest)
    entries, warnings = _arrivals(table, text)
    lines = table.reinforce(
        _likeliest_side(table, entries) if side is None else side, entries, hidden
    )
    for warning in warnings:
        dialogue.tell(Caution(Message("Warning: {warning}", warning=warning)))
    return lines


def _side_and_rest(dialogue: Dialogue, rest: str) -> tuple[int | None, str]:
    """A side comes first: before a colon, or by its whole name if no fighter has that name."""
    people = dialogue.people
    before, colon, after = rest.partition(":")
    if colon and not before[-1:].isdigit() and (side := people.side(words_of(before))):
        return side[1], after.strip()
    for gap in list(re.finditer(r":?\s+", rest))[:8]:
        typed = words_of(rest[: gap.start()])
        side, named = people.side(typed), people.find(typed)
        if side and side[0] == WHOLE and (":" in gap[0] or (named and named.sides)):
            return side[1], rest[gap.end() :]
    return None, rest


def _arrivals(table: Table, text: str) -> tuple[list[Json], list[Text]]:
    """More of a kind that is in the fight already; or else whatever a quick fight can read."""
    name, count = split_count(text)
    kinds = {Name.of(entry): entry for entry in table.fight.lineup.entries}
    fit, found = best_fits(words_of(name), {kind: kind.spellings() for kind in kinds})
    kin = [kinds[kind] | {"count": count, "hidden": False} for kind in found if count]
    if kin and fit == WHOLE:
        return kin[:1], []
    try:
        return read_side(text, True, table.rules.name)
    except SechaError:
        if len(kin) == 1:  # named in part, or in the plural
            return kin, []
        raise


def _likeliest_side(table: Table, entries: list[Json]) -> int:
    """The one that has most of their kin; of equals, the last."""
    lineup = table.fight.lineup
    kin = [m.side for m in lineup.members if Name.of(entries[0]).answers_to(kind_of(m.name))]
    return max(reversed(range(len(lineup.sides))), key=kin.count)


def _rename(dialogue: Dialogue, rest: str) -> list[Line]:
    people = dialogue.people
    gaps = list(_RENAMING.finditer(rest))[:1] or list(re.finditer(r"\s+", rest))[:8]
    if not gaps:
        raise MalformedError(Message("Type: {usage}", usage=Message("rename WHO = NAME")))
    named = (gap for gap in reversed(gaps) if people.find(words_of(rest[: gap.start()])))
    gap = next(named, gaps[0])
    return dialogue.table.rename(people.one(rest[: gap.start()]), rest[gap.end() :])


def _roll(dialogue: Dialogue, rest: str) -> list[Line]:
    secret, expression = _secretly(rest)
    return dialogue.table.roll(expression, secret)


def _note(dialogue: Dialogue, rest: str) -> list[Line]:
    before, colon, after = rest.partition(":")
    named = dialogue.people.find(words_of(before)) if colon else None
    if named and len(named.fighters) == 1 and not named.sides:
        return dialogue.table.note(after, named.fighters[0])
    return dialogue.table.note(rest)


def _end(dialogue: Dialogue, rest: str) -> list[Line]:
    lineup, named = dialogue.table.fight.lineup, dialogue.people.side(words_of(rest))
    results: dict[int, Words] = {DRAW: ("draw", "ничья"), UNDECIDED: ("undecided", "без исхода")}
    results |= {n: tuple(lineup.side_name(n).spellings()) for n in range(len(lineup.sides))}
    if named and named[0] == WHOLE:
        return dialogue.table.end(named[1])
    return dialogue.table.end(pick(rest, results) if rest else None)


def _keep(dialogue: Dialogue, rest: str) -> None:
    for warning in effects.keep(dialogue.table, effects.latest(dialogue.table), rest):
        dialogue.tell(Caution(Message("Warning: {warning}", warning=warning)))
    dialogue.tell(Remark(Message("It is in your catalogue now."), "help"))


def of_the_rules(rules: RuleSet) -> list[Command]:
    def command(override: Override) -> Command:
        def run(dialogue: Dialogue, rest: str) -> list[Line]:
            table, uses = dialogue.table, read_uses(override, rest, dialogue.people)
            if fold(str(uses[0].get("effect"))) in _AGAIN:
                uses = [use | {"effect": effects.latest(table)} for use in uses]
            return table.override(override.name, *uses, sparing=bool(override.amend and uses[1:]))

        return Command(override.word.typed, usage(override), override.help, run, override=override)

    return [command(override) for override in overrides_of(rules)]


COMMANDS = (
    Command(
        ("add", "reinforce", "подкрепление", "добавить"),
        Message("[hidden] [SIDE:] FIGHTERS"),
        Message("bring in fighters by name, notation, stat block, roster or file"),
        _add,
    ),
    Command(
        ("remove", "убрать", "удалить"),
        Sense("prompt", "WHO"),
        Message("take fighters out of the fight"),
        lambda dialogue, rest: dialogue.table.remove(dialogue.people.some(rest).fighters),
    ),
    Command(
        ("rename", "переименовать"),
        Message("WHO = NAME"),
        Message("give a fighter another name"),
        _rename,
    ),
    Command(
        ("hide", "скрыть", "спрятать"),
        Sense("prompt", "WHO"),
        Message("keep fighters off the players' screens and log"),
        lambda dialogue, rest: dialogue.table.hide(dialogue.people.some(rest).fighters),
    ),
    Command(
        ("reveal", "раскрыть"),
        Sense("prompt", "WHO"),
        Message("show them again"),
        lambda dialogue, rest: dialogue.table.hide(dialogue.people.some(rest).fighters, False),
    ),
    Command(
        ("keep", "запомнить"),
        Message("[NAME]"),
        Message("keep the last effect in your catalogue"),
        _keep,
    ),
    Command(
        ("roll", "бросок", "бросить"),
        Message("[secret] DICE"),
        Message("roll any dice, such as 2d6+1"),
        _roll,
    ),
    Command(
        ("note", "заметка"), Message("[WHO:] TEXT"), Message("a note that only you see"), _note
    ),
    Command(
        ("say", "сказать"),
        Sense("prompt", "TEXT"),
        Message("a line in the log that the players see too"),
        lambda dialogue, rest: dialogue.table.note(rest, NOBODY, secret=False),
    ),
    Command(
        ("end", "закончить", "конец"),
        Message("[SIDE|draw]"),
        Message("end the fight, with this winner"),
        _end,
    ),
    Command(
        ("play on", "continue", "продолжить"),
        "",
        Message("go on with a fight that is over"),
        lambda dialogue, _: dialogue.table.play_on(),
    ),
)
