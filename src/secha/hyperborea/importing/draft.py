"""A fighter on his way in, with a record of what became of each phrase of his source."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import ValidationError

from secha.core.errors import clipped
from secha.core.lineup import Json, only
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name, fold
from secha.core.review import Finding, Reviewed, Route, Summary, Verdict
from secha.core.schema import Reading
from secha.hyperborea.files.fighters import FighterTable
from secha.hyperborea.files.vocabulary import label
from secha.hyperborea.wording.abilities import abilities

_A_NAME = re.compile(r"(?!see )[^\W\d][\w'/-]{0,19}(?: [\w'/()-]{1,15}){0,4}", re.I)
_ROOT = 6
"""Letters, which `regeneration` shares with `regenerates`."""
_KEPT = Sense("review", "a note, with no effect")
_LEFT_OUT = Sense("review", "left out")


@dataclass(frozen=True, eq=False)
class Attack:
    """The claws of `claws/bite`, and their places in that weapon's routine."""

    name: str
    weapon: Json
    places: tuple[int, ...]


@dataclass(frozen=True)
class Ability:
    """Words that may tell of a power."""

    text: str
    attacks: tuple[Attack, ...] = ()
    """Those that it was written beside."""
    prose: bool = False
    """It is from a description, where a power may be mentioned without being his."""
    save: str = ""
    """The kind of save that its source gives apart from the words."""
    special: bool = False
    """It is listed as special, and so is taken to bear on a fight."""
    told: bool = False
    """Only traits are read from it, as from the words of Secha's own cards."""


