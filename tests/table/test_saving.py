import io
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import zlib
from contextlib import closing
from pathlib import Path

import pytest

from benchmarks.table_kills import kill_trial
from secha.core.errors import SechaError
from secha.session.sight import Sight
from secha.table import saved, store
from secha.table.store import sqlite_address
from secha.table.table import Table
from tests.support import SECHA
from tests.table.tables import melee, reply, said, state

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and signals")


def altered(path, statement, *values):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement, values)


def test_the_latest_played_is_opened_unless_one_is_named():
    first, second = melee(), melee()
    assert Table.open().path == second.path
    first.auto()
    saved.name_fight(second.path, "Засада у брода")
    assert Table.open().path == first.path
    assert Table.open("засада у брода").path == Table.open(2).path == second.path


def test_an_exported_fight_opens_elsewhere_with_its_history_but_not_its_settings(
    tmp_path, monkeypatch
):
    table = melee(real_dice=(0,))
    reply(table, "attack", 6)
    table.set_setting("token", "for this machine only")
    content = saved.export_fight(table.path)
    assert b"for this machine only" not in content
    (tmp_path / "sent.secha").write_bytes(content)
    unfit_for_a_uri = "other # 100%" + "?" * (sys.platform != "win32")
    monkeypatch.setenv("SECHA_HOME", str(tmp_path / unfit_for_a_uri))
    arrived = Table(saved.import_fight(tmp_path / "sent.secha"))
    assert state(arrived) == state(table)
    assert arrived.undo(2) == table.undo(2)


def test_settings_stand_outside_undo_and_the_revision():
    table = melee()
    table.auto()
    table.set_setting("seats", {"0": [1]})
    assert not table.refresh()
    table.undo()
    assert Table.open().setting("seats") == {"0": [1]}


def test_one_table_notices_the_input_of_another():
    table, other = melee(), Table.open()
    other.auto()
    assert table.is_behind()
    assert table.refresh()
    assert state(table) == state(other)


def test_a_table_does_not_write_into_a_later_fight_of_its_number():
    table = melee()
    saved.delete_fight(table.path)
    with pytest.raises(SechaError, match="no longer there"):
        table.auto()
    melee().path.rename(table.path)
    with pytest.raises(SechaError, match="no longer there"):
        table.auto()


@pytest.mark.parametrize("how", ["deleted", "removed outside Secha", "saved by the first release"])
def test_a_stale_delete_spares_the_fight_that_came_next(how, home):
    gone = melee().path
    if how == "saved by the first release":
        (home / "last-fight-number").unlink()
    gone.unlink() if how == "removed outside Secha" else saved.delete_fight(gone)
    running = melee()
    saved.delete_fight(gone)
    running.auto()
    assert [fight.number for fight in saved.list_fights()] == [2]


