"""How the cost of importing grows: 5,000 fighters against 500, in each format."""

import time
from itertools import count, cycle, islice

from secha.formats.exporting import export_fighters
from secha.formats.importing import import_fighters

BLOCKS = [
    "Eel {n}: AL N | MV 20 | AC 6 | HD 2+1 | #A 3/1 (claw/claw/bite) | D 1d3/1d3/1d6",
    "Guard {n} (×2)\nAC 3 DR 1 | HD 2 (hp 7, 4)\n#A 1/1 (pike) or 3/2 (sling)\nD 1d8 or 1d4\n",
    "Asp {n}: AC 7, HD 2, Att 1 × bite (1d4+{low} + poison)\n"
    "Special: flies {high}; regenerates {low} hp; immune to cold\n",
]
LINES = ["Scout{n} 3:2:1, Sling 4/10/14 +1, Knife 2/6/9, Leather armour |1"]
NUMBERS = count()


def bestiary(patterns: list[str], size: int, kind: str | None) -> str | bytes:
    """Each is new, so that no cache has seen its lines."""
    numbered = zip(islice(cycle(patterns), size), NUMBERS, strict=False)
    text = "\n".join(line.format(n=n, low=1 + n % 97, high=10 + n // 97) for line, n in numbered)
    if kind is None:
        return text
    imported = import_fighters(text)
    return export_fighters(imported.rules, imported.fighters, kind, "en", [])


def seconds(content: str | bytes, size: int) -> float:
    started = time.process_time()
    assert len(import_fighters(content).fighters) == size
    return time.process_time() - started


def main() -> None:
    cases = {"stat blocks": (BLOCKS, None), "notation": (LINES, None)}
    cases |= {kind: (BLOCKS, kind) for kind in ("toml", "csv", "xlsx")}
    for title, (patterns, kind) in cases.items():
        small = min(seconds(bestiary(patterns, 500, kind), 500) for _ in range(3))
        large = seconds(bestiary(patterns, 5000, kind), 5000)
        print(f"{title:12} 5,000 cost {large / small:4.1f} times 500 ({large:.1f} CPU seconds)")


if __name__ == "__main__":
    main()
