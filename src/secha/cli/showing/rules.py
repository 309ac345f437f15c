"""A rule's own text, or the list of the rules."""

from secha.cli.output import console, show, show_json

_MOST_IN_FULL = 2


def show_rules(found: dict[str, tuple[str, str]], as_json: bool = False) -> None:
    if as_json:
        listed = [
            {"id": rule, "title": title, "text": text} for rule, (title, text) in found.items()
        ]
        show_json({"rules": listed})
        return
    from rich.markdown import Markdown

    for rule, (title, text) in found.items():
        in_full = len(found) <= _MOST_IN_FULL
        show(f"{rule}. {title}", "bold" if in_full else "")
        if in_full:
            console().print(Markdown(text, hyperlinks=False))
