"""Cutting a paste into stat blocks, and a block into its heading and its values.

Nothing marks where a block ends, so a new one is known by a key that comes again.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from secha.hyperborea.importing.layouts.keys import PROSE, Key, find_keys, plain
from secha.hyperborea.importing.vocabulary import is_a, likeness, stems

_VITAL = {"hd", "hp"}
_CLOSING = {"al", "xp", "mr", "size", "ml", "tc", "met"}
"""Keys that follow `SA` and `SD` in a module's line, and that no ability mentions."""
_OPENING = {"size", "ways", "met", "mv"}
"""Keys that seldom end a block, so that a `Label: value` after one is a field and no heading."""
_ATTRIBUTES = {"st", "dx", "cn", "in", "ws", "ch"}
_LONGEST_TITLE = 80
_EDGES = " \n|;,:·•=/"
_GOES_ON = re.compile(r"(?:\b(?:or|and|per|или|и)|[/+(×]) ?$", re.IGNORECASE)
_CARRIES_ON = re.compile(r"[(\[/+×]|(?:or|and|или|и|ft)\b|\d*[dдк]\d|[-\d/ ,]+(?:$|[()|;])", re.I)
_MORE_ATTACKS = re.compile(r"(?:(?:\d ?[x×] )?[^\W\d]+(?: \w+)? \(\d*[dдк][-+\d]+\),? ?)+", re.I)
_UNKNOWN_KEY = re.compile(
    r"[;|,] (?=(?!WC)[A-ZА-ЯЁ]{2,5}\d?(?:: |:? (?:[-+]?\d|[A-ZА-ЯЁ](?![A-ZА-ЯЁ]))))"
)
_SENTENCE_END = re.compile(r"(?<=[\w)]{3})[.!?] (?=\w)")
_AFTERWORD = re.compile(
    r"(?<!\bft)(?<!\blbs)(?<!\bvs)(?<!\bфт)(?<!\bсм)(?<=[\w)\]'*])\. (?=[A-ZА-ЯЁ])"
)
_AFTER_NUMBER = re.compile(r"(?<=[\d*])[;,] (?=[^\W\d]{3})")
_NEXT_TITLE = re.compile(
    r"\n ?(?!(?i:level|уровень) \d)(?=[^\W\d][^:.,\n]{1,45}: )|\n ?\n(?=[^\n,]{60})"
)
_HEADING = re.compile(r"^(#{1,6}) (.{1,200})", re.M)
_CHAPTER = re.compile(
    r"monsters|bestiary|creatures|chapter|appendix|room|level|\d|монстры|бестиарий|глава", re.I
)
_SUBHEADING = re.compile(r"special|abilit|traits|combat|особ|способност", re.I)
_BARE_HEADING = re.compile(r"(?<=\n\n) ?([^\W\d][^\n.:;|()\d]{2,60})\n\n? ?(?=(.{20,100}))")
_AS_A_CLASS = re.compile(r"as (?:a |player )*(?:class|character)|как (?:класс|персонаж)", re.I)
_OF_THE_SAME = re.compile(r"(?:the|its?|their|they|his|her|this|in|if|when|on|его|их|при)\b", re.I)
_UNKNOWN_FIELDS = re.compile(r"(?:\s*^ ?[^\W\d][^\n:\d]{1,30}: [^\n.]{1,80}$)*\s*", re.M)
_WRAPPED = re.compile(r"(?<=,) ?\n\n? ?")
_SUFFERED = re.compile(r"(?:immun|vulnerab|(?:affect|harm)ed)[^\n.;|]*[a-z] $", re.I)
_LONGEST_FAMILY = 5000
_RUN_IN_NAME = re.compile(r"(?<![(\[]) (?=[A-ZА-ЯЁ][^\W\d])")


@dataclass
class Block:
    heading: str
    line: int
    values: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    """Text among its keys that belongs to none."""
    prose: list[str] = field(default_factory=list)
    """Its description, and its abilities under titles of their own."""
    family: str = ""
    """What a page says of all its creatures, under a higher heading."""
    skipped: str = ""
    """Text before it that is not about it."""


