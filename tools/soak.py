"""Plays a great many fights of random legal play, and audits the log of each; not part of CI.

    python tools/soak.py play RULES RECORD FIGHTS
    python tools/soak.py compare RULES RECORD FIGHTS
    python tools/soak.py evenings RULES RECORD EVENINGS

`play` goes on from where RECORD ends, and stops at the first fault. `compare`, run on the other
build, replays the first fight of each encounter and checks that its events are the same.
`evenings` is `play` for adventures, whose party goes on from scene to scene; its RECORD counts
the fights.
"""

import faulthandler
import hashlib
import random
import sys
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from secha.core import fight as core
from secha.core.actions import DECLARATION, NOBODY
from secha.core.camp import RESTS
from secha.core.errors import SechaError
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.core.sampling import Sampler
from secha.formats.encounters import check_encounter
from secha.formats.resting import Resting, living_of, members_of, survivor_of
from secha.table.inputs.amending import overrides_of
from secha.table.inputs.overriding import find_override, read_text
from tests.conformance import DEAD_ACT, made_up
from tests.meddling import values_for

FIGHTS_AN_ENCOUNTER = 50
FIGHTS_A_CHUNK = 5000
LONG_FIGHT = 20
"""Rounds. One fight in ten goes on past the few that a generated encounter allows."""
MEDDLING = 0.2
"""In two fights of seven, the chance that the game master steps in before any step."""
SCENES = 3
CARRIED = "the odds carry a party on as the table does"
MOST_STEPS = 20_000
PATIENCE = 300
"""Seconds for a chunk, after which a step is taken to hang."""


class RandomReferee(core.Referee):
    """Chooses at random. A tactic, if given, makes half the choices, so that blows are struck."""

    def __init__(self, seed, audit, tactic):
        super().__init__(True)
        self.cup, self.random = Cup(Generator(seed)), random.Random(seed).random
        self.audit, self.tactic, self.events = audit, tactic, []

    def roll(self, why, who, dice):
        throw = self.cup.throw(dice)
        self.faces = throw.faces
        return throw.total + dice.bonus

    def choose(self, fight, ask, who, other):
        assert fight.fate(who) not in (core.DEAD, core.FLED, core.REMOVED), DEAD_ACT
        if self.tactic and self.random() < 0.5:
            tried = [self.tactic.choose(fight, ask, who, other)]
        else:
            tried = fight.candidates(ask, who, other)
        while tried:  # cheaper than listing all that is legal
            action = tried.pop(int(self.random() * len(tried)))
            if fight.objection(ask, action, other) is None:
                return action
        raise AssertionError("there is always a legal choice, and a tactic makes one")

    def declare(self, fight, teams):
        return [self.choose(fight, DECLARATION, who, NOBODY) for team in teams for who in team]

    def emit(self, event):
        self.events.append(event)
        if check := getattr(self.audit, event.kind, None):
            check(event)


@cache
def strangers(name):
    """Fighters of other encounters, who may have what nobody in this one has."""
    return [entry for seed in range(20) for entry in made_up(name, seed)[1].lineup.entries]


def meddle(rules, fight, rng):
    """Does at random what a game master may do. Returns the fight and what is logged."""
    lineup, told = fight.lineup, []
    present = [who for who in range(len(lineup.members)) if fight.fate(who) != core.REMOVED]
    if rng.random() < 0.1 or not present:
        arrival = rng.randrange(len(lineup.sides)), rng.choice(strangers(rules.name))
        rules.reinforce(fight, lineup.joined_by([arrival]))
    elif rng.random() < 0.1:
        fight.remove(rng.choice(present))
    elif fight.result != core.ONGOING and rng.random() < 0.5:
        fight.result, fight.playing_on = core.ONGOING, True
    else:
        override = rng.choice(overrides_of(rules))
        values = values_for(rules, override, rng, present, range(len(lineup.sides)))
        with suppress(SechaError):
            fight, told = overruled(rules, fight, override, values, rng)
    fight.review()
    return fight, told


def overruled(rules, fight, override, values, rng):
    for parameter in override.parameters:
        if parameter.kind == "text" and values[parameter.name]:
            values[parameter.name] = read_once(rules, override.name, values[parameter.name])
    if override.amend:
        lineup, told = override.amend(fight, fight.lineup, values)
        return rules.amended(fight, lineup)[0], told
    if override.improvise and fight.fate(who := values["who"]) in (core.ACTIVE, core.HELPLESS):
        referee = RandomReferee(rng.randrange(10**9), None, None)
        override.improvise(fight, referee, values, [who])(who)
        return fight, referee.events
    return fight, override.apply(fight, values)


@cache
def read_once(rules, override, text):
    (parameter,) = (p for p in find_override(rules, override).parameters if p.kind == "text")
    return read_text(rules, parameter, text)


def is_meddled_with(seed):
    return seed % 7 < 2


def play(rules, start, seed, *how, **named):
    """The events of one fight."""
    return played(rules, start, seed, *how, **named)[1]


