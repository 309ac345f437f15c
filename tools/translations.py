"""Checks the Russian catalogues against the source, and prints missing entries ready to fill in.

    python tools/translations.py [PATH ...]

Entries go in any `src/secha/PACKAGE/locale/ru/TOPIC.po`. With paths, only messages written under
them are reported missing.
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

SOURCE = Path(__file__).resolve().parent.parent / "src" / "secha"


class Key(NamedTuple):
    context: str | None
    text: str | tuple[str, ...]


def written(paths: list[Path]) -> dict[Key, Path]:
    """Every message in the source, and a file where it stands."""
    files = (file for p in paths for file in ([p] if p.is_file() else sorted(p.rglob("*.py"))))
    return {key: file for file in files for key in _messages(file)}


def _messages(file: Path) -> Iterator[Key]:
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in node.args]
            match node.func.id, texts:
                case "Message" | "helped" | "vary_option", [str(text)]:
                    yield Key(None, text)
                case "option" | "argument", [str(), str(text)]:
                    yield Key(None, text)
                case "Plural", [str(one), str(many), _]:
                    yield Key(None, (one, many))
                case "Sense", [str(context), str(text)]:
                    yield Key(context, text)


def translated() -> Iterator[tuple[Key, Message, Path]]:
    for file in sorted(SOURCE.glob("*/locale/ru/*.po")):
        with file.open("rb") as opened:
            entries = read_po(opened, locale="ru", abort_invalid=True)
        yield from ((Key(e.context, e.id), e, file) for e in entries if e.id)


def missing(paths: list[Path]) -> list[Key]:
    done = {key for key, _, _ in translated()}
    return [key for key in written(paths) if key not in done]


def faults() -> Iterator[str]:
    """Entries that are unused, given twice, unfinished, or differ in their placeholders."""
    used = written([SOURCE])
    seen: dict[Key, Path] = {}
    for key, entry, file in translated():
        forms = _forms(entry.string)
        wanted = set().union(*map(_placeholders, _forms(key.text)))
        where = f"{file.relative_to(SOURCE)}: {key.text!r}"
        if key not in used:
            yield f"{where} is not in the source"
        if seen.setdefault(key, file) != file:
            yield f"{where} is also in {seen[key].relative_to(SOURCE)}"
        if not all(forms) or entry.fuzzy or len(forms) != (3 if entry.pluralizable else 1):
            yield f"{where} is unfinished"
        elif any(_placeholders(form) != wanted for form in forms):
            yield f"{where} has other placeholders than {sorted(wanted)}"


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def main() -> int:
    blanks = Catalog(locale="ru")
    for key in missing([Path(path) for path in sys.argv[1:]] or [SOURCE]):
        blanks.add(key.text, context=key.context).flags.clear()
    printed = io.BytesIO()
    write_po(printed, blanks, width=0, omit_header=True)
    sys.stdout.buffer.write(printed.getvalue())
    found = list(faults())
    sys.stderr.writelines(f"{fault}\n" for fault in found)
    return int(bool(found or len(blanks)))


if __name__ == "__main__":
    sys.exit(main())
