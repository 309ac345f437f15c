"""An encounter file of Hyperborea: its fighters, its sides and its ground."""

from typing import Annotated

from pydantic import Field

from secha.core.lineup import Json
from secha.core.schema import EncounterFile, Reading, split_count
from secha.hyperborea.files.fighters import FighterTable
from secha.hyperborea.files.options import HyperboreaOptions
from secha.hyperborea.files.terrain import SideTable, Terrain

MOST_SIDES_IN_FIGHT = 60
"""Sets of sides are kept as the bits of one word."""


class Fighter(FighterTable):
    """H1. Whatever is not stated is worked out from HD, armour, shield and DX."""

    @classmethod
    def from_text(cls, text: str, reading: Reading) -> Json:
        """A catalogue name, or a stat block."""
        if not reading.catalogue.find(cls.section, split_count(text)[0]):
            from secha.hyperborea.importing.statblocks import is_stat_block, read_stat_block

            if is_stat_block(text):
                return read_stat_block(text, reading)
        return super().from_text(text, reading)


class Side(SideTable):
    fighters: Annotated[list[Fighter], Field(min_length=1)]


class HyperboreaFile(Terrain, EncounterFile):
    options: HyperboreaOptions = Field(default_factory=HyperboreaOptions)
    sides: Annotated[list[Side], Field(max_length=MOST_SIDES_IN_FIGHT)]
