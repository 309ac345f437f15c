"""From the tables of powers to what the rules read, once, as a fight is prepared."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache

from secha.core.dice import Dice
from secha.core.limits import LARGEST_NUMBER, MOST_FIGHTERS
from secha.core.lineup import only
from secha.core.names import Name, fold
from secha.hyperborea.files import effects
from secha.hyperborea.files.formulas import Scale
from secha.hyperborea.files.powers import Aimed, Item, Power, Spell
from secha.hyperborea.files.vocabulary import words_in
from secha.hyperborea.files.warding import ward_of
from secha.hyperborea.ground.places import REACH
from secha.hyperborea.model.effects import EffectSheet, RiderSheet
from secha.hyperborea.model.sheets import SpellSheet, WeaponSheet
from secha.hyperborea.powers.effects import KINDS

UNSCALED = Scale()
GAZE_RANGE = 30
_FEET_A_VICTIM = 5  # H36
_CURABLE = frozenset(["sorcery", "poison", "disease", "fire", "acid"])
_AT_AN_ALLY = Aimed.model_construct(affects="allies")
_AS_AN_ACTION = Power.model_construct()


def effect_of(
    table: effects.Outcome,
    name: Name,
    source: str = "game_master",
    item: int = 0,
    scale: Scale = UNSCALED,
    kinds: Iterable[str] = (),
    label: str = "",
) -> EffectSheet:
    """Any checked effect, bound. `kinds` are those that it has besides its own."""
    kinds, label = sorted(kinds), label or name.en or name.text
    own = only(table.dumped(), *effects.Effect.model_fields)
    recipe = [own, name.to_json(), source, item, list(scale), kinds, label]
    every_kind = frozenset([*kinds, *words_in(table.kind)])
    parts = [kind(table, scale) for key, kind in KINDS.items() if getattr(table, key)]
    further = table.also if isinstance(table, effects.Effect) else []
    return EffectSheet(
        name=name,
        label=label,
        recipe=json.dumps(recipe, ensure_ascii=False, sort_keys=True),
        source=source,
        item=item,
        kinds=every_kind,
        resisted_as=every_kind.union(*(part.words for part in parts)),
        damage=damage_of(table, scale),
        by_own_hp=table.damage == effects.OWN_HP,
        steals_hp=table.steals_hp,
        parts=parts,
        wards=list(map(ward_of, table.wards)),
        against=frozenset(words_in(table.bonus.against if table.bonus else None)),
        duration=scale.dice(table.duration),
        delay=scale.dice(table.delay),
        until_attack=table.until_attack,
        save=table.save or "",
        halves=table.on_save == "halves",
        save_modifier=table.save_modifier,
        save_again=table.save_again,
        only=frozenset(words_in(table.only)),
        spares=frozenset(words_in(table.spares)),
        min_hd=table.min_hd,
        max_hd=LARGEST_NUMBER if table.max_hd is None else table.max_hd,
        traced=bool(every_kind & _CURABLE or table.wards or table.save_again or table.until_attack)
        or table.condition == "charmed",
        also=[
            effect_of(
                one, name, source, item, scale, kinds if one.kind else every_kind, f"{label}+{n}"
            )
            for n, one in enumerate(further, 1)
        ],
    )


@lru_cache(maxsize=256)
def effect_from(recipe: str) -> EffectSheet:
    table, name, source, item, scale, kinds, label = json.loads(recipe)
    checked = effects.Effect.model_validate(table)
    return effect_of(checked, Name.of(name), source, item, Scale(*scale), kinds, label)


def damage_of(table: effects.Outcome, scale: Scale) -> Dice | None:
    """One that goes by its owner's hp is weighed as if he had his mean."""
    if table.damage == effects.OWN_HP:
        return Dice(0, 1, max(1, scale.level * 9 // 2))
    return scale.dice(table.damage_formula())


def riders_of(
    tables: list[effects.Rider], weapon: Name, index: int, cycle: int, scale: Scale
) -> list[RiderSheet]:
    riders = []
    for nth, rider in enumerate(tables):
        name = Name(rider.name, rider.name_en, rider.name_ru) if rider.name else weapon
        label = f"{weapon.en or weapon.text} {nth}" if nth and not rider.name else ""
        effect = effect_of(rider, name, "on_hit", index, scale, label=label)
        attacks = sum({1 << place - 1 for place in rider.attacks}) or (1 << cycle) - 1
        riders.append(RiderSheet(effect, rider.when, attacks, rider.natural or 0, bool(rider.name)))
    return riders


def harms(item: Item, effect: EffectSheet) -> bool:
    if not isinstance(item, Aimed):
        return False
    hurts = any(
        one.damage is not None or one.save or any(part.harms for part in one.parts)
        for one in effect.with_further()
    )
    return item.terrible or (hurts and item.affects != "allies")


def spell_of(
    item: Item, index: int, slot: int, uses: int, scale: Scale, takes_slot: bool = False
) -> SpellSheet:
    """A spell or a power. A potion is as a spell that touches one ally."""
    name = item.full_name()
    scale = scale if item.ca is None else scale._replace(ca=item.ca)
    aim = item if isinstance(item, Aimed) else _AT_AN_ALLY
    power = item if isinstance(item, Power) else _AS_AN_ACTION
    source = "spell" if isinstance(item, Spell) else "power" if item is power else "potion"
    kinds = ["sorcery"] if source == "spell" else ["gaze"] if power.when == "gaze" else []
    effect = effect_of(item, name, source, index, scale, kinds)
    harmful = harms(item, effect)
    reach, area, line, from_owner = shape_of(aim, harmful)
    unchosen = power.when != "action" or not (area or line)
    by_default = "enemies" if unchosen else "everyone"
    if not harmful:
        only_a_name = item.own_condition and len(effect.parts) == 1
        by_default = "everyone" if item.dispels or only_a_name else "allies"
    counted = scale.dice(None if aim.targets == "all" else aim.targets)
    most = MOST_FIGHTERS if aim.targets or area or line or aim.hit_dice else 1
    most = min(most, max(1, aim.cone // _FEET_A_VICTIM)) if aim.cone else most
    fearsome = power.when == "aura" and "fear" in effect.resisted_as  # H37
    return SpellSheet(
        name=name,
        when=power.when,
        slot=slot,
        uses=uses,
        takes_slot=takes_slot,
        pause=power.pause,
        ready_on=power.ready_on or 0,
        once=fearsome if power.once_a_fight is None else power.once_a_fight,
        concentration=isinstance(item, Spell) and item.device is None,
        by_hand=item.by_hand,
        effect=effect,
        harms=harmful,
        range=reach,
        targets=most if counted is None else min(most, max(1, counted.highest())),
        rolled_targets=counted if counted is not None and counted.count else None,
        area=area,
        line=line,
        from_owner=from_owner,
        hit_dice=scale.dice(aim.hit_dice),
        affects=("enemies", "allies", "everyone").index(aim.affects or by_default),
        attack_roll=aim.attack_roll,
        touch=bare_hands(name, index, aim.to_hit, reach),
        volley=scale.dice(aim.volley),
        lone_modifier=aim.lone_modifier,
        terrible=aim.terrible,
    )


def shape_of(aim: Aimed, harmful: bool) -> tuple[int, int, int, bool]:
    """Its range, area and line, and whether that starts at its owner."""
    when = aim.when if isinstance(aim, Power) else ""
    stated = "range" in aim.model_fields_set
    if aim.cone or (aim.line and (aim.range == 0 or (when and not stated))):
        length = aim.cone or aim.line or 0
        return length, 0, length, True
    if when == "free":
        about_him = 2 * aim.range if aim.targets or aim.hit_dice or harmful else 0
        return 0, aim.area or about_him, 0, False
    if when == "gaze" and not stated:
        return GAZE_RANGE, 0, 0, False
    if aim.by_hand and not aim.does_something():
        return 0, 0, 0, False
    return aim.range, aim.area or 0, aim.line or 0, False


def bare_hands(name: Name, index: int, to_hit: int = 0, reach: int = REACH) -> WeaponSheet:
    """What a power that must hit attacks with."""
    return WeaponSheet(name=name, index=index, to_hit=to_hit, ranges=(reach, reach, reach))


_GUESSES = {
    "blunt": r"mace|club|hammer|maul|staff|flail|sling|fist|cudgel|morning star|rock|boulder"
    r"|булав|палиц|дубин|молот|посох|цеп|пращ|кулак|моргенштерн|валун",
    "piercing": r"spear|pike|lance|javelin|dart|bow\b|dagger|trident|arrow|pick\b|knife|rapier"
    r"|копь|пика|дротик|лук|арбалет|кинжал|трезуб|стрел|нож\b",
    "edged": r"sword|axe|blade|scimitar|halberd|sabre|falcata|sickle|scythe|glaive"
    r"|меч|топор|секир|клинок|сабл|алебард|серп|коса",
}


def kinds_of_weapon(stated: str | None, name: Name) -> list[str]:
    """H32: unless it is said to be edged, piercing or blunt, its name tells."""
    kinds = words_in(stated)
    if _GUESSES.keys() & kinds:
        return kinds
    names = fold(" ".join(name.spellings()))
    return kinds + [kind for kind, words in _GUESSES.items() if re.search(words, names)][:1]
