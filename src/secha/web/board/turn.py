"""Where the fight stands: the round, the turn and the step, or how it ended."""

from secha.core.messages import Message, Text, joined
from secha.session.sight import Sight
from secha.web.widgets.nodes import Node, words
from secha.web.widgets.regions import Region


class Turn(Region[tuple[tuple[Text, Text, Text], tuple[Text, ...], Text, bool]]):
    def __init__(self) -> None:
        super().__init__(_draw, "turn", aria_live="polite")

    def tell(self, sight: Sight, is_working: bool) -> None:
        self.props["data-revision"] = sight.revision  # by which a test knows that it has arrived
        self.show((sight.turn, sight.remarks, sight.verdict, is_working))


def _draw(shown: tuple[tuple[Text, Text, Text], tuple[Text, ...], Text, bool]) -> None:
    (round_name, side, step), remarks, verdict, is_working = shown
    with Node("div", "heading"):
        Node("h2", "", round_name)
        if is_working:
            words(Message("Working…"), "step working")
        else:
            words(joined([side, step], " · "), "step")
    words(verdict, "verdict")
    for text in remarks:
        words(text, "hint")
