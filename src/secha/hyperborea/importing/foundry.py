"""Actors of Foundry VTT: the system `hyp3e`, and the older `hyperborea`."""

import re

from secha.core.errors import SechaError
from secha.core.expressions import read_dice
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.schema import Reading
from secha.core.shapes import whole_number
from secha.hyperborea.files.effects import MOST_ATTACKS
from secha.hyperborea.files.gear import Armour
from secha.hyperborea.files.hit_dice import read_hit_dice
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.numbers import SAVES, THAC0_SUM, fill_in, read_numbers, sheet_with
from secha.hyperborea.importing.records import Record
from secha.hyperborea.importing.weapons import plus, traits_of

_RATE_IN_NAME = re.compile(
    r" ?(?:\(?\b[x×] ?(\d{1,2})\)?|\(?×(\d{1,2})\)?|\((\d/\d)\))(?!\w)", re.I
)
_NOT_EVERY_ROUND = re.compile(r"charg|breath", re.I)


def is_actor(actor: Record) -> bool:
    kinds = ("character", "npc", "monster")
    return (
        actor.text("type").lower() in kinds and {"hp", "ac", "saves"} <= _system(actor).data.keys()
    )


def _system(document: Record) -> Record:
    """Before version 10, Foundry called it `data`."""
    return document.part("system" if "system" in document.data else "data")


def read_actor(actor: Record, reading: Reading) -> Json:
    draft, system = Draft(actor.text("name"), reading), _system(actor)
    is_character = actor.text("type").lower() == "character"
    older = "thac0" in system.data
    morale = system.number("details.morale" if older else "morale")
    read_numbers(
        draft,
        {
            "hd": system.text("hp.hd" if older else "hd"),
            "size": system.text("details.size" if older else "size"),
            "mv": system.text("movement.base"),
        },
    )
    draft.put(
        character=is_character or None,
        ac=system.number("ac"),
        dr=system.number("ac.dr"),
        fa=_fighting_ability(system),
        ml=morale or None,
        ca=system.number("castingAbility") or system.number("ca") or None,
        st=system.number("scores.str" if older else "attributes.str") or None,
        dx=system.number("scores.dex" if older else "attributes.dex")
        or system.number("dx")
        or None,
    )
    _read_hit_points(draft, system)
    _read_saves(draft, system)
    draft.note(system.text("movement.value") or system.text("otherMv"))
    items = actor.parts("items")
    if is_character and not older:
        _wear(draft, items)
    _arm(draft, items, system.text("atkRate"), is_character)
    for item in items:
        if item.text("type") == "spell":
            _learn(draft, item, is_character)
        elif item.text("type") in ("ability", "feature"):
            draft.note(item.text("name"))
    for effect in actor.parts("effects"):
        if not effect.flag("disabled"):
            draft.note(effect.text("name") or effect.text("label"))
    return fill_in(draft).finished()


def _fighting_ability(system: Record) -> int | None:
    """The older system leaves `fa` at 0 and keeps THAC0; later ones have `fightingAbility`."""
    fa = system.number("fightingAbility") or system.number("fa")
    thac0 = system.number("thac0")
    return THAC0_SUM - thac0 if thac0 and not fa else fa


def _read_hit_points(draft: Draft, system: Record) -> None:
    left, full = system.number("hp.value"), system.number("hp.max")
    full = full or left
    if not full:
        return
    least = read_hit_dice(draft.entry["hd"]).dice.count if "hd" in draft.entry else 1
    if full < least and "character" not in draft.entry:  # the default of a new actor
        draft.assume(Message("that hp are rolled, since these HD cannot give {hp}", hp=full))
        return
    draft.put(hp=full)
    if left is not None and left != full:
        if (-10 if "character" in draft.entry else 0) < left < full:
            draft.put(hp_left=left)
        else:
            draft.assume(Message("the full {hp} hp, not {left}", hp=full, left=left))


def _read_saves(draft: Draft, system: Record) -> None:
    """Each save has its own number, or 0 where none was typed. SV is the commonest of them."""
    needs = {kind: need for kind in SAVES if (need := system.number(f"saves.{kind}"))}
    if not needs:
        return
    sv = max(sorted(needs.values(), reverse=True), key=list(needs.values()).count)
    if len(needs) < len(SAVES):
        sv = sheet_with(hd=draft.entry["hd"]).sv if "hd" in draft.entry else sv
        draft.assume(Message("SV {sv} for the saves that are blank", sv=sv))
    draft.put(sv=sv, saves={kind: sv - need for kind, need in needs.items() if need != sv})


def _wear(draft: Draft, items: list[Record]) -> None:
    """A character's stored AC, DR and MV may be stale, so they come from what is equipped."""
    worn = [
        (item, _system(item))
        for item in items
        if item.text("type") in ("armor", "shield") and _system(item).flag("equipped")
    ]
    shields = [s for item, s in worn if "shield" in (item.text("type"), s.text("type"))]
    suits = [s for item, s in worn if "shield" not in (item.text("type"), s.text("type"))]
    shield = sum(abs(s.number("ac") or 0) for s in shields)
    bare = Armour(name="-")
    armour = Armour.model_construct(
        ac=min((ac for s in suits if (ac := s.number("ac")) is not None), default=bare.ac),
        dr=max((s.number("dr") or 0 for _, s in worn), default=bare.dr),
        mv=min((mv for s in suits if (mv := s.number("mv"))), default=bare.mv),
    )
    sheet = sheet_with(armour=armour, shield=shield, dx=draft.entry.get("dx", 10))
    worked_out = {"ac": sheet.ac, "dr": sheet.dr, "mv": sheet.mv}
    if draft.entry.get("mv", 0) > sheet.mv == bare.mv:  # a monk or a barbarian, unburdened
        del worked_out["mv"]
    for key, number in worked_out.items():
        if (stored := draft.entry.get(key, number)) != number:
            draft.assume(
                Message(
                    "{key} {number} from what is equipped, not the stored {stored}",
                    key=key.upper(),
                    number=number,
                    stored=stored,
                )
            )
    draft.put(**worked_out, shield=shield or None)


