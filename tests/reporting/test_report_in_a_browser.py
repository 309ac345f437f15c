"""The report as a browser shows it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import sync_playwright

from secha.reporting.findings import report
from tests.analysis.design.encounters import facing
from tests.analysis.fights import knifeman
from tests.web.driving import PHONE, find_chromium

NAMES = [
    "<img src=x onerror=alert(1)>",
    "<b>x</b>",
    '<a href="/z">q</a>',
    "</script>",
    "%{x}",
    "[b]x[/b] **x**",
    "&lt; $x$ 2024-01-01",
]


def opened(file):
    """What a phone shows of a page, and all that the page did unasked."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page, events = browser.new_page(viewport=PHONE), []
        for kind in ("dialog", "pageerror", "console", "request"):
            page.on(kind, lambda event: events.append(getattr(event, "url", event)))
        page.goto(file.as_uri())
        page.wait_for_function("() => !document.querySelector('.chart:not(:has(.main-svg))')")
        return {
            "events": events,
            "charts": [
                one.locator("text").all_text_contents() for one in page.locator(".chart").all()
            ],
            "rows": page.locator("tbody th").all_text_contents(),
            "title": page.title(),
            "planted": page.locator("main :is(img, a, b, script)").count(),
            "width": page.evaluate("document.documentElement.scrollWidth"),
        }


@pytest.mark.parametrize("more", [[], ["engaged"]], ids=["curve", "heat map"])
def test_names_show_as_typed_and_nothing_is_fetched(more, tmp_path):
    if not find_chromium():
        pytest.skip("Chromium was not found; set SECHA_CHROMIUM")
    party = [knifeman(name, notes=[name]) for name in NAMES]
    encounter = facing(party, knifeman("Rat", count=6), names=(NAMES[1], "Them"), name=NAMES[3])
    found = report(encounter, [f"{NAMES[4]}.count=1,2", *more], method="sample", fights=30, seed=1)
    file = tmp_path / "report.html"
    file.write_text(found.html(), "utf-8")
    with ThreadPoolExecutor(1) as apart:  # other tests may keep a Playwright open in this thread
        seen = apart.submit(opened, file).result()
    outcomes, risks, _, cost, swept = seen["charts"]
    assert f"Victory: {NAMES[1]}" in outcomes
    assert set(NAMES) <= set(risks) & set(cost) & set(seen["rows"])
    assert f"{NAMES[4]} · Count" in swept
    assert (seen["title"], seen["planted"]) == (NAMES[3], 0)
    assert seen["events"] == [file.as_uri()]
    assert seen["width"] == PHONE["width"]
