"""A stat block's attacks as weapons. Riders and special attacks wait for the table of phrases."""

import re

from secha.core.lineup import Json
from secha.core.messages import Message, Sense, say
from secha.hyperborea.importing.attacks.pairing import paired
from secha.hyperborea.importing.attacks.strikes import Option, Strike
from secha.hyperborea.importing.draft import Ability, Attack, Draft
from secha.hyperborea.importing.vocabulary import is_a
from secha.hyperborea.importing.weapons import ENCHANTMENT, kind_of, plus, traits_of

_USUAL_DAMAGE = "1d6"


def read_attacks(draft: Draft, attacks: str, damages: str) -> None:
    source = " | ".join(f"{key} {text}" for key, text in (("#A", attacks), ("D", damages)) if text)
    options = paired(draft, attacks, damages)
    armed = any(strike.damages for option in options for strike in option.blows)
    for option in options:
        if option.rate.startswith("0/"):
            continue
        for strike in option.strikes:
            if strike.special:
                _special(draft, strike)
            elif any(is_a("siege", words) for words in strike.riders):
                strike.damages, strike.riders = [], []
            elif not strike.damages and strike.times:
                _usual_damage(draft, strike, armed and len(option.blows) == 1)
        for part in _apart(option):
            _arm(draft, part, source)


def _special(draft: Draft, strike: Strike) -> None:
    details = ", ".join([*strike.damages, *strike.riders])
    if details or not is_a("unnamed", strike.name):
        draft.abilities.append(Ability(f"{strike.name} ({details})" if details else strike.name))


def _usual_damage(draft: Draft, strike: Strike, armed: bool) -> None:
    """For `per weapon +1`: the named weapon's damage or, if he needs one, a usual one."""
    kind = kind_of(strike.name, draft.reading.catalogue)
    told = [strike.by_weapon, is_a("weapon", strike.name) or (strike.by_weapon and not strike.name)]
    if kind or (all if armed else any)(told):
        bonus = re.search(r"[-+] ?\d{1,4}\b", strike.by_weapon)
        usual = str(kind.entry["damage"]) if kind else _USUAL_DAMAGE
        strike.damages = [plus(usual, int(bonus[0].replace(" ", "")) if bonus else 0)]
        what = Message(
            "a damage of {damage} for “{weapon}”",
            damage=strike.damages[0],
            weapon=_named(strike.name),
        )
        draft.assume(what, strike.by_weapon or strike.text)


def _named(name: str) -> str:
    return name or say(Sense("weapon", "attack"))


def _apart(option: Option) -> list[Option]:
    """A missile is no part of a routine in melee."""
    blows = [strike for strike in option.blows if strike.times]
    missiles = [s for s in blows if is_a("missile", s.name) or "ranges" in s.stated]
    if len(blows) == 1 or not missiles or len(missiles) == len(blows):
        whole = len(blows) == len(option.strikes)
        return [Option(blows, option.rate * whole, option.label * whole)] if blows else []
    return [Option([s for s in blows if s not in missiles]), *(Option([s]) for s in missiles)]


def _arm(draft: Draft, option: Option, source: str) -> None:
    """An attack with no dice borrows none. Alone, it may still deliver a rider."""
    strikes = [strike for strike in option.strikes if strike.damages]
    harmless = not strikes
    if harmless:
        strikes = [s for s in option.strikes if _delivers(s)]
    for strike in option.strikes:
        if strike not in strikes:
            draft.note(" ".join([strike.text, *(r for r in strike.riders if r not in strike.text)]))
            draft.assume(
                Message("no damage for “{weapon}”", weapon=_named(strike.name)), strike.text
            )
    if not strikes:
        return
    whole = len(strikes) == len(option.strikes)
    name = _named(option.label * whole or "/".join(filter(None, (s.name for s in strikes))))
    routine = [(strike, dice) for strike in strikes for dice in _each(strike, len(strikes) > 1)]
    if any(1 < len(strike.damages) != (strike.count or len(strike.damages)) for strike in strikes):
        draft.assume(f"D {'/'.join(dice for _, dice in routine)}", source)
    rate = option.rate if len(routine) == 1 and whole else ""
    rate = rate or f"{len(routine) if len(routine) > 1 else strikes[0].times}/1"
    if option.rate not in ("", rate) or not source.startswith("#A"):
        draft.assume(f"#A {rate}", source)
    stated = {key: value for strike in reversed(strikes) for key, value in strike.stated.items()}
    weapon = {"name": name, "damage": "/".join(dice for _, dice in routine), "rate": rate}
    draft.arm(weapon := weapon | _traits(draft, name, stated), source)
    for strike in strikes:
        places = tuple(at for at, (owner, _) in enumerate(routine) if owner is strike)
        draft.attacks.append(attack := Attack(strike.name, weapon, places))
        draft.abilities += (Ability(rider, attacks=(attack,)) for rider in strike.riders)


def _delivers(strike: Strike) -> bool:
    """`Touch (special)` carries whatever is told of a touch further on."""
    unnamed = is_a("touch", strike.name) and any(is_a("unnamed", r) for r in strike.riders)
    return unnamed or any(is_a("rider", rider) for rider in strike.riders)


def _each(strike: Strike, in_routine: bool) -> list[str]:
    """Its damage, once for each of its attacks where the rate cannot say so."""
    damages = strike.damages or ["0"]
    if len(damages) == 1:
        return damages * strike.times if in_routine else damages
    return [*damages, *damages[-1:] * strike.times][: strike.count or len(damages)]


def _traits(draft: Draft, name: str, stated: Json) -> Json:
    traits = traits_of(draft, name, stated)
    if "to_hit" not in traits and (bonus := ENCHANTMENT.search(name)):
        traits["to_hit"] = int(bonus[0])
        draft.assume(Message("{bonus} to hit for “{weapon}”", bonus=bonus[0], weapon=name), name)
    # A stat block's numbers are final, so ST and DX are not to be added to them.
    has_modifier = "st" in draft.entry or ("dx" in draft.entry and "ranges" in traits)
    return traits | ({"totals": True} if has_modifier else {})
