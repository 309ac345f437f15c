"""A fighter as a stat block on one line."""

from collections.abc import Iterator

from secha.core.catalogue import Catalogue
from secha.core.lineup import Json, without
from secha.core.messages import Sense, Text, joined, say
from secha.core.names import Name
from secha.core.schema import Reading
from secha.hyperborea.files.fighters import FighterTable
from secha.hyperborea.files.numbers import sheet_of
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.numbers import SAVES
from secha.hyperborea.importing.weapons import ENCHANTMENT, plus, traits_of
from secha.hyperborea.model.sheets import Sheet, WeaponSheet
from secha.hyperborea.wording.abilities import abilities
from secha.hyperborea.wording.arithmetic import pace

_WRITTEN_APART = ("spells", "potions", "fly", "ta", "tags", "undead", "undead_type")
_ETHOS = {"evil": Sense("stat block", "evil"), "good": Sense("stat block", "good")}


def write_stat_block(
    entry: Json, language: str, catalogue: Catalogue, in_full: bool = False
) -> str:
    """Its numbers are final, as a stat block's are: armour, ST and DX are worked in."""
    sheet = sheet_of(FighterTable.model_validate(entry))
    heading = Name.of(entry).shown(language)
    if entry.get("undead"):
        grade = (
            Sense("h-power", "Type {type}", type=entry["undead_type"])
            if "undead_type" in entry
            else ""
        )
        heading += f" ({say(joined([Sense('stat block', 'undead'), grade], ' '), language)})"
    if entry.get("count", 1) > 1:
        heading += f" ×{entry['count']}"
    weapons = sheet.weapons[:-1]
    either = f" {say(Sense('stat block', 'or'), language)} "
    armoured = "armour" in entry
    hp = listed if isinstance(listed := entry.get("hp", []), list) else [listed]
    ethos = next((_ETHOS[tag] for tag in entry.get("tags", ()) if tag in _ETHOS), "")
    values = {
        "AL": say(ethos, language),
        "SZ": entry.get("size"),
        "MV": _movement(entry, sheet, language),
        "DX": entry.get("dx"),
        "AC": sheet.ac,
        "DR": (sheet.dr or None) if armoured else entry.get("dr"),
        "HD": _dice(entry.get("hd", ""), language),
        say(Sense("stat block", "hp"), language): ", ".join(map(str, hp)),
        "FA": entry.get("fa"),
        "CA": entry.get("ca"),
        "TA": entry.get("ta"),
        "#A": either.join(_attack(w, sheet, language, catalogue) for w in weapons),
        "D": either.join(_dice(_damage(weapon, sheet), language) for weapon in weapons),
        "SV": _saves(sheet, language) if entry.keys() & {"sv", "saves"} else None,
        "ML": entry.get("ml"),
        "ST": entry.get("st"),
    }
    parts = [f"{key} {value}" for key, value in values.items() if value not in (None, "")]
    return f"{heading}: {' | '.join([*parts, *_prose(entry, language, in_full)])}"


def _attack(weapon: WeaponSheet, sheet: Sheet, language: str, catalogue: Catalogue) -> str:
    """Reach is written where the name would not tell it."""
    label = name = weapon.name.shown(language)
    modifier = sheet.st_to_hit if weapon.melee else sheet.dx_to_hit
    bonus = weapon.to_hit + (0 if weapon.totals else modifier)
    if bonus and f"{bonus:+}" not in ENCHANTMENT.findall(name):
        label += f" [{bonus:+}]"
    usual = traits_of(Draft("", Reading(catalogue)), name, {})
    ranges = [weapon.short, weapon.medium, weapon.long] if weapon.missile else None
    wc = usual.get("wc", None if "ranges" in usual else sheet.size + 1)
    if (wc, usual.get("ranges")) != (weapon.wc if weapon.melee else None, ranges):
        label += f", WC {weapon.wc}" if weapon.melee else ""
        label += f", {'/'.join(map(str, ranges))}" if ranges else ""
    return f"{pace(weapon.melee_rate)} ({label})"


def _damage(weapon: WeaponSheet, sheet: Sheet) -> str:
    routine = weapon.melee_routine if weapon.melee else weapon.routine
    bonus = sheet.st_damage if weapon.adds_strength and not weapon.totals else 0
    return plus("/".join(map(str, routine)), bonus)


def _dice(text: str, language: str) -> str:
    return text.replace("d", "д") if language == "ru" else text


def _saves(sheet: Sheet, language: str) -> str:
    bonuses = [
        f"{SAVES[kind] if language == 'ru' else kind} {bonus:+}"
        for kind, bonus in sheet.save_bonuses.items()
        if bonus
    ]
    return f"{sheet.sv} [{', '.join(bonuses)}]" if bonuses else str(sheet.sv)


def _movement(entry: Json, sheet: Sheet, language: str) -> str:
    """A bare 12 would be read as inches."""
    if not entry.keys() & {"armour", "mv", "fly"}:
        return ""
    walks, flies = (f"{mv}'" if mv % 5 else str(mv) for mv in (sheet.mv, entry.get("fly", 0)))
    flight = say(Sense("stat block", "fly {speed}", speed=flies), language)
    return f"{walks} ({flight})" if entry.get("fly") else walks


def _prose(entry: Json, language: str, in_full: bool) -> Iterator[str]:
    def counted(item: Json) -> Text:
        return joined([Name.of(item), f"×{item['uses']}" if item.get("uses", 1) > 1 else ""], " ")

    spells = entry.get("spells", ())
    carried = [*(spell for spell in spells if "device" in spell), *entry.get("potions", ())]
    innate = without(entry, *_WRITTEN_APART)
    powers = (ability.text for ability in abilities(innate)) if in_full else ()
    parts = {
        Sense("stat block", "Spells"): joined(counted(s) for s in spells if "device" not in s),
        Sense("stat block", "Gear"): joined(map(counted, carried)),
        Sense("stat block", "In play"): joined(powers, " • "),
        Sense("stat block", "Special"): joined(entry.get("notes", ()), " • "),
        Sense("stat block", "Lore"): joined(entry.get("lore", ()) if in_full else (), " • "),
    }
    for title, text in parts.items():
        if say(text, language):
            yield say(joined([title, text], ": "), language)
