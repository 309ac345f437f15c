import io
import os
import subprocess
import sys
import zipfile

import pytest

from secha.core.limits import MOST_FILE_BYTES
from secha.formats.encounters import load_encounter, parse_encounter
from tests.formats.support import DUEL, read, refusal, workbook
from tests.support import SECHA

SHEET = "xl/worksheets/sheet1.xml"


def rebuilt(change):
    """A workbook whose sheet is written by `change(file, xml)`."""
    plain = zipfile.ZipFile(io.BytesIO(workbook([["Name", "Wounds"], ["Rat", "1:0:0"]])))
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in plain.namelist():
            if name != SHEET:
                archive.writestr(name, plain.read(name))
        with archive.open(SHEET, "w") as file:
            change(file, plain.read(SHEET))
    return saved.getvalue()


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big.toml").write_bytes(b"#" * (MOST_FILE_BYTES + 1))
    assert "at most 10 MB" in refusal(load_encounter, tmp_path / "big.toml")
    assert "at most 10 MB" in refusal(read, "x" * (MOST_FILE_BYTES + 1))


@pytest.mark.parametrize(
    "text",
    ["a = " + "[" * 5000, "a = " + "{b=" * 5000, "a" + ".a" * 5000 + "=1", f"[{'a.' * 60}a]"],
    ids=range(4),
)
def test_deep_toml_is_refused(text):
    assert refusal(parse_encounter, text) == "line 1: nesting can be at most 50 deep"


def test_deep_json_is_refused():
    assert "at most 50 deep" in refusal(read, "[" * 100_000)


def test_endless_numbers_are_refused():
    assert "far too long" in refusal(parse_encounter, f"a = {'9' * 5000}")
    assert "far too long" in refusal(read, f'{{"a": {"9" * 5000}}}')
    assert "at most 2000" in refusal(parse_encounter, DUEL.replace("t = 2", f"t = 0x{'f' * 5000}"))


def test_too_many_fighters_are_refused_before_their_names_are_sought():
    text = f'rules = "wastelands"\nsides = [{{ name = "A", fighters = {["Nobody"] * 2001} }}]'
    assert "at most 2000 fighters" in refusal(parse_encounter, text)


@pytest.mark.parametrize("dice", ["999999999999d6", "1001d6", "1d1001", "0d0"])
def test_dice_past_the_limit_are_refused_in_a_stat_block(dice):
    assert dice in refusal(read, f"Orc: HD 1; D {dice}")
    assert dice in refusal(read, f"Orc: HD {dice}")


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
def test_a_workbook_that_unpacks_too_far_is_refused_in_little_memory():
    import resource

    size = 300 << 20
    bomb = rebuilt(lambda file, xml: file.writelines([b" " * (1 << 20)] * 300))
    understated = bomb.replace(size.to_bytes(4, "little"), (900).to_bytes(4, "little"))
    for content, cause in ((bomb, "at most 30 MB"), (understated, "damaged")):
        ran = subprocess.run(
            [*SECHA, "import"],
            input=content,
            capture_output=True,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (size, size)),
        )
        assert ran.returncode == 2
        assert cause in ran.stderr.decode()


def test_a_workbook_with_a_far_row_or_with_entities_is_refused():
    far = rebuilt(lambda file, xml: file.write(xml.replace(b'row r="2"', b'row r="999999999"')))
    assert "at most 3000000 cells" in refusal(read, far)
    entities = rebuilt(lambda file, xml: file.write(b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml))
    assert "damaged" in refusal(read, entities)
