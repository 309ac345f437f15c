"""The log, and the text of the rule behind any line."""

import re
from functools import partial

from nicegui import ui

from secha.core.languages import current_language
from secha.core.messages import Message, Sense, joined
from secha.core.protocol import RuleSet
from secha.core.views import Line
from secha.session.chair import Chair
from secha.text.manuals import rule_texts
from secha.web.widgets.buttons import button
from secha.web.widgets.dialogs import dialog
from secha.web.widgets.nodes import Node, words
from secha.web.widgets.regions import Region, Regions

_LINES = 60


class Log(Node):
    def __init__(self, chair: Chair) -> None:
        super().__init__("div", "log", tabindex=0, aria_label=Sense("page", "Log"), role="log")
        self._chair = chair
        self._count = _LINES
        with self, Node("div"):
            self._earlier: Region[bool] = Region(self._draw_earlier)
            self._shown_lines: Regions[Line] = Regions(self._draw, "lines")

    def refresh(self) -> None:
        lines, is_whole = self._chair.sight.log(self._count)
        self._shown_lines.show(lines)
        self._earlier.show(not is_whole)

    def _draw(self, line: Line) -> None:
        with Node("p", f"line tone-{line.tone}", line.text):
            if line.rule:
                rule_button(self._chair.rules, line.rule)

    def _draw_earlier(self, cut: bool) -> None:
        if cut:
            button(Message("Show earlier lines"), self._lengthen, "quiet")

    def _lengthen(self) -> None:
        self._count *= 3
        self.refresh()


def rule_button(rules: RuleSet, rule: str) -> None:
    label = Message("Rule {rule}", rule=rule)
    button(rule, partial(_show_rule, rules, rule), "rule", aria_label=label)


def _show_rule(rules: RuleSet, rule: str) -> None:
    title, text = rule_texts(rules, current_language()).get(rule, ("", ""))
    with dialog(joined([rule, title], ". "), "wide"):
        if text:
            # The manual is the rule set's own text. Its links lead to files that are not served.
            ui.markdown(re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", text)).classes("manual")
        else:
            words(Message("These rules came without a manual."))
