"""The camp of a rule set that has none of its own: all goes through its survivors' entries."""

from collections.abc import Callable
from dataclasses import replace

from secha.core.camp import Camp
from secha.core.fight import DEAD, REMOVED, Fight
from secha.core.lineup import Json, Lineup


class EntryCamp(Camp):
    """It starts each fight anew, which is slow. A short rest does nothing, and a night heals."""

    def __init__(
        self,
        start: Callable[[Lineup], Fight],
        survivor: Callable[[Fight, int], Json],
        healed: Callable[[Json], Json],
    ) -> None:
        self._start, self._survivor, self._healed = start, survivor, healed

    def pitch(self, fight: Fight, party: list[int]) -> Fight:
        return self._carried(fight, party, fight.lineup, party)

    def march(self, camp: Fight, party: list[int], scene: int, onto: Fight) -> Fight:
        return self._carried(camp, party, onto.lineup, list(range(len(party))))

    def sleep(self, camp: Fight, party: list[int]) -> Fight:
        return self._carried(camp, party, camp.lineup, party, self._healed)

    def _carried(
        self,
        fight: Fight,
        party: list[int],
        lineup: Lineup,
        places: list[int],
        change: Callable[[Json], Json] = dict,
    ) -> Fight:
        entries, members, dead = list(lineup.entries), list(lineup.members), []
        for who, place in zip(party, places, strict=True):
            if fight.fate(who) in (DEAD, REMOVED):
                dead.append(place)
            else:
                members[place] = replace(members[place], entry=len(entries))
                entries.append(change(self._survivor(fight, who)))
        started = self._start(replace(lineup, entries=tuple(entries), members=tuple(members)))
        for place in dead:
            started.remove(place)
        return started
