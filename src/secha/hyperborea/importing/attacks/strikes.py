"""What the items of an attack line, and those of a damage line, each mean by themselves."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from secha.core.errors import SechaError
from secha.core.expressions import read_dice
from secha.core.lineup import Json
from secha.core.messages import Message
from secha.hyperborea.files.effects import MOST_ATTACKS
from secha.hyperborea.files.gear import not_a_rate
from secha.hyperborea.importing.attacks.grammar import Bracket, Item, parse
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.vocabulary import is_a, likeness
from secha.hyperborea.importing.weapons import dice_of, plus

_STATED = re.compile(
    r" ?\[ ?[-+] ?\d[^][]*\]|,? ?\bWC ?\d|,? (?:range )?\d+/\d+/\d+(?: ?ft\.?)?", re.I
)


@dataclass(eq=False)
class Strike:
    """`2 claws`, `1d6 bite`, or the two together."""

    text: str
    name: str = ""
    count: int | None = None
    damages: list[str] = field(default_factory=list)
    riders: list[str] = field(default_factory=list)
    stated: Json = field(default_factory=dict)
    by_weapon: str = ""
    """The words that leave its damage to a weapon."""

    @property
    def special(self) -> bool:
        """A breath or a gaze, which is no blow. `2 lava sprays` are aimed like any missile."""
        aimed = is_a("spit", self.name) and (self.count or 1) > 1
        return is_a("special", self.name) and not aimed

    @property
    def times(self) -> int:
        return 1 if self.count is None else self.count

    def take(self, damage: "Strike") -> None:
        self.damages += damage.damages
        self.riders += [rider for rider in damage.riders if rider not in self.riders]
        self.stated = damage.stated | self.stated
        self.by_weapon = self.by_weapon or damage.by_weapon


@dataclass
class Option:
    """What he may do with one round."""

    strikes: list[Strike]
    rate: str = ""
    label: str = ""
    """Its name as written, where that stands in one piece: `3/1 (claw/claw/bite)`."""

    @property
    def blows(self) -> list[Strike]:
        return [strike for strike in self.strikes if not strike.special]

    @property
    def size(self) -> int:
        """How many attacks it makes in a round."""
        if self.rate:
            return min(int(self.rate[:-2]), MOST_ATTACKS) if self.rate.endswith("/1") else 1
        return sum(strike.times for strike in self.blows)


def too_many() -> SechaError:
    return SechaError(Message("a stat block lists at most {limit} attacks", limit=MOST_ATTACKS))


def _spliced(items: Iterable[Item]) -> Iterator[Item]:
    """Without the brackets that only group: `[2 claws, bite] or breath`, `1d4 (or 1d6)`."""
    for item in items:
        others = [b for b in item.brackets if b.items and b.items[0].alternative]
        if not (item.rate or item.amount or item.name or item.dice) and item.brackets:
            inner = [one for bracket in item.brackets for one in _spliced(bracket.items)]
            if inner:
                inner[0] = replace(inner[0], alternative=item.alternative or inner[0].alternative)
                inner[-1] = replace(inner[-1], riders=inner[-1].riders + item.riders)
            yield from inner
        elif any(map(str.isalnum, item.text)):
            yield replace(item, brackets=tuple(b for b in item.brackets if b not in others))
            yield from (one for bracket in others for one in _spliced(bracket.items))


def _added(item: Item) -> list[Item]:
    """In `2 claws + 1 bite`, what follows the plus is an attack and no rider."""
    blows = [
        r for r in item.riders if is_a("natural", r) and not is_a("rider", r) and not item.rate
    ]
    rest = replace(item, riders=tuple(rider for rider in item.riders if rider not in blows))
    return [rest, *(one for blow in blows for one in parse(blow, True))]


def attack_options(draft: Draft, items: Iterable[Item]) -> list[Option]:
    options: list[Option] = []
    for item in (one for whole in _spliced(items) for one in _added(whole)):
        if item.rate.count("/") > 1:
            raise not_a_rate(item.text)
        if is_a("nothing", item.text) or not (item.name or item.rate or item.amount or item.dice):
            continue
        if not item.name and item.brackets:
            options += _rated(draft, item)
        elif item.rate:
            options.append(Option([_strike(draft, item)], item.rate))
        elif item.alternative or not options or options[-1].rate:
            options.append(Option([_strike(draft, item)]))
        else:
            options[-1].strikes.append(_strike(draft, item))
    return options


def _rated(draft: Draft, item: Item) -> list[Option]:
    """Hyperborea's way, with the names in brackets: `3/2 (long sword [+2] or mace)`."""
    outer = _strike(draft, replace(item, brackets=item.brackets[1:]))
    rate = item.rate or f"{outer.times}/1"
    groups = _alternatives(item.brackets[0].items) or [[]]
    options = []
    for group in groups:
        unnamed = not any(one.name for one in group)
        strikes = [(_damage if unnamed else _strike)(draft, one) for one in group]
        written = item.brackets[0].text if len(groups) == 1 else "/".join(i.text for i in group)
        plain = not any(one.dice or one.riders for one in group) and not unnamed
        label = re.sub(" ?/ ?", "/", _STATED.sub("", written)).strip() if plain else ""
        if unnamed or sum(strike.times for strike in strikes) > int(rate.partition("/")[0]):
            whole = Strike(item.text, label)  # `Sword, long` is one weapon
            for strike in strikes:
                whole.take(strike)
            strikes = [whole]
        for strike in strikes:
            strike.text = item.text
            strike.take(outer)
            if label:  # whose brackets are a part of the name: `Gore (goat's head)`
                strike.riders = [
                    r for r in strike.riders if f"({r})" not in label or is_a("rider", r)
                ]
        options.append(Option(strikes, rate, label))
    return options


