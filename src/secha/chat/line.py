"""The line to Telegram: the token, and what to do when a request fails."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from aiogram import Bot
from aiogram.client.default import DefaultBotProperties
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import (
    AiogramError,
    ClientDecodeError,
    TelegramAPIError,
    TelegramConflictError,
    TelegramNetworkError,
    TelegramNotFound,
    TelegramRetryAfter,
    TelegramServerError,
    TelegramUnauthorizedError,
)
from aiogram.utils.backoff import Backoff, BackoffConfig

from secha.core.errors import SechaError, clipped
from secha.core.messages import Message, Text

Made = TypeVar("Made")
TOKEN = "SECHA_TELEGRAM_TOKEN"
_PAUSES = BackoffConfig(min_delay=0.5, max_delay=30, factor=2, jitter=0.1)
_FAILURES_UNTOLD = 2


class Line:
    """aiogram's own errors may quote an address, which holds the token, so none gets past here."""

    def __init__(self, api_url: str | None, tell: Callable[[Text], None]) -> None:
        token = os.environ.get(TOKEN, "").strip().strip("\"'")
        if not token:
            raise SechaError(Message("set it to the token that @BotFather gave you"), TOKEN)
        if not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token):
            raise SechaError(
                Message("a token is digits, a colon and letters; copy all of it"), TOKEN
            )
        if api_url and not re.fullmatch(r"https?://[^\s/{}][^\s{}]*", api_url):
            cause = Message("“{text}” is not an http or https address", text=clipped(api_url))
            raise SechaError(cause, "--api-url")
        server = TelegramAPIServer.from_base(api_url) if api_url else PRODUCTION
        plainly = DefaultBotProperties(parse_mode="HTML", link_preview_is_disabled=True)
        self.bot = Bot(token, AiohttpSession(api=server), plainly)
        self.tell = tell
        self._is_down = False

    async def patiently(self, request: Callable[[], Awaitable[Made]]) -> Made:
        """Tries until Telegram answers. `request` is made anew each time."""
        pauses = Backoff(_PAUSES)
        while True:
            try:
                made = await request()
            except TelegramRetryAfter as error:
                await asyncio.sleep(error.retry_after)
            except (TelegramNetworkError, TelegramServerError, ClientDecodeError):
                if pauses.counter >= _FAILURES_UNTOLD and not self._is_down:
                    self._is_down = True
                    self.tell(Message("Telegram cannot be reached. Trying on; nothing is lost."))
                await pauses.asleep()
            except (TelegramUnauthorizedError, TelegramNotFound):
                cause = Message("Telegram does not know this token; ask @BotFather for it again")
                raise SechaError(cause, TOKEN) from None
            except TelegramConflictError:
                cause = Message("another program is using this bot; stop it, or make another bot")
                raise SechaError(cause) from None
            else:
                if self._is_down:
                    self._is_down = False
                    self.tell(Message("Telegram answers again."))
                return made

    async def if_possible(self, request: Awaitable[object]) -> None:
        """For a nicety that needs rights which the bot may lack, or that is of no use later."""
        with suppress(AiogramError):
            await request

    def complain(self, error: TelegramAPIError) -> None:
        self.tell(self.refusal(error).message)

    def refusal(self, error: TelegramAPIError) -> SechaError:
        reason = error.message.replace(self.bot.token, "…")
        return SechaError(Message("Telegram refused a request: {reason}", reason=reason))
