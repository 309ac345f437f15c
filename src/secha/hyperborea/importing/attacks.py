"""A stat block's `#A` and `D` as weapons."""

import re
from dataclasses import dataclass, field, replace
from itertools import product

from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, say
from secha.core.names import fold
from secha.core.schema import split_count
from secha.hyperborea.files.effects import MOST_ATTACKS
from secha.hyperborea.files.gear import not_a_rate
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.weapons import ENCHANTMENT, kind_of, plus, traits_of

_TERM = r"(?:\d{0,12}[dдк]\d{1,12}|\d{1,12})"
_DAMAGE = re.compile(
    rf"(?P<dice>{_TERM}(?: ?[-+] ?{_TERM}){{0,9}})(?![^\W_xх])"
    r"(?: ?\(? ?[×xх] ?(?P<times>\d{1,2})\b ?\)?)?",
    re.I,
)
_RATE = re.compile(r"(\d{1,9})(?: ?/ ?(\d{1,9}))?(?![dдк\d])(?: ?[×xх](?![^\W\d]))? ?", re.I)
_TO_HIT = re.compile(
    r"\[ ?([-+] ?\d{1,9})(?: ?to hit)?([ ,/][^][]{0,80})?\]|([-+]\d{1,9}) to hit", re.I
)
_WC = re.compile(r",? ?\bWC ?(\d)\b", re.I)
_RANGES = re.compile(r",? ?(?:range )?(\d{1,7})/(\d{1,7})/(\d{1,7})(?: ?ft\.?)?", re.I)
_OR = r"\bor\b|\bили\b|;"
_AND = r",|&|\band\b|\bи\b|(?<=[^\W\d]) ?/ ?(?=\d+ [^\W\d])"
_NO_BLOW = re.compile(r"\b(?:breath|gaze|дыхание|взгляд)\b", re.I)
_PER_WEAPON = re.compile(r"weapon|оружи", re.I)
_USUAL_DAMAGE = "1d6"
_DICE_BY_HABIT = ((4, 6, 8, 10, 12, 20), (3,), (2,))


@dataclass
class _Attack:
    """One alternative of `#A` or of `D`, or the two together."""

    text: str
    label: str = ""
    rate: str = ""
    routine: list[str] = field(default_factory=list)
    stated: Json = field(default_factory=dict)
    shares: list[int] = field(default_factory=list)
    """How many attacks each part of it makes: 1 and 2 in `1 bite, 2 claws`."""


def read_attacks(draft: Draft, attacks: str, damages: str) -> list[Json]:
    rated = [_rated(draft, text) for text in _alternatives(attacks)]
    dealt = [_dealt(draft, text) for text in _alternatives(damages)]
    singles = len(rated) > 1 and all(attack.rate == "1/1" for attack in rated)
    if singles and [len(damage.routine) for damage in dealt] == [len(rated)]:
        dealt = [_Attack(dice, routine=[dice]) for dice in dealt[0].routine]
        draft.assume(Message("that each damage of “{text}” is one attack's", text=damages))
    pairs = _paired(draft, rated, dealt)
    armed = any(attack.routine for attack in pairs)
    return [weapon for attack in pairs if (weapon := _weapon(draft, attack, armed))]


def split_outside_brackets(text: str, separator: str) -> list[str]:
    parts, start, depth = [], 0, 0
    for found in re.finditer(rf"[][()]|{separator}", text, re.I):
        if found[0] in ("(", "[", ")", "]"):
            depth = max(0, depth + (1 if found[0] in "([" else -1))
        elif depth == 0:
            parts.append(text[start : found.start()])
            start = found.end()
    return [tidy for part in [*parts, text[start:]] if (tidy := part.strip(" ,"))]


def _alternatives(text: str) -> list[str]:
    text = re.sub(r"\((or [^()]{1,100})\)", r"\1", text, flags=re.I)
    text = re.sub(r"(?<=\)),? (?=\d/\d)", " or ", text)
    return [part for part in split_outside_brackets(text, _OR) if any(map(str.isalnum, part))]


def _rated(draft: Draft, text: str) -> _Attack:
    """`3/2 (long sword [+2])`; or, as other games have it, `2 claws (1d4), 1 bite (1d6)`."""
    parts = [_one_rated(draft, part) for part in split_outside_brackets(text, _AND)]
    if len(parts) > 1 and any(part.rate for part in parts):
        parts = [replace(p, rate="1/1") if p.routine and not p.rate else p for p in parts]
    if len(parts) == 1 or not all(part.rate.endswith("/1") for part in parts):
        return _one_rated(draft, text) if len(parts) != 1 else parts[0]
    counts = [min(int(part.rate[:-2]), MOST_ATTACKS + 1) for part in parts]
    each = [part for part, count in zip(parts, counts, strict=True) for _ in range(count)]
    routine = [part.routine[0] for part in each if part.routine]
    label = "/".join(part.label for part in parts)
    return _Attack(text, label, f"{len(each)}/1", routine, shares=counts)


