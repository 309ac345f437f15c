"""What a scene's saved fight keeps of its adventure. It is stored, beside the fight's inputs."""

from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.lineup import Json
from secha.core.messages import in_both_languages, joined

VERSION = 1
ITINERARY, CAMP, MADE = "adventure", "adventure.camp", "adventure.made"
"""The keys of its settings: the whole adventure by value, the rest after this scene, and the
number of the last fight that was made to follow it."""


def itinerary(adventure: Adventure, scene: int) -> Json:
    titled = adventure.data | adventure.title.to_json()
    return {"version": VERSION, "adventure": titled, "scene": scene}


def scene_to_run(adventure: Adventure, scene: int, party: list[Json] | None = None) -> Encounter:
    """Named for both, so that a list of fights tells whose scene it is."""
    name = joined([adventure.title, adventure.scene_name(scene)], ": ")
    data = adventure.encounter(scene, party).data
    unnamed = {key: value for key, value in data.items() if not key.startswith("name")}
    return Encounter(unnamed | in_both_languages(name).to_json(), adventure.source)
