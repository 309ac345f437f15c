"""Reading the originals' notation: `Странник 3:2:1, Праща 4/10/14 +1, Кожаная броня |2`."""

from secha.core.conduct import TEMPERAMENT_WORDS
from secha.core.errors import SechaError, clipped, with_suggestion, within
from secha.core.lineup import Json, only, without
from secha.core.messages import Message
from secha.core.names import NAME_KEYS, Name, fold
from secha.core.protocol import Importer
from secha.core.schema import Reading, one_line
from secha.wastelands.model.sheets import REACHES
from secha.wastelands.notation.lexicon import (
    NOTE,
    TRAITS,
    UNARMED,
    is_armour,
    is_hide,
    weapon_traits,
)
from secha.wastelands.notation.pasting import fighter_lines, is_notation
from secha.wastelands.notation.phrases import (
    Phrase,
    read_phrase,
    split_line,
    unquoted,
    unreadable,
    without_slips,
)

_USUAL_TRACK = "3:2:1"
_USUAL_REACH = "knife"
_TRAITS_OF_A_KIND = ("reach", "bone", "bleeds", "throwable")

_FIGHTER_MARKS = {"wounds", "count", "bar", "hurt", "bleeding", "hidden", *TEMPERAMENT_WORDS}
_WEAPON_MARKS = {"damage", "opening", "bar", "count", "spent", *_TRAITS_OF_A_KIND, *REACHES}
_REMEDY_MARKS = {"remedy", "count", "spent", "light", "heavy", "stops_bleeding"}
_ARMOUR_MARKS = {"armour", "bar"}


def read_fighter(line: str, reading: Reading) -> Json:
    """A catalogue's fighter keeps his gear unless the line lists some."""
    if whole := reading.catalogue.find("fighters", line):
        return whole
    first, *items = split_line(line) or [""]
    if not all(map(_is_phrase, [first, *items])):
        first, *items = split_line(without_slips(one_line(line))) or [""]
    head = read_phrase(first)
    marks = _marks(head, _FIGHTER_MARKS)
    if "bar" in marks:
        marks["armour"] = marks.pop("bar")
    for word in TEMPERAMENT_WORDS:
        if marks.pop(word, None):
            marks["temperament"] = word
    if not items and "wounds" not in marks:
        return reading.catalogue.require("fighters", head.name) | marks
    known = reading.catalogue.find("fighters", head.name)
    if known and not items:
        return known | marks
    entry = _names(head, known)
    if known and "wounds" not in marks:
        entry |= only(known, "wounds", "hide", "temperament")
    entry |= marks
    if "wounds" not in entry:
        entry["wounds"] = _USUAL_TRACK
        warning = Message(
            "{name}: no wound track is given; taking {track}", name=head.name, track=_USUAL_TRACK
        )
        reading.warnings.append(warning)
    for item in items:
        _add_item(entry, item, reading)
    if not items:
        reading.warnings.append(Message("{name}: no weapon is given; fists", name=head.name))
    return entry


def _is_phrase(text: str) -> bool:
    """Whether it stands as it is written. A note may hold anything."""
    if NOTE.answers_to(text.partition(":")[0]):
        return True
    try:
        return not read_phrase(text).name.endswith((":", "**", "шт.)", "шт)"))
    except SechaError:
        return False


def _add_item(entry: Json, text: str, reading: Reading) -> None:
    label, colon, note = text.partition(":")
    if colon and NOTE.answers_to(label):
        entry.setdefault("notes", []).append(unquoted(note.strip()))
        return
    if UNARMED.answers_to(text):
        return
    phrase = read_phrase(text)
    section = _section(phrase, reading)
    if section == "weapons":
        entry.setdefault(section, []).append(_weapon(phrase, reading))
    elif section == "remedies":
        entry.setdefault(section, []).append(_remedy(phrase, reading))
    else:
        _add_armour(entry, phrase, reading)


def _section(phrase: Phrase, reading: Reading) -> str:
    """Whether an item is a weapon, a remedy or armour."""
    marks, name = phrase.marks, phrase.name
    if "damage" in marks:
        return "weapons"
    if "remedy" in marks:
        return "remedies"
    if "armour" in marks or not name:
        return "armours"
    for section in ("weapons", "remedies", "armours"):
        if reading.catalogue.find(section, name):
            return section
    worn = is_armour(name) or is_hide(name)
    if not worn and "reach" in weapon_traits(name):
        return "weapons"
    if "bar" not in marks:
        raise _unknown(name, reading)
    if not worn:
        reading.warnings.append(Message("“{name}” is taken for armour", name=name))
    return "armours"


