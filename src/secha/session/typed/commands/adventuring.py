"""Commands for an adventure: its odds, the rest between two scenes, and going on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from secha.analysis.adventure.prospects import Prospects
from secha.analysis.adventure.reckoning import Interrupted, adventure_odds
from secha.analysis.progress import OnProgress
from secha.core.adventure import REST_SPELLINGS, REST_WORDS
from secha.core.errors import SechaError, clipped
from secha.core.fight import ACTIVE
from secha.core.messages import Message, Text, joined
from secha.core.names import fold
from secha.session.adventuring import go_on, journey_of
from secha.session.typed.dialogue import SECONDS_FOR_ODDS, Command, Dialogue
from secha.session.typed.replies import Caution, Help, Onward, Remark
from secha.session.typed.words import MalformedError, number_of, pick
from secha.table.inputs.checks import check_going
from secha.table.journey import Journey
from secha.table.table import Table

_CURE = re.compile(r"([0-9]{1,6})(?:\s*[=:\s]\s*([0-9]{1,7}))?")
_BACK = ("undo", "отменить", "отмена")


def _remark(dialogue: Dialogue, lines: list[Text]) -> None:
    for line in lines:
        dialogue.tell(Remark(line))


def _odds(dialogue: Dialogue, _: str) -> None:
    journey = journey_of(dialogue.table)
    if not journey.can_go_on:
        check_going(dialogue.table.fight)
    _remark(dialogue, journey.reminders())
    outset, seed = journey.outset(), dialogue.table.moment.seed + 1

    def reckon(progress: OnProgress | None) -> Help:
        try:
            found = adventure_odds(
                journey.adventure,
                outset=outset,
                seconds=SECONDS_FOR_ODDS,
                seed=seed,
                workers=1,
                progress=progress,
            )
        except Interrupted as stopped:
            found = stopped.prospects
        return _forecast(journey, found)

    dialogue.take_time(reckon)


def _forecast(journey: Journey, found: Prospects) -> Help:
    first = len(journey.adventure.scenes) - len(found.scenes) + 1
    rows = [
        (
            joined([number, scene.name], ". "),
            Message(
                "reached {reached}, won {won}",
                reached=found.shown(scene.reached),
                won=found.shown(scene.won),
            ),
        )
        for number, scene in enumerate(found.scenes, first)
    ]
    risks = joined(joined([hero.name, found.shown(hero.lost)], " ") for hero in found.fighters)
    lost = Message("The risk to be lost: {risks}", risks=risks)
    return Help(journey.heading, rows, [*found.verdict(), lost, *found.assumptions.lines()])


def _between_scenes(dialogue: Dialogue) -> Journey:
    journey = journey_of(dialogue.table)
    if journey.can_go_back:
        raise SechaError(Message("the party has gone on; “undo” takes it back to its rest"))
    return journey


def _rest(dialogue: Dialogue, rest: str) -> None:
    journey = _between_scenes(dialogue)
    if fold(rest) in _BACK:
        journey.take_back()
    else:
        _remark(dialogue, journey.rest(pick(rest, REST_SPELLINGS) if rest else None))
    _show_camp(dialogue, journey)


def _tend(dialogue: Dialogue, rest: str) -> None:
    journey = _between_scenes(dialogue)
    if fold(rest) in _BACK:
        journey.take_back()
    elif typed := _CURE.fullmatch(rest):
        cures = journey.resting(journey.interlude).cures()
        if not 1 <= int(typed[1]) <= len(cures):
            raise SechaError(Message("there is no cure {number}", number=typed[1]))
        _remark(dialogue, journey.cure(cures[int(typed[1]) - 1], number_of(typed[2] or "")))
    elif rest and not rest[0].isalpha():
        raise MalformedError(Message("“{text}” is not understood", text=clipped(rest)))
    elif rest:
        journey.choose_rest(pick(rest, REST_SPELLINGS))
    _show_camp(dialogue, journey)


def _show_camp(dialogue: Dialogue, journey: Journey) -> None:
    interlude = journey.interlude
    resting = journey.resting(interlude)
    fight, cures, rows = resting.fight, resting.cures(), list[tuple[Text, Text]]()
    for card in (one for one in resting.rules.board(fight).cards if one.who in resting.party):
        status = "" if fight.fate(card.who) == ACTIVE else card.status
        rows.append((fight.lineup.name(card.who), joined([card.vitals, status], " · ")))
        rows += (
            (joined(["  ", Message("tend {number}", number=n)], ""), joined(["←", means], " "))
            for n, cure in enumerate(cures, 1)
            if cure.target == card.who and (means := resting.means(cure))
        )
    title = Message("Before the next scene: {rest}", rest=REST_WORDS[interlude.rest])
    notes = [*journey.late_deaths(), *journey.reminders(), Message("Type “scene” to go on.")]
    dialogue.tell(Help(title, rows, notes))


def next_scene(dialogue: Dialogue, rest: str) -> None:
    adventure = journey_of(dialogue.table).adventure
    named = {
        number: (str(number + 1), *adventure.scene_name(number).spellings())
        for number in range(len(adventure.scenes))
    }
    table, told = go_on(dialogue.chair.session, pick(rest, named) if rest else None)
    _remark(dialogue, told)
    if table:
        dialogue.tell(Onward(table))


# What the fight's own commands do in an adventure.


def between_scenes(table: Table) -> Journey | None:
    journey = Journey.of(table) if table.fight.is_over() else None
    return journey if journey and journey.can_go_on else None


def ways_on(table: Table) -> Text:
    """From a fight that is over."""
    if journey := between_scenes(table):
        ways = Message("The scene is over. Try “rest”, “tend”, “adventure” or “scene”.")
        return joined([ways, *journey.reminders()], " ")
    return Message("The fight is over. Try “roster NAME”, “undo”, “play on” or “quit”.")


def _has_rested(dialogue: Dialogue) -> bool:
    journey = dialogue.chair.master and between_scenes(dialogue.table)
    return bool(journey and journey.interlude.steps)


def recall_the_rest(dialogue: Dialogue) -> None:
    """The board is the fight's, and knows nothing of the cures since."""
    if _has_rested(dialogue):
        _show_camp(dialogue, journey_of(dialogue.table))


