"""A party as people keep it in a spreadsheet: Player, Character, Class, Level, Max HP."""

import re
from collections.abc import Sequence

from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json, only, without
from secha.core.messages import Message, joined
from secha.core.names import Name, fold
from secha.core.protocol import Importer
from secha.core.schema import Reading
from secha.core.shapes import truth, whole_number
from secha.hyperborea.importing.abilities.phrases import caught_by
from secha.hyperborea.importing.abilities.reading import read_abilities
from secha.hyperborea.importing.abilities.sentences import split_outside_brackets
from secha.hyperborea.importing.abilities.spells import read_spells
from secha.hyperborea.importing.classes import apply_class, find_class
from secha.hyperborea.importing.defaults import fill_in, sheet_with
from secha.hyperborea.importing.dialects import tell_dialect
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.layouts.keys import key_named
from secha.hyperborea.importing.statblocks import are_rows, block_of_row, cell_text, read_block
from secha.hyperborea.importing.weapons import (
    ENCHANTMENT,
    dice_of,
    is_melee,
    kind_of,
    plus,
    traits_of,
)

_OWN = {
    "player": "player(?: name)?|игрок",
    "hero": "character|hero|pc|персонаж|герой",
    "class": "class|класс",
    "level": r"level|lvl?|lev|уровень|ур",
    "full": (
        r"max(?:imum)?\.? (?:hp|hit points)|hp \(?max\)?|макс\w*\.? (?:хп|хиты|оз)|(?:хп"
        r"|хиты) \(?макс\)?"
    ),
    "left": r"cur(?:rent|r)?\.? hp|hp \(?(?:left|now|current)\)?|текущие (?:хп|хиты)",
    "armour": "armou?r|доспех|броня",
    "shield": "shield|щит",
    "gear": "potions?|items|magic items|inventory|зелья|вещи|предметы",
}
_OF_A_WEAPON = {
    "weapon": "weapons?|melee(?: weapon)?|(?:missile|ranged)(?: weapon)?|оружие",
    "to_hit": "to hit|hit|(?:attack|atk) (?:bonus|mod)|попадание|к попаданию|бонус атаки",
    "damage": "damage|dmg|урон",
    "rate": "rate|rof|# ?a|attacks?|atk|атака|attack rate|темп|атаки",
    "ammunition": "ammo|ammunition|arrows|стрелы|боеприпасы",
}
_INLINE = re.compile(
    r" ?\((?:(?P<to_hit>[-+]\d{1,2})[,;] ?)?(?P<damage>\d*[dдк]\d[-+\d ]*)\)", re.I
)


def _column(header: str, columns: dict[str, str]) -> str | None:
    words = re.sub(r"[ #№]*\d+", "", fold(header[:100])).strip(" .:*")
    return next((key for key, pattern in columns.items() if re.fullmatch(pattern, words)), None)


class PartySheets(Importer):
    before_own_columns = True

    def recognises(self, content: object) -> bool:
        """Not a sheet that Secha wrote, where `Character` is a tick beside `Name`."""
        if not are_rows(content):
            return False
        own = {_column(header, _OWN) for header in content[0]}
        keys = set(map(key_named, content[0]))
        written = any(re.search(r"\d:", header) for header in content[0]) or (
            "hero" in own and "name" in keys
        )
        telling = own & {"player", "class"} or ("hd" not in keys and own & {"hero", "level"})
        return bool(telling) and not (written and "class" not in own)

    def survey(self, rows: Sequence[Json], reading: Reading) -> None:
        classes = (str(cell) for row in rows for key, cell in row.items() if key_named(key) == "ac")
        tell_dialect("", classes, reading)

    def read(self, content: object, reading: Reading) -> list[Json]:
        rows = content if are_rows(content) else []
        self.survey(rows, reading)
        return [_hero(row, reading) for row in rows]


def _hero(row: Json, reading: Reading) -> Json:
    own: dict[str, str] = {}
    armoury: list[tuple[str, str, str]] = []
    others = {}
    for header, cell in row.items():
        text = cell_text(header, cell)
        if not any(map(str.isalnum, text)) and text not in ("✓", "✔"):
            continue
        if key := _column(header, _OF_A_WEAPON):
            key = "to_hit" if key == "rate" and text[0] in "+-0" else key
            armoury.append((key, "".join(re.findall(r"\d", header)).removeprefix("1"), text))
        elif (key := _column(header, _OWN)) and key != "player":
            own[key] = ", ".join(filter(None, (own.get(key), text)))
        else:
            others[header] = text
    block = block_of_row(others)
    draft = Draft(block.values.pop("name", "") or own.get("hero", ""), reading)
    draft.put(character=True)
    values = block.values
    values["gear"] = ", ".join(filter(None, (values.get("gear"), own.get("gear"))))
    spells, left = values.pop("spells", ""), _hit_points(values, own)
    read_block(draft, block)
    for cells in _weapons(armoury):
        _arm(draft, cells)
    read_abilities(draft)
    _wear(draft, own)
    _read_class(draft, own.get("class", ""), own.get("level", ""))
    read_spells(draft, spells)
    if left is not None and isinstance(draft.entry.get("hp"), int) and left < draft.entry["hp"]:
        draft.put(hp_left=left)
    if "hp" not in draft.entry:
        draft.assume(Message("that hp are rolled"))
    return fill_in(draft).finished()


