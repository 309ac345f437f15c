"""Making each chat hold what it should, one request at a time.

It works from the difference between what is wanted and what was posted. So a failure loses nothing,
and what has changed thrice while Telegram made us wait costs one request.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from aiogram.exceptions import (
    TelegramBadRequest,
    TelegramForbiddenError,
    TelegramMigrateToChat,
)

from secha.chat.letters import Letter
from secha.chat.line import Line
from secha.chat.memory import LOST, Chat, Memory, Posted

_NO_WAY_IN = ("chat not found", "not enough rights", "have no rights", "topic_closed")


class Courier:
    def __init__(
        self,
        line: Line,
        memory: Memory,
        wanted: Callable[[str], dict[str, Letter]],
        save: Callable[[], None],
        tasks: asyncio.TaskGroup,
    ) -> None:
        self._line, self._bot, self._memory = line, line.bot, memory
        self._wanted, self._save, self._tasks = wanted, save, tasks
        self._busy: set[str] = set()

    def wake(self) -> None:
        """Each chat has a task of its own, so that one's wait holds up no other."""
        for key in self._memory.chats.keys() - self._busy:
            if self._next(key):
                self._busy.add(key)
                self._tasks.create_task(self._deliver(key))

    def moved(self, chat: Chat, address: int) -> None:
        """A supergroup cannot reach the messages of the group that it was."""
        if chat.address != address:
            chat.address, chat.closed = address, False
            logs = {key: one for key, one in chat.posted.items() if one.kind == "log"}
            chat.posted = {key: Posted(LOST, one.digest, one.kind) for key, one in logs.items()}

    async def _deliver(self, key: str) -> None:
        chat = self._memory.chats[key]

        async def step() -> None:
            if errand := self._next(key):
                await errand()

        while self._next(key):
            try:
                await self._line.patiently(step)
            except TelegramMigrateToChat as error:
                self.moved(chat, error.migrate_to_chat_id)
            except TelegramForbiddenError:
                chat.closed = True
            self._save()
        self._busy.remove(key)
        self.wake()  # the group is told of a closed private chat

    def _next(self, key: str) -> Callable[[], Awaitable[None]] | None:
        """Answers first; then new posts in their order; then changes, the latest post first."""
        chat = self._memory.chats[key]
        if chat.closed:
            return None
        if chat.notes:
            return partial(self._send_note, chat)
        wanted = self._wanted(key)
        for name, letter in wanted.items():
            if name not in chat.posted:
                return partial(self._post, chat, name, letter)
        fights = {name.partition("/")[0] for name in wanted}
        for name, posted in chat.posted.items():
            if name not in wanted:
                is_history = posted.kind != "call" and name.partition("/")[0] not in fights
                return partial(self._withdraw, chat, name, LOST if is_history else posted.message)
        for name, letter in reversed(wanted.items()):
            if chat.posted[name].digest != letter.digest:
                return partial(self._edit, chat, name, letter)
        return None

    async def _send_note(self, chat: Chat) -> None:
        note = chat.notes[0]
        await self._send(chat, note)
        chat.notes = [other for other in chat.notes if other is not note]

    async def _post(self, chat: Chat, name: str, letter: Letter) -> None:
        message = await self._send(chat, letter)
        chat.posted[name] = Posted(message, letter.digest, letter.kind)
        if letter.kind == "board" and chat.address < 0:
            self._save()  # or a kill meanwhile would have it posted again
            pin = self._bot.pin_chat_message(chat.address, message, disable_notification=True)
            await self._line.if_possible(pin)

    async def _send(self, chat: Chat, letter: Letter) -> int:
        try:
            sent = await self._bot.send_message(
                chat.address,
                letter.text,
                message_thread_id=chat.topic,
                reply_markup=letter.keyboard,
                disable_notification=letter.kind != "call",
            )
        except TelegramBadRequest as error:
            if chat.topic and "thread not found" in error.message:
                chat.topic = None
                return await self._send(chat, letter)
            if any(words in error.message.lower() for words in _NO_WAY_IN):
                raise TelegramForbiddenError(error.method, error.message) from None
            self._line.complain(error)  # it would be refused again, and hold up all after it
            return LOST
        return sent.message_id

    async def _edit(self, chat: Chat, name: str, letter: Letter) -> None:
        message = chat.posted[name].message
        if message != LOST and await self._rewrite(chat, message, letter):
            chat.posted[name] = Posted(message, letter.digest, letter.kind)
        else:
            await self._post(chat, name, letter)

    async def _rewrite(self, chat: Chat, message: int, letter: Letter) -> bool:
        """False if somebody has deleted it."""
        try:
            await self._bot.edit_message_text(
                letter.text, chat_id=chat.address, message_id=message, reply_markup=letter.keyboard
            )
        except TelegramBadRequest as error:
            return "message is not modified" in error.message
        return True

    async def _withdraw(self, chat: Chat, name: str, message: int) -> None:
        if message != LOST:
            with suppress(TelegramBadRequest):  # it is gone, or over two days old
                await self._bot.delete_message(chat.address, message)
        chat.posted.pop(name, None)