class Draft:
    def __init__(self, name: str, reading: Reading) -> None:
        self.entry: Json = {"name": name}
        self.reading = reading
        self.attacks: list[Attack] = []
        self.abilities: list[Ability] = []
        self._findings: dict[Finding, None] = {}
        self._spells: dict[str, Json] = {}
        self._notes: dict[str, None] = {}
        self._lore: dict[str, None] = {}
        self._left_out: list[str] = []

    def put(self, **keys: object) -> None:
        """Set those of the keys that have a value."""
        self.entry |= {key: value for key, value in keys.items() if value not in (None, [], {})}

    def add(self, key: str, item: object) -> tuple[str, int]:
        """Lengthen one of his lists, and give the route to the new item."""
        self.entry.setdefault(key, []).append(item)
        return key, len(self.entry[key]) - 1

    def arm(self, weapon: Json, source: str) -> None:
        self.read(source, _weapon_line(weapon), self.add("weapons", weapon))

    def fly(self, speed: int, source: str, stated: bool = True) -> None:
        self.put(fly=speed)
        verdict = Verdict.READ if stated else Verdict.ASSUMED
        became = Message("flies at {speed}", speed=speed)
        self._findings[Finding(verdict, source, became, ("fly",))] = None

    def read(self, source: str, became: Text, route: Route = ()) -> None:
        self._findings[Finding(Verdict.READ, source, became, route)] = None

    def assume(self, what: Text, source: str = "", route: Route = ()) -> None:
        self._findings[Finding(Verdict.ASSUMED, source, what, route)] = None

    def described(self, keys: Json) -> Text:
        """These keys of his, in the words of a card. Nothing if they are past the limits."""
        scale = only(self.entry, "hd", "fa", "ca", "level")
        if keys.keys() & {"regenerates_after", "not_regenerated"}:
            scale["regenerates"] = self.entry.get("regenerates", 0)
        try:
            table = FighterTable.model_validate({"name": "-", "hp": 1} | scale | keys)
        except ValidationError:
            return ""
        told = [ability.text for ability in abilities(table.dumped())]
        bare = [weapon for weapon in keys.get("weapons", ()) if "riders" not in weapon]
        return joined([*told, *map(_weapon_line, bare)], " • ")

    def grant(self, source: str, became: Text, route: Route, usual: bool) -> None:
        """An ability, whose numbers are the `usual` ones where its words gave none."""
        if usual:
            self.assume(Message("with the usual numbers, {what}", what=became), source, route)
        else:
            self.read(source, became, route)

    def assume_creature(self, kind: str, source: str) -> None:
        """H33."""
        self.put(**{"undead": True} if kind == "undead" else {"creature": kind})
        self.assume(Message("the kind “{kind}”", kind=label(kind)), source)

    def settled(self, weapon: str, what: str) -> None:
        """Take back what was assumed of a weapon's ranges, once the source has told them."""
        self._findings = {
            found: None
            for found in self._findings
            if found.source != weapon or what not in getattr(found.became, "values", ())
        }

    def note(self, text: str) -> None:
        """Keep what may bear on a fight but was not understood, for the game master to see."""
        if text := _tidy(text):
            self._notes[text] = None
            self._findings[Finding(Verdict.UNREAD, text, _KEPT)] = None

    def has_numbers_for(self, power: str) -> bool:
        """Whether a note on this power gives numbers, which the usual ones would belie."""
        root = power.lower()[: max(_ROOT, len(power) - 3)]
        return any(root in note.lower() and re.search(r"\d", note) for note in self._notes)

    def lore(self, text: str) -> None:
        """Keep what cannot change a fight."""
        if text := _tidy(text):
            self._lore[text] = None
            self._findings[Finding(Verdict.IDLE, text, _KEPT)] = None

    def leave_out(self, text: str) -> None:
        if text := _tidy(text):
            self._left_out.append(text)
            self._findings[Finding(Verdict.IDLE, text, _LEFT_OUT)] = None

    def add_spell(self, name: str, uses: int | None, source: str = "") -> None:
        """One that the catalogue lacks can still be cast, and the game master applies it (H42)."""
        name, source = _tidy(name), _tidy(source or name)
        spell = self.reading.catalogue.find("spells", name)
        if not spell and not _A_NAME.fullmatch(name):
            self.note(source)
            return
        counted = {} if uses is None else {"uses": uses}
        entry: Json = (spell or {"name": name, "by_hand": True}) | counted
        if (twin := self._spells.setdefault(fold(entry["name"]), entry)) is not entry:
            twin |= {"uses": twin.get("uses", 1) + (uses or 1)}
            return
        route = self.add("spells", entry)
        if spell:
            self.read(source, joined([Name.of(spell), f"×{uses}" if uses else ""], " "), route)
        else:
            self.assume(
                Message("that the game master applies “{spell}”", spell=name), source, route
            )

    def finished(self) -> Json:
        """The entry. Its warnings go to the reading."""
        name = clipped(self.entry["name"])

        def warn(warning: Message) -> None:
            self.reading.warnings.append(Summary((warning,)))

        if assumed := [f.became for f in self._findings if f.verdict == Verdict.ASSUMED]:
            what: Text = joined(dict.fromkeys(assumed), "; ")
            warn(Message("{name}: assumed {what}", name=name, what=what))
        if self._notes:
            what = _quoted(self._notes)
            warn(Message("{name}: kept only as notes: {what}", name=name, what=what))
        if self._left_out:
            warn(Message("{name}: left out: {what}", name=name, what=_quoted(self._left_out)))
        self.put(notes=list(self._notes), lore=list(self._lore))
        return Reviewed(self.entry, _gathered(self._findings))


def _gathered(findings: Iterable[Finding]) -> list[Finding]:
    """The numbers that were not given share a row, and so do those that were taken as written."""
    silent, plain, others = [], [], []
    for found in findings:
        if found.verdict == Verdict.ASSUMED and not found.source:
            silent.append(found.became)
        elif isinstance(found.became, str) and found.became.lower() == found.source.lower():
            plain.append(found)
        else:
            others.append(found)
    sources, numbers = ", ".join(f.source for f in plain), joined(f.became for f in plain)
    return [
        *[Finding(Verdict.READ, sources, numbers)] * bool(plain),
        *others,
        *[Finding(Verdict.ASSUMED, "", joined(silent, "; "))] * bool(silent),
    ]


def _weapon_line(weapon: Json) -> Text:
    """`short bow: 3/2, +1, 1d6, 50/100/150`."""
    bonus = f"{weapon['to_hit']:+}" if weapon.get("to_hit") else ""
    reach = "/".join(map(str, weapon.get("ranges", ())))
    return joined([Name.of(weapon), joined([weapon["rate"], bonus, weapon["damage"], reach])], ": ")


def _tidy(text: str) -> str:
    return " ".join(text.split()) if any(map(str.isalnum, text)) else ""


def _quoted(texts: Iterable[str]) -> Text:
    return joined(Message("“{name}”", name=clipped(text)) for text in texts)
