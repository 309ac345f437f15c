"""Ctrl-C for compiled loops. This module must stay uncompiled."""


def allow_interrupt() -> None:
    """Do nothing, as interpreted code: entering it is what lets Python act on a signal."""
