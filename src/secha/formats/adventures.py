"""Checking an adventure file. Each scene is checked as the encounter that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from secha.core.adventure import AdventureKeys, SceneKeys, in_a_scene
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.limits import MOST_SCENES
from secha.core.lineup import Json, only, without
from secha.core.messages import Message, Sense, Text, in_both_languages
from secha.core.names import NAME_KEYS, Name, fold, nearest
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set
from secha.core.schema import Reading, SideEntry, inner_model
from secha.formats.catalogues import other_rules
from secha.formats.checking import DataError, fault_at, inside, misplaced, validate, value_of
from secha.formats.syntax import Route

_OF_WHO_THEY_ARE = (*NAME_KEYS, "fighters", "tactic", "temperament", "retreat", "sparing")
"""A side's other keys say how it stands in one fight."""
_OF_A_SCENE = ("chance", "rest", "encounter", "party", "foes", "sides", "options", "catalogue")
_FOES = Sense("page", "Foes")


def is_adventure(data: object) -> bool:
    """One that lacks its scenes is known by its party."""
    lacks_sides = value_of(data, "sides") is None
    return value_of(data, "scenes") is not None or (lacks_sides and bool(value_of(data, "party")))


def scene_of(encounter: Json, party: Json, unnamed: Name) -> Json:
    """A checked encounter as a scene. The party takes its first side's place on the ground."""
    first, *foes = encounter["sides"]
    place = without(first, *_OF_WHO_THEY_ARE, *party)
    scene = without(encounter, "rules", "sides")
    named = {} if "name" in scene else unnamed.to_json()
    return named | scene | ({"party": place} if place else {}) | {"foes": foes}


