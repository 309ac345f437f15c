"""HTML of texts that are still to be said. htpy builds it, and escapes all that is not `Markup`."""

import htpy
from markupsafe import Markup

from secha.core.messages import Text, say


def tag(element: str, /, *children: Text, **attributes: Text) -> Markup:
    """An attribute's `_` is written as `-`, and a last one is dropped."""
    built = getattr(htpy, element)(**{key: say(value) for key, value in attributes.items()})
    inside = [child if isinstance(child, Markup) else say(child) for child in children]
    return Markup(built[inside] if inside else built)


def document(language: str, title: Text, style: str, *body: Text, head: Text = "") -> str:
    """A page that fits a phone, and asks for no icon."""
    fitted = tag("meta", name="viewport", content="width=device-width, initial-scale=1")
    top = [tag("meta", charset="utf-8"), head, fitted, tag("link", rel="icon", href="data:,")]
    top += [tag("title", title), tag("style", Markup(style))]
    return str(tag("html", tag("head", *top), tag("body", *body), lang=language))
