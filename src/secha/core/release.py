"""Which Secha this is."""

VERSION = "0.1.0"


def is_compiled() -> bool:
    """Whether the engine is the compiled one. Both builds give the same results for a seed."""
    from secha.core import generator

    return not generator.__file__.endswith(".py")
