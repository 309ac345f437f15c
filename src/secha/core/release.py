"""Which Secha this is."""

from pathlib import Path

from secha.core.messages import Message, Text

VERSION = "0.1.0"


def is_compiled() -> bool:
    """Whether the engine is the compiled one. Both builds give the same results for a seed."""
    from secha.core import generator

    return not generator.__file__.endswith(".py")


def why_interpreted() -> Text:
    """As the build recorded it: a cause, then any detail."""
    record = Path(__file__).with_name("interpreted.txt")
    cause, _, detail = (record.read_text("utf-8") if record.exists() else "").partition("\n")
    return {
        "": Message("it is run from its source"),
        "asked": Message("it was built with SECHA_BUILD=interpreted"),
        "headers": Message("this Python lacks its C headers (in Debian or Ubuntu, python3-dev)"),
        "compiler": Message("there was no C compiler, and none could be fetched"),
        "failed": Message("compiling failed ({detail})", detail=detail),
    }[cause]
