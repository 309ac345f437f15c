"""Runs the examples of the README and the docs, and follows their links.

In a `console` block each `$ secha …` line is run, and the lines under it must appear in its output
in order (`...` skips). A `python` block is run. A block that starts `# NAME.toml` is saved so.
"""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
SAVED = re.compile(r"# ([\w-]+\.\w+)\n")
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def squeezed(text):
    return " ".join(re.sub("[─━]+", " ", text).split())


def check_session(session, secha):
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session.replace("\\\n", ""), re.M
    ):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "secha", command
        ran = secha(*arguments)
        assert ran.code == 0, (command, ran.err)
        rest, notices = squeezed(ran.out), squeezed(ran.err)
        for part in filter(None, map(squeezed, re.split(r"\n|\.\.\.", shown))):
            if part in rest:
                rest = rest.partition(part)[2]
            else:
                assert part in notices, f"{command}: no {part!r} in\n{ran.out}{ran.err}"


def has_examples(page):
    return any(kind in ("console", "python") for kind, _ in blocks(page))


@pytest.mark.parametrize("page", [page for page in PAGES if has_examples(page)], ids=name_of)
def test_the_examples_of_a_page_work(page, secha, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page, secha)


def run_examples(page, secha):
    names = {}
    for kind, text in blocks(page):
        if kind == "console":
            check_session(text, secha)
        elif kind == "python":
            exec(compile(text, name_of(page), "exec"), names)
        elif saved := SAVED.match(text):
            Path(saved[1]).write_text(text, "utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_of_a_page_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in LINK.findall(prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
