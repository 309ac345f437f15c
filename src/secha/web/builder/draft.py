"""The adventure that is being built. It is saved at every change, whole or not."""

import json
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from nicegui import ui

from secha.core.adventure import Adventure
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.home import home_folder
from secha.core.limits import MOST_SCENES
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, in_both_languages
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set
from secha.formats.adventures import scene_of
from secha.formats.atomic import write_whole
from secha.formats.catalogues import other_rules
from secha.formats.encounters import check_encounter
from secha.web.widgets.dialogs import confirm

VERSION = 1
ADDRESS = "/adventure"


@dataclass
class AdventureDraft:
    data: Json
    """As a checked adventure's; but the party may be empty, and there may be no scene."""
    edited: bool = False
    """Whether it holds work that is in no file."""

    @classmethod
    def empty(cls, rules: RuleSet) -> "AdventureDraft":
        party: Json = {**in_both_languages(Sense("page", "Party")).to_json(), "fighters": []}
        return cls({"rules": rules.name, "party": party, "scenes": []})

    @classmethod
    def stored(cls) -> "AdventureDraft | None":
        """The one that was left, if it can still be read."""
        try:
            stored = json.loads(_file().read_text("utf-8"))
            if stored["version"] > VERSION:
                return None
            draft = cls(stored["adventure"], stored["edited"])
            draft.check()
        except (OSError, ValueError, LookupError, TypeError):
            return None
        return draft

    def store(self) -> None:
        stored = {"version": VERSION, "edited": self.edited, "adventure": self.data}
        write_whole(_file(), json.dumps(stored).encode(), replace=True)

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.data["rules"])

    @property
    def scenes(self) -> list[Json]:
        return Adventure(self.data).scenes

    def add_scene(self, encounter: Encounter, place: int | None = None) -> None:
        """In the `place` of another, whose chance and rest it takes. It may bring the party."""
        if isinstance(encounter, Adventure):
            raise SechaError(Message("this is an adventure, and a scene must be one encounter"))
        if encounter.rules is not self.rules:
            raise other_rules(encounter.rules, self.rules)
        first, foes, *_ = encounter.sides
        if not self.data["party"]["fighters"]:
            self.data["party"] = Name.of(first).to_json() | {"fighters": first["fighters"]}
        scene = scene_of(encounter.data, self.data["party"], Name.of(foes))
        if place is not None:
            old = self.scenes[place]
            self.scenes[place] = scene | {key: old[key] for key in ("chance", "rest") if key in old}
        elif len(self.scenes) < MOST_SCENES:
            self.scenes.append(scene)
        else:
            raise SechaError(
                Message("an adventure holds at most {limit} scenes", limit=MOST_SCENES)
            )

    def check(self) -> None:
        """As far as it goes."""
        if self.rules and self.data["party"]["fighters"] and self.scenes:
            self.data = self.adventure().data

    def adventure(self) -> Encounter:
        if not self.scenes:
            raise SechaError(Message("Add a scene, and the odds will follow."))
        if not self.data["party"]["fighters"]:
            raise SechaError(Message("add a fighter to this side"), Name.of(self.data["party"]))
        return check_encounter(deepcopy(self.data))


def open_adventure(draft: AdventureDraft) -> None:
    """In its builder, asking first if unsaved work lies there."""

    def go() -> None:
        draft.store()
        ui.navigate.to(ADDRESS)

    if (old := AdventureDraft.stored()) and old.edited:
        question = Message("Set aside the adventure that you built? It is not saved as a file.")
        confirm(question, Sense("page", "Replace"), go)
    else:
        go()


def _file() -> Path:
    return home_folder() / "web" / "adventure.json"
