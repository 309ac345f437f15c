"""HTML in which every text is escaped unless this module built it."""

import json
from collections.abc import Iterable, Sequence
from html import escape

from secha.core.lineup import Json
from secha.core.messages import Text
from secha.text.translation import say


class Html(str):
    __slots__ = ()


MARK = Html('<meta name="generator" content="secha report">')


def tag(name: str, *children: Text, **attributes: Text) -> Html:
    """An element. An attribute's `_` is written as `-`, and a last one is dropped."""
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(say(value))}"'
        for key, value in attributes.items()
    )
    inside = "".join(c if isinstance(c, Html) else escape(say(c)) for c in children)
    return Html(f"<{name}{given}>{inside}</{name}>")


def table(headings: Sequence[Text], rows: Iterable[Sequence[Text]], left: int = 1) -> Html:
    """A table whose first `left` columns name the row. A narrow screen scrolls it."""
    head = tag(
        "tr",
        *(
            tag("th", text, scope="col", class_="word" if column < left else "figure")
            for column, text in enumerate(headings)
        ),
    )
    body = (
        tag(
            "tr",
            *(tag("th", text, scope="row") for text in row[:left]),
            *(tag("td", text) for text in row[left:]),
        )
        for row in rows
    )
    return tag("div", tag("table", tag("thead", head), tag("tbody", *body)), class_="scroll")


def chart(figure: Json, title: Text) -> Html:
    """A place that the page's script draws a figure in."""
    drawn = json.dumps(figure, ensure_ascii=True)  # so that `say` finds nothing to replace
    return tag("div", class_="chart", role="img", aria_label=title, data_figure=drawn)
