"""What is asked of one viewer, with the actions open to him."""

from collections.abc import Callable
from functools import partial

from nicegui import ui

from secha.core.actions import NOBODY, Action
from secha.core.messages import Message, Percent, Sense, Text, joined, say
from secha.session import menu
from secha.session.attention import Attention
from secha.session.chair import Chair
from secha.session.menu import ANYONE, Breadth, Offer, Prompt
from secha.session.running import Running
from secha.table.asked import SOMETHING_ELSE_LABEL
from secha.text.hordes import in_spans
from secha.web.asking.chips import Candidate, Chips
from secha.web.asking.keypad import draw_keypad
from secha.web.asking.moving import open_move
from secha.web.board.figures import Marks
from secha.web.board.log import rule_button
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import ask_text, dialog
from secha.web.widgets.handlers import Handler, complain, guarded
from secha.web.widgets.nodes import Node, folded, more, set_attribute, words
from secha.web.widgets.regions import Region

_SHORT_LIST = 8
"""Up to so many legal actions stand in one list; more are sorted by their target."""
_TARGETS_LISTED = 12
_MOST_FORBIDDEN = 24
_NO_BREAK = "\u00a0"
_NUMBERED = 9
_BREADTH_KEYS = {Breadth.ONE: "KeyQ", Breadth.KIND: "KeyW", Breadth.SIDE: "KeyE"}

Hinter = Callable[[Attention], object]
_Offers = tuple[str, list[list[Offer]], Text, list[Offer]]
"""For a ticket: each with its other styles; the target, if one is picked above them; and those
that could not change the fight."""


