"""All that is claimed of one fighter, put together: a block tells of a power in several places."""

from secha.core.lineup import only
from secha.hyperborea.importing.abilities.claims import SHAPES, Claim, Sentence
from secha.hyperborea.importing.abilities.phrases import compiled, folded, rows
from secha.hyperborea.importing.abilities.powers import grant, named_attacks
from secha.hyperborea.importing.draft import Draft

_POISON = "Poison"
_TERSE = 4
"""Words, as in `1d10 heat`."""
_TRIGGERS = {"hit", "when", "natural"}


class Case:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._claims: dict[str, Claim] = {}
        self._orphans: list[Claim] = []
        """Of no known topic."""
        self._doubted: set[str] = set()

    def __contains__(self, topic: str) -> bool:
        return topic in self._claims

    def add(self, claim: Claim) -> None:
        if claim.name in self._doubted and not claim.sure:
            self._reject(claim)
        elif claim.topic:
            self._file(claim)
        else:
            self._orphans.append(claim)

    def doubt(self, claim: Claim) -> None:
        """Something was said of its topic that was not understood, so the usual will not do."""
        self._doubted.add(claim.name)

    def doubt_mentioned(self, unread: Sentence) -> None:
        """`Save or flee` may be all that a bare `fear` means, and `save vs poison` a `poison`."""
        for row in (row for row in rows("topics") if row.get("titled") and not row.get("when")):
            condition = ((row.get("usual") or {}) | row.get("gives")).get("condition")
            limited = "save" in unread.details or (unread.hedged and not row.get("alone"))
            if (condition and condition == unread.details.get("condition")) or (
                limited and any(row.matches(folded(unread.text)))
            ):
                self._doubted.add(row.get("name"))
        if _against_poison(unread.text):
            self._doubted.add(_POISON)

    def close(self) -> None:
        """Grant the powers. The words of any other claim become notes."""
        for orphan in self._orphans:
            self._adopt(orphan)
        for claim in list(self._claims.values()):
            if owner := self._delivering(claim) or self._venom_behind(claim):
                owner.join(self._claims.pop(claim.name))
        for claim in self._claims.values():
            stated = claim.outcome or claim.details.keys() & {"save", "duration"}
            credible = claim.sure or _is_told_in_full(claim)
            known = claim.outcome or "condition" in claim.innate or not claim.vague
            if not (
                credible
                and known
                and (stated or claim.name not in self._doubted)
                and grant(self._draft, claim)
            ):
                self._reject(claim)

    def _file(self, claim: Claim) -> None:
        if (first := self._claims.setdefault(claim.name, claim)) is not claim:
            first.join(claim)

    def _reject(self, claim: Claim) -> None:
        for source in claim.sources:
            self._draft.note(source)

    def _delivering(self, claim: Claim) -> Claim | None:
        """The song that a bare `charm` means, or the gaze in `bite + gaze, 1d6 + petrification`."""
        afar = claim.nature and claim.nature.get("alone")
        usual = (claim.nature.get("usual") or {}) if claim.nature and afar else {}
        condition = (usual | claim.innate).get("condition")
        if claim.means or claim.details or not condition:
            return None
        for other in self._claims.values():
            same = other.nature is claim.nature or other.outcome.get("condition") == condition
            if other.means and same and (afar or other.attacks):
                return other
        return None

    def _venom_behind(self, claim: Claim) -> Claim | None:
        """A description's `save vs poison or be paralysed` tells what a bare `poison` does."""
        venom = self._claims.get(_POISON)
        if not venom or venom is claim or venom.outcome or claim.sure or claim.means:
            return None
        return venom if claim.outcome and _against_poison(claim.sources[0]) else None

    def _adopt(self, orphan: Claim) -> None:
        """`Save or die` tells more of the one power that lacks it, or else is a power by itself."""
        kin = [
            claim
            for claim in self._claims.values()
            if claim.sure and claim.topic and (orphan.attacks or claim.name not in self._doubted)
        ]
        if orphan.attacks or orphan.title:
            own = orphan.attacks or named_attacks(self._draft, orphan.title)
            kin = [claim for claim in kin if set(claim.attacks) & set(own)]
        fitting = [claim for claim in kin if _completes(orphan, claim)]
        if len(fitting) == 1:
            fitting[0].join(orphan)
        elif self._stands_alone(orphan):
            self._file(orphan)
        else:
            self._reject(orphan)

    def _stands_alone(self, claim: Claim) -> bool:
        """A rider needs a hit, and more than a damage that may be the attack's own."""
        details = claim.details.keys()
        if details & {*SHAPES, "uses", "range"}:
            return bool(claim.title and claim.outcome and details & {*SHAPES})
        hit = claim.attacks or "hit" in details or named_attacks(self._draft, claim.title)
        if not (hit and claim.outcome):
            return False
        stony = claim.sure and claim.outcome.get("condition") == "petrified"
        if stony or details & {"save", "drain", "when", "clings", *["extra"] * claim.sure}:
            return True
        elemental = claim.attacks and "kind" in details and len(claim.sources[0].split()) <= _TERSE
        # Beside an attack, `1d8/round cold` may as well be an aura.
        return (
            claim.sure and not (elemental or "Aura" in self)
            if "ongoing" in details
            else bool(elemental)
        )


def _against_poison(text: str) -> bool:
    return compiled("{saving} {vs} (?:poison|яда)").search(folded(text)) is not None


def _completes(orphan: Claim, claim: Claim) -> bool:
    if not orphan.outcome:
        return "save" not in claim.details
    if claim.means:
        return False
    if known := claim.outcome or only(claim.innate, "condition"):
        return known | orphan.outcome == known
    if claim.innate.get("holds"):
        return "ongoing" in orphan.outcome
    drains = ((claim.nature and claim.nature.get("usual")) or {}).get("drain", {})
    if drains or "drain" in orphan.outcome:
        return set(drains) == set(orphan.outcome.get("drain", ()))
    return bool(orphan.details.keys() & {"save", "saves"})


def _is_told_in_full(claim: Claim) -> bool:
    """A description gives a power that the block lacks only with its trigger and outcome.

    Damage on a mere hit, with no save, is more often the attack's own than a power's.
    """
    details = claim.details.keys()
    exact = details & {"save", "natural", "when", "drain", "ongoing", "range", *SHAPES}
    triggered = exact and (claim.means or details & _TRIGGERS)
    return bool(
        triggered and (claim.outcome or ("condition" in claim.innate and "save" in claim.details))
    )