def test_two_processes_on_one_fight_lose_no_input():
    melee()
    sittings = [
        subprocess.Popen([*SECHA, "resume"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        for _ in range(2)
    ]
    for name, sitting in enumerate(sittings):
        sitting.stdin.write("".join(f"say {name} {n}\n" for n in range(40)).encode())
        sitting.stdin.close()
    assert [sitting.wait(120) for sitting in sittings] == [0, 0]
    assert sorted(said(Table.open().log())) == sorted(f"{p} {n}" for p in (0, 1) for n in range(40))


@posix_only
def test_no_acknowledged_input_is_lost_to_a_kill(home):
    assert kill_trial(home, kills=2, seed=1).lost == 0


def test_opening_reads_what_is_stored_and_replays_nothing():
    table = melee()
    table.auto()
    altered(table.path, "UPDATE inputs SET input = ?", '{"do": "what no release knows"}')
    assert state(Table.open()) == state(table)


def test_a_release_that_asks_otherwise_says_so_and_goes_on():
    table = melee(real_dice=(0,))
    reply(table, "attack", 6)
    with closing(sqlite3.connect(table.path)) as file:
        (packed,) = file.execute("SELECT snapshot FROM inputs WHERE number = 2").fetchone()
    older = zlib.decompress(packed).replace(b"roll damage", b"roll harm")
    altered(table.path, "UPDATE inputs SET snapshot = ? WHERE number = 2", zlib.compress(older))
    table = Table.open()
    assert table.drifted
    assert any("no longer fits" in line for line in reply(table, 5))
    assert not table.drifted


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: altered(path, "PRAGMA user_version = 2"), "newer Secha"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(b"my notes\n" * 999), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: altered(path, "UPDATE inputs SET snapshot = x'00'"), "damaged"),
        (lambda path: altered(path, "UPDATE head SET head = ?", json.dumps([])), "damaged"),
        (lambda path: altered(path, "DROP TABLE lineups"), "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched_or_passed_over(
    spoil, message, secha, monkeypatch
):
    path = melee().path
    spoil(path)
    before = path.read_bytes()
    for command in (["resume"], ["log"], ["fights", "open", path]):
        ran = secha(*command)
        assert (ran.code, message in ran.err, str(path) in ran.err) == (2, True, True)
    assert secha("fights").code == 0
    assert path.read_bytes() == before

    sound = melee().path
    altered(sound, "UPDATE head SET head = json_set(head, '$.played', 1)")
    assert Table.open().path == sound
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    for command in (["resume"], ["log"]):
        ran = secha(*command)
        assert (ran.code, message in ran.err) == (0, True)
        assert "fight 1 is passed over" in ran.err


def test_a_file_with_any_byte_spoilt_opens_or_is_refused():
    table = melee()
    table.auto()
    sound, rng, refused = table.path.read_bytes(), random.Random(0), 0
    written = [at for at, byte in enumerate(sound) if byte]
    for at in rng.sample(written, 150):
        table.path.write_bytes(
            sound[:at] + bytes([sound[at] ^ 1 << rng.randrange(8)]) + sound[at + 1 :]
        )
        try:
            saved.list_fights()
            opened = Table.open()
            Sight.of_all(opened, players=False).document("en")
            opened.undo()
            opened.auto()
        except SechaError:
            refused += 1
    assert refused


def test_a_full_disk_refuses_the_input_and_keeps_the_fight(monkeypatch):
    table = melee()
    connect = store._connect

    def cramped(path):
        connection = connect(path)
        connection.execute("PRAGMA max_page_count = 1")  # no more pages than it has
        return connection

    before, content = state(table), table.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(store, "_connect", cramped)
        with pytest.raises(SechaError, match="disk is full"):
            table.note(random.Random(0).randbytes(1000).hex(), 0)
    assert (state(table), table.path.read_bytes()) == (before, content)
    table.auto()


def run_limited(limit, *arguments):
    """A command in a process that limits itself once it has loaded all that it needs."""
    script = (
        "import io, os, resource, sys\n"
        "from secha.cli.main import run\n"
        "run(['resume']); sys.stdin = io.StringIO('auto')\n"
        f"{limit}\n"
        "sys.exit(run(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=120)


@posix_only
def test_a_file_size_limit_gets_a_clear_message():
    table = melee()
    content = table.path.read_bytes()
    ran = run_limited("resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))", "resume")
    assert (ran.returncode, "is full; nothing was changed" in ran.stderr) == (2, True), ran.stderr
    assert state(Table.open()) == state(table)
    assert table.path.read_bytes() == content


@posix_only
def test_a_read_only_folder_can_be_read_and_refuses_an_input(monkeypatch):
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("SECHA_HOME", home)
        table = melee()
        content = table.path.read_bytes()
        Path(home).chmod(0o755)
        table.path.parent.chmod(0o555)
        ran = run_limited("os.setuid(65534)" if os.getuid() == 0 else "", "resume")
        assert (ran.returncode, "cannot be written to" in ran.stderr) == (2, True), ran.stderr
        assert table.path.read_bytes() == content


def test_a_fight_on_a_windows_network_share_gets_an_address_that_sqlite_takes():
    address = sqlite_address("file://server/games/1.secha")
    assert address == "file:////server/games/1.secha?mode=rw"
    assert sqlite_address("file:///C:/1.secha") == "file:///C:/1.secha?mode=rw"
