"""W25: the party between two fights."""

from typing import Final, final

from secha.core.actions import Action
from secha.core.camp import Camp
from secha.core.fight import Fight, Referee
from secha.core.native import i64
from secha.wastelands.model.kit import Held, Kit
from secha.wastelands.model.sheets import Remedy, Weapon
from secha.wastelands.model.state import (
    DRY,
    ESCAPED,
    FLOWING,
    STANDING,
    TAKEN_OUT,
    Field,
    Fighter,
)
from secha.wastelands.rules.actions import MEDICINE
from secha.wastelands.rules.wounds import (
    apply_remedy,
    bring_wounds,
    lights_to_fall,
    status_by_wounds,
)


@final
class _Armoury:
    """One scene's weapons, with all that the party may bring from earlier ones."""

    def __init__(self, field: Field, earlier: list[Weapon]) -> None:
        self._by_entry: Final = {id(weapon.entry): weapon for weapon in field.weapons}
        self._kits: Final[dict[Kit, Kit]] = {}
        for weapon in earlier:
            if id(weapon.entry) not in self._by_entry:
                twin = self._by_entry[id(weapon.entry)] = Weapon(len(field.weapons), weapon.entry)
                field.weapons.append(twin)

    def kit_for(self, fighter: Fighter, old: Kit) -> Kit:
        """W4: everyone starts loaded."""
        kit = self._kits.get(old)
        if kit is None:
            carried = [
                Held(self._by_entry[id(held.weapon.entry)], held.pieces, True)
                for place, held in enumerate(old.carried)
                if held.pieces or place < len(fighter.sheet.weapons)
            ]
            kit = self._kits[old] = fighter.kit.with_items(carried, old.doses)
        return kit


@final
class WastelandsCamp(Camp):
    def __init__(self) -> None:
        self._armouries: list[_Armoury] = []

    def plan(self, scenes: list[Fight], party: list[int]) -> None:
        loose: list[Weapon] = []
        for scene in scenes:
            field = _field(scene)
            own = field.weapons.copy()
            self._armouries.append(_Armoury(field, loose))
            loose += [weapon for weapon in own if weapon.can_be_thrown or scene is scenes[0]]

    def pitch(self, fight: Fight, party: list[int]) -> Fight:
        field = _field(fight)
        for who in party:
            fighter = field.fighters[who]
            if fighter.status == ESCAPED:
                field.set_status(fighter, status_by_wounds(fighter))
        return field

    def march(self, camp: Fight, party: list[int], scene: i64, onto: Fight) -> Fight:
        before, field, armoury = _field(camp), _field(onto), self._armouries[scene]
        for place in range(i64(len(party))):
            old, fighter = before.fighters[party[place]], field.fighters[place]
            if not old.is_present():
                field.set_status(fighter, TAKEN_OUT)
                field.disengage(fighter)
                continue
            fighter.kit = armoury.kit_for(fighter, old.kit)
            fighter.bleeding = FLOWING if old.bleeding != DRY and field.rules.bleeding else DRY
            bring_wounds(fighter, old.light, old.heavy, old.mortal)
            if fighter.status != status_by_wounds(fighter):
                field.set_status(fighter, status_by_wounds(fighter))
        return field

    def bind(self, camp: Fight, party: list[int]) -> None:
        """Bandages stop the bleeding, and close one light wound."""
        field = _field(camp)
        for who in party:
            fighter = field.fighters[who]
            fighter.bleeding = DRY
            if fighter.light and fighter.is_present():
                fighter.light -= 1

    def sleep(self, camp: Fight, party: list[int]) -> Fight:
        """All light wounds heal, and one heavy."""
        field = _field(camp)
        for who in party:
            fighter = field.fighters[who]
            if fighter.is_present():
                fighter.light = 0
                fighter.heavy = max(0, fighter.heavy - 1)
        return field

    def cures(self, camp: Fight, party: list[int]) -> list[Action]:
        field = _field(camp)
        living = [field.fighters[who] for who in party if field.fighters[who].is_present()]
        return [
            Action(MEDICINE, owner.id, patient.id, place)
            for patient in living
            for owner in living
            for place, remedy in enumerate(owner.sheet.remedies)
            if owner.kit.doses[place]
            and (_healed(remedy, patient) or (remedy.stops_bleeding and patient.bleeding != DRY))
        ]

    def next_cure(self, camp: Fight, party: list[int], at_dusk: bool) -> Action | None:
        """For the worst hurt of those who stand, if no more than half of the remedy is wasted."""
        field, best = _field(camp), None
        fewest: i64 = 0
        for who in party:
            patient = field.fighters[who]
            if at_dusk or patient.status != STANDING or not (patient.light or patient.heavy):
                continue
            if best is None or lights_to_fall(patient) < fewest:
                action = _remedy_for(field, party, patient)
                if action is not None:
                    best, fewest = action, lights_to_fall(patient)
        return best

    def cure(self, camp: Fight, party: list[int], action: Action, referee: Referee) -> None:
        fighters = _field(camp).fighters
        apply_remedy(fighters[action.actor], fighters[action.target], action.item, referee)

    def heal(self, camp: Fight, who: i64, amount: i64) -> bool:
        """Counted in light wounds, of which the graver ones are summed (W18)."""
        field = _field(camp)
        fighter = field.fighters[who]
        bring_wounds(fighter, max(0, fighter.lights_taken() - amount), 0, 0)
        fighter.bleeding = DRY
        field.set_status(fighter, status_by_wounds(fighter))
        return True

    def supplies(self, camp: Fight, party: list[int]) -> i64:
        field = _field(camp)
        total: i64 = 0
        for who in party:
            fighter = field.fighters[who]
            if fighter.is_present():
                for doses in fighter.kit.doses:
                    total += doses
        return total


def _field(fight: Fight) -> Field:
    assert isinstance(fight, Field)
    return fight


def _healed(remedy: Remedy, patient: Fighter) -> i64:
    """In light wounds."""
    heavy = min(remedy.heavy, patient.heavy)
    return min(remedy.light, patient.light) + heavy * patient.sheet.lights


def _remedy_for(field: Field, party: list[int], patient: Fighter) -> Action | None:
    for who in party:
        owner = field.fighters[who]
        for place in range(i64(len(owner.sheet.remedies))):
            if owner.kit.doses[place] and owner.is_present():
                remedy = owner.sheet.remedies[place]
                healed = _healed(remedy, patient)
                if healed and 2 * healed >= remedy.light + remedy.heavy * patient.sheet.lights:
                    return Action(MEDICINE, owner.id, patient.id, place)
    return None