@dataclass
class AdventureReader:
    rules: RuleSet
    check: Callable[[Json], Json]
    """Checks the tables of an encounter."""
    load: Callable[[str], Json]
    """The checked tables of the encounter that a scene names."""

    def read(self, given: Json) -> Json:
        """Call it under `placed`."""
        try:
            return self._read(given)
        except DataError as error:
            if home := self._home(error.route):
                raise fault_at(error.route, misplaced(str(error.route[-1]), home)) from None
            raise

    def _home(self, route: Route) -> Text | None:
        """Where the key at this route belongs, if it is an adventure's or a scene's, and astray."""
        schema = self.rules.schema
        side = inner_model(schema, "sides") or SideEntry
        of_a_scene = {*SceneKeys.model_fields, *schema.model_fields} - {"sides"}
        of_a_scene -= {*AdventureKeys.known_keys(), *side.known_keys()}
        match route:
            case (_, *_, "turn_back"):
                return Message("at the top of the file")
            case (key,) | ("party", key) | ("scenes", _, "foes", _, key) if key in of_a_scene:
                return Message("on a scene")
        return None

    def _read(self, given: Json) -> Json:
        data = dict(AdventureKeys.respelt(given))
        for key in ("rules", "format"):
            data.pop(key, None)
        party, scenes = data.pop("party", None), data.pop("scenes", None)
        self._shared = {key: data.pop(key) for key in ("options", "catalogue") if key in data}
        checked: Json = {"rules": self.rules.name} | validate(
            AdventureKeys, data, Reading()
        ).dumped()
        scenes = [scenes] if isinstance(scenes, dict) else scenes
        if party is None:
            raise SechaError(Message("the key “{key}” is missing", key="party"))
        if not isinstance(scenes, list) or not scenes:
            raise SechaError(Message("an adventure needs at least one [[scenes]] table"))
        if len(scenes) > MOST_SCENES:
            cause = Message("an adventure holds at most {limit} scenes", limit=MOST_SCENES)
            raise fault_at(("scenes",), cause)
        checked |= self._setting_out(party)
        checked["scenes"] = []
        for number, scene in enumerate(scenes):
            with inside("scenes", number):
                checked["scenes"].append(self._scene(scene, checked))
        return checked

    def _setting_out(self, party: object) -> Json:
        """The party and the options, checked in a fight against its own twin."""
        side = _side(party, Sense("page", "Party"))
        twin = {key: value for key, value in side.items() if fold(key) in ("fighters", "roster")}
        tables = {"rules": self.rules.name, "sides": [side, twin | {"name": "\N{DAGGER}"}]}
        try:
            checked = self.check(self._shared | tables)
        except DataError as error:
            is_its = error.route[:1] == ("sides",)
            route = ("party", *error.route[2:]) if is_its else error.route
            raise fault_at(route, error.cause) from None
        return only(checked, "options") | {"party": checked["sides"][0]}

    def _scene(self, given: object, adventure: Json) -> Json:
        if not isinstance(given, dict):
            given = {"encounter": given}
        ours = {fold(key): key for key in (*_OF_A_SCENE, *NAME_KEYS)}
        scene = {ours.get(fold(key), key): value for key, value in given.items()}
        if (named := scene.pop("rules", None)) and rule_set(str(named).lower()) is not self.rules:
            raise other_rules(rule_set(str(named).lower()), self.rules)
        known = [*ours.values(), *self.rules.schema.known_keys(), "rules"]
        for key in (key for key in scene if fold(key) not in map(fold, known)):
            if meant := nearest(key, known):
                cause = Message("unknown key “{key}”", key=clipped(key))
                raise fault_at((key,), with_suggestion(cause, key, [meant]))
        if "encounter" in scene:
            with inside("encounter"):
                scene = _laid_over(self._named(scene.pop("encounter"), adventure["party"]), scene)
        if "sides" in scene or "foes" not in scene:
            raise SechaError(
                Message("a scene needs its “foes”, or an “encounter” to take them from")
            )
        own = {key: scene.pop(key) for key in (*NAME_KEYS, "chance", "rest") if key in scene}
        fought = self._fought(scene, adventure)
        foes = fought["foes"][0]
        is_nameless = Name.of(foes) == in_both_languages(_FOES)
        namesake = foes["fighters"][0] if is_nameless else foes
        unnamed = {} if "name" in own else Name.of(namesake).to_json()
        return validate(SceneKeys, unnamed | own, Reading()).dumped() | fought

    def _named(self, name: object, party: Json) -> Json:
        if not isinstance(name, str) or not name.isprintable():
            raise SechaError(Message("must be the name of an encounter's file, or of an example"))
        encounter = self.load(name)
        if encounter["rules"] != self.rules.name:
            raise other_rules(rule_set(encounter["rules"]), self.rules).at(clipped(name, 300))
        stem = name.replace("\\", "/").rpartition("/")[2].removesuffix(".toml")
        return scene_of(encounter, party, Name(stem))

    def _fought(self, scene: Json, adventure: Json) -> Json:
        """All of a scene that its encounter has a say in."""
        foes, place = scene.pop("foes"), scene.pop("party", {})
        are_sides = isinstance(foes, list) and any(map(_is_side, foes))
        sides = [_side(one, _FOES) for one in (foes if are_sides else [foes])]
        if not isinstance(place, dict) or {*map(fold, place)} & {"name", "fighters", "roster"}:
            cause = Message("a scene may only say how the party stands in it, not who is in it")
            raise fault_at(("party",), cause)
        files = [f for table in (self._shared, scene) for f in _listed(table.get("catalogue", []))]
        options = scene.get("options", {})
        tables = scene | {"rules": self.rules.name, "catalogue": files}
        if isinstance(options, dict) and "options" in adventure:
            tables["options"] = _without_like(adventure["options"], options) | options
        tables["sides"] = [_without_like(adventure["party"], place) | place, *sides]
        try:
            checked = self.check(tables)
        except DataError as error:
            raise fault_at(in_a_scene(error.route), error.cause) from None
        party, *checked["foes"] = checked.pop("sides")
        checked["party"] = _only_like(party, place)
        checked["options"] = _only_like(checked.get("options", {}), options)
        return {key: value for key, value in checked.items() if key != "rules" and value != {}}


def _is_side(given: object) -> bool:
    return any(value_of(given, key) is not None for key in ("fighters", "roster"))


def _side(given: object, usual_name: Text) -> Json:
    """A side may be given as its fighters alone, and need not be named."""
    is_fighter = not isinstance(given, dict) or value_of(given, "like") is not None
    side: Any = {"fighters": given} if is_fighter else given
    is_named = value_of(side, "name") is not None or value_of(side, "roster") is not None
    return dict(side if is_named else in_both_languages(usual_name).to_json() | side)


def _laid_over(base: Json, own: Json) -> Json:
    kept = without(base, *NAME_KEYS) if "name" in own else base
    tables = {
        key: _without_like(base[key], own[key]) | own[key]
        for key in ("party", "options")
        if key in base and isinstance(own.get(key), dict)
    }
    return _without_like(kept, own) | own | tables


def _listed(given: object) -> list[object]:
    return given if isinstance(given, list) else [given]


def _only_like(table: Json, other: Json) -> Json:
    """The keys that the other has too, however it spells them."""
    return {key: value for key, value in table.items() if fold(key) in map(fold, other)}


def _without_like(table: Json, other: Json) -> Json:
    return {key: value for key, value in table.items() if fold(key) not in map(fold, other)}
