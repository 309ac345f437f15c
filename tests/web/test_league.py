"""A league, in a real browser."""

from playwright.sync_api import expect

from tests.web.driving import open_page, press


def test_a_league_is_asked_for_mended_and_drawn(browser, server):
    page = open_page(browser, server)
    press(page, "League")
    page.get_by_label("Bearer").fill("Man 1:1:1")
    page.get_by_label("Entries").fill("Knife\nStik")
    press(page, "Play the league")
    expect(page.get_by_text("Stick", exact=False).first).to_be_visible()  # what was meant
    page.get_by_label("Entries").fill("Knife\nStick\n")
    press(page, "Play the league")
    expect(page.locator("table.figures tr")).to_have_count(3)
    expect(page.get_by_role("img", name="Match by match").locator(".hm")).to_have_count(1)
