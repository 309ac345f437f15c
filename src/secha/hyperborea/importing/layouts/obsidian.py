"""Notes of Obsidian's Fantasy Statblocks: YAML in a `statblock` fence, or at the note's head."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.core.review import each_that_reads
from secha.core.schema import Reading
from secha.hyperborea.importing.layouts.blocks import Block
from secha.hyperborea.importing.layouts.keys import key_named, plain

_FENCE = re.compile(r"^(?:```|~~~) ?statblock[^\S\n]*\n", re.M)
_HEAD = re.compile(r"\A\s*---[^\S\n]*\n(?=(?:(?!---)[^\n]*\n){0,200}?statblock:)")
_BARE = re.compile(
    r"\A(?=(?:[^\n]*\n){0,40}?(?:hit_dice|layout): )(?=(?:[^\n]*\n){0,40}?(?:hit_dice|ac|hp): )"
)
"""A paste loses the fence around it. A blog's page has a `layout` too, but no numbers."""
_END = re.compile(r"^(?:```|~~~|---[^\S\n]*$)", re.M)
_DICE = re.compile(r"(?<!\w)\d+[dдк]\d+(?: ?[-+] ?\d+\b)?")
_OTHER_KEYS = {"jds": "sv", "moral": "ml", "nbr": "met", "loot": "tc", "asc ac": "ac"}
_OF_THE_PAGE = re.compile(
    r"layout|source|subtype|stats|modifier|roll.*|image|columns?.*|dice|statblock|tags|aliases"
    r"|obsidian.*|cssclass.*|bestiary|render|export"
)
_MOST_TRAITS = 100
_LONGEST = 100_000


def is_note(text: str) -> bool:
    return bool(_FENCE.search(text) or _HEAD.match(text) or _BARE.match(text))


def note_blocks(text: str, reading: Reading) -> list[Block]:
    starts = [*_FENCE.finditer(text)] or [*_HEAD.finditer(text)] or [*_BARE.finditer(text)]
    stops = [*(start.start() for start in starts[1:]), len(text)]
    parts, line, at = [], 1, 0
    for start, stop in zip(starts, stops, strict=True):
        line, at = line + text.count("\n", at, start.end()), start.end()
        parts.append(partial(_block, text[at:stop], line))
    return each_that_reads(parts, reading.warnings)


def _block(text: str, line: int) -> Block:
    table, after, *_ = *_END.split(text, 2), ""
    block = Block("", line, prose=[plain(after)])
    data = _loaded(table, line)
    for name, value in data.items():
        spelt = str(name).replace("_", " ").replace("-", " ").lower()
        key = _OTHER_KEYS.get(spelt) or key_named(spelt)
        if traits := list(_traits(value)):
            if spelt != "actions":
                block.prose += (": ".join(filter(None, trait)) for trait in traits)
        elif key:
            block.values.setdefault(key, _flat(value))
        elif not _OF_THE_PAGE.fullmatch(spelt) and _flat(value):
            block.prose.append(f"{name}: {_flat(value)}")
    _read_actions(block, list(_traits(data.get("actions"))))
    return block


def _loaded(table: str, line: int) -> dict[Any, Any]:
    """Every value stays text, so that `1/2` and `08` come as they were typed."""
    import yaml

    try:
        aliased = len(table) > _LONGEST or ("&" in table and re.search(r"[-:,\[] ?\*\w", table))
        data = None if aliased else yaml.load(table, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError, ValueError, OverflowError) as error:
        data, line = None, line + getattr(getattr(error, "problem_mark", None), "line", 0)
    if not isinstance(data, dict):
        where = Message("line {number}", number=line)
        raise SechaError(
            Message("this statblock is not plain YAML; check its quotes and indents"), where
        )
    return data


def _flat(value: object) -> str:
    if isinstance(value, dict):
        value = [f"{key} {part}" for key, part in value.items() if isinstance(part, str)]
    parts = value if isinstance(value, list) else [value]
    words = (_flat(part) if isinstance(part, dict) else part for part in parts)
    text = plain(", ".join(word for word in words if isinstance(word, str)))
    return re.sub(r"^- | ?-'?$|(?<=\))'$", "", text.strip())


def _traits(value: object) -> Iterator[tuple[str, str]]:
    for trait in value[:_MOST_TRAITS] if isinstance(value, list) else ():
        if isinstance(trait, dict) and trait.keys() & {"name", "desc"}:
            yield _flat(trait.get("name")), _flat(trait.get("desc"))


def _read_actions(block: Block, actions: list[tuple[str, str]]) -> None:
    """They mostly repeat `attack` and `damage` as buttons, and stand for them where those lack."""
    struck = [
        f"1 {name} ({dice[0]})"
        for name, text in actions
        if "to hit" in text and (dice := _DICE.search(text))
    ]
    if struck and not any(_DICE.search(block.values.get(k, "")) for k in ("attacks", "damage")):
        block.values["attacks"] = " or ".join(dict.fromkeys(struck))
    block.prose += (f"{name}: {text}" for name, text in actions if "to hit" not in text)
