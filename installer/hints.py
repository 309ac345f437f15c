"""What gcc and clang cannot guess about mypyc's C, put before each part of the engine."""

import re
import sysconfig
from collections.abc import Iterable, Mapping

_PREAMBLE = """\
#include "__native_engine.h"
#pragma GCC visibility push(hidden)
#include "__native_internal_engine.h"
#pragma GCC visibility pop
#define RARE(f) __attribute__((cold)) __typeof__(f) f;
#define INLINED(f) inline __attribute__((always_inline)) __typeof__(f) f;
#define BORROWED extern inline __attribute__((always_inline, gnu_inline))
#ifdef __clang__
#define UNOPTIMISED(f) __attribute__((optnone, noinline)) __typeof__(f) f;
#else
#define UNOPTIMISED(f) __attribute__((optimize("O0"))) __typeof__(f) f;
#endif
RARE(CPy_AddTraceback) RARE(CPy_TypeErrorTraceback) RARE(CPy_AttributeError) RARE(CPy_TypeError)
"""
_DEFINITION = re.compile(r"^\w[\w *]*?\b(CPy\w+)\(.*\) \{$(?s:.*?)^\}$", re.M)
_CALL = re.compile(r"\b(CPy\w+)\(")
_OF_THE_RUNTIME = ("CPyList_GetItemInt64", "CPyList_GetItemInt64Borrow", "CPyList_SetItemInt64")
"""Indexing a list. A Python without the GIL has other forms of these, already inline."""


def definitions(code: str) -> dict[str, str]:
    """The text of each function, by its name in C."""
    return {found[1]: found[0] for found in _DEFINITION.finditer(code)}


def c_names(function: str) -> list[str]:
    """What mypyc may call `package/module.function`: it drops the folders that it can spare."""
    parts = ["secha", *function.replace(".", "___").split("/")]
    return ["CPyDef_" + "___".join(parts[first:]) for first in range(len(parts))]


def to_inline(listed: Iterable[str], defined: Mapping[str, str]) -> dict[str, str]:
    """mypyc's error paths make even small functions look large, so the packages list them."""
    indexing = () if sysconfig.get_config_var("Py_GIL_DISABLED") else _OF_THE_RUNTIME
    inlined = {name: defined[name] for name in indexing}
    for function in listed:
        name = next((name for name in c_names(function) if name in defined), None)
        if name is None:
            raise LookupError(f"{function} is in an inlined.txt, but is no compiled function")
        inlined[name] = defined[name]
    return inlined


def hinted(code: str, inlined: Mapping[str, str]) -> str:
    """A part borrows the text of the functions that it inlines from other parts."""
    own = definitions(code)
    lines = [_PREAMBLE]
    for name in own:
        # The ways in from interpreted code, and the modules' own bodies, are half of all the C.
        if name.startswith("CPyPy_") or name.endswith("__top_level__"):
            lines.append(f"UNOPTIMISED({name})")
        elif name in inlined:
            lines.append(f"INLINED({name})")
    borrowed = sorted(_reached(code, inlined) - own.keys())
    return "\n".join([*lines, *(f"BORROWED {inlined[name]}" for name in borrowed), code])


def _reached(code: str, inlined: Mapping[str, str]) -> set[str]:
    reached: set[str] = set()
    while called := (set(_CALL.findall(code)) & inlined.keys()) - reached:
        reached |= called
        code = "\n".join(inlined[name] for name in called)
    return reached
