"""`secha bot`: the table in a Telegram chat."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import Annotated

from secha.cli.options import JsonOption, option
from secha.cli.output import notice, show_json
from secha.core.errors import SechaError
from secha.core.messages import Message

MasterOption = Annotated[
    int | None,
    option(
        "--master USER_ID", "Run the Telegram bot for the game master who has this user id.", min=1
    ),
]
ApiOption = Annotated[str | None, option("--api-url URL", "Another server of the Bot API.")]


def bot_command(
    master: MasterOption = None, api_url: ApiOption = None, as_json: JsonOption = False
) -> None:
    run = ready_bot(master, api_url, as_json)
    if master is None:
        notice(Message("Write anything to your bot, and your user id will be shown here."))
    with suppress(KeyboardInterrupt):  # it is how the bot is meant to end
        asyncio.run(run())


def ready_bot(
    master: int | None, api_url: str | None, as_json: bool = False
) -> Callable[..., Coroutine[None, None, None]]:
    """A missing token or extra is refused now, before anything else is started."""
    if find_spec("aiogram") is None:
        cause = Message("the bot needs Python 3.11 to 3.14, and “python run.py bot” or secha[chat]")
        raise SechaError(cause)
    from secha.chat.bot import run
    from secha.chat.line import Line

    def announce(link: str) -> None:
        if as_json:
            show_json({"bot": link})
        notice(Message("The bot is listening at {link}. Ctrl-C stops it.", link=link))

    return partial(run, Line(api_url, notice), master, announce)
