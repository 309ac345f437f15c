"""What stands around every page: its language, its theme and the bar at the top."""

from collections.abc import Iterator
from contextlib import contextmanager

from nicegui import context

from secha.core.languages import current_language
from secha.core.messages import Message, Sense, Text, joined, say
from secha.web.guard import LANGUAGE_COOKIE
from secha.web.internals import dress
from secha.web.widgets.nodes import Node, icon, words

_THEME_COOKIE = "secha_theme"
_OTHER_LANGUAGE = {"en": ("ru", "Русский"), "ru": ("en", "English")}
PRODUCT = Sense("page", "Secha")


@contextmanager
def top_bar(title: Text = "", home: bool = True) -> Iterator[None]:
    """Dress the page and draw its bar. What is built inside stands in the middle of the bar."""
    client = context.client
    theme = client.request.cookies.get(_THEME_COOKIE, "")
    dress(client, current_language(), {"dark": True, "light": False}.get(theme))
    client.title = say(joined([title, PRODUCT], " · "))
    with Node("header", "bar"):
        address, label = ("/", Message("Home")) if home else (None, None)
        with Node("a" if home else "span", "brand", href=address, aria_label=label):
            Node("img", src="/static/icon.svg", alt="")
            words(PRODUCT)
        yield
        with Node("div", "preferences"):
            _language_switch()
            _theme_switch()


def _language_switch() -> None:
    code, name = _OTHER_LANGUAGE[current_language()]
    script = f"() => {{ remember('{LANGUAGE_COOKIE}', '{code}'); location.reload(); }}"
    switch = Node("button", "button bare quiet", code.upper(), aria_label=name, title=name)
    switch.on("click", js_handler=script)


def _theme_switch() -> None:
    label = Message("Light or dark")
    with Node("button", "button bare quiet", aria_label=label, title=label) as switch:
        icon("contrast")
    switch.on("click", js_handler=f"() => switchTheme('{_THEME_COOKIE}')")
