"""The encounter on the builder's bench. It is saved at every change, whole or not."""

import json
from copy import deepcopy
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.home import home_folder
from secha.core.limits import MOST_FIGHTERS
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, say
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set
from secha.core.schema import Reading, shapes_of
from secha.formats.atomic import write_whole
from secha.formats.encounters import check_encounter, check_fighter

VERSION = 1


@dataclass
class Draft:
    data: Json
    """As in an encounter file, with every fighter checked; but a side may still be empty."""
    edited: bool = False
    """Whether it holds work that is in no file."""

    @classmethod
    def empty(cls, rules: RuleSet) -> "Draft":
        draft = cls({"rules": rules.name, "sides": []})
        draft.add_side(Sense("page", "Party"))
        draft.add_side(Sense("page", "Foes"))
        return draft

    @classmethod
    def of(cls, encounter: Encounter) -> "Draft":
        return cls(deepcopy(encounter.data))

    @classmethod
    def stored(cls) -> "Draft | None":
        """The one that was left on the bench, if it can still be read."""
        try:
            stored = json.loads(_file().read_text("utf-8"))
            if stored["version"] > VERSION:
                return None
            draft = cls(stored["encounter"], stored["edited"])
            reading = Reading()
            for side in draft.sides:
                side["fighters"] = [
                    check_fighter(draft.rules, f, reading) for f in side["fighters"]
                ]
        except (OSError, ValueError, LookupError, TypeError):
            return None
        return draft

    def store(self) -> bytes:
        stored = {"version": VERSION, "edited": self.edited, "encounter": self.data}
        write_whole(_file(), content := json.dumps(stored).encode(), replace=True)
        return content

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.data["rules"])

    @property
    def sides(self) -> list[Json]:
        sides: list[Json] = self.data["sides"]
        return sides

    def side(self, name: Name, rules: RuleSet) -> Json:
        for side in self.sides:
            if Name.of(side) == name and rules.name == self.data["rules"]:
                return side
        raise SechaError(Message("this side is no longer in the builder"), name)

    def add_side(self, name: Message | None = None) -> None:
        taken = {fold(text) for side in self.sides for text in Name.of(side).spellings()}
        numbered = (Message("Side {number}", number=n + 1) for n in range(len(self.sides), 9999))
        name = name or next(one for one in numbered if fold(say(one, "en")) not in taken)
        self.sides.append({"name": say(name, "en"), "name_ru": say(name, "ru"), "fighters": []})

    def add_fighters(self, side: Json, entries: list[Json]) -> None:
        """One more of a kind that is there already raises its count."""
        last = side["fighters"][-1] if side["fighters"] else {}
        if len(entries) == 1 and last | {"count": 1} == entries[0] | {"count": 1}:
            count = last.get("count", 1) + entries[0].get("count", 1)
            side["fighters"][-1] = recounted(self.rules, last, count)
        else:
            side["fighters"] += deepcopy(entries)

    def encounter(self) -> Encounter:
        for side in self.sides:
            if not side["fighters"]:
                raise SechaError(Message("add a fighter to this side"), Name.of(side))
        return check_encounter(deepcopy(self.data))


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


def stored_bytes() -> bytes:
    try:
        return _file().read_bytes()
    except OSError:
        return b""


def _file() -> Path:
    return home_folder() / "web" / "draft.json"
