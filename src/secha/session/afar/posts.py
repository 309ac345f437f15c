"""What each chat should hold now. A client makes it so: it sends, edits and deletes."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from secha.core.messages import Message, Plural, Sense, Text, joined
from secha.core.views import Line
from secha.session.adventuring import rest_told
from secha.session.afar.circle import GROUP, Claim, Meeting, Person
from secha.session.afar.wording import board, offer, state
from secha.session.chair import Chair
from secha.session.menu import Row, by_style, short_menu
from secha.table.asked import AskedChoice, AskedRoll
from secha.table.journey import Journey
from secha.table.table import Answer

Deed: TypeAlias = str | Callable[[Person], object]
"""A line that the button types for him, or else what it does."""
ANYONE = "*"
_Item = TypeVar("_Item")
_PAGE = 24
_MOST_FACES = 21
_MOST_TO_CLAIM = 20


@dataclass(frozen=True)
class Button:
    label: Text
    code: str
    """Short, and the same just as long as the button means the same."""
    deed: Deed
    whose: str
    """A person's key, or ANYONE. The game master may press any."""


@dataclass(frozen=True)
class Post:
    lines: Sequence[Line]
    buttons: Sequence[Sequence[Button]] = ()
    calls: Person | None = None
    """Whom it mentions. The game master has no name here."""
    kind: Literal["board", "log", "call"] = "call"
    """A board and a log stay in the chat when the next fight begins, and ring no bell."""


def posts(meeting: Meeting) -> dict[str, dict[str, Post]]:
    """By place, and then by a key that begins with the fight's number, in the chat's order."""
    if meeting.opened is None:
        return {}
    return {place: dict(_Page(meeting, place).posts()) for place in meeting.places}


