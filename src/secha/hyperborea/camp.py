"""H44: the party between two fights."""

from typing import Final, final

from secha.core.actions import Action, Verb
from secha.core.camp import Camp
from secha.core.fight import Fight, Referee
from secha.core.native import i64
from secha.hyperborea.fight import HyperboreaFight
from secha.hyperborea.model import terms as t
from secha.hyperborea.model.fighter import Fighter
from secha.hyperborea.model.sheets import UNLIMITED, Sheet, SpellSheet
from secha.hyperborea.powers.boons import Cure, Healing
from secha.hyperborea.powers.doom import is_doomed
from secha.hyperborea.powers.effects import affect, is_immune
from secha.hyperborea.rules import hit_points

_KEPT: Final = t.REMOVED | t.DEAD | t.OFF_HAND


@final
class _Remedy:
    """A spell, a potion or a power that heals, or ends stone or a drain."""

    def __init__(self, verb: Verb, index: i64, spell: SpellSheet) -> None:
        self.verb: Final = verb
        self.index: Final = index
        self.spell: Final = spell
        self.renewed: Final = _is_renewed(verb, spell)
        self.healing = 0.0
        self.ends_stone = False
        self.ends_drain = False
        for part in spell.effect.parts:
            if isinstance(part, Healing):
                self.healing = part.dice.mean()
            elif isinstance(part, Cure):
                self.ends_stone = part.bits & t.PETRIFIED != 0
                self.ends_drain = "drain" in part.kinds

    def is_of_use(self) -> bool:
        spell = self.spell
        mends = self.healing > 0 or self.ends_stone or self.ends_drain
        return mends and spell.when in ("action", "free") and not (spell.harms or spell.by_hand)

    def restores(self, patient: Fighter) -> bool:
        if patient.has(t.PETRIFIED):
            return self.ends_stone
        return self.ends_drain and patient.is_drained()

    def helps(self, owner: Fighter, patient: Fighter) -> bool:
        """Anybody can take a potion from its owner's pack; the rest need him awake."""
        spell = self.spell
        if patient.has(t.GONE) or owner.uses_left(spell) == 0 or owner.has(t.GONE | t.PETRIFIED):
            return False
        if self.verb is not t.DRINK:
            reaches = spell.range > 0 or spell.area > 0 or owner is patient
            if not (reaches and owner.is_able()):
                return False
        heals = self.healing > 0 and patient.hp < patient.full_hp
        return (heals or self.restores(patient)) and not is_immune(spell.effect, patient)

    def is_worth_it(self, patient: Fighter, at_dusk: bool) -> bool:
        if at_dusk:
            return self.renewed
        if self.restores(patient) or self.spell.uses == UNLIMITED:
            return True
        wanting = patient.full_hp - patient.hp
        return 2 * wanting >= patient.full_hp or (self.renewed and float(wanting) >= self.healing)


@final
class _Stock:
    """What one sheet has to spend."""

    def __init__(self, sheet: Sheet) -> None:
        items = [
            _Remedy(verb, index, spell)
            for verb in (t.CAST, t.USE, t.DRINK)
            for index, spell in enumerate(sheet.used_by(verb))
        ]
        self.remedies: Final = [item for item in items if item.is_of_use()]
        self.renewed: Final = sorted({int(item.spell.slot) for item in items if item.renewed})
        counted = [item.spell for item in items if item.verb is not t.USE and item.spell.uses > 0]
        self.supplies: Final = list({int(spell.slot): spell for spell in counted}.values())


