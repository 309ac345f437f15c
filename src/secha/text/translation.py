"""Saying a `Text` in English or Russian, from the gettext catalogues of every package."""

import gettext
import io
import locale
import os
import re
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from secha.core.dice import Dice
from secha.core.messages import Joined, Message, Number, Percent, Plural, Sense, Text
from secha.core.names import LANGUAGES, Name
from secha.core.registry import loaded_rule_sets

_PACKAGE = Path(__file__).parent.parent
_CHOSEN: ContextVar[str | None] = ContextVar("language", default=None)
# Control and direction codes in users' text would command a terminal or reorder a line.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def default_language() -> str:
    """From `SECHA_LANG`, then the locale; English if neither names a language of ours."""
    if (asked := os.environ.get("SECHA_LANG", "").lower()[:2]) in LANGUAGES:
        return asked
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    return (
        "ru"
        if (next(filter(None, settings), None) or _system_locale())[:2].lower() == "ru"
        else "en"
    )


def _system_locale() -> str:
    try:
        return locale.getlocale()[0] or ""  # Windows sets no variable, and says "Russian_Russia"
    except ValueError:
        return ""


def current_language() -> str:
    return _CHOSEN.get() or default_language()


def use_language(language: str | None) -> None:
    """Set the language of `say` for this thread or task."""
    _CHOSEN.set(language)


def say(text: Text, language: str | None = None) -> str:
    """Plain text, free of control codes. A page or a markup must still escape it."""
    return _CONTROLS.sub("\ufffd", _say(text, language or current_language()))


def _say(text: Text, language: str) -> str:
    match text:
        case str():
            return text
        case Message():
            values = {name: _say(value, language) for name, value in text.values.items()}
            return _template(text, language).format_map(values)
        case Name():
            return text.shown(language)
        case Joined():
            return text.separator.join(filter(None, (_say(part, language) for part in text.parts)))
        case Dice():
            return _dice(text, language)
        case Number():
            return _decimal(text.value, text.digits, language)
        case Percent():
            return _percent(text, language)
        case _:
            return str(text)


def _dice(dice: Dice, language: str) -> str:
    """A lone die drops its count, as the originals write it: `d20`, but `1d6+1`."""
    text = re.sub(r"^1(d\d+)$", r"\1", str(dice).replace("!", ""))
    return text.replace("d", "д") if language == "ru" else text


def _decimal(value: float, digits: int, language: str) -> str:
    text = f"{value:z.{digits}f}"
    return text.replace(".", ",") if language == "ru" else text


def _percent(percent: Percent, language: str) -> str:
    points, least = 100 * percent.chance, 10.0**-percent.digits
    noise = 1e-9
    if noise < points < least / 2:
        return f"<{_decimal(least, percent.digits, language)}%"
    if noise < 100 - points <= least / 2:
        return f">{_decimal(100 - least, percent.digits, language)}%"
    return f"{_decimal(points, percent.digits, language)}%"


def _template(message: Message, language: str) -> str:
    translations = _translations(language, tuple(rules.folder for rules in loaded_rule_sets()))
    if isinstance(message, Plural):
        return translations.ngettext(message.template, message.plural, abs(message.n))
    if isinstance(message, Sense):
        return translations.pgettext(message.context, message.template)
    return translations.gettext(message.template) if message.template else ""


@cache
def _translations(language: str, rule_folders: tuple[Path, ...]) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    if language != "en":
        folders = [*sorted(_PACKAGE.iterdir()), *rule_folders]
        files = (
            file for folder in folders for file in sorted(folder.glob(f"locale/{language}/*.po"))
        )
        for file in dict.fromkeys(files):
            chain.add_fallback(gettext.GNUTranslations(io.BytesIO(_compiled(file))))
    return chain


@cache
def _compiled(source: Path) -> bytes:
    """A build compiles each catalogue; a checkout has only the sources."""
    if (built := source.with_suffix(".mo")).exists():
        return built.read_bytes()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with source.open("rb") as file:
        write_mo(compiled, read_po(file, locale=source.parent.name))
    return compiled.getvalue()
