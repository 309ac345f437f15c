"""The keys that lay out the ground and put each side on it."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from secha.core.conduct import ConductedSide
from secha.core.messages import Message, Sense
from secha.core.schema import Amount, Explained, Headcount, Model, Signed


def _cover(given: object) -> object:
    if isinstance(given, bool):
        return 2 * given
    return abs(given) if isinstance(given, int) else given


class SideTable(ConductedSide):
    surprise: Annotated[
        Annotated[int, Field(ge=0, le=6)],
        Explained(
            Sense("h-form", "Surprised on"),
            Message("A d6 at or under this surprises the side: 0 never, 6 always."),
        ),
    ] = 2
    at: Annotated[
        Signed | None,
        Explained(Sense("h-form", "Place, ft"), Message("Where on the line the side starts.")),
    ] = None
    fortified: Annotated[
        bool,
        Explained(Sense("h-form", "Fortified"), Message("Its enemies check morale at the start.")),
    ] = False
    cornered: Annotated[
        bool,
        Explained(Sense("h-form", "Cornered"), Message("Its routed surrender, and none can flee.")),
    ] = False
    way_out: Annotated[
        bool,
        Explained(Sense("h-form", "Has a way out"), Message("It can flee though hemmed in.")),
    ] = False
    cover: Annotated[
        Literal[0, 2, 5],
        BeforeValidator(_cover),
        Explained(Sense("h-form", "Cover"), Message("Taken off missile attacks on the side.")),
    ] = 0
    higher: Annotated[
        bool,
        Explained(Sense("h-form", "Higher ground"), Message("+1 to hit, and -1 for those below.")),
    ] = False


class Terrain(Model):
    """The top-level keys that lay out the ground."""

    distance: Annotated[
        Amount,
        Explained(Sense("h-form", "Distance, ft"), Message("Between the sides at the start.")),
    ] = 30
    engaged: bool = False
    """The same as a distance of 0."""
    frontage: Annotated[
        Headcount | None,
        Explained(
            Sense("h-form", "Frontage"),
            Message("How many fit abreast in a door or a corridor; empty in the open."),
        ),
    ] = None
