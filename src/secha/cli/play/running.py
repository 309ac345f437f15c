"""Commands that move the fight: rounds, undo, standing answers, seats."""

from secha.analysis.tactics import DEFAULT, tactic_names
from secha.cli.output import show
from secha.cli.play.command import Command, count_in
from secha.cli.play.log import show_log
from secha.cli.play.people import Named, People
from secha.cli.play.session import Session
from secha.cli.play.words import EVERYONE, MalformedError, Words, pick, usual, words_of
from secha.cli.play.wrapping import show_wrapped
from secha.core.errors import SechaError
from secha.core.messages import Message, Plural, joined
from secha.core.protocol import RuleSet
from secha.core.views import Line
from secha.table.seating import PERSON
from secha.text.translation import say

_PERSON = (PERSON, "me", "human", "человек", "я", "игрок")
_ANY_TACTIC = ("tactic", "program", "auto", "тактика", "программа", "авто")
_REAL = ("real", "typed", "hand", "свои", "настоящие", "вручную")
_PROGRAM = ("program", "auto", "программа", "авто")
_MOST_RECALLED = 6


def _auto(session: Session, rest: str) -> None:
    table = session.table
    for _ in range(count_in(rest)):
        show_log(table.auto(table.revision))
        if table.fight.is_over():
            break


def _undo(session: Session, rest: str) -> None:
    table, before = session.table, session.table.position
    lines = table.undo(count_in(rest), table.revision)
    show(Plural("{n} input undone", "{n} inputs undone", before - table.position), "yellow")
    told = [say(line.text) for line in lines]
    if len(told) > _MOST_RECALLED:
        told[1 : 2 - _MOST_RECALLED] = ["…"]
    for text in told:
        show_wrapped(f"  × {text}", 6, "dim")


def _standing(session: Session, rest: str, take: bool) -> list[Line]:
    if not session.table.questions:
        raise SechaError(Message("only an interrupt can have a standing answer"))
    whole_side = bool(rest) and pick(rest, {True: EVERYONE})
    return session.table.stand_by(session.table.questions[0].ticket, take, whole_side)


def _ask(session: Session, rest: str) -> list[Line]:
    table = session.table
    return table.ask_again(People(table.fight).some(rest or EVERYONE[0]).fighters)


def _whom_and_what(session: Session, rest: str, known: dict[str, Words]) -> tuple[Named, str]:
    """`WHO WORD`. With nobody named, it is for the sides that people play."""
    table = session.table
    whom, _, word = rest.replace(":", " ").strip().rpartition(" ")
    if not words_of(word):
        choices = joined(map(usual, known.values()))
        raise MalformedError(Message("choose one of: {known}", known=choices))
    meaning = pick(word, known)
    if whom:
        return People(table.fight).some(whom, sides_first=True), meaning
    seats = table.moment.seating.sides
    sides = tuple(side for side, seat in enumerate(seats) if seat.by_person) or (0,)
    return Named(0, (), sides), meaning


def _player(session: Session, rest: str) -> list[Line]:
    known: dict[str, Words] = {PERSON: _PERSON}
    known |= {name: (name,) for name in tactic_names(session.table.rules)}
    known[DEFAULT] += _ANY_TACTIC
    named, player = _whom_and_what(session, rest, known)
    return session.table.set_player(player, named.sides, named.apart(session.table.fight.lineup))


def _dice(session: Session, rest: str) -> list[Line]:
    named, holder = _whom_and_what(session, rest, {"real": _REAL, "program": _PROGRAM})
    return session.table.set_dice(
        holder == "real", named.sides, named.apart(session.table.fight.lineup)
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
        lambda session, _: session.table.finish(session.table.revision),
    ),
    Command(
        ("next", "дальше", "далее"),
        "",
        Message("go on from a pause, as Enter does when nothing is asked"),
        lambda session, _: session.table.begin_round(seen=session.table.revision),
    ),
    Command(("undo", "отменить", "отмена", "u"), "[N]", Message("take back the last input"), _undo),
    Command(
        ("redo", "вернуть"),
        "[N]",
        Message("bring it back, with the same dice"),
        lambda session, rest: session.table.redo(count_in(rest), session.table.revision),
    ),
    Command(
        ("reroll", "перебросить"),
        "",
        Message("make the last input, or the one just undone, with new dice"),
        lambda session, _: session.table.reroll(session.table.revision),
    ),
    Command(
        ("always", "всегда"),
        Message("[all]"),
        Message("take this interrupt from now on; with “all”, for his whole side"),
        lambda session, rest: _standing(session, rest, True),
    ),
    Command(
        ("never", "никогда"),
        Message("[all]"),
        Message("decline it from now on"),
        lambda session, rest: _standing(session, rest, False),
    ),
    Command(("ask", "спрашивать"), Message("[WHO]"), Message("ask about interrupts again"), _ask),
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
    ),
)
