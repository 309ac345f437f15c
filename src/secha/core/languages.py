"""The user's language, and the gettext catalogues of every package."""

import gettext
import io
import locale
import os
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from secha.core.names import LANGUAGES

_FOLDERS = sorted(Path(__file__).parent.parent.iterdir())
_CHOSEN: ContextVar[str | None] = ContextVar("language", default=None)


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


def decimal(value: float, digits: int, language: str) -> str:
    text = f"{value:z.{digits}f}"
    return text.replace(".", ",") if language == "ru" else text


def use_catalogues_of(folder: Path) -> None:
    """Also look in the `locale/` of this folder, which is a rule set's."""
    _FOLDERS.append(folder)
    translations.cache_clear()


@cache
def translations(language: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    if language != "en":
        files = (
            file for folder in _FOLDERS for file in sorted(folder.glob(f"locale/{language}/*.po"))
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
