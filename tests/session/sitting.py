"""People at a session, and all that one of them is given."""

from dataclasses import fields, is_dataclass

from secha.core.messages import Text, say
from secha.session import menu
from secha.session.chair import Chair
from secha.session.session import Session
from secha.session.typed.dialogue import Dialogue
from secha.session.typed.interpreter import carry_out
from secha.table.asked import AskedChoice
from secha.table.table import Table
from tests.table.tables import encounter


def session_of(rules, party, foes, **settings):
    return Session(Table.create(encounter(party, foes, rules, **settings), seed=1))


def words_in(value):
    """Every word in a view, in both languages. Bare integers are ids and places."""
    if isinstance(value, Text) and not isinstance(value, int):
        return f"{say(value, 'en')} {say(value, 'ru')}"
    if isinstance(value, AskedChoice):
        return ""
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        value = list(value.items())
    return " ".join(map(words_in, value)) if isinstance(value, list | tuple) else ""


def everything(chair, lines=30):
    sight, prompts = chair.sight, menu.prompts(chair)
    shown = [sight.sides, sight.figures, sight.turn, sight.remarks, sight.verdict, chair.chances]
    shown += [str(figure.card.gauges) for figure in sight.figures.values()]
    for prompt in (prompt for prompt in prompts[:2] if prompt.dice is None):
        asked = chair.choice(prompt.ticket)
        shown += [menu.groups(chair, prompt, prompts), menu.by_objection(asked, asked.options)]
        shown += [menu.Offer.of(asked, action) for action in asked.options]
    return words_in([shown, prompts, sight.log(lines)])


def log_of(chair):
    return [say(line.text, "en") for line in chair.sight.lines()]


def aimed_at(chair, target):
    """The first question's ticket, and its actions on a target."""
    asked = chair.questions[0]
    return asked.ticket, menu.by_target(asked)[target]


class Typist:
    def __init__(self, session, player=None):
        self.chair = Chair(session, master=player is None, player=player)
        self.replies = []
        self.dialogue = Dialogue(self.chair, self.replies.append)

    def types(self, line):
        """The replies to it."""
        before = len(self.replies)
        carry_out(self.dialogue, line)
        return self.replies[before:]
