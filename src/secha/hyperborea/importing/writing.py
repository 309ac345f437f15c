"""A fighter as a stat block on one line."""

from collections.abc import Iterator

from secha.core.catalogue import Catalogue
from secha.core.lineup import Json
from secha.core.messages import Sense, say
from secha.core.names import Name
from secha.core.schema import Reading
from secha.hyperborea.files.numbers import sheet_of
from secha.hyperborea.files.schema import Fighter
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.numbers import SAVES
from secha.hyperborea.importing.weapons import plus, traits_of
from secha.hyperborea.model.sheets import Sheet, WeaponSheet


def write_stat_block(entry: Json, language: str, catalogue: Catalogue) -> str:
    """Its numbers are final, as a stat block's are: armour, ST and DX are worked in."""
    sheet = sheet_of(Fighter.model_validate(entry))
    heading = Name.of(entry).shown(language)
    if entry.get("undead"):
        heading += f" ({say(Sense('stat block', 'undead'), language)})"
    if entry.get("count", 1) > 1:
        heading += f" ×{entry['count']}"
    weapons = sheet.weapons[:-1]
    either = f" {say(Sense('stat block', 'or'), language)} "
    armoured = "armour" in entry
    hp = listed if isinstance(listed := entry.get("hp", []), list) else [listed]
    values = {
        "SZ": entry.get("size"),
        "MV": sheet.mv if armoured else entry.get("mv"),
        "DX": entry.get("dx"),
        "AC": sheet.ac,
        "DR": (sheet.dr or None) if armoured else entry.get("dr"),
        "HD": _dice(entry.get("hd", ""), language),
        say(Sense("stat block", "hp"), language): ", ".join(map(str, hp)),
        "FA": entry.get("fa"),
        "CA": entry.get("ca"),
        "#A": either.join(_attack(w, sheet, language, catalogue) for w in weapons),
        "D": either.join(_dice(_damage(weapon, sheet), language) for weapon in weapons),
        "SV": _saves(sheet, language) if entry.keys() & {"sv", "saves"} else None,
        "ML": entry.get("ml"),
        "ST": entry.get("st"),
    }
    parts = [f"{key} {value}" for key, value in values.items() if value not in (None, "")]
    return f"{heading}: {' | '.join([*parts, *_prose(entry, language)])}"


def _attack(weapon: WeaponSheet, sheet: Sheet, language: str, catalogue: Catalogue) -> str:
    """Reach is written where the name would not tell it."""
    label = name = weapon.name.shown(language)
    modifier = sheet.st_to_hit if weapon.melee else sheet.dx_to_hit
    if bonus := weapon.to_hit + (0 if weapon.totals else modifier):
        label += f" [{bonus:+}]"
    usual = traits_of(Draft("", Reading(catalogue)), name, {})
    ranges = [weapon.short, weapon.medium, weapon.long] if weapon.missile else None
    wc = usual.get("wc", None if "ranges" in usual else sheet.size + 1)
    if (wc, usual.get("ranges")) != (weapon.wc if weapon.melee else None, ranges):
        label += f", WC {weapon.wc}" if weapon.melee else ""
        label += f", {'/'.join(map(str, ranges))}" if ranges else ""
    in_two_rounds = weapon.melee_rate
    rate = f"{in_two_rounds}/2" if in_two_rounds % 2 else f"{in_two_rounds // 2}/1"
    return f"{rate} ({label})"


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


def _prose(entry: Json, language: str) -> Iterator[str]:
    spells = [
        Name.of(spell).shown(language) + (f" ×{spell['uses']}" if spell.get("uses", 1) > 1 else "")
        for spell in entry.get("spells", ())
    ]
    if spells:
        yield say(Sense("stat block", "Spells: {text}", text=", ".join(spells)), language)
    if notes := entry.get("notes"):
        yield say(Sense("stat block", "Special: {text}", text="; ".join(notes)), language)
