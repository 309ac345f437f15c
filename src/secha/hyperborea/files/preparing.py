"""From a lineup to a fight: its rules, its sides, and each fighter as he starts."""

import json
from dataclasses import replace

from secha.core.conduct import RETREATS, TEMPERAMENTS
from secha.core.lineup import Json, Lineup
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.files.fighters import FighterTable
from secha.hyperborea.files.numbers import hit_dice_of, sheet_of
from secha.hyperborea.files.options import HyperboreaOptions
from secha.hyperborea.files.powers import Item
from secha.hyperborea.files.terrain import SideTable, Terrain
from secha.hyperborea.model import sheets
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import Sheet, SideSheet
from secha.hyperborea.powers.boons import Summons, one_summoned


def start(lineup: Lineup) -> HyperboreaFight:
    options = HyperboreaOptions(**lineup.settings.get("options", {})).in_force()
    terrain = Terrain.model_construct(**lineup.settings)
    rules = sheets.Rules(
        frontage=terrain.frontage or 0,
        by_steps=options.turn_order == "steps",
        first_contact=options.first_strike == "first_contact",
        naturals=options.naturals,
        modifiers=sheets.STACKINGS[options.modifiers],
        charge_ac=options.charge_ac,
        disarm_penalty=options.disarm_penalty,
        half_hp=sheets.HALF_HP_READINGS[options.half_hp],
        morale_roll=sheets.MORALE_ROLLS[options.morale_roll],
        concentration=options.concentration,
    )
    sides = _side_sheets(lineup, 0 if terrain.engaged else terrain.distance)
    lineup = _with_reserves(lineup)
    fight = HyperboreaFight(lineup, options.round_limit, rules, sides)
    fight.deploy(_fighters(lineup, sides, 0))
    return fight


def reinforce(fight: HyperboreaFight, lineup: Lineup) -> None:
    """Newcomers stand where their side started, unless they have a place of their own."""
    fight.lineup = lineup = _with_reserves(lineup)
    for fighter in _fighters(lineup, [side.sheet for side in fight.sides], len(fight.fighters)):
        fight.reinforce(fighter)


def _side_sheets(lineup: Lineup, distance: int) -> list[SideSheet]:
    sides = [SideTable.model_construct(**side) for side in lineup.sides]
    places = [side.get("at", n * distance) for n, side in enumerate(lineup.sides)]
    return [
        SideSheet(
            surprise=side.surprise,
            start=places[n],
            home=-1 if (places[n], n) < (places[int(n == 0)], int(n == 0)) else 1,
            fortified=side.fortified,
            cornered=side.cornered,
            way_out=side.way_out,
            cover=side.cover,
            higher=side.higher,
            temperament=TEMPERAMENTS[side.temperament],
            retreat=RETREATS[side.retreat],
            sparing=side.sparing,
        )
        for n, side in enumerate(sides)
    ]


def _with_reserves(lineup: Lineup) -> Lineup:
    """H38: with as many as each summoner could call at once, unless it has them already."""
    provided = {member.summoner for member in lineup.members}
    calls = [_summonings(entry) for entry in lineup.entries]
    reserves = [
        (who, member.side, entry)
        for who, member in enumerate(lineup.members)
        if who not in provided
        for entry in calls[member.entry]
    ]
    if not reserves:
        return lineup
    longer = lineup.joined_by((side, entry) for _, side, entry in reserves)
    added = longer.members[len(lineup.members) :]
    called = (replace(m, summoner=reserves[m.entry - len(lineup.entries)][0]) for m in added)
    return replace(longer, members=(*lineup.members, *called))


def _summonings(entry: Json) -> list[Json]:
    if '"summons"' not in json.dumps(entry):  # which spares most entries a second reading
        return []
    most: dict[str, int] = {}
    for effect in sheet_of(FighterTable.model_validate(entry)).effects():
        for part in effect.parts:
            if isinstance(part, Summons) and part.dice.highest() > most.get(part.summoned_as, 0):
                most[part.summoned_as] = part.dice.highest()
    return [json.loads(table) | {"count": count} for table, count in most.items()]


def _fighters(lineup: Lineup, sides: list[SideSheet], first: int) -> list[Fighter]:
    read: dict[int, tuple[FighterTable, Sheet]] = {}
    fighters = []
    for who, member in enumerate(lineup.members[first:], first):
        given, summoned = lineup.entry(who), member.summoner is not None
        if member.entry not in read:
            entry = FighterTable.model_validate(given)
            read[member.entry] = entry, sheet_of(entry, one_summoned(given) if summoned else "")
        entry, sheet = read[member.entry]
        fighter = Fighter(who, member.side, sheet, given.get("at", sides[member.side].start))
        _as_he_comes(fighter, entry, member.nth)
        if summoned:
            fighter.conditions, fighter.unrolled = t.REMOVED, False
        fighters.append(fighter)
    return fighters


def _as_he_comes(fighter: Fighter, entry: FighterTable, nth: int) -> None:
    hp = entry.hp[nth] if isinstance(entry.hp, list) else entry.hp
    fighter.unrolled = hp is None
    whole = hp or max(1, round(hit_dice_of(entry).dice.mean()))
    fighter.full_hp = max(1, whole - entry.drained.hp) if hp and entry.drained else whole
    fighter.set_tally(t.DRAINED_HP, whole - fighter.full_hp)
    fighter.hp = min(fighter.full_hp, whole if entry.hp_left is None else entry.hp_left)
    fighter.rank = entry.rank
    fighter.arrows_ready = entry.arrows_ready
    fighter.conditions = sum({t.CONDITIONS[name] for name in entry.conditions})
    fighter.conditions |= t.OFF_HAND * entry.off_hand | t.UNCONSCIOUS * (fighter.hp < 1)
    items: list[Item] = [*entry.spells, *entry.potions, *entry.powers]
    fighter.spent = [
        *(weapon.spent for weapon in entry.weapons),
        0,
        *(item.spent for item in items),
        *[entry.turnings_spent] * bool(entry.ta),
        *(entry.slots_spent + [0] * len(entry.slots))[: len(entry.slots)],
    ]
    fighter.take_innate()
