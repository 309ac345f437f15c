"""A question and its actions, grouped so that a prompt or a page can offer them briefly."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from secha.core.actions import NOBODY, NOTHING, PLAINLY, Action
from secha.core.dice import Dice
from secha.core.messages import Message, Text, joined
from secha.core.names import Name
from secha.core.views import Chance
from secha.session.chair import Chair
from secha.table.asked import AskedChoice, AskedRoll
from secha.text.hordes import renamed

ANYONE = NOBODY - 1
"""In place of a target, for an action that could name one and leaves it to the rules."""
_MOST_ROWS = 12
_MOST_TARGETS = 3
_MOST_LISTED = 60
_Fold = Callable[[Action], object]
_FOLDS: list[_Fold] = [
    lambda action: action,
    lambda action: (action.verb, action.item, action.amount, action.target),
    lambda action: (action.verb, action.item, action.amount),
    lambda action: (action.verb, action.item),
    lambda action: action.verb,
]


@dataclass(frozen=True)
class Prompt:
    """An open question, or a declaration that may still be changed."""

    ticket: str
    who: int
    name: Name
    title: Text
    has_player: bool
    dice: Dice | None = None
    """What is to be rolled, if this is no choice."""
    needs: Text = ""
    so_far: tuple[int, ...] = ()
    aim: Text = ""
    is_declaration: bool = False
    is_interrupt: bool = False
    declared: Text = ""
    deed: str = ""
    """What he has declared to do outside the rules."""


@dataclass(frozen=True)
class Offer:
    action: Action
    label: Text
    chances: tuple[Chance, ...]

    @classmethod
    def of(cls, asked: AskedChoice, action: Action) -> "Offer":
        return cls(action, asked.describe(action), asked.chances(action))


@dataclass(frozen=True)
class Row:
    action: Action
    """What its number alone chooses."""
    kin: tuple[Action, ...]
    """All that it stands for, among which a target may be named."""

    @property
    def is_bare(self) -> bool:
        """Those with no item or target, such as waiting, come last and share a line."""
        return all(map(_is_bare, self.kin))


class Breadth(IntEnum):
    ONE = 0
    KIND = 1
    SIDE = 2


@dataclass(frozen=True)
class Group:
    """Those whom one order may go to."""

    breadth: Breadth
    label: Text
    tickets: tuple[str, ...]


def prompts(chair: Chair) -> list[Prompt]:
    return [_prompt(chair, asked) for asked in (*chair.questions, *chair.declarations)]


def _prompt(chair: Chair, asked: AskedChoice | AskedRoll) -> Prompt:
    has_player = bool(chair.session.players_asked(asked))
    common = (asked.ticket, asked.who, asked.name, asked.title, has_player)
    if isinstance(asked, AskedRoll):
        return Prompt(*common, asked.question.dice, asked.needs, asked.question.so_far, asked.aim)
    deed = chair.session.table.moment.deeds.get(asked.who, "") if asked.declared else ""
    return Prompt(
        *common,
        is_declaration=asked.question.is_declaration,
        is_interrupt=asked.question.ask.interrupt,
        declared=joined([asked.describe(asked.declared), deed], ": ") if asked.declared else "",
        deed=deed,
    )


def groups(chair: Chair, prompt: Prompt, every: Sequence[Prompt]) -> list[Group]:
    """Himself, his kind and his side, as far as they differ; none if he is alone.

    Those who have declared are left out, unless he has too, and so this is a change of orders.
    """
    if not prompt.is_declaration:
        return []
    figures = chair.sight.figures
    leader = figures[prompt.who]
    others = ((p, figures[p.who]) for p in every if prompt.declared or not p.declared)
    side = [(p, f) for p, f in others if f.side == leader.side and f.player == leader.player]
    kind = [p for p, figure in side if figure.kind == leader.kind]
    candidates: list[tuple[Text, list[Prompt]]] = [
        (prompt.name, [prompt]),
        (joined([leader.kind, len(kind)], " ×"), kind),
        (Message("Everyone ({n})", n=len(side)), [p for p, _ in side]),
    ]
    by_size: dict[int, Group] = {}
    for breadth, (label, group) in zip(Breadth, candidates, strict=True):
        by_size.setdefault(len(group), Group(breadth, label, tuple(p.ticket for p in group)))
    return list(by_size.values()) if len(by_size) > 1 else []


def short_menu(asked: AskedChoice) -> list[Row]:
    """The legal actions with their styles folded; if many, their targets too, and then more."""
    legal = asked.legal
    crowded = len({action.target for action in legal} - {NOBODY}) > _MOST_TARGETS
    return _numbered(asked, legal, _MOST_ROWS, _FOLDS[1 + crowded :])


def long_menu(asked: AskedChoice, actions: Iterable[Action]) -> list[Row]:
    legal = [action for action in actions if asked.objection(action) is None]
    return _numbered(asked, legal, _MOST_LISTED, _FOLDS)


def by_style(actions: Iterable[Action]) -> list[list[Action]]:
    """Each plain action, with the other styles of it behind it."""
    kin = _grouped(actions, _FOLDS[1])
    return [sorted(alike, key=lambda action: action.style is not PLAINLY) for alike in kin]


def by_target(asked: AskedChoice) -> dict[int, list[Action]]:
    """The legal ones, by whom they are aimed at. NOBODY stands for the rest, and the unseen."""
    legal, sees = asked.legal, asked.fight.lineup.viewer.sees
    named = {action.target for action in legal if sees(action.target)} - {asked.who, NOBODY}
    aimed = {(action.verb, action.item) for action in legal if action.target in named}

    def target(action: Action) -> int:
        if action.target == NOBODY:
            return ANYONE if (action.verb, action.item) in aimed else NOBODY
        return action.target if action.target in named or _names_self(asked, action) else NOBODY

    return {target(kin[0]): kin for kin in _grouped(legal, target)}


def moves_by(asked: AskedChoice, distances: Iterable[int]) -> list[Action]:
    """What he may do with these distances of his own, each kind of action once."""
    tried = (action for feet in distances for action in asked.with_amount(feet))
    legal = (action for action in tried if asked.objection(action) is None)
    return [_plainest(asked, kin) for kin in _grouped(legal, _FOLDS[2])]


def by_objection(
    asked: AskedChoice, actions: Iterable[Action]
) -> dict[tuple[Text, str], list[Action]]:
    """Those that are forbidden, under each reason and its rule."""
    by_reason: dict[tuple[Text, str], list[Action]] = {}
    for action in actions:
        if objection := asked.objection(action):
            reason = (asked.rules.explain(objection), objection.rule)
            by_reason.setdefault(reason, []).append(action)
    return by_reason


def _names_self(asked: AskedChoice, action: Action) -> bool:
    """As a spell on oneself does, and a drink does not."""
    if action.target != asked.who:
        return False
    label = asked.describe(action)
    return renamed(label, {asked.name: ""}) != label


def _grouped(actions: Iterable[Action], fold: _Fold) -> list[list[Action]]:
    alike: dict[object, list[Action]] = {}
    for action in actions:
        alike.setdefault(fold(action), []).append(action)
    return list(alike.values())


def _numbered(asked: AskedChoice, legal: list[Action], most: int, folds: list[_Fold]) -> list[Row]:
    for fold in folds:
        alike = _grouped(legal, fold)
        if sum(not all(map(_is_bare, kin)) for kin in alike) <= most:
            break
    rows = (Row(_plainest(asked, kin), tuple(kin)) for kin in alike)
    return sorted(rows, key=lambda row: row.is_bare)


def _is_bare(action: Action) -> bool:
    return action.target == NOBODY and action.item == NOTHING


def _plainest(asked: AskedChoice, kin: list[Action]) -> Action:
    plain = [action for action in kin if action.style is PLAINLY or action == asked.suggestion]
    return asked.nearest_to_suggestion(plain or kin)
