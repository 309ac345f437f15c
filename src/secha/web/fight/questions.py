"""What is asked of one viewer, with the actions open to him."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from secha.core.actions import NOBODY
from secha.core.messages import Message, Percent, Sense, Text, joined, say
from secha.session import menu
from secha.session.chair import Chair
from secha.session.menu import ANYONE, Offer, Prompt
from secha.session.running import Running
from secha.table.asked import SOMETHING_ELSE_LABEL
from secha.web.fight.keypad import draw_keypad
from secha.web.fight.log import rule_button
from secha.web.widgets.buttons import button, segments
from secha.web.widgets.dialogs import ask_text, dialog
from secha.web.widgets.fields import choice_field, on_change
from secha.web.widgets.handlers import guarded
from secha.web.widgets.nodes import Node, icon, more, words
from secha.web.widgets.regions import Region, Regions
from secha.web.widgets.sides import side_look

_SHORT_LIST = 8
"""Up to so many legal actions stand in one list; more are sorted by their target."""
_MOST_CHIPS = 24
_NO_BREAK = "\u00a0"
_NUMBERED = 9


@dataclass(frozen=True)
class _Chip:
    label: Text
    side: int | None
    chosen: bool
    done: bool = False
    short: str = ""
    """Just his number, where he follows one of his kind."""


class Questions(Node):
    """It redraws only what has changed, so that another's answer never spoils a click."""

    def __init__(
        self, running: Running, chair: Chair, hint: Callable[[Prompt], object] | None = None
    ) -> None:
        super().__init__("div", "questions")
        self._running = running
        self._chair = chair
        self._act = partial(running.act, chair)
        self._hint = hint
        self._ticket: str | None = None
        self._target: int | None = None
        self._breadth = 0
        self._groups: list[menu.Group] = []
        with self:
            self._askers: Regions[tuple[str, _Chip]] = Regions(self._draw_asker, "chips")
            self._head: Region[Prompt | None] = Region(self._draw_head)
            self._breadths: Region[tuple[tuple[Text, ...], int]] = Region(self._draw_breadths)
            self._suggested: Region[tuple[str, Offer] | None] = Region(self._draw_suggestion)
            self._targets: Region[tuple[tuple[int, _Chip], ...]] = Region(self._draw_targets)
            self._offers: Region[tuple[Prompt, list[list[Offer]]] | None] = Region(
                self._draw_offers
            )

    def refresh(self) -> None:
        prompts = menu.prompts(self._chair)
        current = self._current(prompts)
        self._show_askers(prompts, current)
        self._head.show(current)
        choice = current if current and current.dice is None else None
        self._groups = menu.groups(self._chair, choice, prompts) if choice else []
        self._breadth = min(self._breadth, max(0, len(self._groups) - 1))
        self._breadths.show((tuple(group.label for group in self._groups), self._breadth))
        if choice:
            self._show_actions(choice)
        else:
            self._suggested.show(None)
            self._targets.show(())
            self._offers.show(None)

    def _current(self, prompts: list[Prompt]) -> Prompt | None:
        """The one picked, or the first that is open and that no player will answer."""
        picked = [prompt for prompt in prompts if prompt.ticket == self._ticket]
        waiting = [prompt for prompt in prompts if not prompt.declared]
        waiting.sort(key=lambda prompt: prompt.has_player)
        current = next(iter(picked + waiting), None)
        if not picked:
            self._ticket = current.ticket if current else None
            self._target, self._breadth = None, 0
        return current

    def _pick_question(self, ticket: str) -> None:
        self._ticket, self._target, self._breadth = ticket, None, 0
        self.refresh()

    def _pick_breadth(self, breadth: int) -> None:
        self._breadth = breadth
        self.refresh()

    def _pick_target(self, target: int) -> None:
        self._target = target
        self.refresh()

    # Who is asked.

    def _show_askers(self, prompts: list[Prompt], current: Prompt | None) -> None:
        listed = prompts if len(prompts) > 1 or current is None else []
        figures = self._chair.sight.figures
        shown = [p for n, p in enumerate(listed) if n < _MOST_CHIPS or p == current]
        chips = {}
        for prompt in sorted(shown, key=lambda prompt: prompt.who):
            side = figures[prompt.who].side if prompt.who in figures else None
            # The game master sees that a player has declared, and what only if he looks.
            told = "" if self._chair.master else prompt.declared
            label = joined([prompt.name, told], ": ")
            chip = _Chip(label, side, prompt == current, bool(prompt.declared))
            chips[prompt.ticket] = (prompt.ticket, chip)
        if rest := len(listed) - len(shown):
            later = next(p for p in listed if p not in shown)
            chips[""] = (later.ticket, _Chip(more(rest), None, False))
        self._askers.show(chips)

    def _draw_asker(self, shown: tuple[str, _Chip]) -> None:
        _chip(shown[1], partial(self._pick_question, shown[0]))

    def _draw_head(self, prompt: Prompt | None) -> None:
        if prompt is None:
            return
        with Node("div", "asking"):
            with Node("h3", aria_live="polite"):
                words(prompt.name, "name")
                words(prompt.title, "what")
            if prompt.dice is None:
                self._draw_help(prompt)
        if prompt.declared:
            words(Message("Declared: {action}. It can still be changed.", action=prompt.declared))
        if prompt.dice is not None:
            draw_keypad(prompt, partial(self._act, Chair.order, prompt.ticket))

    def _draw_help(self, prompt: Prompt) -> None:
        with Node("div", "buttons others"):
            if self._hint:
                button(Sense("page", "Hint"), partial(self._hint, prompt), "quiet", keys="KeyH")
            button(Message("Why not…"), partial(_show_forbidden, self._chair, prompt), "quiet")

    # Group orders.

    def _draw_breadths(self, shown: tuple[tuple[Text, ...], int]) -> None:
        labels, chosen = shown
        if labels:
            title = Message("The order goes to")
            with Node("div", "chips"):
                words(title, "hint")
                segments(title, labels, chosen, self._pick_breadth)

    def _group(self, ticket: str) -> Sequence[str]:
        return self._groups[self._breadth].tickets if self._groups else [ticket]

    # Actions.

    def _show_actions(self, prompt: Prompt) -> None:
        asked = self._chair.choice(prompt.ticket)
        suggested = self._running.suggestion(asked)
        self._suggested.show(suggested and (prompt.ticket, Offer.of(asked, suggested)))
        suggested_target = suggested.target if suggested else NOBODY
        by_target = menu.by_target(asked)
        figures = self._chair.sight.figures
        side = figures[prompt.who].side
        targets = sorted(
            by_target.keys() - {NOBODY, ANYONE},
            key=lambda w: (figures[w].side == side, not figures[w].able, w),
        )
        if len(by_target.keys() - {NOBODY}) < 2 or sum(map(len, by_target.values())) <= _SHORT_LIST:
            listed, targets = [*targets, ANYONE, NOBODY], []
        else:
            if self._target not in by_target:
                self._target = suggested_target if suggested_target in targets else targets[0]
            listed = [self._target, NOBODY]
        chips = []
        if targets and ANYONE in by_target:
            chips.append((ANYONE, _Chip(Sense("page", "Anyone"), None, self._target == ANYONE)))
        for before, who in zip([NOBODY, *targets], targets, strict=False):
            one = figures[who]
            follows = before != NOBODY and figures[before].kind == one.kind
            short = one.name.text.removeprefix(one.kind.text) if follows else ""
            chips.append((who, _Chip(one.name, one.side, who == self._target, short=short)))
        self._targets.show(tuple(chips))
        actions = (action for who in listed for action in by_target.get(who, ()))
        offers = [[Offer.of(asked, action) for action in kin] for kin in menu.by_style(actions)]
        self._offers.show((prompt, offers))

    def _draw_targets(self, targets: tuple[tuple[int, _Chip], ...]) -> None:
        if not targets:
            return
        label = Sense("page", "Target")
        with Node("div", "chips targets", role="group", aria_label=label):
            words(label, "hint")
            for who, chip in targets[:_MOST_CHIPS]:
                _chip(chip, partial(self._pick_target, who))
        if rest := {who: chip.label for who, chip in targets[_MOST_CHIPS:]}:
            chosen = self._target if self._target in rest else None
            field = choice_field(more(len(rest)), rest, chosen, with_input=True)
            on_change(field, self._pick_target)

    def _draw_suggestion(self, shown: tuple[str, Offer] | None) -> None:
        if shown:
            self._action(*shown, keys="Enter", look="primary suggested")

    def _draw_offers(self, shown: tuple[Prompt, list[list[Offer]]] | None) -> None:
        if shown is None:
            return
        prompt, offers = shown
        with Node("div", "actions", role="group", aria_label=Sense("page", "Actions")):
            for number, (offer, *styled) in enumerate(offers, 1):
                self._action(prompt.ticket, offer, f"Digit{number}" if number <= _NUMBERED else "")
                if styled:
                    with Node("div", "styles"):
                        for other in styled:
                            self._restyled(prompt.ticket, other)
        with Node("div", "buttons others"):
            self._draw_other_answers(prompt)

    def _draw_other_answers(self, prompt: Prompt) -> None:
        if prompt.is_declaration:
            button(SOMETHING_ELSE_LABEL, partial(self._something_else, prompt.ticket), "quiet")
        if prompt.is_interrupt:
            stand_by = partial(self._act, Chair.stand_by, prompt.ticket)
            button(Message("Always do this"), partial(stand_by, True), "quiet", once=True)
            button(Message("Never do this"), partial(stand_by, False), "quiet", once=True)

    def _action(self, ticket: str, offer: Offer, keys: str, look: str = "") -> None:
        with Node("button", f"action {look}", data_key=keys or None, data_once=True) as made:
            if look:
                words(Sense("page", "Suggested"), "eyebrow")
            words(offer.label, "label")
            if offer.chances:
                first, *rest = offer.chances
                Node("span", "chance", Percent(first.chance, 0), title=first.label)
                parts = (f"{say(one.label)} {say(Percent(one.chance, 0))}" for one in rest)
                words(joined((p.replace(" ", _NO_BREAK) for p in parts), " · "), "outcomes")
            if keys:
                Node("kbd", "", keys.removeprefix("Digit"), aria_hidden="true")
        made.on("click", guarded(partial(self._take, ticket, offer)), [])

    def _restyled(self, ticket: str, offer: Offer) -> None:
        chance = Percent(offer.chances[0].chance, 0) if offer.chances else ""
        label = joined([self._chair.rules.words[offer.action.style.name].label, chance], " ")
        button(label, partial(self._take, ticket, offer), once=True, aria_label=offer.label)

    async def _take(self, ticket: str, offer: Offer) -> None:
        await self._act(Chair.order, ticket, offer.action, self._group(ticket))

    def _something_else(self, ticket: str) -> None:
        spend = partial(self._act, Chair.something_else, self._group(ticket))
        ask_text(SOMETHING_ELSE_LABEL, Message("What is done instead"), "", spend)


def _chip(chip: _Chip, pick: Callable[[], object]) -> None:
    look = "chip"
    if chip.side is not None and not (chip.done or chip.short):
        look += f" marked {side_look(chip.side)}"
    label = chip.label if chip.short else None
    with Node("button", look, aria_pressed=str(chip.chosen).lower(), aria_label=label) as made:
        if chip.done:
            icon("check")
            words(Sense("page", "declared"), "for-readers")
        words(chip.short or chip.label)
    made.on("click", guarded(pick), [])


def _show_forbidden(chair: Chair, prompt: Prompt) -> None:
    asked = chair.choice(prompt.ticket)
    by_reason = menu.by_objection(asked, asked.options)
    with dialog(Message("Not allowed now: {fighter}", fighter=prompt.name), "wide"):
        words("" if by_reason else Message("Nothing is forbidden to this fighter now."))
        for (reason, rule), actions in by_reason.items():
            with Node("div", "forbidden"):
                with Node("h3", "", reason):
                    rule_button(chair.rules, rule)
                rest = more(len(actions) - _MOST_CHIPS)
                words(joined([*map(asked.describe, actions[:_MOST_CHIPS]), rest], "; "), "details")
