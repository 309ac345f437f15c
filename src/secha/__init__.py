"""Secha: a referee for tabletop fights.

    import secha
    secha.odds("beast").win

The names in `__all__` are the whole public library. They load on first use, so that a command or a
worker process pays only for what it needs.
"""

from typing import TYPE_CHECKING

from secha.core.release import VERSION, is_compiled

if TYPE_CHECKING:
    from secha.library import (
        Encounter,
        SechaError,
        Table,
        adventure,
        advise,
        balance,
        bot,
        compare,
        fight,
        import_fighters,
        league,
        load,
        odds,
        play,
        report,
        resume,
        solve,
        sweep,
    )

__version__ = VERSION
__all__ = [
    "Encounter",
    "SechaError",
    "Table",
    "adventure",
    "advise",
    "balance",
    "bot",
    "compare",
    "fight",
    "import_fighters",
    "is_compiled",
    "league",
    "load",
    "odds",
    "play",
    "report",
    "resume",
    "solve",
    "sweep",
]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'secha' has no attribute {name!r}")
        from secha import library

        return getattr(library, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
