"""Refilling a list in place. In the compiled build a new list costs more than an attack roll."""

from typing import TypeVar

from secha.core.native import i64

Item = TypeVar("Item")


def put(items: list[Item], place: i64, item: Item) -> i64:
    """Set an item, or add it if its place is just past the end. Returns the next place."""
    if place == len(items):
        items.append(item)
    else:
        items[place] = item
    return place + 1


def take_out(items: list[Item], item: Item) -> i64:
    """That very object, sooner than `list.remove` would. Returns the place that it had."""
    place: i64 = 0
    while items[place] is not item:
        place += 1
    items.pop(place)
    return place


def cut(items: list[Item], length: i64) -> None:
    while len(items) > length:
        items.pop()
