"""From a short phrase, such as `attack rat 2 knife`, to one of a fighter's actions.

A phrase names any of an action's parts, in any order. What it leaves out goes by the suggestion.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain

from secha.core.actions import NOBODY, PLAINLY, Action
from secha.core.errors import SechaError, clipped
from secha.core.fight import REMOVED
from secha.core.messages import Message, Text, joined, say
from secha.core.names import LANGUAGES, Name
from secha.session.typed.words import (
    FILLERS,
    AmbiguousError,
    Words,
    ambiguous,
    fit,
    not_understood,
    number_of,
)
from secha.table.asked import AskedChoice, IllegalError, why_not
from secha.text.hordes import kind_of

VERB, STYLE, ITEM, TARGET, AMOUNT = range(5)
_LONGEST = 16
"""Words in a phrase."""
_MOST_REASONS = 3
_HORDE = 30
_FILLERS = FILLERS | {"use", "применить", "использовать"}
"""Any item may be used, whatever its own verb."""


@dataclass(frozen=True)
class _Reading:
    misfit: int
    named: frozenset[int]
    """The parts of the action that the words stand for."""


def resolve(asked: AskedChoice, typed: Words, among: Iterable[Action] | None = None) -> Action:
    """Raises `MalformedError`, `AmbiguousError` or `IllegalError`."""
    readings = matching(asked, typed, among)
    if not readings:
        raise _unmatched(asked, typed)
    legal = [action for action in readings if asked.objection(action) is None]
    if not legal:
        raise _illegal(asked, list(readings))
    named = readings[legal[0]].named
    if len(legal) > 1:
        legal = [action for action in legal if STYLE in named or action.style is PLAINLY] or legal
        _check_sure(asked, typed, legal, named)
    return asked.nearest_to_suggestion(legal)


def resolve_each(group: list[AskedChoice], typed: Words) -> Iterator[Action | SechaError]:
    """Each one's action, or why he has none. In a horde, the words are read once for a sheet."""
    firsts: dict[int, tuple[AskedChoice, Action | SechaError, dict[Action, _Reading]]] = {}
    for asked in group:
        entry = asked.fight.lineup.members[asked.who].entry
        if len(group) > _HORDE and entry in firsts:
            yield _following(asked, *firsts[entry])
        else:
            firsts[entry] = (asked, _outcome(asked, typed), matching(asked, typed))
            yield firsts[entry][1]


def _outcome(asked: AskedChoice, typed: Words) -> Action | SechaError:
    try:
        return resolve(asked, typed)
    except SechaError as fault:
        return fault


def _following(
    asked: AskedChoice,
    first: AskedChoice,
    outcome: Action | SechaError,
    fitting: dict[Action, _Reading],
) -> Action | SechaError:
    if isinstance(outcome, AmbiguousError):
        return outcome
    examples = chain([outcome] if isinstance(outcome, Action) else [], fitting)
    if first.as_own(asked.suggestion) in fitting and asked.suggestion.style is PLAINLY:
        return asked.suggestion
    legal = (own for own in map(asked.as_own, examples) if asked.objection(own) is None)
    return next(legal, None) or IllegalError(Message("that is not among the options"), asked.name)


def matching(
    asked: AskedChoice, typed: Words, among: Iterable[Action] | None = None
) -> dict[Action, _Reading]:
    """The actions, legal or not, that the words fit best."""
    typed = tuple(word for word in typed if word != ",")
    if len(typed) > _LONGEST:
        return {}
    fits = cache(lambda start, stop, spellings: fit(typed[start:stop], spellings))
    readings = {}
    for action in _tried(asked, typed) if among is None else among:
        found = _readings(typed, 0, dict(_parts(asked, action)), fits)
        if reading := min(found, key=_rank, default=None):
            readings[action] = reading
    best = min(map(_rank, readings.values()), default=None)
    return {action: reading for action, reading in readings.items() if _rank(reading) == best}


def vocabulary(asked: AskedChoice, actions: Iterable[Action]) -> dict[Words, int]:
    """Each part's spellings, and which part it is."""
    return {spellings: part for action in actions for part, spellings in _parts(asked, action)}


def _tried(asked: AskedChoice, typed: Words) -> Iterator[Action]:
    yield from asked.options
    for amount in filter(None, map(number_of, typed)):
        yield from (*asked.with_amount(amount), *asked.with_amount(-amount))


def _rank(reading: _Reading) -> tuple[int, bool]:
    return reading.misfit, VERB not in reading.named


