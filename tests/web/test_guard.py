"""Who is let in, asked over plain HTTP and WebSocket."""

import http.client
import re
import shutil
import socket
import sys
from contextlib import closing
from pathlib import Path

import pytest

from secha.core.errors import SechaError
from secha.core.limits import MOST_FILE_BYTES
from secha.web.access import Access, Role
from secha.web.guard import Allowance
from tests.web.driving import PATIENCE, Server, new_fight

FIXTURES = Path(__file__).parent / "fixtures"
SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport=websocket"
UPLOAD = "/_nicegui/client/x/upload/1"
MASTERS_PAGES = ["/build", "/adventure", "/fight/1", "/report", "/play/../build", "/nowhere"]


def upgrade(server, **headers):
    """The status of a WebSocket's opening handshake."""
    opening = {
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "c2l4dGVlbiBieXRlcyEhIQ==",
    }
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, PATIENCE)) as connection:
        connection.request("GET", SOCKET, headers=opening | headers)
        return connection.getresponse().status


def test_on_a_network_even_this_machine_needs_a_link(server):
    for path in ["/", "/play", "/screen", "/static/secha.js", "/join/guess", *MASTERS_PAGES]:
        assert server.request(path).status == 403, path
    assert upgrade(server, Origin=server.address) == 403


@pytest.mark.parametrize(("role", "page"), [("players", "/play"), ("screen", "/screen")])
def test_a_guests_link_opens_his_own_page_and_none_of_the_game_masters(server, role, page):
    new_fight("wastelands", ["Wanderer"], ["Rat"])
    cookie = server.cookie(role)
    assert server.request(page, Cookie=cookie).status == 200
    assert server.request("/", Cookie=cookie).headers["location"] == page
    for path in MASTERS_PAGES:
        assert server.request(path, Cookie=cookie).status == 403, path
    assert server.request(UPLOAD, "POST", b"", Cookie=cookie, Origin=server.address).status == 403
    posing = re.sub("secha_(player|screen)", "secha_master", cookie)
    assert server.request("/build", Cookie=posing).status == 403


def test_a_shared_screens_link_gives_no_seat(server):
    assert server.request("/play", Cookie=server.cookie("screen")).status == 403


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "localhost:1; x", ""])
def test_another_name_for_this_machine_is_refused(server, host):
    cookie = server.cookie("master")
    assert server.request("/build", Cookie=cookie, Host=host).status == 403
    assert upgrade(server, Cookie=cookie, Host=host, Origin=f"http://{host}") == 403


def test_another_site_can_neither_open_the_socket_nor_post_nor_fetch(server):
    cookie = server.cookie("master")
    assert upgrade(server, Cookie=cookie, Origin=server.address) == 101
    assert upgrade(server, Cookie=cookie) == 403
    for origin in ("http://other.example", f"http://127.0.0.1:{server.port + 1}", "null"):
        assert upgrade(server, Cookie=cookie, Origin=origin) == 403
        assert server.request(UPLOAD, "POST", b"", Cookie=cookie, Origin=origin).status == 403
    embedded = {"Sec_Fetch_Site": "cross-site", "Sec_Fetch_Dest": "script"}
    assert server.request("/", Cookie=cookie, **embedded).status == 403


def test_a_page_may_load_nothing_from_elsewhere_and_may_not_be_framed(server):
    policy = server.request("/", Cookie=server.cookie("master")).headers["content-security-policy"]
    assert "default-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy


def test_too_large_an_upload_is_refused_unread(server):
    headers = {"Cookie": server.cookie("master"), "Origin": server.address}
    large = server.request(UPLOAD, "POST", Content_Length=str(2 * MOST_FILE_BYTES), **headers)
    assert (large.status, "10 MB" in large.text) == (413, True)
    assert server.request(UPLOAD, "POST", Transfer_Encoding="chunked", **headers).status == 413


def test_a_refusal_is_in_the_browsers_language(server):
    assert "действующая ссылка" in server.request("/", Cookie="secha_language=ru").text


def test_an_allowance_gives_a_burst_and_then_its_rate():
    allowance = Allowance(rate=2, burst=3)
    assert [allowance.spend("Anna", now=100) for _ in range(4)] == [True, True, True, False]
    assert allowance.spend("Boris", now=100)
    assert [allowance.spend("Anna", now=100.5) for _ in range(2)] == [True, False]


def test_by_default_only_loopback_is_served_with_no_login_and_ctrl_c_ends_it(tmp_path, secha):
    server = Server(tmp_path)
    try:
        assert server.request("/").status == 200
        assert server.request("/", Host="other.example").status == 403
        assert upgrade(server, Origin="http://other.example") == 403
        busy = secha("serve", "--port", server.port, "--no-browser")
        assert (busy.code, "is busy" in busy.err) == (2, True)
    finally:
        code = server.stop()
    assert code == 0 or sys.platform == "win32"
    assert server.errors == ""
    assert not list((tmp_path / "cwd").iterdir())


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_only_lan_listens_beyond_loopback(lan, address):
    from secha.web.addresses import listening_socket

    with listening_socket(0, lan) as listener:
        assert (listener.family, listener.getsockname()[0]) == (socket.AF_INET, address)


@pytest.mark.parametrize("version", [1, 2])
def test_stored_links_and_players_open(tmp_path, version):
    access = Access(Path(shutil.copy(FIXTURES / f"access-{version}.json", tmp_path)), lan=True)
    assert access.roles({"secha_player": "p" * 22}) == {Role.PLAYER, Role.SCREEN}
    players = access.company.players.values()
    assert [(player.name, player.fighters) for player in players] == [("Аня", ["Wanderer"])]
    assert access.fight == 3


def test_revoking_one_link_leaves_the_others_and_outlives_a_restart(tmp_path):
    access = Access(tmp_path / "access.json", lan=True)
    cookies = {role.cookie: token for role, token in access.tokens.items()}
    access.revoke(Role.PLAYER)
    assert Access(tmp_path / "access.json", lan=True).roles(cookies) == {Role.MASTER, Role.SCREEN}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text.replace('"version": 1', '"version": 99'), "newer"),
        (lambda text: text.replace("m" * 22, ""), "damaged"),
        (lambda text: text[:50], "damaged"),
    ],
)
def test_a_newer_or_damaged_file_of_links_is_refused_untouched(tmp_path, spoil, cause):
    file, text = tmp_path / "access.json", spoil((FIXTURES / "access-1.json").read_text("utf-8"))
    file.write_text(text, "utf-8")
    with pytest.raises(SechaError, match=cause):
        Access(file, lan=True)
    assert file.read_text("utf-8") == text
