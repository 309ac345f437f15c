"""From a cell's text to the value of a key."""

import re
from contextlib import suppress
from typing import Any

from secha.core.errors import SechaError
from secha.core.shapes import Shape, truth, whole_number
from secha.formats.syntax import parse_toml

_NOTHING = ("-", "–", "—", "−")
_TICKS = ("x", "х", "+", "✓", "✔")


def value_from(text: str, key: str, shape: Shape) -> Any:
    """A list is split, and TOML is parsed; the model fits numbers and words. None is no value."""
    if text in _NOTHING:
        return None
    if text.startswith(("[", "{", '"')):
        with suppress(SechaError):
            value = parse_toml(f"value = {text}")["value"]
            if not isinstance(value, str) or _needs_quotes(value):
                return value
    if shape.item is None:
        return text if str in shape.kinds or shape.words else _scalar(text, shape)
    if int in shape.kinds and (number := whole_number(text)) is not None:
        return number
    separator = "\n" if key == "notes" else "[\n;]" if ";" in text else "[\n,]"
    parts = [part.strip() for part in re.split(separator, text) if part.strip()]
    return (
        parts if len(parts) > 1 or (shape.kinds == {list} and int not in shape.item.kinds) else text
    )


def _scalar(text: str, shape: Shape) -> object:
    """A shield may be `yes` or `2`, and a flag may be a tick."""
    if bool in shape.kinds and text.lower() in _TICKS:
        return True
    return next((v for v in (whole_number(text), truth(text)) if v is not None), text)


def _needs_quotes(text: str) -> bool:
    """Whether a text had to be quoted to stand in a cell. Other quotes are part of a name."""
    return text in ("", *_NOTHING) or text.startswith(("[", "{", '"', "#"))
