"""Any power in words, from its checked table: for cards, catalogues, reports and reviews."""

from collections.abc import Iterator

from secha.core.messages import Plural, Sense, Text, joined
from secha.core.names import Name
from secha.core.schema import Model
from secha.hyperborea.files import binding, effects
from secha.hyperborea.files.formulas import Scale, shown
from secha.hyperborea.files.gear import Weapon
from secha.hyperborea.files.powers import Aimed, Item, Power, Spell
from secha.hyperborea.powers.effects import KINDS
from secha.hyperborea.wording.arithmetic import bracketed, signed, spaced
from secha.hyperborea.wording.wards import describe_ward, named
from secha.hyperborea.wording.words import BY_HAND, SAVE_WORDS

_WHENS: dict[str, Text] = {
    "free": Sense("h-power", "takes no action"),
    "gaze": Sense("h-power", "gaze"),
    "aura": Sense("h-power", "aura"),
    "struck": Sense("h-power", "on whoever hits in melee"),
    "hit": Sense("h-power", "on a hit"),
    "all_hit": Sense("h-power", "if all hit one victim"),
    "charge": Sense("h-power", "on a hit in a charge"),
    "wand": Sense("h-power", "wand"),
    "scroll": Sense("h-power", "scroll"),
    "enemies": Sense("h-power", "enemies only"),
    "allies": Sense("h-power", "allies only"),
    "everyone": Sense("h-power", "friend or foe"),
}


def describe(table: effects.Outcome | effects.Ward, scale: Scale | None = None) -> Text:
    """A spell, potion, power, rider, effect or ward, without its name.

    `cone 30 ft; damage 3d6 (fire); avoidance save halves; ready 2 in 6`. Given its owner's
    `scale`, what grows is worked out; else its formula is told.
    """
    if isinstance(table, effects.Ward):
        return describe_ward(table)
    if isinstance(table, Item) and table.ca is not None:
        scale = (scale or Scale())._replace(ca=table.ca)
    further = table.also if isinstance(table, effects.Effect) else []
    clauses = [
        joined(_occasion(table)),
        joined(_reach(table, scale)) if isinstance(table, Aimed) else "",
        *_outcome(table, scale),
        *(spaced(Sense("h-power", "also:"), joined(_outcome(one, scale))) for one in further),
        joined(_limits(table)) if isinstance(table, Item) else "",
    ]
    note = Name(table.note, ru=table.note_ru) if isinstance(table, Item) and table.note else ""
    return joined([joined(clauses, "; "), note], ". ")


def _occasion(table: effects.Outcome) -> Iterator[Text]:
    if isinstance(table, Power | effects.Rider):
        yield _WHENS.get(table.when, "")
    if isinstance(table, effects.Rider):
        if table.attacks:
            yield Sense("h-power", "attack no. {places}", places=joined(table.attacks, "+"))
        if table.natural:
            yield Sense("h-power", "natural {roll}+", roll=table.natural)
    if isinstance(table, Spell):
        if table.device:
            yield _WHENS[table.device]
        elif table.level:
            yield Sense("h-power", "level {level}", level=table.level)


