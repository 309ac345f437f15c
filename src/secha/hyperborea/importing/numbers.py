"""The numbers of a stat block. Whatever stands beside one is kept as a note."""

import re
from collections.abc import Mapping
from fractions import Fraction

from secha.core.errors import clipped
from secha.core.expressions import read_dice
from secha.core.lineup import check_room_for
from secha.core.messages import Message, joined
from secha.core.names import fold
from secha.hyperborea.files.hit_dice import not_hit_dice, read_hit_dice
from secha.hyperborea.importing.defaults import sheet_with
from secha.hyperborea.importing.dialects import OURS, WORST_AC, both_ways, dialect_of
from secha.hyperborea.importing.draft import Ability, Draft
from secha.hyperborea.importing.movement import read_movement
from secha.hyperborea.importing.weapons import dice_of
from secha.hyperborea.wording.words import SAVE_WORDS

ASCENDING_SUM = 19
"""Of an AC and its ascending form."""
THAC0_SUM = 20
"""Of FA and the roll that hits AC 0."""
SAVES = {
    "death": "смерть",
    "transformation": "превращение",
    "device": "устройства",
    "avoidance": "избегание",
    "sorcery": "колдовство",
}
_OLD_SAVES = ("death", "device", "transformation", "avoidance", "sorcery")
"""Ours for death, wands, paralysis, breath and spells."""
_FIVE_SAVES = re.compile(r"[,;/ ]{1,3}".join([r"[^\W\d]{0,12}:? ?(\d{1,2})"] * 5))
_SAVES_AS = re.compile(r"(?:as |как )?[^\W\d][^\d()]{0,20}(\d{1,2})\b", re.I)
_COMMONER = re.compile(r"nm|nh|normal (?:hu)?man|обычный человек", re.I)
_NUMBER = re.compile(
    r"([-+]?) ?(\d{1,12})(?:[.,]0+)?(?!(?!ft|фт)\w|[.,]\d) ?(?:'|(?:ft|feet|фт|фут\w*)\b\.?)?",
    re.I,
)
_HD = re.compile(
    r"(?:[1-3] ?/ ?[2-8]|0[.,]\d{1,3}|\d{1,12}(?:[dдк]\d{1,12})?)"
    r"(?: ?[-+] ?\d{1,12})?(?![\d/dдк]|[.,]\d)",
    re.I,
)
_ROLLED_EXTRA = re.compile(
    r"(\d{1,3}) ?\+ ?(\d{0,2}[dдк]\d{1,2}(?: ?\+ ?\d{1,2})?|[1-3]-[4-8]|1-[23])(?![\ddдк])", re.I
)
_HP = re.compile(
    r"\d{1,12}(?: ?[×xх] ?\d{1,4})?(?:(?: ?[,;] ?| and | и | )\d{1,12}(?: ?[×xх] ?\d{1,4})?)*"
)
_POINTS = r"(?:hp|хп|оз|пз|хит(?:а|ов)?|hit points?)"
ETHOS = re.compile(
    r"^(?:(?P<evil>[lcn]e$|(?:\w+ )?(?:evil|зл\w+)$)|(?P<good>[lcn]g$|(?:\w+ )?(?:good|добр\w+)$))",
    re.I,
)
_AS_ARMOUR = re.compile(
    r"(?:as|как)(?: у| в)? (?:(?P<none>unarmou?red|без доспех\w+)|(?P<leather>leather|кож\w+)"
    r"|(?P<chain>chain|кольчу\w+)|(?P<plate>plate|лат\w*))(?: ?mail| armou?r| доспех\w*)?"
    r"(?P<shield> (?:and|with|\+|и|со?) (?:shield|щит\w*))?",
    re.I,
)
_ARMOUR_CLASSES = {"none": 9, "leather": 7, "chain": 5, "plate": 3}
_BLANKS = ("", "n/a", "nil", "none", "нет")
_SIZES = {"s": "S", "m": "M", "l": "L", "м": "M", "мал": "S", "сре": "M", "бол": "L", "кру": "L"}
_BEYOND_SIZES = {"t": "S", "h": "L", "g": "L"}