def find_blocks(pasted: str) -> list[Block]:
    text = plain(pasted)
    levels = {_tidy(plain(title)): len(marks) for marks, title in _HEADING.findall(pasted)}
    runs = list(_runs(text, find_keys(text)))
    blocks: list[Block] = []
    line, family, family_level = 1, "", 0
    for whole, run in zip([[], *runs], [*runs, []], strict=True):
        before = _own_keys(text, whole, blocks[-1].heading) if whole else whole
        start = before[-1].end if before else 0
        gap = text[start : run[0].start if run else len(text)]
        tail, heading, description = _part(
            gap, bool(before), not run or "name" in {k.name for k in run}, levels
        )
        end = _section_end(tail, levels, blocks[-1].heading) if before else 0
        if before:
            _fill(blocks[-1], text, before, start + end)
        if not run:
            if blocks:
                blocks[-1].skipped += tail[end:]
            break
        line += text.count("\n", before[0].start if before else 0, run[0].start)
        level, skipped = levels.get(_tidy(heading), 0), tail[end:]
        top, _, under = skipped.strip().partition("\n")
        if 0 < levels.get(_tidy(top), 0) < level and not _CHAPTER.search(top):
            family, family_level, skipped = under, levels[_tidy(top)], ""
        elif level <= family_level:
            family = ""
        blocks.append(
            Block(
                _tidy(heading),
                line,
                prose=[description],
                family=family[:_LONGEST_FAMILY],
                skipped=skipped,
            )
        )
    return blocks


def _own_keys(text: str, run: list[Key], heading: str) -> list[Key]:
    """Without those that stand in a section on somebody else."""
    vital = next((at for at, key in enumerate(run) if key.name in _VITAL), len(run))
    for at in range(vital + 1, len(run)):
        gap = text[run[at - 1].end : run[at].start]
        if _section_end(gap, {}, heading) < len(gap):
            return run[:at]
    return run


def _section_end(tail: str, levels: dict[str, int], heading: str) -> int:
    """Where a heading begins something else than this block."""
    for line in re.finditer(r"(?<=\n).+", tail) if levels else ():
        level = levels.get(_tidy(line[0]))
        if level and level <= levels.get(heading, level) and not _SUBHEADING.search(line[0]):
            return line.start()
    bare = (found for found in _BARE_HEADING.finditer(tail) if _tidy(found[1]) not in levels)
    return next((f.start() for f in bare if _is_of_others(f[1], f[2], heading)), len(tail))


def _is_of_others(title: str, text: str, name: str) -> bool:
    """`Wisp`, over `Wisps are…`, begins another creature, though it has no stat block."""
    if _AS_A_CLASS.match(title):
        return True
    own = _SUBHEADING.search(title) or any(
        is_a(kind, title.split()[-1]) for kind in ("natural", "special", "rider", "defence")
    )
    # A heading that stands over a titled ability is not itself the name of one.
    subject = likeness(title, text if ": " in text[:45] else " ".join(text.split()[:3]))
    return not (own or _OF_THE_SAME.match(text)) and (
        likeness(title, name) < subject == len(stems(title))
    )


def _runs(text: str, keys: list[Key]) -> Iterator[list[Key]]:
    """The keys of each block."""
    if not keys:
        return
    breaks = [1 + (keys[0].name == "hd")]
    breaks += (_break(text[one.end : two.start]) for one, two in pairwise(keys))
    for at in range(1, len(keys)):  # `Size: Large`, `Type: Animal`, `Move: 40`
        one, two = keys[at - 1 : at + 1]
        if text[one.end - 1] == text[two.end - 1] == ":" and one.name in _OPENING:
            rest = _own_lines(_WRAPPED.sub(" ", text[one.end : two.start]))[1]
            if _UNKNOWN_FIELDS.fullmatch(rest[:500]):
                breaks[at] = min(breaks[at], 1)
    first = next((at for at in range(len(keys)) if _opens(keys, breaks, at)), 0)
    seen: dict[str, int] = {}
    for at in range(first, len(keys)):
        name = keys[at].name
        twin = seen.get("hd" if name == "hp" else "hp") if name in _VITAL else None
        if twin is not None and name not in seen and max(breaks[twin + 1 : at + 1]) >= 2:
            seen[name] = twin
        if name in seen and name not in (*PROSE, "ways"):
            # The new block may have begun some keys ago, with keys that the last one lacked.
            since = range(at, max(seen[name], at - 30), -1)
            start = max(since, key=breaks.__getitem__)
            if _opens(keys, breaks, start, at):
                yield keys[first:start]
                first, seen = start, {keys[n].name: n for n in range(start, at)}
        seen.setdefault(name, at)
    yield keys[first:]