def _reach(table: Aimed, scale: Scale | None) -> Iterator[Text]:
    when = table.when if isinstance(table, Power) else "action"
    if when in ("always", "struck") or not (table.does_something() or table.terrible):
        return
    effect = binding.effect_of(table, Name(table.name))
    reach, area, line, from_owner = binding.shape_of(table, binding.harms(table, effect))
    if not from_owner:
        near = {0: "" if area else Sense("h-power", "self"), 5: Sense("h-power", "touch")}
        far = Sense("h", "{feet} ft", feet=reach)
        yield far if when in ("gaze", "aura") else near.get(reach, far)
    if table.cone:
        yield Sense("h-power", "cone {feet} ft", feet=line)
    elif line:
        yield Sense("h-power", "line {feet} ft", feet=line)
    if area and reach:
        yield Sense("h-power", "{feet} ft across", feet=area)
    elif area:
        yield Sense("h-power", "all within {feet} ft", feet=area // 2)
    if table.targets == "all":
        yield Sense("h-power", "all in range")
    elif table.targets:
        yield Sense("h-power", "targets: {number}", number=shown(table.targets, scale))
    if table.hit_dice:
        yield Sense("h-power", "{dice} HD in all", dice=shown(table.hit_dice, scale))
    yield _WHENS.get(table.affects or "", "")
    if table.volley:
        yield Sense("h-power", "shots: {number}", number=shown(table.volley, scale))
    if table.attack_roll:
        yield spaced(Sense("h-power", "roll to hit"), signed(table.to_hit) if table.to_hit else "")


def gist(table: effects.Outcome, scale: Scale | None) -> Text:
    """What it does, without how long or to whom."""
    does = [
        _damage(table, scale),
        Sense("h-power", "heals its owner as much") if table.steals_hp else "",
        *(kind.describe(table, scale) for key, kind in KINDS.items() if getattr(table, key)),
    ]
    first, *rest = [*filter(None, does)] or [""]
    return joined([spaced(first, bracketed(named(table.kind)) if table.kind else ""), *rest])


def _outcome(table: effects.Outcome, scale: Scale | None) -> Iterator[Text]:
    told = [
        gist(table, scale),
        Sense("h-power", "rounds: {dice}", dice=shown(table.duration, scale))
        if table.duration
        else "",
        Sense("h-power", "until an attack") if table.until_attack else "",
        Sense("h-power", "delay: {dice}", dice=shown(table.delay, scale)) if table.delay else "",
    ]
    yield joined(told)
    if table.save:
        yield _save(table, SAVE_WORDS[table.save])
    yield joined(
        [
            Sense("h-power", "only: {kinds}", kinds=named(table.only)) if table.only else "",
            Sense("h-power", "spares: {kinds}", kinds=named(table.spares)) if table.spares else "",
            Sense("h-power", "from {hd} HD", hd=table.min_hd) if table.min_hd else "",
            "" if table.max_hd is None else Sense("h-power", "up to {hd} HD", hd=table.max_hd),
        ]
    )


def _damage(table: effects.Outcome, scale: Scale | None) -> Text:
    if table.damage == effects.OWN_HP:
        return Sense("h-power", "damage equal to its owner's hp")
    formula = table.damage_formula()
    return Sense("h-power", "damage {dice}", dice=shown(formula, scale)) if formula else ""


def _save(table: effects.Outcome, name: Text) -> Text:
    save = spaced(name, signed(table.save_modifier) if table.save_modifier else "")
    lone = table.lone_modifier if isinstance(table, Aimed) else 0
    return joined(
        [
            Sense("h-power", "{save} halves", save=save)
            if table.on_save == "halves"
            else Sense("h-power", "{save} negates", save=save),
            spaced(Sense("h", "lone target"), signed(lone)) if lone else "",
            Sense("h-power", "again each round") if table.save_again else "",
        ]
    )


def _limits(table: Item) -> Iterator[Text]:
    if isinstance(table, Aimed) and table.terrible:
        yield Sense("h", "terrible sorcery")
    if isinstance(table, Power):
        if table.uses is not None:
            yield Sense("h-power", "uses: {number}", number=table.uses)
        if table.once_a_fight:
            yield Sense("h-power", "once a fight")
        if table.pause:
            yield Plural("a pause of {n} round", "a pause of {n} rounds", table.pause)
        if table.ready_on:
            yield Sense("h-power", "ready {chance} in 6", chance=table.ready_on)
    if table.by_hand:
        yield BY_HAND


def in_words(table: Model) -> Text:
    """For any table that is a power, or a weapon that carries some; else nothing."""
    if isinstance(table, effects.Outcome | effects.Ward):
        return describe(table)
    riders = table.all_riders() if isinstance(table, Weapon) else []
    return joined(map(describe, riders), " · ")
