"""An adventure that has been read and checked: a party, and its scenes in order."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from secha.core.encounter import Encounter
from secha.core.errors import SechaError, clipped
from secha.core.fight import Fight
from secha.core.lineup import Json, Lineup
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name, fold
from secha.core.schema import Explained, Label, Model, Named, inner_model, shapes_of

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
    """`0.25`, `"0,25"`, `"25%"`, `"1/4"` or `"1 in 4"`."""
    if not isinstance(given, str):
        return given
    text = fold(given).replace(",", ".")
    if found := re.fullmatch(r"([0-9]{0,9}\.?[0-9]{1,9}) ?(%?)", text):
        return float(found[1]) / (100 if found[2] else 1)
    if found := re.fullmatch(r"([0-9]{1,9}) ?(?:/|in|из) ?([1-9][0-9]{0,8})", text):
        return int(found[1]) / int(found[2])
    cause = Message("“{typed}” is not a chance; write it like 0.7 or 70%", typed=clipped(given))
    raise SechaError(cause)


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

    @classmethod
    def known_keys(cls) -> list[str]:
        return [*cls.model_fields, "rules", "format", "catalogue", "options", "party", "scenes"]


@dataclass(frozen=True)
class Adventure(Encounter):
    """Its `data` is as in a file, with every scene's `foes` written out as a list of sides."""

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
        data: dict[str, Any] = {"rules": self.data["rules"]}
        data |= {k: v for k, v in scene.items() if k not in ("chance", "rest", "party", "foes")}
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
