"""An adventure under way. Each scene is a saved fight, and the rest after it is kept with it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace

from secha.analysis.adventure.reckoning import Outset
from secha.analysis.resuming import public_answers
from secha.core.actions import Action
from secha.core.adventure import Adventure
from secha.core.camp import NIGHT, NO_REST, RESTS, SHORT_REST
from secha.core.errors import SechaError
from secha.core.fight import ACTIVE
from secha.core.generator import Generator
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Text, in_both_languages
from secha.core.names import Name
from secha.formats.resting import Resting, living_of, members_of, on_parade
from secha.table.asked import StaleError
from secha.table.itinerary import CAMP, ITINERARY, MADE, VERSION, itinerary, scene_to_run
from secha.table.saved import delete_fight, list_fights
from secha.table.seating import Seating
from secha.table.store import StoreError, transaction, understanding
from secha.table.table import Table

_PARTS = 1_000_000
_SEEDS_APART = 1_000
_FAR_STREAMS = 2**40
"""Apart from the streams of the fight and its rerolls."""
_NOBODY_ABLE = Message(
    "nobody in the party can fight: rest a night or heal first, or name the scene to go on anyway"
)
_CURES_WAIT = Message(
    "The party has cures worth using. Going on spends none, and the odds are without them."
)


@dataclass(frozen=True)
class Interlude:
    """Between two scenes. It holds only while the fight leaves the same `survivors`."""

    survivors: list[Json]
    rest: str
    steps: list[Json] = field(default_factory=list)
    """After each thing done: the `party`, how much of a rest is `done`, what was `told`, and the
    fight's `position`."""
    next: int | None = None
    """The fight that the party has gone on to."""


