"""Lists of spells, and abilities that work as a spell does."""

import re

from secha.core.lineup import Json, only
from secha.hyperborea.files.powers import Power
from secha.hyperborea.importing.abilities.claims import LIMITS, OUTCOMES, SHAPES, parsed, topics_in
from secha.hyperborea.importing.abilities.phrases import folded, guard, says_more
from secha.hyperborea.importing.abilities.sentences import counted, split_outside_brackets
from secha.hyperborea.importing.draft import Draft

_SPELL_LEVEL = re.compile(
    r"\(\d(?:/\d){1,5}\)|(?:(?:level|уровень) \d|\d(?:st|nd|rd|th|-?й)?[- ](?:level|уровень)"
    r"|\d(?:st|nd|rd|th)) ?[-:]",
    re.I,
)
_CASTS = re.compile(
    r"(?:(?P<first>at will)(?: \([^()]*\))?, )?(?:can |may )?casts?(?: the following spells)?"
    r"(?P<free> at will)?(?: \([^()]*\))?(?(first):?|:) (?P<list>.+)",
    re.I,
)
_AS_CASTER = re.compile(
    r"(?:(?:can )?casts?(?: spells)? as an?|колдует как|творит заклинания как) (?:[^\W\d]+ )?"
    r"(?P<ca>\d\d?)(?:st|nd|rd|th|-?го)?[- ](?:level|уровня)(?: [\w-]+| magic user)?"
    r": (?P<list>.+)",
    re.I,
)
_DAILY = re.compile(
    r"(?P<before>[^:.]{0,30}?)(?:(?:can |may )?casts?|(?:может )?(?:со)?творить?) (?P<spell>.+?)"
    r"(?P<after>,? \(?(?:\w+|\d+ \w+)(?: ?/ ?| per | a | в )(?:day|день|сутки)\)?)?\.?",
    re.I,
)
_LIKE = re.compile(r"\bas (?:per )?(?:the|an?) ([a-z ]{3,40}) spell", re.I)
_NOT_LENT = ("name_ru", "aliases", "origin", "note", "note_ru")
_REACH = (*SHAPES, "range")
_AT_WILL = 99


def read_spells(draft: Draft, text: str) -> None:
    if not read_casting(draft, " ".join(text.split())):
        _read_list(draft, text)


def read_casting(draft: Draft, text: str) -> bool:
    """`Can cast at will: sleep, light`. False if the text is no such list."""
    if casts := _CASTS.match(text):
        _read_list(draft, casts["list"], at_will=bool(casts["free"] or casts["first"]))
    elif casts := _AS_CASTER.match(text):
        draft.entry.setdefault("ca", int(casts["ca"]))
        draft.read(text[: casts.start("list")].strip(": "), f"CA {draft.entry['ca']}", ("ca",))
        _read_list(draft, casts["list"])
    return bool(casts) or _read_daily(draft, text)


def _read_daily(draft: Draft, text: str) -> bool:
    """`Can cast sleep twice a day`, and nothing besides."""
    daily = _DAILY.fullmatch(text[:200])
    if not daily or not draft.reading.catalogue.find("spells", daily["spell"]):
        return False
    said = parsed(daily["before"] + (daily["after"] or ""))
    if said.details.keys() != {"uses"} or says_more(said.rest):
        return False
    draft.add_spell(daily["spell"], said.details["uses"], text)
    return True


def _read_list(draft: Draft, text: str, at_will: bool = False) -> None:
    slots = "slots" in draft.entry
    for spell in split_outside_brackets(_SPELL_LEVEL.sub(";", text), "[,;|]|\n ?\n|(?<=\\)) and "):
        spell = " ".join(spell.split()).strip(". ")
        name, uses = counted(re.sub(r"^(?:and|и) ", "", spell))
        draft.add_spell(name, _AT_WILL if at_will else None if slots and uses == 1 else uses, spell)


def read_spell_like(draft: Draft, title: str, sentence: str, source: str) -> bool:
    """False unless the title, or the first sentence under it, names a spell of the catalogue."""
    if uses := _castings(draft, title, sentence):
        draft.add_spell(title, uses, source)
        return True
    power = _lent(draft, sentence)
    if became := power and draft.described({"powers": [power := power | {"name": title}]}):
        draft.read(source, became, draft.add("powers", power))
    return bool(became)


def _castings(draft: Draft, title: str, sentence: str) -> int:
    """`Haste: twice per day, as the spell`."""
    if not guard("casting").search(folded(sentence)):
        return 0
    said = parsed(sentence)
    plain = not (said.hedged or any(topics_in(title, True)) or re.search(r"\d", said.rest))
    known = plain and draft.reading.catalogue.find("spells", title)
    return int(said.details.get("uses", 0)) if known else 0


def _lent(draft: Draft, sentence: str) -> Json:
    """`Every 7 rounds, as the cloudkill spell`: its effect, with his own limits and reach."""
    like = _LIKE.search(sentence)
    if not like or not (spell := draft.reading.catalogue.find("spells", like[1])):
        return {}
    said = parsed(sentence, "Breath")
    stated = said.details.keys()
    if said.hedged or stated & {*OUTCOMES, "hit", "save"} or not stated & {*LIMITS}:
        return {}
    own = {k: v for k, v in said.details.items() if k in (*LIMITS, *_REACH) and v != "none"}
    replaced = _REACH if own.keys() & {*SHAPES} else ()
    lent = (spell.keys() & Power.model_fields.keys()) - {*_NOT_LENT, *replaced}
    near = {"range": own["area"]} if "area" in own else {}
    return only(spell, *lent) | near | own
