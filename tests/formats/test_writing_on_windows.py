import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from secha.core.errors import SechaError
from secha.formats import atomic
from secha.formats.atomic import delete, write_whole


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(atomic, "_ON_WINDOWS", True)


@pytest.fixture
def held(windows, tmp_path, monkeypatch):
    """A file that is open elsewhere. Where the system does not mind that, it is made to."""
    (path := tmp_path / "odds.csv").write_bytes(b"old")

    def minding(change):
        def changed(*arguments, **options):
            if path in arguments and not file.closed:
                raise PermissionError
            return change(*arguments, **options)

        return changed

    for name in () if sys.platform == "win32" else ("replace", "unlink"):
        monkeypatch.setattr(Path, name, minding(getattr(Path, name)))
    with path.open("rb") as file:
        yield file


@pytest.mark.parametrize("name", ["con.txt", "NUL", "Aux.log.md", "fight 1:2.md", "who?/log.md"])
def test_a_name_that_windows_keeps_for_itself_is_refused(windows, tmp_path, name):
    with pytest.raises(SechaError, match="Windows allows no file or folder called"):
        write_whole(tmp_path / name, b"log")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["conan.txt", "the con.md", "com10.md", "бой (2).md"])
def test_a_name_that_only_looks_like_one_is_written(windows, tmp_path, name):
    write_whole(tmp_path / name, b"log")
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("change", [delete, lambda path: write_whole(path, b"new", replace=True)])
def test_a_file_left_open_in_another_program_is_named_and_kept(held, monkeypatch, change):
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=lambda seconds: None))
    with pytest.raises(SechaError, match=r"odds\.csv: this file is open in another program"):
        change(path := Path(held.name))
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]


def test_a_file_that_is_open_only_for_a_moment_is_waited_for(held, monkeypatch):
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=lambda seconds: held.close()))
    write_whole(path := Path(held.name), b"new", replace=True)
    assert path.read_bytes() == b"new"
