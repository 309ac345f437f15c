"""Stat blocks as fighters."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeGuard

from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, joined, say
from secha.core.names import fold
from secha.core.protocol import Importer
from secha.core.review import each_that_reads
from secha.core.schema import Reading
from secha.hyperborea.importing.abilities.gear import read_gear
from secha.hyperborea.importing.abilities.reading import read_abilities
from secha.hyperborea.importing.abilities.sentences import counted, listed, paragraphs
from secha.hyperborea.importing.abilities.spells import read_spells
from secha.hyperborea.importing.classes import fighting_ability, find_class
from secha.hyperborea.importing.defaults import fill_in
from secha.hyperborea.importing.dialects import tell_dialect
from secha.hyperborea.importing.draft import Ability, Draft
from secha.hyperborea.importing.layouts.blocks import Block, find_blocks
from secha.hyperborea.importing.layouts.columns import unstacked
from secha.hyperborea.importing.layouts.keys import find_keys, key_named, plain
from secha.hyperborea.importing.layouts.obsidian import is_note, note_blocks
from secha.hyperborea.importing.numbers import ETHOS, read_numbers
from secha.hyperborea.importing.vocabulary import entry_like, stems

_IDLE = {"met": "#E", "al": "AL", "xp": "XP", "tc": "TC"} | {
    key: key.upper() for key in ("cn", "in", "ws", "ch")
}
_REMARK = re.compile(r" ?\(([^()]{1,100})\)")
_LEVEL = re.compile(r"level|уров|\bур\b", re.I)
_RANK = re.compile(r"(\d{1,2})(?:st|nd|rd|th)[- ]level ([\w-]+)|([^\W\d]+) ?(\d{1,2})(?!\d)")
_TURNED = re.compile(r"turned as (type \d{1,2})", re.I)
_UNDEAD = re.compile(r"undead|нежить", re.I)
_POWERS = re.compile(r"powers|abilities|traits|способности|умения", re.I)
_WEAPON = re.compile(r"weapons?|оружие", re.I)
_ROLLED = re.compile(r"\d*[dдк]\d.*|\d+-\d+", re.I)


class StatBlocks(Importer):
    """Text; or the rows of a table whose headers are a stat block's keys."""

    def recognises(self, content: object) -> bool:
        if isinstance(content, str):
            return is_note(content) or is_stat_block(content)
        if not are_rows(content):
            return False
        keys = set(map(key_named, content[0]))
        others = [fold(header).strip() for header in content[0] if not key_named(header)]
        armed = keys & {"attacks", "damage"} and not any(map(_WEAPON.match, others))
        powered = any(map(_POWERS.fullmatch, others)) and all(
            _POWERS.fullmatch(header) or _WEAPON.fullmatch(header) for header in others
        )
        return bool(keys & {"hd", "hp"} and (armed or powered))

    def survey(self, rows: Sequence[Json], reading: Reading) -> None:
        text = "\n".join(f"{header}: {cell}" for row in rows for header, cell in row.items())
        _tell_dialect(plain(text), list(map(block_of_row, rows)), reading)

    def read(self, content: object, reading: Reading) -> list[Json]:
        if not isinstance(content, str):
            rows = content if isinstance(content, list) else []
            self.survey(rows, reading)
            blocks = list(map(block_of_row, rows))
        elif is_note(content):
            _tell_dialect(content, blocks := note_blocks(content, reading), reading)
        else:
            _tell_dialect(plain(content), blocks := find_blocks(unstacked(content)), reading)
        entries = each_that_reads((partial(_entry, b, reading) for b in blocks), reading.warnings)
        _warn_of_idle(blocks, reading)
        return entries


def _tell_dialect(text: str, blocks: list[Block], reading: Reading) -> None:
    lone = re.search(r"(?i)\bкз\b", text) and not re.search(
        r"(?i)\b(?:к[дб]|[aа][cс]|класс)\b", text
    )
    if lone and any("ac" in block.values for block in blocks):
        reading.warnings.append(Message("КЗ was read as armour class, and not as hit dice"))
    tell_dialect(text, (block.values.get("ac", "") for block in blocks), reading)


def _entry(block: Block, reading: Reading, written: bool = True) -> Json:
    draft = Draft("", reading)
    heading = block.values.get("name") or block.heading
    _read_heading(draft, heading)
    try:
        read_block(draft, block)
        _read_rank(draft, heading)
        read_abilities(draft)
        return fill_in(draft, written).finished()
    except SechaError as error:
        line = Message("line {number}", number=block.line) if block.line else ""
        raise error.at(joined([line, clipped(draft.entry["name"])])) from None


def is_stat_block(text: str) -> bool:
    keys = {key.name for key in find_keys(plain(unstacked(text)))}
    return "hd" in keys or (len(keys) > 1 and bool(keys & {"ac", "hp"}))


def read_stat_block(text: str, reading: Reading) -> Json:
    """The one fighter that a string in an encounter file stands for."""
    blocks = find_blocks(text)
    if len(blocks) != 1:
        raise SechaError(Message("one stat block is wanted here, not {count}", count=len(blocks)))
    own = replace(reading, dialect="")
    _tell_dialect(plain(text), blocks, own)
    _warn_of_idle(blocks, own)
    return dict(_entry(blocks[0], own, written=False))


