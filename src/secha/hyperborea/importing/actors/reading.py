"""An actor's numbers, armour, spells and gear."""

import re

from secha.core.lineup import Json
from secha.core.messages import Message
from secha.core.schema import Reading
from secha.hyperborea.files.gear import Armour
from secha.hyperborea.files.hit_dice import read_hit_dice
from secha.hyperborea.importing.abilities.gear import protect, read_item
from secha.hyperborea.importing.abilities.reading import read_abilities
from secha.hyperborea.importing.abilities.sentences import paragraphs, titled
from secha.hyperborea.importing.actors.weapons import arm, description, system_of
from secha.hyperborea.importing.classes import apply_class
from secha.hyperborea.importing.defaults import fill_in, sheet_with
from secha.hyperborea.importing.draft import Ability, Draft
from secha.hyperborea.importing.layouts.keys import plain
from secha.hyperborea.importing.numbers import SAVES, THAC0_SUM, put_saves, read_numbers
from secha.hyperborea.importing.records import Record
from secha.hyperborea.importing.vocabulary import is_a

_TEMPORARY = {
    "ac.tempAcMod": ("ac", -1),
    "ac.tempDrMod": ("dr", 1),
    "movement.tempMvMod": ("mv", 1),
    "hp.tempHp": ("hp", 1),
}
"""The key that each changes, and which way."""


def is_actor(actor: Record) -> bool:
    kinds = ("character", "npc", "monster")
    return (
        actor.text("type").lower() in kinds
        and {"hp", "ac", "saves"} <= system_of(actor).data.keys()
    )


def read_actor(actor: Record, reading: Reading) -> Json:
    draft, system = Draft(actor.text("name"), reading), system_of(actor)
    is_character = actor.text("type").lower() == "character"
    older = "thac0" in system.data
    morale = system.number("details.morale" if older else "morale")
    level = system.number("details.level") if is_character else None
    read_numbers(
        draft,
        {
            "hd": _hit_dice(system, level, is_character),
            "al": system.text("details.alignment" if older else "alignment"),
            "size": system.text("details.size" if older else "size"),
            "mv": " ".join(
                filter(None, map(system.text, ("movement.base", "movement.value", "otherMv")))
            ),
        },
    )
    draft.put(
        character=is_character or None,
        ac=system.number("ac"),
        dr=system.number("ac.dr"),
        fa=_fighting_ability(system),
        ml=morale or None,
        ca=system.number("castingAbility") or system.number("ca") or None,
        ta=system.number("turningAbility") or system.number("ta") or None,
        st=system.number("scores.str" if older else "attributes.str") or None,
        dx=system.number("scores.dex" if older else "attributes.dex")
        or system.number("dx")
        or None,
    )
    _read_hit_points(draft, system)
    _read_saves(draft, system)
    items = actor.parts("items")
    if is_character and not older:
        _wear(draft, items)
    for key in ("ac", "dr", "fa", "ml", "ca", "ta", "st", "dx"):
        if draft.entry.get(key) or (key in ("ac", "fa") and key in draft.entry):
            draft.read(f"{key} {draft.entry[key]}", f"{key.upper()} {draft.entry[key]}")
    _read_temporary(draft, system)
    arm(draft, items, system)
    classed = is_character and apply_class(draft, system.text("details.class"), level or 1)
    _read_items(draft, items, classed)
    if not is_character:
        draft.abilities += _as_prose(
            plain(system.text("biography") or system.text("details.biography"))
        )
    for kind, degree in system.part("resistances").data.items():
        draft.note(f"resistances: {kind} {degree}" if degree else "")
    for effect in actor.parts("effects"):
        if not effect.flag("disabled"):
            draft.note(effect.text("name") or effect.text("label"))
    read_abilities(draft)
    return fill_in(draft).finished()


def _as_prose(biography: str) -> list[Ability]:
    """Its paragraphs may begin with his name, in capitals, which is no ability's title."""
    return [
        Ability(one.text, prose=one.prose or titled(one.text)[0].isupper())
        for one in paragraphs(biography)
    ]


