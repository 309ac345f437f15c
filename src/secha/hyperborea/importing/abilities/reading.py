"""From the words of a fighter's abilities to his keys. When unsure, the words stay as a note."""

import re

from secha.core.errors import SechaError
from secha.core.lineup import Json
from secha.hyperborea.importing.abilities.case import Case
from secha.hyperborea.importing.abilities.claims import SHAPES, Claim, parsed, topics_in
from secha.hyperborea.importing.abilities.gear import carried, read_gear
from secha.hyperborea.importing.abilities.lists import blow_apart, is_harm, items_of
from secha.hyperborea.importing.abilities.phrases import (
    compiled,
    folded,
    guard,
    kind_named,
    says_more,
)
from secha.hyperborea.importing.abilities.sentences import sentences, titled
from secha.hyperborea.importing.abilities.spells import read_casting, read_spell_like
from secha.hyperborea.importing.abilities.traits import give, traits_in
from secha.hyperborea.importing.draft import Ability, Draft
from secha.hyperborea.importing.vocabulary import is_a
from secha.hyperborea.importing.weapons import dice_of

_LONGEST_SENTENCE = 600
_MOST_READ = 300
"""Of one fighter's abilities, and of one ability's sentences."""
_EXACT = {"save", "saves", "damage", "drain", "ongoing", *SHAPES}
_SHORT = 5
"""So many words name a power; more describe it."""
_IMMUNITIES = re.compile(r"immunit(?:y|ies) \(([^()]+)\)", re.I)
_ELSEWHERE = re.compile(r"see (?:main entry|above|below)\.?|contents", re.I)


def read_abilities(draft: Draft) -> None:
    reader = _Reader(draft)
    abilities = sorted(dict.fromkeys(draft.abilities), key=lambda one: one.prose)
    for ability in abilities[:_MOST_READ]:
        try:
            reader.read(ability)
        except SechaError:  # no dice give `7-3`
            draft.note(ability.text)
    for ability in abilities[_MOST_READ:]:
        draft.note(ability.text)
    reader.finish()
    if draft.entry.get("undead"):  # which outranks any kind
        draft.entry.pop("creature", None)
    unknown = not draft.entry.keys() & {"undead", "creature", "character"}
    if unknown and (kind := kind_named("creatures", draft.entry["name"])):
        draft.assume_creature(kind, draft.entry["name"])


def _is_short(text: str) -> bool:
    return len(re.sub(r"\([^()]*\)", "", text).split()) <= _SHORT


def _clauses(parts: list[str]) -> list[str]:
    """A hedge may govern both halves of a sentence, which then stays whole."""
    halves = ((part, blow_apart(part)) for part in parts)
    return [one for part, two in halves for one in (two if not parsed(part).hedged else [part])]


def _gives_shape(sentence: str) -> bool:
    return not parsed(sentence).details.keys().isdisjoint(SHAPES)


