"""What a guest's browser can and cannot do, and users' text on every screen."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from secha.formats.encounters import check_encounter
from secha.table.table import Table
from tests.web.driving import (
    PHONE,
    Server,
    arrived,
    connected,
    give,
    join,
    new_fight,
    one_input,
    open_page,
    press,
    resume,
)

MARKUP = ["<img src=x onerror=alert(1)>", "<b>x</b>", '<a href="/z">q</a>', "[b]x[/b]", "**x**"]
CLICK = """(selector) => {
    const id = Number(document.querySelector(selector).id.slice(3));
    const listener_id = mounted_app.elements[id].events[0].listener_id;
    return {id, listener_id, client_id: clientId, args: []};
}"""
"""What the page would send for a click."""


def test_a_players_socket_speaks_only_for_his_own_page_and_only_so_fast(browser, server):
    table = new_fight("wastelands", ["Vagrant", "Spearman"], ["Mighty beast"], engaged=True)
    master = open_page(browser, server)
    resume(master, table)
    player = join(browser, server, "Vera")
    give(master, Vera="Vagrant")
    masters_click = master.evaluate(CLICK, '[data-key="KeyA"]')
    own_click = player.evaluate(CLICK, ".action")
    with one_input(table, master, player):
        player.evaluate("(click) => void socket.emit('event', click)", masters_click)
        player.evaluate("(click) => void socket.emit('event', click)", own_click)
    assert [asked.who for asked in table.declarations] == [0]

    revision = table.revision
    flood = "(click) => { for (let n = 0; n < 2000; n++) socket.emit('event', click); }"
    player.evaluate(flood, own_click)
    expect(player.get_by_role("alert").first).to_contain_text("Too much at once")
    table.refresh()
    assert table.revision == revision


def test_revoking_a_link_cuts_off_open_pages_and_the_new_one_gives_the_seat_back(browser, server):
    table = new_fight("wastelands", ["Vagrant"], ["Mighty beast"])
    master = open_page(browser, server)
    resume(master, table)
    player, screen = join(browser, server, "Gleb"), open_page(browser, server, "screen")
    give(master, Gleb="Vagrant")
    old_link = server.links["players"]
    press(master, "Players")
    expect(master.get_by_role("img", name="QR code")).to_be_visible()
    field = master.get_by_role("textbox", name="The players' link")
    old_address = field.input_value()
    press(master, "Revoke")
    press(master.locator(".sheet", has_text="Revoke this link?"), "Revoke")
    expect(field).not_to_have_value(old_address)
    server.links["players"] = urlsplit(field.input_value()).path

    expect(player.locator("body")).to_contain_text("needs a link that is still good")
    assert server.request(old_link).status == 403
    table.note("still watching", secret=False)
    expect(screen.get_by_role("log")).to_contain_text("still watching")
    expect(screen.locator(".action")).to_have_count(0)
    player.goto(server.links["players"])
    expect(player.locator(".asking")).to_contain_text("Vagrant")


def test_a_player_on_a_new_phone_is_let_in_and_sending_him_away_is_confirmed(browser, server):
    table = new_fight("wastelands", ["Vagrant"], ["Mighty beast"])
    master = open_page(browser, server)
    resume(master, table)
    old_phone = join(browser, server, "Dana")
    give(master, Dana="Vagrant")

    new_phone = open_page(browser, server, "players", size=PHONE)
    new_phone.get_by_role("textbox").fill("dana")
    press(new_phone, "Join")
    expect(new_phone.get_by_text("ask the game master to let you in")).to_be_visible()
    expect(new_phone.locator(".action")).to_have_count(0)
    press(master, "Let it in")
    expect(new_phone.locator(".action").first).to_be_visible()

    press(master, "Players")
    press(master, "Send Dana away")
    question = master.locator(".sheet", has_text="take back the fighters?")
    expect(question).to_be_visible()
    expect(old_phone.locator(".action").first).to_be_visible()
    press(question, "Send Dana away")
    for phone in (old_phone, new_phone):
        expect(phone.get_by_role("textbox", name="Your name")).to_be_visible()


def test_markup_in_names_shows_as_typed_on_every_screen_and_in_the_chart(browser, server):
    fighters = [{"like": "Vagrant", "name": name, "notes": [name]} for name in MARKUP]
    sides = [
        {"name": MARKUP[1], "fighters": fighters[:3]},
        {"name": MARKUP[2], "fighters": fighters[3:]},
    ]
    data = {"rules": "wastelands", "name": MARKUP[0], "engaged": True, "sides": sides}
    table = Table.create(check_encounter(data), seed=1)
    master = open_page(browser, server, recorded=True)
    resume(master, table)
    player = join(browser, server, MARKUP[0], recorded=True)
    expect(master.locator(".odds")).to_have_attribute("aria-busy", "false")
    table.auto()
    arrived(table, master, player)
    for page in (master, player):
        for name in MARKUP:
            expect(page.get_by_role("log")).to_contain_text(name)
            expect(page.locator(".card .name").get_by_text(name, exact=True)).to_be_visible()

    master.locator(".chart .point").first.hover(force=True)
    expect(master.locator(".chart .hovertext")).to_contain_text(MARKUP[1])
    for page in (master, player):
        assert page.locator("img[src=x], a[*|href='/z'], b:text-is('x')").count() == 0
        assert not [address for address in page.asked if address.endswith("/x")]

    master.goto("/")
    connected(master)
    expect(master.locator(".own .pick").first).to_contain_text(MARKUP[0])


def test_phones_are_let_in_from_the_page_and_from_then_on_all_need_a_link(browser, tmp_path):
    server = Server(tmp_path)
    try:
        master = open_page(browser, server)
        press(master, "Rats in the cellar", exact=False)
        master.wait_for_url("**/fight/*")
        connected(master)
        tab = master.context.new_page()
        tab.goto(master.url)
        connected(tab)
        stranger = open_page(browser, server)
        press(master, "Players")
        with tab.expect_event("load"):
            press(master, "Let phones in")
        expect(master.locator(".qr")).to_be_visible()
        assert server.request("/").status == 403
        expect(stranger.get_by_text("This page needs a link")).to_be_visible()
        join(browser, server, "Vera")
        expect(tab.get_by_role("button", name="No fighter yet: Vera")).to_be_visible()
        master.reload()
        expect(master.get_by_role("button", name="No fighter yet: Vera")).to_be_visible()
    finally:
        server.stop()
    assert server.errors == ""
