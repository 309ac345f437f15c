"""The bot: it polls, hands each update to the host once, and has the chats brought up to date."""

import asyncio
import time
import traceback
from collections.abc import Awaitable, Callable
from copy import deepcopy
from functools import partial

from aiogram.exceptions import TelegramAPIError
from aiogram.types import BotCommand, Update, User

from secha.chat.courier import Courier
from secha.chat.line import Line
from secha.chat.memory import Memory
from secha.chat.outbox import Outbox, Written, written
from secha.chat.updates import Said, added_to, said_in
from secha.core import views
from secha.core.errors import SechaError, clipped
from secha.core.home import home_folder
from secha.core.messages import Message, Text, say
from secha.core.names import LANGUAGES
from secha.session.afar.circle import GROUP, Person
from secha.session.afar.hearing import COMMANDS
from secha.session.afar.host import Host, News
from secha.session.running import in_a_thread

_LONG_POLL_SECONDS = 25
_LOOK_SECONDS = 0.5
_BATCH = 100
_WANTED = ["message", "callback_query"]
_MOST_STRANGERS_NAMED = 20
_LONGEST_WHISPER = 100
"""Telegram takes 200 UTF-16 units."""


async def run(
    line: Line,
    master: int | None,
    on_ready: Callable[[str], None],
    on_the_page: Callable[[], int | None] = lambda: None,
) -> None:
    """Until it is cancelled, or raises `SechaError`. With no `master` it only names who writes.

    `on_ready` is given the bot's link.
    """
    try:
        async with line.bot.session, asyncio.TaskGroup() as tasks:
            me = await line.patiently(line.bot.get_me)
            await Referee(line, me, str(master), on_the_page, tasks).work(on_ready)
    except* (SechaError, TelegramAPIError) as errors:
        first = errors.exceptions[0]
        raise (line.refusal(first) if isinstance(first, TelegramAPIError) else first) from None


