"""A rule's own text, from its rule set's manual."""

import re
from functools import cache
from pathlib import Path

from secha.core.protocol import RuleSet

_SECTION = re.compile(r"^### ([A-Z]+\d+)\. (.+?)\n(.*?)(?=^#{1,3} |\Z)", re.M | re.S)
_CHECKOUT_DOCS = Path(__file__).parents[3] / "docs"


def rule_texts(rules: RuleSet, language: str) -> dict[str, tuple[str, str]]:
    """Each rule's title and Markdown text by its id, from the headings `### W13. Retreat`."""
    in_checkout = _CHECKOUT_DOCS / ("" if language == "en" else language) / "rules"
    places = (rules.folder / f"manual.{language}.md", in_checkout / f"{rules.name}.md")
    return next((_sections(place) for place in places if place.exists()), {})


@cache
def _sections(manual: Path) -> dict[str, tuple[str, str]]:
    sections = _SECTION.findall(manual.read_text("utf-8"))
    return {rule: (title, body.strip()) for rule, title, body in sections}