def _alternatives(items: Iterable[Item]) -> list[list[Item]]:
    groups: list[list[Item]] = []
    for item in items:
        if item.alternative or not groups:
            groups.append([])
        groups[-1].append(item)
    return groups


def _strike(draft: Draft, item: Item) -> Strike:
    strike = Strike(item.text, item.name, item.times or None, [], [*item.riders], dict(item.stated))
    if item.amount.isdigit():
        strike.count = int(item.amount)
    elif not item.name and not item.brackets and re.search("[dдк]", item.amount, re.I):
        strike.damages = [item.amount]
    elif item.amount:  # `1 to 3 canes`, `1d8 spikes`
        numbers = re.findall(r"\d+", item.amount)
        rolled = re.search("[dдк]", item.amount, re.I)
        strike.count = int(read_dice(item.amount).mean()) if rolled else int(numbers[0])
        draft.assume(f"#A {strike.count}/1", item.text)
    if strike.times > MOST_ATTACKS:
        raise too_many()
    strike.damages += filter(None, [item.dice])
    for bracket in item.brackets:
        _read_bracket(draft, strike, bracket)
    if item.remarks:
        draft.note(item.text)
    return strike


def _read_bracket(draft: Draft, strike: Strike, bracket: Bracket) -> None:
    """After an attack's name: `(1d6 + poison)`, `(paralysis)`, `(thrown)`."""
    first, *others = _alternatives(_spliced(bracket.items)) or [[]]
    for item in first:
        damage = _damage(draft, item, strike.times)
        if is_a("thrown", item.text) and not damage.damages:
            strike.name = f"{strike.name} ({item.text})"
        elif damage.name and not damage.damages:
            strike.riders.append(item.text)
        elif damage.name and not likeness(damage.name, strike.name):
            strike.take(damage)
            strike.riders.append(damage.name)
        else:
            strike.take(damage)
    if not all(is_a("by_weapon", item.text) for group in others for item in group):
        draft.note(strike.text)


def _damage(draft: Draft, item: Item, count: int | None = None) -> Strike:
    damage = Strike(item.text, item.name, None, [], [*item.riders], dict(item.stated))
    if dice := item.amount or item.dice:
        damage.damages = [dice_of(dice)] * (item.times or 1)
    if dice and item.times >= 10 and count != item.times and (count or "(" not in item.text):
        damage.damages = [_multiplied(dice_of(dice), item.times)]
        draft.assume(f"D {damage.damages[0]}", item.text)
    if not dice and is_a("by_weapon", item.text):
        damage.name, damage.by_weapon = "", item.text
    elif dice and is_a("each_round", item.name):
        damage.damages, damage.name, damage.riders = [], "", [item.text]
    for bracket in item.brackets:
        damage.stated |= {key: value for one in bracket.items for key, value in one.stated}
        words = _STATED.sub("", f" {bracket.text}").strip()
        if not any(one.name or one.amount for one in bracket.items):
            continue
        if dice and (more := re.match(r"\+ ?(\d+[-dдк]\d.*)", words)):  # `2-12 (+1-4 acid)`
            damage.riders.append(more[1])
        elif damage.name or any(one.amount or one.dice for one in bracket.items):
            damage.riders += [words] if dice else []
        else:
            damage.name = words
    if item.remarks or (item.amount and item.dice):
        draft.note(item.text)
    return damage


def _multiplied(text: str, times: int) -> str:
    """`1d6 × 10` as dice of the same mean."""
    dice = read_dice(text)
    return plus(f"{dice.count * times}d{dice.sides}", dice.bonus * times)


def damage_options(draft: Draft, items: Iterable[Item]) -> list[Option]:
    groups = _alternatives(item for item in _spliced(items) if not is_a("nothing", item.text))
    return [Option([_damage(draft, item) for item in group]) for group in groups]