def _arm(draft: Draft, items: list[Record], own_rate: str, is_character: bool) -> None:
    carried = [item for item in items if item.text("type") == "weapon"]
    carried.sort(key=lambda item: not _system(item).flag("equipped"))
    weapons = [weapon for item in carried if (weapon := _weapon(draft, item, is_character))]
    body = [
        weapon
        for weapon in weapons
        if weapon.get("natural")
        and weapon["rate"].endswith("/1")
        and not (is_character or _NOT_EVERY_ROUND.search(weapon["name"]))
    ]
    if len(body) > 1 and own_rate != "1/1":
        weapons = [_routine(draft, body, own_rate), *(w for w in weapons if w not in body)]
    elif own_rate and own_rate != "1/1":
        for weapon in weapons:
            if weapon["rate"] == "1/1" and ("wc" in weapon or "ranges" not in weapon):
                weapon["rate"] = own_rate
    draft.put(weapons=weapons)


def _weapon(draft: Draft, item: Record, is_character: bool) -> Json | None:
    system, name = _system(item), item.text("name")
    in_name = _RATE_IN_NAME.search(name[:200])
    name = name.replace(in_name[0], "", 1) if in_name else name
    mastery = 2 if system.flag("wpnGrandmaster") else int(system.flag("wpnMaster"))
    bonus = (system.number("dmgMod") or 0) + mastery
    damage = _damage(system.text("damage"), bonus)
    if damage is None or system.flag("isAreaEffect") or re.search("breath", name, re.I):
        draft.note(f"{name} {system.text('damage')}")
        return None
    missile = system.text("type") == "missile" or (
        system.flag("missile") and not system.text("type")
    )
    weapon: Json = {
        "name": name,
        "damage": damage,
        "rate": _rate(system, in_name, len(damage.split("/"))),
    }
    if to_hit := (system.number("atkMod") or system.number("bonus") or 0) + mastery:
        weapon["to_hit"] = to_hit
    if both_hands := _damage(system.text("damage2h"), bonus):
        weapon["damage_two_handed"] = both_hands
    if not is_character and draft.entry.keys() & {"st", "dx"}:
        weapon["totals"] = True  # Foundry gives a monster no modifiers
    ranges = [system.number(f"range.{band}") or 0 for band in ("short", "medium", "long")]
    wc = system.number("wc")
    stated: Json = (
        {"ranges": ranges} if missile and all(ranges) else {"wc": wc} if wc and not missile else {}
    )
    return weapon | traits_of(draft, name, stated, missile)


def _damage(formula: str, bonus: int) -> str | None:
    """None for a formula that is blank, nought, or refers to other numbers of the actor."""
    try:
        return (
            plus(formula, bonus)
            if formula.strip("0") and read_dice(formula.split("/")[0])
            else None
        )
    except SechaError:
        return None


def _rate(system: Record, in_name: re.Match[str] | None, routine: int) -> str:
    """The name is believed first: `counter` is often left as it was copied."""
    if in_name:
        return in_name[3] or f"{in_name[1] or in_name[2]}/1"
    rate = system.text("rof").replace(" ", "") or str(
        max(system.number("counter.max") or 1, routine)
    )
    return rate if "/" in rate else f"{rate}/1"


def _routine(draft: Draft, body: list[Json], own_rate: str) -> Json:
    """Foundry lists claws and bite apart, though a creature uses them all in one round."""
    counts = [whole_number(weapon["rate"][:-2]) or 1 for weapon in body]
    claws = next((n for n, w in enumerate(body) if re.search("claw|talon", w["name"], re.I)), 0)
    counts[claws] += max(0, (whole_number(own_rate.removesuffix("/1")) or 0) - sum(counts))
    if sum(counts) > MOST_ATTACKS:
        raise SechaError(Message("a routine has at most {limit} attacks", limit=MOST_ATTACKS))
    damage = "/".join(
        w["damage"] for w, count in zip(body, counts, strict=True) for _ in range(count)
    )
    name = "/".join(weapon["name"] for weapon in body)
    draft.assume(Message("one routine of “{weapon}”, {damage}", weapon=name, damage=damage))
    for weapon in body[1:]:
        if weapon.get("to_hit") != body[0].get("to_hit"):
            draft.note(f"{weapon['name']} [{weapon.get('to_hit', 0):+}]")
    return body[0] | {"name": name, "damage": damage, "rate": f"{damage.count('/') + 1}/1"}


def _learn(draft: Draft, item: Record, is_character: bool) -> None:
    system, name = _system(item), item.text("name")
    uses = system.number("quantity") or system.number("memorized")
    if uses or not is_character:
        draft.add_spell(name, uses or 1)
    else:
        draft.note(name)
