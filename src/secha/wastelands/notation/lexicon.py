"""The words of the notation: what a name says of an item, and the traits given in brackets."""

import re

from secha.core.lineup import Json
from secha.core.names import Name, fold

# Each pattern is matched against whole folded words. The first row that fits gives the reach.
_REACHES = {
    "firearm": r"\w*gun|pistol|revolver|rifle|musket|carbine|пистол\w*|револьвер\w*|ружь\w|обрез"
    r"|самопал|винтовк\w|мушкет|карабин|дробовик|огнестрел\w*",
    "sling": r"sling|slingshot|bow|crossbow|пращ\w+|рогатк\w|лук|арбалет",
    "thrown": r"throwing|javelins?|darts?|stones|rocks?|stone$|метательн\w+|дротик\w*|камень|камни",
    "spear": r"spears?|pike|pitchfork|halberd|harpoon|копь\w+|пика|вилы|рогатина|острога|гарпун",
    "stick": r"stick|club|staff|cudgel|axe|hatchet|sword|machete|pipe|crowbar|hammer|mace|paws?"
    r"|fangs?|tusks?|tail|палк\w|дубин\w+|посох|топор\w*|меч|мачете|тесак|труба|лом|молот\w*"
    r"|булава|лап\w|клык\w*|бивни|хвост",
    "knife": r"knife|knives|dagger|shiv|teeth|bite|claws?|sting|beak|нож|ножи|ножом|ножик|кинжал\w*"
    r"|заточк\w|зуб\w?|укус|когти|жало|клюв",
    "fist": r"fists?|knuckles|кулак\w*|кастет",
}
_BONE = r"bone|костян\w+"
_THROWABLE = r"spears?|harpoon|копь\w+|гарпун"
_HIDE = r"hide|shell|scales|carapace|chitin|шкур\w|панцирь|чешу\w|хитин"
_ARMOUR = (
    r"armou?r|leather|mail|plate|vest|jacket|coat|helmet|shield|брон\w+|доспех\w*|кольчуг\w"
    r"|куртк\w|жилет|шлем|щит|латы"
)

TRAITS = {
    "firearm": Name("firearm", ru="огнестрельное"),
    "sling": Name("sling", ru="праща"),
    "thrown": Name("thrown", ru="метательное"),
    "spear": Name("spear", ru="копьё"),
    "stick": Name("stick", ru="палка"),
    "knife": Name("knife", ru="нож"),
    "fist": Name("fist", ru="кулак"),
    "bone": Name("bone", ru="костяное"),
    "bleeds": Name("bleeds", ru="рваные раны"),
    "throwable": Name("throwable", ru="можно метать"),
    "spent": Name("spent", ru="истрачено"),
    "armour": Name("armour", ru="броня"),
    "remedy": Name("remedy", ru="снадобье"),
    "light": Name("light", ru="лёгких"),
    "heavy": Name("heavy", ru="тяжёлых"),
    "stops_bleeding": Name("stops bleeding", ru="останавливает кровь"),
    "hurt": Name("hurt", ru="раны"),
    "bleeding": Name("bleeding", ru="кровотечение"),
    "hidden": Name("hidden", ru="скрыт"),
    "mindless": Name("mindless", ru="бездумный"),
    "beast": Name("fights as a beast", ru="дерётся как зверь"),
    "veteran": Name("fights as a veteran", ru="дерётся как ветеран"),
}
HIDE = Name("Hide", ru="Шкура")
UNARMED = Name("unarmed", ru="без оружия")
NOTE = Name("note", ru="заметка")

_TRAIT_BY_WORD = {fold(word): key for key, name in TRAITS.items() for word in name.spellings()}


def trait_named(word: str) -> str | None:
    return _TRAIT_BY_WORD.get(fold(word))


def _says(name: str, pattern: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", fold(name)) is not None


def weapon_traits(name: str) -> Json:
    """The reach and the traits that the words of a name give, if any."""
    reach = next((reach for reach, words in _REACHES.items() if _says(name, words)), None)
    traits = {
        "reach": reach,
        "bone": _says(name, _BONE),
        "throwable": reach == "spear" and _says(name, _THROWABLE),
    }
    return {key: value for key, value in traits.items() if value}


def is_hide(name: str) -> bool:
    return _says(name, _HIDE) and not is_armour(name)


def is_armour(name: str) -> bool:
    return _says(name, _ARMOUR)
