"""Every command, as `--help` lists it. A module is loaded only when a command of its own is named.

`odds.advise` is `advise_command` in `odds.py`: a function, or a Typer of further commands.
"""

from secha.core.messages import Message

FAMILIES = {
    Message("Look around"): {
        "telling.demo": Message("A narrated fight and its odds, in each rule set."),
        "lookup.examples": Message("List the bundled encounters, or print one to build on."),
        "lookup.catalogue": Message("List the ready fighters and items, or show some."),
        "lookup.rule": Message("Print a rule by its id or by words in it, or list the rules."),
    },
    Message("Run a fight"): {
        "serve.serve": Message(
            "Open the table in a browser, for the game master and players' phones."
        ),
        "bot.bot": Message("Referee fights in Telegram. The token is in SECHA_TELEGRAM_TOKEN."),
        "play.play": Message("Referee a fight at the prompt."),
        "play.resume": Message("Go on with a saved fight, from the question that was pending."),
        "play.log": Message("Print a saved fight's log and summary."),
        "saved.fights": Message("List, name, delete, export and open saved fights."),
        "rosters.rosters": Message("Keep, heal and restock parties between fights."),
    },
    Message("Know its odds"): {
        "telling.fight": Message("One fight, played by the tactics and told roll by roll."),
        "odds.odds": Message("Each side's chance to win, and each fighter's risk."),
        "adventure.adventure": Message("The chance to get through a whole adventure, by scenes."),
        "odds.advise": Message("Rank a side's actions by its chances."),
        "odds.solve": Message("Perfect play for both sides of a small fight."),
    },
    Message("Design a fair one"): {
        "designing.balance": Message("Find the number that makes a fight as hard as you want."),
        "designing.compare": Message("Set encounters or variants side by side."),
        "designing.sweep": Message("The odds over a grid of values."),
        "designing.league": Message("Rank weapons, armours or fighters, each against every other."),
        "designing.report": Message("Write an encounter's odds as one HTML page to keep."),
    },
    Message("Your files"): {
        "importing.import": Message("Read stat blocks, notation, characters or a spreadsheet."),
        "importing.schema": Message("Print the JSON Schema of encounter files, for an editor."),
    },
}