def are_rows(content: object) -> TypeGuard[list[Json]]:
    rows = content if isinstance(content, list) else []
    return bool(rows) and all(
        isinstance(row, dict) and all(isinstance(cell, str | int) for cell in row.values())
        for row in rows
    )


def cell_text(header: str, cell: object) -> str:
    """A name stays as it is, and a spreadsheet's `31.0` is 31."""
    text = str(cell) if key_named(header) == "name" else plain(str(cell))
    return re.sub(r"^([-+]?\d+)[.,]0$", r"\1", text.strip())


def block_of_row(row: Json) -> Block:
    """A column of numbers appearing gives no count, and `SilverToHit` is three words."""
    block = Block("", 0)
    for header, cell in row.items():
        key, text = key_named(header) or key_named(f"{header} appearing"), cell_text(header, cell)
        if _POWERS.fullmatch(header.strip()):
            key = "special"
        elif _WEAPON.fullmatch(header.strip()) and "attacks" not in map(key_named, row):
            key = "attacks"
        elif key in ("count", "met"):
            key = "met" if _ROLLED.fullmatch(text) else "count"
        if key and key not in block.values:
            block.values[key] = (
                re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text) if key == "special" else text
            )
        elif any(map(str.isalnum, text)):
            block.prose.append(f"{header}: {text}")
    return block


def _warn_of_idle(blocks: Iterable[Block], reading: Reading) -> None:
    values = (pair for block in blocks for pair in block.values.items())
    given = {key for key, value in values if not (key == "al" and ETHOS.search(value))}
    if idle := [shown for key, shown in _IDLE.items() if key in given]:
        cause = Message("left out, having no part in a fight: {keys}", keys=joined(idle))
        reading.warnings.append(cause)


def read_block(draft: Draft, block: Block) -> None:
    """All but his abilities, which wait in the draft."""
    # The parser library takes long to load, and a catalogue name does not need it.
    from secha.hyperborea.importing.attacks.reading import read_attacks

    values = block.values
    draft.leave_out(block.skipped)
    if not re.match(r"[-+\d]|$", values.get("dr", "")):  # `Damage reduction: half from silver`
        draft.abilities.append(Ability(f"Damage reduction: {values.pop('dr')}"))
    read_numbers(draft, values)
    read_attacks(draft, values.get("attacks", ""), values.get("damage", ""))
    if re.search(r"\d", values.get("mr", "")):
        draft.abilities.append(Ability(f"magic resistance {values['mr']}", told=True))
    draft.abilities += listed(values.get("special", ""))
    draft.abilities += map(Ability, block.remarks)
    draft.abilities += (ability for text in block.prose for ability in paragraphs(text))
    draft.abilities += (ability for ability in paragraphs(block.family) if not ability.prose)
    for line in values.get("told", "").split("•"):  # in a card's words, as `--to notation` has them
        draft.abilities += [Ability(line.strip(), special=True, told=True)] * bool(line.strip())
    for line in values.get("lore", "").split("•"):
        draft.lore(line)
    read_spells(draft, values.get("spells", ""))
    read_gear(draft, values.get("gear", ""))


def _read_rank(draft: Draft, heading: str) -> None:
    """A module gives a man's class and level, `Osric (Ftr4)`, in place of his HD."""
    remarks = " ".join(_REMARK.findall(heading[:1000]))
    ranks = [
        (max(1, int(first or last)), calling)
        for first, after, before, last in _RANK.findall(remarks)
        if (calling := find_class(after or before))
    ]
    if ranks and "hd" not in draft.entry:
        level = max(level for level, _ in ranks)
        fa = max(fighting_ability(calling, level) for level, calling in ranks)
        draft.put(**{"hd": str(level), "fa": fa} | draft.entry)
        draft.assume(f"HD {level}, FA {draft.entry['fa']}", remarks)


def _read_heading(draft: Draft, heading: str) -> None:
    """`Tomb Guard (×3)`, `3 orcs`, `12. ORSA (4th-level fighter)`."""
    heading = re.sub(r"^\d{1,4}[.)] ", "", heading)
    for remark in _REMARK.finditer(heading[:1000]):
        if _UNDEAD.search(remark[1]):
            draft.abilities.append(Ability(remark[1]))
        elif turned := _TURNED.fullmatch(remark[1]):
            draft.abilities.append(Ability(f"undead {turned[1]}"))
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
    name, count = counted(heading)
    declined = re.fullmatch(r"\d+ [а-яё -]{3,}", heading, re.I)  # `3 орка`, `5 орков`
    known = declined and entry_like(draft.reading.catalogue, "fighters", name)
    if known and stems(known["name"]) == stems(name):  # and not by an alias
        name = known["name"]
        draft.assume(Message("this name"), heading)
    elif not name.strip():
        name = say(Sense("stat block", "Creature"))
        draft.assume(Message("this name"))
    draft.put(name=name.strip(), count=None if count == 1 else count)
