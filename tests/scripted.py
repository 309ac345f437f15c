"""Playing a fight with given dice and orders. A die or an order left over fails the test."""

from dataclasses import dataclass

from secha.core.asking import OpenStep, Unattended, advance
from secha.core.fight import Fight, Tactic
from secha.core.generator import Generator
from secha.core.questions import Cup
from secha.core.registry import rule_set


class Ordered(Tactic):
    """Gives each fighter his next order at the first choice where it is legal."""

    def __init__(self, orders, otherwise):
        self.orders = list(orders)
        self.otherwise = otherwise

    def choose(self, fight, ask, who, other):
        order = next((order for order in self.orders if order.actor == who), None)
        listed = order is not None and order in fight.candidates(ask, who, other)
        if not listed or fight.objection(ask, order, other) is not None:
            return self.otherwise.choose(fight, ask, who, other)
        self.orders.remove(order)
        return order


@dataclass
class Played:
    fight: Fight
    events: tuple

    def all(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    def one(self, event_type):
        (event,) = self.all(event_type)
        return event


def play(fight, faces=(), orders=(), rounds=1, otherwise=None):
    """Finish any round begun and play `rounds` more; those without an order play `plain`."""
    tactic = Ordered(orders, otherwise or rule_set(fight.lineup.settings["rules"]).tactics["plain"])
    cup = Cup(Generator(0), faces)
    halt = advance(fight, OpenStep(), Unattended([tactic] * len(fight.lineup.sides)), cup, rounds)
    assert cup.drawn == len(faces), f"{cup.drawn} dice rolled, {len(faces)} given: {halt.events}"
    assert not tactic.orders, f"never legal: {tactic.orders}"
    return Played(halt.fight, halt.events)
