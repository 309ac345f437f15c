"""Naming any value of an encounter: `Rat.count`, `Wanderer.Spear.guard`, `light_overflow`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from secha.core.adventure import Adventure, AdventureKeys, SceneKeys, in_a_scene
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.lineup import Json, only
from secha.core.messages import Message, Text, joined, say
from secha.core.names import LANGUAGES, NAME_KEYS, Name, fold, nearest
from secha.core.schema import Model, Named, Options, inner_model, shapes_of
from secha.core.shapes import Shape, Value

_NO_SETTINGS = {"rules", *NAME_KEYS, "about", "about_ru", "options", "sides"}
_MOST_LISTED = 6
_Table = TypeVar("_Table", bound=Model)


@dataclass(frozen=True)
class Setting:
    """One key of one table of an encounter, whether or not the file gives it."""

    path: tuple[str | int, ...]
    """Where it stands in `Encounter.data`."""
    owners: tuple[Name, ...]
    """The side, fighter and so on that lead to it. In a found setting, just enough of them."""
    model: type[Model]
    """Of its table."""
    current: Value | None
    """None if it is a list, a table, or left to the rules to work out."""

    @property
    def shape(self) -> Shape:
        return shapes_of(self.model)[self.key]

    @property
    def key(self) -> str:
        return str(self.path[-1])

    @property
    def name(self) -> str:
        """As it is typed, and as JSON gives it in any language."""
        return ".".join([*(owner.text for owner in self.owners), self.key])

    @property
    def title(self) -> Text:
        return joined([*self.owners, self.key], ".")

    @property
    def label(self) -> Text:
        """In words, for a page."""
        owners = () if self.path[0] == "options" else self.owners
        return joined([*owners, self.shape.label], " · ")

    @property
    def counts_fighters(self) -> bool:
        return self.path[-3:-2] == ("fighters",) and self.key == "count"

    def is_against(self, side: int) -> bool:
        """Whether it belongs to one of that side's enemies."""
        if self.path[0] == "scenes":
            return self.path[2] == "foes"
        return self.path[0] == "sides" and self.path[1] != side


def find_setting(encounter: Encounter, typed: str) -> Setting:
    """The setting of this name. Owners may be left out as long as only one setting fits."""
    every = settings_of(encounter)
    owners, _, key = typed.rpartition(".")
    keyed = _keyed(every, key)
    found = _fitting(keyed, owners)
    if len(found) == 1:
        return _shortened(found[0], keyed)
    if found:
        names = [_shortened(setting, keyed).title for setting in found[:_MOST_LISTED]]
        more = "…" if len(found) > _MOST_LISTED else ""
        cause: Text = Message(
            "this fits several values; write one of: {names}", names=joined([*names, more])
        )
    else:
        cause = _unknown(every, owners, key)
    raise SechaError(cause, clipped(typed))


def enemy_counts(encounter: Encounter, side: int, scenes: Sequence[int] = ()) -> Iterator[Setting]:
    """The counts of the side's enemies, the greatest first: all, or these scenes' in turn."""
    counts = [setting for setting in settings_of(encounter) if setting.key == "count"]
    theirs = [count for count in counts if count.counts_fighters and count.is_against(side)]
    theirs.sort(key=lambda count: -int(count.current or 1))
    in_turn = [count for scene in scenes for count in theirs if count.path[1] == scene]
    return (_shortened(count, counts) for count in in_turn or theirs)


def settings_of(encounter: Encounter) -> list[Setting]:
    """Every setting, each with all its owners. Any one's `name` finds it again."""
    if isinstance(encounter, Adventure):
        return list(_of_an_adventure(encounter))
    checked = encounter.rules.schema.model_validate(encounter.data)
    return list(_walk(checked, (), ()))


def _of_an_adventure(adventure: Adventure) -> Iterator[Setting]:
    """The party's and the options hold for every scene; under a scene's name, for that one."""
    data, schema = adventure.data, adventure.rules.schema
    yield from _walk(_own_keys(AdventureKeys, data), (), ())
    for key, model in (("party", "sides"), ("options", "options")):
        table = (inner_model(schema, model) or Model).model_validate(data.get(key, {}))
        yield from _walk(table, (key,), (Name.of(data[key]) if key == "party" else Name(key),))
    scenes = [_own_keys(SceneKeys, scene) for scene in adventure.scenes]
    for number, (scene, name) in enumerate(zip(scenes, _told_apart(scenes), strict=True)):
        yield from _walk(scene, ("scenes", number), (name,))
        for setting in settings_of(adventure.encounter(number)):
            if setting.path[:3] != ("sides", 0, "fighters"):
                path = ("scenes", number, *in_a_scene(setting.path))
                yield replace(setting, path=path, owners=(name, *setting.owners))


def _own_keys(model: type[_Table], table: Json) -> _Table:
    return model.model_validate(only(table, *model.model_fields))


