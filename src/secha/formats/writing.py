"""Writing encounters and fighters as TOML that is pleasant to edit."""

from collections.abc import Iterable, Iterator

import tomli_w

from secha.core.lineup import Json

_WIDTH = 100
_HEADED = ("options", "sides", "fighters")


def encounter_toml(data: Json) -> str:
    """The text of an encounter file, from `Encounter.data` or any tables of that kind."""
    return "\n".join(_table(data, "")).lstrip("\n") + "\n"


def fighters_toml(rules: str, fighters: Iterable[Json]) -> str:
    """A list of fighters, which `secha import` reads and which is a catalogue file too."""
    return encounter_toml({"rules": rules, "fighters": list(fighters)})


def _table(table: Json, prefix: str) -> Iterator[str]:
    headed = {key: table[key] for key in _HEADED if _has_heading(table.get(key))}
    for key, value in table.items():
        if key not in headed and value is not None:
            yield _pair(key, value)
    for key, value in headed.items():
        for part in value if isinstance(value, list) else [value]:
            yield f"\n[[{prefix}{key}]]" if isinstance(value, list) else f"\n[{prefix}{key}]"
            yield from _table(part, f"{prefix}{key}.")


def _has_heading(value: object) -> bool:
    parts = value if isinstance(value, list) else [value]
    return bool(value) and all(isinstance(part, dict) for part in parts)


def _pair(key: str, value: object) -> str:
    line = f"{_key(key)} = {inline_toml(value)}"
    if isinstance(value, list) and (len(line) > _WIDTH or _has_heading(value)):
        return "\n".join([f"{_key(key)} = [", *(f"  {inline_toml(item)}," for item in value), "]"])
    return line


def inline_toml(value: object) -> str:
    """A value on one line."""
    if isinstance(value, dict):
        pairs = (f"{_key(k)} = {inline_toml(v)}" for k, v in value.items() if v is not None)
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline_toml, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else inline_toml(key)