class _Page:
    def __init__(self, meeting: Meeting, place: str) -> None:
        self._meeting, self._place = meeting, place
        self._circle, self._table = meeting.circle, meeting.session.table
        self._sight = meeting.chair(place).sight
        self._journey = meeting.session.once(Journey, lambda: Journey.of(self._table))

    def posts(self) -> Iterator[tuple[str, Post]]:
        circle, place = self._circle, self._place
        recall = circle.recalls.get(place, 0)
        title = [Line(circle.title, "quiet")] if place else []
        lines = board(self._sight, circle.company.name_of)
        yield f"{circle.fight}/board/{recall}", Post([*title, *lines], kind="board")
        if place == GROUP and (free := self._free_fighters()):
            yield f"{circle.fight}/free/{recall}", Post([Line(Message("Who plays whom?"))], free)
        last = ""
        for last, lines in self._sight.rounds(circle.since).items():
            yield f"{circle.fight}/log/{last}", Post(lines, kind="log")
        if place != self._meeting.master and (
            rest := rest_told(self._meeting.session, self._sight)
        ):
            yield f"{circle.fight}/log/rest", Post([*map(Line, rest)], kind="log")
        for key, claim in circle.claims.items() if place == GROUP else ():
            yield f"{circle.fight}/claim/{key}", self._claim(key, claim)
        # A call is sent anew after each round, so that it rings and stands at the end of the chat.
        for key in [place] if place else [*circle.company.players, self._meeting.master]:
            if post := self._call(key):
                yield f"{circle.fight}/call/{key}/{last}/{recall}", post

    def _button(self, label: Text, deed: Deed, whose: str, *meaning: object) -> Button:
        said = repr((self._circle.fight, whose, meaning or (deed, self._table.revision)))
        return Button(
            label, hashlib.blake2s(said.encode(), digest_size=12).hexdigest(), deed, whose
        )

    # Seats.

    def _free_fighters(self) -> list[list[Button]]:
        def claim(who: int, person: Person) -> None:
            self._meeting.claim(person, [who])

        free = [
            self._button(figure.name, partial(claim, who), ANYONE, "claim", who)
            for who, figure in self._sight.figures.items()
            if self._table.seat(who).by_person and not (figure.player or figure.gone)
        ]
        return [] if self._sight.verdict else _in_rows(free[:_MOST_TO_CLAIM], 2)

    def _claim(self, key: str, claim: Claim) -> Post:
        def settling(label: Text, granted: bool) -> Button:
            def deed(_: Person) -> None:
                self._meeting.settle_claim(key, granted)

            return self._button(label, deed, self._meeting.master, key, claim.fighters, granted)

        figures = self._sight.figures
        names = joined(figures[who].name for who in claim.fighters if who in figures)
        asking = Message("{player} asks to play: {names}", player=claim.name, names=names)
        buttons = [settling(Message("Allow"), True), settling(Sense("page", "Refuse"), False)]
        return Post([Line(asking)], [buttons], Person(self._meeting.master, ""))

    # Calls.

    def _call(self, key: str) -> Post | None:
        meeting = self._meeting
        if key == meeting.master:
            return self._desk() if self._place else self._call_to_the_master()
        chair, person = meeting.chair(key), Person(key, self._circle.company.name_of(key))
        if not chair.questions:
            return None
        if self._place or key not in meeting.places:
            lines, buttons = self._question(chair, chair.questions, key)
            return Post(
                lines, [*buttons, self._wishes(chair, key)], None if self._place else person
            )
        if any(self._sight.clearance.viewer.sees(asked.who) for asked in chair.questions):
            elsewhere = Line(Message("You are asked in our private chat."))
            return Post(
                [elsewhere],
                [self._wishes(chair, key)[1:]] if meeting.is_an_open_book(key) else [],
                person,
            )
        return None

    def _masters_questions(self) -> list[AskedChoice | AskedRoll]:
        awaited = self._meeting.awaited()
        return [asked for asked in self._table.questions if asked.ticket not in awaited]

    def _beginning(self) -> list[list[Button]]:
        table = self._table
        if table.questions or not table.paused:
            return []
        label = Message("Begin: {round}", round=table.rules.round_name(table.fight.round + 1))
        return [[self._button(label, "next", self._meeting.master)]]

    def _call_to_the_master(self) -> Post | None:
        if not (self._beginning() or self._masters_questions()):
            return None
        waiting = Line(Message("The table is waiting for you."))
        return Post([waiting], self._beginning(), Person(self._meeting.master, ""))

    def _desk(self) -> Post:
        meeting, master = self._meeting, self._meeting.master
        typing = partial(self._button, whose=master)
        lines, buttons = list[Line](), self._beginning()
        if questions := self._masters_questions():
            lines, buttons = self._question(meeting.chair(master), questions, master)
        if late := sorted({player for some in meeting.awaited().values() for player in some}):
            names = joined(map(self._circle.company.name_of, late))
            lines.append(Line(Message("Waiting for: {names}", names=names)))
            buttons.append([typing(Message("Let a tactic answer for them"), "late")])
        journey = self._journey
        can_undo = self._table.position or (journey and journey.can_go_back)
        tools = [typing(Sense("chat", "Undo"), "undo")] if can_undo else []
        if not self._sight.verdict:
            tools += [
                typing(Sense("chat", "Auto"), "auto"),
                self._button(Sense("chat", "Odds"), "odds", master, "odds"),
                self._button(Sense("chat", "Hint"), "hint", master, "hint"),
            ]
        if journey and journey.can_go_on:
            lines = [*lines, *map(Line, journey.reminders())]
            buttons += ([typing(label, line)] for label, line in _ways_on(journey))
        if table := meeting.offered:
            bringing = Message("Bring “{fight}” to the group", fight=table.title)
            buttons.append([typing(bringing, f"resume {table.number}")])
        scene, now = journey.heading if journey else "", self._sight.verdict or self._sight.turn[0]
        heading = joined([self._circle.title, scene, now], " · ")
        return Post([Line(heading, "quiet"), *lines], [*buttons, tools] if tools else buttons)

    # A question. No action opens a menu of its own, or the common chat would see what he weighs.

    def _question(
        self, chair: Chair, questions: Sequence[AskedChoice | AskedRoll], key: str
    ) -> tuple[list[Line], list[list[Button]]]:
        asked, others = questions[0], len(questions) - 1
        more = Plural("({n} more after this)", "({n} more after this)", others) if others else ""
        lines = [Line(joined([joined([asked.name, asked.title], ": "), more], " "), "heading")]

        def answering(label: Text, answer: Answer) -> Button:
            def deed(person: Person) -> None:
                self._meeting.chair(person.key).answer({asked.ticket: answer})

            meaning = answer if answer is None or isinstance(answer, Sequence) else answer.to_json()
            return self._button(label, deed, key, asked.ticket, meaning)

        if isinstance(asked, AskedRoll):
            dice, so_far = asked.question.dice, joined(asked.question.so_far, " + ")
            again = Message("So far {faces}. Roll again.", faces=so_far) if so_far.parts else ""
            lines.append(Line(joined([dice, asked.aim, asked.needs, again], " · ")))
            lines.append(Line(Message("Or reply with the faces or their total."), "quiet"))
            totals = range(dice.lowest(), dice.highest() + 1)
            faces = [answering(n, [n]) for n in (totals if len(totals) <= _MOST_FACES else ())]
            return lines, [*_in_rows(faces, 5), [answering(Message("Let the program roll"), None)]]
        if figure := chair.sight.figures.get(asked.who):
            lines.append(Line(state(figure, lambda _: "")))
        lines.append(Line(Message("Or reply with an order in words."), "quiet"))
        menus = _menus(asked)
        ticket, page = self._circle.leafed.get(key, ("", 0))
        page = page % len(menus) if ticket == asked.ticket else 0
        offers = [(row, answering(offer(asked, row.action), row.action)) for row in menus[page]]
        buttons = [[button] for row, button in offers if not row.is_bare]
        buttons += _in_rows([button for row, button in offers if row.is_bare], 2)
        if len(menus) > 1:

            def leaf(_: Person) -> None:
                self._circle.leafed[key] = asked.ticket, page + 1

            other = joined([Message("More actions…"), f"{page + 1}/{len(menus)}"], " ")
            buttons.append([self._button(other, leaf, key, asked.ticket, "leaf", page)])
        if chair.master:

            def suggested(_: Person) -> None:
                chair.answer({one.ticket: None for one in questions})

            label = Message("As suggested: {action}", action=asked.describe(asked.suggestion))
            label = Message("All as suggested") if others else label
            buttons.insert(0, [self._button(label, suggested, key, asked.ticket, others)])
        return lines, buttons

    def _wishes(self, chair: Chair, key: str) -> list[Button]:
        real, apart = chair.rolls_real_dice, key in self._circle.in_private

        def roll(_: Person) -> None:
            chair.roll_real_dice(not real)

        def move(_: Person) -> None:
            self._circle.in_private ^= {key}

        dice = joined(["☑" if real else "☐", Message("I roll real dice")], " ")
        where = joined(["☑" if apart else "☐", Message("Ask me in private")], " ")
        wishes = [self._button(dice, roll, key, "dice", real)]
        if self._meeting.is_an_open_book(key):
            wishes.append(self._button(where, move, key, "apart", apart))
        return wishes


def _ways_on(journey: Journey) -> Iterator[tuple[Text, str]]:
    """Each one's label, and the line that it types."""
    interlude = journey.interlude
    resting = journey.resting(interlude)
    for number, cure in enumerate(resting.cures()[:_PAGE], 1):
        patient = resting.fight.lineup.name(cure.target)
        yield joined([patient, resting.means(cure)], " ← "), f"/tend {number}"
    yield Message("Rest as suggested"), "/rest"
    if interlude.rest != "night":
        yield Message("Rest for a night"), "/rest night"
    yield Message("Next scene"), "/scene"


def _menus(asked: AskedChoice) -> list[list[Row]]:
    """The short one; then the rest, a page at a time. Where it is long, styles must be typed."""
    short, legal = short_menu(asked), asked.legal
    every = legal if len(legal) <= 2 * _PAGE else [alike[0] for alike in by_style(legal)]
    offered = {row.action for row in short}
    return [short, *_in_rows([Row(one, (one,)) for one in every if one not in offered], _PAGE)]


def _in_rows(items: list[_Item], width: int) -> list[list[_Item]]:
    return [items[first : first + width] for first in range(0, len(items), width)]
