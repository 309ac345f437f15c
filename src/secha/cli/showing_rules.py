"""A rule's own text, or the list of the rules."""

from secha.cli.output import console, show, show_json
from secha.core.errors import SechaError, clipped
from secha.core.messages import Message
from secha.core.names import fold
from secha.core.protocol import RuleSet
from secha.text.manuals import rule_texts
from secha.text.translation import current_language

_MOST_IN_FULL = 2


def show_rules(rule_sets: list[RuleSet], typed: str, as_json: bool = False) -> None:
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
    if as_json:
        show_json({"rules": [{"id": r, "title": texts[r][0], "text": texts[r][1]} for r in found]})
        return
    from rich.markdown import Markdown

    for rule in found:
        title, text = texts[rule]
        in_full = len(found) <= _MOST_IN_FULL
        show(f"{rule}. {title}", "bold" if in_full else "")
        if in_full:
            console().print(Markdown(text, hyperlinks=False))
