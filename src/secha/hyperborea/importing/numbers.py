"""The numbers of a stat block. Whatever stands beside one is kept as a note."""

import re
from collections.abc import Mapping
from typing import Any

from secha.core.errors import SechaError
from secha.core.limits import MOST_FIGHTERS
from secha.core.messages import Message
from secha.core.names import fold
from secha.hyperborea.files.fighters import FighterTable
from secha.hyperborea.files.hit_dice import not_hit_dice, read_hit_dice
from secha.hyperborea.files.numbers import sheet_of
from secha.hyperborea.importing.attacks import split_outside_brackets
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.model.sheets import Sheet

ASCENDING_SUM = 19
"""Of an AC and its ascending form."""
THAC0_SUM = 20
"""Of FA and the roll that hits AC 0."""
SAVES = {
    "death": "смерть",
    "transformation": "превращение",
    "device": "устройства",
    "avoidance": "избегание",
    "sorcery": "колдовство",
}
_WORST_AC = 11
"""Unarmoured, and with the worst DX."""
_NUMBER = re.compile(
    r"([-+]?) ?(\d{1,12})(?:[.,]0+)?(?!(?!ft|фт)\w|[.,]\d) ?(?:'|(?:ft|feet|фт|фут\w*)\b\.?)?",
    re.I,
)
_HD = re.compile(
    r"(?:1 ?/ ?[24]|0[.,]2?5|\d{1,12}(?:[dдк]\d{1,12})?)(?: ?[-+] ?\d{1,12})?(?![\d/dдк]|[.,]\d)",
    re.I,
)
_HP = re.compile(
    r"\d{1,12}(?: ?[×xх] ?\d{1,4})?(?:(?: ?[,;] ?| and | и | )\d{1,12}(?: ?[×xх] ?\d{1,4})?)*"
)
_BLANKS = ("", "n/a", "nil", "none", "нет")
_SIZES = {"s": "S", "m": "M", "l": "L", "м": "M", "мал": "S", "сре": "M", "бол": "L", "кру": "L"}
_BEYOND_SIZES = {"t": "S", "h": "L", "g": "L"}


def read_numbers(draft: Draft, values: Mapping[str, str]) -> None:
    if "size" in values:
        _read_size(draft, values["size"])
    for key in ("count", "dx", "st", "dr", "fa", "ca", "ml"):
        draft.put(**{key: _number(draft, key, values.get(key, ""))})
    if (thac0 := _number(draft, "thac0", values.get("thac0", ""))) is not None:
        draft.entry.setdefault("fa", THAC0_SUM - thac0)
    _read_movement(draft, values.get("mv", ""))
    _read_armour_class(draft, values.get("ac", ""))
    _read_hit_dice(draft, values.get("hd", ""))
    _read_hit_points(draft, values.get("hp", ""))
    _read_saves(draft, values.get("sv", ""))


def sheet_with(**keys: Any) -> Sheet:
    """The numbers that the rules give a fighter of whom only these are known."""
    return sheet_of(FighterTable.model_construct(name="", **keys))


def fill_in(draft: Draft, written: bool = True) -> Draft:
    """Name what the rules will supply. FA and SV are `written` down, for the game master to see."""
    entry = draft.entry
    if not entry.keys() & {"hd", "hp"}:
        draft.put(hd="1")
        draft.assume("HD 1")
    sheet = sheet_with(**{key: entry[key] for key in ("hd", "hp", "fa", "dx") if key in entry})
    usual = {"ac": sheet.ac, "fa": sheet.fa, "sv": sheet.sv, "mv": sheet.mv, "dx": sheet.dx}
    for key, value in usual.items():
        if key not in entry:
            draft.assume(f"{key.upper()} {value}")
    if "size" not in entry and "character" not in entry:
        draft.assume("SZ M")
    if "ml" not in entry and "character" not in entry:
        draft.assume(Message("no morale checks"))
    if "weapons" not in entry:
        draft.assume(Message("no attack but fists"))
    if written and "hd" in entry and sheet.sv > 0:
        draft.put(fa=sheet.fa, sv=entry.get("sv", sheet.sv))
    return draft


def _number(draft: Draft, key: str, text: str) -> int | None:
    found = _NUMBER.match(text)
    rest = text[found.end() :] if found else text
    if rest.strip(" .") if found else fold(rest) not in _BLANKS:
        draft.note(f"{key.upper()} {text}")
    return int(found[1] + found[2]) if found else None


def _read_size(draft: Draft, text: str) -> None:
    word = fold(text.partition("(")[0])
    size = _SIZES.get(word[:3]) or _SIZES.get(word[:1] if word.isascii() else word)
    if size is None and (size := _BEYOND_SIZES.get(word[:1])):
        draft.assume(f"SZ {size}")
    draft.put(size=size)
    if size is None or not word.isalpha():
        draft.note(word and f"SZ {text}")


