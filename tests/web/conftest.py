import os

import pytest

from tests.support import install_brawl
from tests.web.driving import PATIENCE, Server, find_chromium


@pytest.fixture(scope="session")
def lan_server(tmp_path_factory):
    """It has the brawl installed, as a third rule set."""
    folder = tmp_path_factory.mktemp("server")
    install_brawl(folder / "packages")
    server = Server(folder, "--lan")
    yield server
    server.stop()


@pytest.fixture
def server(lan_server, monkeypatch):
    """One `secha serve --lan` for many tests, which share its data folder as a terminal would."""
    monkeypatch.setenv("SECHA_HOME", str(lan_server.home))
    (lan_server.home / "web" / "draft.json").unlink(missing_ok=True)
    told = len(lan_server.errors)
    yield lan_server
    assert "Traceback" not in lan_server.errors[told:]


@pytest.fixture(scope="module")
def chromium():
    """For a module only: while Playwright runs, no other test can start an event loop."""
    program = find_chromium()
    if program is None:
        reason = "no Chromium or Chrome on PATH; name one in SECHA_CHROMIUM to test the page"
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def browser(chromium):
    yield chromium
    pages = [page for context in chromium.contexts for page in context.pages]
    crashes = [crash for page in pages for crash in getattr(page, "crashes", ())]
    for context in chromium.contexts:
        context.close()
    assert not crashes
