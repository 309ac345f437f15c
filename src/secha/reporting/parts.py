"""What every report is made of."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextvars import copy_context
from importlib.resources import files
from itertools import starmap

from markupsafe import Markup

from secha.core.errors import SechaError, clipped
from secha.core.languages import current_language, use_language
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.names import LANGUAGES
from secha.core.release import VERSION
from secha.text.markup import document, tag

GENERATOR = "secha report"
"""At the top of every report, by which a later one knows that it may write over it."""
MOST_BARS = 16
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"


def written_in(language: str | None, write: Callable[[], str]) -> str:
    if language not in (None, *LANGUAGES):
        raise SechaError(Message("“{value}” is not en or ru", value=clipped(language)))
    context = copy_context()
    context.run(use_language, language or current_language())
    return context.run(write)


def whole_page(kicker: Text, title: Text, about: Text, *sections: Text) -> str:
    """It needs no network. It holds Plotly, and so takes about 5 MB."""
    from plotly.offline import get_plotlyjs

    header = tag("header", tag("p", kicker, class_="kicker"), tag("h1", title), quiet(about))
    body = tag("main", header, *sections, tag("footer", f"Secha {VERSION}"))
    own = files("secha.reporting")
    style, script = ((own / name).read_text("utf-8") for name in ("page.css", "page.js"))
    scripts = (tag("script", Markup(code)) for code in (get_plotlyjs(), script))
    head = tag("meta", name="generator", content=GENERATOR)
    head += tag("meta", http_equiv="Content-Security-Policy", content=_POLICY)
    return document(current_language(), title, style, body, *scripts, head=head)


def section(title: Text, *parts: Text) -> Markup:
    return tag("section", tag("h2", title), *parts)


def verdict_section(lines: Sequence[Text], *parts: Text) -> Markup:
    """A headline, and the sentences under it."""
    told = tag("p", joined(lines[1:], " "))
    return tag("section", tag("h2", lines[0]), told, *parts, class_="verdict")


def assumed_section(lines: Iterable[Text]) -> Markup:
    return section(Sense("report", "What was assumed"), tag("ul", *(tag("li", n) for n in lines)))


def quiet(text: Text) -> Text:
    return tag("p", text, class_="quiet") if say(text) else ""


def table(headings: Sequence[Text], rows: Iterable[Sequence[Text]], left: int = 1) -> Markup:
    """A table whose first `left` columns name the row. A narrow screen scrolls it."""
    head = (
        tag("th", text, scope="col", class_="word" if column < left else "figure")
        for column, text in enumerate(headings)
    )

    def cell(column: int, text: Text) -> Markup:
        return tag("th", text, scope="row") if column < left else tag("td", text)

    body = tag("tbody", *(tag("tr", *starmap(cell, enumerate(row))) for row in rows))
    return tag("div", tag("table", tag("thead", tag("tr", *head)), body), class_="scroll")


def chart(figure: Json, title: Text) -> Markup:
    """A place that the page's script draws a figure in."""
    drawn = json.dumps(figure, ensure_ascii=True)  # so that `say` finds nothing to replace
    return tag("div", class_="chart", role="img", aria_label=title, data_figure=drawn)
