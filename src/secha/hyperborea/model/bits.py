"""Small sets, and rows of ids, kept in one word: as lists they would cost a fight 3% more."""

from typing import Final

from secha.core.native import i64

_ID_BITS: Final = 16


def includes(bits: i64, number: i64) -> bool:
    return bits >> number & 1 != 0


def lowest(bits: i64) -> i64:
    """The lowest number in a set that is not empty."""
    return int(bits & -bits).bit_length() - 1


def without_lowest(bits: i64) -> i64:
    return bits & (bits - 1)


def at_most_one(bits: i64) -> bool:
    return without_lowest(bits) == 0


def id_in(row: i64, place: i64) -> i64:
    """A row holds three ids, at places 0 to 2."""
    return (row >> _ID_BITS * place) & ((1 << _ID_BITS) - 1)


def with_id(row: i64, place: i64, who: i64) -> i64:
    """Its ids before that place, and then this one."""
    return (row if place else i64(0)) | who << _ID_BITS * place
