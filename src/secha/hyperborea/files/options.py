"""The house rules that an encounter's `[options]` may choose."""

from typing import Annotated, Literal, Self

from pydantic import Field

from secha.core.lineup import Json
from secha.core.messages import Message, Sense
from secha.core.schema import Explained, Options

THIRD_EDITION: Json = {
    "naturals": True,
    "modifiers": "sum",
    "first_strike": "first_contact",
    "charge_ac": 2,
    "disarm_penalty": 4,
}


class HyperboreaOptions(Options):
    preset: Annotated[
        Literal["third_edition"] | None,
        Explained(
            Sense("h-form", "Preset"),
            Message("The third edition's options; any that you give yourself win."),
            (Sense("h-choice", "third edition"),),
        ),
    ] = None
    turn_order: Annotated[
        Literal["sides", "steps"],
        Explained(
            Sense("h-form", "Turn order"),
            Message("H7: each side plays its whole turn, or all sides play each step."),
            (Sense("h-choice", "by sides"), Sense("h-choice", "by steps")),
        ),
    ] = "sides"
    first_strike: Annotated[
        Literal["always", "first_contact"],
        Explained(
            Sense("h-form", "First strike"),
            Message("H9: a longer weapon strikes first in every round, or only at first contact."),
            (Sense("h-choice", "in every round"), Sense("h-choice", "at first contact")),
        ),
    ] = "always"
    naturals: Annotated[
        bool,
        Explained(
            Sense("h-form", "Natural 1 and 20"),
            Message("H10: a 20 always hits, and a 1 always misses."),
        ),
    ] = False
    modifiers: Annotated[
        Literal["best_and_worst", "largest", "sum"],
        Explained(
            Sense("h-form", "Modifiers"),
            Message("H11: the best bonus and the worst penalty, the largest alone, or all."),
            (
                Sense("h-choice", "best and worst"),
                Sense("h-choice", "the largest"),
                Sense("h-choice", "all of them"),
            ),
        ),
    ] = "best_and_worst"
    charge_ac: Annotated[
        Annotated[int, Field(ge=0, le=100)],
        Explained(
            Sense("h-form", "Charger's AC"), Message("H18: how much worse a charge makes it.")
        ),
    ] = 1
    disarm_penalty: Annotated[
        Annotated[int, Field(ge=0, le=100)],
        Explained(Sense("h-form", "Disarm penalty"), Message("H23: taken off the attack roll.")),
    ] = 2
    half_hp: Annotated[
        Literal["each", "lone_or_leader", "side"],
        Explained(
            Sense("h-form", "Morale at half hp"),
            Message("H27: for each fighter, for a lone one or a leader, or for a side's total."),
            (
                Sense("h-choice", "each fighter"),
                Sense("h-choice", "a lone one or a leader"),
                Sense("h-choice", "the whole side"),
            ),
        ),
    ] = "each"
    morale_roll: Annotated[
        Literal["side", "kind", "band", "fighter"],
        Explained(
            Sense("h-form", "Morale rolls"),
            Message("H28: one for a side, or one for each kind, each band on a spot, or fighter."),
            (
                Sense("h-choice", "the whole side"),
                Sense("h-choice", "each kind"),
                Sense("h-choice", "each band"),
                Sense("h-choice", "each fighter"),
            ),
        ),
    ] = "side"
    concentration: Annotated[
        bool,
        Explained(
            Sense("h-form", "Concentration"),
            Message("H30: a caster hurt earlier in the round saves or loses the spell."),
        ),
    ] = True

    def in_force(self) -> Self:
        """These options with their preset filled in."""
        preset = THIRD_EDITION if self.preset else {}
        return self.model_copy(update=preset | self.dumped())
