"""Stat blocks as fighters."""

import re
from collections.abc import Iterable, Mapping

from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, joined, say
from secha.core.names import fold
from secha.core.protocol import Importer
from secha.core.schema import Reading, split_count
from secha.hyperborea.importing.attacks import read_attacks, split_outside_brackets
from secha.hyperborea.importing.blocks import Block, find_blocks
from secha.hyperborea.importing.columns import unstacked
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.keys import find_keys, key_named, plain
from secha.hyperborea.importing.numbers import fill_in, read_numbers

_IDLE = {"met": "#E", "al": "AL", "xp": "XP", "tc": "TC", "ta": "TA"} | {
    key: key.upper() for key in ("cn", "in", "ws", "ch")
}
_REMARK = re.compile(r" ?\(([^()]{1,100})\)")
_LEVEL = re.compile(r"level|уров|\bур\b", re.I)
_UNDEAD = re.compile(r"undead|нежить", re.I)
_SPELL_LEVEL = re.compile(
    r"\(\d(?:/\d){1,5}\)|(?:(?:level|уровень) \d|\d(?:st|nd|rd|th|-?й)?[- ](?:level|уровень)"
    r"|\d(?:st|nd|rd|th)) ?[-:]",
    re.I,
)
_BULLET = r"\n ?\n|[;•▪►◆|]|\n(?=[^\W\d][\w ]{1,30}:)"


class StatBlocks(Importer):
    """Text; or the rows of a table whose headers are a stat block's keys."""

    def recognises(self, content: object) -> bool:
        if isinstance(content, str):
            return is_stat_block(content)
        if not isinstance(content, list) or not content or not all(map(_is_row, content)):
            return False
        keys = set(map(key_named, content[0]))
        ours = any(re.match("weapon|оружие", fold(header)) for header in content[0])
        return bool(keys & {"attacks", "damage"} and keys & {"hd", "hp"}) and not ours

    def read(self, content: object, reading: Reading) -> list[Json]:
        blocks = find_blocks(unstacked(content)) if isinstance(content, str) else _of_rows(content)
        entries = [fill_in(read_block(block, reading)).finished() for block in blocks]
        _warn_of_idle(blocks, reading)
        return entries


def is_stat_block(text: str) -> bool:
    keys = {key.name for key in find_keys(plain(unstacked(text)))}
    return "hd" in keys or (len(keys) > 1 and bool(keys & {"ac", "hp"}))


def read_stat_block(text: str, reading: Reading) -> Json:
    """The one fighter that a string in an encounter file stands for."""
    blocks = find_blocks(text)
    if len(blocks) != 1:
        raise SechaError(Message("one stat block is wanted here, not {count}", count=len(blocks)))
    _warn_of_idle(blocks, reading)
    return fill_in(read_block(blocks[0], reading), written=False).finished()


def _is_row(row: object) -> bool:
    return isinstance(row, dict) and all(isinstance(cell, str | int) for cell in row.values())


def _of_rows(rows: object) -> list[Block]:
    blocks = []
    for row in rows if isinstance(rows, list) else ():
        block = Block("", 0)
        for header, cell in row.items():
            if (key := key_named(header)) and key not in block.values:
                block.values[key] = plain(str(cell)).strip()
            else:
                block.remarks.append(f"{header}: {cell}")
        blocks.append(block)
    return blocks


def _warn_of_idle(blocks: Iterable[Block], reading: Reading) -> None:
    given = {key for block in blocks for key in block.values}
    if idle := [shown for key, shown in _IDLE.items() if key in given]:
        cause = Message("left out, having no part in a fight: {keys}", keys=joined(idle))
        reading.warnings.append(cause)


def read_block(block: Block, reading: Reading) -> Draft:
    draft = Draft("", reading)
    values = block.values
    _read_heading(draft, values.get("name") or block.heading)
    draft.leave_out(block.skipped)
    try:
        read_numbers(draft, values)
        draft.put(weapons=read_attacks(draft, values.get("attacks", ""), values.get("damage", "")))
    except SechaError as error:
        line = Message("line {number}", number=block.line) if block.line else ""
        raise error.at(joined([line, clipped(draft.entry["name"])])) from None
    _read_prose(draft, values)
    for remark in block.remarks:
        draft.note(remark)
    return draft


def _read_heading(draft: Draft, heading: str) -> None:
    """`Tomb Guard (×3)`, `3 orcs`, `12. ORSA (4th-level fighter)`."""
    heading = re.sub(r"^\d{1,4}[.)] ", "", heading)
    for remark in _REMARK.finditer(heading[:1000]):
        if _UNDEAD.search(remark[1]):
            draft.put(undead=True)
        elif casting := re.fullmatch(r"CA (\d{1,2})", remark[1]):
            draft.put(ca=int(casting[1]))
        elif _LEVEL.search(remark[1]):
            draft.leave_out(remark[1])
        else:
            continue
        heading = heading.replace(remark[0], "")
    if len(heading) > 100:
        draft.leave_out(heading)
        heading = ""
    name, count = _counted(heading)
    if not name.strip():
        name = say(Sense("stat block", "Creature"))
        draft.assume(Message("this name"))
    draft.put(name=name.strip(), count=None if count == 1 else count)


def _counted(text: str) -> tuple[str, int]:
    return split_count(
        re.sub(r" ?\( ?[×xх]? ?(\d{1,12}) ?(?:шт\.?)?\)$", r" ×\1", text, flags=re.I)
    )


def _read_prose(draft: Draft, values: Mapping[str, str]) -> None:
    for ability in split_outside_brackets(values.get("special", ""), _BULLET):
        if fold(ability).strip(".") not in ("none", "nil", "нет"):
            draft.note(ability)
    spells = _SPELL_LEVEL.sub(";", values.get("spells", ""))
    for spell in split_outside_brackets(spells, "[,;|]|\n ?\n"):
        draft.add_spell(*_counted(spell.strip(". \n")))
    if gear := values.get("gear"):
        if shield := re.search(r"(large |больш\w+ )?(?:shield|щит)\b", gear, re.I):
            draft.put(shield=2 if shield[1] else 1)
        draft.note(gear)