def _unknown(name: str, reading: Reading) -> SechaError:
    items = (e for s, es in reading.catalogue.sections.items() if s != "fighters" for e in es)
    cause = Message(
        "“{name}” is not in the catalogue, so it needs its numbers, as in 2/6/9 or |2",
        name=clipped(name),
    )
    known = [text for item in items for text in Name.of(item).spellings()]
    return SechaError(with_suggestion(cause, name, known))


def read_weapon(text: str, reading: Reading) -> Json:
    return _weapon(read_phrase(one_line(text)), reading)


def _weapon(phrase: Phrase, reading: Reading) -> Json:
    """A reach in brackets says that the brackets hold all its traits; else the name gives them."""
    marks = _marks(phrase, _WEAPON_MARKS)
    if "bar" in marks:
        marks["guard"] = marks.pop("bar")
    reaches = [reach for reach in REACHES if marks.pop(reach, False)]
    if len(reaches) > 1:
        raise unreadable(phrase.text)
    known = reading.catalogue.find("weapons", phrase.name)
    if "damage" not in marks:
        base = known or _like_its_kind(phrase, reading)
        if "guard" in marks or "opening" in marks or not known:
            warning = Message(
                "{name}: no thresholds are given; taking {damage}",
                name=phrase.name,
                damage=base["damage"],
            )
            reading.warnings.append(warning)
        return base | marks | ({"reach": reaches[0]} if reaches else {})
    traits = {"reach": reaches[0]} if reaches else traits_by_name(phrase.name, reading)
    return _names(phrase, known) | traits | marks


def _like_its_kind(phrase: Phrase, reading: Reading) -> Json:
    """`Rusty knife` has the numbers of the catalogue's knife."""
    for word in fold(phrase.name).split():
        if kind := reading.catalogue.find("weapons", word):
            numbers = without(kind, *NAME_KEYS)
            return _names(phrase, None) | numbers | weapon_traits(phrase.name)
    raise _unknown(phrase.name, reading)


def traits_by_name(name: str, reading: Reading) -> Json:
    """A weapon's reach and traits, from the catalogue or from the words of its name."""
    known = reading.catalogue.find("weapons", name) or {}
    traits = only(known, *_TRAITS_OF_A_KIND) if "reach" in known else weapon_traits(name)
    if "reach" not in traits:
        warning = Message(
            "{name}: its reach is not known; taking “{reach}”",
            name=name,
            reach=TRAITS[_USUAL_REACH],
        )
        reading.warnings.append(warning)
    return {"reach": _USUAL_REACH} | traits


def read_remedy(text: str, reading: Reading) -> Json:
    return _remedy(read_phrase(one_line(text)), reading)


def _remedy(phrase: Phrase, reading: Reading) -> Json:
    marks = _marks(phrase, _REMEDY_MARKS)
    if marks.pop("remedy", False):
        return _names(phrase, reading.catalogue.find("remedies", phrase.name)) | marks
    return reading.catalogue.require("remedies", phrase.name) | marks


def read_armour(text: str, reading: Reading) -> Json:
    """A fighter's `armour` and `armour_name`, or `hide`."""
    entry: Json = {}
    _add_armour(entry, read_phrase(one_line(text)), reading)
    return entry


def _add_armour(entry: Json, phrase: Phrase, reading: Reading) -> None:
    """Several pieces add up."""
    marks = _marks(phrase, _ARMOUR_MARKS) if phrase.name else phrase.marks
    if not phrase.name and marks.keys() != {"bar"}:
        raise unreadable(phrase.text)
    if "bar" not in marks:
        marks["bar"] = reading.catalogue.require("armours", phrase.name).get("value", 0)
    if "armour" not in marks and is_hide(phrase.name):
        entry["hide"] = marks["bar"]
        return
    entry["armour"] = entry.get("armour", 0) + marks["bar"]
    if phrase.name:
        entry["armour_name"] = " + ".join(filter(None, (entry.get("armour_name"), phrase.name)))


def _marks(phrase: Phrase, allowed: set[str]) -> Json:
    if not phrase.name or phrase.marks.keys() - allowed:
        raise unreadable(phrase.text)
    return dict(phrase.marks)


def _names(phrase: Phrase, known: Json | None) -> Json:
    """The name as typed, with the catalogue's translation of it."""
    if known and fold(known["name"]) == fold(phrase.name):
        return only(known, *NAME_KEYS) | {"name": phrase.name}
    return {"name": phrase.name}


class Lines(Importer):
    """A paste or a file of fighters in the notation."""

    def recognises(self, content: object) -> bool:
        return isinstance(content, str) and is_notation(content)

    def read(self, content: object, reading: Reading) -> list[Json]:
        entries = []
        for number, line in fighter_lines(str(content), reading):
            with within(Message("line {number}", number=number)):
                entries.append(read_fighter(line, reading))
        return entries
