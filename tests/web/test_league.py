"""A league and a hint for perfect play, in a real browser."""

from playwright.sync_api import expect

from tests.web.driving import new_fight, open_page, press
from tests.web.test_master_screen import opened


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


def test_a_hint_gives_the_mixture_of_perfect_play(browser, server):
    page = open_page(browser, server)
    sides = ["A 1:1:1, Stone"], ["B 1:1:1, Stone, Staff"]
    opened(page, new_fight("wastelands", *sides, options={"round_limit": 2}))
    press(page, "Hint")
    press(page, "Perfect play")
    expect(page.get_by_role("dialog").locator(".action").first).to_contain_text("55% of the time")
