"""Playing a league's matches, on every core."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import permutations, product

from secha.analysis.assumptions import merged
from secha.analysis.design.cells import cell_job, read_cell, worked_out
from secha.analysis.design.rulings import other_rulings
from secha.analysis.design.summaries import Summary
from secha.analysis.design.variants import variant, with_tactics, with_values
from secha.analysis.league.entrants import Field, read_field
from secha.analysis.league.standings import League, Record, Rerun, Standing
from secha.analysis.odds import Method, check_request
from secha.analysis.pool import pool_for
from secha.analysis.progress import OnProgress, Progress
from secha.analysis.sampling.intervals import USUAL_FIGHTS
from secha.core.errors import SechaError
from secha.core.generator import fresh_seed
from secha.core.messages import Message, Text, joined
from secha.core.names import LANGUAGES, Name
from secha.core.protocol import SOLVED


def league(
    *entries: str | Sequence[str],
    rules: str | None = None,
    bearer: str | None = None,
    change: str | Sequence[str] = (),
    tactics: str | None = None,
    rulings: bool | None = None,
    method: Method = "auto",
    fights: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    files: bool = True,
    progress: OnProgress | None = None,
) -> League:
    """Every entry against every other, from either side.

    - `entries`: weapons, armours or fighters, by name or in notation. A first word `weapons`,
      `armours` or `fighters` says which, and alone takes the whole catalogue's.
    - `bearer`: the fighter who is given each weapon or armour.
    - `change`: values for every match, such as `engaged=yes`.
    - `tactics`: the one that both sides play.
    - `rulings`: replay it under every other ruling, or none; by default under the chief one's,
      unless the tactic has to be solved.
    - `files`: whether fighters may be named by a file or a roster.

    The other arguments are those of `odds`; `progress` counts matches.
    """
    check_request(method, fights, workers)
    words = [word for entry in entries for word in ([entry] if isinstance(entry, str) else entry)]
    field = read_field(words, rules, bearer, files)
    ground = with_tactics(with_values(field.ground, change), tactics)
    if any(side["fighters"] != [field.bearer] for side in ground.data["sides"]):
        raise SechaError(
            Message("a fighter's own values go in the entries or in --bearer"), "--set"
        )
    is_slow = any(side.get("tactic") in SOLVED for side in ground.data["sides"])
    is_ruled = not is_slow if rulings is None else rulings
    others = other_rulings(ground, every=bool(rulings)) if is_ruled else []
    grounds = [ground, *(variant(ground, [ruling]) for ruling in others)]
    fields = [replace(field, ground=one) for one in grounds]
    seed = fresh_seed() if seed is None else seed
    pairs = list(permutations(field.entrants, 2))
    jobs = (
        cell_job(one.match(*pair), 0, method, fights or USUAL_FIGHTS, seed + number)
        for one, (number, pair) in product(fields, enumerate(pairs))
    )
    cells: list[Summary] = []
    assumed = []

    def tick() -> None:
        if progress:
            progress(Progress(False, len(cells), len(fields) * len(pairs)))

    with closing(pool_for(workers)) as pool:
        for number, reply in enumerate(worked_out(jobs, pool, tick)):
            try:
                summary, assumptions = read_cell(reply)
            except SechaError as error:
                names = (entrant.name for entrant in pairs[number % len(pairs)])
                raise error.at(joined(names, " — ")) from None
            cells.append(summary)
            assumed.append(assumptions)
    standings, *ruled = (
        _standings(field, cells[first : first + len(pairs)])
        for first in range(0, len(cells), len(pairs))
    )
    warnings = dict.fromkeys(warning for one in field.entrants for warning in one.warnings)
    tried = {ruling.setting.key for ruling in others}
    return League(
        Message("{kind}: a league ({rules})", kind=field.kind.title, rules=ground.rules.title),
        standings,
        _terms(field, [change] if isinstance(change, str) else change),
        seed,
        merged(assumed[: len(pairs)]).with_remarks(warnings),
        tuple(map(Rerun, others, ruled)),
        tuple(key for key in ground.rules.rulings if key not in tried and rulings is not False),
    )


def _standings(field: Field, cells: list[Summary]) -> tuple[Standing, ...]:
    names = [entrant.name for entrant in field.entrants]
    home = dict(zip(permutations(names, 2), map(Record.of, cells), strict=True))

    def standing(own: Name) -> Standing:
        against = {
            other.text: Record.mean([home[own, other], home[other, own].mirrored()])
            for other in names
            if other != own
        }
        return Standing(own, against)

    return tuple(sorted(map(standing, names), key=lambda entry: -round(entry.record.value, 6)))


def _terms(field: Field, changes: Sequence[str]) -> tuple[Text, ...]:
    terms: list[Text] = []
    if field.kind.key:
        rules, bearer = field.ground.rules, field.bearer
        bare = {key: value for key, value in bearer.items() if not key.startswith(field.kind.key)}
        english, russian = (rules.notation(bare, language) for language in LANGUAGES)
        terms.append(Message("Each is given to: {fighter}.", fighter=Name(english, ru=russian)))
    if changes:
        terms.append(Message("In every match: {changes}.", changes=joined(changes)))
    return tuple(terms)
