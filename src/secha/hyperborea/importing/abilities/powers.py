"""A claim as a power or a rider, with the usual numbers for what its words left out."""

import re

from secha.core.lineup import Json, only, without
from secha.hyperborea.files.effects import MOST_PARTS, Rider
from secha.hyperborea.files.powers import Power
from secha.hyperborea.importing.abilities.claims import LIMITS, OUTCOMES, SHAPES, Claim
from secha.hyperborea.importing.abilities.phrases import rows
from secha.hyperborea.importing.draft import Attack, Draft
from secha.hyperborea.importing.vocabulary import is_a, likeness
from secha.hyperborea.importing.weapons import is_melee

_SHAPES = (*SHAPES, "targets")
_ELEMENTS = ("fire", "cold", "lightning", "acid")
_DEALT = ("damage", "ongoing")
_LASTING = {"condition", "ongoing", "bonus"}
_CHOSEN = (*_SHAPES, *LIMITS)
_RIVALS = (OUTCOMES, _SHAPES, LIMITS, ("spares", "only"))
"""Where one key of a group is stated, no other is supplied."""


def named_attacks(draft: Draft, text: str) -> list[Attack]:
    return [attack for attack in draft.attacks if likeness(attack.name, text)]


def grant(draft: Draft, claim: Claim) -> bool:
    """False if the words make no whole power of his."""
    when = claim.means.get("when") if claim.means else claim.alone.get("when")
    if not claim.topic and claim.details.keys() & {*SHAPES}:
        when = "action"
    keys, guessed = _completed(claim)
    if not any(keys.get(key) for key in (*OUTCOMES, "holds")):
        return False
    if claim.innate.get("condition", keys.get("condition")) != keys.get("condition"):
        return False  # what petrifies does not kill: that was said of something else
    if "line" in keys and keys.keys() & {"cone", "area"}:  # those of several kinds of creature
        return False
    if keys.get("holds") and "condition" in claim.outcome and "ongoing" not in keys:
        return False  # the hold only follows from it
    if not when:
        return _grant_rider(draft, claim, keys, guessed)
    if when == "aura" and "ongoing" in keys:
        keys["damage"] = keys.pop("ongoing")
    if "area" in keys:
        keys.setdefault("range", keys["area"])
    elif keys.keys() & {"cone", "line"}:
        keys.pop("range", None)
    elif claim.name == "Spray" and "hit" in keys:
        keys["attack_roll"] = True
        if not (claim.nature or claim.details.keys() & {"save", "saves"}):
            keys.pop("save", None)  # the roll to hit is all the chance that he has
    unfit = ("natural", "holds", *(_CHOSEN if when != "action" else ()))
    power = only(without(keys, *unfit) | {"when": when}, *Power.model_fields)
    if became := draft.described({"powers": [power]}):
        draft.grant(claim.source, became, draft.add("powers", power), guessed)
    return bool(became)


def _completed(claim: Claim) -> tuple[Json, bool]:
    """Its keys, and whether any of them is only the usual one."""
    like = (row for row in rows("topics") if "condition" in claim.outcome and row.get("gives"))
    nature = claim.nature or next(
        (r for r in like if r.get("gives").get("condition") == claim.outcome["condition"]), None
    )
    topics = [row for row in (claim.means, nature) if row]
    keys: Json = {"name": claim.title} if claim.title else {}
    if claim.topic:
        keys = {key: claim.topic.get(key) for key in ("name", "name_ru")}
    keys |= claim.details
    for row in topics:
        gives = row.get("gives") or {}
        keys = (
            gives
            | keys
            | {key: gives[key] for key in ("kind", "when") if key in gives and not claim.means}
        )
    if keys.get("when") == "all_hit" and "natural" in keys and "when" not in claim.details:
        del keys["when"]  # a hug on an 18 needs one paw
    if keys.pop("goes_on", False) and "damage" in keys:
        keys |= {"holds": True, "ongoing": keys["damage"]}
    if keys.get("holds") and "damage" in keys and "ongoing" not in keys:
        keys["ongoing"] = keys.pop("damage")
    keys = {k: v for k, v in keys.items() if not any(k in (r.get("without") or ()) for r in topics)}
    stated = dict(keys)
    if "condition" in keys and nature and "save" in (nature.get("usual") or {}):
        keys.setdefault("save", nature.get("usual")["save"])  # stone is stone, even by a breath
    for usual in (*(row.get("usual") or {} for row in topics), claim.alone):
        for key, value in usual.items():
            key = keys.get("shape", key) if key == "cone" else key
            rivals = next((group for group in _RIVALS if key in group), (key,))
            if not keys.keys() & {*rivals}:
                reach = keys.get("length", stated.get("range", value))
                keys[key] = reach if key in ("cone", "line") else value
    if "saves" in keys:  # of no stated kind
        keys.setdefault("save", "death")
    if "damage" not in keys or "save" not in keys or keys["save"] == "none":
        keys.pop("on_save", None)
    if not keys.keys() & {"damage", "ongoing"} and keys.get("kind") in _ELEMENTS:
        del keys["kind"]  # the heat of a stare burns nobody
    if keys.get("condition") == "dead" and "on_save" not in keys:
        keys.pop("damage", None)  # that of the bite which kills
    if "targets" in keys and "range" not in keys:
        keys["range"] = 10
    if keys.get("condition") in ("dead", "petrified") or not keys.keys() & _LASTING:
        keys.pop("duration", None)
    guessed = any(key not in stated for key in keys)
    return {key: value for key, value in keys.items() if value != "none"}, guessed


