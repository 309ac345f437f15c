"""The keys of a stat block, in every spelling, and finding them in pasted text."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

from secha.text.pasted import unhyphenated, without_tags

_NUMBER = r"[-+~]?\d|-(?!\w)|(?:as|per|by|see|n/a|nil|none|special|varies|как|по|нет)\b"
_COUNT = r"[-+~]?\d|-(?!\w)|(?:n/a|nil|none|special|varies|нет)\b"
_NO_TITLE = r"(?![\w ]{0,40}:)"
_DAMAGE = (
    rf"\(? ?(?:{_NUMBER}|[dдк]\d|weapon(?!s?:)|оружи(?!е:)|(?:paraly|poison\b|яд\b){_NO_TITLE})"
)
_SIZE = r"(?:[tsmlhgм]|tiny|small|medium|large|huge|мал\w+|средн\w+|больш\w+|крупн\w+)\b"
_SAVE = rf"{_NUMBER}|[dс] ?\d+,? [wж]|(?:[fcmtdeh]u?|[вжкм]) ?\d|nm\b|fighter|normal man|воин"
_NEVER = "(?!)"

# For each key: its spellings, and how its value must begin where no colon follows it.
_KEYS = {
    "name": ("name|имя|название", _NEVER),
    "met": (
        r"# ?e|# ?enc|n(?:o\.?|umber) (?:enc(?:ountered)?|app(?:earing)?)|встречается"
        r"|na|(?:количество|кол-во)(?=:? ?(?:\d*[dдк]\d|\d+ \(|0))",
        _NUMBER,
    ),
    "count": ("count|qty|количество|кол-во", _NEVER),
    "al": (
        "al(?!: ?(?:ac|hd|mv|sz|#))|align(?:ment)?|мировоззрение|мв(?=: [^\\W\\d])",
        r"(?:[lcn][gen]?|law\w*|chao\w+|neutral|evil|good|зл\w+|добр\w+)\b",
    ),
    "size": ("sz|size|размер", _SIZE),
    "mv": (
        "[mм]v|move(?:ment)?(?: rate)?|speed|движение|перемещение|скор(?:ость)?",
        rf"{_NUMBER}|\(\d|fly|swim",
    ),
    "ac": ("a?[aа][cс]|armou?r class|кд|кб|класс (?:брони|доспеха|защиты)", _NUMBER),
    "dr": ("dr|damage reduction", _NUMBER),
    "hd": ("[hн]d|hit di[cс]?e|хд|кх|кз|кост[иь] (?:хитов|здоровья)|хитовые кости", _COUNT),
    "hp": (
        r"(?<!\d/)(?<!at 0 )(?<!на 0 )(?:[hн][pр]|hit points|хп|хиты|оз|пз|здоровье)",
        rf"(?!per\b)(?:{_NUMBER})",
    ),
    "fa": ("f[aа]|fighting ability|b?ab|attack bonus|боевая способность|бонус атаки", _NUMBER),
    "thac0": ("thac[0oø]|тхак[о0]|дпк[бдз][о0]", _NUMBER),
    "ca": ("ca|casting ability", _NUMBER),
    "ta": ("ta|turning ability", _NUMBER),
    "attacks": (
        r"[#№] ?[aа](?:tt?k?s?|ttacks)?|attack rate|(?:no\.?|number) of att(?:acks)?|"
        r"(?:melee )?attacks?"
        "|att|atk|атк|атак[аи]|(?:число|кол-во|количество) атак",
        rf"{_COUNT}|\[\d|(?!(?:with|for|by|at|on|are|is)\b)[^\W\d][\w +-]{{1,24}}\(\d",
    ),
    "damage": (
        "d|dg|dmg|dam|damage(?: ?/ ?attack| per attack|(?! per round))|урон(?:/атака)?|повреждения"
        r"|у(?=:? ?\d{0,2}[dдк]\d)",
        _DAMAGE,
    ),
    "sv": ("sv|sav(?:es?)?(?: as)?|saving throws?|спас(?:брос(?:ок|ки))?(?: как)?|сб", _SAVE),
    "ml": ("[mм]l|morale|мораль|боевой дух|бд", rf"{_NUMBER}|\w+ \(\d"),
    "xp": (
        r"(?:cl/|(?:challenge )?level/)?(?:[xх][pр]|x\.p\.)(?: value)?|experience(?: points)?|опыт",
        _NUMBER,
    ),
    "tc": (
        "tc|tt|treasure(?: class| type)?|hoard class|(?:тип )?сокровища?",
        r"[a-z]\b|-|nil|none",
    ),
    "ways": (
        r"frequency|% in lair|lair(?: ?%| probability)|psionic ability"
        r"|climate/terrain|organi[sz]ation|habitat|(?:wandering|lair) group"
        r"|activity cycle|diet|частота|% в логове",
        r"\d+%",
    ),
    "wits": (r"(?:intelligence|интеллект)(?=:? [^\W\d])", _NEVER),
    "mr": ("mr|magic resistance|сопротивление магии", r"\d+ ?%|standard|nil|none"),
    "st": ("st|str|strength|сила", r"\d"),
    "dx": ("dx|dex|dexterity|лов(?:кость)?", _NUMBER),
    "cn": ("cn|con|constitution", r"\d"),
    "in": ("in|int|intelligence", r"\d+\W{1,4}(?:ws|wis)"),
    "ws": ("ws|wis|wisdom", r"\d"),
    "ch": ("ch|cha|charisma", r"\d"),
    "special": (
        "special(?: abilit(?:y|ies)| attacks?| defen[sc]es?| qualities)?|sa|sd|notes?|особое"
        "|особенности|заметки|особ(?:ые|ая) (?:атаки|защита|способности)",
        r"(?-i:(?<=\bS[AD] )|(?<=ATTACKS )|(?<=DEFEN[SC]ES ))\w|(?<=\nspecial )[-+]\d",
    ),
    "told": ("in play|в бою", _NEVER),
    "lore": ("lore|сведения", _NEVER),
    "spells": ("(?<!and )spells|(?<! и )заклинания", _NEVER),
    "gear": ("gear|equipment|снаряжение", _NEVER),
}
PROSE = ("special", "spells", "gear", "told", "lore")
"""Keys whose text may mention other keys."""

_ANY_KEY = re.compile(
    r"(?<![\w'-])(?!d ?\d+,? w ?\d|d\d+(?![dдк\d]))(?:"
    + "|".join(
        rf"(?P<_{key}>{spellings})(?![^\W\d])"
        rf"(?:\.? ?[:=]|(?:[\s.|]{{1,8}}(?:- (?=\w))?)?(?={value}))"
        for key, (spellings, value) in _KEYS.items()
    )
    + r"|(?<!or )(?<!: )(?P<_bare>special)(?=\n| \|))",
    re.IGNORECASE,
)
_HEADER = re.compile(
    "|".join(f"(?P<{key}>{spellings})" for key, (spellings, _) in _KEYS.items()), re.IGNORECASE
)
_CARD = re.compile(r"(In play:|В бою:)([^|\n]*)")
"""A card's words, in which `AC +2` is no key."""
_XP_BY_HD = re.compile(r"(Level/XP:)((?:[\d,+/:; \t-]|HD|hp)*)")
_LEVELS = re.compile(
    r"^[| ]*(?:level|уровень)[ |&,;](?:thac0|[^\d\n:]){1,200}"
    r"(?:\n{1,2}[-| ]*\d(?!.*\b(?:ac|hd|кд|хд)\b)[^\n:]*$){2,}",
    re.IGNORECASE | re.MULTILINE,
)
"""A table of a class's levels, whose columns are no keys."""
_WORD_BEFORE = re.compile(r"\b[a-zа-я]+ $")
_ARMOUR = re.compile(r"кз[:= ]{0,3}-?\d+(?![\d+/дкd*]| ?\+)", re.IGNORECASE)
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‒‑‐―", "-")
    | dict.fromkeys("⁄∕", "/")
    | dict.fromkeys("¦│", "|")
    | {"½": " 1/2", "¼": " 1/4", "’": "'", "′": "'", "″": '"'}
)
_MARKUP = re.compile(
    r"^ ?(?:#{1,6} (?![eaEA]\b)|(?:>+|[-+*•▪►◆]) )+|^[-=_|: ]{3,}$"  # headings, lists, rules
    r"|[*`]+|(?<!\w)_{1,3}|_{1,3}(?!\w)|\\(?=[][#*|+.-])",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Key:
    """Where a key stands in a text; its value begins at `end`."""

    name: str
    start: int
    end: int
    in_sentence: bool = False
    """It follows a word in lower case: `a queen with HD 2`."""


_LINK = re.compile(
    r"""\[([^][\n]{1,80})\]\((?:https?:|/|#)(?:[^\s\[]{0,300} "[^"\n]{0,200}"|[^\s()\[]{0,500})\)"""
    r"|\[\[(?:[^][|\n]{1,200}\|)?([^][|\n]{1,80})\]\]"
)


def plain(text: str) -> str:
    """Text without markup, and with one kind of dash, space and fraction."""
    text = unicodedata.normalize("NFKC", without_tags(text).translate(_SIGNS).replace("№", "#"))
    text = _LINK.sub(lambda link: link[1] or link[2], text)
    text = re.sub(r"(?<!\S)‘ ", "• ", text)  # a bullet, as it comes out of Hyperborea's PDFs
    text = unhyphenated(re.sub(r"[^\S\n]+", " ", text))
    text = re.sub(r"(?<=[^\W\d]):? ?(?:\. ?){4,}", ": ", text)  # dots that lead to a value
    text = re.sub(r"(?<=\d) ?\* ?(?=\d)", "×", re.sub(r"(?<=\d)--(?=\d)", "-", text))
    text = re.sub(r"(?<![/\d])(\d{1,4}) ([dдк]) (\d{1,4})(?![\ddдк])", r"\1\2\3", text)
    return re.sub(" {2,}", " ", _MARKUP.sub("", text))


def key_named(header: str) -> str | None:
    """The key that a column of a table stands for."""
    found = _HEADER.fullmatch(plain(header).strip(" :."))
    return found.lastgroup if found else None


def is_bare_key(line: str) -> bool:
    return _HEADER.fullmatch(line.strip(" :.")) is not None


def find_keys(text: str) -> list[Key]:
    """The keys of a plain text, but for those in a remark: `AC 5 (AC 7 from behind)`.

    Brackets that hold three keys are no remark but a block: `Orcs (AC 7, HD 1, D 1d6)`.
    """
    masked = text
    for value in (_CARD, _XP_BY_HD):
        masked = value.sub(lambda found: found[1] + "~" * len(found[2]), masked)
    keys = [
        Key(
            str(found.lastgroup)[1:].replace("bare", "special"),
            *found.span(),
            bool(_WORD_BEFORE.search(text, max(0, found.start() - 20), found.start())),
        )
        for found in _ANY_KEY.finditer(_LEVELS.sub(lambda table: "~" * len(table[0]), masked))
    ]
    if not any(key.name == "ac" for key in keys):  # КЗ is both «кости здоровья» and «класс защиты»
        keys = [replace(k, name="ac") if _ARMOUR.match(text, k.start) else k for k in keys]
    around = _brackets_around([key.start for key in keys], text)
    held = Counter(around.values())
    vital = {around.get(key.start) for key in keys if key.name == "hd"}
    return [
        key
        for key in keys
        if (bracket := around.get(key.start)) is None
        or held[bracket] >= 3
        or bracket in vital
        or key.name in ("hp", "dr")
    ]


def _brackets_around(places: list[int], text: str) -> dict[int, int]:
    """For each place in brackets, where the innermost of them opens. An unclosed one is none."""
    marks = [(found.start(), found[0]) for found in re.finditer(r"[][()]|\n ?\n", text)]
    around: dict[int, int] = {}
    opened: list[tuple[int, list[int]]] = []
    for place, mark in sorted(marks + [(place, "") for place in places]):
        if mark in ("(", "["):
            opened.append((place, []))
        elif mark.startswith("\n"):
            opened.clear()
        elif opened and not mark:
            opened[-1][1].append(place)
        elif opened:
            start, inside = opened.pop()
            around |= dict.fromkeys(inside, start)
    return around
