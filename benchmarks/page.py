"""From a click to every screen updated, with the odds idle and while they are being computed.

    python run.py bench page

The click is the heaviest common one: a whole round of 40 fighters, too tough to fall, so that the
rounds are alike. Clicks come in pairs: the first finds the odds idle, and the second finds them
being computed for the first. Every screen is a page of a real Chromium on this machine, so the
times include drawing them all. A click's own odds begin 250 ms after it, idle or not.
"""

import os
import statistics
import tempfile
from unittest import mock

from playwright.sync_api import expect, sync_playwright

from tests.web import driving

PAIRS = 5
HEROES = [f"Hero {letter}" for letter in "ABCDEFGH"]
FOES = 32
TOUGH = "50:50:50, Club 6/12/18"
ODDS_BEGUN_MS = 350
"""The server gives the screens a head start of 250."""
CHART_DRAWN_MS = 300
WATCH = """() => {
    window.updated = new Promise((resolve) => {
        const observer = new MutationObserver(() => (observer.disconnect(), resolve(Date.now())));
        observer.observe(document.querySelector(".turn"), {attributeFilter: ["data-revision"]});
    });
}"""
CLICK = """async (notBefore) => {
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, notBefore - Date.now())));
    const computing = document.querySelector(".odds").ariaBusy === "true";
    const clickedAt = Date.now();
    document.querySelector('[data-key="KeyA"]').click();
    return [clickedAt, computing];
}"""


def click(pages, times, not_before=0):
    """Time a click of the first page, under the state of the odds that it found."""
    for page in pages:
        page.evaluate(WATCH)
    clicked_at, computing = pages[0].evaluate(CLICK, not_before)
    times[computing].append(max(page.evaluate("updated") for page in pages) - clicked_at)
    return clicked_at


def settle(master):
    master.wait_for_function('document.querySelector(".odds").ariaBusy === "false"')
    master.wait_for_timeout(CHART_DRAWN_MS)


def measure(pages):
    times = {False: [], True: []}
    for _ in range(PAIRS):
        settle(pages[0])
        click(pages, times, click(pages, times) + ODDS_BEGUN_MS)
    if not times[True]:
        return "the odds were done before the screens were drawn, so no click met them"
    idle, busy = map(statistics.median, times.values())
    return (
        f"median of a click: idle {idle:.0f} ms (of {len(times[False])}), computing odds "
        f"{busy:.0f} ms (of {len(times[True])}), {busy / idle:.2f} times (at most 2)"
    )


def run(browser, server):
    party = [f"{hero} {TOUGH}" for hero in HEROES]
    table = driving.new_fight("wastelands", party, [f"{FOES}x Vagrant {TOUGH}"], engaged=True)
    table.auto()
    master = driving.open_page(browser, server)
    driving.resume(master, table)
    settle(master)
    with driving.one_input(table, master):  # the first chart fetches Plotly, which is not timed
        master.keyboard.press("a")
    master.locator(".chart .point").first.wait_for()
    pages = [master]
    for players in (1, len(HEROES)):
        seats = {f"Player {n}": HEROES[n] for n in range(len(pages) - 1, players)}
        pages += (driving.join(browser, server, name, size=driving.PHONE) for name in seats)
        driving.give(master, **seats)
        print(f"players: {players}, fighters: {len(HEROES) + FOES}; {measure(pages)}", flush=True)


def main():
    program = driving.find_chromium()
    if program is None:
        print("page: skipped, since there is no Chromium on PATH or in SECHA_CHROMIUM")
        return
    expect.set_options(timeout=driving.PATIENCE * 1000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = driving.Server(folder)
        try:
            with mock.patch.dict(os.environ, SECHA_HOME=str(server.home)):
                run(playwright.chromium.launch(executable_path=program), server)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
