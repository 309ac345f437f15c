"""An adventure that has been read and checked: a party, and its scenes in order."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.fight import Fight
from secha.core.lineup import Json, Lineup, only, without
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name, fold
from secha.core.schema import Explained, Label, Model, Named, inner_model, shapes_of
from secha.core.shapes import chance_in

FIRST_LOSS = "first_loss"
REST_WORDS: dict[str, Text] = {
    "none": Sense("rest", "no rest"),
    "short": Sense("rest", "a short rest"),
    "night": Sense("rest", "a night"),
}
REST_SPELLINGS = {
    "none": ("none", "нет"),
    "short": ("short", "короткий", "привал"),
    "night": ("night", "ночь", "ночлег", "long"),
}


def _share(given: object) -> object:
    return chance_in(given) if isinstance(given, str) else given


def _weakness(given: object) -> object:
    return given if given == FIRST_LOSS else _share(given)


def _rest(given: object) -> object:
    return next(
        (kind for kind, words in REST_SPELLINGS.items() if fold(str(given)) in words), given
    )


Share = Annotated[float, Field(ge=0, le=1)]


class SceneKeys(Named):
    """Those of a scene that no encounter has, and its name."""

    chance: Annotated[
        Share, BeforeValidator(_share), Explained(Sense("adventure", "Chance to meet it"))
    ] = 1.0
    rest: Annotated[
        Literal["none", "short", "night"],
        BeforeValidator(_rest),
        Explained(Sense("adventure", "Afterwards"), choices=tuple(REST_WORDS.values())),
    ] = "short"


class AdventureKeys(Model):
    other_keys = ("rules", "format", "catalogue", "options", "party", "scenes")

    name: Label | None = None
    name_en: Label | None = None
    name_ru: Label | None = None
    about: str | None = None
    about_ru: str | None = None
    turn_back: Annotated[
        Share | Literal["first_loss"] | None,
        BeforeValidator(_weakness),
        Explained(Sense("adventure", "Turn back below")),
    ] = None


@dataclass(frozen=True)
class Adventure(Encounter):
    """Its `data` is as in a file, with every scene's `foes` written out as a list of sides."""

    @property
    def title(self) -> Name:
        """Its name, or else its file's, or else its party's."""
        if "name" in self.data:
            return Name.of(self.data)
        return Name(Path(self.source).stem) if self.source else Name.of(self.data["party"])

    @property
    def scenes(self) -> list[Json]:
        scenes: list[Json] = self.data["scenes"]
        return scenes

    @property
    def sides(self) -> list[Json]:
        return [self.data["party"], *(side for scene in self.scenes for side in scene["foes"])]

    def start(self) -> Fight:
        cause = Message("this is an adventure and not one fight; “secha adventure” gives its odds")
        raise SechaError(cause, self.source)

    def scene_name(self, number: int) -> Name:
        return Name.of(self.scenes[number])

    def chance(self, number: int) -> float:
        return float(self.scenes[number].get("chance", 1))

    def rest_after(self, number: int) -> str:
        return str(self.scenes[number].get("rest", "short"))

    def encounter(self, number: int, fighters: list[Json] | None = None) -> Encounter:
        """A scene as a fight of its own: with the party as it sets out, or with these fighters."""
        scene = self.scenes[number]
        party = self._conduct(number) | self.data["party"] | scene.get("party", {})
        data = only(self.data, "rules") | without(scene, "chance", "rest", "party", "foes")
        if "options" in self.data:
            data["options"] = self.data["options"] | scene.get("options", {})
        sides = [party | {"fighters": fighters or party["fighters"]}, *scene["foes"]]
        return Encounter(data | {"sides": sides}, self.source)

    def lineup(self, number: int, party: Lineup, ids: list[int]) -> Lineup:
        """A scene's, which begins with these members of another lineup."""
        data = self.encounter(number).data
        own = Lineup.of(data | {"sides": [side | {"fighters": []} for side in data["sides"]]})
        members = tuple(party.members[who] for who in ids)
        foes = ((n, one) for n, side in enumerate(data["sides"]) if n for one in side["fighters"])
        return Lineup(own.settings, own.sides, party.entries, members).joined_by(foes)

    def _conduct(self, number: int) -> Json:
        """The party saves its supplies while more is to come before it sleeps."""
        side = inner_model(self.rules.schema, "sides")
        is_last = number + 1 == len(self.scenes) or self.rest_after(number) == "night"
        return {"sparing": True} if side and "sparing" in shapes_of(side) and not is_last else {}


def of_checked(data: Json, source: str = "", warnings: tuple[Text, ...] = ()) -> Encounter:
    """An encounter or an adventure, whichever these checked tables are."""
    return (Adventure if "scenes" in data else Encounter)(data, source, warnings)


def in_a_scene(route: tuple[str | int, ...]) -> tuple[str | int, ...]:
    """Where a scene keeps what stands at this route in its encounter."""
    match route:
        case ("sides", 0, *rest):
            return ("party", *rest)
        case ("sides", int(side), *rest):
            return ("foes", side - 1, *rest)
        case ("sides",):
            return ("foes",)
    return route