def read_numbers(draft: Draft, values: Mapping[str, str]) -> None:
    if ethos := ETHOS.search(values.get("al", "")):
        draft.put(tags=[ethos.lastgroup])
    if re.match(r"animal|живот", wits := values.get("wits", ""), re.I):
        draft.assume_creature("animal", wits)
    if "size" in values:
        _read_size(draft, values["size"])
    for key in ("count", "dx", "st", "dr", "fa", "ca", "ta"):
        draft.put(**{key: _number(draft, key, values.get(key, ""))})
    _read_thac0(draft, values.get("thac0", ""))
    _read_morale(draft, values.get("ml", ""))
    read_movement(draft, values.get("mv", ""))
    _read_armour_class(draft, values.get("ac", ""))
    _read_hit_dice(draft, values.get("hd", ""))
    _read_hit_points(draft, values.get("hp", ""))
    _read_saves(draft, values.get("sv", ""))


def _number(draft: Draft, key: str, text: str) -> int | None:
    number = _leading(draft, key, text)
    if number is not None and key != "count":
        draft.read(f"{key.upper()} {text}", f"{key.upper()} {number}")
    return number


def _leading(draft: Draft, key: str, text: str) -> int | None:
    found = _NUMBER.match(text)
    rest = text[found.end() :] if found else text
    if rest.strip(" .") if found else fold(rest) not in _BLANKS:
        draft.note(f"{key.upper()} {text}")
    return int(found[1] + found[2]) if found else None


def _read_thac0(draft: Draft, text: str) -> None:
    thac0 = _leading(draft, "thac0", re.sub(r"^(\d+) ?\[[-+]?\d+\]$", r"\1", text))
    if thac0 is not None and "fa" not in draft.entry:
        draft.put(fa=THAC0_SUM - thac0)
        draft.read(f"THAC0 {text}", f"FA {THAC0_SUM - thac0}")


def _read_morale(draft: Draft, text: str) -> None:
    """A percentage, or AD&D's `Steady (11-12)` on 2d10, is the ML of the nearest chance."""
    worded = re.fullmatch(r"(?:[^\W\d]+ \()?(\d{1,3})(?:-\d{1,2})? ?(%?)\)?", text)
    rank = int(worded[1]) if worded else 0
    own = draft.reading.dialect in ("", OURS)
    if worded and (worded[2] or rank > 20):
        chance = rank / 100
    elif worded and (
        dialect_of(draft.reading).morale_on_2d10 or "(" in text or (rank > 12 and not own)
    ):
        chance = _at_most(rank, 10)
    else:
        draft.put(ml=_number(draft, "ml", text))
        return
    draft.put(ml=min(range(2, 13), key=lambda ml: abs(_at_most(ml, 6) - chance)))
    draft.assume(
        Message("ML {ml} for a morale of {given}", ml=draft.entry["ml"], given=text), f"ML {text}"
    )


def _at_most(total: int, sides: int) -> float:
    """The chance of it on two dice."""
    return sum(max(0, min(sides, total - first)) for first in range(1, sides + 1)) / sides**2


def _read_size(draft: Draft, text: str) -> None:
    word = re.sub(r"^man\W?sized?$", "m", fold(text.partition("(")[0]))
    size = _SIZES.get(word[:3]) or _SIZES.get(word[:1] if word.isascii() else word)
    if size is None and (size := _BEYOND_SIZES.get(word[:1])):
        draft.assume(f"SZ {size}")
    draft.put(size=size)
    if size is None or not word.isalpha():
        draft.note(word and f"SZ {text}")


