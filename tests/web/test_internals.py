"""If one of these fails after NiceGUI is upgraded, mend `secha/web/internals.py`."""

import ast
from pathlib import Path

import pytest
from nicegui import Client, app, core, ui

import secha
from secha.web import internals

PACKAGE = Path(secha.__file__).parent


@pytest.fixture
def client():
    with Client(ui.page("/internals")) as made:
        yield made
    made.delete()


def test_an_element_sends_its_text(client):
    assert internals.Element("h1", "Ambush")._to_dict()["text"] == "Ambush"


def test_an_element_learns_that_it_has_gone_with_its_parent(client):
    gone = []
    with ui.element() as parent:
        internals.Element("p", None).on_deleted = lambda: gone.append(True)
    parent.delete()
    assert gone == [True]


def test_one_browser_is_dressed_and_not_its_route(client):
    route = client.page
    internals.dress(client, "ru", True)
    assert (client.page.resolve_language(), client.page.resolve_dark()) == ("ru", True)
    assert (route.language, route.dark) == (..., ...)


def test_events_come_through_us_and_only_from_the_pages_own_socket(client, monkeypatch):
    theirs = dict(core.sio.handlers["/"])
    assert {"event", "log"} <= theirs.keys()
    monkeypatch.setitem(core.sio.handlers, "/", theirs)
    monkeypatch.setattr(core.sio, "rooms", {"own": [client.id], "other": []}.get)
    heard, clicks = [], []
    internals.intercept_events(lambda page, deliver: (heard.append(page), deliver()))
    button = ui.element().on("click", lambda: clicks.append(True))
    (listener,) = button._to_dict()["events"]
    event = {"client_id": client.id, "id": button.id, "listener_id": listener["listener_id"]}
    for socket in ("other", "own"):
        theirs["event"](socket, event | {"args": []})
    assert (heard, clicks) == ([client.id], [True])


def test_the_guard_knows_the_routes(client):
    routes = [getattr(route, "path", "") + "/" for route in app.routes]
    assert internals.SOCKET in routes
    assert any(route.startswith(internals.ASSETS) for route in routes)
    assert ui.upload().props["url"].startswith(internals.UPLOADS)


def test_nothing_else_of_the_page_or_the_analyses_touches_a_private_member():
    theirs = {name for name in [*dir(ui.element), *dir(Client)] if name.startswith("_handle")}
    named_tuples = {"_asdict", "_replace", "_fields", "_make", "_exit"}  # public, as is os._exit
    found = []
    for file in [*PACKAGE.glob("web/**/*.py"), *PACKAGE.glob("analysis/**/*.py")]:
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            match node:
                case ast.Attribute(ast.Name("self")):
                    continue
                case ast.Attribute(attr=name) if name[0] == "_" != name[-1]:
                    found += [] if name in named_tuples else [file.name]
                case ast.FunctionDef(name) if name in theirs:
                    found.append(file.name)
    assert set(found) == {"internals.py"}
