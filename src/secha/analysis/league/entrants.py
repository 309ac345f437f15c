"""Reading who takes part in a league, and setting two of them against each other."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from secha.analysis.design.settings import settings_of
from secha.analysis.design.variants import Change, variant
from secha.core.encounter import Encounter
from secha.core.errors import SechaError, clipped
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text
from secha.core.names import Name, fold
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set, rule_sets
from secha.formats.catalogues import catalogue_of
from secha.formats.encounters import check_encounter, load_encounter
from secha.formats.quick import quick_encounter

MOST_ENTRANTS = 100
_SIDES = (Name("First", ru="Первый"), Name("Second", ru="Второй"))
_COMMA = re.compile(r",(?![^(]*\))")  # not within brackets


class Kind(NamedTuple):
    section: str
    """Of the catalogue."""
    key: str | None
    """Of the fighter who bears it."""
    title: Text
    typed: tuple[str, ...]


KINDS = (
    Kind("weapons", "weapons", Sense("league", "Weapons"), ("weapons", "weapon", "оружие")),
    Kind(
        "armours",
        "armour",
        Sense("league", "Armour"),
        ("armours", "armour", "armors", "armor", "броня", "доспехи"),
    ),
    Kind("fighters", None, Sense("league", "Fighters"), ("fighters", "бойцы")),
)


class Entrant(NamedTuple):
    name: Name
    fighters: list[Json]
    warnings: tuple[Text, ...] = ()


@dataclass(frozen=True)
class Field:
    kind: Kind
    entrants: list[Entrant]
    ground: Encounter
    """What every match shares: its options and tactics, and the bearer on each side."""

    @property
    def bearer(self) -> Json:
        entry: Json = self.ground.data["sides"][0]["fighters"][0]
        return entry

    def match(self, first: Entrant, second: Entrant) -> Encounter:
        seated = zip(self.ground.data["sides"], (first, second), strict=True)
        sides = [side | {"fighters": entrant.fighters} for side, entrant in seated]
        return replace(self.ground, data=self.ground.data | {"sides": sides})


def kinds_of(rules: RuleSet) -> list[Kind]:
    return [kind for kind in KINDS if kind.section in rules.sections]


def read_field(words: Sequence[str], rules: str | None, bearer: str | None, files: bool) -> Field:
    """A kind, then entries; or either alone. The first reading that takes them all is the one."""
    words = [word.strip() for word in words if word.strip()]
    if not words:
        raise SechaError(Message("name weapons, armours or fighters, or list the entries"))
    named = [kind for kind in KINDS if fold(words[0]) in kind.typed]
    faults: list[tuple[int, SechaError]] = []
    for candidate in [rule_set(rules)] if rules else rule_sets():
        for kind in (kind for kind in kinds_of(candidate) if kind in (named or KINDS)):
            entrants: list[Entrant] = []
            try:
                ground = _ground(candidate, bearer, files)
                for read in _readers(ground, kind, words[len(named) :], files):
                    entrants += read()
            except SechaError as error:
                faults.append((len(entrants), error))
            else:
                return Field(kind, _checked(entrants), ground)
    if not faults:
        raise SechaError(Message("these rules have none of that kind"), clipped(words[0]))
    raise max(faults, key=lambda fault: fault[0])[1]


def _ground(rules: RuleSet, bearer: str | None, files: bool) -> Encounter:
    if bearer:
        fighters = quick_encounter([bearer] * 2, rules.name, files=files).data["sides"][0][
            "fighters"
        ]
    elif rules.sparring_partner:
        fighters = [rules.sparring_partner]
    else:
        fighters = [entry["name"] for entry in rules.catalogue.sections.get("fighters", [])[:1]]
    if not fighters and rules.examples:
        example = load_encounter(next(iter(rules.examples.values())))
        fighters = example.data["sides"][0]["fighters"][:1]
    if len(fighters) != 1:
        raise SechaError(Message("name one fighter"), "--bearer")
    sides = [name.to_json() | {"fighters": list(fighters)} for name in _SIDES]
    return check_encounter({"rules": rules.name, "sides": sides})


def _readers(
    ground: Encounter, kind: Kind, typed: Sequence[str], files: bool
) -> list[Callable[[], list[Entrant]]]:
    catalogue = catalogue_of(ground.rules, [], [])
    if kind.key:
        typed = [part.strip() for word in typed for part in _COMMA.split(word) if part.strip()]
    alone = len(typed) == 1
    listed = (entry["name"] for entry in catalogue.sections.get(kind.section, []))
    typed = typed or list(dict.fromkeys(listed))
    _check_size(len(typed))
    if not kind.key:
        return [partial(_fighters, ground.rules, text, alone, files) for text in typed]
    path = ("sides", 0, "fighters", 0, kind.key)
    setting = next((one for one in settings_of(ground) if one.path == path), None)

    def borne(text: str) -> list[Entrant]:
        if setting is None:
            raise SechaError(Message("these rules have none of that kind"), kind.section)
        try:
            armed = variant(ground, [Change(setting, text)])
        except SechaError as error:
            raise SechaError(error.cause, clipped(text)) from None
        known = catalogue.find(kind.section, text)
        name = Name.of(known) if known else Name(text)
        return [Entrant(name, armed.data["sides"][0]["fighters"], armed.warnings)]

    return [partial(borne, text) for text in typed]


def _fighters(rules: RuleSet, text: str, alone: bool, files: bool) -> list[Entrant]:
    """A file or a roster that is given alone is the list."""
    read = quick_encounter([text, text], rules.name, files=files)
    side = read.data["sides"][0]
    if alone:
        return [Entrant(Name.of(entry), [entry], read.warnings) for entry in side["fighters"]]
    return [Entrant(Name.of(side), side["fighters"], read.warnings)]


def _check_size(count: int) -> None:
    if count > MOST_ENTRANTS:
        raise SechaError(Message("a league takes at most {limit} entries", limit=MOST_ENTRANTS))


def _checked(entrants: list[Entrant]) -> list[Entrant]:
    """Namesakes are `Rat` and `Rat #2`."""
    _check_size(len(entrants))
    if len(entrants) < 2:
        raise SechaError(Message("a league needs at least two entries"))
    seen: Counter[str] = Counter()
    for number, entrant in enumerate(entrants):
        name = entrant.name
        seen[name.text] += 1
        if (nth := seen[name.text]) > 1:
            marked = (f"{text} #{nth}" for text in (name.text, name.shown("en"), name.shown("ru")))
            entrants[number] = entrant._replace(name=Name(*marked))
    return entrants
