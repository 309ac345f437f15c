import codecs
import io
import unicodedata
from pathlib import Path

import pytest

import secha as library
from secha.core.messages import joined, say
from secha.formats.encounters import parse_encounter
from secha.formats.files import text_of
from tests.formats.support import DUEL, read, refusal

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_and_line_ends_give_the_same_encounter(encoding, ending):
    encounter = parse_encounter(DUEL.replace("\n", ending).encode(encoding))
    assert encounter.data == parse_encounter(DUEL).data
    assert bool(encounter.warnings) == (encoding == "cp1251")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Крыса 1:0:0", "cp1251"),
        ("Крыса 1:0:0", "cp866"),
        ("КРЫСА — 3х", "cp1251"),
        ("name;hp;ac;count\nУпырь;6;7;2", "cp1251"),
        ("Orc: HD 1; D 1д6", "cp1251"),
        ("Странник 3:2:1, Праща, Нож, кожаная броня", "koi8-r"),
        ("Dæmon ×3: HD ½; AC –1", "cp1252"),
        ("Rat ×5", "cp1252"),
        ("Rat – “big”", "cp1252"),
    ],
)
def test_a_few_letters_tell_the_code_page_with_a_warning(text, encoding):
    warnings = []
    assert text_of(text.encode(encoding), warnings) == text
    assert say(joined(warnings)).startswith(f"read as {encoding}; ")


@pytest.mark.parametrize("encoding", ["cp1251", "koi8_r", "cp866", "mac_cyrillic", "utf-16-be"])
@pytest.mark.parametrize("line", ["Ёж 1:0:0", "Orc: HD 1; D 1д6"])
def test_a_stated_encoding_overrules_the_guess(line, encoding):
    stated = library.import_fighters(line.encode(encoding), encoding=encoding)
    assert stated == library.import_fighters(line)


@pytest.mark.parametrize(
    "line",
    [
        "import duel.toml",
        "fight duel.toml",
        "fight Rat --vs duel.toml",
        "odds duel.toml --fights 5 --method sample",
        "play duel.toml",
        "rosters add Party duel.toml",
    ],
)
def test_a_command_that_reads_a_file_takes_its_encoding(line, secha, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(DUEL, "koi8_r")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    ran = secha(*line.split(), "--encoding", "koi8-r")
    assert (ran.code, "Странник" in ran.out, "read as" in ran.err) == (0, True, False)


def test_what_secha_keeps_is_not_in_the_stated_encoding(secha):
    secha("rosters", "add", "Отряд", "Ёж 1:0:0")
    assert "Ёж" in secha("fight", "Отряд", "--vs", "Rat", "--encoding", "cp1251").out


@pytest.mark.parametrize("name", ["cp1261", "hex", ""])
def test_an_unknown_encoding_is_refused(name):
    assert "there is no encoding" in refusal(library.load, "beast", encoding=name)


def test_a_fault_in_a_guessed_text_tells_of_the_guess():
    assert "give --encoding" in refusal(read, "Упырь: HD 1; D 0d0".encode("cp1251"))
    assert "give --encoding" in refusal(parse_encounter, f"{DUEL}хп = 1".encode("cp1251"))


@pytest.mark.parametrize("tail", [b"", b"\0\0\0\0", b"\x1a"])
def test_plain_ascii_gets_no_warning(tail):
    warnings = []
    assert (text_of(b"BMan 1:0:0" + tail, warnings), warnings) == ("BMan 1:0:0", [])


def test_letters_that_macos_takes_apart_are_put_together():
    assert text_of(unicodedata.normalize("NFD", "Могучий ёж").encode(), []) == "Могучий ёж"


def test_a_bad_byte_in_utf8_names_its_line():
    content = DUEL.encode().replace(b"Foes", b"Fo\xe9s")
    message = "line 16: this is not a text file in utf-8"
    assert refusal(library.import_fighters, content, encoding="utf-8").startswith(message)
    assert "give --encoding" in read(content)[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "xls"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (codecs.BOM_UTF16_LE + b"a\0b", "damaged"),
    ],
)
def test_what_is_not_text_is_named(content, cause):
    assert cause in refusal(text_of, content, [])


def test_yo_and_ye_are_one_letter_in_names():
    assert read("Странник 3:2:1, копье")[0] == read("Странник 3:2:1, копьё")[0]
