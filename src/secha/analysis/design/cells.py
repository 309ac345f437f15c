"""One variant's odds as a job: JSON in and JSON out, so that it can be sent away and stored."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from secha.analysis.adventure.reckoning import adventure_odds
from secha.analysis.assumptions import Assumptions
from secha.analysis.design.summaries import Summary
from secha.analysis.odds import Method, odds
from secha.analysis.pool import Pool
from secha.analysis.progress import OnProgress, Progress
from secha.core.adventure import Adventure, of_checked
from secha.core.encounter import Encounter
from secha.core.errors import SechaError
from secha.core.lineup import Json, only
from secha.core.messages import Message, Text, in_both_languages
from secha.core.names import Name
from secha.core.release import VERSION


def summarised(
    variant: Encounter, side: int, method: Method, **asked: Any
) -> tuple[Summary, Assumptions]:
    """The arguments are those of `odds`. To win an adventure is to finish it."""
    if not isinstance(variant, Adventure):
        found = odds(variant.start(), method=method, why=False, **asked)
        return Summary.of(found, side), found.assumptions
    check_sampled(method)
    run = adventure_odds(variant, **asked)
    meaning = Message("An adventure is won when every scene that is met is won.")
    summary = Summary(run.completed, run.loses_anyone, 0.0, 0.0, run.rounds, run.fights)
    return summary, run.assumptions.with_remarks([meaning])


def check_sampled(method: Method) -> None:
    if method == "exact":
        raise SechaError(Message("an adventure can only be sampled"), "method")


def cell_job(variant: Encounter, side: int, method: Method, fights: int, seed: int | None) -> Json:
    asked = {"side": side, "method": method, "fights": fights, "seed": seed}
    return {"release": VERSION, "encounter": variant.data} | asked


def work_out(job: Json, progress: OnProgress | None = None) -> Json:
    """A cell's figures and assumptions, or why it was `refused`."""
    try:
        if job["release"] != VERSION:
            raise SechaError(Message("a worker runs another release of Secha"))
        variant = of_checked(job["encounter"])
        asked = only(job, "side", "method", "fights", "seed")
        summary, assumed = summarised(variant, workers=1, progress=progress, **asked)
    except SechaError as error:
        return {"refused": _in_every_language(error.message)}
    return {
        "summary": vars(summary),
        "tactics": [[side.to_json(), tactic] for side, tactic in assumed.tactics],
        "not_modelled": [list(map(_in_every_language, note)) for note in assumed.not_modelled],
        "remarks": list(map(_in_every_language, assumed.remarks)),
    }


def worked_out(jobs: Iterable[Json], pool: Pool, tick: Callable[[], None]) -> Iterator[Json]:
    """The replies, in order. `tick` is called often, however long a cell takes."""

    def work_out_here(job: Json, attend: Callable[[], None]) -> Json:
        def progress(step: Progress) -> None:
            tick()
            attend()

        tick()
        return work_out(job, progress)

    return pool.results(jobs, work_out, work_out_here)


def read_cell(reply: Json) -> tuple[Summary, Assumptions]:
    if "refused" in reply:
        raise SechaError(Name.of(reply["refused"]))
    assumptions = Assumptions(
        tuple((Name.of(side), tactic) for side, tactic in reply["tactics"]),
        tuple((Name.of(who), Name.of(what)) for who, what in reply["not_modelled"]),
        tuple(map(Name.of, reply["remarks"])),
    )
    return Summary(**reply["summary"]), assumptions


def _in_every_language(text: Text) -> Json:
    return in_both_languages(text).to_json()
