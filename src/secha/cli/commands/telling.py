"""`secha demo` and `secha fight`: fights that the tactics play, told roll by roll."""

from typing import Annotated

from secha.analysis.account import Account, demo_fight, one_fight
from secha.analysis.odds import odds
from secha.cli.loading import encounter_from, tactics_with
from secha.cli.options import (
    EncounterArgument,
    JsonOption,
    Matchup,
    RulesOption,
    SeedOption,
    option,
)
from secha.cli.output import console, show, show_json, show_paragraph, show_table, warn
from secha.cli.play.log import show_log
from secha.cli.showing.odds import show_odds
from secha.core.errors import within
from secha.core.messages import Message, joined, say
from secha.core.questions import read_faces
from secha.core.registry import rule_sets
from secha.formats.encounters import load_encounter

_DEMO_SEED = 1
_DEMO_FIGHTS = 1_000  # a few seconds even without the compiled engine


def demo_command(rules: RulesOption = None, as_json: JsonOption = False) -> None:
    told = {}
    for each in rule_sets(rules):
        if each.demo is None:
            continue
        encounter = load_encounter(each.examples[each.demo.example])
        account = demo_fight(encounter, each.demo)
        chances = odds(encounter.start(), fights=_DEMO_FIGHTS, seed=_DEMO_SEED)
        told[each.name] = {"fight": account.to_json(), "odds": chances.to_json()}
        if not as_json:
            _show_account(account)
            show()
            show_odds(chances)
            show()
    if as_json:
        show_json(told)
    else:
        show(
            Message("Now run one yourself: “secha serve” in a browser, “secha play” here."), "bold"
        )


def fight_command(
    encounter: EncounterArgument,
    matchup: Matchup,
    seed: SeedOption = None,
    dice: Annotated[str, option("--dice 6,4,5", "Die faces, in the order rolled.")] = "",
    as_json: JsonOption = False,
) -> None:
    with within("--dice"):
        faces = read_faces(dice)
    loaded = encounter_from(encounter, matchup.versus, matchup.rules)
    tactics = tactics_with(matchup.tactic, loaded.start())
    account = one_fight(loaded, seed=seed, dice=faces, tactics=tactics)
    if as_json:
        show_json(account.to_json())
    else:
        _show_account(account)
        if account.seed is not None:
            show(Message("The same fight again: --seed {seed}", seed=account.seed), "dim")
    warn(account.warnings)


def _show_account(account: Account) -> None:
    encounter = account.encounter
    show(joined([encounter.rules.title, encounter.title], ": "), "bold")
    if say(encounter.about):
        show_paragraph(encounter.about, "dim")
    lines = account.lines()
    if lines[0].tone != "heading":  # which brings its own blank line
        show()
    if console().is_terminal:
        show_log(lines)
    else:  # each line whole, for a program to read
        for line in lines:
            print("\n" if line.tone in ("heading", "verdict") else "  ", say(line.text), sep="")
    show()
    summary = account.document()
    show_table(summary.columns, summary.fighters, left=len(summary.columns))