class Referee:
    """The host works in a thread, on circles of its own. The memory has a copy of them to save."""

    def __init__(
        self,
        line: Line,
        me: User,
        master: str,
        on_the_page: Callable[[], int | None],
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._line, self._me, self._master, self._tasks = line, me, master, tasks
        self._name = me.username or ""
        self._link = f"https://t.me/{me.username}"
        file = home_folder() / "chat" / f"{me.id}.json"
        self._memory = memory = Memory.load(file)
        self._save = partial(memory.save, file)
        self._host = Host(deepcopy(memory.circles), master, on_the_page)
        self._outbox = Outbox(memory, self._link)
        self._courier = Courier(line, memory, self._outbox.wanted, self._save, tasks)
        self._strangers: set[str] = set()
        self._reckoning = asyncio.Lock()

    async def work(self, on_ready: Callable[[str], None]) -> None:
        """One loop does everything, so that the host is never called twice at once."""
        await self._look_round()
        on_ready(self._link)
        self._tasks.create_task(self._offer_commands())
        offset = None
        while True:
            poll = partial(self._line.bot.get_updates, offset, _BATCH, _LONG_POLL_SECONDS, _WANTED)
            polling = self._tasks.create_task(self._line.patiently(poll))
            while not (await asyncio.wait([polling], timeout=_LOOK_SECONDS))[0]:
                await self._look_round()
            updates = polling.result()
            for update in updates:
                await self._take(update)
            offset = updates[-1].update_id + 1 if updates else None
            # Nobody is late until all that waited at Telegram has been heard.
            await self._look_round(time.time() if len(updates) < _BATCH else None)

    async def _offer_commands(self) -> None:
        for language in LANGUAGES:
            menu = [
                BotCommand(command=c.typed[0], description=say(c.help, language)) for c in COMMANDS
            ]
            code = None if language == LANGUAGES[0] else language
            await self._line.if_possible(self._line.bot.set_my_commands(menu, language_code=code))

    async def _take(self, update: Update) -> None:
        memory, number = self._memory, update.update_id
        self._follow_a_move(update)
        self._greet(update)
        said = said_in(update, self._me)
        if said is None or number in memory.handled or not (circles := self._circles_for(said)):
            return
        # A kill may have come between an input and the saving of this memory.
        before = self._host.progress()
        if not (memory.begun and memory.begun[0] == number and memory.begun[1] != before):
            memory.begun = number, before
            self._save()
            await self._act(said, circles)
        memory.handled, memory.begun = [*memory.handled, number][-2 * _BATCH :], None
        self._publish()

    def _follow_a_move(self, update: Update) -> None:
        if (message := update.message) and (
            message.migrate_to_chat_id or message.migrate_from_chat_id
        ):
            old = self._memory.chats.get(str(message.migrate_from_chat_id or message.chat.id))
            if old:
                self._courier.moved(old, message.migrate_to_chat_id or message.chat.id)
                self._publish()

    def _greet(self, update: Update) -> None:
        """Unless it is an admin, a bot gets a bare `/fight` only if it was the last to write."""
        if (group := added_to(update, self._me, self._master)) is not None:
            how = Message("Game master, type /fight@{bot} here.", bot=self._name)
            self._invite(self._memory.key_of(group), how)

    def _invite(self, key: str, text: Text) -> None:
        self._memory.chat(key).closed = False
        self._outbox.note(key, [views.Line(text)])
        self._publish()

    def _circles_for(self, said: Said) -> list[str]:
        """Those that it may be meant for, the likeliest first. A stranger has none."""
        key, person = self._memory.key_of(said.address), said.person
        if said.aloud:
            is_ours = self._host.gather(key, said.title, person, "" if said.press else said.text)
            return [key] if is_ours else []
        circles = self._host.circles_of(person.key)
        if not circles:
            self._meet(person)
            return []
        chat = self._memory.chat(key)
        answered = (name for name, one in chat.posted.items() if one.message == said.answering)
        name = next(answered, "")
        holds = self._outbox.holds
        return sorted(circles, key=lambda c: (name not in holds(c, key), c != chat.circle))

    def _meet(self, person: Person) -> None:
        if person.key == self._master:
            how = Message("Add me to a group, and type /fight@{bot} there.", bot=self._name)
            self._invite(person.key, how)
        elif person.key not in self._strangers and len(self._strangers) < _MOST_STRANGERS_NAMED:
            self._strangers.add(person.key)
            who = Message(
                "{name} has written to the bot. If that is you, start it with --master {id}",
                name=person.name,
                id=person.key,
            )
            self._line.tell(who)

    async def _act(self, said: Said, circles: list[str]) -> None:
        key, person, bot = self._memory.key_of(said.address), said.person, self._line.bot
        chat, host = self._memory.chat(key), self._host
        chat.closed = False
        if said.aloud and not said.press and person.key == self._master:
            chat.topic = said.topic
        hearing = partial(host.press, circles) if said.press else partial(host.hear, circles[0])
        try:
            news = await in_a_thread(partial(hearing, person, said.text, said.aloud))
        except Exception:  # a fault of ours must not bring the same update back for ever
            news = News(circles[0], {GROUP if said.aloud else person.key: self._failure()})
        if news.circle in host.circles_of(person.key):
            self._memory.chat(person.key).circle = news.circle
        if said.press:
            whisper = say(news.whisper, host.circles[news.circle].language(person.key))
            self._on_the_side(
                bot.answer_callback_query(said.press, clipped(whisper, _LONGEST_WHISPER))
            )
        elif said.aloud and news.is_secret:
            self._on_the_side(bot.delete_message(said.address, said.message))
        await self._spread(news)
        for place, work in news.later:
            self._tasks.create_task(self._work_out(news.circle, place, work))

    async def _work_out(
        self, circle: str, place: str, work: Callable[[], list[views.Line]]
    ) -> None:
        """Odds and hints take seconds, in which every chat plays on. They take turns."""
        async with self._reckoning:
            try:
                lines = await in_a_thread(work)
            except Exception:
                lines = self._failure()
        self._answer(News(circle, {place: lines}))
        self._publish()

    def _failure(self) -> list[views.Line]:
        self._line.tell(traceback.format_exc())
        return [views.Line(Message("That could not be done. The game master's terminal says why."))]

    def _on_the_side(self, request: Awaitable[object]) -> None:
        self._tasks.create_task(self._line.if_possible(request))

    async def _look_round(self, now: float | None = None) -> None:
        every = await in_a_thread(lambda: list(self._host.look_round(now)))
        for news in every:
            await self._spread(news)
        if every:
            self._publish()

    async def _spread(self, news: News) -> None:
        self._answer(news)
        held = await in_a_thread(partial(self._written, news.circle))
        self._outbox.hold(news.circle, deepcopy(self._host.circles[news.circle]), held)

    def _answer(self, news: News) -> None:
        circle = self._host.circles[news.circle]
        for place, lines in news.answers.items():
            several = place != GROUP and len(self._host.circles_of(place)) > 1
            title = [views.Line(circle.title, "quiet")] * several
            self._outbox.note(place or news.circle, [*title, *lines], circle.language(place))

    def _written(self, key: str) -> Written:
        return written(key, self._host.circles[key], self._host.posts(key))

    def _publish(self) -> None:
        self._save()
        self._courier.wake()
