"""What every command shares: help, usage errors, and clean endings."""

import errno
import io
import os
import re
import subprocess
import sys

import pytest

import secha as library
from secha.cli.dispatch import commands_for
from secha.cli.main import run
from tests.support import REFERENCE, ROOT, SECHA

EXAMPLE_DICE = "6,4,5,1,5,3,6,1,5,1,2"


def paths(command=None, path=()):
    command = command or commands_for(commands_for(()).commands)
    yield path
    for name, inner in getattr(command, "commands", {}).items():
        yield from paths(inner, (*path, name))


@pytest.mark.parametrize("path", list(paths()), ids=" ".join)
def test_every_command_has_help_in_both_languages(secha, path):
    english, russian = secha(*path, "--help"), secha(*path, "--help", "--lang", "ru")
    assert english.code == russian.code == 0
    assert not re.search("[а-я]{3}", english.out.splitlines()[0])
    assert re.search("[а-я]{3}", russian.out.splitlines()[0])
    assert max(map(len, russian.out.splitlines())) <= 80


def test_every_command_is_in_the_reference():
    reference = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [path for path in paths() if path and f"`{path[-1]}`" not in reference] == []


def test_every_public_name_is_in_the_reference():
    reference = (ROOT / "docs" / "library.md").read_text("utf-8")
    for name in library.__all__:
        assert getattr(library, name)
        assert f"`{name}" in reference


@pytest.mark.parametrize(
    ("line", "english", "russian"),
    [
        ("fihgt beast", "did you mean “fight”", "может быть, «fight»"),
        ("fight", "ENCOUNTER is missing", "не хватает ENCOUNTER"),
        ("fight beast --sead 1", "did you mean “--seed”", "нет параметра --sead"),
        ("fight beast --seed x", "--seed: expected a whole number", "ожидается целое число"),
        ("fight beast --seed", "--seed needs a value", "нужно значение"),
        ("fight beast --json=1", "--json takes no value", "--json"),
        ("fight beast --seed -1 -x", "there is no option -x", "нет параметра -x"),
        ("rosters --jsno", "did you mean “--json”", "нет параметра --jsno"),
        ("serve --port 70000", "from 0 to 65535", "от 0 до 65535"),
        ("fight beast rats", "too many arguments: rats", "лишние аргументы: rats"),
        ("fight beast --dice 6,x", "--dice: “x” is not", "«x» — не грань"),
        ("fight beast --dice 6,7", "die 2: a d6 has no face 7", "на д6 нет грани 7"),
        ("odds beast --method guess", "one of: auto, exact, sample", "одно из: auto"),
        ("odds beast --fights 0", "a whole number, 1 or more", "не меньше 1"),
    ],
)
def test_a_wrong_command_line_gets_one_message_and_exits_2(secha, line, english, russian):
    for language, message in (("en", english), ("ru", russian)):
        ran = secha(*line.split(), "--lang", language)
        assert (ran.code, ran.out) == (2, "")
        assert message in ran.err


def test_an_unknown_language_is_refused(secha):
    ran = secha("demo", "--lang", "fr")
    assert (ran.code, ran.err) == (2, "--lang: “fr” is not en or ru\n")


def test_the_version_says_which_build_it_is(secha):
    build = "compiled" if library.is_compiled() else "interpreted"
    assert secha("--version").out == f"secha {library.__version__}, {build}\n"


def test_the_demo_tells_the_worked_example_and_a_fight_of_each_rule_set(secha):
    told = secha("demo", "--lang", "ru")
    assert "Странник: Праща 4/10/14 д6: 6+4=10, Тяжёлая рана" in told.out
    assert "Ужасающие клыки 5/9/10 д6: 4, промах" in told.out
    assert told.out.count("Победа:") == 2
    assert "Гиперборея" in told.out


def test_a_fight_with_given_dice_ends_as_they_say(secha):
    ran = secha("fight", REFERENCE / "w-beast.toml", "--dice", EXAMPLE_DICE, "--json")
    assert (ran.json["winner"], ran.json["rounds"], ran.err) == ("Wanderers", 6, "")
    assert [(f["status"], f["wounds"]) for f in ran.json["fighters"]] == [
        ("standing", [1, 0, 0]),
        ("down", [0, 0, 1]),
    ]


