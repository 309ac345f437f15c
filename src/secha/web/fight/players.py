"""The game master's dialog on players: their links, their fighters, and what they are shown."""

from functools import partial

import segno
from nicegui import context

from secha.core.messages import Message, Sense, Text
from secha.session.running import Running
from secha.web.access import Role
from secha.web.addresses import own_addresses
from secha.web.site import Site
from secha.web.widgets.buttons import button, link
from secha.web.widgets.dialogs import confirm, dialog
from secha.web.widgets.fields import choice_field, on_change, switch
from secha.web.widgets.nodes import Node, folded, remark, warn, words
from secha.web.widgets.regions import Region, Regions
from secha.web.widgets.sides import side_names

_ON_THE_NETWORK = Message(
    "The table opens to your network until Secha stops, and each needs a link to come in. "
    "If the firewall asks, allow it."
)


class Claims(Regions[tuple[str, str]]):
    """Whoever gives a player's name from a new device waits here for the game master's word."""

    def __init__(self, site: Site) -> None:
        super().__init__(self._draw_claim, "stack claims")
        self._site = site

    def refresh(self) -> None:
        company = self._site.access.company
        self.show({one: (one, company.name_of(key)) for one, key in company.claims.items()})

    def _draw_claim(self, shown: tuple[str, str]) -> None:
        settle = partial(self._site.settle_claim, shown[0])
        remark(Message("A new device asks to play as {player}.", player=shown[1]), "smartphone")
        with Node("div", "buttons"):
            button(Message("Let it in"), partial(settle, True), "primary")
            button(Sense("page", "Refuse"), partial(settle, False))


class PlayersDialog:
    """It stays up to date while it is open, since players join as it shows them the code."""

    def __init__(self, site: Site, running: Running) -> None:
        self._site = site
        self._running = running
        self._address = ""
        with dialog(Sense("page", "Players"), "wide") as self.box, Node("div", "halves"):
            self._links: Region[object] = Region(self._draw_links, "stack")
            with Node("div", "stack"):
                self._claims = Claims(site)
                self._nobody: Region[bool] = Region(
                    lambda empty: words(Message("Nobody has joined yet.") if empty else "", "hint")
                )
                self._players: Regions[tuple[str, bool, list[int]]] = Regions(
                    self._draw_player, "stack"
                )
                self._draw_shown()
        self.refresh()

    def refresh(self) -> None:
        access = self._site.access
        players = access.company.players
        online = self._site.players_online()
        self._claims.refresh()
        self._links.show((dict(access.tokens), access.lan, self._address))
        self._nobody.show(not players)
        self._players.show(
            {key: (key, key in online, self._running.fighters_of(key)) for key in players}
        )

    def _url(self, role: Role) -> str:
        return f"http://{self._address}:{self._site.port}{self._site.access.link(role)}"

    def _draw_links(self, _: object) -> None:
        addresses = own_addresses(self._site.access.lan)
        self._address = self._address if self._address in addresses else addresses[0]
        if self._site.access.lan:
            code = segno.make(self._url(Role.PLAYER), error="m").svg_data_uri(light="#fff")
            Node("img", "qr", src=code, alt=Message("The players' link as a QR code"))
            words(Message("Players scan this on the same Wi-Fi."), "hint")
            if self._address.startswith("127."):
                warn(Message("This machine is on no network, so no phone can reach it."))
        else:
            let_in = partial(self._site.let_phones_in, context.client)
            button(Message("Let phones in"), let_in, "primary large", symbol="wifi", once=True)
            words(_ON_THE_NETWORK, "hint")
        self._draw_link(Role.PLAYER, Message("The players' link"))
        if len(addresses) > 1:
            options = {address: address for address in addresses}
            label = Message("This machine's address")
            on_change(choice_field(label, options, self._address), self._use_address)
        link(Message("Open a shared screen"), "/screen", symbol="tv", target="_blank")
        if self._site.access.lan:
            with folded(Message("Other links")):
                self._draw_link(Role.SCREEN, Message("A shared screen's link"))
                self._draw_link(Role.MASTER, Message("The game master's link"))

    def _use_address(self, address: str) -> None:
        self._address = address
        self.refresh()

    def _draw_link(self, role: Role, label: Text) -> None:
        question = Message("Revoke this link? Whoever came by it will need the new one.")
        revoke = Sense("page", "Revoke")
        words(label, "hint")
        with Node("div", "entry"):
            address = Node("input", value=self._url(role), readonly=True, aria_label=label)
            address.on("focus", js_handler="(event) => event.target.select()")
            button(revoke, partial(confirm, question, revoke, partial(self._revoke, role)))

    def _revoke(self, role: Role) -> None:
        self._site.revoke(role, kept=context.client)

    def _draw_player(self, shown: tuple[str, bool, list[int]]) -> None:
        key, online, his = shown
        table, name = self._running.table, self._site.access.company.name_of(key)
        fighters = {who: table.fight.lineup.name(who) for who in table.fighters()}
        away = Message("{player} (not connected)", player=name)
        with Node("div", "entry"):
            field = choice_field(
                name if online else away, fighters, [w for w in his if w in fighters], multiple=True
            )
            field.props("use-chips")
            on_change(field, lambda chosen: self._site.give(self._running, key, chosen))
            dismiss = Message("Send {player} away", player=name)
            question = Message("Send {player} away, and take back the fighters?", player=name)
            ask = partial(confirm, question, dismiss, partial(self._site.dismiss, key))
            button(dismiss, ask, "bare quiet", symbol="close")

    def _draw_shown(self) -> None:
        running = self._running

        async def show(**changes: object) -> None:
            await running.do(lambda session: session.show(**changes))

        async def show_side(side: int, on: bool) -> None:
            others = {*running.shown.sides} - {side}
            await show(sides=tuple(sorted(others | {side} if on else others)))

        Node("h3", "", Message("Everybody sees"))
        for side, name in side_names(running.table.fight.lineup).items():
            label = Message("Exact numbers: {side}", side=name)
            on_change(switch(label, side in running.shown.sides), partial(show_side, side))
        notes = switch(Message("Notes on fighters"), running.shown.notes)
        on_change(notes, lambda on: show(notes=on))
        odds = switch(Message("The chance to win"), running.shown.odds)
        on_change(odds, lambda on: show(odds=on))