def _one_rated(draft: Draft, text: str) -> _Attack:
    attack = _Attack(text)
    if rate := _RATE.match(text):
        attack.rate, text = f"{int(rate[1])}/{int(rate[2] or 1)}", text[rate.end() :]
        if re.match(r"/ ?\d", text):
            raise not_a_rate(attack.text)
        if most := re.match(r"- ?\d{1,9}\b", text):  # from so many to so many
            draft.assume(f"#A {attack.rate}")
            draft.note(f"#A {attack.text}")
            text = text[most.end() :]
    if (bonus := _TO_HIT.search(text)) and (bonus[2] or "").strip():  # `[+1 melee, +2 thrown]`
        draft.note(attack.text)
    text = _take_stated(attack, text)
    if dice := re.search(r"(?<!\w)\d{0,12}[dдк]\d", text, re.I):
        inline = _dealt(draft, text[dice.start() :])
        attack.routine, text = inline.routine, text[: dice.start()] or inline.label
    attack.label, rest = _label(text)
    attack.shares = [split_count(part)[1] for part in attack.label[:200].split("/")]
    draft.note(rest and attack.text)
    return attack


def _take_stated(attack: _Attack, text: str) -> str:
    if bonus := _TO_HIT.search(text):
        attack.stated["to_hit"] = int((bonus[1] or bonus[3]).replace(" ", ""))
    if wc := _WC.search(text):
        attack.stated["wc"] = int(wc[1])
    if ranges := _RANGES.search(text):
        attack.stated["ranges"] = list(map(int, ranges.groups()))
    return _RANGES.sub("", _WC.sub("", _TO_HIT.sub("", text)))


def _label(text: str) -> tuple[str, str]:
    """A name in brackets or without them, and whatever follows the brackets."""
    text, rest = re.sub(r"^\[([^][]*)\]", r"(\1)", text.strip(" ,")), ""
    if text.startswith("("):
        text, _, rest = text[1:].rpartition(")") if ")" in text else (text[1:], "", "")
    label = " ".join(text.replace("()", "").split()).strip(" ,(")
    return re.sub(" ?/ ?", "/", label), rest.strip(" ,")


def _dealt(draft: Draft, text: str) -> _Attack:
    """`1d3/1d3/1d6`, `1d6 (×4)` or `1d8+2 (long sword)`."""
    attack, labels = _Attack(text), []
    for part in split_outside_brackets(text, "/|,(?= ?\\d)"):
        part = part[1:-1].strip() if re.fullmatch(r"\([^()]*\)", part) else part
        if (found := _DAMAGE.match(part)) is None:
            if attack.routine:
                draft.note(text)
                continue
            return attack
        attack.routine += [_dice(found["dice"])] * int(found["times"] or 1)
        rest = re.sub(r"^ ?(?:hp|each)\b", "", _take_stated(attack, part[found.end() :]))
        label, more = _label(rest) if rest.lstrip().startswith("(") else ("", rest)
        labels.append(label)
        if any(map(str.isalnum, more)) or "+" in label[:1] or re.search(r"\d[dдк]\d", label):
            draft.note(text)
    attack.label = "/".join(filter(None, labels))
    return attack


def _dice(text: str) -> str:
    """Older books give a range: `2-8` is 2d4, and `2-7` 1d6+1."""
    if span := re.fullmatch(r"(\d+) ?- ?(\d+)", text):
        low, high = int(span[1]), int(span[2])
        for usual, count in product(_DICE_BY_HABIT, range(min(low, 20), 0, -1)):
            sides, spare = divmod(high - low + count, count)
            if not spare and sides in usual:
                return plus(f"{count}d{sides}", low - count)
        raise SechaError(Message("no dice give “{text}”", text=clipped(text)))
    return text