def _walk(table: Model, path: tuple[str | int, ...], owners: tuple[Name, ...]) -> Iterator[Setting]:
    table = table.in_force() if isinstance(table, Options) else table
    for key in type(table).model_fields:
        value = getattr(table, key)
        if key not in _NO_SETTINGS:
            current = value if isinstance(value, int | float | str) else None
            yield Setting((*path, key), owners, type(table), current)
        if value is None:
            value = _blank_table(type(table), key)
        if isinstance(value, Model):
            yield from _walk(value, (*path, key), (*owners, Name(key)))
        elif isinstance(value, list) and value and isinstance(value[0], Named):
            for number, (item, name) in enumerate(zip(value, _told_apart(value), strict=True)):
                yield from _walk(item, (*path, key, number), (*owners, name))


@cache
def _blank_table(model: type[Model], key: str) -> Model | None:
    """A table that the file left out, if all its keys have defaults."""
    kind = None if shapes_of(model)[key].item else inner_model(model, key)
    if kind and not any(field.is_required() for field in kind.model_fields.values()):
        return kind.model_construct()
    return None


def _told_apart(items: Sequence[Named]) -> Iterator[Name]:
    """Namesakes in one list are `Rat#1` and `Rat#2`."""
    counts = Counter(fold(item.name) for item in items)
    seen: Counter[str] = Counter()
    for item in items:
        seen[fold(item.name)] += 1
        mark = f"#{seen[fold(item.name)]}" if counts[fold(item.name)] > 1 else ""
        yield Name(item.name + mark, *(n and n + mark for n in (item.name_en, item.name_ru)))


def _keyed(settings: list[Setting], typed: str) -> list[Setting]:
    """Those with this key; failing that, with this label in either language."""
    wanted = fold(typed)
    fields = {(setting.model, setting.key): setting.shape.label for setting in settings}
    fit = {field for field in fields if fold(field[1]) == wanted} or {
        field
        for field, label in fields.items()
        for said in (say(label, language) for language in LANGUAGES)
        if wanted in (fold(said), fold(said.partition(",")[0]))  # a unit may follow a comma
    }
    return [setting for setting in settings if (setting.model, setting.key) in fit]


def _fitting(settings: list[Setting], owners: str) -> list[Setting]:
    """Those that fit with the fewest owners left out: `Rat.count` is not that of his weapon."""
    typed = _dotted(owners)
    fit = [setting for setting in settings if _leads(typed, setting.owners)]
    depth = min((len(setting.owners) for setting in fit), default=0)
    return [setting for setting in fit if len(setting.owners) == depth]


def _dotted(names: str) -> str:
    """Names, each closed by a dot. A name may hold dots of its own."""
    return "".join(f"{fold(part)}." for part in names.split(".") if part.strip())


def _leads(typed: str, owners: tuple[Name, ...]) -> bool:
    """Whether `typed` names some of these owners, in order."""
    return not typed or any(
        typed.startswith(spelling) and _leads(typed[len(spelling) :], owners[place + 1 :])
        for place, owner in enumerate(owners)
        for text in owner.spellings()
        for spelling in {_dotted(text), _dotted(text.partition("#")[0])}
    )


def _shortened(setting: Setting, keyed: list[Setting]) -> Setting:
    namesakes = [other for other in keyed if other.key == setting.key]
    unnamed = setting.path[0] == "options"
    for start in reversed(range(len(setting.owners) + unnamed)):
        short = replace(setting, owners=setting.owners[start:])
        if len(_fitting(namesakes, short.name.rpartition(".")[0])) == 1:
            return short
    return setting


def _unknown(every: list[Setting], owners: str, key: str) -> Text:
    names = list(dict.fromkeys(owner for setting in every for owner in setting.owners))
    spellings = [text for name in names for text in name.spellings()]
    if not owners and any(name.answers_to(key) for name in names):
        owners, key = key, ""
    theirs = _fitting(every, owners)
    if not theirs:
        cause = Message("nothing in this encounter is named “{name}”", name=clipped(owners))
        return with_suggestion(cause, owners.rpartition(".")[2], spellings)
    if not owners:
        if meant := nearest(key, {setting.key for setting in every}):
            return with_suggestion(Message("unknown key “{key}”", key=clipped(key)), key, [meant])
        theirs = [
            setting for setting in every if len(setting.path) == 1 + (setting.path[0] == "options")
        ]
        return Message(
            "write NAME.KEY for a side, a fighter or a weapon, or one of: {keys}",
            keys=joined(setting.key for setting in theirs),
        )
    keys = list(dict.fromkeys(setting.key for setting in theirs))
    cause = Message("the keys of “{name}” are: {keys}", name=clipped(owners), keys=joined(keys))
    return with_suggestion(cause, key, keys)
