"""What a fighter is or has all through a fight: wards, regeneration, flight, stealth."""

import re
from dataclasses import dataclass
from functools import lru_cache

from secha.core.lineup import Json
from secha.core.messages import joined
from secha.core.review import Route
from secha.core.shapes import whole_number
from secha.hyperborea.importing.abilities import phrases
from secha.hyperborea.importing.abilities.phrases import guard, says_more, without
from secha.hyperborea.importing.draft import Draft
from secha.hyperborea.importing.movement import in_feet
from secha.hyperborea.importing.weapons import is_melee, thirds

_LISTS = ("wards", "powers", "weapons")
_BY_MAGIC = [{"against": ["weapons"], "unless": u} for u in (["magic"], ["silver", "magic"])]
_GOES_ON = re.compile(r" ?(?:[,:(](?! ?(?:in|at|on|under|near|в|на|под) )|(?:and|but|и|а|но)\b)")
_LIMITED = re.compile(
    r"\x1f(?: ?\(\w+(?: \w+)?\)| (?:to|on) (?:its|their|the) |, (?:котор|\w+[юя]щ)\w+)"
)
"""`Immune to fire (mundane)`, `surprises on 1-4 (marsh)`, `к заклинаниям, которые…`."""


@dataclass(frozen=True)
class Traits:
    """What one sentence gives."""

    gifts: tuple[tuple[Json, bool], ...]
    """Keys of a fighter, and whether their numbers are only the usual ones."""
    rest: str
    """Its other words, from the first that gave something."""
    doubtful: bool

    def stated(self) -> list[Json]:
        """Those with numbers of their own, as one table if there are any."""
        merged: Json = {}
        for keys in (keys for keys, usual in self.gifts if not usual):
            merged |= {
                k: merged[k] + v if k in merged and isinstance(v, list) else v
                for k, v in keys.items()
            }
        return [merged] if merged else []


@lru_cache(maxsize=4096)
def traits_in(sentence: str, title: str, short: bool) -> Traits:
    text, gifts, open_ = phrases.folded(sentence), [], False
    spans: list[tuple[int, int]] = []
    for row in phrases.rows("traits"):
        under = (
            phrases.compiled(f"(?:{row.get('title')})\\w*").search(title)
            if row.get("title")
            else None
        )
        if (row.get("bare") and not short) or (row.get("title") and not under):
            continue
        for found in row.matches(text):
            if not phrases.overlaps(found, spans):
                caught = (phrases.caught_by(under) if under else {}) | phrases.caught_by(found)
                gifts.append((phrases.filled(row.get("gives"), caught), bool(row.get("usual"))))
                spans.append(found.span())
                open_ = open_ or bool(row.get("open"))
    if not spans:
        return Traits((), text, False)
    left = phrases.taken(text, spans)
    first = min(start for start, _ in spans)
    before, rest = (without(guard("neutral"), part) for part in (left[:first], left[first:]))
    doubtful = any(guard(name).search(before) for name in ("hedge", "elsewhere", "of_others"))
    if not open_:
        runs_on = (part for part in rest.split("\x1f") if not _GOES_ON.match(part))
        doubtful |= bool(_LIMITED.search(rest))
        doubtful |= bool(guard("hedge").search(rest)) or any(map(says_more, runs_on))
    # To resist a charm is not to take half damage from it.
    wards = (ward for keys, _ in gifts for ward in keys.get("wards", ()) if "takes" in ward)
    doubtful |= any(guard("painless").fullmatch(harm) for w in wards for harm in w["against"])
    if short and any(usual for _, usual in gifts):
        doubtful |= says_more(before.rpartition(",")[2]) or bool(re.search(r"\d", rest))
    return Traits(tuple(gifts), (before.rpartition(",")[0] if short else "") + rest, doubtful)


def give(draft: Draft, keys: Json, usual: bool, source: str) -> None:
    """What he has already is kept."""
    if "swim" in keys or "throws" in keys:
        _give_reach(draft, keys, source)
        return
    if "fly" in keys:
        keys = {"fly": in_feet(draft, str(keys["fly"])) if not usual else keys["fly"]}
    if keys.get("ta") == "level":
        keys = {"ta": draft.entry.get("ta") or whole_number(draft.entry.get("hd", "")) or 1}
    if "weapons" in keys and any("ranges" in w for w in draft.entry.get("weapons", ())):
        return
    keys = {key: list(map(_tidied, v)) if key in _LISTS else v for key, v in keys.items()}
    if usual and any(key in draft.entry for key in keys if key not in _LISTS):
        return
    if not (became := draft.described(keys)):  # a chance of 200%
        draft.note(source)
        return
    route: Route = ()
    for key, value in keys.items():
        if key in _LISTS:
            for item in value:
                held = draft.entry.get(key, [])
                # `Immune to mundane weapons; harmed by silver or magic` is one ward.
                if item in _BY_MAGIC and (twin := next((w for w in held if w in _BY_MAGIC), None)):
                    twin["unless"] = max(twin["unless"], item["unless"], key=len)
                    item = twin
                route = (key, held.index(item)) if item in held else draft.add(key, item)
        elif key == "not_regenerated":
            draft.entry[key] = list(dict.fromkeys([*draft.entry.get(key, ()), *value]))
        else:
            draft.entry.setdefault(key, value)
    draft.grant(source, became, route, usual)


def _tidied(item: Json) -> Json:
    """A ward is not against what gets past it."""
    if "against" not in item:
        return dict(item)
    against = [item["against"]] if isinstance(item["against"], str) else item["against"]
    return item | {
        "against": [harm for harm in against if harm not in item.get("unless", ())] or against
    }


def _give_reach(draft: Draft, keys: Json, source: str) -> None:
    thrown = [w for w in draft.entry.get("weapons", ()) if not is_melee(w)]
    if "throws" in keys and thrown:
        thrown[0]["ranges"] = thirds(keys["throws"])
        draft.settled(thrown[0]["name"], "ranges")
        draft.read(
            source, joined([thrown[0]["name"], "/".join(map(str, thrown[0]["ranges"]))], ": ")
        )
    elif "throws" in keys:
        draft.note(source)
    elif draft.entry.get("mv") == 0:
        draft.put(mv=in_feet(draft, keys["swim"]))
        draft.assume(f"MV {draft.entry['mv']}", source)
    else:
        draft.lore(source)
