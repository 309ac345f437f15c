"""An actor's weapons."""

import re

from secha.core.errors import SechaError
from secha.core.lineup import Json, without
from secha.core.messages import Message
from secha.core.shapes import whole_number
from secha.hyperborea.files.fighters import MOST_ITEMS
from secha.hyperborea.files.gear import check_routine_of
from secha.hyperborea.files.vocabulary import HARMS, ours
from secha.hyperborea.importing.abilities.sentences import titled
from secha.hyperborea.importing.defaults import sheet_with
from secha.hyperborea.importing.draft import Ability, Attack, Draft
from secha.hyperborea.importing.layouts.keys import plain
from secha.hyperborea.importing.numbers import SAVES
from secha.hyperborea.importing.records import Record
from secha.hyperborea.importing.vocabulary import is_a, likeness
from secha.hyperborea.importing.weapons import (
    in_russian,
    is_melee,
    kind_of,
    plus,
    thirds,
    traits_of,
)

_RATE_IN_NAME = re.compile(
    r" ?(?:\(?\b[x×] ?(\d{1,2})\)?|\(?×(\d{1,2})\)?|\((\d/\d)\))(?!\w)", re.I
)
_STRENGTH = re.compile(r" ?\+ ?@(?:attributes\.)?str\.dmgMod")
_TWO_ROLLS = re.compile(r"(\d*d\d+(?: ?[-+] ?\d+)?) ?\+ ?(\d*d\d+(?: ?[-+] ?\d+)?)")
_SAVE_ALONE = re.compile(r"(?:make a )?(?:death save|save)", re.I)
_NOW_AND_THEN = re.compile(r"^[^.]*\d-in-\d chance[^.]* to (\w+)", re.I)
"""An attack that is made only by chance belongs to no routine."""
_AMMUNITION = {
    "crossbow": "bolt|quarrel",
    "bow": "arrow",
    "sling": "bullet|stone",
    "gun": "needle|dart",
}

Armed = tuple[Json, Record]
"""A weapon, and the item that it came from."""


def system_of(document: Record) -> Record:
    """Before version 10, Foundry called it `data`."""
    return document.part("system" if "system" in document.data else "data")


def description(item: Record) -> str:
    return re.sub(
        r" (?=[:,.;)])|(?<=\() ", "", " ".join(plain(system_of(item).text("description")).split())
    )


def arm(draft: Draft, items: list[Record], actor: Record) -> None:
    carried = [item for item in items if item.text("type") == "weapon"]
    if len(carried) > MOST_ITEMS:
        raise SechaError(Message("must be at most {limit}", limit=MOST_ITEMS), "weapons")
    carried.sort(key=lambda item: not system_of(item).flag("equipped"))
    armed = [(weapon, item) for item in carried if (weapon := _weapon(draft, item, actor))]
    own_rate = actor.text("atkRate")
    body = [
        one
        for one in armed
        if one[0].get("natural")
        and one[0]["rate"].endswith("/1")
        and not ("character" in draft.entry or one[0].get("charge_only"))
    ]
    if len(body) > 1 and own_rate != "1/1":
        _routine(draft, body, own_rate)
        armed, own_rate = [one for one in armed if one not in body], ""
    for weapon, item in armed:
        melee = is_melee(weapon)
        if own_rate and weapon["rate"] == "1/1" and melee and not weapon.get("charge_only"):
            weapon["rate"] = own_rate
        if not melee and "character" in draft.entry:
            _count_ammunition(draft, weapon, item, items)
        draft.arm(weapon, _source(item))
        _add_attack(
            draft,
            Attack(weapon["name"], weapon, tuple(range(weapon["damage"].count("/") + 1))),
            item,
        )


def _source(item: Record) -> str:
    return f"{item.text('name')} {system_of(item).text('damage')}"