def _grant_rider(draft: Draft, claim: Claim, keys: Json, guessed: bool) -> bool:
    attacks, sure = _carriers(draft, claim, keys)
    weapons = draft.entry.get("weapons", [])
    granted = False
    for index, weapon in enumerate(weapons):
        own = [attack for attack in attacks if attack.weapon is weapon]
        routine = weapon["damage"].split("/")
        places = sorted({place for attack in own for place in attack.places})
        paired = len(places) == 3 == len(routine) and routine[0] == routine[1] != routine[2]
        if keys.get("when") == "all_hit" and paired and not own[0].name:
            places = [0, 1]  # in a bare `1d4/1d4/1d8`, the two that are alike are the claws
        lone = len(places) < 2 and (len(routine) > 1 or weapon["rate"] in ("1/1", "1/2"))
        uneven = len({routine[place] for place in places}) > 1
        if (
            not own
            or (uneven and any("same" in keys.get(key, "") for key in _DEALT))
            or (keys.get("when") == "all_hit" and lone)
            or len(weapon.get("riders", ())) == MOST_PARTS
        ):
            continue
        if keys.get("when") == "charge" and any(w.get("charge_only") for w in weapons):
            return True
        dealt = {k: keys[k].replace("same", routine[places[0]]) for k in _DEALT if k in keys}
        rider = only(keys | dealt, *Rider.model_fields)
        if "constrict" in own[0].name.lower() and rider.get("damage") == routine[places[0]]:
            del rider["damage"]  # the attack itself is the first squeeze
        if len(places) < len(routine):
            rider["attacks"] = [place + 1 for place in places]
        if any(_does(rider) == _does(other) for other in weapon.get("riders", ())):
            granted = True  # a hold and a blood drain, that are one and the same
        elif became := draft.described({"weapons": [weapon | {"riders": [rider]}]}):
            weapon.setdefault("riders", []).append(rider)
            route = ("weapons", index, "riders", len(weapon["riders"]) - 1)
            draft.grant(claim.source, became, route, guessed or not sure)
            granted = True
    return granted


def _carriers(draft: Draft, claim: Claim, keys: Json) -> tuple[list[Attack], bool]:
    """The attacks that carry a rider, and whether the words say so."""
    melee = [a for a in draft.attacks if is_melee(a.weapon)]
    habits = (claim.nature.get("on") or "").split("|") if claim.nature else []
    usual = next(
        filter(None, ([a for a in melee if word and word in a.name.lower()] for word in habits)), []
    )
    if usual and (keys.get("when") == "all_hit" or "constrict" in usual[0].name.lower()):
        return usual, True
    if claim.attacks:
        return claim.attacks, True
    opening = re.split(r"(?<=\w{3})\. ", claim.sources[0])[0]
    if named := named_attacks(draft, opening):
        return named, True
    if is_a("missile", claim.title):  # `Poison darts:`, of one who has none
        return [], False
    if is_a("natural", claim.title):  # nor is a `Chill touch:` in his dagger
        melee = [a for a in melee if "wc" not in a.weapon or a.weapon.get("natural")]
    return usual or [a for a in melee if a.weapon.get("natural")] or melee, len(melee) == 1


def _does(rider: Json) -> Json:
    return {key: rider.get(key) for key in (*OUTCOMES, "holds", "when", "natural")}
