"""An encounter or an adventure in the making. It is saved at every change, whole or not."""

import json
from copy import deepcopy
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import ClassVar, Self

from secha.core.adventure import Adventure, SceneKeys
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.home import home_folder
from secha.core.limits import MOST_FIGHTERS, MOST_SCENES
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, in_both_languages, joined, say
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set
from secha.core.schema import Reading, shapes_of
from secha.formats.adventures import scene_of
from secha.formats.atomic import write_whole
from secha.formats.catalogues import other_rules
from secha.formats.encounters import check_encounter, check_fighter

VERSION = 1
NAME_KEYS = ("name", "name_en", "name_ru")
_PARTY, _FOES = Sense("page", "Party"), Sense("page", "Foes")


@dataclass
class Draft:
    """Of an encounter. It has no scenes, so wherever one is asked for, that is None."""

    data: Json
    """As in a file, with every fighter checked; but a side may still be empty."""
    edited: bool = False
    """Whether it holds work that is in no file."""
    KIND: ClassVar = "encounter"
    _FILE: ClassVar = "draft.json"
    _FEWEST_SIDES: ClassVar = 2

    @classmethod
    def empty(cls, rules: RuleSet) -> Self:
        return cls({"rules": rules.name, "sides": [_empty_side(_PARTY), _empty_side(_FOES)]})

    @staticmethod
    def of(encounter: Encounter) -> "Draft":
        kind = AdventureDraft if isinstance(encounter, Adventure) else Draft
        return kind(deepcopy(encounter.data))

    @classmethod
    def file(cls) -> Path:
        return home_folder() / "web" / cls._FILE

    @classmethod
    def stored(cls) -> Self | None:
        """The one that was left on the bench, if it can still be read."""
        try:
            stored = json.loads(cls.file().read_text("utf-8"))
            if stored["version"] > VERSION:
                return None
            draft = cls(stored[cls.KIND], stored["edited"])
            draft._check()
        except (OSError, ValueError, LookupError, TypeError):
            return None
        return draft

    def _check(self) -> None:
        """What the builder cannot even show unless it is right. The odds tell of other faults."""
        rules, reading = self.rules, Reading()
        for *_, side in self.places():
            side["fighters"] = [check_fighter(rules, one, reading) for one in side["fighters"]]

    def store(self) -> bytes:
        stored = {"version": VERSION, "edited": self.edited, self.KIND: self.data}
        write_whole(self.file(), content := json.dumps(stored).encode(), replace=True)
        return content

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.data["rules"])

    def encounter(self) -> Encounter:
        return check_encounter(self._whole())

    def _whole(self) -> Json:
        for _, label, side in self.places():
            if not side["fighters"]:
                raise SechaError(Message("add a fighter to this side"), label)
        return deepcopy(self.data)

    def take_over(self, checked: Json) -> None:
        """Become a variant of its own encounter, such as balancing finds."""
        self.data = deepcopy(checked)

    # Sides.

    def sides(self, scene: int | None = None) -> list[Json]:
        sides: list[Json] = self.data["sides"]
        return sides

    def places(self) -> list[tuple[int | None, Text, Json]]:
        """Every side, with its scene and what it is called among all the others."""
        return [(None, Name.of(side), side) for side in self.sides()]

    def side(self, name: Name, rules: RuleSet, scene: int | None = None) -> Json:
        for side in self.sides(scene):
            if Name.of(side) == name and rules.name == self.data["rules"]:
                return side
        raise SechaError(Message("this side is no longer in the builder"), name)

    def add_side(self, scene: int | None = None) -> None:
        taken = {fold(text) for *_, side in self.places() for text in Name.of(side).spellings()}
        sides = self.sides(scene)
        numbered = (Message("Side {number}", number=n + 1) for n in range(len(sides), 9999))
        sides.append(_empty_side(next(n for n in numbered if fold(say(n, "en")) not in taken)))

    def remove_side(self, side: Json, scene: int | None = None) -> None:
        if len(self.sides(scene)) <= self._FEWEST_SIDES:
            raise SechaError(Message("a fight needs two sides or more"))
        self.sides(scene).remove(side)

    def add_fighters(self, side: Json, entries: list[Json]) -> None:
        """One more of a kind that is there already raises its count."""
        last = side["fighters"][-1] if side["fighters"] else {}
        if len(entries) == 1 and last | {"count": 1} == entries[0] | {"count": 1}:
            count = last.get("count", 1) + entries[0].get("count", 1)
            side["fighters"][-1] = recounted(self.rules, last, count)
        else:
            side["fighters"] += deepcopy(entries)