def _paired(draft: Draft, rated: list[_Attack], dealt: list[_Attack]) -> list[_Attack]:
    """Attacks and damages go together by their labels, and else by their order."""
    if len(rated) + len(dealt) > 2 * MOST_ATTACKS:
        raise SechaError(Message("a stat block lists at most {limit} attacks", limit=MOST_ATTACKS))
    if len(rated) == 1 == len(dealt) and not dealt[0].label:  # one damage for `(spear or bow)`
        dealt = dealt * _weapons_named(draft, rated[0].label)
    if len(rated) == 1 < len(dealt):  # `1/1 (sword or bow)`
        labels = split_outside_brackets(rated[0].label, _OR)
        labels = labels if len(labels) == len(dealt) else [rated[0].label] * len(dealt)
        rated = [replace(rated[0], label=d.label or n) for n, d in zip(labels, dealt, strict=True)]
    spare, named = list(dealt), {}
    for index, attack in enumerate(rated):
        if twin := next(
            (d for d in spare if d.label and fold(d.label) == fold(attack.label)), None
        ):
            named[index] = spare.pop(spare.index(twin))
    pairs = []
    for index, attack in enumerate(rated):
        damage = named.get(index) or (spare.pop(0) if spare else _Attack(""))
        if attack.label and _adds_to(attack.label, damage.label):
            draft.note(f"{attack.label}: {damage.text}")
        pairs.append(
            _Attack(
                f"{attack.text}: {damage.text}".removesuffix(": "),
                attack.label or damage.label,
                attack.rate,
                damage.routine or attack.routine,
                damage.stated | attack.stated,
                attack.shares,
            )
        )
    return pairs + spare


def _weapons_named(draft: Draft, label: str) -> int:
    """`Spear or bow` is two; but `long or short sword`, like `claw or bite`, is one."""
    names = split_outside_brackets(label, _OR)[:MOST_ATTACKS]
    known = all(kind_of(name, draft.reading.catalogue) for name in names)
    return len(names) if names and known else 1


def _adds_to(label: str, other: str) -> bool:
    """Whether a damage's brackets say something else than the attack's: `1d4 (poison)`."""
    words = re.findall(r"\w+", fold(other[:200]))
    return any(word not in fold(label).replace(" ", "") for word in words)


def _weapon(draft: Draft, attack: _Attack, armed: bool) -> Json | None:
    """`armed` says whether any of his attacks has a damage in numbers."""
    name = attack.label or say(Sense("weapon", "attack"))
    if attack.rate.startswith("0/"):
        return None
    if _NO_BLOW.search(name):  # as a weapon it would be rolled to hit, and in every round
        draft.note(attack.text)
        return None
    if not (routine := attack.routine or _usual_damage(draft, attack, name, armed)):
        return None
    rate = attack.rate or f"{len(routine)}/1"
    if not attack.rate:
        draft.assume(f"#A {rate}")
    elif len(routine) == len(attack.shares) > 1 and rate == f"{sum(attack.shares)}/1":
        each = zip(routine, attack.shares, strict=True)
        routine = [dice for dice, share in each for _ in range(min(share, MOST_ATTACKS + 1))]
    elif len(routine) > 1 and rate != f"{len(routine)}/1":
        count = min(int(rate[:-2]), MOST_ATTACKS) if rate.endswith("/1") else 1
        routine = (
            ([routine[0]] * count + routine)[-count:] if count > len(routine) else routine[:count]
        )
        draft.assume(f"#A {rate} D {'/'.join(routine)}")
        draft.note(attack.text)
    traits = traits_of(draft, name, attack.stated)
    if "to_hit" not in traits and (bonus := ENCHANTMENT.search(name)):
        traits["to_hit"] = int(bonus[0])
        draft.assume(Message("{bonus} to hit for “{weapon}”", bonus=bonus[0], weapon=name))
    weapon = {"name": name, "damage": "/".join(routine), "rate": rate} | traits
    # A stat block's numbers are final, so ST and DX are not to be added to them.
    has_modifier = "st" in draft.entry or ("dx" in draft.entry and "ranges" in weapon)
    return weapon | ({"totals": True} if has_modifier else {})


def _usual_damage(draft: Draft, attack: _Attack, name: str, armed: bool) -> list[str]:
    """For `per weapon +1`: the named weapon's damage or, if he has nothing else, a usual one."""
    draft.note(attack.text)
    kind = kind_of(name, draft.reading.catalogue)
    if not kind and (armed or not _PER_WEAPON.search(attack.text)):
        return []
    bonus = re.search(r"(?:weapon|оружи\w*) ?([-+] ?\d{1,4})\b", attack.text, re.I)
    usual = str(kind.entry["damage"]) if kind else _USUAL_DAMAGE
    damage = plus(usual, int(bonus[1].replace(" ", "")) if bonus else 0)
    draft.assume(Message("a damage of {damage} for “{weapon}”", damage=damage, weapon=name))
    return damage.split("/")
