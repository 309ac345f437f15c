"""`secha serve`: the table in a browser."""

import os
import signal
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Annotated

from secha.cli.commands.bot import ApiOption, MasterOption, ready_bot
from secha.cli.options import JsonOption, option
from secha.cli.output import notice, show, show_json
from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.web.access import Access, Role
from secha.web.addresses import listening_socket, own_addresses


def serve_command(
    port: Annotated[
        int | None,
        option(
            "--port N", "The port; by default 8750, or the next that is free.", min=0, max=65535
        ),
    ] = None,
    lan: Annotated[
        bool, option("--lan", "Let in phones on this network, each by its link.")
    ] = False,
    no_browser: Annotated[bool, option("--no-browser", "Only print the address.")] = False,
    master: MasterOption = None,
    api_url: ApiOption = None,
    as_json: JsonOption = False,
) -> None:
    failures: list[OSError] = []
    bot = ready_bot(master, api_url) if master else None

    async def chat(access: Access) -> None:
        try:
            if bot:
                await bot(on_the_page=lambda: access.fight)
        except SechaError as error:
            notice(Message("The bot has stopped; the page goes on. {cause}", cause=error.message))

    def announce(access: Access) -> None:
        links = _links(access, listener.getsockname()[1])
        try:
            if as_json:
                show_json(links)
            else:
                _tell(links, lan)
            sys.stdout.flush()
        except OSError as error:  # the server would only log it, and serve an address unknown
            failures.append(error)
            signal.raise_signal(signal.SIGINT)
            return
        if not no_browser and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=[links["master"]], daemon=True).start()

    with listening_socket(port, lan) as listener:
        from secha.web import server

        with suppress(KeyboardInterrupt):  # it is how the server is meant to end
            server.serve(listener, lan, announce, chat)
    if failures:
        raise failures[0]


def _links(access: Access, port: int) -> dict[str, str]:
    here, there = f"http://127.0.0.1:{port}", f"http://{own_addresses(access.lan)[0]}:{port}"
    return {
        "master": here + (access.link(Role.MASTER) if access.lan else "/"),
        "players": there + access.link(Role.PLAYER),
        "screen": there + access.link(Role.SCREEN),
    }


def _tell(links: dict[str, str], lan: bool) -> None:
    show(Message("The game master's page: {link}", link=links["master"]))
    if lan:
        show(Message("For the players: {link}", link=links["players"]))
        show(Message("For a shared screen: {link}", link=links["screen"]))
        if "//127." in links["players"]:
            notice(Message("This machine is on no network, so no phone can reach it."))
        else:
            _show_code(links["players"])
    notice(Message("Ctrl-C stops the table. Every fight is saved as it goes."))


def _show_code(link: str) -> None:
    import segno

    if sys.stdout.isatty():
        segno.make(link).terminal(compact=True, border=2)


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would take the terminal over with a text browser."""
    named = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "WSL_DISTRO_NAME")))
    return named or sys.platform in ("win32", "darwin")
