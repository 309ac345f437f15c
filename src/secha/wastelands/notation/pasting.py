"""Finding the fighters of a paste: each on a line, above his gear, or wrapped by a page."""

import re

from secha.core.catalogue import Catalogue
from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.core.schema import Reading, one_line
from secha.text.pasted import unhyphenated, without_tags
from secha.wastelands.notation.lexicon import is_armour
from secha.wastelands.notation.phrases import Phrase, read_phrase, split_line

_NUMBERS = r"\d ?([:/]) ?\d{1,12} ?\1 ?\d|\| ?\d"
_LIST_MARK = r"^(?:> ?)*(?:(?:[-*•–—]|\d{1,3}[.)]) )?"
_ITALICS = r"(?<![\w*])([*_])(?=[^\W\d])([^*_]{1,200})(?<! )\1(?![\w*])"
_GEAR_LABEL = (
    r"(?:^|(?<=[,;] ))(?:weapons?|armou?r|gear|remedies|оружие|броня|снаряжение|снадобья): "
    r"(?!\d)"
)


def is_notation(text: str) -> bool:
    """A stat block has such numbers here and there; here most lines have them."""
    lines = [line for _, line in _lines(text) if not _is_heading(line)]
    marked = [line for line in lines if re.search(_NUMBERS, line)]
    return 2 * len(marked) >= len(lines) > 0 and not re.search(r"\b(AC|HD)\b", text)


def fighter_lines(text: str, reading: Reading) -> list[tuple[int, str]]:
    """Each fighter on one line, with the number of the line where he begins."""
    catalogue = reading.catalogue
    fighters: list[tuple[int, list[str]]] = []
    for number, line in _lines(text):
        parts = fighters[-1][1] if fighters else []
        if _is_heading(line) and not catalogue.find("fighters", line[:-1]):
            reading.warnings.append(Message("{part} was left out", part=line[:-1]))
        elif parts and _is_wrapped(parts[-1], line, catalogue):
            parts[-1] += f" {line}"
        elif parts and _begins_with_gear(line, _is_listing(parts[0]), catalogue):
            parts.append(line)
        else:
            fighters.append((number, [line.removesuffix(":")]))
    return [(number, ", ".join(parts)) for number, parts in fighters]


def _lines(text: str) -> list[tuple[int, str]]:
    """Without markup, and without those that begin with `#`. What is in quotes is a name."""
    parts = re.split(r'((?<!=)"[^"\n]*"(?![]>]))', text)
    parts[::2] = (_unmarked(part) for part in parts[::2])
    lines = (re.sub(_LIST_MARK, "", one_line(line)) for line in "".join(parts).splitlines())
    bare = (re.sub(rf'("[^"]*")|{_GEAR_LABEL}', r"\1", line, flags=re.I) for line in lines)
    return [(number, line) for number, line in enumerate(bare, 1) if line and line[0] != "#"]


def _unmarked(text: str) -> str:
    return re.sub(_ITALICS, r"\2", unhyphenated(without_tags(text)))


def _is_heading(line: str) -> bool:
    return re.fullmatch(r"[^\d,;]{1,80}:", line) is not None


def _is_listing(line: str) -> bool:
    """Whether a fighter's line leaves his gear to the lines below."""
    return line.endswith((",", ";")) or not re.search("[,;]", line)


def _is_wrapped(above: str, line: str, catalogue: Catalogue) -> bool:
    """Whether the line above broke off inside an item: before its numbers, or amid its name."""
    last, head = _phrase(above[-300:], -1), _phrase(line, 0)
    if last is None or head is None or above.endswith((",", ";")):
        return False
    if not head.name:
        return not head.marks.keys() & last.marks.keys()
    if last.marks or not line[0].islower() or _is_fighter(head, catalogue):
        return False
    unknown = not _is_item(last.name, catalogue) and last.text != above
    return unknown or _is_item(f"{last.name} {head.name}", catalogue)


def _begins_with_gear(line: str, listing: bool, catalogue: Catalogue) -> bool:
    """Under a whole fighter, it must be known as gear: `Wolf 2/8/12` only lacks a track."""
    head = _phrase(line, 0)
    if head is None or _is_fighter(head, catalogue):
        return False
    known = _is_item(head.name, catalogue)
    worn = "bar" in head.marks and (is_armour(head.name) or not head.name)
    return worn or (known or "damage" in head.marks if listing else known and bool(head.marks))


def _is_fighter(head: Phrase, catalogue: Catalogue) -> bool:
    return "wounds" in head.marks or catalogue.find("fighters", head.name) is not None


def _is_item(name: str, catalogue: Catalogue) -> bool:
    return any(catalogue.find(section, name) for section in ("weapons", "armours", "remedies"))


def _phrase(line: str, which: int) -> Phrase | None:
    try:
        return read_phrase((split_line(line) or [""])[which])
    except SechaError:
        return None
