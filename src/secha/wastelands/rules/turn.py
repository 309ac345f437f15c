"""W6, W7: a turn, from the declarations to its end."""

from secha.core.actions import NOBODY, Action
from secha.core.fight import DRAW, ONGOING, Referee
from secha.core.lists import cut, put
from secha.core.native import i64
from secha.wastelands.model.events import (
    Aimed,
    Approached,
    Bandaged,
    BeganRetreat,
    Defended,
    Marked,
    PickedUp,
    Reloaded,
    Skipped,
    Waited,
)
from secha.wastelands.model.kit import GAINED, LOADED
from secha.wastelands.model.sheets import BEFORE_ANY_REACH, FIREARM, THROWN
from secha.wastelands.model.state import (
    ATTACKS,
    DECLARATIONS,
    DOWN,
    DRY,
    FLOWING,
    FRESH,
    IDLE,
    OPENINGS,
    PARTING_BLOW,
    STANDING,
    Field,
    Fighter,
)
from secha.wastelands.rules.actions import (
    AIM,
    APPROACH,
    BANDAGE,
    DEFEND,
    FLEE,
    MEDICINE,
    PICK_UP,
    RELOAD,
    WAIT,
    is_attack,
    is_retreat,
    is_spoilt_by_a_wound,
    reach_of,
)
from secha.wastelands.rules.attacks import (
    attack_is_due,
    foil,
    make_declared_attack,
    riposte,
    riposte_is_due,
)
from secha.wastelands.rules.openings import keeps_opening, make_opening_attack, opening_is_due
from secha.wastelands.rules.retreats import (
    finish_retreats,
    offer_parting_attack,
    parting_attack_is_due,
)
from secha.wastelands.rules.wounds import apply_remedy, bleed


def play_step(field: Field, referee: Referee) -> None:
    """One question or one attack, and then all that follows without dice or choices."""
    if field.between_rounds:
        field.begin_round()
    if field.stage == DECLARATIONS:
        _declare(field, referee)
    elif not _move_on(field, referee):  # an override may have made the next thing impossible
        return
    elif field.riposter != NOBODY:
        riposte(field, referee)
    elif field.stage == ATTACKS:
        make_declared_attack(field, referee)
    elif field.stage == OPENINGS:
        make_opening_attack(field, referee)
    else:
        offer_parting_attack(field, referee)
    _move_on(field, referee)


def _move_on(field: Field, referee: Referee) -> bool:
    """W7: attacks, retreats, approaches, the rest, bleeding. False once the move is over."""
    if riposte_is_due(field):
        return True
    if field.stage == ATTACKS:
        if attack_is_due(field, referee):
            return True
        field.stage, field.actor = PARTING_BLOW, 0
    if field.stage != OPENINGS:
        if parting_attack_is_due(field):
            return True
        _do_the_rest(field, referee)
        # Only melee weapons open after the first turn has begun.
        field.stage, field.reach, field.actor = OPENINGS, THROWN, len(field.fighters)
    if opening_is_due(field):
        return True
    _end_move(field)
    if field.marks and field.between_rounds:
        _end_marks(field, referee)
    return False


def _declare(field: Field, referee: Referee) -> None:
    """W6: all who are to move, at once."""
    _form_teams(field)
    if field.teams:
        for action in referee.declare(field, field.teams):
            _adopt(field, field.fighters[action.actor], action, referee)
    for fighter in field.fighters:
        if not field.is_to_move(fighter):
            fighter.may_part = not fighter.stunned and fighter.plan.verb is not DEFEND  # W13
            continue
        if fighter.stunned and referee.logging and fighter.is_threat():
            referee.emit(Skipped(fighter.id))
        if fighter.plan.verb is not FLEE:
            fighter.chased = 0
        fighter.stunned = fighter.pressed = False
    field.stage, field.reach, field.actor = ATTACKS, BEFORE_ANY_REACH, len(field.fighters)


def _form_teams(field: Field) -> None:
    """W19: the stunned skip the turn. The helpless are not asked."""
    for fighter in field.fighters:
        able = field.is_to_move(fighter) and fighter.is_present() and not fighter.stunned
        if able and _has_a_choice(field, fighter):
            side = field.sides[fighter.side]
            side.team_size = put(side.team, side.team_size, fighter.id)
    count: i64 = 0
    for side in field.sides:
        if side.team_size > 0:
            cut(side.team, side.team_size)
            count = put(field.teams, count, side.team)
            side.team_size = 0
    cut(field.teams, count)


def _has_a_choice(field: Field, fighter: Fighter) -> bool:
    """Whether he can do anything but wait."""
    if fighter.is_threat() or (fighter.bleeding != DRY and not field.in_melee(fighter)):
        return True
    return any(fighter.kit.doses) or fighter.id in field.ground


def _adopt(field: Field, fighter: Fighter, action: Action, referee: Referee) -> None:
    fighter.plan = action
    fighter.may_part = action.verb is not DEFEND  # W13
    if is_attack(action):
        fighter.strikes_at = reach_of(action, field.weapons[action.item])
        field.next_reach = min(field.next_reach, fighter.strikes_at)
    elif is_retreat(action):
        field.retreats = True
        if referee.logging:
            spared = fighter.guarded and field.in_melee(fighter)
            referee.emit(BeganRetreat(fighter.id, action.verb is FLEE, spared))
    elif action.verb is DEFEND and referee.logging:
        referee.emit(Defended(fighter.id, fighter.kit.guard))