class Questions(Node):
    """It redraws only what has changed, so that another's answer never spoils a click.

    `on_pick` is told when the viewer turns to another question, group or target.
    """

    def __init__(
        self,
        running: Running,
        chair: Chair,
        on_pick: Callable[[], object],
        hint: Hinter | None = None,
    ) -> None:
        super().__init__("div", "questions")
        self._running, self._chair = running, chair
        self._on_pick, self._hint = on_pick, hint
        self._act = partial(running.act, chair)
        self._attention = Attention(chair)
        self._targets: list[int] = []
        self._target: int | None = None
        self._aimed_for = ""
        """The ticket of the question that the target was picked for."""
        with self:
            self._draw_askers()
            self._body: Region[Prompt | None] = Region(self._draw_body)
            self._draw_breadths()
            self._suggested: Region[tuple[str, Offer] | None] = Region(self._draw_suggestion)
            self._draw_targets()
            self._offers: Region[_Offers | None] = Region(self._draw_offers)
            self._others: Region[Prompt | None] = Region(self._draw_others, "buttons others")

    def refresh(self) -> None:
        self._attention.refresh()
        current = self._attention.current
        self._show_askers()
        self._body.show(current)
        self._show_breadths()
        if current and current.dice is None:
            self._show_actions(current)
        else:
            self._targets = []
            self._suggested.show(None)
            self._offers.show(None)
        self._show_targets()
        self._others.show(current if current and current.dice is None else None)

    @property
    def marks(self) -> Marks:
        attention = self._attention
        if attention.current is None:
            return {}
        marks = {prompt.who: "declared" for prompt in attention.prompts if prompt.declared}
        marks |= dict.fromkeys(attention.fighters, "led")
        if self._target in self._targets:
            marks[self._target] = "target"
        return marks | {attention.current.who: "asked"}

    def _picking(self, change: Callable[..., object]) -> Handler:
        """Keys that follow one of these wait in the browser until its result is there."""

        def pick(*values: object) -> None:
            change(*values)
            self._on_pick()
            ui.run_javascript("keysGoOn()")

        return pick

    def _key_button(
        self, label: Text, keys: str, change: Callable[[], object], look: str, symbol: str = ""
    ) -> Node:
        return button(label, self._picking(change), look, symbol=symbol, keys=keys, data_picks=True)

    # Who is asked.

    def _draw_askers(self) -> None:
        def step(label: Text, keys: str, by: int, symbol: str) -> None:
            self._key_button(label, keys, partial(self._attention.step, by), "bare quiet", symbol)

        title = Message("Who is asked")
        self._askers: Chips[str] = Chips(title, "asked", self._picking(self._attention.turn_to))
        with Node("div", "asking") as self._heading:
            self._name: Region[tuple[Text, Text]] = Region(
                _draw_name, "", tag="h3", aria_live="polite"
            )
            with Node("div", "steps") as self._steps:
                step(Message("The one before"), "ArrowLeft", -1, "chevron_left")
                button(title, self._askers.list_all, "bare quiet", symbol="apps")
                step(Message("The next one"), "ArrowRight", 1, "chevron_right")

    def _show_askers(self) -> None:
        prompts, current = self._attention.prompts, self._attention.current
        listed = prompts if len(prompts) > 1 or current is None else []
        figures = self._chair.sight.figures
        # The game master sees that a player has declared, and what only if he looks.
        labels = (p.name if self._chair.master else _with_deed(p) for p in listed)
        candidates = [
            Candidate(prompt.ticket, label, figures.get(prompt.who), bool(prompt.declared))
            for prompt, label in zip(listed, labels, strict=True)
        ]
        self._askers.offer(candidates, current.ticket if current else None)
        self._askers.visible = current is None or self._askers.count > 1
        self._heading.visible, self._steps.visible = current is not None, bool(listed)
        if current:
            self._name.show((current.name, current.title))

    def _draw_body(self, prompt: Prompt | None) -> None:
        if prompt is None:
            return
        if prompt.declared:
            words(Message("Declared: {action}. It can still be changed.", action=prompt.declared))
        if prompt.dice is not None:
            draw_keypad(prompt, partial(self._act, Chair.order, prompt.ticket))

    # Group orders.

    def _draw_breadths(self) -> None:
        """Every key works for every fighter, though a group that adds nobody is not shown."""
        self._breadths: dict[Breadth, tuple[Node, Region[Text]]] = {}
        title = Message("The order goes to")
        with Node("div", "breadths", role="group", aria_label=title) as self._breadths_row:
            for breadth, keys in _BREADTH_KEYS.items():
                widen = partial(self._attention.widen, breadth)
                with self._key_button("", keys, widen, "breadth") as made:
                    self._breadths[breadth] = made, Region(words)
                    Node("kbd", "", keys.removeprefix("Key"), aria_hidden="true")
                made.props["title"] = say(title)

    def _show_breadths(self) -> None:
        groups = {group.breadth: group for group in self._attention.groups}
        self._breadths_row.visible = bool(groups)
        for breadth, (made, label) in self._breadths.items():
            made.visible = breadth in groups
            if group := groups.get(breadth):
                label.show(group.label)
                set_attribute(made, "aria-pressed", str(group == self._attention.group).lower())

    # Targets.

    def _draw_targets(self) -> None:
        label = Sense("page", "Target")
        with Node("div", "targets") as self._targets_row:
            with self._key_button("", "KeyT", partial(self._next_target, 1), "quiet small") as made:
                words(label)
                Node("kbd", "", "T", aria_hidden="true")
            made.props["title"] = say(Message("The next target"))
            self._key_button("", "Shift+KeyT", partial(self._next_target, -1), "hidden")
            pick = self._picking(self._aim)
            self._target_chips: Chips[int] = Chips(label, "target", pick, _TARGETS_LISTED)

    def _show_targets(self) -> None:
        figures = self._chair.sight.figures
        candidates = [
            Candidate(who, Sense("page", "Anyone"))
            if who == ANYONE
            else Candidate(who, figures[who].name, figures[who])
            for who in self._targets
        ]
        self._targets_row.visible = bool(candidates)
        self._target_chips.offer(candidates, self._target)

    def _aim(self, target: int) -> None:
        self._target = target

    def _next_target(self, by: int) -> None:
        if self._target in self._targets:
            self._aim(self._targets[(self._targets.index(self._target) + by) % len(self._targets)])

    # Actions.

    def _show_actions(self, prompt: Prompt) -> None:
        asked = self._chair.choice(prompt.ticket)
        suggested = self._running.suggestion(asked)
        self._suggested.show(suggested and (prompt.ticket, Offer.of(asked, suggested)))
        by_target = menu.by_target(asked)
        figures = self._chair.sight.figures
        side = figures[prompt.who].side
        named = sorted(
            by_target.keys() - {NOBODY, ANYONE},
            key=lambda w: (figures[w].side == side, not figures[w].able, w),
        )
        if len(by_target.keys() - {NOBODY}) < 2 or sum(map(len, by_target.values())) <= _SHORT_LIST:
            listed, self._targets = [*named, ANYONE, NOBODY], []
        else:
            self._targets = [ANYONE, *named] if ANYONE in by_target else named
            if self._aimed_for != prompt.ticket or self._target not in self._targets:
                usual = suggested.target if suggested else NOBODY
                self._target = usual if usual in named else named[0]
            listed, self._aimed_for = [self._target, NOBODY], prompt.ticket
        offers, aside = list[list[Offer]](), list[Offer]()
        for kin in menu.by_style(action for who in listed for action in by_target.get(who, ())):
            alike = [Offer.of(asked, action) for action in kin]
            if asked.rules.item_name(kin[0], asked.fight) in figures[prompt.who].card.peaceful:
                aside += alike
            else:
                offers.append(alike)
        aim = figures[self._target].name if self._targets and self._target in figures else ""
        self._offers.show((prompt.ticket, offers, aim, aside))

    def _draw_suggestion(self, shown: tuple[str, Offer] | None) -> None:
        if shown:
            self._action(*shown, keys="Enter", look="primary suggested")

    def _draw_offers(self, shown: _Offers | None) -> None:
        if shown is None:
            return
        ticket, offers, aim, aside = shown
        with Node("div", "actions", role="group", aria_label=Sense("page", "Actions")):
            for number, (offer, *styled) in enumerate(offers, 1):
                self._action(
                    ticket, offer, f"Digit{number}" if number <= _NUMBERED else "", aim=aim
                )
                if styled:
                    with Node("div", "styles"):
                        for other in styled:
                            self._restyled(ticket, other)
        if aside:
            title = Message("Not for a fight ({n})", n=len(aside))
            with folded(title), Node("div", "actions"):
                for offer in aside:
                    self._action(ticket, offer, "", aim=aim)

    def _draw_others(self, prompt: Prompt | None) -> None:
        if prompt is None:
            return
        if self._hint:
            hint = partial(self._hint, self._attention)
            button(Sense("page", "Hint"), hint, "quiet", keys="KeyH")
        button(Message("Why not…"), partial(_show_forbidden, self._chair, prompt), "quiet")
        if prompt.is_declaration and self._chair.rules.free_amounts:
            button(Message("Move any distance"), self._move, "quiet")
        if prompt.is_declaration:
            button(SOMETHING_ELSE_LABEL, partial(self._something_else, prompt), "quiet")
        if prompt.is_interrupt:
            stand_by = partial(self._act, Chair.stand_by, prompt.ticket)
            button(Message("Always do this"), partial(stand_by, True), "quiet", once=True)
            button(Message("Never do this"), partial(stand_by, False), "quiet", once=True)

    def _action(self, ticket: str, offer: Offer, keys: str, look: str = "", aim: Text = "") -> None:
        """The `aim` that is picked above is not repeated in every row."""
        label, arrow = say(offer.label), f" → {say(aim)}"
        is_implied = label.endswith(arrow)
        with Node("button", f"action {look}", data_key=keys or None, data_once=True) as made:
            if look:
                words(Sense("page", "Suggested"), "eyebrow")
            words(label.removesuffix(arrow), "label")
            words(arrow if is_implied else "", "for-readers")
            if offer.chances:
                first, *rest = offer.chances
                parts = (f"{say(one.label)} {say(Percent(one.chance, 0))}" for one in rest)
                outcomes = joined((part.replace(" ", _NO_BREAK) for part in parts), " · ")
                words(outcomes, "outcomes" if rest[1:] else "outcomes one")
                Node("span", "chance", Percent(first.chance, 0), title=first.label)
            if keys:
                Node("kbd", "", keys.removeprefix("Digit"), aria_hidden="true")
        made.on("click", guarded(partial(self._take, ticket, offer.action)), [])

    def _restyled(self, ticket: str, offer: Offer) -> None:
        chance = Percent(offer.chances[0].chance, 0) if offer.chances else ""
        label = joined([self._chair.rules.words[offer.action.style.name].label, chance], " ")
        take = partial(self._take, ticket, offer.action)
        button(label, take, once=True, aria_label=offer.label)

    async def _take(self, ticket: str, action: Action) -> None:
        await give_order(self._running, self._chair, ticket, action, self._attention.tickets)

    def _move(self) -> None:
        open_move(self._running, self._chair, [*self._attention.fighters], None)

    def _something_else(self, prompt: Prompt) -> None:
        spend = partial(self._act, Chair.something_else, self._attention.tickets)
        ask_text(SOMETHING_ELSE_LABEL, Message("What is done instead"), prompt.deed, spend)