@final
class HyperboreaCamp(Camp):
    def __init__(self) -> None:
        self._stocks: dict[Sheet, _Stock] = {}
        self._ranks: list[int] = []

    def plan(self, scenes: list[Fight], party: list[int]) -> None:
        self._ranks = [scenes[0].lineup.entry(who).get("rank", 1) for who in party]

    def pitch(self, fight: Fight, party: list[int]) -> Fight:
        battle = _battle(fight)
        doomed = [who for who in party if is_doomed(battle, battle.fighters[who])]
        for who in doomed:
            hit_points.kill(battle, _UNHEARD, battle.fighters[who])
        changed = False
        for who in party:
            fighter = battle.fighters[who]
            if not fighter.has(t.REMOVED | t.DEAD) and (fighter.has(~_KEPT) or fighter.lastings):
                _come_to_himself(fighter, fighter)
                changed = True
        if changed:
            battle.recount()
        return battle

    def march(self, camp: Fight, party: list[int], scene: i64, onto: Fight) -> Fight:
        before, battle = _battle(camp), _battle(onto)
        for place in range(i64(len(party))):
            old, fighter = before.fighters[party[place]], battle.fighters[place]
            if old.has(t.REMOVED | t.DEAD):
                fighter.conditions = t.REMOVED
                continue
            lost = old.sheet.drained
            if lost != fighter.sheet.drained:
                fighter.sheet = fighter.sheet.after_drain(lost[0], lost[1], lost[2])
            fighter.hp, fighter.full_hp, fighter.unrolled = old.hp, old.full_hp, old.unrolled
            fighter.spent = old.spent
            fighter.arrows_ready = 0
            _come_to_himself(fighter, old)
            battle.take_his_place(fighter, self._ranks[place])
        battle.form_up()
        return battle

    def bind(self, camp: Fight, party: list[int]) -> None:
        """H15: the bound bleed no more. One at 0 hp comes to, and what regenerates is whole."""
        battle = _battle(camp)
        for who in party:
            fighter = battle.fighters[who]
            if fighter.sheet.regenerates:
                self.heal(battle, who, fighter.full_hp - fighter.hp)
            elif fighter.hp <= hit_points.BLEEDS_FROM:
                self.heal(battle, who, hit_points.BLEEDS_FROM + 1 - fighter.hp)
            elif fighter.hp == 0:
                self.heal(battle, who, 1)

    def sleep(self, camp: Fight, party: list[int]) -> Fight:
        """1 hp for each level; and spells, turnings and powers come back."""
        battle = _battle(camp)
        for who in party:
            fighter = battle.fighters[who]
            if not fighter.has(t.GONE | t.PETRIFIED):
                self.heal(battle, who, max(1, fighter.sheet.level))
                fighter.spent = fighter.spent.copy()
                for slot in self._stock(fighter).renewed:
                    fighter.spent[slot] = 0
        return battle

    def cures(self, camp: Fight, party: list[int]) -> list[Action]:
        fighters = [_battle(camp).fighters[who] for who in party]
        return [
            Action(remedy.verb, owner.id, patient.id, remedy.index)
            for patient in fighters
            for owner in fighters
            for remedy in self._stock(owner).remedies
            if remedy.helps(owner, patient)
        ]

    def next_cure(self, camp: Fight, party: list[int], at_dusk: bool) -> Action | None:
        """For the worst hurt whom anything is worth spending on."""
        battle, best, least = _battle(camp), None, 2.0
        for who in party:
            patient = battle.fighters[who]
            ails = patient.hp < patient.full_hp or patient.has(t.PETRIFIED) or patient.is_drained()
            if ails and not patient.has(t.GONE) and battle.health(who) < least:
                action = self._cure_for(battle, party, patient, at_dusk)
                if action is not None:
                    best, least = action, battle.health(who)
        return best

    def _cure_for(
        self, battle: HyperboreaFight, party: list[int], patient: Fighter, at_dusk: bool
    ) -> Action | None:
        """What a night gives back goes before what it does not."""
        spare: Action | None = None
        for who in party:
            owner = battle.fighters[who]
            for remedy in self._stock(owner).remedies:
                if remedy.is_worth_it(patient, at_dusk) and remedy.helps(owner, patient):
                    action = Action(remedy.verb, owner.id, patient.id, remedy.index)
                    if remedy.renewed:
                        return action
                    spare = spare or action
        return spare

    def cure(self, camp: Fight, party: list[int], action: Action, referee: Referee) -> None:
        """One that takes several takes the other wounded too, in the party's order."""
        battle = _battle(camp)
        owner, patient = battle.fighters[action.actor], battle.fighters[action.target]
        spell = owner.sheet.used_by(action.verb)[action.item]
        if spell.uses != UNLIMITED:
            owner.spend(spell.slot)
        affect(battle, referee, owner.id, patient, spell.effect)
        left = spell.targets - 1 if action.verb is not t.DRINK else i64(0)
        for who in party:
            other = battle.fighters[who]
            is_hurt = other.hp < other.full_hp and not other.has(t.GONE)
            if left > 0 and is_hurt and other is not patient:
                affect(battle, referee, owner.id, other, spell.effect)
                left -= 1

    def heal(self, camp: Fight, who: i64, amount: i64) -> bool:
        battle = _battle(camp)
        fighter = battle.fighters[who]
        if fighter.hp < fighter.full_hp and not fighter.has(t.GONE | t.PETRIFIED):
            hit_points.heal(battle, _UNHEARD, fighter, amount)
        return True

    def supplies(self, camp: Fight, party: list[int]) -> i64:
        battle = _battle(camp)
        total: i64 = 0
        for who in party:
            fighter = battle.fighters[who]
            if not fighter.has(t.REMOVED | t.DEAD):
                for spell in self._stock(fighter).supplies:
                    total += fighter.uses_left(spell)
        return total

    def _stock(self, fighter: Fighter) -> _Stock:
        stock = self._stocks.get(fighter.sheet)
        if stock is None:
            stock = self._stocks[fighter.sheet] = _Stock(fighter.sheet)
        return stock


_UNHEARD: Final = Referee()


def _battle(fight: Fight) -> HyperboreaFight:
    assert isinstance(fight, HyperboreaFight)
    return fight


def _is_renewed(verb: Verb, spell: SpellSheet) -> bool:
    """By a night: all but potions, wands and scrolls."""
    return verb is t.USE or (verb is t.CAST and spell.concentration)


def _come_to_himself(fighter: Fighter, was: Fighter) -> None:
    """H31, H38: of all that was on him, only stone and a drain are left."""
    stone, drained = was.is_stone(), was.tally(t.DRAINED_HP)
    if not fighter.sheet.character:
        fighter.hp = max(fighter.hp, 1)
    fighter.conditions &= t.OFF_HAND
    if stone:
        fighter.conditions |= t.PETRIFIED
    if fighter.hp < 1:
        fighter.conditions |= t.UNCONSCIOUS
    if fighter.lastings:
        fighter.lastings = []
    if drained:
        fighter.set_tally(t.DRAINED_HP, drained)
    if fighter.sheet.innate_conditions or fighter.sheet.innate_bonuses:
        fighter.take_innate()
