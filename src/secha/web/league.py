"""A league in the page: say who takes part, and see the ranking and its heat map."""

from functools import partial

from secha.analysis.league.entrants import KINDS
from secha.analysis.tactics import DEFAULT
from secha.core.messages import Message, Sense, say
from secha.core.protocol import RuleSet
from secha.core.registry import rule_set, rule_sets
from secha.reporting.charts import league_map
from secha.reporting.league import MAP_EXPLAINED, LeagueReport
from secha.web import jobs
from secha.web.site import Site
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import dialog, working
from secha.web.widgets.fields import choice_field, on_change, switch, text_box, text_field
from secha.web.widgets.figures import Plot, draw_table
from secha.web.widgets.files import download
from secha.web.widgets.nodes import Node, draw_hints, folded, warn, words
from secha.web.widgets.sides import tactic_labels

LEAGUE = Sense("league", "League")


def ask_for_league(site: Site) -> None:
    """The form stays open under the result, to be changed and played again."""

    async def play() -> None:
        words_given = [kind.value, *(entries.value or "").splitlines()]
        asked = {
            "rules": rules.value,
            "bearer": (bearer.value or "").strip() or None,
            "change": (changes.value or "").split(),
            "tactics": tactic.value,
            "rulings": rulings.value or None,
        }
        job = site.errand_worker.errand(jobs.league_of, words_given, asked)
        async with working(LEAGUE, job, "wide") as (_, found):
            _draw_league(found)

    def offer_tactics(chosen: RuleSet) -> None:
        labels = {name: say(label) for name, label in tactic_labels(chosen).items()}
        tactic.set_options(labels, value=tactic.value if tactic.value in labels else DEFAULT)

    every = rule_sets()
    with dialog(LEAGUE, "wide"):
        words(Message("Every weapon, armour or fighter against every other, ranked."))
        with Node("div", "fields"):
            titles = {one.name: one.title for one in every}
            rules = choice_field(Sense("league", "Rules"), titles, every[0].name)
            kinds = {one.typed[0]: one.title for one in KINDS}
            kind = choice_field(Sense("league", "What to rank"), kinds, next(iter(kinds)))
        entries = text_box(
            Sense("league", "Entries"),
            hint=Message(
                "A name or notation on each line. Leave it empty for the whole catalogue."
            ),
        )
        with Node("div", "fields"):
            tactic = choice_field(Sense("league", "Tactic"), tactic_labels(every[0]), DEFAULT)
            bearer = text_field(
                Sense("league", "Bearer"), hint=Message("Of each weapon or armour.")
            )
        changes = text_field(Sense("league", "Other values"), hint="engaged=yes turns=alternating")
        rulings = switch(Message("Try every other ruling too"), False)
        with Node("div", "buttons end"):
            button(Message("Play the league"), play, "primary", once=True)
    on_change(rules, lambda name: offer_tactics(rule_set(name)))


def _draw_league(league: LeagueReport) -> None:
    lead, *verdicts = league.verdicts()
    words(lead, "verdict")
    warn(*verdicts)
    draw_table(league.table(), left=3)
    words(MAP_EXPLAINED, "hint")
    Plot(Sense("league", "Match by match")).show(league_map(league))
    with folded(Message("What was assumed"), "hint"):
        draw_hints(league.notes())
    with Node("div", "buttons end"):
        button(Message("Download the report"), partial(_download, league), symbol="download")


def _download(league: LeagueReport) -> None:
    download(league.html(), say(league.title), ".html")
