"""What some sentences claim of one power: its topics, and the details that they state."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache

from secha.core.lineup import Json
from secha.hyperborea.importing.abilities import phrases
from secha.hyperborea.importing.abilities.phrases import Row, folded, guard, says_more, without
from secha.hyperborea.importing.draft import Attack
from secha.hyperborea.importing.vocabulary import is_a, likeness

OUTCOMES = ("damage", "ongoing", "condition", "drain", "bonus")
SHAPES = ("cone", "line", "area")
LIMITS = ("uses", "pause", "ready_on")
_MOST_STRAY_NUMBERS = 3
_MOST_STRAY_WORDS = 3
_OR_ELSE = re.compile(
    r"\x1f,? (?:or|или) "
    r"(?!(?:(?:be|become|suffers?|takes?|an|additional|extra|else|\w+ly|получ\w+) )*\x1f)"
)
_NEVER_LATE = ("delay", "when", "natural", "hit")
"""After the sentence that tells what happens, these are said of something else."""


@dataclass(frozen=True)
class Sentence:
    text: str
    details: Json
    rest: str
    """The words that no row took."""

    @property
    def hedged(self) -> bool:
        return guard("hedge").search(self.rest) is not None

    @property
    def is_riddle(self) -> bool:
        """`Save or dance`, or a whole table of outcomes."""
        saves = self.details.keys() & {"save", "saves"}
        numbers = len(re.findall(r"\d+", self.rest))
        return bool(saves and _OR_ELSE.search(self.rest)) or numbers > _MOST_STRAY_NUMBERS

    def without_damage(self, own: set[str]) -> "Sentence":
        """`The bite does 1d6 and…` only repeats the attack's own damage."""
        if self.details.get("damage") not in own or guard("besides").search(folded(self.text)):
            return self
        return replace(self, details={k: v for k, v in self.details.items() if k != "damage"})


@dataclass
class Claim:
    means: Row | None
    """A breath or a gaze; None for a rider."""
    nature: Row | None
    """Poison or paralysis."""
    title: str = ""
    attacks: list[Attack] = field(default_factory=list)
    """Those that it was written beside."""
    sure: bool = False
    """It is more than a mention in a description."""
    vague: bool = False
    """More was said than was understood, so the usual outcome may not be its own."""
    details: Json = field(default_factory=dict)
    sources: list[str] = field(default_factory=list)

    @property
    def topic(self) -> Row | None:
        return self.means or self.nature

    @property
    def name(self) -> str:
        return self.topic.get("name") if self.topic else self.title or str(self.outcome)

    @property
    def source(self) -> str:
        return " … ".join(dict.fromkeys(self.sources))

    @property
    def outcome(self) -> Json:
        """As stated."""
        return _outcome(self.details)

    @property
    def innate(self) -> Json:
        """What its nature gives with no word said: paralysis holds."""
        return (self.nature and self.nature.get("gives")) or {}

    @property
    def alone(self) -> Json:
        """How it acts if it is no rider, as fear and a charm mostly are not."""
        touches = self.means or self.attacks or "hit" in self.details
        return (self.nature and not touches and self.nature.get("alone")) or {}

    def join(self, other: "Claim") -> None:
        """What was said first stands, and a second outcome is not added to it."""
        unwanted = (*OUTCOMES, "delay") if self.outcome else ()
        self.details = {k: v for k, v in other.details.items() if k not in unwanted} | self.details
        self.nature = self.nature or other.nature
        self.attacks += other.attacks
        self.sources += other.sources
        self.sure = self.sure or other.sure
        self.vague = self.vague or (other.vague and other.sure)

    def gather(self, said: list[Sentence]) -> list[Sentence] | None:
        """Take the details, and give back the sentences that say more than those.

        None if a hedge comes before the outcome, and so may govern it, or if the outcome changes
        from round to round.
        """
        if any(guard("growing").search(folded(sentence.text)) for sentence in said):
            return None
        unread = []
        for at, sentence in enumerate(said):
            known = _outcome(self.innate) | self.outcome
            settled = bool(self.outcome or (known and at))
            afar = not (self.means or self.alone) and guard("afar").search(folded(sentence.text))
            unknown = sentence.is_riddle and not (known and self.title)
            reach = self.details.get("range")
            other_reach = reach and sentence.details.get("range", reach) != reach
            governs = sentence.hedged and "natural" not in self.details  # its trigger is told
            if not settled and (governs or afar or unknown or other_reach):
                return None
            other = _outcome(sentence.details) | known != known or (
                self.outcome and sentence.is_riddle
            )
            if sentence.hedged or (settled and other):
                unread.append(sentence)
                continue
            taken = {
                k: v for k, v in sentence.details.items() if not settled or k not in _NEVER_LATE
            }
            self.details = taken | self.details
            if re.search(r"\d", sentence.rest) or (settled and not taken.keys() - {"kind"}):
                unread.append(sentence)
        return unread

    def is_plain(self, said: list[Sentence], attacks: list[Attack]) -> bool:
        """Whether it is known what the power does, or else nothing is said that could be missed."""
        words = [word for sentence in said for word in sentence.rest.split()]
        others = " ".join(
            w
            for w in words
            if not is_a("natural", w) and not any(likeness(w, a.name) for a in attacks)
        )
        if self.outcome or not says_more(others):
            return bool(self.outcome or self.topic or "save" in self.details)
        told = self.details.keys() - {"hit", "saves", "kind"}
        if "condition" in self.innate:
            return bool(told or self.title)
        stray = re.findall(r"\w+", without(guard("filler"), said[0].rest))
        self.vague = len(stray) > _MOST_STRAY_WORDS
        return bool((self.means and told) or (self.nature and "natural" in told))


def _outcome(keys: Json) -> Json:
    return {key: keys[key] for key in OUTCOMES if key in keys}


@lru_cache(maxsize=4096)
def topics_in(text: str, named: bool) -> tuple[Row | None, Row | None]:
    """The first means and the first nature. `named` text is a title, or as short as one."""
    text = folded(text)
    for save in ("{saving} {vs} {save}", "{save} {saving}"):  # which names no poison of his
        text = without(phrases.compiled(save), text)
    rows = [row for row in phrases.rows("topics") if named or not row.get("titled")]
    found = [row for row in rows if any(row.matches(text))]
    means = next((row for row in found if row.get("when")), None)
    return means, next((row for row in found if not row.get("when")), None)


@lru_cache(maxsize=4096)
def parsed(sentence: str, topic: str = "") -> Sentence:
    text = folded(sentence)
    details: Json = {}
    spans: list[tuple[int, int]] = []
    shared = [found.span() for found in guard("neutral").finditer(text)]
    for row in phrases.rows("details"):
        if row.get("topic") and not re.fullmatch(row.get("topic"), topic):
            continue
        for found in sorted(row.matches(text), key=lambda found: (found.start(), -found.end())):
            if phrases.overlaps(found, spans):
                continue
            gives = phrases.filled(row.get("gives"), phrases.caught_by(found))
            # A second outcome of one kind stays among the words that were not understood.
            if all(details.get(key, value) == value for key, value in _outcome(gives).items()):
                details = gives | details
                (shared if row.get("shares") else spans).append(found.span())
                spans += [found.span("feet")] if "feet" in found.groupdict() else []
    shared += (found.span() for row in phrases.rows("topics") for found in row.matches(text))
    return Sentence(sentence, details, phrases.taken(text, spans + shared))
