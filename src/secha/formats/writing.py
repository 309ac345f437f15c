"""Writing encounters and fighters as TOML that is pleasant to edit."""

from typing import Any

import tomlkit
from tomlkit.items import Array, Item

from secha.core.lineup import Json

_HEADED = ("options", "sides", "fighters", "party", "scenes", "foes")


def encounter_toml(data: Json) -> str:
    """The text of an encounter file, from `Encounter.data` or any tables of that kind."""
    return tomlkit.dumps(_laid_out(data))


def inline_toml(value: object) -> str:
    """A value on one line."""
    return _inline(value).as_string()


def _laid_out(value: Any, key: str = "sides") -> Any:
    """Options, sides and fighters get headings; a fighter's weapons take a line each."""
    if key in _HEADED and isinstance(value, dict):
        return {name: _laid_out(part, name) for name, part in value.items() if part is not None}
    tables = isinstance(value, list) and any(isinstance(part, dict) for part in value)
    if key in _HEADED and tables:
        return [_laid_out(part) for part in value]
    written = _inline(value)
    return written.multiline(tables) if isinstance(written, Array) else written


def _inline(value: Any) -> Item:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(part) for key, part in value.items() if part is not None})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return tomlkit.item(value)  # type: ignore[no-any-return]
