import pytest

from secha.analysis import crew


@pytest.fixture
def hired(monkeypatch):
    """The workers that a sweep or a search starts."""
    started = []

    class Watched(crew.Worker):
        def __init__(self, module):
            super().__init__(module)
            started.append(self)

    monkeypatch.setattr(crew, "Worker", Watched)
    return started