def _opens(keys: list[Key], breaks: list[int], start: int, through: int = 0) -> bool:
    """Whether a block's worth of keys stands together here: prose may mention one or two."""
    names: set[str] = set()
    end = start
    for at in range(start, min(start + 40, len(keys))):
        if keys[at].name in names - {"ways"} or (at > start and breaks[at] >= 2 and at > through):
            break
        names.add(keys[at].name)
        end = at
        if keys[at].name in PROSE:
            break
    if keys[start].name in PROSE or end < through:
        return False
    names -= {*_ATTRIBUTES, *PROSE, "ways"}
    if len(names) == 1 and keys[start].in_sentence:
        return False
    return len(names) >= 4 or (bool(names & _VITAL) and len(names) + breaks[start] >= 3)


def _break(gap: str) -> int:
    """How much the text between two keys looks like the end of a block: 2 or more has a heading."""
    lines = gap.strip(" ").split("\n")
    blank = any(not line.strip() for line in lines[1:-1])
    _, rest = _own_lines(gap)
    if rest.strip(_EDGES) and not (rest.strip()[0].islower() and rest.rstrip()[-1] in "|;,"):
        return 2 + blank
    return int(blank or gap.rstrip().endswith(":"))


def _own_lines(value: str) -> tuple[str, str]:
    """A value with the lines that it was wrapped onto, and the text after those."""
    first, *lines = value.lstrip().split("\n")
    own, depth = [first], _depth(first)
    for line in lines:
        wrapped = depth > 0 or _GOES_ON.search(own[-1][-8:]) or _CARRIES_ON.match(line.lstrip())
        if not line.strip() or not wrapped:
            break
        own.append(line)
        depth += _depth(line)
    return " ".join(own), "\n".join(lines[len(own) - 1 :])


def _depth(text: str) -> int:
    return sum(map(text.count, "([")) - sum(map(text.count, ")]"))


def _part(gap: str, follows: bool, named: bool, levels: dict[str, int]) -> tuple[str, str, str]:
    """The text before a block, as the end of the last one, a heading, and a description."""
    if named:
        return gap, "", ""
    gap = re.sub(r"\([^()]{0,200}\)", lambda remark: remark[0].replace("\n", " "), gap)
    lines = gap.split("\n")
    if follows and len(lines) == 1:
        cut = _run_in_heading(gap)
        return gap[:cut], gap[cut:], ""
    filled = [n for n in range(follows, len(lines)) if lines[n].strip(_EDGES + "(")]
    if not filled:
        return gap, "", ""
    last = filled[-1]
    if last == len(lines) - 1 and not lines[last].lstrip().startswith("("):
        cut = len(gap) - len(_SENTENCE_END.split(lines[last])[-1])
        return gap[:cut], gap[cut:], ""
    keyed = {n for n in filled if n - 1 in filled and re.match(r"[^:]{1,30}: \S", lines[n])}
    title = next((n for n in reversed(filled) if _is_title(lines[n]) and n not in keyed), None)
    if title is None:  # perhaps a paragraph that begins with the name
        title = next((n for n in reversed(filled) if n == 0 or not lines[n - 1].strip()), last)
        heading, colon, rest = lines[title].partition(":")
        if not colon or len(heading) > _LONGEST_TITLE:
            return gap, "", ""
        return "\n".join(lines[:title]), heading, "\n".join([rest, *lines[title + 1 :]])
    above = max((n for n in filled if n < title), default=title)
    plain_words = sum(map(str.islower, lines[title].split())) >= 3
    if plain_words and _tidy(lines[title]) not in levels and _tidy(lines[above]) in levels:
        title = above  # a description with no full stop, under a Markdown heading
    heading, rest = lines[title], "\n".join(lines[title + 1 :])
    if rest.lstrip().startswith("(") and len(rest) < _LONGEST_TITLE:
        heading, rest = f"{heading} {rest}", ""
    return "\n".join(lines[:title]), heading, rest


def _is_title(line: str) -> bool:
    line = line.strip(_EDGES)
    wordy = len(line.partition("(")[0].split()) > 6 or (line.endswith(".") and " " in line)
    return len(line) <= _LONGEST_TITLE and not line.startswith("(") and not wordy