class Journey:
    """Every change is on the disk before it returns. One that is refused changes nothing."""

    def __init__(self, table: Table, adventure: Adventure, scene: int) -> None:
        self.table, self.adventure, self.scene = table, adventure, scene
        self.ahead = range(scene + 1, len(adventure.scenes))

    @classmethod
    def of(cls, table: Table) -> "Journey | None":
        if (stored := table.setting(ITINERARY)) is None:
            return None
        with understanding(table.path):
            if stored["version"] > VERSION:
                raise StoreError(
                    Message("this fight was saved by a newer Secha; update to open it")
                )
            return cls(table, Adventure(stored["adventure"]), stored["scene"])

    @property
    def heading(self) -> Text:
        return Message(
            "Scene {number} of {total}: {name}",
            number=self.scene + 1,
            total=len(self.adventure.scenes),
            name=self.adventure.scene_name(self.scene),
        )

    @property
    def can_go_on(self) -> bool:
        is_done = self.table.fight.is_over() and not self.table.questions
        return bool(is_done and self.ahead and living_of(self.table.fight, 0))

    def outset(self) -> Outset:
        """For the odds. Between scenes, the party is just as going on would leave it."""
        rules, moment = self.table.rules, self.table.moment
        if not self.can_go_on:
            rest, answers = self.adventure.rest_after(self.scene), moment.step.answers
            tactics = [seat.tactic for seat in moment.seating.sides]
            return Outset(
                self.scene, rules.dump(moment.fight), rest, public_answers(answers), tactics
            )
        parade = on_parade(rules, self._rested(self.interlude).entries, self._options)
        parade.result = 0
        return Outset(self.scene, rules.dump(parade), "none")

    # The rest.

    @property
    def interlude(self) -> Interlude:
        if not self.table.fight.is_over():
            raise SechaError(Message("the fight is not over"))
        if self.table.questions:  # an override's, such as a trap's saves
            raise SechaError(Message("a roll is wanted here"))
        if not self.ahead:
            raise SechaError(Message("that was the adventure's last scene"))
        survivors = list(self.table.survivors(0, "").fighters)
        stored = self.table.setting(CAMP, {})
        if stored.get("survivors") == survivors:
            return Interlude(**stored)
        return Interlude(survivors, self.adventure.rest_after(self.scene))

    def resting(self, interlude: Interlude) -> Resting:
        """The party as it is now. Unless it takes no rest, its wounds are bound."""
        party = interlude.steps[-1]["party"] if interlude.steps else interlude.survivors
        seed = self.table.moment.seed + _SEEDS_APART // 2 + len(interlude.steps)
        resting = Resting(self.table.rules, party, seed, self._options)
        if _stored_done(interlude) < _done(interlude):
            resting.bind()
        return resting

    def told(self, interlude: Interlude) -> list[Text]:
        past = (Name.of(line) for step in interlude.steps for line in step["told"])
        return [*self.late_deaths(), *past, *self.resting(interlude).told]

    def late_deaths(self) -> list[Text]:
        fight = self.table.fight
        return [
            Message("{name} dies after the fight, for want of a cure", name=fight.lineup.name(who))
            for who in members_of(fight, 0)
            if fight.final_fate(who) != fight.fate(who)
        ]

    def reminders(self) -> list[Text]:
        """Between scenes, while a sensible party would spend more cures."""
        if not self.can_go_on or (interlude := self.interlude).next is not None:
            return []
        spent, kept = (self._rested(interlude, spending).told for spending in (True, False))
        return [_CURES_WAIT] if len(spent) > len(kept) else []

    def choose_rest(self, kind: str) -> None:
        interlude = self._open()
        if RESTS.index(kind) < _stored_done(interlude):
            raise SechaError(Message("the party has rested longer than that; take it back first"))
        self._keep(replace(interlude, rest=kind))

    def cure(
        self, cure: Action, rolled: int | None = None, seen: Interlude | None = None
    ) -> list[Text]:
        """One of `resting(…).cures()`. `rolled` is the total of real dice."""
        interlude = self._open(seen)
        resting = self.resting(interlude)
        if cure not in resting.cures():
            raise StaleError(Message("the fight has moved on meanwhile"))
        resting.cure(cure, rolled)
        return self._step(interlude, resting, _done(interlude))

    def rest(self, kind: str | None = None, seen: Interlude | None = None) -> list[Text]:
        """All of it, spending what a sensible party would."""
        interlude = self._open(seen)
        interlude = replace(interlude, rest=kind or interlude.rest)
        resting = self.resting(interlude)
        resting.rest(interlude.rest, _done(interlude))
        return self._step(interlude, resting, max(_done(interlude), RESTS.index(interlude.rest)))

    @property
    def steps_to_undo(self) -> int:
        """The rest's, since the fight's last input. They are what an undo should take back."""
        if not self.can_go_on or self.following(interlude := self.interlude):
            return 0
        return sum(step.get("position", -1) >= self.table.position for step in interlude.steps)

    def take_back(self, seen: Interlude | None = None) -> None:
        interlude = self._open(seen)
        if not interlude.steps:
            raise SechaError(Message("there is nothing to undo"))
        self._keep(replace(interlude, steps=interlude.steps[:-1]))

    def _open(self, seen: Interlude | None = None) -> Interlude:
        self.table.refresh()
        interlude = self.interlude
        if self.following(interlude):
            raise StaleError(Message("the party has gone on to the next scene"))
        if seen not in (None, interlude):
            raise StaleError(Message("the fight has moved on meanwhile"))
        return interlude

    def _step(self, interlude: Interlude, resting: Resting, done: int) -> list[Text]:
        told = [in_both_languages(line).to_json() for line in resting.told]
        at = self.table.position
        step = {"party": resting.entries, "done": done, "told": told, "position": at}
        self._keep(replace(interlude, steps=[*interlude.steps, step] if told else interlude.steps))
        return resting.told

    def _rested(self, interlude: Interlude, spending: bool = False) -> Resting:
        """With what is left of the rest taken too."""
        resting = self.resting(interlude)
        resting.rest(interlude.rest, _done(interlude), spending)
        return resting

    def _keep(self, interlude: Interlude) -> None:
        self.table.announce(CAMP, asdict(interlude))

    @property
    def _options(self) -> Json | None:
        return self.table.fight.lineup.settings.get("options")

    # Going on.

    def following(self, interlude: Interlude) -> Table | None:
        """The next scene's fight, if it was made and can still be opened."""
        try:
            return None if interlude.next is None else Table.open(interlude.next)
        except SechaError:
            return None

    def go_on(self, scene: int | None = None) -> tuple[Table | None, list[Text]]:
        """To this scene, or the next that the dice bring; None if they bring no more.

        Asked again, it gives the same fight. It also tells what happened on the way.
        """
        self.table.refresh()
        interlude = self.interlude
        there = self.following(interlude)
        if there and scene in (None, there.setting(ITINERARY)["scene"]):
            return there, []
        if scene is not None and scene not in self.ahead:
            raise SechaError(Message("that scene is not ahead of the party"))
        resting = self._rested(interlude)
        for number in self.ahead:
            if number == scene or (scene is None and self._is_met(number)):
                if scene is None and ACTIVE not in map(resting.fight.fate, resting.party):
                    raise SechaError(_NOBODY_ABLE)
                table = self._table_of(number, resting.entries)
                self.table.set_setting(CAMP, asdict(replace(interlude, next=table.number)))
                self._supersede(table)
                return table, resting.told
            resting.told.append(Message("Not met: {name}", name=self.adventure.scene_name(number)))
            if self.adventure.rest_after(number) == RESTS[NIGHT]:
                resting.rest(RESTS[NIGHT], spending=False)
        return None, [*resting.told, Message("The adventure is over.")]

    def _supersede(self, table: Table) -> None:
        """The fight that was made before it goes, unless something was ever played in it."""
        with suppress(SechaError):  # it may be gone already
            if number := self.table.setting(MADE):
                old = Table.open(number)
                if old.number == number and not (old.position or old.can_redo):
                    delete_fight(old.path)
        self.table.set_setting(MADE, table.number)

    @property
    def can_go_back(self) -> bool:
        return bool(self.scene and not self.table.position)

    def go_back(self, check: Callable[[Table], object] = lambda _: None) -> Table:
        """To the rest before this scene, as though the party had not yet gone on.

        `check` may refuse that scene's fight before anything is changed.
        """
        for fight in (one for one in list_fights() if one.over):
            with transaction(fight.path) as store:
                camp = store.setting(CAMP, {})
            if camp.get("next") == self.table.number:
                check(before := Table(fight.path))
                before.announce(CAMP, camp | {"next": None})
                return before
        raise SechaError(Message("there is nothing to undo"))

    def newcomers(self) -> dict[int, int]:
        """Each survivor's id in the next fight, by his id in this one."""
        return {who: place for place, who in enumerate(living_of(self.table.fight, 0))}

    def _is_met(self, scene: int) -> bool:
        dice = Generator(self.table.moment.seed)
        dice.start_stream(_FAR_STREAMS + scene)
        return int(dice.face(_PARTS)) <= self.adventure.chance(scene) * _PARTS

    def _table_of(self, scene: int, party: list[Json]) -> Table:
        encounter, old = scene_to_run(self.adventure, scene, party), self.table.moment.seating
        ids = self.newcomers()
        foes = (
            replace(old.sides[-1], tactic=seat.tactic)
            for seat in Seating.usual(Lineup.of(encounter.data)).sides[1:]
        )
        seating = Seating(
            (old.sides[0], *foes),
            {ids[who]: seat for who, seat in old.fighters.items() if who in ids},
            {(ids[who], ask): take for (who, ask), take in old.standing.items() if who in ids},
        )
        table = Table.create(encounter, self.table.moment.seed + _SEEDS_APART, seating)
        table.set_setting(ITINERARY, itinerary(self.adventure, scene))
        return table


def _stored_done(interlude: Interlude) -> int:
    return int(interlude.steps[-1]["done"]) if interlude.steps else NO_REST


def _done(interlude: Interlude) -> int:
    """How much of a rest is behind the party. Wounds are bound as soon as one is chosen."""
    return max(_stored_done(interlude), min(RESTS.index(interlude.rest), SHORT_REST))
