"""The loop of `secha play` and `secha resume`."""

import io
import sys
from contextlib import nullcontext, redirect_stdout
from functools import partial

from secha.cli.output import notice, show, show_json
from secha.cli.play.keyboard import Keyboard
from secha.cli.play.screen import Screen
from secha.core.errors import SechaError
from secha.core.messages import Message
from secha.session.typed.commands.adventuring import between_scenes
from secha.session.typed.interpreter import carry_out, completions
from secha.table.asked import StaleError
from secha.table.store import StoreError
from secha.table.table import Table


def sit(table: Table, keys: Keyboard, as_json: bool = False) -> None:
    """Play until `quit` or the end of input. As JSON, only the log is printed, at the end."""
    screen = Screen(table)
    with redirect_stdout(io.StringIO()) if as_json else nullcontext():
        screen.open()
        while not screen.dialogue.finished:
            _take_line(screen, Keyboard() if as_json else keys)
            if screen.onward:
                screen = Screen(table := screen.onward)
                show()
                screen.open()
        show(_farewell(table), "dim")
    if as_json:
        show_json(table.to_json())


def _farewell(table: Table) -> Message:
    if table.fight.is_over() and not between_scenes(table):
        return Message("Saved. For its log: secha log {number}", number=table.number)
    return Message("Saved. To go on: secha resume {number}", number=table.number)


def _take_line(screen: Screen, keys: Keyboard) -> None:
    table = screen.table
    try:
        line = keys.read(*screen.prompt(), partial(completions, screen.dialogue), table.is_behind)
        if line is not None:
            carry_out(screen.dialogue, line)
        elif table.refresh():
            screen.recall()
    except EOFError:
        screen.dialogue.finished = True
        return
    except SechaError as error:
        if isinstance(error, StoreError) and not keys.live:
            raise  # the lines that follow were written for a fight that took this one
        if isinstance(error, StaleError):
            screen.recall()
        notice(error.message)
    except KeyboardInterrupt:
        if not keys.live:
            raise
        notice(Message("Interrupted."))
    screen.pose()


def keyboard() -> Keyboard:
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        from secha.cli.play.terminal import Terminal

        return Terminal()
    return Keyboard()
