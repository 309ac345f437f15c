import os
import shutil

import pytest

from tests.promises.release import RELEASE
from tests.support import install_brawl


@pytest.fixture
def upgraded(home, tmp_path, monkeypatch):
    """The data and files of someone who used the release. His subprocesses find its brawl."""
    shutil.copytree(RELEASE / "home", home)
    shutil.copytree(RELEASE / "encounters", tmp_path / "work")
    for file in RELEASE.glob("*.txt"):
        shutil.copy(file, tmp_path / "work")
    monkeypatch.chdir(tmp_path / "work")
    install_brawl(tmp_path / "packages", RELEASE / "brawl")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"), prepend=os.pathsep)
