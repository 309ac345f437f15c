"""The user's own catalogue: files of ready fighters and items, laid over a rule set's."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from secha.core.catalogue import LISTING_KEYS, Catalogue, spellings
from secha.core.errors import SechaError
from secha.core.home import home_folder
from secha.core.lineup import Json, without
from secha.core.messages import Message, Text, joined
from secha.core.names import fold
from secha.core.protocol import RuleSet
from secha.core.schema import Label, Model, Reading
from secha.formats.atomic import write_whole
from secha.formats.checking import FORMAT, inside, one_of, placed, rules_of, validate, value_of
from secha.formats.declension import is_form_of
from secha.formats.encodings import read_as
from secha.formats.files import check_size, read_file, text_of
from secha.formats.syntax import parse_toml

_KEPT = "imported.toml"


class _Listing(Model):
    aliases: list[Label] = []
    origin: Label = "user"


class _Unparsed(Catalogue):
    """A rule set's catalogue, parsed on first use: a file of whole tables never needs it."""

    def __init__(self, rules: RuleSet) -> None:
        self._rules = rules

    def __getattr__(self, name: str) -> object:
        return getattr(self._rules.catalogue, name)

    def find(self, section: str, typed: str) -> Json | None:
        return self._rules.catalogue.find(section, typed)


class _WithOwn(Catalogue):
    """A rule set lists its entries' plurals and cases as aliases, but a user need not."""

    def require(self, section: str, typed: str) -> Json:
        if self.find(section, typed) is None:
            names = (name for entry in self.sections.get(section, ()) for name in spellings(entry))
            meant = [name for name in names if is_form_of(typed, name)]
            if meant and all(self.find(section, n) == self.find(section, meant[0]) for n in meant):
                typed = meant[0]
        return super().require(section, typed)


def catalogue_folder(rules: RuleSet) -> Path:
    """Every `.toml` file here is part of the user's catalogue. It may not exist yet."""
    return home_folder() / "catalogue" / rules.name


def catalogue_of(
    rules: RuleSet, files: Iterable[Path] = (), warnings: list[Text] | None = None, own: bool = True
) -> Catalogue:
    """The rule set's catalogue, then the user's `own` entries, then those of `files`.

    Entries from files have the `origin` "user", unless they state another.
    """
    doubts = [] if warnings is None else warnings
    own_files = sorted(catalogue_folder(rules).glob("[!.]*.toml")) if own else []
    with read_as(None):  # an encoding that is stated is that of the files named
        texts = [_text(file, doubts) for file in own_files]
    texts += (_text(file, doubts) for file in files)
    return _extended(rules, tuple(texts)) if texts else _Unparsed(rules)


def _text(file: Path, warnings: list[Text]) -> tuple[str, str]:
    doubts: list[Text] = []
    with placed(str(file)):
        text = text_of(read_file(file), doubts)
    warnings += (joined([str(file), doubt], ": ") for doubt in doubts)
    return str(file), text


@lru_cache(maxsize=4)
def _extended(rules: RuleSet, texts: tuple[tuple[str, str], ...]) -> Catalogue:
    reading = Reading(_WithOwn(rules.catalogue.sections))
    for source, text in texts:
        with placed(source):
            data = parse_toml(text)
        with placed(source, data, text):
            read_sections(rules, data, reading)
    return reading.catalogue


def read_sections(rules: RuleSet, data: Json, reading: Reading) -> list[Json]:
    """Check a catalogue file's tables, add them to the reading's own, and give the fighters."""
    if (named := rules_of({"rules": rules.name} | {fold(k): v for k, v in data.items()})) != rules:
        with inside("rules"):
            raise other_rules(named, rules)
    for key in data:
        with inside(key):
            one_of(key, [*rules.sections, "rules", "format", "name"])
    fighters = []
    for section in sorted(rules.sections, key="fighters".__eq__):  # they may carry the rest
        entries = value_of(data, section) or []
        for index, given in enumerate(entries if isinstance(entries, list) else [entries]):
            with inside(section, index):
                listing = {}
                if isinstance(given, dict):
                    listing = {k: v for k, v in given.items() if fold(k) in LISTING_KEYS}
                    given = without(given, *listing)
                entry = validate(rules.sections[section], given, reading).dumped()
                listed = validate(_Listing, listing, reading).model_dump()
            reading.catalogue.add(section, rules.sections[section].one_of(entry) | listed)
            if section == "fighters":
                fighters.append(entry)
    return fighters


def other_rules(found: RuleSet, wanted: RuleSet) -> SechaError:
    return SechaError(
        Message("this is for {found}, not {wanted}", found=found.title, wanted=wanted.title)
    )


def add_to_catalogue(
    rules: RuleSet, entries: Iterable[Json], warnings: list[Text], section: str = "fighters"
) -> Path:
    """Keep checked entries in the user's catalogue, replacing those of the same name."""
    known = catalogue_of(rules).extended({})  # a damaged file is refused here, not overwritten
    data, kept = _kept(rules, warnings, section)
    for entry in entries:
        if known.find(section, entry["name"]):
            warnings.append(
                Message("{name} takes the place of a catalogue entry", name=entry["name"])
            )
        known.add(section, entry)
        kept[fold(entry["name"])] = rules.sections[section].one_of(entry)
    return _keep(rules, data, kept, section)


def kept_names(rules: RuleSet) -> set[str]:
    """Of the fighters that `add_to_catalogue` has kept, folded."""
    return set(_kept(rules, [])[1])


def remove_from_catalogue(rules: RuleSet, name: str) -> None:
    """Take back one that was kept. An entry that he had hidden shows again."""
    data, kept = _kept(rules, [])
    kept.pop(fold(name), None)
    _keep(rules, data, kept)


def _kept(rules: RuleSet, warnings: list[Text], section: str = "fighters") -> tuple[Json, Json]:
    """The tables of the file that we write, and a section's entries by their folded names."""
    file = catalogue_folder(rules) / _KEPT
    data: Json = {"format": FORMAT, "rules": rules.name}
    if file.exists():
        with read_as(None):
            data = {fold(k): v for k, v in parse_toml(_text(file, warnings)[1]).items()}
    listed = data.get(section, [])
    return data, {
        fold(str(value_of(entry, "name") or entry)): entry
        for entry in (listed if isinstance(listed, list) else [listed])
    }


def _keep(rules: RuleSet, data: Json, entries: Json, section: str = "fighters") -> Path:
    from secha.formats.writing import encounter_toml

    file = catalogue_folder(rules) / _KEPT
    text = encounter_toml(data | {section: list(entries.values())})
    with placed(str(file)):
        check_size(text.encode())
    write_whole(file, text.encode(), replace=True)
    return file


def check_fighter(rules: RuleSet, given: Json | str, reading: Reading | None = None) -> Json:
    """One fighter entry, from a table, a catalogue name or a line of notation.

    To learn what was assumed, pass `Reading(catalogue_of(rules))` and read its `warnings`.
    """
    return check_entry(rules, "fighters", given, reading)


def check_entry(
    rules: RuleSet, section: str, given: Json | str, reading: Reading | None = None
) -> Json:
    with placed("", given):
        reading = reading or Reading(catalogue_of(rules))
        return validate(rules.sections[section], given, reading).dumped()
