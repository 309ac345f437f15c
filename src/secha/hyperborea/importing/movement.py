"""Movement, as each dialect gives it, in our feet a round."""

import re

from secha.hyperborea.importing.dialects import OURS, dialect_of
from secha.hyperborea.importing.draft import Draft

_FEET = r"(?:'|-?ft\b\.?|feet\b|фт\b\.?|фут\w*)"
_RATE = (
    rf"(?<![\d.])(?P<rate>\d{{1,7}})(?:[.,]0+)?(?![\d]|[.,]\d|(?!ft|фт|фу)[^\W\d]) ?"
    rf"(?:(?P<inches>\"|”|'')|(?P<feet>{_FEET}))?"
    rf"(?: ?\((?P<second>\d{{1,6}}) ?{_FEET}?\))?"
)
_ANY = re.compile(_RATE, re.I)
_FLYING = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"\b(?:fly|fl|flight|flying|пол[её]т\w*|летая)[:. ]{{0,2}}{_RATE}",
        rf"{_RATE} ?\(?(?:when )?(?:flying|fly\b|в пол[её]те|пол[её]т|лета[юя])",
        rf'^\d+" ?/ ?{_RATE}',
        rf"^{_RATE} ?,? ?always flying",
    )
]
_ELSEWHERE = re.compile(
    r"\((?:AA|MC):? ?\w{1,3}\)|(?:hopp|lop|hover)ing|underwater|in trees|в паутине|лета\w+"
    r"|swim\w*|sw|climb\w*|burrow\w*|glid\w*|(?:in )?(?:webs?|water|human form)|unarmou?red"
    r"|(?:пла|лаза|ры|копа)\w+|в воде|fly\w*|fl|flight|when|в|пол[её]т\w*|always|see below",
    re.I,
)
_MOST_INCHES = 48


def read_movement(draft: Draft, text: str) -> None:
    """One who only flies or swims has that rate."""
    source, text = f"MV {text}", re.sub(r"^\((\d+'?)\)$", r"\1", text)
    rates = [(feet(draft, found), found) for found in _ANY.finditer(text[:500])]
    walks = bool(rates) and rates[0][1].start() == 0
    if moving := [rate for rate in rates if rate[0]] if not walks or not rates[0][0] else rates:
        speed, found = moving[0]
        plain = found is rates[0][1] and walks and speed == int(found["rate"])
        (draft.read(source, f"MV {speed}") if plain else draft.assume(f"MV {speed}", source))
        draft.put(mv=speed)
    elif walks:
        draft.put(mv=0)
    if flying := next(filter(None, (way.search(text[:500]) for way in _FLYING)), None):
        # One line has one scale: a walk that is for a round says so of the flight too.
        walk, first = rates[0]
        same = walks and first["feet"] and not first["second"] and 0 < walk == int(first["rate"])
        written = same and flying["feet"] and not flying["second"]
        speed = int(flying["rate"]) if written else feet(draft, flying)
        stated = str(speed) in (flying["rate"], flying["second"])
        draft.fly(speed, source, stated)
    words = _ELSEWHERE.sub("", _ANY.sub("", text))
    if re.search(r"\w", words) and text.lower() not in ("n/a", "nil", "none", "нет"):
        draft.note(source)
    elif len(rates) > 1 + bool(flying):
        draft.lore(source)


def in_feet(draft: Draft, text: str) -> int:
    found = _ANY.search(text)
    return feet(draft, found) if found else 0


def feet(draft: Draft, found: re.Match[str]) -> int:
    dialect, rate = dialect_of(draft.reading), int(found["rate"])
    if found["second"] and not dialect.turning and abs(rate - 3 * int(found["second"])) < 3:
        return int(found["second"])
    bare = not found["feet"] and rate <= _MOST_INCHES
    insisted = draft.reading.dialect == OURS and not draft.reading.dialect_guessed
    odd = rate % 3 == 0 and (rate % 5 or (draft.reading.dialect == "ascending" and rate == 15))
    if found["inches"] or (bare and (dialect.inches or (odd and not insisted))):
        return round(rate * 10 / 3)
    by_turn = dialect.by_turn_from is not None and rate >= dialect.by_turn_from
    return round(rate / 3) if by_turn and not found["second"] else rate