def _weapon(draft: Draft, item: Record, actor: Record) -> Json | None:
    system, name = system_of(item), item.text("name")
    in_name = _RATE_IN_NAME.search(name[:200])
    name = name.replace(in_name[0], "", 1) if in_name else name
    mastery = 2 if system.flag("wpnGrandmaster") else int(system.flag("wpnMaster"))
    bonus = (system.number("dmgMod") or 0) + mastery + (actor.number("tempDmgMod") or 0)
    formula = (_venom(system) or [system.text("damage")])[0]
    damage = _damage(draft, formula, bonus)
    if system.flag("isAreaEffect") or (is_a("special", name) and not is_a("missile", name)):
        told = [
            system.text("damage"),
            *([f"{system.text('save')} save"] * bool(system.text("save"))),
        ]
        draft.abilities.append(Ability(description(item) or f"{name} ({', '.join(told)})"))
        return None
    by_chance = _NOW_AND_THEN.search(description(item)[:200])
    if damage is None or (by_chance and likeness(by_chance[1], name)):
        draft.note(description(item) or _source(item))
        return None
    missile = system.text("type") == "missile" or (
        system.flag("missile") and not system.text("type")
    )
    weapon: Json = {
        "name": name,
        "damage": damage,
        "rate": _rate(system, in_name, damage.count("/") + 1),
    }
    to_hit = (system.number("atkMod") or system.number("bonus") or 0) + mastery
    if to_hit := to_hit + (actor.number("tempAtkMod") or 0):
        weapon["to_hit"] = to_hit
    if both_hands := _damage(draft, system.text("damage2h"), bonus):
        weapon["damage_two_handed"] = both_hands
    if "character" not in draft.entry and draft.entry.keys() & {"st", "dx"}:
        weapon["totals"] = True  # Foundry gives a monster no modifiers
    weapon |= traits_of(draft, name, _reach(item, missile), missile)
    if (system.number("hands") or 1) > 1:
        weapon["two_handed"] = True
    if missile and _STRENGTH.search(formula):
        weapon["strength"] = True
    if (kind := ours(system.text("dmgType"))) in HARMS:
        weapon["kind"] = kind
    return weapon


def _reach(item: Record, missile: bool) -> Json:
    system = system_of(item)
    ranges = [system.number(f"range.{band}") or 0 for band in ("short", "medium", "long")]
    if missile and all(ranges):
        return {"ranges": ranges}
    if missile and (farthest := re.search(r"range of (\d{1,5})", description(item))):
        return {"ranges": thirds(int(farthest[1]))}
    return {"wc": system.number("wc")} if system.number("wc") and not missile else {}


def _venom(system: Record) -> tuple[str, ...]:
    """On a weapon that has a save, the second roll of `1d3 + 2d8` is what the save is against."""
    rolls = _TWO_ROLLS.fullmatch(system.text("damage")) if system.text("save") else None
    return rolls.groups() if rolls else ()


def _damage(draft: Draft, formula: str, bonus: int) -> str | None:
    """None for a formula that is blank or nought, or that refers to what we do not know."""
    entry = draft.entry
    level = whole_number(entry.get("hd", ""))
    known = {
        "fa": entry.get("fa"),
        "ca": entry.get("ca"),
        "lvl": level,
        "level": level,
        "item.dmgMod": 0,
    }
    # The rules add a character's ST themselves, and a monster has none.
    dice = re.sub(r"@([\w.]+)", lambda name: str(known.get(name[1])), _STRENGTH.sub("", formula))
    try:
        damage = plus(dice, bonus) if dice.strip("0") else None
    except SechaError:
        return None
    if damage and "@" in formula:
        strength = sheet_with(hp=1, st=entry.get("st")).st_damage * bool(_STRENGTH.search(formula))
        draft.assume(
            Message("{damage} for “{formula}”", damage=plus(damage, strength), formula=formula),
            formula,
        )
    return damage


def _rate(system: Record, in_name: re.Match[str] | None, routine: int) -> str:
    """The name is believed first: `counter` is often left as it was copied."""
    if in_name:
        return in_name[3] or f"{in_name[1] or in_name[2]}/1"
    rate = system.text("rof").replace(" ", "") or str(
        max(system.number("counter.max") or 1, routine)
    )
    return rate if "/" in rate else f"{rate}/1"