def _do_the_rest(field: Field, referee: Referee) -> None:
    if field.retreats:
        finish_retreats(field, referee)
    eventful = False  # a turn of nothing but attacks is spared two more passes
    for fighter in field.fighters:
        if fighter.plan.verb is APPROACH:
            _approach(field, fighter, field.fighters[fighter.plan.target], referee)
        if fighter.plan is not IDLE or fighter.bleeding == FLOWING:
            eventful = True
    if not eventful:
        return
    for fighter in field.fighters:
        if fighter.plan is not IDLE and fighter.is_present():
            _act(field, fighter, fighter.plan, referee)
    for fighter in field.fighters:
        if field.is_to_move(fighter):
            bleed(field, fighter, referee)


def _approach(field: Field, fighter: Fighter, target: Fighter, referee: Referee) -> None:
    """W9. W13: he and one who retreats end up apart."""
    if fighter.status != STANDING:
        foil(fighter, "down", referee)
    elif not target.is_present():
        foil(fighter, "target_gone", referee)
    elif is_retreat(target.plan):
        foil(fighter, "target_retreats", referee)
    else:
        field.engage(fighter, target)
        if referee.logging:
            referee.emit(Approached(fighter.id, target.id))


def _act(field: Field, fighter: Fighter, plan: Action, referee: Referee) -> None:
    if fighter.wounded and is_spoilt_by_a_wound(plan):
        foil(fighter, "wounded", referee)
    elif plan.verb is RELOAD:
        _reload(field, fighter, plan.item, referee)
    elif plan.verb is PICK_UP:
        _pick_up(field, fighter, plan, referee)
    elif plan.verb is BANDAGE:
        _bandage(fighter, field.fighters[plan.target], referee)
    elif plan.verb is MEDICINE:
        apply_remedy(fighter, fighter, plan.item, referee)
    elif referee.logging and plan.verb is AIM:
        referee.emit(Aimed(fighter.id))
    elif referee.logging and plan.verb is WAIT and fighter.status != DOWN:
        referee.emit(Waited(fighter.id))


def _reload(field: Field, fighter: Fighter, weapon: i64, referee: Referee) -> None:
    if fighter.kit.find(weapon) is None:
        foil(fighter, "impossible", referee)
        return
    fighter.kit = fighter.kit.after(LOADED, field.weapons[weapon])
    if referee.logging:
        referee.emit(Reloaded(fighter.id, weapon))


def _pick_up(field: Field, fighter: Fighter, plan: Action, referee: Referee) -> None:
    if not field.lies(plan.item, plan.target):
        foil(fighter, "impossible", referee)
        return
    weapon = field.weapons[plan.item]
    field.take_up(weapon, field.fighters[plan.target])
    fighter.kit = fighter.kit.after(GAINED, weapon)
    if weapon.reach == FIREARM:  # one who is down may have become a threat again
        field.recount()
    if referee.logging:
        referee.emit(PickedUp(fighter.id, weapon.id))


def _bandage(fighter: Fighter, patient: Fighter, referee: Referee) -> None:
    if not patient.is_present():
        foil(fighter, "target_gone", referee)
        return
    patient.bleeding = DRY
    if referee.logging:
        referee.emit(Bandaged(fighter.id, patient.id))


def _end_marks(field: Field, referee: Referee) -> None:
    ended = [mark for mark in field.marks if 0 < mark[2] <= field.round]
    field.marks = [mark for mark in field.marks if mark not in ended]
    for who, name, _ in ended:
        if referee.logging and field.fighters[who].is_present():
            referee.emit(Marked(who, name, False))


def _end_move(field: Field) -> None:
    """W6: it ends the turn too, unless the sides alternate and one has yet to move."""
    ends_turn = field.mover == NOBODY or field.mover == len(field.sides) - 1
    for fighter in field.fighters:
        if field.is_to_move(fighter):
            _finish_own_move(fighter)
        if fighter.may_open:
            fighter.may_open = keeps_opening(fighter)
        fighter.may_part = False
    if field.rules.alternate:
        field.mover = i64(0) if ends_turn else field.mover + 1
    for fighter in field.fighters:
        if field.is_to_move(fighter):
            _prepare_to_move(fighter)
    # The dead keep their engagements until now, for the blows that they strike as they fall.
    for fighter in field.fighters:
        if not fighter.is_present():
            field.disengage(fighter)
    field.stage, field.retreats = DECLARATIONS, False
    field.judge(result_as_it_stands(field))
    if ends_turn or field.result != ONGOING:
        field.end_round()


def _finish_own_move(fighter: Fighter) -> None:
    fighter.aimed = fighter.plan.verb is AIM  # W16
    fighter.guarded = False
    if fighter.bleeding == FRESH:
        fighter.bleeding = FLOWING
    if fighter.plan.verb is not DEFEND:  # W12: a defence lasts until he moves again
        fighter.drop_plan()


def _prepare_to_move(fighter: Fighter) -> None:
    fighter.guarded = fighter.plan.verb is DEFEND and not fighter.wounded  # W13
    fighter.drop_plan()
    fighter.wounded = False


def result_as_it_stands(field: Field) -> i64:
    """W24: a side is beaten when it has no threat left."""
    for fighter in field.fighters:
        if fighter.is_threat():
            return fighter.side if field.next_threat(fighter) is None else i64(ONGOING)
    return DRAW
