"""The one door: every request and WebSocket passes its Host, Origin, token and size checks."""

import socket
import time
from collections.abc import Hashable

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from secha.core.languages import current_language, use_language
from secha.core.limits import MOST_FILE_BYTES
from secha.core.messages import Message, Text
from secha.core.names import LANGUAGES
from secha.text.markup import document, tag
from secha.web.access import DEVICE_COOKIE, Access, Role, new_token
from secha.web.internals import ASSETS, SOCKET, UPLOADS

LANGUAGE_COOKIE = "secha_language"
FIRST_PAGES = {Role.MASTER: "/", Role.PLAYER: "/play", Role.SCREEN: "/screen"}
MOST_MESSAGE_BYTES = 1_000_000
_MOST_UPLOAD_BYTES = MOST_FILE_BYTES + 65_536  # the form around the file
_ASSETS = (ASSETS, "/static/", "/favicon.ico")
_YEAR = 365 * 24 * 3600

# Vue compiles its templates in the page, and so needs eval. What matters here is `self`.
_POLICY = (
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; connect-src 'self' ws://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_REFUSAL_STYLE = """
:root { color-scheme: light dark }
p { font: 1.2rem/1.5 system-ui; max-width: 28rem; margin: 30vh auto; padding: 1rem }
"""


class Allowance:
    """A token bucket for each sender: `burst` at once, and `rate` a second after that."""

    def __init__(self, rate: float, burst: int) -> None:
        self._rate = rate
        self._burst = burst
        self._full_at: dict[Hashable, float] = {}

    def spend(self, sender: Hashable, now: float) -> bool:
        self._full_at = {key: at for key, at in self._full_at.items() if at > now}
        full_at = self._full_at.get(sender, now) + 1 / self._rate
        if round((full_at - now) * self._rate, 3) > self._burst:
            return False
        self._full_at[sender] = full_at
        return True


class Guard:
    def __init__(self, app: ASGIApp, access: Access, language: str) -> None:
        self._app = app
        self._access = access
        self._language = language
        self._page_loads = Allowance(rate=2, burst=60)
        machine = socket.gethostname().lower().removesuffix(".local")
        self._names_on_a_network = (machine, f"{machine}.local")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        asked = HTTPConnection(scope)
        use_language(language_of(asked, self._language))
        answer = self._own_answer(asked)
        if answer is None:
            await self._app(scope, receive, _with_headers(send, asked.headers["host"]))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await answer(scope, receive, _with_headers(send, "localhost"))

    def _own_answer(self, asked: HTTPConnection) -> Response | None:
        """A refusal, or the answer to a link. None lets the request through."""
        path, roles = asked.scope["path"], self._access.roles(asked.cookies)
        if not self._is_our_host(asked) or _is_from_elsewhere(asked):
            return refusal(403, Message("This table answers only at its own address."))
        is_page = not path.startswith((*_ASSETS, SOCKET))
        if is_page and Role.MASTER not in roles:
            sender = asked.client.host if asked.client else None
            if not self._page_loads.spend((sender, bool(roles)), time.monotonic()):
                return refusal(429, Message("Too much at once. Wait a moment."))
        if path.startswith("/join/"):
            return self._join(asked, path.removeprefix("/join/"))
        if _role_needed(path) not in roles:
            if path == "/" and roles:
                return RedirectResponse(FIRST_PAGES[min(roles, key=list(Role).index)], 303)
            return _no_entry()
        return _oversized(asked)

    def _is_our_host(self, asked: HTTPConnection) -> bool:
        """Another site's name that resolves to this machine must not reach the table."""
        name, colon, port = asked.headers.get("host", "").lower().partition(":")
        ours = ["localhost", "127.0.0.1", asked.scope["server"][0]]
        ours += self._names_on_a_network if self._access.lan else ()
        return name in ours and (port.isdecimal() or not colon)

    def _join(self, asked: HTTPConnection, token: str) -> Response:
        """Trade a link for a cookie, so that the token leaves the address bar."""
        role = self._access.role_of(token)
        if role is None:
            return _no_entry()
        answer = RedirectResponse(FIRST_PAGES[role], 303)
        answer.set_cookie(role.cookie, token, _YEAR, httponly=True)
        if role is Role.PLAYER and DEVICE_COOKIE not in asked.cookies:
            answer.set_cookie(DEVICE_COOKIE, new_token(), _YEAR, httponly=True)
        return answer


def language_of(asked: HTTPConnection, default: str) -> str:
    """The one chosen, or else the browser's. English may be only what a browser came with."""
    chosen = asked.cookies.get(LANGUAGE_COOKIE, "")
    preferred = asked.headers.get("accept-language", "")[:2].lower().replace("en", "")
    return next((one for one in (chosen, preferred) if one in LANGUAGES), default)


def _role_needed(path: str) -> Role:
    """Whatever is not named here is the game master's."""
    if path == FIRST_PAGES[Role.PLAYER]:
        return Role.PLAYER
    shared = path == FIRST_PAGES[Role.SCREEN] or path.startswith((*_ASSETS, SOCKET))
    return Role.SCREEN if shared and not path.startswith(UPLOADS) else Role.MASTER


def _is_from_elsewhere(asked: HTTPConnection) -> bool:
    """Another site may link to a page, which changes nothing, and may do no more."""
    origin = asked.headers.get("origin")
    if origin is not None or asked.scope.get("method") not in ("GET", "HEAD"):
        return (origin or "").lower() != f"http://{asked.headers['host'].lower()}"
    foreign = asked.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return foreign and asked.headers.get("sec-fetch-dest") != "document"


def _oversized(asked: HTTPConnection) -> Response | None:
    limit = _MOST_UPLOAD_BYTES if asked.scope["path"].startswith(UPLOADS) else MOST_MESSAGE_BYTES
    length = asked.headers.get("content-length", "0")
    if "transfer-encoding" in asked.headers or not length.isdecimal() or int(length) > limit:
        return refusal(413, too_large())
    return None


def too_large() -> Text:
    return Message("A file may be {limit} MB at most.", limit=MOST_FILE_BYTES >> 20)


def _no_entry() -> Response:
    return refusal(
        403,
        Message(
            "This page needs a link that is still good. Players get theirs from the game master; "
            "the game master's is under Players, Other links, and starting Secha again opens it."
        ),
    )


def refusal(status: int, cause: Text) -> Response:
    page = document(current_language(), "Secha", _REFUSAL_STYLE, tag("p", cause))
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})


def _with_headers(send: Send, host: str) -> Send:
    async def sending(message: AsgiMessage) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers["Content-Security-Policy"] = _POLICY.format(host=host)
            headers["X-Content-Type-Options"] = "nosniff"
            headers["Referrer-Policy"] = "same-origin"
            headers.setdefault("Cache-Control", "no-cache")
        await send(message)

    return sending
