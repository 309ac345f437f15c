"""Telling sides apart."""

from secha.core.lineup import Lineup
from secha.core.names import Name

_SIDE_LOOKS = 6


def side_look(side: int) -> str:
    """The class that gives a side its colour and its shape."""
    return f"side-{side % _SIDE_LOOKS}"


def side_names(lineup: Lineup) -> dict[int, Name]:
    return {side: lineup.side_name(side) for side in range(len(lineup.sides))}
