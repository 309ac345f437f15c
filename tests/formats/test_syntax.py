import pytest

from secha.formats.syntax import line_of, parse_json, parse_toml
from tests.formats.support import read, refusal


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name = Rat", 'text needs quotes: name = "Rat"'),
        ("wounds = 3:2:1", 'text needs quotes: wounds = "3:2:1"'),
        ('weapons = [{ name = "a=b", damage = 1d6 }]', 'text needs quotes: damage = "1d6"'),
        ('name = "Rat', "a quote is not closed"),
        ("name = 'Rat", "a quote is not closed"),
        ("hp: 5", "key = value"),
        ("хп = 5", "Latin key"),
        ("ac = 6", "a second time"),
        ('file = "C:\\my"', "backslash"),
        ("hp = [1, 2", "closing bracket"),
        ("hp =", "not valid TOML"),
    ],
)
def test_a_syntax_error_names_its_line_and_its_cause(line, cause):
    message = refusal(parse_toml, f"# a comment\nac = 5\n{line}\n")
    assert message.startswith("line 3: ")
    assert cause in message


def test_a_repeated_table_needs_double_brackets():
    assert "double brackets" in refusal(parse_toml, "[sides]\n[sides]\n")


def test_brackets_in_strings_and_comments_are_not_nesting():
    assert parse_toml(f'a = "{"[" * 99}" # {"{" * 99}') == {"a": "[" * 99}


def test_keys_are_found_in_any_kind_of_table():
    text = (
        '[[a]]\nx = """\n[[a]]\n"""\n[[a.b]]\n[[a]]\n[[a.b]]\n[[a.b]] # ]\n'
        "y = [\n  1,\n  { 'z' = 2.5 },\n]\n[c]\nd.E = 1\n"
    )
    assert line_of(("a", 1, "b", 1), text) == 8
    assert line_of(("a", 1, "b", 1, "y", 1, "z", "deeper"), text) == 11
    assert line_of(("c", "d", "e"), text) == 14
    assert line_of(("absent",), text) is None


def test_json_lines_are_a_list():
    assert parse_json('{"a": 1}\n{"a": 2}\n') == [{"a": 1}, {"a": 2}]


def test_broken_json_names_its_line():
    assert refusal(parse_json, '{"a": 1,\n"b": oops}') == "line 2: the JSON is broken at “oops}”"
    assert "breaks off" in refusal(parse_json, '{"a": 1,')


@pytest.mark.parametrize(
    "text", ['// orc\n{"hp": 1}', '/* an\norc */ {"hp": 1}', "[ // orcs\n{}]", '{"hp": 1 # low\n}']
)
def test_json_with_a_comment_is_told_so(text):
    assert refusal(read, text).startswith("line 1: JSON can have no comments")