@pytest.mark.parametrize(
    ("dice", "warning"), [("6,4", "ran out"), (EXAMPLE_DICE + ",1,1", "2 given dice left over")]
)
def test_too_few_or_too_many_dice_are_reported(secha, dice, warning):
    ran = secha("fight", REFERENCE / "w-beast.toml", "--dice", dice, "--seed", 1)
    assert ran.code == 0
    assert warning in ran.err


def test_the_printed_seed_repeats_a_fight_and_the_library_plays_the_same(secha):
    first = secha("fight", "ambush", "--json").json
    assert secha("fight", "ambush", "--seed", first["seed"], "--json", "--lang", "ru").json == first
    assert library.fight("ambush", seed=first["seed"]).to_json() == first


def started(*arguments, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([*SECHA, *arguments], env=os.environ | environment, **pipes)


@pytest.mark.parametrize(
    ("environment", "coloured"),
    [({}, False), ({"FORCE_COLOR": "1"}, True), ({"FORCE_COLOR": "1", "NO_COLOR": "1"}, False)],
)
def test_the_log_is_plain_when_piped_or_under_no_color(environment, coloured):
    out, _ = started("fight", "beast", "--seed", "1", TERM="xterm", **environment).communicate()
    assert (b"\x1b[" in out) == coloured


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_closed_pipe_ends_quietly(form):
    with started("fight", "horde", "--seed", "1", *form) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.skipif(sys.platform == "win32", reason="it closes descriptors before the start")
def test_a_program_with_no_console_ends_quietly():
    ran = subprocess.run([*SECHA, "play", "knives"], preexec_fn=lambda: os.closerange(0, 3))
    assert ran.returncode == 0


def test_a_closed_pipe_is_known_on_windows(monkeypatch):
    def fail(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("secha.cli.dispatch.dispatch", fail)
    monkeypatch.setattr(sys, "platform", "linux")
    assert run([]) == 1
    monkeypatch.setattr(sys, "platform", "win32")
    assert run([]) == 141


def test_a_fault_of_the_system_is_told_in_the_users_language(secha, monkeypatch):
    def fail(_):
        raise PermissionError(errno.EACCES, "Permission denied", "fights")

    monkeypatch.setattr("secha.cli.dispatch.dispatch", fail)
    assert secha("--lang", "ru").err == "fights: нет прав, или файл занят другой программой\n"


@pytest.mark.parametrize("code_page", ["cp1251", "cp866", "ascii"])
@pytest.mark.parametrize(
    ("line", "said"),
    [("fight duel --seed 1", "→"), ("examples beast", "Зверь в чаще"), ("fihgt", "«fight»")],
)
def test_piped_output_is_utf_8_under_any_code_page(code_page, line, said):
    process = started(*line.split(), "--lang", "ru", PYTHONIOENCODING=code_page)
    assert said in b"".join(process.communicate()).decode("utf-8")


def test_a_home_folder_that_cannot_exist_stops_only_what_must_be_saved(
    secha, tmp_path, monkeypatch
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SECHA_HOME", str(tmp_path / "file" / "home"))
    assert secha("odds", "knives").code == 0
    ran = secha("play", "knives")
    assert ran.code == 2
    assert "file" in ran.err


def test_a_party_is_imported_from_several_files_or_a_pattern(secha, tmp_path):
    for name in ("Ash", "Birch", "[Cedar]"):
        (tmp_path / f"{name}.txt").write_text(f"{name.strip('[]')} 3:2:1, Knife", "utf-8")
    ran = secha("import", tmp_path / "[Cedar].txt", tmp_path / "*h.txt", "--json")
    assert [one["name"] for one in ran.json["fighters"]] == ["Cedar", "Ash", "Birch"]
    assert "none*.txt" in secha("import", tmp_path / "none*.txt").err


def test_a_roster_is_restored(secha, monkeypatch):
    secha("rosters", "add", "Heroes", "Fighter")
    lines = b"set fighter petrified\nroster Statues\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines)))
    secha("play", "Heroes", "--vs", "Orc")
    assert "petrified" in secha("rosters", "heal", "Statues").out
    assert "petrified" not in secha("rosters", "restore", "Statues").out
