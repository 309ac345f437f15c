"""The random generator: xoshiro128** on masked 32-bit words.

No product here reaches 2**63, so the compiled and the interpreted build draw the same numbers.
"""

import hashlib
import os
from typing import Final, final

from secha.core.native import i64

WORD: Final = 0xFFFFFFFF


def fresh_seed() -> int:
    """A seed for a run that was given none, short enough to type again."""
    return int.from_bytes(os.urandom(4), "big") % 1_000_000_000


def _low_word(number: i64) -> i64:
    return number & WORD


def _high_word(number: i64) -> i64:
    return number >> 32


def _rotated(word: i64, bits: i64) -> i64:
    """To the left: the bits that fall off come back on the right."""
    return _low_word(word << bits) | (word >> (32 - bits))


def _folded(word: i64, bits: i64) -> i64:
    """With its high bits mixed into its low ones."""
    return word ^ (word >> bits)


def _scramble(word: i64) -> i64:
    """A one-to-one mix of a word. Both factors are odd and under 2**31."""
    word = _low_word(_folded(word, 16) * 0x21F0AAAD)
    word = _low_word(_folded(word, 15) * 0x735A2D97)
    return _folded(word, 15)


@final
class Generator:
    """Unbiased dice from a seed, in numbered streams that do not depend on each other."""

    def __init__(self, seed: int) -> None:
        digest = hashlib.sha256(str(seed).encode()).digest()
        self._seed_a: i64 = int.from_bytes(digest[0:4], "big")
        self._seed_b: i64 = int.from_bytes(digest[4:8], "big")
        self._seed_c: i64 = int.from_bytes(digest[8:12], "big")
        self._seed_d: i64 = int.from_bytes(digest[12:16], "big")
        self._a: i64 = 0
        self._b: i64 = 0
        self._c: i64 = 0
        self._d: i64 = 0
        self.start_stream(0)

    def start_stream(self, number: i64) -> None:
        """Go to the start of a stream. Fight `n` of a run uses stream `n`, on any worker."""
        self._a = _scramble(self._seed_a ^ _low_word(number))
        self._b = _scramble(self._seed_b ^ self._a ^ _high_word(number))
        self._c = _scramble(self._seed_c ^ self._b)
        self._d = _scramble(self._seed_d ^ self._c) | 1  # a state of all zeros never leaves zero

    def _word(self) -> i64:
        """One step of xoshiro128**, with its published constants."""
        b = self._b
        word = _low_word(_rotated(_low_word(b * 5), 7) * 9)
        c: i64 = self._c ^ self._a
        d: i64 = self._d ^ b
        self._b = b ^ c
        self._a ^= d
        self._c = c ^ _low_word(b << 9)
        self._d = _rotated(d, 11)
        return word

    def face(self, sides: i64) -> i64:
        """One face of a die, 1 to `sides` (under 2**31). Lemire's way: no uneven draw is kept."""
        scaled: i64 = self._word() * sides
        if _low_word(scaled) < sides:
            uneven: i64 = (WORD + 1 - sides) % sides
            while _low_word(scaled) < uneven:
                scaled = self._word() * sides
        return _high_word(scaled) + 1

    def position(self) -> list[int]:
        """Where the generator stands, as JSON."""
        return [self._a, self._b, self._c, self._d]

    def seek(self, position: list[int]) -> None:
        """Return to a `position()`."""
        self._a, self._b, self._c, self._d = position[0], position[1], position[2], position[3]
