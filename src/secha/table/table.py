"""A running fight, as a terminal or a page plays it.

    table = Table.create(load_encounter("ambush"))
    while not table.fight.is_over():
        match table.questions:
            case []:
                lines = table.begin_round()
            case [AskedChoice() as asked, *_]:
                lines = table.answer({asked.ticket: asked.suggestion})
            case [AskedRoll() as asked, *_]:
                lines = table.answer({asked.ticket: [4]})

Every method that changes the fight is one input: it is on the disk before it returns, it can be
undone, and it returns the lines that it added to the log. One that is refused raises `SechaError`
and changes nothing. Undo, redo, the log, the revision and settings are in `history.History`;
lists of fights in `saved`. A table holds no file open, and needs no closing.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias

from secha.analysis.outlook import Outlook
from secha.analysis.tactics import find_tactic
from secha.core.actions import NOBODY, SOMETHING_ELSE, Action
from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.fight import REMOVED
from secha.core.generator import Generator, fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.views import Line, Override, TextParameter
from secha.formats.resting import living_of, survivor_of
from secha.formats.rosters import Roster
from secha.table import effects, saved
from secha.table.asked import AskedChoice, AskedRoll, StaleError
from secha.table.history import History, first_file
from secha.table.inputs.amending import overrides_of
from secha.table.inputs.overriding import find_override, read_text
from secha.table.itinerary import ITINERARY, itinerary, scene_to_run
from secha.table.moment import Moment
from secha.table.seating import PERSON, Seat, Seating
from secha.text.narration import fight_json

Answer: TypeAlias = Action | Sequence[int] | None
"""An action; or typed dice, as faces or one total; or None, to leave it to the program."""


class Table(History):
    @classmethod
    def create(
        cls,
        encounter: Encounter,
        seed: int | None = None,
        seating: Seating | None = None,
        name: str | None = None,
    ) -> Self:
        """Save a new fight, with nothing rolled yet. See `Seating.usual` for the default seats.

        Of an adventure it is the first scene; `journey.Journey` leads on from there.
        """
        if isinstance(encounter, Adventure):
            table = cls.create(scene_to_run(encounter, 0), seed, seating, name)
            table.set_setting(ITINERARY, itinerary(encounter, 0))
            return table
        fight = encounter.start()
        seating = seating or Seating.usual(fight.lineup)
        for seat in (*seating.sides, *seating.fighters.values()):
            find_tactic(encounter.rules, seat.tactic)
        seed = fresh_seed() if seed is None else seed
        moment = Moment(encounter.rules, fight, seating, seed, tuple(Generator(seed).position()))
        content = first_file(moment, encounter.title, saved.free_name(name) if name else "")
        return cls(saved.add_fight(content))

    @classmethod
    def open(cls, which: str | int | None = None) -> Self:
        """A saved fight by its number or name, or the latest, at the question that was pending."""
        return cls(saved.find_fight(which))

    @property
    def number(self) -> int:
        return int(self.path.stem)

    # Questions.

    @property
    def paused(self) -> bool:
        """Whether the next round waits for an input: `begin_round`, `auto`, or an answer."""
        return self.moment.paused

    @property
    def questions(self) -> list[AskedChoice | AskedRoll]:
        """Those that wait for an answer. Several are open only as declarations or a roll-off.

        While `paused`, they are the next round's first, if no die need be rolled to know them;
        answering one begins that round.
        """
        return [a for a in self._asked.values() if isinstance(a, AskedRoll) or a.declared is None]

    @property
    def declarations(self) -> list[AskedChoice]:
        """Those that are in, and can be answered again while any other is open."""
        return [a for a in self._asked.values() if isinstance(a, AskedChoice) and a.declared]

    def ahead(self) -> list[AskedChoice]:
        """While `paused`, what people's fighters could be ordered as things stand now.

        These have no tickets: give the actions to `begin_round`.
        """
        return self._showing.ahead if self.paused else []

    @property
    def drifted(self) -> bool:
        """Whether this release plays the open step otherwise than the one that saved it."""
        return self._showing.drifted

    def outlook(self) -> Outlook:
        moment = self.moment
        members, seats = moment.fight.lineup.members, moment.seating.sides
        asked = (members[q.who].side for q in self.questions if isinstance(q, AskedChoice))
        people = (side for side, seat in enumerate(seats) if seat.by_person)
        declared = tuple(given.declared for given in self.declarations if given.declared)
        tactics = [seat.tactic for seat in seats]
        return Outlook(moment.fight, tactics, moment.step, declared, next(asked, next(people, 0)))

    def asked(self, ticket: str) -> AskedChoice | AskedRoll:
        if ticket not in self._asked:
            raise StaleError(Message("that question is no longer open"))
        return self._asked[ticket]

    def answer(self, answers: Mapping[str, Answer]) -> list[Line]:
        """Answer one question or several, by their tickets. None takes the suggestion, or rolls.

        A group order is `{asked.ticket: asked.like(action) for asked in group}`, less those for
        whom `like` gives None. Raises `StaleError` or `IllegalError`.
        """

        def given() -> Json:
            kin: dict[int, AskedChoice] = {}
            pairs = ((self.asked(ticket), answer) for ticket, answer in answers.items())
            return {"do": "answer", "answers": {a.question.key: _read(a, v, kin) for a, v in pairs}}

        return self._submit(given)

    def something_else(self, tickets: Sequence[str], note: str = "") -> list[Line]:
        """Spend declarations outside the rules. The note is told once all have declared."""

        def given() -> Json:
            choices = [self._choice(ticket) for ticket in tickets]
            if not all(asked.question.is_declaration for asked in choices):
                raise SechaError(Message("only a fighter's own action can be spent that way"))
            answers = {a.question.key: Action(SOMETHING_ELSE, a.who).to_json() for a in choices}
            return {"do": "answer", "answers": answers, "deed": note.strip()}

        return self._submit(given)

    def stand_by(self, ticket: str, take: bool, whole_side: bool = False) -> list[Line]:
        """Answer any choice but a declaration, now and from now on: always take it, or never."""

        def given() -> Json:
            asked = self._choice(ticket)
            if asked.question.is_declaration:
                raise SechaError(Message("only an interrupt can have a standing answer"))
            side = self.fight.lineup.members[asked.who].side
            fighters = self.fighters(side) if whole_side else [asked.who]
            ask = asked.question.ask.name
            return {"do": "standing", "fighters": fighters, "ask": ask, "take": take}

        return self._submit(given)

    def ask_again(self, fighters: Sequence[int]) -> list[Line]:
        """Take back their standing answers, which are in `moment.seating.standing`."""
        return self._submit({"do": "standing", "fighters": [*fighters], "ask": None, "take": None})

    def _choice(self, ticket: str) -> AskedChoice:
        asked = self.asked(ticket)
        if isinstance(asked, AskedRoll):
            raise SechaError(Message("a roll is wanted here"))
        return asked

    # Rounds. `seen` is the revision that the person saw; at any other the input is stale.

    def begin_round(self, orders: Sequence[Action] = (), seen: int | None = None) -> list[Line]:
        """Begin the next round. Orders given ahead are carried out if still legal in their turn."""
        return self._submit({"do": "begin", "orders": [order.to_json() for order in orders]}, seen)

    def auto(self, seen: int | None = None) -> list[Line]:
        """Tactics and the program's dice play one round for everybody, or the rest of this one."""
        return self._submit({"do": "auto"}, seen)

    def finish(self, seen: int | None = None) -> list[Line]:
        """As `auto`, to the end of the fight."""
        return self._submit({"do": "finish"}, seen)

    # Seats.

    def fighters(self, side: int | None = None) -> list[int]:
        """Everyone who has not been removed, or those of one side."""
        members = enumerate(self.fight.lineup.members)
        return [w for w, m in members if side in (None, m.side) and self.fight.fate(w) != REMOVED]

    def seat(self, who: int) -> Seat:
        """A fighter's. The sides' are `moment.seating.sides`."""
        return self.moment.seating.of(who, self.fight.lineup)

    def set_player(
        self,
        player: str,
        sides: Sequence[int] = (),
        fighters: Sequence[int] = (),
        spared: Sequence[int] = (),
    ) -> list[Line]:
        """Hand sides or fighters to `PERSON` or a tactic. The `spared` do not go with a side."""
        if player != PERSON:
            player = find_tactic(self.rules, player)
        given = {"do": "player", "sides": [*sides], "fighters": [*fighters], "name": player}
        return self._submit(given | {"spared": [*spared]})

    def set_dice(
        self, real: bool, sides: Sequence[int] = (), fighters: Sequence[int] = ()
    ) -> list[Line]:
        """Have their dice typed in, or rolled by the program. Initiative goes by the side's."""
        self.wish_dice(None, [*fighters, *(who for side in sides for who in self.fighters(side))])
        return self._submit(
            {"do": "dice", "sides": [*sides], "fighters": [*fighters], "real": real}
        )

    # The game master. All of these are safe while a question is pending.

    def override(self, name: str, *uses: Mapping[str, Any], sparing: bool = False) -> list[Line]:
        """One of `overrides`, with values by parameter name; several sets are one input.

        A number may be given as dice, such as "2d6+1". With `sparing`, as for a whole horde,
        those whom it does not fit are passed over.
        """
        texts = [
            p for p in find_override(self.rules, name).parameters if isinstance(p, TextParameter)
        ]
        typed = [(p, uses[0][p.name]) for p in texts if uses and uses[0].get(p.name)]
        read = {p.name: read_text(self.rules, p, given) for p, given in typed}
        plain = ({k: v for k, v in use.items() if all(k != p.name for p in texts)} for use in uses)
        given = {"do": "override", "name": name, "uses": [use | read for use in plain]}
        lines = self._submit(given | ({"sparing": True} if sparing else {}))
        for parameter, text in typed:
            if parameter.section:
                effects.remember(self, text, read[parameter.name])
        return lines

    @property
    def overrides(self) -> Sequence[Override]:
        return overrides_of(self.rules)

    def reinforce(self, side: int, entries: Sequence[Json], hidden: bool = False) -> list[Line]:
        """Bring in fighters, as entries that `formats.encounters.check_fighter` has checked."""
        arrivals = [entry | {"hidden": True} if hidden else entry for entry in entries]
        return self._submit({"do": "reinforce", "side": side, "entries": arrivals})

    def remove(self, fighters: Sequence[int]) -> list[Line]:
        return self._submit({"do": "remove", "fighters": [*fighters]})

    def rename(self, who: int, name: str) -> list[Line]:
        return self._submit({"do": "rename", "who": who, "name": name})

    def hide(self, fighters: Sequence[int], hidden: bool = True) -> list[Line]:
        return self._submit({"do": "hide", "fighters": [*fighters], "hidden": hidden})

    def roll(self, expression: str, secret: bool = False) -> list[Line]:
        """Roll any dice into the log."""
        return self._submit({"do": "roll", "expression": expression, "secret": secret})

    def note(self, text: str, who: int = NOBODY, secret: bool = True) -> list[Line]:
        """Write in the log. A note on a fighter also stays in `notes(who)`."""
        return self._submit({"do": "note", "text": text, "who": who, "secret": secret})

    def end(self, result: int | None = None) -> list[Line]:
        """End the fight with a winning side, DRAW or UNDECIDED; by default, as it stands."""
        return self._submit({"do": "end", "result": result})

    def play_on(self) -> list[Line]:
        """Go on with a fight that is over."""
        return self._submit({"do": "play_on"})

    def notes(self, who: int) -> list[str]:
        """For the game master's eyes: those of his entry, and those made since."""
        made = [text for about, text in self.moment.notes if about == who]
        return [*self.fight.lineup.entry(who).get("notes", ()), *made]

    # Afterwards.

    def to_json(self) -> Json:
        """As `secha fight --json` gives a fight."""
        return fight_json(self.rules, self.fight, self.events()) | {"seed": self.moment.seed}

    def survivors(self, side: int, name: str) -> Roster:
        """The living of a side as they are now, ready for `formats.rosters.save_roster`."""
        fight = self.fight
        living = living_of(fight, side)
        if not living:
            cause = Message("nobody is left alive on this side")
            raise SechaError(cause, fight.lineup.side_name(side))
        return Roster(name, self.rules.name, tuple(map(self._survivor, living)))

    def _survivor(self, who: int) -> Json:
        """A sheet's notes can be shown to the players, but for those with a lock before them."""
        secret = {*self.moment.notes} - {*self.moment.open_notes}
        notes = [f"🔒 {text}" if (who, text) in secret else text for text in self.notes(who)]
        return survivor_of(self.rules, self.fight, who) | ({"notes": notes} if notes else {})


def _read(
    asked: AskedChoice | AskedRoll, answer: Answer, kin: dict[int, AskedChoice]
) -> Json | None:
    if isinstance(asked, AskedRoll):
        if isinstance(answer, Action):
            raise SechaError(Message("a roll is wanted here"))
        return None if answer is None else asked.question.read(answer).to_json()
    if answer is None:
        return asked.suggestion.to_json()
    if not isinstance(answer, Action):
        raise SechaError(Message("a choice is wanted here"))
    asked.check(answer, kin.setdefault(asked.fight.lineup.members[asked.who].entry, asked))
    return answer.to_json()
