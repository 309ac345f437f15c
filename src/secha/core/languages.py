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
    # Babel's `default_locale` would slow `--help` by a tenth, and knows nothing of Windows,
    # which sets no variable and says "Russian_Russia".
    settings = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    spoken = next(settings, locale.setlocale(locale.LC_CTYPE))[:2].lower()
    return spoken if spoken in LANGUAGES else "en"


def current_language() -> str:
    return _CHOSEN.get() or default_language()


def use_language(language: str | None) -> None:
    """Set the language of `say` for this thread or task."""
    _CHOSEN.set(language)


def decimal(value: float, digits: int, language: str) -> str:
    text = f"{value:z.{digits}f}"
    return text if language == "en" else text.replace(".", _decimal_mark(language))


@cache
def _decimal_mark(language: str) -> str:
    from babel.numbers import get_decimal_symbol  # its data would slow every start by a twentieth

    return get_decimal_symbol(language)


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