def _weapons(armoury: list[tuple[str, str, str]]) -> list[dict[str, str]]:
    """A cell is the nearest weapon's on its left that has its number, or else the nearest's."""
    weapons: list[tuple[str, dict[str, str]]] = []
    for key, number, text in armoury:
        lacking = [one for one in reversed(weapons) if key not in one[1]]
        owner = next((one for one in lacking if one[0] == number), lacking[0] if lacking else None)
        if owner is None:
            weapons.append(owner := (number, {}))
        owner[1][key] = text
    return [cells for _, cells in weapons]


def _hit_points(values: dict[str, str], own: dict[str, str]) -> int | None:
    """Leave the full hp among the values, and give those that are left: `12/20`, or two columns."""
    left = own.get("left") or (values.get("hp", "") if "full" in own else "")
    values["hp"] = own.get("full") or values.get("hp") or left
    if both := re.fullmatch(r"(-?\d+) ?(?:/|of|из) ?(\d+)", values["hp"]):
        left, values["hp"] = both.groups()
    return whole_number(left)


def _read_class(draft: Draft, calling: str, level_text: str) -> None:
    """`Fighter` and `4`, or `Fighter 4` in one cell."""
    source = f"{calling} {level_text}".strip()
    number = re.search(r"\d{1,3}", level_text or calling)
    calling = re.sub(
        r"\(?\d+(?:st|nd|rd|th)?\)?|\b(?:level|lvl|уров\w+|ур)\b", "", calling, flags=re.I
    ).strip(" ,.-")
    level = int(number[0]) if number else _whole(level_text or "1")
    if not number:
        draft.assume(Message("level {level}", level=1))
    stated = set(draft.entry)
    if apply_class(draft, calling, level):
        gained = without(draft.entry, *stated, "saves")
        given = [
            f"{key.upper()} {gained[key]}" for key in ("fa", "sv", "ca", "ta") if key in gained
        ]
        told = [
            joined([Name.of(find_class(calling) or {}), *given]),
            draft.described(gained),
        ]
        draft.read(source, joined(told, " • "))
    else:
        draft.entry.setdefault("hd", str(level or "1/2"))
        draft.read(source, f"HD {draft.entry['hd']}")
        draft.note(calling)


def _whole(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise SechaError(Message("“{text}” is not a whole number", text=clipped(text)))
    return number


def _wear(draft: Draft, own: dict[str, str]) -> None:
    """A written AC is final. Armour still gives DR and MV."""
    if shield := own.get("shield"):
        bonus = 2 if re.match("large|больш", shield, re.I) else whole_number(shield)
        draft.put(shield=(int(truth(shield) is not False) if bonus is None else abs(bonus)) or None)
    if name := own.get("armour"):
        catalogue = draft.reading.catalogue
        found = catalogue.find("armours", name) or catalogue.find("armours", f"{name} mail")
        if found or whole_number(name) is not None:
            draft.put(armour=found or whole_number(name))
            draft.read(name, Name.of(found) if found else f"AC {name}", ("armour",))
        else:
            draft.note(name)


def _arm(draft: Draft, cells: dict[str, str]) -> None:
    """Several weapons may share a cell, and their numbers be listed in the same order."""
    names = split_outside_brackets(cells.get("weapon", ""), r"[;\n]|,") or ["—"]
    kind = kind_of(cells.get("weapon", ""), draft.reading.catalogue)
    if kind and kind.certain:  # `Sword, long`
        names = [cells["weapon"]]
    lists = {
        key: re.split(r" ?[;,\n] ?" if key == "rate" else r" ?[;,\n/] ?", text)
        for key, text in cells.items()
        if key != "weapon"
    }
    for at, name in enumerate(names[:100]):
        own = (
            {key: parts[at] for key, parts in lists.items() if at < len(parts)}
            if len(names) > 1
            else cells
        )
        inline = _INLINE.search(name)
        written = caught_by(inline) if inline else {}
        _arm_with(draft, _INLINE.sub("", name), written | own)


def _arm_with(draft: Draft, name: str, cells: dict[str, str]) -> None:
    """What is written is a total. What is not comes from the catalogue, with ST or DX."""
    source = " ".join([name, *(text for key, text in cells.items() if key != "weapon")])
    kind = kind_of(name, draft.reading.catalogue)
    if not kind and "damage" not in cells:
        draft.note(source)
        draft.assume(Message("no damage for “{weapon}”", weapon=name), source)
        return
    usual = kind.entry if kind else {}
    enchantment = int(found[0]) if (found := ENCHANTMENT.search(name)) else 0
    weapon = {"name": name, "rate": cells.get("rate") or usual.get("rate", "1/1")} | traits_of(
        draft, name, {}
    )
    melee = is_melee(weapon)
    final = bool(cells.keys() & {"to_hit", "damage"})
    sheet = sheet_with(hp=1, **only(draft.entry, "st", "dx") if final else {})
    if "damage" in cells:
        weapon["damage"] = "/".join(map(dice_of, cells["damage"].split("/")))
    else:
        strength = sheet.st_damage if melee or weapon.get("strength") else 0
        weapon["damage"] = plus(str(usual["damage"]), enchantment + strength)
        draft.assume(
            Message("a damage of {damage} for “{weapon}”", damage=weapon["damage"], weapon=name),
            source,
        )
    weapon["to_hit"] = enchantment + (sheet.st_to_hit if melee else sheet.dx_to_hit)
    if "to_hit" in cells:
        weapon["to_hit"] = _whole(cells["to_hit"])
        draft.assume(Message("that FA is added to the bonus to hit"))
    draft.arm(weapon | {"totals": final} | ({} if melee else only(cells, "ammunition")), source)
