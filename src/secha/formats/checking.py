"""Checking data against a rule set's models, with one message for its first fault."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError

from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.lineup import Json
from secha.core.messages import Message, Plural, Text, joined
from secha.core.names import fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set, rule_set_names
from secha.core.schema import EncounterFile, Model, Reading, SideEntry, UnknownKeyError, inner_model
from secha.formats.files import line_named
from secha.formats.syntax import Route, line_of

FORMAT = 1
"""Of encounter and catalogue files."""

_Checked = TypeVar("_Checked", bound=Model)
_KEY = re.compile(r"(?!(?:int|str|bool|float)$)[a-z_][a-z0-9_]*")
_KINDS = {
    "int": Message("a whole number"),
    "float": Message("a number"),
    "string": Message("text in quotes"),
    "bool": Message("true or false"),
    "list": Message("a list in [brackets]"),
    "tuple": Message("a list in [brackets]"),
    "dict": Message("a table of keys"),
    "model": Message("a table of keys"),
}
_BOUNDS: dict[str, Callable[[Any], Text]] = {
    "ge": lambda bound: Message("must be at least {limit}", limit=bound),
    "gt": lambda bound: Message("must be more than {limit}", limit=bound),
    "le": lambda bound: Message("must be at most {limit}", limit=bound),
    "lt": lambda bound: Message("must be less than {limit}", limit=bound),
}


class DataError(SechaError):
    """A fault at a known route into the data; `placed` puts that into words."""

    route: Route = ()


def fault_at(route: Route, cause: Text) -> DataError:
    error = DataError(cause)
    error.route = route
    return error


def _whole_cause(error: SechaError) -> Text:
    return error.message if error.place else error.cause


@contextmanager
def inside(*route: str | int) -> Iterator[None]:
    """Faults raised here lie under this route."""
    try:
        yield
    except DataError as error:
        raise fault_at(route + error.route, error.cause) from None
    except SechaError as error:
        raise fault_at(route, _whole_cause(error)) from None


@contextmanager
def placed(source: Text, data: object = None, toml: str = "") -> Iterator[None]:
    """Faults raised here name their source, their line if `toml` is given, and their place."""
    try:
        yield
    except DataError as error:
        line = line_of(error.route, toml)
        place = joined([source, line_named(line) if line else "", *_words(error.route, data)])
        raise SechaError(error.cause, place) from None
    except SechaError as error:
        raise error.at(source) from None


def _words(route: Route, data: object) -> list[Text]:
    """`("sides", 1, "fighters", 0, "hp")` as: side “Foes”, fighter “Rat”, hp."""
    words: list[Text] = []
    for before, step in zip(("", *route), route, strict=False):
        if isinstance(step, str):
            data = value_of(data, step)
            words.append(clipped(step))
            continue
        items = data if isinstance(data, list) else [data]
        if before == "foes" and isinstance(items[0] if items else None, str):
            data = {"fighters": items}  # one side, given as its fighters alone
            words.pop()
            continue
        data = items[step] if step < len(items) else None
        name = data if isinstance(data, str) else value_of(data, "name") or value_of(data, "like")
        which = Message("“{name}”", name=clipped(name, 40)) if isinstance(name, str) else step + 1
        words[-1:] = [_item(str(before), which)]
    return words


def _item(key: str, which: Text) -> Text:
    return {
        "sides": Message("side {which}", which=which),
        "scenes": Message("scene {which}", which=which),
        "foes": Message("side {which}", which=which),
        "fighters": Message("fighter {which}", which=which),
        "weapons": Message("weapon {which}", which=which),
    }.get(key, joined([key, which], " "))


def value_of(table: object, key: str) -> Any:
    """A key's value in any letter case, if this is a table and has it."""
    items = table.items() if isinstance(table, dict) else ()
    return next((value for name, value in items if fold(str(name)) == fold(key)), None)


def rules_of(data: Json) -> RuleSet:
    """The rule set that a file names, provided that its format is one we know."""
    version, name = value_of(data, "format"), value_of(data, "rules")
    if version is not None and str(version) != str(FORMAT):
        newer = type(version) is int and version > FORMAT
        cause = Message("this file is for a newer Secha; update it to read the file")
        raise fault_at(("format",), cause if newer else _not_among(version, [str(FORMAT)]))
    if not isinstance(name, str):
        lines = joined((f'rules = "{name}"' for name in rule_set_names()), " | ")
        raise SechaError(Message("the file must begin by naming its rules: {lines}", lines=lines))
    with inside("rules"):
        return rule_set(name.strip().lower())


