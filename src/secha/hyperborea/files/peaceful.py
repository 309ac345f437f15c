"""Spells that could not change a fight. They can be cast (H42), but odds do not name them."""

import re

from secha.core.names import Name, fold

_BEGINNINGS = (
    r"alarm|atonement|augury|ceremony|clair|commun|contact|continu\w+ light|create|dancing lights"
    "|decipher|detect(?! invis)|discern|disguise|distinguish|divination|enthral|extrasensory|esp$"
    "|extra dimensional|fabricate|feather fall|find|floating disc|fool.s gold|friends|glyph"
    "|hold portal|legend lore|locate|magic mouth"
    "|identify|igloo|illusory script|influence normal|infra|knock|know|melt ice"
    "|mending|mess[ae]|misdirection|mount$|non detection|obscure$|pass without|perceive"
    "|precipitate|purify|read|reincarnation|raise dead|rope trick|scrying|secret|secure shelter"
    "|sending|(sorcerer|wizard) (eye|lock|mark)|speak with|stone tell|tiny hut|tongues"
    "|ultraviolet|unseen servant|ventriloquism|water (breathing|walk)|whispering wind|write spell"
    r"|обнаруж(?!\w+ невид)|опозна|поиск|чтение|разговор с|сотворение (воды|пищи|еды)|очищение"
    "|ясно(видение|слышание)|предсказание|гадание|чревовещание|починка|тревога"
)
_PEACEFUL = re.compile(_BEGINNINGS)


def is_peaceful(spell: Name) -> bool:
    return _PEACEFUL.match(fold(spell.shown("en"))) is not None
