"""How `seasoned` is told to behave, in the rule sets that take these keys. No rule reads them."""

from typing import Annotated, Final, Literal

from secha.core.messages import Message, Sense
from secha.core.schema import Explained, SideEntry

UNSTATED: Final = 0
MINDLESS: Final = 1
BEAST: Final = 2
VETERAN: Final = 3
TEMPERAMENTS: Final = {None: UNSTATED, "mindless": MINDLESS, "beast": BEAST, "veteran": VETERAN}

FIRST_LOSS: Final = 1
HALF_STRENGTH: Final = 2
NEVER: Final = 3
RETREATS: Final = {
    None: UNSTATED,
    "first_loss": FIRST_LOSS,
    "half_strength": HALF_STRENGTH,
    "never": NEVER,
}

_Temperament = Literal["mindless", "beast", "veteran"] | None
_TEMPERAMENT = Sense("conduct", "Temperament")
TEMPERAMENT_WORDS = {
    "mindless": Sense("conduct", "mindless"),
    "beast": Sense("conduct", "beast"),
    "veteran": Sense("conduct", "veteran"),
}
_CHOICES = tuple(TEMPERAMENT_WORDS.values())

Temperament = Annotated[
    _Temperament,
    Explained(
        _TEMPERAMENT,
        Message("The mindless strike the nearest, a beast the weakest. If not set, a veteran."),
        _CHOICES,
    ),
]


class ConductedSide(SideEntry):
    temperament: Annotated[
        _Temperament,
        Explained(
            _TEMPERAMENT,
            Message(
                "The mindless strike the nearest, a beast the weakest. If not set, each his own."
            ),
            _CHOICES,
        ),
    ] = None
    retreat: Annotated[
        Literal["first_loss", "half_strength", "never"] | None,
        Explained(
            Sense("conduct", "Retreats"),
            Message("If not set, only from a hopeless fight. Morale, if any, counts either way."),
            (
                Sense("conduct", "at its first loss"),
                Sense("conduct", "at half strength"),
                Sense("conduct", "never"),
            ),
        ),
    ] = None
    sparing: Annotated[
        bool,
        Explained(
            Sense("conduct", "Saves supplies"),
            Message("It keeps spells, potions and remedies for later, unless it is hard pressed."),
        ),
    ] = False
