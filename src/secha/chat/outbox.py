"""The letters that each chat should hold now, and the answers that wait to be sent."""

from typing import TypeAlias

from secha.chat.letters import Letter, letters
from secha.chat.memory import Memory
from secha.core.messages import Message
from secha.core.views import Line
from secha.session.afar.circle import GROUP, Circle, Person
from secha.session.afar.posts import Post

Written: TypeAlias = dict[str, dict[str, Letter]]
"""One circle's, by chat and name."""
_MOST_NOTES = 40


def written(key: str, circle: Circle, posts: dict[str, dict[str, Post]]) -> Written:
    return {
        place or key: {
            f"{name}#{part}": letter
            for name, post in own.items()
            for part, letter in enumerate(letters(post, circle.language(place)))
        }
        for place, own in posts.items()
    }


class Outbox:
    def __init__(self, memory: Memory, link: str) -> None:
        self._memory, self._link = memory, link
        self._letters: dict[str, Written] = {}

    def hold(self, key: str, circle: Circle, held: Written) -> None:
        self._letters[key], self._memory.circles[key] = held, circle
        for chat in held:
            self._memory.chat(chat)

    def note(self, key: str, lines: list[Line], language: str | None = None) -> None:
        chat = self._memory.chat(key)
        chat.notes = [*chat.notes, *letters(Post(lines), language)][-_MOST_NOTES:]

    def holds(self, circle: str, key: str) -> dict[str, Letter]:
        return self._letters.get(circle, {}).get(key, {})

    def wanted(self, key: str) -> dict[str, Letter]:
        wanted = {n: one for circle in self._letters for n, one in self.holds(circle, key).items()}
        # A bot cannot write first, so a group asks in those whom it has something for.
        asking = Message(
            "I have things for you alone. Open {link} and press Start.", link=self._link
        )
        for other, chat in self._memory.chats.items() if key in self._memory.circles else ():
            if chat.closed and (self.holds(key, other) or (chat.notes and chat.circle == key)):
                circle = self._memory.circles[key]
                post = Post([Line(asking)], calls=Person(other, circle.company.name_of(other)))
                wanted[f"invitation/{other}"] = letters(post, circle.language(GROUP))[0]
        return wanted