def _read_movement(draft: Draft, text: str) -> None:
    """One who only flies or swims has that rate. Older games' `120' (40')` and `12"` are 40."""
    speed = first = _number(draft, "mv", text)
    if not first:
        speed = int(other[1]) if (other := re.search(r"[^\W\d] (\d{1,6})", text)) else first
    elif (each_round := re.match(r"\d+'? ?\((\d{1,6})'?\)", text)) and first == 3 * int(
        each_round[1]
    ):
        speed = first // 3
    elif re.match(r'\d+ ?["”]', text):
        speed = first * 10 // 3
    if speed != first:
        draft.assume(f"MV {speed}")
    draft.put(mv=speed)


def _read_armour_class(draft: Draft, text: str) -> None:
    both = re.fullmatch(r"(-?\d{1,3}) ?[\[(/] ?(\d{1,3}) ?[])]?", text)
    if both and int(both[1]) + int(both[2]) == ASCENDING_SUM:
        text = str(min(map(int, both.groups())))
    ac = _number(draft, "ac", text)
    if ac is not None and ac > _WORST_AC:
        draft.assume(Message("that AC {ac} ascends, and is {ours}", ac=ac, ours=ASCENDING_SUM - ac))
        ac = ASCENDING_SUM - ac
    draft.put(ac=ac)


def _read_hit_dice(draft: Draft, text: str) -> None:
    """`2+1`, `1/2`, `4 (26 hp)` or `1 hp`."""
    if points := re.search(r"\( ?(\d{1,12}) ?(?:hp|хп)? ?\)|^(\d{1,12}) ?(?:hp|хп)$", text, re.I):
        draft.put(hp=int(points[1] or points[2]))
        text = text.replace(points[0], "").strip()
    if found := _HD.match(text):
        dice = found[0].replace(" ", "").replace(",", ".")
        span = re.fullmatch(r"(\d+)-(\d+)", dice)
        if span and int(span[2]) > int(span[1]):  # from so many to so many
            draft.assume(f"HD {span[1]}")
            draft.note(f"HD {text}")
            dice = span[1]
        if dice == "0":  # a man of no level
            draft.assume("HD 1/2")
            dice = "1/2"
        read_hit_dice(dice)
        draft.put(hd=dice)
    elif text[:1].isdigit():
        raise not_hit_dice(text)
    if any(map(str.isalnum, text[found.end() if found else 0 :])):
        draft.note(f"HD {text}")


def _read_hit_points(draft: Draft, text: str) -> None:
    """`26`, `7, 4, 9` for a group, or `5 ×2, 4`."""
    if re.fullmatch(r"\d{1,12}[dдк]\d{1,12}(?: ?[-+] ?\d{1,12})?", text, re.I):
        _read_hit_dice(draft, text)
        return
    text = re.sub(r"^(\d)[, ](\d{3})\b", r"\1\2", text)
    found = _HP.match(text[:30_000])
    rest = text[found.end() if found else 0 :]
    if any(map(str.isalnum, rest)) and fold(rest) not in ("each", "ea", "каждый"):
        draft.note(f"hp {text}")
    runs = re.findall(r"(\d+)(?: ?[×xх] ?(\d+))?", found[0]) if found else []
    if sum(int(times or 1) for _, times in runs) > MOST_FIGHTERS:
        raise SechaError(Message("a fight holds at most {limit} fighters", limit=MOST_FIGHTERS))
    points = [int(hp) for hp, times in runs for _ in range(int(times or 1))]
    if len(points) > 1:
        draft.entry.setdefault("count", len(points))
    draft.put(hp=points[0] if len(points) == 1 else points)


def _read_saves(draft: Draft, text: str) -> None:
    """In `15 [death +2, avoidance 12]`, a signed number is a bonus and a bare one the save."""
    base = _NUMBER.match(text)
    if base is None:
        _number(draft, "sv", text)
        return
    sv, bonuses = int(base[1] + base[2]), {}
    for part in split_outside_brackets(re.sub(r"[][()]", ",", text[base.end() :]), "[,;]"):
        word = fold(re.sub(r"[-+\d]|\bvs\b\.?", "", part))
        kind = next((k for k, russian in SAVES.items() if word in (k, f"{k}s", russian)), None)
        if kind and (number := re.search(r"([-+]?) ?(\d{1,12})", part)):
            bonuses[kind] = int(number[1] + number[2]) if number[1] else sv - int(number[2])
        elif any(map(str.isalnum, part)):
            draft.note(f"SV {part}")
    draft.put(sv=sv, saves=bonuses)
