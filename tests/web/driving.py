"""A real server in a process of its own, and real browser pages on it."""

import http.client
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from secha.formats.encounters import check_encounter
from secha.table.table import Table
from tests.support import SECHA

PATIENCE = 90
"""Seconds to wait for anything. A loaded machine is slow, and nothing waits longer than it must."""
LAPTOP = {"width": 1440, "height": 860}
PHONE = {"width": 360, "height": 740}
SERVER = shlex.split(os.environ.get("SECHA_SERVER", "")) or SECHA
"""`tools/wine` names a Windows one."""

_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium():
    chosen = os.environ.get("SECHA_CHROMIUM")
    return next(filter(None, map(shutil.which, [chosen] if chosen else _BROWSERS)), None)


class Server:
    """`secha serve`, always spoken to over loopback."""

    def __init__(self, folder, *flags, command=SERVER):
        self.folder = Path(folder)
        self.home = self.folder / "home"
        self.port = 0
        self._command = [*command, "serve", "--no-browser", "--json", *flags]
        (self.folder / "cwd").mkdir(exist_ok=True)
        self.start()

    def start(self):
        paths = os.pathsep.join(filter(None, [*sys.path, str(self.folder / "packages")]))
        settings = {"SECHA_HOME": str(self.home), "SECHA_LANG": "en", "PYTHONPATH": paths}
        with (self.folder / "errors.txt").open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                cwd=self.folder / "cwd",
                env=os.environ | settings,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        printed = ""
        while not printed.endswith("}\n"):
            line = self.process.stdout.readline()
            assert line, self.errors
            printed += line
        links = {role: urlsplit(link) for role, link in json.loads(printed).items()}
        self.port = links["master"].port
        self.links = {role: link.path for role, link in links.items()}

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def errors(self):
        return (self.folder / "errors.txt").read_text("utf-8", "replace")

    def stop(self, kill=False):
        if kill or sys.platform == "win32":
            self.process.kill()
        else:
            self.process.send_signal(signal.SIGINT)
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    def request(self, path, method="GET", body=None, **headers):
        """The answer, with its `text`. Redirections are not followed."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, body, named)
            answer = connection.getresponse()
            answer.text = answer.read().decode("utf-8", "replace")
            return answer

    def cookie(self, role):
        """What a browser sends after following this role's link."""
        given = self.request(self.links[role]).headers.get_all("set-cookie")
        return "; ".join(cookie.partition(";")[0] for cookie in given)


def open_page(browser, server, role="master", language=None, size=LAPTOP, recorded=False):
    """A page in a browser context of its own."""
    context = browser.new_context(viewport=size, base_url=server.address)
    context.set_default_timeout(PATIENCE * 1000)
    if language:
        context.add_cookies([{"name": "secha_language", "value": language, "url": server.address}])
    page = context.new_page()
    page.crashes = []
    page.on("pageerror", lambda error: page.crashes.append(str(error)))
    page.on(
        "console", lambda note: "Security Policy" in note.text and page.crashes.append(note.text)
    )
    if recorded:
        _record(page)
    page.goto(server.links[role])
    connected(page)
    return page


def _record(page):
    """Keep the addresses that it `asked` for, and all that it `received`."""
    page.asked, page.received = [], []

    def keep(request):
        if request.resource_type in ("document", "xhr", "fetch"):
            with suppress(Error):  # a redirection has no body, and a page may have moved on
                page.received.append(request.response().text())

    def listen(socket):
        page.asked.append(socket.url)
        socket.on("framereceived", lambda frame: page.received.append(str(frame)))

    page.on("request", lambda request: page.asked.append(request.url))
    page.on("requestfinished", keep)
    page.on("websocket", listen)


def connected(page):
    page.wait_for_function("window.did_handshake && window.socket.connected")


def in_the_builder(page):
    page.wait_for_url("**/build")
    connected(page)


def side(page, name):
    return page.get_by_role("region", name=name, exact=True)


def new_fight(rules, party, foes, **keys):
    """A saved fight of two sides, made as a terminal would make it."""
    sides = [{"name": "Party", "fighters": party}, {"name": "Foes", "fighters": foes}]
    return Table.create(check_encounter({"rules": rules, "sides": sides, **keys}), seed=1)


def resume(page, table):
    """Go on with the latest fight from the home page, which brings it to the table."""
    page.goto("/")
    connected(page)
    page.locator(".own .pick").first.click()
    page.wait_for_url(f"**/fight/{table.number}")
    connected(page)


def arrived(table, *pages):
    """Wait until the pages show the fight as `table` has it."""
    for page in pages:
        expect(page.locator(".turn")).to_have_attribute("data-revision", str(table.revision))


@contextmanager
def one_input(table, *pages):
    """What is done inside makes exactly one input, and these pages come to show it."""
    before = table.revision
    yield
    expect(pages[0].locator(".turn")).not_to_have_attribute("data-revision", str(before))
    table.refresh()
    assert table.revision == before + 1
    arrived(table, *pages)


def join(browser, server, name, *arguments, **settings):
    page = open_page(browser, server, "players", *arguments, **settings)
    page.get_by_role("textbox").fill(name)
    page.get_by_role("textbox").press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    return page


def give(master, **fighters):
    """Give each player, by his name, a fighter."""
    master.locator('[data-key="KeyP"]').click()
    for player, fighter in fighters.items():
        choose(master, player, fighter)
        expect(master.locator(".card", has_text=fighter).first).to_contain_text(player)
    close_dialog(master)


def downloaded(page, name):
    """The content of the file that a button gives."""
    with page.expect_download() as download:
        press(page, name)
    return Path(download.value.path()).read_bytes()


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").last.set_input_files(file)


def close_dialog(page):
    page.locator(".sheet > .heading button").last.click()
    expect(page.locator(".sheet")).to_have_count(0)


def press(place, name, exact=True):
    place.get_by_role("button", name=name, exact=exact).first.click()


def from_the_menu(page, menu, item):
    press(page, menu)
    page.get_by_role("menuitem", name=item).click()


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