def _run_in_heading(gap: str) -> int:
    """Where the name begins in `1d10 Iron Chest:`."""
    if ends := list(_SENTENCE_END.finditer(gap)) or list(re.finditer(r"[.;|] (?=\w)", gap)):
        return ends[-1].end()
    starts = (m.end() for m in _RUN_IN_NAME.finditer(gap[:500], 1) if _depth(gap[: m.end()]) <= 0)
    return next(starts, len(gap))


def _fill(block: Block, text: str, run: list[Key], end: int) -> None:
    keys = _outside_prose(text, run)
    prose: dict[str, list[str]] = {}
    for key, stop in zip(keys, [*(key.start for key in keys[1:]), end], strict=True):
        value = text[key.end : stop]
        if key.name in PROSE:
            value, *after = (
                [value]
                if key.name in ("special", "told", "lore")
                else _NEXT_TITLE.split(value.strip(), 1)
            )
            prose.setdefault(key.name, []).append(value.strip())
            block.prose += after
            continue
        value, rest = _own_lines(value)
        if key.name == "attacks" and _MORE_ATTACKS.fullmatch(more_lines := _tidy(rest[:200])):
            value, rest = f"{value} {more_lines}", rest[200:]
        value, beyond = _within_brackets(value)
        value, unknown = _before_unknown_keys(value)
        value, *after = (_AFTER_NUMBER if key.name == "xp" else _AFTERWORD).split(value, 1)
        value, *more = _AFTERWORD.split(value, 1)
        if block.values.setdefault(key.name, _tidy(value)) != _tidy(value) and key.name != "ways":
            block.remarks.append(_tidy(text[key.start : key.end] + value))
        block.remarks += filter(None, map(_tidy, (*more, *after, unknown)))
        block.prose += filter(_tidy, (beyond, rest))
    block.values |= {name: "\n\n".join(parts) for name, parts in prose.items()}


def _within_brackets(value: str) -> tuple[str, str]:
    """In `Orcs (AC 7, HD 1, D 1-6) guard the door`, the block ends with its bracket."""
    for found in re.finditer(r"[])]", value[:500]):
        if _depth(value[: found.end()]) < 0:
            return value[: found.start()], value[found.end() :]
    return value, ""


def _before_unknown_keys(value: str) -> tuple[str, str]:
    """In `1d8; ML Steady` and `1d8; MR 25%`, the second part is not another attack's damage."""
    for found in _UNKNOWN_KEY.finditer(value[:500]):
        if _depth(value[: found.start()]) <= 0:
            return value[: found.start()], value[found.end() :]
    return value, ""


def _outside_prose(text: str, run: list[Key]) -> list[Key]:
    """Prose follows a key such as `Special:`, or begins on a line of its own."""
    keys, names, in_prose = run[:1], {run[0].name}, run[0].name in PROSE
    for before, key in pairwise(run):
        words = _own_lines(text[before.end : key.start])[1].split()
        in_prose = in_prose or len(words) > 1 or bool(words and words[0].istitle())
        if not in_prose or _ends_prose(text, key, names):
            keys.append(key)
            names.add(key.name)
            in_prose = key.name in PROSE
    return keys


def _ends_prose(text: str, key: Key, names: set[str]) -> bool:
    """In `Special: DR 2 against arrows | XP 40`, XP is a key and DR is not."""
    if key.name in PROSE:  # but `harmed only by these spells:` lists none of his
        return key.name != "spells" or not _SUFFERED.search(text, max(0, key.start - 60), key.start)
    before = text[max(0, key.start - 3) : key.start].rstrip(" ")[-1:]
    bare = re.match(r" ?[-\d,]+ ?(?:[|;.\n]|$)", text[key.end : key.end + 20])
    closing = before in ";," and key.name in _CLOSING and text[key.start : key.end].isupper()
    labelled = closing or (
        before == "\n" and (text[key.end - 1] == ":" or text[key.start : key.end].isupper())
    )
    return (key.name not in names or key.name == "ways") and bool(
        before == "|" or labelled or (before in "\n;" and bare)
    )


def _tidy(text: str) -> str:
    """On one line, without the separators and the stray brackets around it."""
    text = " ".join(text.split()).strip(_EDGES).rstrip("([ ").strip(_EDGES)
    text = re.sub(r"(?<=[\w)\]]) -$", "", text.removesuffix("."))
    if _depth(text) < 0:
        text = "".join(text.rsplit(")", 1)) if ")" in text else text.rstrip("]")
    return text.strip(_EDGES)