async def give_order(
    running: Running, chair: Chair, ticket: str, action: Action, group: tuple[str, ...]
) -> None:
    """Those of the group who cannot obey stay asked, and are named."""
    await running.act(chair, Chair.order, ticket, action, group)
    if left := [say(asked.name) for asked in chair.questions if asked.ticket in group]:
        complain(Message("Left without an order: {names}", names=in_spans(left)))


def _draw_name(shown: tuple[Text, Text]) -> None:
    words(shown[0], "name")
    words(shown[1], "what")


def _with_deed(prompt: Prompt) -> Text:
    return joined([prompt.name, prompt.declared], ": ") if prompt.declared else prompt.name


def _show_forbidden(chair: Chair, prompt: Prompt) -> None:
    asked = chair.choice(prompt.ticket)
    by_reason = menu.by_objection(asked, asked.options)
    with dialog(Message("Not allowed now: {fighter}", fighter=prompt.name), "wide"):
        words("" if by_reason else Message("Nothing is forbidden to this fighter now."))
        for (reason, rule), actions in by_reason.items():
            with Node("div", "forbidden"):
                with Node("h3", "", reason):
                    rule_button(chair.rules, rule)
                rest = more(len(actions) - _MOST_FORBIDDEN)
                words(
                    joined([*map(asked.describe, actions[:_MOST_FORBIDDEN]), rest], "; "), "details"
                )
