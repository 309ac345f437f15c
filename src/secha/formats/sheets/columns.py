"""Headers in either language, and the keys that they stand for.

A fighter's list of entries (weapons, spells) is spread over numbered columns: `Weapons 2` holds
the name of the second, and `Weapons 2: Damage`, `Damage 2` or a `Damage` after it holds a key.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from secha.core.messages import Sense, Text, say
from secha.core.names import LANGUAGES, fold
from secha.core.schema import Entry, inner_model, shapes_of

_TITLES: dict[str, Text] = {
    "name": Sense("column", "Name"),
    "name_en": Sense("column", "English name"),
    "name_ru": Sense("column", "Russian name"),
}
_ALSO = {
    "name": "fighter,creature,monster,character name,боец,название,существо,монстр,персонаж,кто",
    "count": "number,qty,quantity,no,#,кол во,число,штук",
    "notes": "note,special,comment,comments,заметка,примечание,примечания,особое,особенности",
    "weapons": "weapon,оружие",
    "spells": "spell",
    "damage": "dmg,урон,пороги",
    "wounds": "раны,wound track",
    "armour": "armor,броня,защита",
    "hp": "хп,хиты,оз,hit points,max hp,hp max,макс хп",
    "hd": "кх,хд,кости хитов,hit dice",
    "ac": "кд,кб,класс брони,класс доспеха,armour class,armor class",
    "mv": "скорость,движение,move,movement,speed",
    "sv": "спас,спасбросок,save,saving throw",
    "ml": "мораль,боевой дух,morale",
}
_HEROES = ("character", "hero", "pc", "персонаж", "герой", "имя персонажа")
_NUMBERED = re.compile(r"(\D*?) ?[#№]?([0-9]{1,3})(?: ?[:.]? ?(\D.*))?")


@dataclass(frozen=True)
class Column:
    key: str
    group: str = ""
    """The fighter's list that it is a part of, if it is."""
    number: int = 0


def _plain(header: str) -> str:
    return fold(header[:200]).strip("*:. ")


def _title(model: type[Entry], key: str) -> Text:
    shape = shapes_of(model)[key]
    return shape.label if shape.about else _TITLES.get(key, key)


@cache
def _keys(model: type[Entry]) -> dict[str, str]:
    """A model's keys by every header that names them. Its own keys win over the other words."""
    keys = {word: key for key in model.model_fields for word in _ALSO.get(key, "").split(",")}
    for key in model.model_fields:
        keys |= {_plain(say(_title(model, key), language)): key for language in LANGUAGES}
    keys.pop("", None)
    return keys | {fold(key): key for key in model.known_keys()}


@cache
def groups_of(model: type[Entry]) -> dict[str, type[Entry]]:
    """A fighter's lists of entries, with the model of each."""
    lists = {key: inner_model(model, key) for key, shape in shapes_of(model).items() if shape.item}
    return {key: kind for key, kind in lists.items() if kind and issubclass(kind, Entry)}


def header_of(model: type[Entry], column: Column, language: str) -> str:
    if not column.group:
        title = say(_title(model, column.key), language)
        return title if _keys(model).get(_plain(title)) == column.key else column.key
    item = f"{header_of(model, Column(column.group), language)} {column.number}"
    key = header_of(groups_of(model)[column.group], Column(column.key), language)
    return item if column.key == "name" else f"{item}: {key}"


def columns_of(model: type[Entry], headers: Mapping[int, str]) -> dict[int, Column]:
    """What each known header stands for. A header given twice stands for one column twice."""
    columns: dict[int, Column] = {}
    taken: set[Column] = set()
    item = Column("name", next(iter(groups_of(model)), ""), 1)
    for index, header in headers.items():
        without_remark = header.partition("(")[0]
        column = _column(model, _plain(header), item, taken)
        if column := column or _column(model, _plain(without_remark), item, taken):
            columns[index] = column
            taken.add(column)
            item = column if column.group else item
    if Column("name") not in taken:  # `Player, Character`: the second is no tick but the name
        hero = next((i for i, header in headers.items() if _plain(header) in _HEROES), None)
        columns |= {} if hero is None else {hero: Column("name")}
    # In `Weapon, Weapon 2, Damage, Damage 2`, the first damage is the first weapon's.
    numbered = {c for index, c in columns.items() if _NUMBERED.fullmatch(_plain(headers[index]))}
    for index, column in columns.items():
        if column in numbered and not re.search(r"\d", headers[index]):
            columns[index] = replace(column, number=1)
    return columns


def _column(model: type[Entry], header: str, item: Column, taken: set[Column]) -> Column | None:
    """`item` is the nearest column to the left that is part of an entry."""
    groups, number, rest = groups_of(model), 0, None
    if header not in _keys(model) and (numbered := _NUMBERED.fullmatch(header)):
        header, number, rest = numbered[1], int(numbered[2]), numbered[3]
    own = _keys(model).get(header)
    if own in groups:
        key = _keys(groups[own]).get(rest.strip()) if rest else "name"
        following = item.number + 1 if item.group == own and Column("name", own, 1) in taken else 1
        return Column(key, own, number or following) if key else None
    if own and not number and Column(own) not in taken:
        return Column(own)
    if item.group and not rest and (key := _keys(groups[item.group]).get(header)):
        return Column(key, item.group, number or item.number)
    return Column(own) if own and not number else None
