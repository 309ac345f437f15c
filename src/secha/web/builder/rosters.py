"""A roster between fights: who is in it, healing, restocking, and the next encounter."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from secha.core.generator import fresh_seed
from secha.core.lineup import Json
from secha.core.messages import Message, Sense, Text, joined
from secha.core.names import Name
from secha.formats.atomic import AlreadyThereError
from secha.formats.rosters import Roster, delete_roster, load_roster, save_roster
from secha.session.drafts import AdventureDraft, Draft, rename
from secha.web.builder.opening import open_draft
from secha.web.fighters.editing import edit_entry, item_buttons, swapped
from secha.web.fighters.entries import draw_entry, times
from secha.web.fighters.picking import pick_fighters
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import closing, confirm, dialog
from secha.web.widgets.handlers import Handler, tell
from secha.web.widgets.nodes import Node, words
from secha.web.widgets.regions import Region


class RosterDialog:
    def __init__(self, name: str, on_change: Callable[[], object] = lambda: None) -> None:
        self._name, self._on_change = name, on_change
        roster = self._roster()
        with dialog(joined([roster.name, roster.rule_set.title], " · "), "wide") as self._box:
            self._body: Region[Roster] = Region(self._draw, "stack")
            self._body.show(roster)
            self._told: Region[list[Text]] = Region(lambda told: words(joined(told, ". "), "hint"))

    def _roster(self) -> Roster:
        """Read anew for each change, since a terminal may have made another."""
        roster = load_roster(self._name)
        return replace(roster, fighters=tuple(roster.checked()))

    def _change(self, change: Callable[[Roster], Roster]) -> None:
        save_roster(change(self._roster()), replace=True)
        self._body.show(self._roster())
        self._on_change()

    def _rest(self, kind: str) -> None:
        roster, told = self._roster().rested(kind, fresh_seed())
        self._change(lambda _: roster)
        self._told.show(told)

    def _put(self, old: Json, *new: Json) -> None:
        self._change(lambda now: replace(now, fighters=tuple(swapped(now.fighters, old, *new))))

    def _draw(self, roster: Roster) -> None:
        with Node("div", "items"):
            for entry in roster.fighters:
                with Node("div", "item"):
                    self._draw_member(roster, entry)
        with Node("div", "buttons"):
            heal = partial(self._change, Roster.healed) if roster.healed() != roster else None
            button(Message("Heal all"), heal, symbol="healing")
            restock = partial(self._change, Roster.restocked)
            button(
                Message("Restock all"),
                restock if roster.restocked() != roster else None,
                symbol="inventory_2",
            )
            button(Message("Take a short rest"), partial(self._rest, "short"), symbol="local_cafe")
            button(Message("Sleep for a night"), partial(self._rest, "night"), symbol="bedtime")
            button(Message("Add fighters"), partial(self._add, roster), symbol="person_add")
        with Node("div", "buttons end"):
            question, verb = Message("Delete “{name}”?", name=roster.name), Sense("page", "Delete")
            button(
                verb, partial(confirm, question, verb, closing(self._box, self._delete)), "quiet"
            )
            button(Message("Take into a new adventure"), partial(_muster, roster, AdventureDraft))
            button(Message("Take into a new encounter"), partial(_muster, roster, Draft), "primary")

    def _draw_member(self, roster: Roster, entry: Json) -> None:
        rules, name = roster.rule_set, Name.of(entry)
        draw_entry(rules, entry)
        words(times(entry))
        for label, mended, symbol in (
            (Message("Heal: {name}", name=name), rules.healed(entry), "healing"),
            (Message("Restock: {name}", name=name), rules.restocked(entry), "inventory_2"),
            (Message("Restore: {name}", name=name), rules.restored(entry), "auto_awesome"),
        ):
            if mended != entry:
                button(label, partial(self._put, entry, mended), "bare", symbol=symbol)
        edit = partial(
            edit_entry, rules, rules.sections["fighters"], entry, partial(self._put, entry)
        )
        question = Message("Take {name} off the roster?", name=name)
        remove = partial(confirm, question, Sense("page", "Remove"), partial(self._put, entry))
        item_buttons(name, edit, remove)

    def _add(self, roster: Roster) -> None:
        pick_fighters(
            roster.name, roster.rule_set, lambda new: self._change(lambda now: now.joined_by(new))
        )

    def _delete(self) -> None:
        delete_roster(self._name)
        self._on_change()


def _muster(roster: Roster, kind: type[Draft]) -> None:
    draft = kind.empty(roster.rule_set)
    rename(party := draft.sides()[0], roster.name)
    party["fighters"] = list(roster.fighters)
    open_draft(draft)


def keep_roster(roster: Roster, then: Handler = lambda: None) -> None:
    """Save it, asking first if it would replace another."""

    def save(replace: bool) -> None:
        save_roster(roster, replace)
        tell(Message("The roster “{name}” is saved.", name=roster.name))
        then()

    try:
        save(replace=False)
    except AlreadyThereError:
        question = Message("Replace the roster “{name}”?", name=roster.name)
        confirm(question, Sense("page", "Replace"), partial(save, replace=True))
