"""Fighters from elsewhere: stat blocks, generated characters and Foundry VTT actors."""

from secha.core.messages import Message
from secha.hyperborea.importing.characters import is_character, read_character
from secha.hyperborea.importing.foundry import is_actor, read_actor
from secha.hyperborea.importing.records import RecordImporter
from secha.hyperborea.importing.statblocks import StatBlocks

IMPORTERS = (
    RecordImporter("hyperborea3", Message("a hyperborea3 character"), is_character, read_character),
    RecordImporter("foundry", Message("a Foundry VTT actor"), is_actor, read_actor),
    StatBlocks("stat blocks", Message("stat blocks")),
)
