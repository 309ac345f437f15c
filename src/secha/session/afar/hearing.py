"""What a line or a button does, and where its answer may be given."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from secha.core.errors import SechaError, clipped
from secha.core.messages import Message, Plural, Text, joined
from secha.core.names import fold
from secha.core.registry import rule_sets
from secha.core.views import Line
from secha.formats.encounters import load_encounter
from secha.formats.quick import quick_encounter
from secha.session.afar.circle import GROUP, Meeting, Person
from secha.session.afar.posts import ANYONE, posts
from secha.session.afar.wording import in_lines
from secha.session.typed import replies
from secha.session.typed.dialogue import Dialogue, Work
from secha.session.typed.interpreter import carry_out
from secha.session.typed.people import People
from secha.session.typed.words import NO, MalformedError, Words, pick
from secha.table.asked import AskedRoll, StaleError
from secha.table.table import Table

_VERSUS = re.compile(r"\s+(?:--vs|vs\.?|против)\s+", re.I)
_FACES = re.compile(r"\d[\d\s,+]*")
_SPAN = re.compile(r"([1-9][0-9]{0,3})\s*([^\W\d]+)")
_UNITS: dict[int, Words] = {
    60: ("minutes", "минут"),
    3600: ("hours", "часов"),
    86400: ("days", "дней"),
}
_LANGUAGES: dict[str, Words] = {
    "en": ("en", "english", "английский"),
    "ru": ("ru", "russian", "русский"),
}

Later: TypeAlias = tuple[str, Callable[[], list[Line]]]
"""A place, and how to work out a slow answer for it. That may go on beside any other call."""


@dataclass
class Hearing:
    """Of one line or button. If it is refused, nothing has changed."""

    meeting: Meeting
    person: Person
    aloud: bool
    """Whether it came in the common chat."""
    is_held: Callable[[int], bool] = lambda _: False
    """Whether a fight is another circle's."""
    answers: dict[str, list[Line]] = field(default_factory=dict)
    """By place."""
    later: list[Later] = field(default_factory=list)
    is_secret: bool = False
    """Whether the line made a declaration that others are yet to learn."""
    is_private: bool = False
    """Whether it was carried out for one who knows more than the common chat does."""

    def line(self, typed: str) -> None:
        try:
            self._carry_out(typed)
        except SechaError as error:
            self._answer(Line(error.message))

    def button(self, code: str) -> Text:
        """Returns what he alone is told. A button works only while some chat should hold it."""
        every = (post for place in posts(self.meeting).values() for post in place.values())
        buttons = (button for post in every for row in post.buttons for button in row)
        button = next((one for one in buttons if one.code == code), None)
        if button is None:
            raise StaleError(Message("This button is out of date. Use the latest message."))
        if not (button.whose in (ANYONE, self.person.key) or self._is_master):
            raise SechaError(Message("This button is somebody else's."))
        if isinstance(button.deed, str):
            self._carry_out(button.deed)
        else:
            button.deed(self.person)
        return joined(["✓", button.label], " ")

    @property
    def _is_master(self) -> bool:
        return self.person.key == self.meeting.master

    @property
    def _place(self) -> str:
        key = self.person.key
        return GROUP if self.aloud and self.meeting.is_an_open_book(key) else key

    def _answer(self, *lines: Line, place: str | None = None) -> None:
        self.answers.setdefault(self._place if place is None else place, []).extend(lines)

    def _carry_out(self, typed: str) -> None:
        word, rest = [*typed.split(maxsplit=1), "", ""][:2]
        command = next((one for one in COMMANDS if fold(word) in one.typed), None)
        known = self.meeting.knows(self.person.key)
        if command and (self._is_master or command.for_anyone):
            command.run(self, rest)
        elif command and known:
            raise SechaError(Message("only the game master can do that"))
        elif known:
            self._at_the_prompt(typed)

    def _at_the_prompt(self, typed: str) -> None:
        meeting, chair = self.meeting, self.meeting.chair(self.person.key)
        table, said = meeting.session.table, list[replies.Reply]()
        before = table.revision
        # A die that comes too late must not be taken for a target's number.
        if _FACES.fullmatch(typed) and not any(isinstance(q, AskedRoll) for q in chair.questions):
            raise SechaError(Message("no roll is asked of you now"))
        carry_out(Dialogue(chair, said.append, self._put_off, self._check_free), typed)
        self.is_private = self._place != GROUP
        moved = table.revision != before
        self.is_secret = moved and bool(chair.declarations)
        # The log is posted anyway, and a declaration is read back only where nobody else hears.
        echoed = not self.aloud and (self.is_secret or self._place not in meeting.places)
        for reply in said:
            if reply == replies.BoardWanted():
                self._recall(GROUP if self.aloud else self.person.key)
            elif isinstance(reply, replies.Onward):
                self._take_up(reply.table)
            elif isinstance(reply, replies.Undone):
                self._answer(*in_lines(reply, chair.sight), place=GROUP)
            elif echoed or not (moved and isinstance(reply, replies.Told)):
                apart = self.person.key if self.is_secret else None
                self._answer(*in_lines(reply, chair.sight), place=apart)

    def _put_off(self, work: Work) -> None:
        sight = self.meeting.chair(self.person.key).sight

        def answer() -> list[Line]:
            try:
                return [*in_lines(work(None), sight)]
            except SechaError as error:
                return [Line(error.message)]

        self.later.append((self._place, answer))

    def _check_free(self, table: Table) -> None:
        if self.is_held(table.number):
            raise SechaError(Message("another chat is playing that fight"))

    def _take_up(self, table: Table) -> None:
        self._check_free(table)
        self.meeting.bring(table)

    def _recall(self, place: str) -> None:
        recalls = self.meeting.circle.recalls
        recalls[place] = recalls.get(place, 0) + 1
        if place not in self.meeting.places:
            self.meeting.circle.in_private.add(place)

    # The circle's own commands.

    def fight(self, rest: str) -> None:
        if not rest:
            self._answer(Line(Message("Name an example, a file, or two sides: FIGHTERS vs FOES.")))
            for rules in rule_sets():
                self._answer(
                    Line(joined([rules.title, joined([*rules.examples, *rules.adventures])], ": "))
                )
            return
        sides = _VERSUS.split(rest)
        encounter = quick_encounter(sides, files=True) if sides[1:] else load_encounter(rest)
        self.meeting.bring(Table.create(encounter))
        for warning in encounter.warnings:
            self._answer(Line(Message("Warning: {warning}", warning=warning)))

    def resume(self, rest: str) -> None:
        offered = self.meeting.offered
        table = offered if offered and not rest else Table.open(rest or None)
        if self.meeting.opened and table.number == self.meeting.circle.fight:
            self._recall(GROUP)
        else:
            self._take_up(table)

    def join(self, rest: str) -> None:
        named = People(self.meeting.chair(GROUP).sight.fight).some(rest)
        self.meeting.claim(self.person, [*named.fighters])

    def dismiss(self, rest: str) -> None:
        players = self.meeting.circle.company.players
        if not (rest and players):
            names = joined(player.name for player in players.values())
            whom = Message("Type /dismiss and one of: {names}", names=names)
            raise SechaError(whom if players else Message("No player has joined yet."))
        key = pick(rest, {key: (player.name,) for key, player in players.items()})
        gone = Message("{player} has left the table.", player=players[key].name)
        self.meeting.dismiss(key)
        self._answer(Line(gone), place=GROUP)

    def late(self, rest: str) -> None:
        meeting = self.meeting
        if not rest:
            if not (players := {player for some in meeting.awaited().values() for player in some}):
                raise SechaError(Message("no player is awaited now"))
            self._answer(Line(meeting.answer_for(players)), place=GROUP)
            return
        meeting.circle.patience = seconds = _seconds(rest)
        told = joined(
            [Message("A tactic will answer for whoever is this late:"), _span(seconds)], " "
        )
        self._answer(Line(told if seconds else Message("Nobody will be hurried.")), place=GROUP)

    def lang(self, rest: str) -> None:
        """The game master sets the group's by saying it there, and anybody his own."""
        place = GROUP if self.aloud and self._is_master else self.person.key
        if not self.meeting.knows(self.person.key):
            return
        if not rest:
            raise SechaError(Message("Type /lang en or /lang ru."))
        self.meeting.circle.languages[place] = pick(rest, _LANGUAGES)
        self._answer(Line(Message("This chat is in English now.")), place=place)

    def help(self, rest: str) -> None:
        if not rest:
            own = (one for one in COMMANDS if self._is_master or one.for_anyone)
            rows = [(joined([f"/{one.typed[0]}", one.arguments], " "), one.help) for one in own]
            self._answer(*(Line(joined(row, " — ")) for row in rows), Line(""))
            self._answer(Line(_HOW_TO_ORDER), Line(""))
        if self.meeting.opened and self.meeting.knows(self.person.key) and (rest or not self.aloud):
            self._at_the_prompt(f"help {rest}")