class AdventureDraft(Draft):
    """The party is in no scene. A scene that was given no name goes by its first foe's."""

    KIND = "adventure"
    _FILE = "adventure.json"
    _FEWEST_SIDES = 1

    @classmethod
    def empty(cls, rules: RuleSet) -> Self:
        return cls({"rules": rules.name, "party": _empty_side(_PARTY), "scenes": []})

    def _check(self) -> None:
        super()._check()
        for scene in self.scenes:
            own = {key: scene[key] for key in ("chance", "rest") if key in scene}
            checked = SceneKeys.model_validate(own | {"name": "?"})
            scene.update({key: getattr(checked, key) for key in own})

    @property
    def scenes(self) -> list[Json]:
        return Adventure(self.data).scenes

    def scene(self, number: int) -> Json:
        if number >= len(self.scenes):
            raise SechaError(Message("this scene is no longer in the builder"))
        return self.scenes[number]

    def sides(self, scene: int | None = None) -> list[Json]:
        return [self.data["party"]] if scene is None else self.scene(scene)["foes"]

    def places(self) -> list[tuple[int | None, Text, Json]]:
        places = super().places()
        for number, scene in enumerate(self.scenes):
            for side in scene["foes"]:
                own = Name.of(side) if scene["foes"][1:] else ""
                places.append((number, joined([scene_heading(number, scene), own], ": "), side))
        return places

    def add_scene(self, encounter: Json | None = None) -> Json:
        """An empty one, or an encounter's, which may bring the party. Gives its first foes."""
        if len(self.scenes) >= MOST_SCENES:
            cause = Message("an adventure holds at most {limit} scenes", limit=MOST_SCENES)
            raise SechaError(cause)
        encounter = deepcopy(encounter) or Draft.empty(self.rules).data
        if "scenes" in encounter:
            raise SechaError(Message("this is an adventure, and a scene must be one encounter"))
        if encounter["rules"] != self.rules.name:
            raise other_rules(rule_set(encounter["rules"]), self.rules)
        first = encounter["sides"][0]
        if first["fighters"] and not self.data["party"]["fighters"]:
            self.data["party"] = Name.of(first).to_json() | {"fighters": first["fighters"]}
        self.scenes.append(
            _named_like(encounter, scene_of(encounter, self.data["party"], Name("")))
        )
        return self.sides(len(self.scenes) - 1)[0]

    def _whole(self) -> Json:
        data = super()._whole()
        if not self.scenes:
            raise SechaError(Message("Add a scene, and the odds will follow."))
        return data | {"scenes": [scene_name(one).to_json() | one for one in data["scenes"]]}

    def take_over(self, checked: Json) -> None:
        """The variant may be of its first scenes alone."""
        changed = list(map(_named_like, self.scenes, checked["scenes"]))
        super().take_over(checked | {"scenes": changed + self.scenes[len(changed) :]})


def scene_name(scene: Json) -> Name:
    foes = scene["foes"][0]
    return Name.of(scene if "name" in scene else next(iter(foes["fighters"]), foes))


def scene_heading(number: int, scene: Json) -> Text:
    return joined([number + 1, scene_name(scene)], ". ")


def rename(table: Json, typed: str) -> None:
    """A name that is typed anew holds in every language. A blank one is taken away."""
    if "name" not in table or typed != say(Name.of(table)):
        for key in NAME_KEYS:
            table.pop(key, None)
        table |= {"name": typed} if typed.strip() else {}


def recounted(rules: RuleSet, entry: Json, count: int | str) -> Json:
    """A group of another size. Numbers given one to each, such as hp, go round again."""
    model = rules.sections["fighters"]
    size = min(count, MOST_FIGHTERS) if isinstance(count, int) and count > 0 else 1
    own_numbers = {
        key: list(islice(cycle(numbers), size))
        for key, numbers in entry.items()
        if isinstance(numbers, list) and shapes_of(model)[key].is_number
    }
    return check_fighter(rules, entry | own_numbers | {"count": count})


def _empty_side(name: Text) -> Json:
    return {**in_both_languages(name).to_json(), "fighters": []}


def _named_like(other: Json, scene: Json) -> Json:
    """Without its name, if the other has none."""
    return {key: value for key, value in scene.items() if "name" in other or key not in NAME_KEYS}
