"""The terms in which every rule set asks for choices and rolls."""

from typing import Any, Final, final

from mypy_extensions import mypyc_attr

from secha.core.native import i64

NOBODY: Final = -1
NOTHING: Final = -1


@final
class Verb:
    """What an action does, or how. Get one from `verb()` and compare with `is`."""

    def __init__(self, name: str, code: i64) -> None:
        self.name = name
        self.code: i64 = code  # for keys; it holds within one process and is never stored

    def __repr__(self) -> str:
        return self.name


_VERBS: Final[dict[str, Verb]] = {}


def verb(name: str) -> Verb:
    """The one verb of this name."""
    if name not in _VERBS:
        _VERBS[name] = Verb(name, len(_VERBS))
    return _VERBS[name]


PLAINLY: Final = verb("plainly")
"""The style of an action done in no special way."""
DECLINE: Final = verb("decline")
"""Let an interrupt go by."""
SOMETHING_ELSE: Final = verb("something_else")
"""An action spent outside the rules. Never listed, yet every rule set accepts it declared."""


@final
@mypyc_attr(acyclic=True)
class Action:
    """One thing a fighter may do. Never changed once made.

    `target` is a fighter's id. `item` (a weapon, spell or remedy) and `amount` (a place,
    a number) mean what the rule set says for that verb.
    """

    def __init__(
        self,
        verb: Verb,
        actor: i64,
        target: i64 = NOBODY,
        item: i64 = NOTHING,
        style: Verb = PLAINLY,
        amount: i64 = 0,
    ) -> None:
        self.verb: Final = verb
        self.actor: i64 = actor
        self.target: i64 = target
        self.item: i64 = item
        self.style: Final = style
        self.amount: i64 = amount

    def key(self) -> tuple[int, ...]:
        return (self.verb.code, self.actor, self.target, self.item, self.style.code, self.amount)

    def to_json(self) -> dict[str, Any]:
        return {
            "verb": self.verb.name,
            "actor": self.actor,
            "target": self.target,
            "item": self.item,
            "style": self.style.name,
            "amount": self.amount,
        }

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Action":
        what, style = verb(data["verb"]), verb(data["style"])
        return Action(what, data["actor"], data["target"], data["item"], style, data["amount"])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self.key() == other.key()

    def __hash__(self) -> int:
        return hash(self.key())

    def __repr__(self) -> str:
        return f"Action({self.to_json()})"


@final
class Ask:
    """A kind of choice. An interrupt comes unbidden, and may always be declined."""

    def __init__(self, name: str, interrupt: bool = False) -> None:
        self.name = name
        self.interrupt = interrupt

    def __repr__(self) -> str:
        return self.name


DECLARATION: Final = Ask("declaration")
"""A fighter's action for the round (W6, H7)."""


@final
class Purpose:
    """Why dice are rolled. `by_side` says that the roller is a side, not a fighter."""

    def __init__(self, name: str, by_side: bool = False) -> None:
        self.name = name
        self.by_side = by_side

    def __repr__(self) -> str:
        return self.name


@final
class Objection:
    """Why an action is illegal: a rule's id, and a reason that the rule set's wording knows."""

    def __init__(self, rule: str, reason: str) -> None:
        self.rule = rule
        self.reason = reason

    def __repr__(self) -> str:
        return f"{self.rule}: {self.reason}"
