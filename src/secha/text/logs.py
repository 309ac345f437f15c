"""A fight's log as a document: text, Markdown, BBCode or HTML. Users' text stays text in each."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from secha.core.errors import SechaError, clipped
from secha.core.fight import ONGOING, Fight
from secha.core.languages import current_language
from secha.core.messages import Message, Sense, Text, joined, say
from secha.core.protocol import RuleSet
from secha.core.views import Card, Line
from secha.text.narration import verdict


@dataclass(frozen=True)
class Log:
    """A log and its summary, put into one language."""

    language: str
    title: str
    lines: tuple[tuple[str, str], ...]
    """Each line's tone and text."""
    summary_title: str
    outcome: str
    columns: tuple[str, ...]
    fighters: tuple[tuple[str, ...], ...]

    @classmethod
    def of(
        cls,
        title: Text,
        rules: RuleSet,
        fight: Fight,
        lines: Iterable[Line],
        language: str | None,
        cards: Iterable[Card] | None = None,
    ) -> "Log":
        lineup, language = fight.lineup, language or current_language()
        columns = [Message("Fighter"), Message("Side"), Message("Status"), Message("Health")]
        able = Sense("summary", "standing")
        rows = [
            (lineup.name(card.who), lineup.side_name(member.side), card.status or able, card.vitals)
            for card in (rules.board(fight).cards if cards is None else cards)
            for member in [lineup.members[card.who]]
        ]
        result = fight.outcome()
        state = Message("The fight is not over") if result == ONGOING else verdict(result, lineup)
        outcome = joined([state, joined([rules.rounds_word, fight.round], ": ")], ". ")
        return cls(
            language,
            say(joined([title, rules.title], " · "), language),
            tuple((line.tone, " ".join(say(line.text, language).split())) for line in lines),
            say(Message("Summary"), language),
            say(outcome, language) + ".",
            tuple(say(column, language) for column in columns),
            tuple(tuple(say(cell, language) for cell in row) for row in rows),
        )

    def written(self, form: str) -> str:
        """In one of `FORMS`."""
        if form not in FORMS:
            raise SechaError(Message("choose one of: {known}", known=joined(FORMS)), clipped(form))
        return re.sub("\n{3,}", "\n\n", "\n".join(FORMS[form](self))) + "\n"


def _text(log: Log) -> Iterator[str]:
    yield log.title
    for tone, text in log.lines:
        yield f"\n{text}" if tone in ("heading", "verdict") else f"  {text}"
    yield f"\n{log.summary_title}\n  {log.outcome}"
    widths = [max(map(len, column)) for column in zip(*log.fighters, strict=True)]
    for row in log.fighters:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _markdown(log: Log) -> Iterator[str]:
    def plain(text: str) -> str:
        text = re.sub(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)|(?<=www)\.|^[-+]", r"\\\g<0>", text)
        return re.sub(r"^(\d+)([.)])", r"\1\\\2", text)

    shapes = {"heading": "\n## {}\n", "verdict": "\n**{}**\n", "grave": "- **{}**"}
    yield f"# {plain(log.title)}\n"
    for tone, text in log.lines:
        yield shapes.get(tone, "- {}").format(plain(text))
    yield f"\n## {plain(log.summary_title)}\n\n{plain(log.outcome)}\n"
    rows = [[*map(plain, row)] for row in (log.columns, *log.fighters)]
    rows.insert(1, ["---"] * len(log.columns))
    yield from (f"| {' | '.join(row)} |" for row in rows)


def _bbcode(log: Log) -> Iterator[str]:
    def plain(text: str) -> str:
        """Forums share no escape, but an empty pair of tags splits a typed one on all of them."""
        return re.sub(r"\[(?!\d)", "[[i][/i]", text)

    shapes = {
        "heading": "\n[b][u]{}[/u][/b]",
        "verdict": "\n[b]{}[/b]",
        "grave": "[color=darkred]{}[/color]",
        "help": "[color=green]{}[/color]",
    }
    yield f"[b]{plain(log.title)}[/b]"
    for tone, text in log.lines:
        yield shapes.get(tone, "{}").format(plain(text))
    yield f"\n[b][u]{plain(log.summary_title)}[/u][/b]\n{plain(log.outcome)}\n[list]"
    for name, side, *state in log.fighters:
        yield f"[*]{plain(name)} ({plain(side)}): {plain(', '.join(filter(None, state)))}"
    yield "[/list]"


_STYLE = """
:root { color-scheme: light dark; font: 1rem/1.5 system-ui, sans-serif }
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin: 1.4rem 0 .3rem; border-bottom: 1px solid #8886 }
p { margin: .15rem 0 }
.quiet { opacity: .7 }
.harm { color: light-dark(#8a4b00, #f0b35e) }
.grave { color: light-dark(#b01717, #ff8c8c); font-weight: 600 }
.help { color: light-dark(#17692c, #7bd88f) }
.verdict { font-weight: 700; margin-top: 1rem }
th, td { text-align: left; padding: .2rem 1.2rem .2rem 0 }
"""


def _html(log: Log) -> Iterator[str]:
    from secha.text.markup import document, tag

    rows = [("th", log.columns), *(("td", row) for row in log.fighters)]
    body = [
        tag("h1", log.title),
        *(tag("h2", x) if tone == "heading" else tag("p", x, class_=tone) for tone, x in log.lines),
        tag("h2", log.summary_title),
        tag("p", log.outcome),
        tag("table", *(tag("tr", *(tag(cell, text) for text in row)) for cell, row in rows)),
    ]
    yield document(log.language, log.title, _STYLE, *(part + "\n" for part in body))


FORMS: dict[str, Callable[[Log], Iterator[str]]] = {
    "text": _text,
    "markdown": _markdown,
    "bbcode": _bbcode,
    "html": _html,
}
