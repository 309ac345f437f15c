"""The grammar of a stat block's attacks, and of its damage.

    list    = { ["or" | "," | "/" | "and"] item }
    item    = [rate | amount] { name | dice | mark } { bracket | mark } { "+" rider }
    bracket = "(" list ")" | "[" list "]"
    mark    = "×2" | "[+1]" | "WC 4" | "30/60/90" | "see below"

It takes any text and never backtracks over a bracket, so its time is linear. What an item means
is for `strikes` to say: `1 bite` is a count among attacks, and a damage among damages.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pyparsing as pp

from secha.hyperborea.importing.weapons import thirds

_DEEPEST = 3
_DIE = r"\d{0,12}[dдк]\d{1,12}"
_END = r"(?![^\W_xх])"
_SCORE = "str(?:ength)?|dex(?:terity)?|con(?:stitution)?"
_LOSS = rf"(?:(?:points? |pts? )?(?:of )?(?:{_SCORE})|levels?|уров\w*|очк\w*|сил\w*)\b"
_PER = r"/ ?(?:round|rd|rnd|touch|hit|day|turn|attack|hd|level|раунд|день|ход)\b"
_DAILY = r"(?:/ ?|per |в )(?:day|turn|день|ход)\b"
# In `1d4 + 1 point of ST` and `2d6 + 2d8 hug`, the sum stops before the plus.
_MORE = (
    rf"(?: ?[-+] ?(?:{_DIE}(?![\d]| ?[^\W\d]|(?: ?[-+] ?\d+)? ?{_PER})|\d{{1,12}}"
    rf"(?![\ddдк]| ?{_LOSS}| ?{_PER}|-\d))|[-+] ?{_DIE}(?= (?:or|или)\b))"
)
_DICE = rf"{_DIE}{_MORE}{{0,9}}{_END}"
_NUMBERS = rf"\d{{1,12}}(?:(?: ?- ?| to | (?:or|или) (?=\d+ ?[×x] ))\d{{1,12}}|{_MORE}{{0,9}})"
_AMOUNT = rf"(?:{_DICE}|{_NUMBERS}(?:{_END}|(?=hp|хп)))(?!'| ?(?:ft|%|{_LOSS}|{_DAILY}))"
_OR = r"(?:or|или|либо)\b|;"
_AND = r"(?:and|и)\b|[,/&]"
_PLUS = r"(?:plus|плюс)\b|\+"
_BONUS = r"[-+](?:\d{1,4}(?![\ddдк])| \d{1,4}(?! ?\w))"
_IDLE = (
    r"(?:, ?)?(?:special, )?(?:(?:see|as given) (?:below|above|text)|см\.? ниже)"
    r"|(?:each|hp|хп|(?:points? )?(?:of )?damage|points?(?! of| str)|"
    r"dmg|урона|оз|каждый|каждая|по)(?![\w-])"
)


@dataclass(frozen=True)
class Item:
    text: str
    alternative: bool = False
    """It follows an `or`."""
    rate: str = ""
    amount: str = ""
    """The number, range or dice that it begins with."""
    name: str = ""
    dice: str = ""
    """Those that follow its name."""
    times: int = 0
    stated: tuple[tuple[str, Any], ...] = ()
    """Keys of a weapon."""
    remarks: tuple[str, ...] = ()
    brackets: tuple["Bracket", ...] = ()
    riders: tuple[str, ...] = ()


class Bracket(NamedTuple):
    text: str
    items: tuple[Item, ...]


class _Token(NamedTuple):
    kind: str
    value: Any
    start: int = 0
    end: int = 0


@lru_cache(maxsize=4096)
def parse(text: str, rates: bool) -> tuple[Item, ...]:
    """With `rates`, a `3/2` that begins an item is its rate, and not two damages."""
    return tuple(token.value for token in _list(_DEEPEST, rates, True).parse_string(text))


def _token(
    kind: str, pattern: str, value: Callable[[re.Match[str]], Any] = lambda found: found[0]
) -> pp.ParserElement:
    def made(tokens: pp.ParseResults) -> list[_Token]:
        found = tokens[0]
        return [_Token(kind, value(found), *found.span())]

    token: pp.ParserElement = pp.Regex(pattern, re.IGNORECASE, as_match=True)
    return token.add_parse_action(made)


def _to_hit(found: re.Match[str]) -> tuple[int, str]:
    """With the whole of `[+1 melee, +2 thrown]` as a remark."""
    return int((found[1] or found[3]).replace(" ", "")), found[0] * bool((found[2] or "").strip())


@cache
def _marks() -> pp.ParserElement:
    bonus = r"\[ ?([-+] ?\d{1,9})(?: ?to hit)?([ ,/][^][]{0,80})?\]|,? ?([-+]\d{1,9}) to hit"
    three = r"(?:, ?|range |(?<=[^\W\d] ))([1-9]\d{0,5}[05])/(\d{2,7})/(\d{2,7})(?: ?ft\.?)?"
    farthest = r",? ?(?:(\d{1,6})(?:'| ft\.?) range|(?:range|дальность):? (\d{1,6})(?![\d/])'?)"
    times = r"\( ?[×xх] ?(\d{1,2}) ?\)|[×xх] ?(\d{1,2})\b"
    return pp.MatchFirst(
        [
            _token("times", times, lambda found: int(found[1] or found[2])),
            _token("to_hit", bonus, _to_hit),
            _token("wc", r",? ?WC ?(\d)\b", lambda found: int(found[1])),
            _token("ranges", three, lambda found: list(map(int, found.groups()))),
            _token("ranges", farthest, lambda found: thirds(int(found[1] or found[2]))),
            _token("idle", _IDLE),
        ]
    )


@cache
def _list(depth: int, rates: bool, outermost: bool = False) -> pp.ParserElement:
    marks = _marks()
    word = _token("name", rf"{_PER}|\d+ or \d+\b|(?!{_OR}|{_AND}|{_PLUS})[^][\s,;/&()+×]+|{_BONUS}")
    dice = _token("dice", _DICE)
    bracket: pp.ParserElement = pp.NoMatch()
    if depth:
        inner = _token("open", r"[(\[]") + _list(depth - 1, False) + pp.Opt(_token("", r"[])]"))
        bracket = inner.add_parse_action(_bracket)
    lead = _token("amount", _AMOUNT) + pp.Opt(_token("idle", r"[×xх](?![^\W\d]| ?\d)"))
    lead = pp.Opt(_token("idle", r"up to |[^\W\d]+: (?=\d{1,2} ?×)")) + lead
    if rates:
        lead = _token("rate", r"\d{1,9}(?: ?/ ?\d{1,9})+(?![dдк\d]| [^\W\d]+/)") | lead
    said = marks | dice | word
    rider = (_token("plus", _PLUS) + (said | bracket)[1, ...]).add_parse_action(_rider)
    closing = (marks | bracket | _token("name", _BONUS))[...]
    item = pp.Opt(lead) + said[...] + closing + rider[...]
    stray = r"\S" if outermost else r"[^\s)\]]"
    joiner = _token("or", _OR) | _token("", _AND)
    filled = item.add_condition(bool) | _token("", stray)
    joined = (joiner[...] + filled).add_parse_action(_item)
    items: pp.ParserElement = joined[...] + joiner[...].suppress()
    return items


def _bracket(text: str, _: int, tokens: pp.ParseResults) -> list[_Token]:
    items = tuple(token.value for token in tokens if token.kind == "item")
    start, end = tokens[0].start, tokens[-1].end
    within = text[start + 1 : end if tokens[-1].kind else end - 1].strip()
    return [_Token("bracket", Bracket(within, items), start, end)]


def _rider(text: str, _: int, tokens: pp.ParseResults) -> list[_Token]:
    start, end = tokens[0].start, tokens[-1].end
    return [_Token("rider", text[tokens[0].end : end].strip(), start, end)]


def _item(text: str, _: int, tokens: pp.ParseResults) -> list[_Token]:
    own = [token for token in tokens if token.kind not in ("", "or")]
    if not own:
        return []

    def all_of(kind: str) -> list[Any]:
        return [token.value for token in own if token.kind == kind]

    stated = [(key, value) for key in ("wc", "ranges") for value in all_of(key)]
    start, end = own[0].start, own[-1].end
    item = Item(
        text=text[start:end],
        alternative=any(token.kind == "or" for token in tokens),
        rate="".join(all_of("rate")).replace(" ", ""),
        amount="".join(all_of("amount")),
        name=" ".join(all_of("name")).replace(" /", "/"),
        dice=next(iter(all_of("dice")), ""),
        times=next(iter(all_of("times")), 0),
        stated=(*stated, *(("to_hit", bonus) for bonus, _ in all_of("to_hit"))),
        remarks=(*all_of("dice")[1:], *(remark for _, remark in all_of("to_hit") if remark)),
        brackets=tuple(all_of("bracket")),
        riders=tuple(all_of("rider")),
    )
    return [_Token("item", item, start, end)]
