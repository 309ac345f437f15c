"""An effect as a game master types it: `2d6 fire save avoidance half`, or `fireball ca 7`."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from secha.core.catalogue import Catalogue, spellings
from secha.core.errors import SechaError, clipped, with_suggestion
from secha.core.expressions import dice_between
from secha.core.lineup import Json, only, without
from secha.core.messages import Message, Sense, joined, say
from secha.core.names import LANGUAGES, NAME_KEYS
from secha.core.views import Word
from secha.hyperborea.files.effects import CONDITIONS, Effect
from secha.hyperborea.files.vocabulary import HARMS, label, ours, words_in
from secha.hyperborea.wording.words import BONUS_WORDS, CONDITION_WORDS, SAVES_TYPED

_SECTIONS = ("powers", "spells", "potions")
_LONGEST = 300
_AT_CA = re.compile(r"(.+?),? (?:(?:at )?ca|са|level|уровень) ?([0-9]{1,2})", re.I)
_DICE = r"(?:[0-9]+-[0-9]+|[0-9]*[dдк][0-9]+(?:[-+][0-9]*[dдк]?[0-9]+)*|[0-9]+)"
_ROUNDS = r"(?:rounds?|раунд\w*)"
_LASTING = frozenset(("condition", "own_condition", "bonus", "ongoing"))
_JOINING = ("and", "or", "of", "damage", "и", "или", "от", "урон", "урона")


def _one_of(words: Mapping[str, Word]) -> str:
    typed = (re.escape(_plain(spelling)) for word in words.values() for spelling in word.typed)
    return "|".join(sorted(typed, key=len, reverse=True))


def _plain(text: str) -> str:
    return text.lower().replace("ё", "е").replace("−", "-").replace("–", "-")


def _key_of(words: Mapping[str, Word], typed: str) -> str:
    return next(key for key, word in words.items() if typed in map(_plain, word.typed))


def _dice(typed: str) -> str:
    span = re.fullmatch("([0-9]+)-([0-9]+)", typed)
    return str(dice_between(int(span[1]), int(span[2]))) if span else typed


def _save(kind: str | None, bonus: str | None) -> Json:
    save = {"save": _key_of(SAVES_TYPED, kind) if kind else ""}
    return save | ({"save_modifier": int(bonus)} if bonus else {})


_CONDITIONS = {name: CONDITION_WORDS[name] for name in CONDITIONS}
_BONUS = rf"([-+][0-9]{{1,3}}) ({_one_of(BONUS_WORDS)})"
_EACH_ROUND = r"(?:(?:each|every|per|a|/) round|(?:в|за|каждый|/) раунд)"
_PHRASES: dict[str, Callable[..., Json]] = {
    rf"({_DICE})(?: damage| урона?)? {_EACH_ROUND}": lambda d: {"ongoing": _dice(d)},
    rf"(?:heals?|healing|лечение|лечит) ({_DICE})": lambda d: {"healing": _dice(d)},
    rf"(?:for|на) ({_DICE})(?: {_ROUNDS})?": lambda d: {"duration": _dice(d)},
    rf"({_DICE}) {_ROUNDS}": lambda d: {"duration": _dice(d)},
    _BONUS: lambda n, what: {"bonus": {_key_of(BONUS_WORDS, what): int(n)}},
    r"(?:save|спас\w*)(?:(?: vs\.?| against| от| на| против)?"
    rf" ({_one_of(SAVES_TYPED)}))?(?: ([-+][0-9]{{1,2}}))?": _save,
    r"(?:for |на )?(?:half|halves|половин\w+|пополам)": lambda: {"on_save": "halves"},
    r"(?:for )?(?:none|negates|отменяет)": lambda: {"on_save": "negates"},
    r"(?:or die|или смерть)": lambda: {"condition": "dead"},
    rf"({_one_of(_CONDITIONS)})": lambda word: {"condition": _key_of(_CONDITIONS, word)},
    rf"({_DICE})(?: damage| урона?)?": lambda d: {"damage": _dice(d)},
}


def read_effect(given: str | Json, catalogue: Catalogue) -> Json:
    """The table of a power, still to be checked. A form gives one that lacks only its name."""
    if isinstance(given, dict):
        return _name_for(given) | given if "name" not in given else given
    text = " ".join(given.split())[: _LONGEST + 1]
    if spell := _spell(text, catalogue):
        return spell
    name, _, words = map(str.strip, text.rpartition(":"))
    try:
        table = _spell(words, catalogue) or _sensible(_from_words(words, catalogue), words)
    except SechaError:
        if not (table := _varied_spell(words, catalogue)):
            raise
    if name:
        return without(table, *NAME_KEYS) | {"name": name}
    return table if "name" in table else _name_for(table) | table


def _spell(text: str, catalogue: Catalogue) -> Json:
    at_ca = _AT_CA.fullmatch(text)
    for section in _SECTIONS:
        if entry := catalogue.find(section, at_ca[1] if at_ca else text):
            return _as_cast(entry, section, int(at_ca[2]) if at_ca else None)
    return {}


def _varied_spell(text: str, catalogue: Catalogue) -> Json:
    """`fireball 6d6`, `web for 2`; but `web 2` could mean anything."""
    for gap in reversed(list(re.finditer(",? ", text))):
        name, rest = text[: gap.start()], text[gap.end() :]
        if not (rest.isdigit() or _kind_named(_plain(name))) and (spell := _spell(name, catalogue)):
            own = _from_words(rest, catalogue, spell.get("save", ""))
            stale = ("damage_per_ca", "ca_per_dart") if "damage" in own else ()
            return without(spell, *stale) | own
    return {}


def _sensible(table: Json, text: str) -> Json:
    """Nothing that was typed may go unused."""
    if not (lasts := table.keys() & _LASTING) and not table.keys() & {"damage", "healing"}:
        cause = Message("“{text}” does nothing; add damage or a condition", text=clipped(text))
        raise SechaError(cause)
    if "duration" in table and not lasts:
        raise SechaError(
            Message("nothing in it lasts; for harm that goes on, write 1d6 each round")
        )
    return table


def _as_cast(entry: Json, section: str, ca: int | None) -> Json:
    """Its effect alone. Unless told, a spell is cast at the least CA that has it."""
    table = only(entry, *NAME_KEYS, "volley", "ca", *Effect.known_keys()) | {"by_hand": True}
    if section == "spells":
        table["kind"] = [*words_in(entry.get("kind")), "sorcery"]
        table.setdefault("ca", 2 * entry.get("level", 1) - 1)
    return table if ca is None else table | {"ca": ca}


def _from_words(text: str, catalogue: Catalogue, usual_save: str = "") -> Json:
    table: dict[str, Any] = {}
    if own := re.search(r'["“«]([^"”»]+)["”»]', text):
        table["own_condition"], text = own[1], text.replace(own[0], " ")
    rest = " ".join(re.sub("[,;]", " ", _plain(text)).replace("/", " / ").split())
    rest = re.sub(r"(?<=[0-9]) ([-+]) (?=[0-9dдк])", r"\1", rest)
    # `1d6 fire each round`
    rest = re.sub(rf"({_DICE}) (\w+) ({_EACH_ROUND})", r"\1 \3 \2", rest)
    while rest:
        if table.keys() & _LASTING and "duration" not in table and re.fullmatch(_DICE, rest):
            table["duration"] = _timer(rest, "damage" in table)
            break
        if found := _phrase_in(rest):
            _add(table, found[1], found[0])
            rest = rest.removeprefix(found[0])
            continue
        word, _, rest = rest.partition(" ")
        if kind := _kind_named(word):
            table.setdefault("kind", []).append(kind)
        elif word not in _JOINING:
            raise _not_understood(text if not table else word, catalogue)
    if table.keys() & {"save", "on_save"}:
        table["save"] = table.get("save") or usual_save or "avoidance"
    return table


def _timer(last: str, has_damage: bool) -> str:
    """`stunned 2` is for two rounds, as with `set`; but `prone 1d6` may well be damage."""
    if not (last.isdigit() or has_damage):
        raise SechaError(Message("write “{dice} damage” or “{dice} rounds”", dice=last))
    return _dice(last)


def _phrase_in(text: str) -> tuple[str, Json] | None:
    """The one that it begins with, and the keys that it stands for."""
    for pattern, read in _PHRASES.items():
        if found := re.match(rf"(?:{pattern})(?: |$)", text):
            return found[0], read(*found.groups())
    return None


def _add(table: Json, keys: Json, typed: str) -> None:
    for key, value in keys.items():
        if key in table and key != "bonus":
            raise SechaError(
                Message("“{text}” says a second time what was said", text=typed.strip())
            )
        table[key] = table.get(key, {}) | value if key == "bonus" else value


def _kind_named(word: str) -> str | None:
    """In Russian it comes declined: `2д6 огнём`, `урон от яда`."""
    stem = re.sub("(ом|ем|ой|ей|[аяы])$", "", word)
    tried = (word, stem, f"{stem}а", f"{stem}я", f"{stem[:-1]}о{stem[-1:]}ь")
    return next((kind for kind in map(ours, tried) if kind in HARMS), None)


def _not_understood(typed: str, catalogue: Catalogue) -> SechaError:
    entries = (entry for key in _SECTIONS for entry in catalogue.sections.get(key, ()))
    known = [*HARMS, *_CONDITIONS, *(name for entry in entries for name in spellings(entry))]
    cause = Message("“{text}” is not understood", text=clipped(typed.strip()))
    how = Message("Name a spell, or write like this: 2d6 fire save avoidance half prone for 2")
    return SechaError(joined([with_suggestion(cause, typed.strip(), known), how], "\n  "))


def _name_for(table: Json) -> Json:
    """Players read it, so it holds no figures."""
    kinds = [*map(label, words_in(table.get("kind"))), Sense("h-form", "effect")]
    word = table.get("own_condition") or kinds[0]
    en, ru = (say(word, language) for language in LANGUAGES)
    return {"name": en.capitalize(), "name_ru": ru.capitalize()}
