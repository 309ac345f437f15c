"""Commands for an adventure: its odds, the rest between two scenes, and going on."""

import re

from secha.analysis.adventure.reckoning import Interrupted, adventure_odds
from secha.core.adventure import REST_SPELLINGS, REST_WORDS
from secha.core.errors import SechaError, clipped
from secha.core.messages import Message, Text, joined
from secha.core.names import fold
from secha.session.adventuring import go_on, journey_of
from secha.session.typed.dialogue import Command, Dialogue
from secha.session.typed.replies import Help, Onward, Remark
from secha.session.typed.words import MalformedError, number_of, pick
from secha.table.journey import Journey

_SECONDS_FOR_ODDS = 4.0
_CURE = re.compile(r"([0-9]{1,6})(?:\s*[=:\s]\s*([0-9]{1,7}))?")
_BACK = ("undo", "отменить", "отмена")


def _remark(dialogue: Dialogue, lines: list[Text]) -> None:
    for line in lines:
        dialogue.tell(Remark(line))


def _odds(dialogue: Dialogue, _: str) -> None:
    journey = journey_of(dialogue.table)
    with dialogue.watching() as progress:
        try:
            found = adventure_odds(
                journey.adventure,
                outset=journey.outset(),
                seconds=_SECONDS_FOR_ODDS,
                seed=dialogue.table.moment.seed + 1,
                workers=1,
                progress=progress,
            )
        except Interrupted as stopped:
            found = stopped.prospects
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
    notes = [*found.verdict(), Message("The risk to be lost: {risks}", risks=risks)]
    dialogue.tell(Help(journey.heading, rows, notes))


def _rest(dialogue: Dialogue, rest: str) -> None:
    journey = journey_of(dialogue.table)
    if fold(rest) in _BACK:
        journey.take_back()
    else:
        _remark(dialogue, journey.rest(pick(rest, REST_SPELLINGS) if rest else None))
    _show_camp(dialogue, journey)


def _tend(dialogue: Dialogue, rest: str) -> None:
    journey = journey_of(dialogue.table)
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
    name = resting.fight.lineup.name
    party = joined((joined([name(w), now], " ") for w, now in resting.vitals().items()), "; ")
    rows = [
        (
            Message("tend {number}", number=n),
            Message("heal {name} ← {means}", name=name(cure.target), means=resting.means(cure)),
        )
        for n, cure in enumerate(resting.cures(), 1)
    ]
    title = Message("Before the next scene: {rest}", rest=REST_WORDS[interlude.rest])
    dialogue.tell(Help(title, rows, [party]))


def _scene(dialogue: Dialogue, rest: str) -> None:
    adventure = journey_of(dialogue.table).adventure
    named = {
        number: (str(number + 1), *adventure.scene_name(number).spellings())
        for number in range(len(adventure.scenes))
    }
    table, told = go_on(dialogue.chair.session, pick(rest, named) if rest else None)
    _remark(dialogue, told)
    if table:
        dialogue.tell(Onward(table))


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
        Message("or list the cures, use one, or choose the rest and spend nothing"),
        _tend,
    ),
    Command(
        ("scene", "next scene", "сцена", "следующая сцена"),
        Message("[N|NAME]"),
        Message("take the survivors on to the next scene, or to this one"),
        _scene,
    ),
)
