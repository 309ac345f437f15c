"""All that the page needs of NiceGUI and uvicorn, and has no public way to.

`tests/web/test_internals.py` fails if a release of NiceGUI changes any of it.
"""

import asyncio
import socket
from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Any

import uvicorn
from nicegui import Client, core, ui

ASSETS = "/_nicegui/"
UPLOADS = "/_nicegui/client/"
SOCKET = "/_nicegui_ws/"


class Element(ui.element):
    """Any tag, with fixed text. NiceGUI's own elements with text each keep a binding for it."""

    def __init__(self, tag: str, text: str | None) -> None:
        super().__init__(tag)
        self._text = text

    def on_deleted(self) -> None:
        """Called however it goes: by itself, with its parent, or with its page."""

    def _handle_delete(self) -> None:
        self.on_deleted()
        super()._handle_delete()


def dress(client: Client, language: str, dark: bool | None) -> None:
    """NiceGUI keeps these for a route, and we for a browser."""
    client.page = copy(client.page)
    client.page.language = "ru" if language == "ru" else "en-GB"
    client.page.dark = dark


def intercept_events(handler: Callable[[str, Callable[[], None]], None]) -> None:
    """Give `handler` the page's id and a way to deliver each event that a browser sends.

    NiceGUI's own handler takes any socket's word for which page it serves.
    """

    def on_event(sender: str, message: dict[str, Any]) -> None:
        client = Client.instances.get(str(message.get("client_id")))
        if client and client.id in core.sio.rooms(sender):
            handler(client.id, lambda: client.handle_event(message))

    core.sio.on("event", on_event)
    core.sio.on("log", lambda *_: None)  # a browser has no say in the game master's terminal


async def listen_too(server: uvicorn.Server, listener: socket.socket) -> None:
    """uvicorn takes its sockets only as it starts."""
    kind: Callable[..., asyncio.Protocol] = server.config.http_protocol_class
    protocol = partial(
        kind,
        config=server.config,
        server_state=server.server_state,
        app_state=server.lifespan.state,
    )
    server.servers.append(await asyncio.get_running_loop().create_server(protocol, sock=listener))