def _is_gear(text: str) -> bool:
    return is_a("gear", text) and _is_short(text)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._case = Case(draft)
        words = "|".join(re.findall("[A-Za-z]{3,20}", draft.entry["name"])[:_SHORT]) or "it"
        self._himself = re.compile(
            rf"(?<=on |to )(?:(?:an?|the|these) )?(?:(?:{words}) )?(?:{words})e?s?$", re.I
        )
        """His own name, where it ends a sentence: `Fire does double damage to ice trolls`."""
        self._usual: list[tuple[Json, str]] = []
        """Traits with no numbers, which wait for any that have them."""
        self._doubted: set[str] = set()
        """Keys that were given with a condition, so that the usual numbers will not do."""

    def read(self, ability: Ability) -> None:
        title, body = ("", ability.text) if ability.prose else titled(ability.text)
        heading, parts = folded(title), sentences(body)
        if _ELSEWHERE.fullmatch(body):
            return
        if len(parts) > _MOST_READ or any(len(part) > _LONGEST_SENTENCE for part in parts):
            self._keep(ability.text, ability.text, ability)
        elif ability.told:
            for part in parts if is_a("defence", title) else [body]:
                source = f"{title}: {part}" if title else part
                if not self._read_traits(part, title, source, ability):
                    self._draft.note(source)
        elif is_a("gears", title) or (
            not (title or ability.prose) and (carried(body) or _is_gear(body))
        ):
            read_gear(self._draft, carried(body) or body)
        elif guard("aside").search(heading) or (
            guard("lore").search(heading) and not any(topics_in(heading, True))
        ):
            self._draft.lore(ability.text)
        elif guard("sometimes").search(heading) or guard("hedge").search(
            heading.replace("non-", "")
        ):
            self._draft.note(ability.text)
        elif any(read_casting(self._draft, text) for text in dict.fromkeys([body, ability.text])):
            return
        elif ability.prose:
            self._read_prose(_clauses(parts), ability)
        elif title and parts and read_spell_like(self._draft, title, parts[0], ability.text):
            return
        elif title:
            self._read_titled(title, parts, ability)
        else:
            for sentence in _clauses(parts):
                self._read_listed(sentence, ability)

    def finish(self) -> None:
        self._case.close()
        for keys, source in self._usual:
            doubted = keys.keys() & (self._doubted - self._draft.entry.keys())
            if doubted or self._draft.has_numbers_for(source):
                self._draft.note(source)
            else:
                give(self._draft, keys, True, source)

    def _read_listed(self, sentence: str, ability: Ability) -> None:
        """`Poison, immune to fire and cold, flight (18)`."""
        defending = False
        for item in items_of(sentence):
            defends = is_a("defence", item.partition(" ")[0])
            # In `immune to fire, geas, poison`, the poison is not his.
            warded = defends or (defending and is_harm(item))
            defending |= defends
            if self._read_immunities(item, ability) or self._read_traits(item, "", item, ability):
                continue
            if guard("lore").fullmatch(re.sub(r" ?\(.*", "", folded(item))):
                self._draft.lore(item)
            elif warded:
                self._draft.note(item)
            else:
                self._read_claim("", [item], item, ability)

    def _read_immunities(self, item: str, ability: Ability) -> bool:
        """In `Immunity (fire, curses, cold)`, an unknown harm does not hide the next."""
        found, whole = _IMMUNITIES.fullmatch(item), traits_in(item, "", False)
        if not found or (whole.gifts and not says_more(whole.rest)):
            return False
        if guard("hedge").search(folded(item).replace("non-", "")):
            return False
        for harm in found[1].split(","):
            if not self._read_traits(f"immune to {harm.strip()}", "", item, ability):
                self._draft.note(item)
        return True

    def _read_titled(self, title: str, parts: list[str], ability: Ability) -> None:
        others = [
            one for one in parts if not self._read_traits(one, title, f"{title}: {one}", ability)
        ]
        defends = is_a("defence", title)
        if others != parts and (defends or not any(topics_in(title, True))):
            for sentence in others:
                self._keep(f"{title}: {sentence}", sentence, bears=any(topics_in(sentence, False)))
        elif defends:
            self._draft.note(ability.text)
        elif others:
            self._read_claim(title, others, ability.text, ability)

    def _read_prose(self, parts: list[str], ability: Ability) -> None:
        """A sentence about a power is read with those after it that name no other."""
        runs: list[list[str]] = []
        idle, last = [], None
        for sentence in parts:
            topic = next(filter(None, topics_in(sentence, False)), None)
            told = self._read_traits(sentence, "", sentence, ability)
            if told and "drain" not in parsed(sentence).details:
                last = None
            elif not (topic or self._bears(sentence) or (last and _gives_shape(sentence))):
                idle.append(sentence)
            elif last and topic in (None, last):
                runs[-1].append(sentence)
            else:
                last = topic
                runs.append([sentence])
        for run in runs:
            self._read_claim("", run, ". ".join(run), ability)
        self._draft.lore(". ".join(idle))

    def _read_traits(self, sentence: str, title: str, source: str, ability: Ability) -> bool:
        """Whether it tells of any."""
        short = not (title or ability.prose or ability.attacks) and _is_short(sentence)
        found = traits_in(self._himself.sub("it", sentence), folded(title), short)
        if found.doubtful:
            self._draft.note(source)
            self._doubted |= {
                k for keys, _ in found.gifts for k, v in keys.items() if isinstance(v, int)
            }
        elif found.gifts:
            self._usual += ((keys, source) for keys, usual in found.gifts if usual)
            for keys in found.stated():
                give(self._draft, keys, False, source)
            if says_more(found.rest):
                self._keep(source, found.rest, ability)
        return bool(found.gifts)

    def _read_claim(self, title: str, parts: list[str], source: str, ability: Ability) -> None:
        means, nature = topics_in(title, True)
        titular = bool(means or nature)
        for text in parts[: 1 if titular else 2]:
            named = _is_short(text) and (bool(means) or not (title or ability.prose))
            more = topics_in(text, named)
            means, nature = (
                means or (None if nature and ability.attacks else more[0]),
                nature or more[1],
            )
        # Under another title, a poison or a drain may only be mentioned.
        sure = not ability.prose and (titular or not title or not (means or nature))
        claim = Claim(means, nature, title, list(ability.attacks), sure)
        said = [parsed(text, claim.name if claim.topic else "") for text in parts]
        if not (means or "when" in claim.innate or _is_short(parts[0])):
            said = [sentence.without_damage(self._own_dice()) for sentence in said]
        mixed = any(len(blow_apart(text)) > 1 for text in parts)
        unread = None if mixed else claim.gather(said)
        if claim.means:  # `Cold breath 3/day:`
            claim.details = parsed(title, claim.name).details | claim.details
        if ability.save and not any("save" in one.details for one in said):
            claim.details.setdefault("save", ability.save)
        if unread is None or not claim.is_plain(said, self._draft.attacks):
            exact = any(one.details.keys() & _EXACT for one in said)
            if titular or (claim.topic and ((not title and claim.sure) or exact)):
                self._case.doubt(claim)
            for one in said:
                self._case.doubt_mentioned(one)
            unheard_of = claim.topic and claim.name not in self._case
            self._keep(source, source, ability, bears=bool(unheard_of))
        elif not claim.topic and ability.prose and not self._bears(source):
            self._draft.lore(source)
        else:
            claim.sources.append(source)
            self._case.add(claim)
            for one in unread:
                self._keep(f"{title}: {one.text}" if title else one.text, one.text)

    def _keep(
        self, source: str, unread: str, ability: Ability | None = None, bears: bool = False
    ) -> None:
        """As a note if the unread words may change a fight, and else as lore."""
        if ability and not ability.prose:
            listed = ability.special or not titled(ability.text)[0]
            bears = bears or listed or guard("telling").search(folded(unread)) is not None
        (self._draft.note if bears or self._bears(unread) else self._draft.lore)(source)

    def _own_dice(self) -> set[str]:
        routines = (weapon["damage"] for weapon in self._draft.entry.get("weapons", ()))
        return {dice_of(dice) for routine in routines for dice in routine.split("/")}

    def _bears(self, words: str) -> bool:
        """Not if they are about others, or only repeat the damage of one of his weapons."""
        text = folded(words)
        if compiled("{saving} {vs}|{save} {saving}").search(text):
            return True
        rolled = {found["dice"].replace(" ", "") for found in compiled("{dice}").finditer(text)}
        repeats = (
            rolled
            and {*map(dice_of, rolled)} <= self._own_dice()
            and not guard("besides").search(text)
        )
        return bool(guard("bearing").search(text)) and not (repeats or guard("aside").search(text))