def one_of(typed: str, known: list[str]) -> str:
    """The known word that was typed, in any letter case."""
    for word in known:
        if fold(word) == fold(typed):
            return word
    raise SechaError(_not_among(typed, known))


def validate(model: type[_Checked], given: object, reading: Reading) -> _Checked:
    """Raises `DataError`, so call it under `placed`."""
    _build(model)
    reading.faults = 0
    try:
        return model.model_validate(given, context=reading)
    except ValidationError as error:
        raise _first_fault(error.errors(include_url=False), model) from None


@cache
def _build(model: type[Model]) -> None:
    """Inner models first: left to itself, pydantic builds them anew for each one around them."""
    for key in model.model_fields:
        if inner := inner_model(model, key):
            _build(inner)
    model.model_rebuild()


def _first_fault(errors: list[Any], model: type[Model]) -> DataError:
    route = _route(errors[0])
    # Each member of a union complains; the one of the right type has the most to say.
    rivals = [error for error in errors if _route(error)[: len(route)] == route]
    telling = next((e for e in rivals if _route(e) != route or not _kind(e)), None)
    if telling is None:
        kinds = joined(dict.fromkeys(_kind(error) for error in rivals), " / ")
        given = _shown(errors[0]["input"])
        return fault_at(route, Message("must be {kind}, not {given}", kind=kinds, given=given))
    route = _route(telling)
    own = telling.get("ctx", {}).get("error")
    if isinstance(own, UnknownKeyError):
        key = str(own.place)
        return fault_at((*route, key), _gone_astray(key, model) or own.cause)
    if isinstance(own, SechaError):
        if isinstance(own.place, str) and _KEY.fullmatch(own.place):
            return fault_at((*route, own.place), own.cause)
        return fault_at(route, _whole_cause(own))
    if telling["type"] == "missing" and isinstance(route[-1], str):
        return fault_at(route[:-1], Message("the key “{key}” is missing", key=route[-1]))
    return fault_at(route, _cause(telling))


def _gone_astray(key: str, model: type[Model]) -> Text | None:
    """Where a key belongs, if it is a good one in another table of an encounter."""
    if not issubclass(model, EncounterFile):
        return None
    side = inner_model(model, "sides") or SideEntry
    homes = [
        (model, Message("at the top of the file")),
        (inner_model(model, "options"), Message("under [options]")),
        (side, Message("on a side")),
        (inner_model(side, "fighters"), Message("on a fighter")),
    ]
    places = [place for table, place in homes if table and key in table.model_fields]
    return misplaced(key, joined(places, " / ")) if places else None


def misplaced(key: str, home: Text) -> Text:
    return Message("unknown key “{key}” here; it goes {place}", key=key, place=home)


def _route(error: Mapping[str, Any]) -> Route:
    """Pydantic's location, without the names that it gives to the members of a union."""
    return tuple(step for step in error["loc"] if isinstance(step, int) or _KEY.fullmatch(step))


def _kind(error: Mapping[str, Any]) -> Text:
    kind, _, fault = error["type"].partition("_")
    return _KINDS.get(kind, "") if fault.endswith("type") else ""


def _cause(error: Mapping[str, Any]) -> Text:
    context, given = error.get("ctx", {}), error["input"]
    for bound, cause in _BOUNDS.items():
        if bound in context:
            return Message("{cause}, not {given}", cause=cause(context[bound]), given=_shown(given))
    if "expected" in context:
        return _not_among(given, re.split(", | or ", context["expected"].replace("'", "")))
    if error["type"] == "string_too_long":
        return Plural(
            "can be at most {n} letter", "can be at most {n} letters", context["max_length"]
        )
    if "max_length" in context:
        return Plural("takes at most {n} item", "takes at most {n} items", context["max_length"])
    if "min_length" in context:
        return Plural("needs at least {n} item", "needs at least {n} items", context["min_length"])
    return Message("cannot be {given}", given=_shown(given))


def _not_among(given: object, known: list[str]) -> Text:
    cause = Message("{given} is not one of: {known}", given=_shown(given), known=joined(known))
    return with_suggestion(cause, given, known) if isinstance(given, str) else cause


def _shown(value: object) -> Text:
    if isinstance(value, str):
        return Message("“{name}”", name=clipped(value))
    if isinstance(value, list | dict):
        return _KINDS["list" if isinstance(value, list) else "dict"]
    if isinstance(value, int) and abs(value) > 10**60:
        return "…"  # too long for `str`
    return clipped(value).lower()
