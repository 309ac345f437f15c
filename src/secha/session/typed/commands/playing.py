"""Commands that move the fight: rounds, undo, standing answers, seats."""

from secha.analysis.assumptions import tactic_word
from secha.analysis.tactics import DEFAULT, tactic_names
from secha.core.errors import SechaError
from secha.core.messages import Message, joined, say
from secha.core.protocol import RuleSet
from secha.core.views import Line
from secha.session.typed.commands.adventuring import between_scenes, next_scene, undo_on_the_way
from secha.session.typed.dialogue import Command, Dialogue, count_in
from secha.session.typed.people import Named
from secha.session.typed.replies import Told, Undone
from secha.session.typed.words import EVERYONE, MalformedError, Words, pick, usual, words_of
from secha.table.seating import PERSON

_PERSON = (PERSON, "me", "human", "человек", "я", "игрок")
_ANY_TACTIC = ("tactic", "program", "auto", "тактика", "программа", "авто")
_REAL = ("real", "typed", "hand", "свои", "настоящие", "вручную")
_PROGRAM = ("program", "auto", "программа", "авто")


def _auto(dialogue: Dialogue, rest: str) -> None:
    table = dialogue.table
    for _ in range(count_in(rest)):
        dialogue.tell(Told(table.auto(table.revision)))
        if table.fight.is_over():
            break


def _undo(dialogue: Dialogue, rest: str) -> None:
    table, before = dialogue.table, dialogue.table.position
    if not undo_on_the_way(dialogue, count_in(rest)):
        lines = table.undo(count_in(rest), table.revision)
        dialogue.tell(Undone(before - table.position, lines))


def _next(dialogue: Dialogue, rest: str) -> None:
    if between_scenes(dialogue.table):
        next_scene(dialogue, rest)
    elif lines := dialogue.table.begin_round(seen=dialogue.table.revision):
        dialogue.tell(Told(lines))


def _standing(dialogue: Dialogue, rest: str, take: bool) -> list[Line]:
    chair = dialogue.chair
    if not chair.questions:
        raise SechaError(Message("only an interrupt can have a standing answer"))
    if rest and pick(rest, {True: EVERYONE}):
        return dialogue.table.stand_by(chair.questions[0].ticket, take, whole_side=True)
    return chair.stand_by(chair.questions[0].ticket, take)


def _ask(dialogue: Dialogue, rest: str) -> list[Line]:
    chair = dialogue.chair
    everyone = dialogue.table.fighters() if chair.master else chair.own
    return chair.ask_again(dialogue.people.some(rest).fighters if rest else everyone)


def _whom_and_what(dialogue: Dialogue, rest: str, known: dict[str, Words]) -> tuple[Named, str]:
    """`WHO WORD`. With nobody named, it is for the sides that people play."""
    table = dialogue.table
    whom, _, word = rest.replace(":", " ").strip().rpartition(" ")
    if not words_of(word):
        choices = joined(map(usual, known.values()))
        raise MalformedError(Message("choose one of: {known}", known=choices))
    meaning = pick(word, known)
    if whom:
        return dialogue.people.some(whom, sides_first=True), meaning
    seats = table.moment.seating.sides
    sides = tuple(side for side, seat in enumerate(seats) if seat.by_person) or (0,)
    return Named(0, (), sides), meaning


def tactic_spellings(name: str) -> Words:
    return (name, *words_of(say(tactic_word(name), "ru"))[:1])


def _player(dialogue: Dialogue, rest: str) -> list[Line]:
    known: dict[str, Words] = {PERSON: _PERSON}
    known |= {name: tactic_spellings(name) for name in tactic_names(dialogue.table.rules)}
    known[DEFAULT] += _ANY_TACTIC
    named, player = _whom_and_what(dialogue, rest, known)
    return dialogue.chair.session.set_player(
        player, named.sides, named.apart(dialogue.table.fight.lineup)
    )


def _dice(dialogue: Dialogue, rest: str) -> list[Line]:
    holders: dict[str, Words] = {"real": _REAL, "program": _PROGRAM}
    if not dialogue.chair.master:
        dialogue.chair.roll_real_dice(pick(rest, holders) == "real")
        return []
    named, holder = _whom_and_what(dialogue, rest, holders)
    return dialogue.table.set_dice(
        holder == "real", named.sides, named.apart(dialogue.table.fight.lineup)
    )


def commands(rules: RuleSet) -> list[Command]:
    rounds = say(rules.rounds_word).lower()
    playing = Message("the tactics play N {rounds} for everybody; by default one", rounds=rounds)
    return [Command(("auto", "авто"), "[N]", playing, _auto), *_COMMANDS]


_COMMANDS = (
    Command(
        ("finish", "доиграть"),
        "",
        Message("the tactics play the rest of the fight"),
        lambda dialogue, _: dialogue.table.finish(dialogue.table.revision),
    ),
    Command(
        ("next", "дальше", "далее"),
        "",
        Message("go on from a pause, or to the next scene"),
        _next,
    ),
    Command(("undo", "отменить", "отмена", "u"), "[N]", Message("take back the last input"), _undo),
    Command(
        ("redo", "вернуть"),
        "[N]",
        Message("bring it back, with the same dice"),
        lambda dialogue, rest: dialogue.table.redo(count_in(rest), dialogue.table.revision),
    ),
    Command(
        ("reroll", "перебросить"),
        "",
        Message("make the last input, or the one just undone, with new dice"),
        lambda dialogue, _: dialogue.table.reroll(dialogue.table.revision),
    ),
    Command(
        ("always", "всегда"),
        Message("[all]"),
        Message("take this interrupt from now on; with “all”, for his whole side"),
        lambda dialogue, rest: _standing(dialogue, rest, True),
        for_players=True,
    ),
    Command(
        ("never", "никогда"),
        Message("[all]"),
        Message("decline it from now on"),
        lambda dialogue, rest: _standing(dialogue, rest, False),
        for_players=True,
    ),
    Command(
        ("ask", "спрашивать"),
        Message("[WHO]"),
        Message("ask about interrupts again"),
        _ask,
        for_players=True,
    ),
    Command(
        ("player", "играет"),
        Message("[WHO] person|TACTIC"),
        Message("hand a side or a fighter to a person or a tactic"),
        _player,
    ),
    Command(
        ("dice", "кубики"),
        Message("[WHO] real|program"),
        Message("type their dice in, or have them rolled"),
        _dice,
        for_players=True,
    ),
)
