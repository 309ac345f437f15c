"""What release 0.1.0 shipped and wrote. Nothing under `fixtures/0.1.0` is ever changed.

| there | is |
|---|---|
| `brawl/`, `README.md`, `library.md`, `encounters/` | its third rule set, two pages and examples |
| `*.txt` | files to import |
| `home/` | a data folder: a fight in mid-round for each rule set, rosters, catalogues, the page's |
| `stored.json` | what it read back from those files |
| `surface.json` | its flags, its functions' arguments, and the JSON keys of some command lines |

A later release that stores or offers more gets a folder of its own.
"""

import json
from pathlib import Path

RELEASE = Path(__file__).parent / "fixtures" / "0.1.0"


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text("utf-8"))


def keys_of(data, path=""):
    """Every key at any depth, as in `.sides[].name`. Which events befall is up to the dice."""
    if isinstance(data, list):
        return {key for item in data for key in keys_of(item, f"{path}[]")}
    if not isinstance(data, dict):
        return set()
    if path.endswith(".events[]"):
        data = {"type": data["type"]}
    inner = (keys_of(value, f"{path}.{key}") for key, value in data.items())
    return {f"{path}.{key}" for key in data}.union(*inner)


def less_what_is_new(now, then):
    """Today's data without the keys that the release did not have."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: less_what_is_new(now[key], then[key]) for key in now if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(less_what_is_new, now, then))
    return now
