import codecs
import unicodedata

import pytest

from secha.formats.encounters import parse_encounter
from secha.formats.files import text_of
from tests.formats.support import DUEL, read, refusal

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_and_line_ends_give_the_same_encounter(encoding, ending):
    encounter = parse_encounter(DUEL.replace("\n", ending).encode(encoding))
    assert encounter == parse_encounter(DUEL)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Ёж 1:0:0", "cp1251"),
        ("Orc: HD 1; D 1д6", "cp1251"),
        ("КРЫСА — 3х", "cp1251"),
        ("Dæmon ×3: HD ½; AC –1", "cp1252"),
        ("Rat ×5", "cp1252"),
        ("Rat – “big”", "cp1252"),
    ],
)
def test_a_few_letters_tell_the_code_page(text, encoding):
    warnings = []
    assert text_of(text.encode(encoding), warnings) == text
    assert not warnings


@pytest.mark.parametrize("encoding", ["koi8_r", "cp866"])
def test_a_rarer_code_page_is_guessed_with_a_warning(encoding):
    line = "Могучий зверь 4:3:2; Огромные лапы 2/8/12; Ужасающие клыки 5/9/10"
    fighters, warnings = read(line.encode(encoding))
    assert fighters == read(line)[0]
    assert encoding in warnings


def test_letters_that_macos_takes_apart_are_put_together():
    assert text_of(unicodedata.normalize("NFD", "Могучий ёж").encode(), []) == "Могучий ёж"


def test_a_bad_byte_in_utf8_names_its_line():
    content = DUEL.encode().replace(b"Foes", b"Fo\xe9s")
    assert refusal(text_of, content, []).startswith("line 16: the text is damaged")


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
