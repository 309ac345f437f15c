"""What a wound does: summing, falling, dying, bleeding, and what heals it."""

from secha.core.fight import Referee
from secha.core.native import i64
from secha.wastelands.model.events import BeganBleeding, Bled, Died, Fell, Summed, TookMedicine
from secha.wastelands.model.sheets import HEAVY, LIGHT, MORTAL, WOUNDS
from secha.wastelands.model.state import DOWN, DRY, FLOWING, FRESH, KILLED, STANDING, Field, Fighter


def deal_wound(field: Field, victim: Fighter, wound: i64, bleeds: bool, referee: Referee) -> None:
    """A wound dealt directly. W19: a heavy one costs the next turn. W23: some start a bleeding."""
    if wound == HEAVY and field.rules.heavy_stuns:
        victim.stunned = True
    _add_wound(field, victim, wound, referee)
    if bleeds or (wound >= HEAVY and field.rules.heavy_bleeds):
        _start_bleeding(field, victim, referee)


def _add_wound(field: Field, victim: Fighter, wound: i64, referee: Referee) -> None:
    """W18: light wounds sum to a heavy one and heavy to a mortal. W21: any kills a minion."""
    sheet = victim.sheet
    if sheet.is_minion:
        wound = MORTAL
    if wound == LIGHT:
        victim.light += 1
        if victim.light >= sheet.lights:
            victim.light, wound = 0, HEAVY
            if referee.logging:
                referee.emit(Summed(victim.id, sheet.lights, WOUNDS[HEAVY]))
    if wound == HEAVY:
        victim.heavy += 1
        if victim.heavy >= sheet.heavies:
            victim.heavy, wound = 0, MORTAL
            if referee.logging:
                referee.emit(Summed(victim.id, sheet.heavies, WOUNDS[MORTAL]))
    if wound == MORTAL:
        victim.mortal += 1
        _fall(field, victim, referee)


def bring_wounds(fighter: Fighter, light: i64, heavy: i64, mortal: i64) -> None:
    """Old ones are summed anew, since they may have been taken under other house rules."""
    sheet = fighter.sheet
    heavy += light // sheet.lights
    fighter.light = light % sheet.lights
    fighter.heavy = heavy % sheet.heavies
    fighter.mortal = mortal + heavy // sheet.heavies


def status_by_wounds(fighter: Fighter) -> i64:
    """W4, W18."""
    if fighter.mortal == 0:
        return STANDING
    return KILLED if fighter.sheet.is_minion or fighter.mortal >= fighter.sheet.mortals else DOWN


def _fall(field: Field, victim: Fighter, referee: Referee) -> None:
    status = status_by_wounds(victim)
    if status != victim.status:
        field.set_status(victim, status)
        if referee.logging:
            referee.emit(Died(victim.id) if status == KILLED else Fell(victim.id))
        _start_bleeding(field, victim, referee)


def _start_bleeding(field: Field, victim: Fighter, referee: Referee) -> None:
    """W23: a second cause adds nothing."""
    if field.rules.bleeding and victim.bleeding == DRY and victim.is_present():
        victim.bleeding = FRESH
        if referee.logging:
            referee.emit(BeganBleeding(victim.id))


def bleed(field: Field, fighter: Fighter, referee: Referee) -> None:
    """W23: a light wound at the end of each turn after the one in which it began."""
    if fighter.bleeding == FLOWING and fighter.is_present():
        if referee.logging:
            referee.emit(Bled(fighter.id))
        _add_wound(field, fighter, LIGHT, referee)


def apply_remedy(owner: Fighter, fighter: Fighter, place: i64, referee: Referee) -> None:
    """W15. W25: only in a rest may it be another's."""
    remedy = owner.sheet.remedies[place]
    light, heavy = min(remedy.light, fighter.light), min(remedy.heavy, fighter.heavy)
    stops = remedy.stops_bleeding and fighter.bleeding != DRY
    owner.kit = owner.kit.after_dose(place)
    fighter.light -= light
    fighter.heavy -= heavy
    if stops:
        fighter.bleeding = DRY
    if referee.logging:
        referee.emit(TookMedicine(fighter.id, place, light, heavy, stops))


def lights_to_fall(fighter: Fighter) -> i64:
    """The light wounds that he can still take up to his next mortal one."""
    sheet = fighter.sheet
    if sheet.is_minion:
        return 1
    return (sheet.heavies - fighter.heavy) * sheet.lights - fighter.light
