"""What a scene's saved fight keeps of its adventure. It is stored, beside the fight's inputs."""

from pathlib import Path

from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.lineup import Json
from secha.core.messages import in_both_languages, joined
from secha.core.names import Name

VERSION = 1
ITINERARY, CAMP, MADE = "adventure", "adventure.camp", "adventure.made"
"""The keys of its settings: the whole adventure by value, the rest after this scene, and the
number of the last fight that was made to follow it."""


def itinerary(adventure: Adventure, scene: int) -> Json:
    return {"version": VERSION, "adventure": _titled(adventure).data, "scene": scene}


def scene_to_run(adventure: Adventure, scene: int, party: list[Json] | None = None) -> Encounter:
    """Named for both, so that a list of fights tells whose scene it is."""
    name = joined([_titled(adventure).title, adventure.scene_name(scene)], ": ")
    data = adventure.encounter(scene, party).data
    unnamed = {key: value for key, value in data.items() if not key.startswith("name")}
    return Encounter(unnamed | in_both_languages(name).to_json(), adventure.source)


def _titled(adventure: Adventure) -> Adventure:
    if "name" in adventure.data:
        return adventure
    name = Name(Path(adventure.source).stem) if adventure.source else Name.of(adventure.sides[0])
    return Adventure(adventure.data | name.to_json(), adventure.source)