def _parts(asked: AskedChoice, action: Action) -> Iterator[tuple[int, Words]]:
    words = asked.rules.words
    for part, name in ((VERB, action.verb.name), (STYLE, action.style.name)):
        if name in words:
            yield part, words[name].typed
    if item := asked.rules.item_name(action, asked.fight):
        yield ITEM, tuple(item.spellings())
    if action.target != NOBODY:
        oneself = ("self", "himself", "себя", "себе") if action.target == action.actor else ()
        yield TARGET, (*asked.fight.lineup.name(action.target).spellings(), *oneself)
    if action.verb.name in asked.rules.free_amounts:
        # As the menu words it (`15 ft back`), read either way; or by its sign.
        told = [say(asked.describe(action), language) for language in LANGUAGES]
        backward = (" ".join(reversed(text.split())) for text in told)
        yield AMOUNT, (f"{action.amount:+d}", *told, *backward)
    elif action.amount:
        yield AMOUNT, (str(action.amount),)


def _readings(
    typed: Words, start: int, parts: dict[int, Words], fits: Callable[[int, int, Words], int | None]
) -> Iterator[_Reading]:
    """Each way to share the words from `start` out among the parts."""
    if start == len(typed):
        yield _Reading(0, frozenset())
        return
    if typed[start] in _FILLERS and len(typed) > 1:
        yield from _readings(typed, start + 1, parts, fits)
    for part, spellings in parts.items():
        for stop in range(start + 1, len(typed) + 1):
            misfit = fits(start, stop, spellings)
            if misfit is None:
                break
            others = {other: words for other, words in parts.items() if other != part}
            for rest in _readings(typed, stop, others, fits):
                yield _Reading(rest.misfit + misfit, rest.named | {part})


def _check_sure(
    asked: AskedChoice, typed: Words, legal: list[Action], named: frozenset[int]
) -> None:
    """What was named must be one thing. A weapon may be left to us, but not a spell or a remedy."""
    rules, fight = asked.rules, asked.fight
    meanings: dict[int, Callable[[Action], object]] = {
        VERB: lambda action: action.verb,
        STYLE: lambda action: action.style,
        AMOUNT: lambda action: action.amount,
        ITEM: lambda action: rules.item_name(action, fight),
        TARGET: lambda a: kind_of(Name("") if a.target == NOBODY else fight.lineup.name(a.target)),
    }
    usual = asked.nearest_to_suggestion(legal)
    if usual != asked.suggestion and not rules.chances(usual, fight):
        named |= {VERB, ITEM}
    for part in sorted(named & meanings.keys()):
        samples = {meanings[part](action): action for action in reversed(legal)}
        if len(samples) > 1 and not (part == VERB and _same_word(asked, typed, legal)):
            described = (asked.describe(action) for action in reversed(samples.values()))
            raise ambiguous(" ".join(typed), described)


def _same_word(asked: AskedChoice, typed: Words, legal: list[Action]) -> bool:
    """Whether the verbs share a spelling that was typed: one `attack` for a blow and a shot."""
    shared = set.intersection(*({*asked.rules.words[a.verb.name].typed} for a in legal))
    return any(fit((word,), shared) is not None for word in typed)


def _illegal(asked: AskedChoice, forbidden: list[Action]) -> IllegalError:
    forbidden = [action for action in forbidden if action.style is PLAINLY] or forbidden
    reasons: dict[str, Text] = {}
    for action in forbidden:
        if objection := asked.objection(action):
            words = (asked.describe(action), why_not(asked.rules, objection))
            reasons.setdefault(objection.reason, joined(words, " — "))
    listed = joined(list(reasons.values())[:_MOST_REASONS], "\n  ")
    return IllegalError(Message("{name} may not:\n  {reasons}", name=asked.name, reasons=listed))


def _unmatched(asked: AskedChoice, typed: Words) -> SechaError:
    members = enumerate(asked.fight.lineup.members)
    names = (member.name.spellings() for who, member in members if asked.fight.fate(who) != REMOVED)
    verbs = (word.typed for word in asked.rules.words.values())
    known = [s for group in (*vocabulary(asked, asked.options), *names, *verbs) for s in group]
    for word in typed:
        if word not in _FILLERS and word != "," and fit((word,), known) is None:
            return not_understood(word, known).at(asked.name)
    text = clipped(" ".join(typed))
    cause = Message("“{text}” is not among the options; “options” lists them", text=text)
    return IllegalError(cause, asked.name)
