import signal
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from secha.analysis import pool
from secha.core.languages import use_language

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A run in the background ignores Ctrl-C, and so would every command that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

collect_ignore = [] if find_spec("aiogram") else ["chat"]  # it has no build for the newest Python
ENGINE_FOLDERS = {"core", "wastelands", "hyperborea"}


def pytest_collection_modifyitems(items):
    for item in items:
        folders = item.path.relative_to(Path(__file__).parent).parts
        if folders[0] in ENGINE_FOLDERS and "importing" not in folders:
            item.add_marker(pytest.mark.engine)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch) -> Path:
    """Every test has a data folder of its own, and speaks English unless it says otherwise."""
    monkeypatch.setenv("SECHA_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SECHA_LANG", "en")
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    use_language(None)
    return tmp_path / "home"


@pytest.fixture
def hired(monkeypatch):
    """The workers that an analysis starts. Each keeps the `futures` of all that it was given."""
    started = []

    class Watched(pool.Worker):
        def __init__(self):
            super().__init__()
            self.futures = []
            started.append(self)

        def submit(self, *call):
            self.futures.append(super().submit(*call))
            return self.futures[-1]

    monkeypatch.setattr(pool, "Worker", Watched)
    return started


@pytest.fixture
def secha(capsys):
    """Runs a command in this process: `secha("odds", "beast", "--json").json`."""
    from tests.support import run_in_process

    return lambda *arguments: run_in_process(capsys, *arguments)
