"""Writing a fighter in the originals' notation, so that it reads back the same."""

from secha.core.catalogue import Catalogue
from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.core.names import Name
from secha.core.schema import Reading
from secha.wastelands.model.sheets import UNHURT
from secha.wastelands.notation.lexicon import HIDE, NOTE, TRAITS, UNARMED, is_armour
from secha.wastelands.notation.phrases import quoted, read_phrase, split_line
from secha.wastelands.notation.reading import traits_by_name

_WEAPON_TRAITS = ("bone", "bleeds", "throwable")
_CURES = ("light", "heavy", "stops_bleeding")


def write_fighter(entry: Json, language: str, catalogue: Catalogue) -> str:
    state = [key for key in ("hurt", "bleeding", "hidden") if entry.get(key, UNHURT) != UNHURT]
    if "temperament" in entry:
        entry, state = entry | {entry["temperament"]: True}, [*state, entry["temperament"]]
    head = [_name(entry, language), _count(entry), entry["wounds"], _traits(entry, state, language)]
    items = [_weapon(weapon, language, catalogue) for weapon in entry.get("weapons", [])]
    items = items or [UNARMED.shown(language)]
    if entry.get("armour") or "armour_name" in entry:
        items.append(_armour(entry, language, catalogue))
    if entry.get("hide"):
        items.append(f"{HIDE.shown(language)} |{entry['hide']}")
    items += [_remedy(remedy, language, catalogue) for remedy in entry.get("remedies", [])]
    items += [f"{NOTE.shown(language)}: {quoted(note)}" for note in entry.get("notes", [])]
    return ", ".join([_spaced(*head), *items])


def _weapon(weapon: Json, language: str, catalogue: Catalogue) -> str:
    """Its traits are spelt out only where its name would not give them."""
    traits = {"reach": weapon["reach"]} | {key: True for key in _WEAPON_TRAITS if weapon.get(key)}
    reading = Reading(catalogue)
    implied = traits_by_name(Name.of(weapon).shown(language), reading)
    spelt = [] if implied == traits and not reading.warnings else [weapon["reach"], *_WEAPON_TRAITS]
    return _spaced(
        _name(weapon, language),
        weapon["damage"],
        f"+{weapon['opening']}" if weapon.get("opening") else "",
        f"|{weapon['guard']}" if weapon.get("guard") else "",
        _count(weapon),
        _traits(weapon | {weapon["reach"]: True}, [*spelt, "spent"], language),
    )


def _remedy(remedy: Json, language: str, catalogue: Catalogue) -> str:
    name = Name.of(remedy).shown(language)
    known = None if catalogue.find("weapons", name) else catalogue.find("remedies", name)
    usual = (
        known is not None
        and known["name"] == name
        and all(known.get(key, 0) == remedy.get(key, 0) for key in _CURES)
    )
    spelt = ["spent"] if usual else ["remedy", *_CURES, "spent"]
    traits = _traits(remedy | {"remedy": True}, spelt, language)
    return _spaced(_name(remedy, language), _count(remedy), traits)


def _armour(entry: Json, language: str, catalogue: Catalogue) -> str:
    value = f"|{entry.get('armour', 0)}"
    if "armour_name" not in entry:
        return value
    name = entry["armour_name"]
    known = catalogue.find("armours", name)
    if known and name in Name.of(known).spellings():
        name = Name.of(known).shown(language)
    taken = catalogue.find("weapons", name) or catalogue.find("remedies", name)
    evident = is_armour(name) and not taken
    return _spaced(_safe(name), value, "" if evident else f"({TRAITS['armour'].shown(language)})")


def _traits(table: Json, keys: list[str], language: str) -> str:
    words = [
        _spaced(TRAITS[key].shown(language), "" if table[key] is True else str(table[key]))
        for key in keys
        if table.get(key)
    ]
    return f"({', '.join(words)})" if words else ""


def _count(table: Json) -> str:
    return f"×{table['count']}" if table.get("count", 1) != 1 else ""


def _name(table: Json, language: str) -> str:
    return _safe(Name.of(table).shown(language))


def _safe(name: str) -> str:
    """In quotes, if any of it could be read as something else."""
    try:
        plain = split_line(name) == [name] and read_phrase(name).name == name
    except SechaError:
        plain = False
    risky = any(sign in name for sign in '"():[<&*_') or not name[0].isalpha() or name[-1] in "+/-×"
    return name if plain and not risky else quoted(name)


def _spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))