def _hit_dice(system: Record, level: int | None, is_character: bool) -> str:
    """A character's `hd` is only his class's die."""
    dice = system.text("hd") or system.text("hp.hd")
    if is_character and level is not None:
        return str(level)
    return "" if is_character and re.fullmatch(r"1?d\d+", dice) else dice


def _read_temporary(draft: Draft, system: Record) -> None:
    """They last the whole fight. Those to hit and to damage go into each weapon."""
    for path in (*_TEMPORARY, "tempAtkMod", "tempDmgMod", "tempInitiativeMod"):
        if not (change := system.number(path)):
            continue
        source = f"{path.rpartition('.')[2]} {change:+}"
        key, sign = _TEMPORARY.get(path, ("", 0))
        if path == "tempInitiativeMod" or (key and key != "dr" and key not in draft.entry):
            draft.note(source)
            continue
        for changed in (
            (key, "hp_left") if key == "hp" and "hp_left" in draft.entry else filter(None, [key])
        ):
            draft.entry[changed] = draft.entry.get(changed, 0) + sign * change
        draft.assume(Message("that the temporary {change} lasts", change=source), source)


def _read_items(draft: Draft, items: list[Record], classed: bool) -> None:
    for item in items:
        kind, name, system = item.text("type"), item.text("name"), system_of(item)
        if kind == "spell":
            _learn(draft, item)
        elif kind in ("ability", "feature") and not classed:
            words, save = description(item), system.text("save")
            text = words if titled(words)[0] else ": ".join(filter(None, (name, words)))
            draft.abilities.append(Ability(text, save=save if save in SAVES else ""))
        elif kind == "feature":  # his class has given those that bear on a fight
            draft.lore(name)
        elif kind == "item" and is_a("gear", name) and (count := system.number("quantity")) != 0:
            read_item(draft, name, count or 1, system.number("spellcasting.charges"))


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
    sv = system.number("saves.base") or None
    if not needs:
        draft.put(sv=sv)
        return
    if sv is None and len(needs) < len(SAVES):
        sv = sheet_with(hd=draft.entry["hd"]).sv if "hd" in draft.entry else max(needs.values())
        draft.assume(Message("SV {sv} for the saves that are blank", sv=sv))
    put_saves(draft, needs, ", ".join(f"{kind} {need}" for kind, need in needs.items()), sv)
    draft.entry.setdefault("saves", {})  # which his class is not to add to


def _wear(draft: Draft, items: list[Record]) -> None:
    """A character's stored AC, DR and MV may be stale, so they come from what is equipped."""
    worn = [
        (item, system_of(item))
        for item in items
        if item.text("type") in ("armor", "shield") and system_of(item).flag("equipped")
    ]
    passive = [(item, s) for item, s in worn if s.text("type") == "passive"]
    held = [(item, s) for item, s in worn if s.text("type") != "passive"]
    shields = [s for item, s in held if "shield" in (item.text("type"), s.text("type"))]
    suits = [s for item, s in held if "shield" not in (item.text("type"), s.text("type"))]
    shield = sum(abs(s.number("ac") or 0) for s in shields)
    for item, system in passive:
        if re.search("protection", item.text("name"), re.I) and system.number("ac"):
            protect(draft, item.text("name"), system.number("ac") or 0)
    bare = Armour(name="-")
    armour = Armour.model_construct(
        ac=min((ac for s in suits if (ac := s.number("ac")) is not None), default=bare.ac),
        dr=max((s.number("dr") or 0 for _, s in worn), default=bare.dr),
        mv=min((mv for s in suits if (mv := s.number("mv"))), default=bare.mv),
    )
    sheet = sheet_with(armour=armour, shield=shield, dx=draft.entry.get("dx", 10))
    worked_out = {
        "ac": sheet.ac - sum(s.number("ac") or 0 for _, s in passive),
        "dr": sheet.dr,
        "mv": sheet.mv,
    }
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


def _learn(draft: Draft, item: Record) -> None:
    """A character casts what he has memorized."""
    system, name = system_of(item), item.text("name").removesuffix(" (R)")
    uses = system.number("quantity") or system.number("memorized")
    if uses or "character" not in draft.entry:
        draft.add_spell(name, uses or 1)
    else:
        draft.lore(name)
