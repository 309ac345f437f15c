"""Fighters from elsewhere: stat blocks, party sheets, generated characters, Foundry actors."""

from secha.core.messages import Message
from secha.hyperborea.importing.actors.reading import is_actor, read_actor
from secha.hyperborea.importing.characters import is_character, read_character
from secha.hyperborea.importing.party import PartySheets
from secha.hyperborea.importing.records import RecordImporter
from secha.hyperborea.importing.statblocks import StatBlocks

IMPORTERS = (
    RecordImporter("hyperborea3", Message("a hyperborea3 character"), is_character, read_character),
    RecordImporter("foundry", Message("a Foundry VTT actor"), is_actor, read_actor),
    PartySheets("party", Message("a party sheet")),
    StatBlocks("stat blocks", Message("stat blocks")),
)