def played(rules, start, seed, tactics=(None, "plain", "seasoned"), renew=None):
    """One fight's end, and its events. The rule set's `Audit` checks each kind by a method.

    Before each step, `renew` may put an equal fight in the place of this one.
    """
    fight = start.copy()
    if seed % 10 == 9:
        fight.round_limit = LONG_FIGHT
    audit = import_module(f"tests.{rules.name}.audit").Audit(fight)
    referee = RandomReferee(seed, audit, rules.tactics.get(tactics[seed % len(tactics)]))
    game_master = random.Random(f"meddling {seed}") if is_meddled_with(seed) else None
    for _ in range(MOST_STEPS):
        while game_master and game_master.random() < MEDDLING:
            fight, told = meddle(rules, fight, game_master)
            audit.fight = fight
            referee.events += told
            audit.take_stock()
        if fight.is_over():
            audit.close_round()
            return fight, referee.events
        if renew:
            fight = audit.fight = renew(fight)
        fight.step(referee)
        if fight.between_rounds:
            audit.close_round()
    raise AssertionError("every fight ends")


def soak(name, seeds):
    """Plays these fights, and returns a digest of the first of each encounter."""
    digest, encounter = hashlib.sha256(), None
    for seed in seeds:
        try:
            is_first = encounter != seed // FIGHTS_AN_ENCOUNTER
            if is_first:
                encounter = seed // FIGHTS_AN_ENCOUNTER
                rules, start = made_up(name, encounter)
            events = play(rules, start, seed)
        except Exception as error:
            error.add_note(f"to see it again: soak({name!r}, [{seed}])")
            raise
        if is_first:
            digest.update(repr(events).encode())
    return digest.hexdigest()


@lru_cache(1)
def made_up_adventure(name, seed):
    """The first side of one made-up encounter, against the foes of several."""
    maker = import_module(f"tests.{name}.generated")
    scenes = [maker.encounter(random.Random(SCENES * seed + n)) for n in range(SCENES)]
    party, options = scenes[0]["sides"][0], scenes[0]["options"]
    for scene in scenes:
        scene["foes"] = scene.pop("sides")[1:]
        del scene["rules"], scene["options"]
    adventure = check_encounter(
        {"rules": name, "options": options, "party": party, "scenes": scenes}
    )
    rules, first = adventure.rules, adventure.encounter(0).start()
    heroes, camp = members_of(first, 0), rules.camp()
    later = [rules.start(adventure.lineup(n, first.lineup, heroes)) for n in range(1, SCENES)]
    camp.plan([first, *later], heroes)
    return adventure, camp, [first, *later]


def evening(name, seed):
    """How many scenes were fought. All the living go on, even from a defeat.

    The table takes them on as entries, and the odds as they stand in the engine. Unless the game
    master has stepped in, the two must agree, and either is played on.
    """
    adventure, camp, starts = made_up_adventure(name, seed // FIGHTS_AN_ENCOUNTER)
    rules, rng, party = adventure.rules, random.Random(seed), members_of(starts[0], 0)
    fight, _ = played(rules, starts[0], seed)
    is_carried = not is_meddled_with(seed)
    for scene in range(1, SCENES):
        if not living_of(fight, 0):
            return scene
        rest = rng.choice(RESTS)
        resting = Resting(rules, survivors(rules, fight), seed, adventure.data.get("options"))
        resting.rest(rest)
        start = check_encounter(adventure.encounter(scene, resting.entries).data).start()
        if is_carried:
            dice = Sampler(fight, [rules.tactics["plain"]] * len(fight.lineup.sides), seed)
            rested = camp.rest(camp.pitch(fight, party), party, RESTS.index(rest), dice)
            carried = camp.march(rested, party, scene, starts[scene].copy())
            assert standings(rules, carried) == standings(rules, start), CARRIED
            is_carried = scene + 1 < SCENES or seed % 2 == 0
            start, party = carried if is_carried else start, [*range(len(party))]
        fight, _ = played(rules, start, seed)
    return SCENES


def survivors(rules, fight):
    return [survivor_of(rules, fight, who) for who in living_of(fight, 0)]


def standings(rules, fight):
    return [(rules.standing(fight, who), fight.health(who)) for who in living_of(fight, 0)]


def evenings(name, seeds):
    """The number of fights in them."""
    fights = 0
    for seed in seeds:
        try:
            fights += evening(name, seed)
        except Exception as error:
            error.add_note(f"to see it again: evening({name!r}, {seed})")
            raise
    return fights


def main(command, name, record, fights):
    build = "interpreted" if core.__file__.endswith(".py") else "compiled"
    record = Path(record)
    record.touch()
    chunks = [line.split() for line in record.read_text("utf-8").splitlines()]
    wanted = int(fights) // FIGHTS_A_CHUNK
    if command != "compare":
        for chunk in range(len(chunks), wanted):
            faulthandler.dump_traceback_later(PATIENCE, exit=True)
            outcome = {"play": soak, "evenings": evenings}[command](name, seeds_of(chunk))
            with record.open("a", encoding="utf-8") as file:
                print(build, outcome, file=file)
        print(f"{max(wanted, len(chunks)) * FIGHTS_A_CHUNK} seeds of {name}, and no fault")
        return
    compared = 0
    for chunk, (other_build, digest) in enumerate(chunks[:wanted]):
        seeds = seeds_of(chunk)[::FIGHTS_AN_ENCOUNTER]
        assert other_build != build, f"both runs are {build}"
        assert soak(name, seeds) == digest, f"the builds differ in {seeds}"
        compared += len(seeds)
    print(f"{compared} fights of {name} are the same in both builds")


def seeds_of(chunk):
    return range(chunk * FIGHTS_A_CHUNK, (chunk + 1) * FIGHTS_A_CHUNK)


if __name__ == "__main__":
    main(*sys.argv[1:])
