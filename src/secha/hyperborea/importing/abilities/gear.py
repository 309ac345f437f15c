"""The potions, wands, scrolls and rings among a fighter's gear."""

import re

from secha.core.lineup import without
from secha.core.messages import Message, joined
from secha.core.names import NAME_KEYS, Name
from secha.hyperborea.importing.abilities.phrases import folded, guard
from secha.hyperborea.importing.abilities.sentences import counted, split_outside_brackets
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.vocabulary import entry_like, is_a, stems

_DEVICE = re.compile(
    r"(?:an? )?(?:(?P<wand>wand|staff|rod|ring|жезл|палочка|посох|кольцо)|(?P<scroll>scroll|свиток)"
    r"|(?P<potion>potion|зелье|эликсир))[sя]? (?:of )?(?P<of>.+)|(?P<before>.+) potions?",
    re.I,
)
_CHARGES = re.compile(r" ?(?:[(\[,]| with| с) ?(\d{1,3}) (?:charges?|заряд\w*)[)\]]?", re.I)
_PROTECTION = re.compile(r"(?:ring|cloak|amulet|кольцо|плащ|амулет) (?:of protection|защиты)", re.I)
_CARRIES = re.compile(r"(?:carries|wears|при себе|носит):? (?P<list>.+)", re.I)
_NEXT = r" (?:and|и) (?=(?:an? )?(?:wand|ring|scroll|potion|жезл|кольцо|свиток|зелье))"
_IN_RUSSIAN = {
    "wand": "жезл",
    "staff": "посох",
    "rod": "жезл",
    "ring": "кольцо",
    "scroll": "свиток",
}
_USUAL_CHARGES = 10
_DEVICE_CA = 6


def carried(text: str) -> str:
    """The list in `Carries a potion of healing and a wand of fear`, if it is such a sentence."""
    found = _CARRIES.fullmatch(text)
    items = re.sub(r"\ban? ", "", found["list"]) if found else ""
    plain = is_a("gear", items.partition(" ")[0]) and not guard("hedge").search(folded(items))
    return items if plain else ""


def read_gear(draft: Draft, text: str) -> None:
    for item in split_outside_brackets(text, rf"[;|]|,(?! ?\d+ charges| ?\d{{3}})|\n ?\n|{_NEXT}"):
        read_item(draft, *counted(" ".join(item.split()).strip(". ")))


def read_item(draft: Draft, name: str, count: int = 1, charges: int | None = None) -> None:
    source = name + f" ×{count}" * (count > 1)
    if stated := _CHARGES.search(name):
        name, charges = name.replace(stated[0], ""), int(stated[1])
    device = _DEVICE.fullmatch(name[:100])
    if device and device["wand"] and charges is None and count > 1:
        charges = count
    if _PROTECTION.search(name) and (plus := re.search(r"\+(\d)\b", name)):
        protect(draft, name, int(plus[1]))
        draft.assume(Message("that AC already holds “{item}”", item=name), source)
    elif device and (device["potion"] or device["before"]):
        _read_potion(draft, device["of"] or device["before"], name, count, source)
    elif device and charges is None and is_a("ring", name) and is_a("defence", name):
        draft.note(source)  # it works all the time, and not as the spell does
    elif device and (spell := entry_like(draft.reading.catalogue, "spells", device["of"])):
        if device["wand"] and charges is None:
            draft.assume(
                Message("{count} charges in “{item}”", count=_USUAL_CHARGES, item=name), source
            )
        uses = count if device["scroll"] else _USUAL_CHARGES if charges is None else charges
        unnamed = without(spell, *NAME_KEYS)
        keys = {
            "name": name,
            "device": "scroll" if device["scroll"] else "wand",
            "uses": uses,
            "ca": _DEVICE_CA,
        }
        thing = _IN_RUSSIAN.get((device["wand"] or device["scroll"]).lower())
        if thing and "name_ru" in spell:
            keys["name_ru"] = f"{thing} «{spell['name_ru']}»"
        route = draft.add("spells", unnamed | keys)
        draft.assume(
            Message("{spell} ×{uses} at CA {ca}", spell=Name.of(spell), uses=uses, ca=_DEVICE_CA),
            source,
            route,
        )
    elif shield := re.search(r"(large |больш\w+ )?(?:shield|щит)\b", name, re.I):
        draft.put(shield=2 if shield[1] else 1)
        draft.read(source, Message("a shield"), ("shield",))
    elif is_a("gear", name) or (re.search(r"\+\d", name) and not _is_counted(draft, name)):
        draft.note(source)
    else:
        draft.lore(source)


def _is_counted(draft: Draft, item: str) -> bool:
    """Armour is in his AC already, and a weapon among his attacks."""
    wielded = any(stems(attack.name) == stems(item) for attack in draft.attacks)
    return "(" not in item and (wielded or ("ac" in draft.entry and is_a("armour", item)))


def protect(draft: Draft, name: str, plus: int) -> None:
    """A ring of protection's bonus to saves. Its bonus to AC is in his AC."""
    power = {"name": name[:80], "when": "always", "bonus": {"saves": plus}}
    draft.read(name, draft.described({"powers": [power]}), draft.add("powers", power))


def _read_potion(draft: Draft, of: str, name: str, count: int, source: str) -> None:
    of = re.sub(r"^extra[- ]", "greater ", of, flags=re.I)
    potion = draft.reading.catalogue.find("potions", name) or entry_like(
        draft.reading.catalogue, "potions", f"{of} potion", f"зелье {of}"
    )
    route = draft.add("potions", (potion or {"name": name[:80], "by_hand": True}) | {"uses": count})
    if potion:
        draft.read(source, joined([Name.of(potion), f"×{count}"], " "), route)
    else:
        draft.assume(Message("that the game master applies “{spell}”", spell=name), source, route)
