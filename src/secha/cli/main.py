"""The `secha` command."""

import pkgutil
import sys
from importlib import import_module

import typer

from secha.cli import commands
from secha.cli.output import notice
from secha.core.errors import SechaError
from secha.text.translation import use_language


def run(arguments: list[str]) -> int:
    if "--lang" in arguments:
        at = arguments.index("--lang")
        use_language(arguments[at + 1])
        del arguments[at : at + 2]
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.callback()(lambda: None)
    for module in pkgutil.iter_modules(commands.__path__):
        app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)
    try:
        return typer.main.get_command(app).main(arguments, "secha", standalone_mode=False) or 0
    except SechaError as error:
        notice(error.message)
        return 2


def main() -> None:
    sys.exit(run(sys.argv[1:]))