def _read_armour_class(draft: Draft, text: str) -> None:
    source, ascends_from = f"AC {text}", dialect_of(draft.reading).ascends_from
    text = text.removeprefix("от ")
    if worn := _AS_ARMOUR.fullmatch(text):
        ac = next(ac for kind, ac in _ARMOUR_CLASSES.items() if worn[kind]) - bool(worn["shield"])
        draft.put(ac=ac)
        draft.assume(f"AC {ac}", source)
        return
    if not (found := both_ways(text) or _NUMBER.match(text)):
        draft.abilities += [Ability(source)] * (fold(text) not in _BLANKS)
        return
    ac = min(int(found[1]), int(found[3])) if both_ways(text) else int(found[1] + found[2])
    if not both_ways(text) and (ascends_from or ac > WORST_AC):
        ours = (ascends_from or ASCENDING_SUM) - ac
        draft.assume(Message("that AC {ac} ascends, and is {ours}", ac=ac, ours=ours), source)
        ac = ours
    else:
        draft.read(source, f"AC {ac}")
    draft.put(ac=ac)
    rest = text[found.end() :].replace("(see below)", "").strip(" .")
    if re.fullmatch(r"\(\d+\)", rest) and ascends_from:  # without his armour
        draft.lore(source)
    elif rest:
        draft.abilities.append(Ability(source))


def _read_hit_dice(draft: Draft, text: str) -> None:
    """`2+1`, `1/2`, `4 (26 hp)`, `9 (+8)` or `1 hp`."""
    source, text = f"HD {text}", text.strip().removeprefix("от ")
    if bonus := re.search(r"\((?:AB )?\+(\d{1,2})\)", text):
        draft.entry.setdefault("fa", int(bonus[1]))
        text = text.replace(bonus[0], "").strip()
    if points := re.search(
        rf"\( ?(\d{{1,12}}) ?{_POINTS}? ?\)|^(\d{{1,12}}) ?{_POINTS}$", text, re.I
    ):
        draft.put(hp=int(points[1] or points[2]))
        text = text.replace(points[0], "").strip()
    if span := re.fullmatch(rf"([1-9] ?(?:-|to) ?[2-9]) ?{_POINTS}", text, re.I):
        text = dice_of(span[1])
    text = re.sub(rf"(?<=1/[24]) ?\(1d[24] {_POINTS}\)|(?<=\d) ?{_POINTS}$", "", text, flags=re.I)
    if re.match(r"\d+ \d+ \d+ |&", text):  # a row of a table of ages, or of several creatures
        raise not_hit_dice(text)
    if extra := _ROLLED_EXTRA.match(text):
        ours = f"{extra[1]}+{int(read_dice(dice_of(extra[2])).mean() + 0.5)}"
        draft.assume(Message("HD {ours} for {given}", ours=ours, given=extra[0]), source)
        text = ours + text[extra.end() :]
    if found := _HD.match(text):
        draft.put(hd=_hit_dice(draft, found[0].replace(" ", "").replace(",", "."), text, source))
    elif text[:1].isdigit():
        raise not_hit_dice(text)
    if any(map(str.isalnum, text[found.end() if found else 0 :])):
        draft.note(source)
    if known := [
        f"{shown} {draft.entry[shown.lower()]}"
        for shown, said in (("HD", found), ("hp", points), ("FA", bonus))
        if said
    ]:
        draft.read(source, ", ".join(known))


def _hit_dice(draft: Draft, dice: str, text: str, source: str) -> str:
    ours = dice
    if span := re.match(r"(\d+) ?(?:-|to|до) ?(\d+)", text):  # from so many to so many
        if int(span[2]) > int(span[1]):
            ours = span[1]
            draft.assume(f"HD {ours}", source)
            draft.note(source)
    elif dice == "0":  # a man of no level
        draft.assume(f"HD {(ours := '1/2')}", source)
    elif re.fullmatch(r"\d+/[1-9]\d*|0\.\d+", dice) and dice not in ("1/2", "1/4", "0.5", "0.25"):
        share = Fraction(dice)
        ours = min(
            ("1/2", "1/4", str(max(1, round(share)))), key=lambda hd: abs(Fraction(hd) - share)
        )
        draft.assume(Message("HD {ours} for {given}", ours=ours, given=dice), source)
    read_hit_dice(ours)
    return ours