def _seconds(typed: str) -> int:
    if fold(typed) in (*NO, "0", "off", "never", "никогда"):
        return 0
    if span := _SPAN.fullmatch(typed):
        return int(span[1]) * pick(span[2], _UNITS)
    cause = Message("“{text}” is not a time, such as 30m, 12h or 2d", text=clipped(typed))
    raise MalformedError(cause)


def _span(seconds: int) -> Text:
    if seconds % 3600:
        return Plural("{n} minute", "{n} minutes", seconds // 60)
    return Plural("{n} hour", "{n} hours", seconds // 3600)


@dataclass(frozen=True)
class ChatCommand:
    typed: Words
    arguments: Text
    help: Text
    run: Callable[[Hearing, str], None]
    for_anyone: bool = False
    """In the common chat, whether or not he plays."""
    gathers: bool = False
    """Whether the game master makes a chat a circle by it."""


_HOW_TO_ORDER = Message(
    "Press a button, reply to me in the prompt's words, or put /do before them. "
    "In our private chat just type; “help” there lists every word."
)
COMMANDS = (
    ChatCommand(
        ("fight",), Message("ENCOUNTER"), Message("start a fight here"), Hearing.fight, gathers=True
    ),
    ChatCommand(
        ("resume",),
        Message("[FIGHT]"),
        Message("bring a saved fight here; by default the latest"),
        Hearing.resume,
        gathers=True,
    ),
    ChatCommand(("join",), Message("FIGHTERS"), Message("ask to play them"), Hearing.join, True),
    ChatCommand(
        ("dismiss",), Message("PLAYER"), Message("take back a player's fighters"), Hearing.dismiss
    ),
    ChatCommand(
        ("late", "опоздавшие"),
        "[12h|off]",
        Message("a tactic answers for whoever is awaited: now, or after so long"),
        Hearing.late,
    ),
    ChatCommand(
        ("lang", "язык"), "en|ru", Message("the language of this chat"), Hearing.lang, True
    ),
    ChatCommand(
        ("help", "start", "помощь", "справка"), "", Message("this list"), Hearing.help, True, True
    ),
)
