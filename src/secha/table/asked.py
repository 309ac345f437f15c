"""An open question as a client offers it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from secha.core.actions import NOBODY, SOMETHING_ELSE, Action, Objection
from secha.core.errors import SechaError
from secha.core.fight import Fight
from secha.core.limits import LARGEST_NUMBER
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.core.protocol import RuleSet
from secha.core.questions import Choice, Roll
from secha.core.views import Chance

SOMETHING_ELSE_LABEL = Sense("page", "Something else")


class StaleError(SechaError):
    """The input was meant for a moment that has passed."""


class IllegalError(SechaError):
    """A rule forbids the action."""


def why_not(rules: RuleSet, objection: Objection) -> Text:
    """The reason that an action is forbidden, and its rule."""
    return Message("{reason} (rule {rule})", reason=rules.explain(objection), rule=objection.rule)


@dataclass(frozen=True)
class Asked:
    ticket: str
    """Hand it back with the answer. It is good while this very question stays open, whatever
    else is answered meanwhile, in this process or another, and never again after."""
    rules: RuleSet
    fight: Fight
    """At the moment of asking: the one to pass to `rules.describe` and `rules.chances`."""
    question: Choice | Roll

    @property
    def title(self) -> Text:
        return self.rules.pose(self.question, self.fight)


@dataclass(frozen=True)
class AskedChoice(Asked):
    question: Choice
    declared: Action | None
    """His answer, if it is in and may still be changed."""
    advise: Callable[[], Action] | None
    """Asks his tactic."""
    out_of_mind: frozenset[int] = frozenset()
    """The hidden whom he knows nothing of, and so cannot aim at."""

    @property
    def who(self) -> int:
        return self.question.who

    @property
    def name(self) -> Name:
        return self.fight.lineup.name(self.who)

    @cached_property
    def suggestion(self) -> Action:
        """What his tactic would do, given what his allies have declared; or else the likeliest."""
        return self.advise() if self.advise else self.legal[0]

    def nearest_to_suggestion(self, actions: Iterable[Action]) -> Action:
        """Of legal actions, the one that differs least from the suggested; else the likeliest."""
        model = self.suggestion
        return min(
            actions,
            key=lambda a: (
                a != model,
                a.verb is not model.verb,
                a.target != model.target,
                a.target != a.actor,  # a bare “drink” is for himself
                a.item != model.item,
            ),
        )

    def describe(self, action: Action) -> Text:
        if action.verb is SOMETHING_ELSE:
            return SOMETHING_ELSE_LABEL
        return self.rules.describe(action, self.fight)

    def chances(self, action: Action) -> tuple[Chance, ...]:
        """They betray the target's numbers; with no target, anybody's."""
        viewer = self.fight.lineup.viewer
        known = viewer.knows_all if action.target == NOBODY else viewer.knows(action.target)
        return tuple(self.rules.chances(action, self.fight)) if known else ()

    @cached_property
    def options(self) -> dict[Action, Objection | None]:
        """All that he might try, the likelier first, each with what forbids it."""
        ask, other = self.question.ask, self.question.other
        unknown = self.out_of_mind - {other}
        tried = (a for a in self.fight.candidates(ask, self.who, other) if a.target not in unknown)
        return {action: self.fight.objection(ask, action, other) for action in tried}

    @property
    def legal(self) -> list[Action]:
        return [action for action, objection in self.options.items() if objection is None]

    def is_kin(self, other: int) -> bool:
        """Whether both have one sheet, so that what one may try makes sense for the other."""
        members = self.fight.lineup.members
        return members[other].entry == members[self.who].entry

    def as_own(self, model: Action) -> Action:
        target = self.who if model.target == model.actor else model.target
        return Action(model.verb, self.who, target, model.item, model.style, model.amount)

    def like(self, model: Action) -> Action | None:
        """His legal action that is nearest another fighter's: with the same item if he has it."""
        own = self.as_own(model)
        if self.is_kin(model.actor) and self.objection(own) is None:
            return own
        wanted = (own.verb, own.style, own.target, own.amount)
        alike = [a for a in self.legal if (a.verb, a.style, a.target, a.amount) == wanted]
        item = self.rules.item_name(model, self.fight)
        same = (action for action in alike if self.rules.item_name(action, self.fight) == item)
        return next(same, alike[0] if alike else None)

    def with_amount(self, amount: int) -> list[Action]:
        """Its further options if a person names a number of his own, such as a distance."""
        free = (a for a in self.options if a.verb.name in self.rules.free_amounts)
        own = (Action(a.verb, a.actor, a.target, a.item, a.style, amount) for a in free)
        return list(dict.fromkeys(own)) if abs(amount) <= LARGEST_NUMBER else []

    def objection(self, action: Action) -> Objection | None:
        """What forbids one of its options."""
        return self.fight.objection(self.question.ask, action, self.question.other)

    def check(self, action: Action, kin: "AskedChoice") -> None:
        """`kin` has his sheet. A horde's order is sought among one's options, not among each's."""
        listed = action.actor == self.who and (
            kin.as_own(action) in kin.options
            or action in self.options
            or action in self.with_amount(action.amount)
        )
        if not listed:
            raise IllegalError(Message("that is not among the options"), self.name)
        if objection := self.objection(action):
            raise IllegalError(why_not(self.rules, objection), self.name)


@dataclass(frozen=True)
class AskedRoll(Asked):
    question: Roll
    chosen: Action | None = None
    """What the roller has chosen in this same step, such as a riposte."""

    @property
    def who(self) -> int:
        """The fighter who rolls, or NOBODY if `question.who` is a side."""
        return NOBODY if self.question.by_side else self.question.who

    @property
    def name(self) -> Name:
        lineup, roll = self.fight.lineup, self.question
        return lineup.side_name(roll.who) if roll.by_side else lineup.name(roll.who)

    @property
    def aim(self) -> Text:
        """With what and at whom, if the roll belongs to an attack."""
        action = self.rules.rolled_for(self.question, self.fight) or self.chosen
        if action is None or action.target == NOBODY:
            return ""
        item = self.rules.item_name(action, self.fight) or ""
        return joined([item, self.fight.lineup.name(action.target)], " → ")

    @property
    def needs(self) -> Text:
        """What the dice alone must show; empty if any total counts. It betrays armour."""
        roll = self.question
        if not self.fight.lineup.viewer.knows_all:  # it does not say whom it is against
            return ""
        if len(roll.needs) > 1:
            names = self.rules.need_names(roll) or [""] * len(roll.needs)
            pairs = dict.fromkeys(zip(names, roll.needs, strict=True))
            return joined(joined([name, f"{need}+"], " ") for name, need in pairs)
        if not roll.needs:
            return ""
        need, low, high = roll.needs[0], roll.dice.lowest(), roll.dice.highest()
        if (need >= high) if roll.at_most else (need <= low):
            return Message("any roll succeeds")
        if (need < low) if roll.at_most else (need > high and not roll.dice.explodes):
            return Message("no roll succeeds")
        if roll.at_most and (names := self.rules.need_names(roll)):
            return Message("{result} on {need} or less", result=names[0], need=need)
        if roll.at_most:
            return Message("succeeds on {need} or less", need=need)
        return Message("succeeds on {need} or more", need=need)
