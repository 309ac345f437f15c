"""Every circle of one game master. A messenger's client talks to this alone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from secha.core.errors import SechaError
from secha.core.languages import current_language, use_language
from secha.core.messages import Text
from secha.core.names import fold
from secha.core.views import Line
from secha.session.afar.circle import GROUP, Circle, Meeting, Person
from secha.session.afar.hearing import COMMANDS, Hearing, Later
from secha.session.afar.posts import Post, posts
from secha.table.asked import StaleError
from secha.table.table import Table


@dataclass
class News:
    """What came of a line, a button or the passing of time."""

    circle: str
    answers: dict[str, list[Line]] = field(default_factory=dict)
    """By place. Each is sent once, unlike a post."""
    whisper: Text = ""
    """For him who pressed the button."""
    is_secret: bool = False
    """Whether the line had better be deleted from the common chat."""
    later: list[Later] = field(default_factory=list)


class Host:
    """A circle is known by a key of the client's. Calls must come one at a time."""

    def __init__(
        self,
        circles: dict[str, Circle],
        master: str,
        on_the_page: Callable[[], int | None] = lambda: None,
    ) -> None:
        self.circles = circles
        self._master = master
        self._on_the_page = on_the_page
        self._meetings = {key: Meeting(circle, master) for key, circle in circles.items()}
        self._ailing: set[str] = set()

    def circles_of(self, person: str) -> list[str]:
        return [key for key, meeting in self._meetings.items() if meeting.knows(person)]

    def gather(self, key: str, title: str, person: Person, typed: str) -> bool:
        """Whether this chat is a circle. The game master's first command there makes it one."""
        word = fold("".join(typed.split()[:1]))
        gathers = person.key == self._master and any(
            c.gathers and word in c.typed for c in COMMANDS
        )
        if gathers and key not in self.circles:
            self.circles[key] = Circle(title)
            self._meetings[key] = Meeting(self.circles[key], self._master)
        if key in self.circles:
            self.circles[key].title = title
        return key in self.circles

    def hear(self, key: str, person: Person, typed: str, aloud: bool) -> News:
        with self._hearing(key, person, aloud) as hearing:
            hearing.line(typed)
        is_secret = hearing.is_secret or hearing.is_private
        return News(key, hearing.answers, is_secret=is_secret, later=hearing.later)

    def press(self, keys: list[str], person: Person, code: str, aloud: bool) -> News:
        """A private chat holds the buttons of all his circles."""
        for key in keys:
            try:
                with self._hearing(key, person, aloud) as hearing:
                    return News(key, hearing.answers, hearing.button(code), later=hearing.later)
            except SechaError as error:
                news = News(key, whisper=error.message)
                if not isinstance(error, StaleError):
                    break
        return news

    def look_round(self, now: float | None) -> Iterator[News]:
        """For each circle where the page or a terminal has played, or somebody is late."""
        for key, meeting in self._meetings.items():
            try:
                changed = meeting.refresh() | self._offer(meeting)
                waiting = dict(meeting.circle.awaited_since)
                if meeting.opened and now and (late := meeting.overdue(now)):
                    yield News(key, {GROUP: [Line(meeting.answer_for(late))]})
                elif changed or waiting != meeting.circle.awaited_since:
                    yield News(key)
                self._ailing.discard(key)
            except SechaError as error:
                if key not in self._ailing:  # it is tried again, and told of once
                    self._ailing.add(key)
                    yield News(key, {self._master: [Line(error.message)]})

    def posts(self, key: str) -> dict[str, dict[str, Post]]:
        return posts(self._meetings[key])

    def progress(self) -> dict[str, tuple[int | None, int]]:
        """It differs once any fight has had an input."""
        opened = ((key, meeting.opened) for key, meeting in self._meetings.items())
        return {key: (self.circles[key].fight, one.table.revision) for key, one in opened if one}

    @contextmanager
    def _hearing(self, key: str, person: Person, aloud: bool) -> Iterator[Hearing]:
        meeting = self._meetings[key]
        with suppress(SechaError):  # he may be about to start another; `look_round` tells of it
            meeting.refresh()
        others = {circle.fight for other, circle in self.circles.items() if other != key}
        usual = current_language()
        use_language(meeting.circle.language(person.key))
        try:
            yield Hearing(meeting, person, aloud, others.__contains__)
        finally:
            use_language(usual)
        if meeting.opened:
            meeting.settle()

    def _offer(self, meeting: Meeting) -> bool:
        """The page's fight goes to a group only at the game master's word: he may be rehearsing."""
        number = self._on_the_page()
        if any(circle.fight == number for circle in self.circles.values()):
            number = None
        if number == (meeting.offered and meeting.offered.number):
            return False
        meeting.offered = Table.open(number) if number else None
        return True