def _read_hit_points(draft: Draft, text: str) -> None:
    """`26`, `7, 4, 9` for a group, or `5 ×2, 4`."""
    if re.fullmatch(r"\d{1,12}[dдк]\d{1,12}(?: ?[-+] ?\d{1,12})?", text, re.I):
        _read_hit_dice(draft, text)
        return
    text = re.sub(r"^(\d)[, ](\d{3})\b", r"\1\2", text)
    found = _HP.match(text[:30_000])
    rest = text[found.end() if found else 0 :]
    if any(map(str.isalnum, rest)) and fold(rest) not in ("each", "ea", "каждый"):
        draft.note(f"hp {text}")
    runs = re.findall(r"(\d+)(?: ?[×xх] ?(\d+))?", found[0]) if found else []
    check_room_for(sum(int(times or 1) for _, times in runs))
    points = [int(hp) for hp, times in runs for _ in range(int(times or 1))]
    if len(points) > 1:
        draft.entry.setdefault("count", len(points))
    draft.put(hp=points[0] if len(points) == 1 else points)
    if points:
        draft.read(f"hp {text}", f"hp {clipped(', '.join(map(str, points)))}")


def _read_saves(draft: Draft, text: str) -> None:
    """In `15 [death +2, avoidance 12]`, a signed number is a bonus and a bare one the save."""
    base, source = _NUMBER.match(text), f"SV {text}"
    if five := _FIVE_SAVES.match(text):
        put_saves(draft, dict(zip(_OLD_SAVES, map(int, five.groups()), strict=True)), source)
        return
    if base is None:
        _read_saves_as(draft, text)
        return
    sv, bonuses = int(base[1] + base[2]), {}
    for part in re.split(r"[][(),;]", text[base.end() :]):
        word = fold(re.sub(r"[-+\d]|\bvs\b\.?", "", part))
        kind = next((k for k, russian in SAVES.items() if word in (k, f"{k}s", russian)), None)
        if kind and (number := re.search(r"([-+]?) ?(\d{1,12})", part)):
            bonuses[kind] = int(number[1] + number[2]) if number[1] else sv - int(number[2])
        elif any(map(str.isalnum, part)):
            draft.note(f"SV {part.strip()}")
    put_saves(draft, {kind: sv - bonus for kind, bonus in bonuses.items()}, source, sv)


def put_saves(draft: Draft, needs: Mapping[str, int], source: str, sv: int | None = None) -> None:
    """SV is the commonest of the numbers needed, and the others become bonuses."""
    numbers = sorted(needs.values(), reverse=True)
    sv = max(numbers, key=numbers.count) if sv is None else sv
    bonuses = {kind: sv - need for kind, need in needs.items() if need != sv}
    draft.put(sv=sv, saves=bonuses)
    each = (joined([SAVE_WORDS[kind], sv - bonus], " ") for kind, bonus in bonuses.items())
    draft.read(source, joined([f"SV {sv}", *each]))


def _read_saves_as(draft: Draft, text: str) -> None:
    """`Fighter 4` saves as our own rules have it for that level."""
    found = _SAVES_AS.match(text) or _COMMONER.match(text)
    if found:
        level = found[1] if found.groups() and int(found[1]) else "1/2"
        draft.put(sv=sheet_with(hd=level).sv)
        draft.assume(f"SV {draft.entry['sv']}", f"SV {text}")
    if not found or text[found.end() :].strip(" ."):
        draft.note(f"SV {text}" if fold(text) not in _BLANKS else "")
