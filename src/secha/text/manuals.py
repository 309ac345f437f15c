"""A rule's own text, from its rule set's manual."""

import re
from functools import cache
from pathlib import Path

from secha.core.errors import SechaError, clipped
from secha.core.languages import current_language
from secha.core.messages import Message
from secha.core.names import fold
from secha.core.protocol import RuleSet

_SECTION = re.compile(r"^### ([A-Z]+\d+)\. (.+?)\n(.*?)(?=^#{1,3} |\Z)", re.M | re.S)
_CHECKOUT_DOCS = Path(__file__).parents[3] / "docs"


def rule_texts(rules: RuleSet, language: str) -> dict[str, tuple[str, str]]:
    """Each rule's title and Markdown text by its id, from the headings `### W13. Retreat`."""
    in_checkout = _CHECKOUT_DOCS / ("" if language == "en" else language) / "rules"
    places = (rules.folder / f"manual.{language}.md", in_checkout / f"{rules.name}.md")
    return next((_sections(place) for place in places if place.exists()), {})


def find_rules(rule_sets: list[RuleSet], typed: str) -> dict[str, tuple[str, str]]:
    """Those with this id, or else with these words in their title, or else in their text."""
    texts = {
        rule: section
        for rules in rule_sets
        for rule, section in rule_texts(rules, current_language()).items()
    }
    wanted = fold(typed)
    found = (
        [rule for rule in texts if fold(rule) == wanted.replace("н", "h")]
        or [rule for rule, (title, _) in texts.items() if wanted in fold(title)]
        or [rule for rule, (_, text) in texts.items() if wanted in fold(text)]
    )
    if not found:
        raise SechaError(Message("no rule is called or mentions “{text}”", text=clipped(typed)))
    return {rule: texts[rule] for rule in found}


@cache
def _sections(manual: Path) -> dict[str, tuple[str, str]]:
    sections = _SECTION.findall(manual.read_text("utf-8"))
    return {rule: (title, body.strip()) for rule, title, body in sections}
