"""Secha: a referee for tabletop fights."""

__version__ = "0.1.0"


def is_compiled() -> bool:
    """Whether the engine is the compiled one. Both builds give the same results for a seed."""
    from secha.core import fight

    return not fight.__file__.endswith(".py")
