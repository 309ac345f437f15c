"""Plays the prompt's guide. An `sh` block holds commands, and `text` the last one's sitting."""

import re
import shlex

import pytest

from tests.support import ROOT
from tests.test_docs import blocks, squeezed

PROMPT = re.compile(r"^[\w ]*> ?(.*)$", re.M)


def sittings(page):
    found = []
    for kind, text in blocks(page):
        if kind == "sh":
            found += [[shlex.split(line)[1:], ""] for line in text.splitlines()]
        elif kind == "text":
            found[-1][1] += text
    return found


@pytest.mark.parametrize("page", ["docs/table.md", "docs/ru/table.md"])
def test_the_tutorial_goes_as_it_is_written(page, typed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for command, transcript in sittings(ROOT / page):
        ran = typed(command, *PROMPT.findall(transcript))
        assert ran.code == 0, ran.err
        rest = squeezed(ran.out)
        for line in map(squeezed, transcript.replace("...", "").splitlines()):
            if line not in squeezed(ran.err):
                assert line in rest
                rest = rest.partition(line)[2]
    assert len(list(tmp_path.glob("*.html"))) == 1
