"""The server: its pages, and running it until Ctrl-C."""

import logging
import socket
from collections.abc import Callable, Coroutine
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from nicegui import Client, app, background_tasks, ui

from secha.core.errors import SechaError
from secha.core.home import home_folder
from secha.core.languages import current_language
from secha.core.messages import Message
from secha.session.drafts import AdventureDraft, Draft
from secha.web.access import Access, Role
from secha.web.addresses import listening_socket
from secha.web.builder.opening import WORDS
from secha.web.builder.page import Builder
from secha.web.fight.guests import GuestPage
from secha.web.fight.master import master_page
from secha.web.guard import FIRST_PAGES, MOST_MESSAGE_BYTES, Guard, refusal
from secha.web.home import Home
from secha.web.internals import listen_too
from secha.web.site import Site

_STATIC = Path(__file__).parent / "static"
_HEAD = (
    '<link rel="stylesheet" href="/static/secha.css"><script defer src="/static/secha.js"></script>'
)
_RECONNECT_SECONDS = 20.0
"""How long a page is kept for a phone that has dozed off. After that it reloads."""


def serve(
    listener: socket.socket,
    lan: bool,
    on_ready: Callable[[Access], None],
    beside: Callable[[Access], Coroutine[None, None, None]],
) -> None:
    """Serve on a socket that is listening already. NiceGUI allows this once in a process."""
    access = Access(home_folder() / "web" / "access.json", lan)
    port = listener.getsockname()[1]

    async def listen_on_the_network() -> None:
        """A port is listened on in only one way at a time. Open pages stay connected."""
        server.servers.pop().close()
        try:
            await listen_too(server, listening_socket(port, lan=True))
        except (SechaError, OSError):
            await listen_too(server, listening_socket(port, lan=False))
            raise

    site = Site(access, port, listen_on_the_network)
    _add_pages(site)
    app.on_startup(lambda: background_tasks.create(site.follow_terminals(), name="terminals"))
    app.on_startup(lambda: on_ready(access))
    app.on_startup(lambda: background_tasks.create(beside(access), name="beside"))
    app.on_shutdown(site.stop)
    outer = FastAPI(openapi_url=None)
    outer.mount("/static", StaticFiles(directory=_STATIC))
    ui.run_with(
        outer,
        favicon=_STATIC / "icon.svg",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=_RECONNECT_SECONDS,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    logging.getLogger("nicegui").setLevel(logging.ERROR)
    config = uvicorn.Config(
        Guard(outer, access, current_language()),
        log_level="error",
        proxy_headers=False,
        server_header=False,
        ws_max_size=MOST_MESSAGE_BYTES,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    server.run([listener])


def _add_pages(site: Site) -> None:
    ui.add_head_html(_HEAD, shared=True)

    @ui.page(FIRST_PAGES[Role.MASTER])
    def home(client: Client) -> None:
        site.visits.begin(client, Role.MASTER)
        Home(site)

    @ui.page(WORDS[Draft].address)
    def build(client: Client) -> None:
        visit = site.visits.begin(client, Role.MASTER)
        visit.refresh = Builder(site, site.bench).refresh

    @ui.page(WORDS[AdventureDraft].address)
    def adventure(client: Client) -> None:
        visit = site.visits.begin(client, Role.MASTER)
        visit.refresh = Builder(site, site.adventure_bench).refresh

    @ui.page("/fight/{number:int}")
    def fight(client: Client, number: int) -> None:
        master_page(site, site.visits.begin(client, Role.MASTER), number)

    @ui.page(FIRST_PAGES[Role.PLAYER])
    def play(client: Client) -> None:
        GuestPage(site, site.visits.begin(client, Role.PLAYER))

    @ui.page(FIRST_PAGES[Role.SCREEN])
    def screen(client: Client) -> None:
        GuestPage(site, site.visits.begin(client, Role.SCREEN))

    # NiceGUI's own error pages stay in memory for a minute, and quote the exception.
    @app.exception_handler(404)
    def not_found(*_: object) -> Response:
        return refusal(404, Message("There is no such page."))

    @app.exception_handler(Exception)
    def failed(*_: object) -> Response:
        return refusal(500, Message("This page could not be drawn. The terminal says why."))

    @app.get("/report")
    def report() -> Response:
        return HTMLResponse(site.report) if site.report else RedirectResponse("/build", 303)
