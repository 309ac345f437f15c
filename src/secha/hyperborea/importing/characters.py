"""Characters from the `hyperborea3` generator.

A sheet's attack and damage numbers already hold ST, DX and mastery, and its AC the shield and DX,
so they are kept as totals. The generator's DX table is not ours, and is never used again.
"""

import re
from itertools import cycle, islice

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, say
from secha.core.schema import Reading
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.numbers import ASCENDING_SUM, SAVES, sheet_with
from secha.hyperborea.importing.records import Record
from secha.hyperborea.importing.weapons import plus, traits_of

_UNARMOURED = 9
_MOST_SPELLS_A_DAY = 20


def is_character(sheet: Record) -> bool:
    return all(key in sheet.data for key in ("attr", "hp", "ac", "weapons_melee"))


def read_character(sheet: Record, reading: Reading) -> Json:
    draft = Draft(sheet.text("name") or sheet.text("class_name"), reading)
    ac, fa = sheet.number("ac"), sheet.number("fa") or 0
    if ascending := _ascends(sheet):
        draft.assume(Message("that the sheet's AC ascends, and that its attacks hold FA"))
    draft.put(
        character=True,
        hp=sheet.number("hp"),
        hd=str(sheet.number("level") or "") or None,
        ac=ASCENDING_SUM - ac if ascending and ac is not None else ac,
        dr=sheet.number("armour.dr"),
        fa=fa,
        mv=sheet.number("mv"),
        sv=sheet.number("sv"),
        saves={kind: bonus for kind in SAVES if (bonus := sheet.number(f"sv_bonus.{kind}"))},
        ca=sheet.number("ca") or None,
        st=sheet.number("attr.st.score"),
        dx=sheet.number("attr.dx.score"),
        shield=sheet.number("shield.def_mod"),
        weapons=_weapons(draft, sheet, fa if ascending else 0),
    )
    for school in sheet.parts("spells"):
        _prepare_spells(draft, school)
    for ability in sheet.parts("class_abilities"):
        draft.note(ability.text("ability_title"))
    return draft.finished()


def _ascends(sheet: Record) -> bool:
    """No flag says so. But no armour is worse than 9, and none that ascends is less than 10."""
    if (armour := sheet.number("armour.ac")) is not None:
        return armour > _UNARMOURED
    return "combat_matrix" not in sheet.data


def _weapons(draft: Draft, sheet: Record, held_fa: int) -> list[Json]:
    """A weapon that hits differently when thrown is listed again, after the other missiles."""
    melee, missiles, thrown = [], [], []
    for item in sheet.parts("weapons_melee"):
        weapon = _weapon(draft, item, "melee_atk", "atk_rate", held_fa, {"wc": item.number("wc")})
        if weapon is None:
            continue
        weapon = {
            key: value for key, value in weapon.items() if key not in ("ranges", "thrown_rate")
        }
        if both_hands := item.text("damage_2h"):
            weapon["damage_two_handed"] = plus(both_hands, item.number("dmg_adj") or 0)
        melee.append(weapon)
        if not item.flag("hurlable"):
            continue
        ranges = {"ranges": item.text("range_sml")}
        if item.number("hurled_atk") == item.number("melee_atk"):
            weapon |= ranges | {"thrown_rate": item.text("hurled_rof") or "1/1"}
        elif hurled := _weapon(draft, item, "hurled_atk", "hurled_rof", held_fa, ranges):
            name = say(Sense("weapon", "{name} (thrown)", name=hurled["name"]))
            thrown.append(hurled | {"name": name, "ammunition": item.number("qty") or 1})
    for item in sheet.parts("weapons_missile"):
        ranges = {"ranges": item.text("range_sml")}
        if weapon := _weapon(draft, item, "missile_atk", "rof", held_fa, ranges):
            missiles.append(weapon | _ammunition(item))
    return melee + missiles + thrown


def _weapon(
    draft: Draft, item: Record, attack: str, rate: str, held_fa: int, reach: Json
) -> Json | None:
    name, damage = item.text("weapon_type"), item.text("damage")
    if not damage:  # a net or a lasso
        draft.note(name)
        return None
    if damage.startswith("+"):  # a caestus adds to the fist
        damage = f"{sheet_with(hp=1).fists.routine[0]}{damage}"
    return {
        "name": name,
        "damage": plus(damage, item.number("dmg_adj") or 0),
        "rate": item.text(rate) or "1/1",
        "to_hit": (item.number(attack) or 0) - held_fa,
        "totals": True,
    } | traits_of(draft, name, reach)


def _ammunition(item: Record) -> Json:
    """`arrows ×12, silver arrows ×2`; or the number of darts."""
    counts = re.findall(r"× ?(\d{1,6})", item.text("ammunition"))
    if counts:
        return {"ammunition": sum(map(int, counts))}
    return {"ammunition": item.number("qty") or 1} if item.flag("hurled") else {}


def _prepare_spells(draft: Draft, school: Record) -> None:
    """A sheet lists the spells known, so each level's castings are shared among those we have."""
    by_level: dict[int, list[str]] = {}
    for spell in school.parts("spells_known"):
        name = spell.text("spell_name")
        if draft.reading.catalogue.find("spells", name):
            by_level.setdefault(spell.number("spell_level") or 1, []).append(name)
        else:
            draft.note(name)
    for level, names in by_level.items():
        castings = max(0, min(school.number(f"spells_per_day.lvl{level}") or 0, _MOST_SPELLS_A_DAY))
        prepared = list(islice(cycle(names), castings))
        for name in dict.fromkeys(names):
            if uses := prepared.count(name):
                draft.add_spell(name, uses)
                draft.assume(Message("{spell} ×{uses} prepared", spell=name, uses=uses))
            else:
                draft.note(name)
