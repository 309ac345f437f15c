"""Runs the examples of the README and the docs, and follows their links.

In a `console` block each `$ secha …` line is run, and the lines under it must appear in its output
in order (`...` skips). A `python` block is run. A block that starts `# NAME.toml` is saved so.
A Russian page is run in Russian. In a guide, bold type is kept for the labels on the screen.
"""

import re
import shlex
from pathlib import Path

import pytest

from secha.cli.dispatch import commands_for
from secha.core.adventure import AdventureKeys, SceneKeys
from secha.core.registry import rule_set
from secha.formats.json_schema import encounter_schema
from tests.support import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])
DOCS = ROOT / "docs"
FOLDERS = {"en": DOCS, "ru": DOCS / "ru"}
ENGLISH_ONLY = {
    *("library", "json", "adding-a-rule-set"),
    *("architecture", "methods", "phrases", "performance", "checking"),
}
GUIDES = [
    *("tutorial", "browser", "players", "table", "chat", "improvising"),
    *("importing", "powers", "odds", "designing", "adventures", "solving"),
]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
SAVED = re.compile(r"# ([\w-]+\.\w+)\n")
LINK = re.compile(r"\]\((?!https?:)([^)#\s]*)(?:#([^)\s]+))?\)")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def language_of(page):
    return "ru" if re.search(r"\bru\b", name_of(page)) else "en"


def prose_of(page):
    return BLOCK.sub("", page.read_text("utf-8"))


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
    monkeypatch.setenv("SECHA_LANG", language_of(page))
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
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_of_a_page_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for path, anchor in LINK.findall(prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_leads_to_every_page():
    for readme in ROOT.glob("README*.md"):
        linked = {ROOT / path for path, _ in LINK.findall(prose_of(readme))}
        own = [page for page in DOCS.rglob("*.md") if language_of(page) == language_of(readme)]
        assert set(own) <= linked


def outline(page):
    """The level of each heading, and the language of each block."""
    return re.findall(r"^#+ ", prose_of(page), re.M), [kind for kind, _ in blocks(page)]


@pytest.mark.parametrize(
    "page",
    [
        page
        for page in DOCS.rglob("*.md")
        if language_of(page) == "en" and page.stem not in ENGLISH_ONLY
    ],
    ids=name_of,
)
def test_a_game_masters_page_has_a_russian_twin(page):
    twin = FOLDERS["ru"] / page.relative_to(DOCS)
    assert twin.exists()
    assert outline(twin) == outline(page)


def keys_in(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from keys_in(part)


@pytest.mark.parametrize("language", FOLDERS)
@pytest.mark.parametrize("name", ["wastelands", "hyperborea"])
def test_every_key_of_a_file_is_documented(name, language):
    rules, folder = rule_set(name), FOLDERS[language]
    shared, own = prose_of(folder / "formats.md"), prose_of(folder / f"{name}-files.md")
    options = prose_of(folder / "rules" / f"{name}.md")
    named = set(re.findall(r"`(\w+)(?:`| =)", shared + own))
    named |= {
        key
        for key in rules.schema.model_fields["options"].annotation.model_fields
        if re.search(f"`{key}[` ]", options)
    }
    keys = {*keys_in(encounter_schema([rules])), *rules.sections}
    keys |= {*AdventureKeys.known_keys(), *SceneKeys.known_keys()}
    assert len(keys) > 50
    assert keys - named == set()


def words_of(command):
    for option in command.params:
        yield from (flag for flag in option.opts if flag.startswith("--"))
    for name, inner in getattr(command, "commands", {}).items():
        yield name
        yield from words_of(inner)


@pytest.mark.parametrize("language", FOLDERS)
def test_every_command_and_flag_is_listed(language):
    listed = set(re.findall(r"[-\w]+", prose_of(FOLDERS[language] / "commands.md")))
    words = set(words_of(commands_for(commands_for(()).commands)))
    assert {"restock", "--thorough"} <= words
    assert words - listed == set()


@pytest.mark.parametrize("guide", GUIDES)
def test_a_guide_stays_short(guide):
    """What does not fit belongs in the reference, in `--help` or on the screen."""
    assert len((DOCS / f"{guide}.md").read_text("utf-8").split()) < 800


def bare(label):
    """Less what follows a colon or fills a placeholder: `Exact numbers: Party`."""
    return re.split(r" ?[:({]", squeezed(label))[0]


@pytest.mark.parametrize("language", FOLDERS)
def test_the_guides_quote_labels_that_the_program_has(language):
    catalogues = "".join(path.read_text("utf-8") for path in ROOT.glob("src/**/ru/*.po"))
    field = "msgid" if language == "en" else "msgstr"
    labels = {bare(label) for label in re.findall(rf'^{field} "(.+)"$', catalogues, re.M)}
    text = "".join(prose_of(FOLDERS[language] / f"{guide}.md") for guide in GUIDES)
    quoted = {bare(label) for label in re.findall(r"\*\*(.+?)\*\*", text, re.S)}
    assert quoted
    assert quoted - labels == set()
