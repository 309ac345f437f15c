"""From a click to every screen updated, with the odds idle and while they are being computed.

    python run.py bench page

The click is the heaviest common one: a whole round of 40 fighters. Every screen is a page of a
real Chromium on this machine, so the times include drawing them all.
"""

import os
import statistics
import tempfile
from unittest import mock

from playwright.sync_api import expect, sync_playwright

from tests.web import driving

CLICKS = 9
PARTY, FOES = 8, 32
WATCH = """() => {
    const turn = document.querySelector(".turn");
    const note = () => (window.updatedAt = Date.now());
    new MutationObserver(note).observe(turn, {attributeFilter: ["data-revision"]});
}"""
CLICK = """() => {
    const busy = document.querySelector(".odds").ariaBusy === "true";
    const clickedAt = Date.now();
    document.querySelector('[data-key="KeyA"]').click();
    return [clickedAt, busy];
}"""


def one_click(table, master, pages, computing):
    """Its milliseconds, or None if the odds were not in the state wanted."""
    with driving.one_input(table, *pages):
        master.keyboard.press("Control+z")
    if computing:
        master.wait_for_timeout(300)
    else:
        expect(master.locator(".odds")).to_have_attribute("aria-busy", "false")
        master.wait_for_timeout(500)  # for the chart to be drawn
    clicked_at, busy = master.evaluate(CLICK)
    master.wait_for_timeout(1000)  # so that watching the pages does not slow them
    table.refresh()
    driving.arrived(table, *pages)
    updated_at = max(page.evaluate("updatedAt") for page in pages)
    expect(master.locator(".odds")).to_have_attribute("aria-busy", "false")
    return updated_at - clicked_at if busy == computing else None


def measure(browser, server, players):
    party = [{"like": "Spearman", "name": f"Hero {letter}"} for letter in "ABCDEFGH"[:PARTY]]
    foes = [f"{FOES}x Vagrant 9:9:9, Club 6/12/18"]
    table = driving.new_fight("wastelands", party, foes, engaged=True)
    for _ in range(2):
        table.auto()
    master = driving.open_page(browser, server)
    driving.resume(master, table)
    seats = {f"Player {players}{n}": entry["name"] for n, entry in enumerate(party[:players])}
    pages = [master, *(driving.join(browser, server, name, size=driving.PHONE) for name in seats)]
    driving.give(master, **seats)
    for page in pages:
        page.evaluate(WATCH)
    times = {False: [], True: []}
    for _ in range(CLICKS):
        for computing, found in times.items():
            found.append(one_click(table, master, pages, computing))
    for page in pages:
        page.context.close()
    return [statistics.median(filter(None, found)) for found in times.values()]


def main():
    program = driving.find_chromium()
    if program is None:
        print("page: skipped, since there is no Chromium on PATH or in SECHA_CHROMIUM")
        return
    expect.set_options(timeout=driving.PATIENCE * 1000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = driving.Server(folder)
        try:
            browser = playwright.chromium.launch(executable_path=program)
            with mock.patch.dict(os.environ, SECHA_HOME=str(server.home)):
                for players in (1, 8):
                    idle, busy = measure(browser, server, players)
                    print(
                        f"players: {players}, fighters: {PARTY + FOES}; median of a click: "
                        f"idle {idle:.0f} ms, computing odds {busy:.0f} ms, "
                        f"{busy / idle:.2f} times (at most 2)"
                    )
        finally:
            server.stop()


if __name__ == "__main__":
    main()
