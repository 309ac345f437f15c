"""Characters from the `hyperborea3` generator.

A sheet's attack and damage numbers already hold ST, DX and mastery, and its AC the shield and DX,
so they are kept as totals. The generator's DX table is not ours, and is never used again.
"""

import re

from secha.core.lineup import Json, without
from secha.core.messages import Message, Sense, say
from secha.core.names import Name
from secha.core.schema import Reading
from secha.hyperborea.importing.classes import apply_class, learn_spell
from secha.hyperborea.importing.defaults import sheet_with
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.numbers import ASCENDING_SUM, SAVES
from secha.hyperborea.importing.records import Record
from secha.hyperborea.importing.weapons import plus, traits_of

_UNARMOURED = 9
_SPELL_LEVELS = 6
_ETHOS = {"E": ["evil"], "G": ["good"]}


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
        ta=sheet.number("ta") or None,
        tags=_ETHOS.get(sheet.text("alignment.short_name")[-1:]),
        st=sheet.number("attr.st.score"),
        dx=sheet.number("attr.dx.score"),
        shield=sheet.number("shield.def_mod"),
        weapons=_weapons(draft, sheet, fa if ascending else 0),
    )
    _spells(draft, sheet.parts("spells"))
    _abilities(draft, sheet)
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
        weapon = without(weapon, "ranges", "thrown_rate")
        if both_hands := item.text("damage_2h"):
            weapon["damage_two_handed"] = plus(both_hands, item.number("dmg_adj") or 0)
        melee.append(weapon)
        if not item.flag("hurlable"):
            continue
        ranges = {"ranges": item.text("range_sml")}
        if item.number("hurled_atk") == item.number("melee_atk"):
            weapon |= ranges | {"thrown_rate": item.text("hurled_rof") or "1/1"}
        elif hurled := _weapon(draft, item, "hurled_atk", "hurled_rof", held_fa, ranges):
            told = Sense("weapon", "{name} (thrown)", name=Name.of(hurled))
            name = say(Sense("weapon", "{name} (thrown)", name=hurled["name"]))
            hurled |= {"name_ru": say(told, "ru")} if "name_ru" in hurled else {}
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


def _spells(draft: Draft, schools: list[Record]) -> None:
    """H42. A sheet's slots already hold what IN, WS and a familiar add."""
    slots = [
        sum(max(0, school.number(f"spells_per_day.lvl{level}") or 0) for school in schools)
        for level in range(1, _SPELL_LEVELS + 1)
    ]
    while slots and not slots[-1]:
        slots.pop()
    draft.put(slots=slots)
    if sum(bool(school.parts("spells_known")) for school in schools) > 1:
        draft.assume(Message("that both schools share their slots"))
    for school in schools:
        for spell in school.parts("spells_known"):
            name = spell.text("spell_name")
            if rune := re.fullmatch(r".{1,30} \[(.+)\]", name):  # `Man [Command]`
                name = rune[1]
            if name:
                learn_spell(draft, name, spell.number("spell_level") or 1)


def _abilities(draft: Draft, sheet: Record) -> None:
    """H41: those of his class, and what the sheet adds to them."""
    abilities = sheet.parts("class_abilities")
    titles = [ability.text("ability_title") for ability in abilities]
    for kind, path in (("mind", "attr.ws.will_adj"), ("poison", "attr.cn.poison_adj")):
        if bonus := sheet.number(path):
            draft.entry.setdefault("wards", []).append({"against": [kind], "saves": bonus})
    if not apply_class(draft, sheet.text("class_name"), sheet.number("level") or 1):
        for title in titles:
            draft.note(title)
    if "ta" in draft.entry:
        draft.put(ch=sheet.number("attr.ch.score"))
    # The generator's AC leaves this out, since all its agile classes start in armour.
    if "Agile" in titles and sheet.text("armour.armour_type") == "None" and "ac" in draft.entry:
        draft.entry["ac"] -= 1
        draft.assume(Message("AC 1 better for being agile and unarmoured"))
    for title, ability in zip(titles, abilities, strict=True):
        if title.startswith("Specialized Faith"):
            _gift_of_faith(draft, title, ability.text("brief_desc"))


def _gift_of_faith(draft: Draft, title: str, gift: str) -> None:
    """Most of a priest's are a spell once a day."""
    daily = re.fullmatch(r"1/day (?:can )?cast ([^(]+?)(?: \(self only\))?", gift)
    if daily and (spell := draft.reading.catalogue.find("spells", daily[1])):
        spell |= {"uses": 1} | ({"range": 0} if "(self" in gift else {})
        draft.entry.setdefault("spells", []).append(spell)
    else:
        draft.note(title)
