"""Measures importing on five public bestiaries; not part of CI.

    python tools/bestiaries.py FOLDER [--held-out] [--set NAME] [--review]

Clone them side by side into FOLDER: thurianknight/hyperborea-compendium, mmacy/osrlib-python,
kidthales/BFRPG-Bestiary, TomSpyropoulos/Obsidian-BFRPG-Fantasy-Statblocks, danielrcollins1/Arena.
It counts what Secha itself says of them. Whether that is right takes a reader: `--review` prints
each phrase beside what it became. `--held-out` takes the third that docs/phrases.md gives apart,
and without it the tool takes the rest.
"""

import argparse
import csv
import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import secha
from secha.core.messages import say
from secha.core.review import Verdict


class Piece(NamedTuple):
    name: str
    text: str

    @property
    def held_out(self) -> bool:
        """A third, by name alone, so that `Ant, Giant` and `Giant Ant` fall on the same side."""
        words = " ".join(sorted(re.findall("[a-z]+", self.name.lower())))
        return hashlib.sha256(words.encode()).digest()[0] % 3 == 0


def compendium(root: Path) -> Iterator[Piece]:
    for line in (root / "hyperborea-compendium/packs/monsters.db").read_text("utf-8").splitlines():
        yield Piece(json.loads(line)["name"], line)


def ose(root: Path) -> Iterator[Piece]:
    for page in sorted((root / "osrlib-python/srd").glob("*.md")):
        text = page.read_text("utf-8")
        if all(key in text for key in ("| THAC0", "| Treasure Type")):
            yield Piece(unquote(page.stem), text)


def basic_fantasy(root: Path) -> Iterator[Piece]:
    for file in sorted((root / "BFRPG-Bestiary").glob("Monster-Data-*.txt")):
        for text in re.split(r"(?m)^@.*\n", file.read_text("utf-8-sig")):
            if "Armor Class:" in text:
                yield Piece(text.strip().partition("\n")[0], text)


def obsidian(root: Path) -> Iterator[Piece]:
    book = "Obsidian-BFRPG-Fantasy-Statblocks/Basic Fantasy RPG Bestiary/Core Rulebook"
    for note in sorted((root / book).glob("*.md")):
        yield Piece(note.stem, note.read_text("utf-8"))


def arena(root: Path) -> Iterator[Piece]:
    header, *rows = (root / "Arena/MonsterDatabase.csv").read_text("utf-8").splitlines()
    for row in rows:
        yield Piece(next(csv.reader([row]))[0], f"{header}\n{row}\n")


SETS = {read.__name__: read for read in (compendium, ose, basic_fantasy, obsidian, arena)}


def measure(pieces: list[Piece], review: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for piece in pieces:
        try:
            imported = secha.import_fighters(piece.text)
        except secha.SechaError as error:
            counts["refused"] += 1
            print(f"{piece.name}: {error}")
            continue
        for fighter, findings in zip(imported.fighters, imported.reviews, strict=True):
            counts.update(["blocks", *(found.verdict.value for found in findings)])
            for found in findings if review else ():
                if found.source and found.verdict != Verdict.IDLE:
                    print(fighter["name"], found.verdict, found.source, say(found.became), sep="\t")
    return counts


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("--held-out", action="store_true")
    parser.add_argument("--set", choices=SETS)
    parser.add_argument("--review", action="store_true")
    given = parser.parse_args()
    for name in [given.set] if given.set else SETS:
        pieces = [piece for piece in SETS[name](given.folder) if piece.held_out == given.held_out]
        print(name, dict(measure(pieces, given.review)))


if __name__ == "__main__":
    main()