@contextmanager
def minding_the_rest(dialogue: Dialogue) -> Iterator[None]:
    """A rest holds only while the fight leaves the same survivors."""
    position = dialogue.table.position if _has_rested(dialogue) else None
    yield
    if position is not None and dialogue.table.position > position and not _has_rested(dialogue):
        lost = Message("That has changed the party, so its rest is set aside. Rest again, or undo.")
        dialogue.tell(Caution(lost))


def undo_on_the_way(dialogue: Dialogue, count: int) -> bool:
    """If the last thing done was a rest, a cure or going on, takes that back and says so."""
    journey = Journey.of(dialogue.table)
    if journey and (steps := min(count, journey.steps_to_undo)):
        for _ in range(steps):
            journey.take_back()
        _show_camp(dialogue, journey)
        return True
    if journey and journey.can_go_back:
        dialogue.tell(Onward(journey.go_back(dialogue.check_free)))
        return True
    return False


COMMANDS = (
    Command(("adventure", "приключение"), "", Message("the odds for all that is left"), _odds),
    Command(
        ("rest", "отдых", "привал"),
        Message("[short|night|none|undo]"),
        Message("after a scene: rest, and spend cures sensibly"),
        _rest,
    ),
    Command(
        ("tend", "врачевать"),
        Message("[N [= ROLL]|short|night|none|undo]"),
        Message("list the cures, use one, or choose the rest and spend nothing"),
        _tend,
    ),
    Command(
        ("scene", "next scene", "сцена", "следующая сцена"),
        Message("[N|NAME]"),
        Message("take the survivors on to the next scene, or to this one"),
        next_scene,
    ),
)
