"""What a typed line is answered with. A client draws each kind in its own way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from secha.core.actions import Action
from secha.core.messages import Message, Text, joined
from secha.core.views import Line, Tone
from secha.session.menu import Row
from secha.table.asked import AskedChoice
from secha.table.table import Table

if TYPE_CHECKING:
    from secha.analysis.advice.advising import Advice
    from secha.analysis.results import Odds


@dataclass(frozen=True)
class Told:
    """Lines of the log."""

    lines: Sequence[Line]


@dataclass(frozen=True)
class Remark:
    text: Text
    tone: Tone = "plain"


@dataclass(frozen=True)
class Caution:
    """The line was carried out, but not all of it, or on an assumption."""

    text: Text


@dataclass(frozen=True)
class Undone:
    inputs: int
    lines: Sequence[Line]


@dataclass(frozen=True)
class BoardWanted:
    """The client draws it from the chair's sight: whole, or each of some fighters."""

    fighters: tuple[int, ...] = ()


@dataclass(frozen=True)
class Options:
    asked: AskedChoice
    rows: list[Row]
    forbidden: dict[tuple[Text, str], list[Action]]
    """Under each reason and its rule."""

    def examples(self) -> Iterator[Text]:
        """Of the forbidden, one for each verb and reason."""
        for (reason, rule), actions in self.forbidden.items():
            why_not = Message("{reason} (rule {rule})", reason=reason, rule=rule)
            for example in reversed({action.verb: action for action in reversed(actions)}.values()):
                yield joined([self.asked.describe(example), why_not], " — ")


@dataclass(frozen=True)
class RulesFound:
    texts: dict[str, tuple[str, str]]
    """Each one's title and Markdown, by its id."""


@dataclass(frozen=True)
class Help:
    title: Text
    rows: Sequence[tuple[Text, Text]]
    """What to type, and what it does."""
    notes: Sequence[Text] = ()


@dataclass(frozen=True)
class Forecast:
    odds: "Odds"


@dataclass(frozen=True)
class Hint:
    advice: "Advice"


@dataclass(frozen=True)
class Onward:
    """The party has gone on to another scene. The client takes up its fight."""

    table: Table


Reply: TypeAlias = (
    Told
    | Remark
    | Caution
    | Undone
    | BoardWanted
    | Options
    | RulesFound
    | Help
    | Forecast
    | Hint
    | Onward
)
