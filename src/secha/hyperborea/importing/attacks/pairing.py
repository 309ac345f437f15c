"""Which damage is whose: by name where the source gives names, and else by order."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from secha.core.names import fold
from secha.hyperborea.files.effects import MOST_ATTACKS
from secha.hyperborea.importing.attacks.grammar import parse
from secha.hyperborea.importing.attacks.strikes import (
    Option,
    Strike,
    attack_options,
    damage_options,
    too_many,
)
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.vocabulary import is_a, likeness
from secha.hyperborea.importing.weapons import kind_of

_LONGEST = 2000
_SERIES = re.compile(r", (?=(?:[^\W\d][\w ]{0,30}, ){1,5}(?:or|или) )")
"""In `punch, kick, or bite`, each comma is an `or`."""
_BANE = re.compile(r", \+\d vs\.? [\w -]{1,30}(?= \()")
"""In `+1 sword, +3 vs. trolls (1d8+1)`, the comma begins no second attack."""
_AFTER_ROUTINE = re.compile(r"(/\d*[dдк]\d+) \+ (\d*[dдк]\d+)$")
"""In `1d4/1d4/1d6 + 2d6`, the last roll is a hug or the like, and no part of the bite."""


def paired(draft: Draft, attacks: str, damages: str) -> list[Option]:
    if len(attacks) + len(damages) > _LONGEST:
        raise too_many()
    for bane in _BANE.findall(attacks):
        draft.note(bane.strip(", "))
    attacks = _SERIES.sub(" or ", _BANE.sub("", attacks))
    damages = _AFTER_ROUTINE.sub(r"\1 plus \2", damages)
    dealt = _closed_up(damage_options(draft, parse(damages, False)))
    options = _closed_up(attack_options(draft, parse(attacks, True)))
    if len(options) + len(dealt) > 2 * MOST_ATTACKS:
        raise too_many()
    options = _merged(draft, options, sum(any(d.damages for d in o.strikes) for o in dealt))
    if any(strike.damages for option in options for strike in option.strikes):
        dealt = _beyond(options, dealt)
    rest = _by_name(options, dealt)
    options = [*map(_joined_up, options + _by_order(draft, options, rest, f"D {damages}"))]
    _share(draft, options)
    return options


def _share(draft: Draft, options: list[Option]) -> None:
    """What two ways to attack have in common may be written once."""
    known = {s.name: s for option in options for s in option.blows if s.name and s.damages}
    for strike in (s for option in options for s in option.blows if not s.damages):
        if strike.name in known and not (strike.riders or strike.by_weapon):
            strike.take(known[strike.name])
    for one, other in pairwise(options):  # `club or fist, bite`: he bites with either
        alone = len(one.strikes) == 1 == one.size and not (one.rate or other.rate)
        hand = other.strikes[0]
        if alone and _is_armed(draft, one) and hand.times == 1 and is_a("hand", hand.name):
            one.strikes += other.blows[1:]


def _closed_up(options: list[Option]) -> list[Option]:
    """In `claws, bite or breath, tail`, the tail goes with the bite."""
    for before, option in pairwise(options):
        if option.strikes[0].special and not before.rate and before.blows:
            before.strikes += option.blows
            option.strikes = [strike for strike in option.strikes if strike.special]
    return options


def _merged(draft: Draft, options: list[Option], damages: int) -> list[Option]:
    """`Spear or bow` is two weapons; but `claw or bite`, with one damage, is one."""
    merged = options[:1]
    for option in options[1:]:
        before = merged[-1]
        one, other = before.strikes[-1], option.strikes[0]
        names = (one.name, other.name)
        apart = (
            damages >= len(options)
            or other.count is not None
            or one.damages
            or (before.rate != option.rate or (option.rate and one.text != other.text))
            or one.special
            or other.special
            or any(is_a("weapon", name) or is_a("missile", name) for name in names)
            or all(kind_of(name, draft.reading.catalogue) for name in names)
        )
        if apart:
            merged.append(option)
        else:
            either = "или" if re.search("[а-я]", one.name) else "or"
            one.name, before.label = f" {either} ".join(names), ""
            one.take(other)
            before.strikes += option.strikes[1:]
    return merged


def _beyond(options: list[Option], dealt: list[Option]) -> list[Option]:
    """Without the damages that the attacks have given already: `bite (1d6)`, damage `1d6`."""
    known = {fold(d): s for option in options for s in option.strikes for d in s.damages}
    if any(not strike.damages for option in options for strike in option.blows):
        return dealt
    for option in dealt:
        for damage in [d for d in option.strikes if d.damages]:
            if known.keys() >= {*map(fold, damage.damages)}:
                known[fold(damage.damages[-1])].take(replace(damage, damages=[]))
                option.strikes.remove(damage)
    return dealt


def _joined_up(option: Option) -> Option:
    """`1 horn/head butt` is one attack: the second name has no count, the first no dice."""
    for one, other in pairwise(list(option.strikes)):
        bare = not (one.damages or one.riders or one.by_weapon)
        if one.count and other.count is None and other.damages and bare:
            other.name, other.count = f"{one.name}/{other.name}", one.count
            option.strikes.remove(one)
    return option


def _by_name(options: list[Option], dealt: list[Option]) -> list[list[Strike]]:
    """Give out the damages that name their attack, and return the rest."""
    strikes = [strike for option in options for strike in option.strikes]
    rest = []
    for option in dealt:
        unnamed = []
        for damage in option.strikes:
            # `1d4 claw, 1d4 bite, all plus paralysis`
            if is_a("all", damage.name) or (damage.riders and damage.text.startswith("+")):
                for strike in strikes:
                    strike.take(damage)
            elif owners := _named_in_brackets(strikes, damage):
                for strike in owners:
                    strike.take(replace(damage, riders=[]))
            elif owner := _owner(strikes, damage):
                words = [w for w in re.split("[ /]", damage.name) if not likeness(w, owner.name)]
                if any(is_a("rider", word) for word in words):  # `poison bite`
                    damage.riders.append(" ".join(words))
                owner.take(damage)
            elif is_a("rider", damage.name) and any(
                likeness(damage.name, rider) for strike in strikes for rider in strike.riders
            ):
                _explain_rider(strikes, damage)
            else:
                unnamed.append(damage)
        rest.append(unnamed)
    return [group for group in rest if group]


def _named_in_brackets(strikes: Sequence[Strike], damage: Strike) -> list[Strike]:
    """`2d4 bite (wolf or snake)` is the damage of the `wolf bite` and of the `snake bite`."""
    if len(damage.riders) != 1 or is_a("rider", whose := damage.riders[0]):
        return []
    return [s for s in strikes if likeness(damage.name, s.name) and likeness(whose, s.name)]


def _owner(strikes: Sequence[Strike], damage: Strike) -> Strike | None:
    """In `1d8+poison sting`, the name ends the rider."""
    name = damage.name or next((r.partition(" ")[2] for r in damage.riders[-1:]), "")
    if not damage.name and (not damage.damages or re.search(r"\d", " ".join(damage.riders))):
        return None
    special = is_a("special", name)  # a `snake breath` is no `snake bite`
    best = max(
        strikes,
        key=lambda s: (likeness(name, s.name), s.special == special, not s.damages),
        default=None,
    )
    return best if best and likeness(name, best.name) else None


def _explain_rider(strikes: Sequence[Strike], damage: Strike) -> None:
    """`bite + hug`, and among the damages `2d6 hug`."""
    for strike in strikes:
        strike.riders = [damage.text if likeness(damage.name, r) else r for r in strike.riders]


def _by_order(
    draft: Draft, options: list[Option], rest: list[list[Strike]], source: str
) -> list[Option]:
    """Give out the other damages. Those left over are attacks of their own."""
    waiting = [o for o in options if any(not strike.damages for strike in o.strikes)]
    if len(waiting) > len(rest):
        waiting = [o for o in waiting if any(not strike.damages for strike in o.blows)]
    enough = sum(len(d.damages) for group in rest for d in group) == sum(
        option.size for option in waiting
    )
    spare = enough and rest and any(damage.by_weapon for damage in rest[-1])
    if len(waiting) != len(rest) or spare:  # `1d8 or by weapon` is one damage
        rest = [group for group in rest if any(d.damages or d.riders for d in group)] or rest
    numbered = [damage for group in rest for damage in group if damage.damages]
    if len(waiting) > len(rest) and len(numbered) == sum(option.size for option in waiting) > len(
        rest
    ):
        flat = iter(numbered)
        rest = [[next(flat) for _ in range(option.size)] for option in waiting]
    if len(rest) == 1 == len(rest[0]) and not rest[0][0].name:  # one damage for `spear or bow`
        kin = [o for o in waiting[1:] if _is_armed(draft, o) and o.rate == waiting[0].rate]
        waiting, rest = [*waiting[:1], *kin], rest * (1 + len(kin))
    for option, group in zip(waiting, rest, strict=False):
        _give(draft, option, group, source)
    return [more for group in rest[len(waiting) :] if (more := _left_over(draft, options, group))]


def _is_armed(draft: Draft, option: Option) -> bool:
    return kind_of(option.strikes[0].name, draft.reading.catalogue) is not None


def _give(draft: Draft, option: Option, group: list[Strike], source: str) -> None:
    open_ = [strike for strike in option.strikes if not strike.damages]
    blows = [strike for strike in open_ if not strike.special] or open_
    # Words stand for an attack's damage (`grab/2d8`) only while some attack lacks dice.
    lacking = open_ != blows or sum(len(d.damages) for d in group) < option.size
    worded = len(open_) > 1 and lacking
    damages = [d for d in group if d.damages or d.by_weapon or (d.name and worded)]
    asides = [damage for damage in group if damage not in damages]
    for damage in damages:
        if not damage.damages and damage.name:
            damage.riders, damage.name = [damage.text], ""
    each = [
        replace(d, damages=[dice]) if dice else d for d in damages for dice in d.damages or [""]
    ]
    if spare := option.size - sum(strike.times for strike in option.blows) if option.rate else 0:
        several = next((s for s in blows if is_a("several", s.name)), blows[0])
        several.count = max(1, several.times + spare)
    ways = [[s for s in blows for _ in range(s.times)], blows, open_]
    takers = next((way for way in ways if len(way) == len(each)), None)
    if takers is None and each:
        takers = ways[0]
        if len(blows) > 1 or len(each) > 1:
            draft.note(source)
            shown = [*each, *[each[-1]] * len(takers)][: len(takers)]
            draft.assume(f"D {'/'.join(dice for d in shown for dice in d.damages)}", source)
        each = [*each, *[each[-1]] * len(takers)]
    for strike, damage in zip(takers or (), each, strict=False):
        strike.take(damage)
        if not strike.name:
            strike.name = damage.name
        elif damage.name and not likeness(damage.name, strike.name):
            strike.riders.append(damage.name)
    for aside in asides:
        blows[-1].riders += [aside.text]


def _left_over(draft: Draft, options: list[Option], group: list[Strike]) -> Option | None:
    """A damage with no attack: one more way to strike, or something that the last one does."""
    struck = [strike for option in options for strike in option.blows]
    if armed := [d for d in group if d.damages and not is_a("rider", d.name)]:
        if len(options) == 1 and not (struck and armed[0].name) and options[0].size == 1:
            named = [replace(d, name=d.name or options[0].strikes[0].name) for d in armed]
            return Option(named, options[0].rate or "1/1")
        for damage in armed:
            damage.count = len(damage.damages)
        return Option(armed, options[0].rate if len(options) == 1 else "")
    for damage in group:
        if damage.by_weapon and struck:
            continue
        if struck and (damage.riders or is_a("rider", damage.name)):
            struck[-1].riders += damage.riders if not damage.name else [damage.text]
        elif not struck:
            return Option([damage])
        elif not any(likeness(damage.name, strike.name) for strike in struck):
            draft.note(damage.text)
    return None