def _count_ammunition(draft: Draft, weapon: Json, item: Record, items: list[Record]) -> None:
    """A bow has its arrows, and a javelin is its own ammunition."""
    system = system_of(item)
    shot = next((kind for word, kind in _AMMUNITION.items() if word in weapon["name"].lower()), "")
    if shot or system.flag("usesAmmo"):
        stock = [
            i
            for i in items
            if system_of(i).flag("isAmmunition") and re.search(shot, i.text("name"), re.I)
        ]
    else:
        stock = [item] if system.number("quantity") is not None else []
    if stock:
        weapon["ammunition"] = sum(max(0, system_of(i).number("quantity") or 0) for i in stock)
        source = ", ".join(f"{i.text('name')} ×{system_of(i).text('quantity')}" for i in stock)
        draft.read(
            source,
            Message(
                "{count} shots for “{weapon}”", count=weapon["ammunition"], weapon=weapon["name"]
            ),
        )
    else:
        draft.assume(Message("endless ammunition for “{weapon}”", weapon=weapon["name"]))


def _routine(draft: Draft, body: list[Armed], own_rate: str) -> None:
    """Foundry lists claws and bite apart, though a creature uses them all in one round."""
    weapons = [weapon for weapon, _ in body]
    counts = [whole_number(weapon["rate"][:-2]) or 1 for weapon in weapons]
    claws = next((n for n, w in enumerate(weapons) if re.search("claw|talon", w["name"], re.I)), 0)
    counts[claws] += max(0, (whole_number(own_rate.removesuffix("/1")) or 0) - sum(counts))
    check_routine_of(sum(counts))
    damages: list[str] = []
    whole = without(weapons[0], "kind", "name_ru")
    for (weapon, item), count in zip(body, counts, strict=True):
        first, own = len(damages), weapon["damage"].split("/")
        damages += own if len(own) > 1 else own * count
        _add_attack(draft, Attack(weapon["name"], whole, tuple(range(first, len(damages)))), item)
        if weapon.get("to_hit") != whole.get("to_hit"):
            draft.note(f"{weapon['name']} [{weapon.get('to_hit', 0):+}]")
    name, damage = "/".join(weapon["name"] for weapon in weapons), "/".join(damages)
    whole |= in_russian(name, draft.reading.catalogue)
    whole |= {"name": name, "damage": damage, "rate": f"{len(damages)}/1"}
    what = Message("one routine of “{weapon}”, {damage}", weapon=name, damage=damage)
    draft.assume(what, ", ".join(_source(item) for _, item in body), draft.add("weapons", whole))


def _add_attack(draft: Draft, attack: Attack, item: Record) -> None:
    """With what its fields and its description say that a hit carries."""
    system, words = system_of(item), description(item)
    save = system.text("save") if system.text("save") in SAVES else ""
    draft.attacks.append(attack)
    carried = [f"{one.text('formula')} {one.text('type')}" for one in system.parts("addlDmg")]
    carried += (f"{formula} {kind}" for kind, formula in system.part("altDmg").data.items())
    draft.abilities += (Ability(text, (attack,)) for text in carried)
    if venom := _venom(system):
        named = "venom" if save == "death" else ""
        draft.abilities.append(Ability(f"{named} {venom[1]} damage".strip(), (attack,), save=save))
    elif save == "death" and (
        not words or (is_a("fanged", attack.name) and _SAVE_ALONE.match(words))
    ):
        draft.abilities.append(Ability("poison", (attack,), save=save))
    elif save and not words:
        draft.note(f"{attack.name}: {save} save")
    if system.parts("conditionalMods"):
        draft.note(f"{attack.name}: conditionalMods")
    # An ordinary weapon's description is the rulebook's, and tells of no power.
    if save or not kind_of(attack.name, draft.reading.catalogue) or attack.weapon.get("magic"):
        own = bool(save or titled(words)[0])
        draft.abilities += [Ability(words, (attack,), not own, save)] * bool(words)
