"""Which one-byte encoding a text is in."""

import re

from secha.core.errors import SechaError
from secha.core.messages import Message, Text

_FOREIGN_WORD = re.compile(r"[A-Za-z]?[^\W\d_A-Za-z]+[A-Za-z]?")
_RUSSIAN_WORD = re.compile("[xX]?(?:[А-ЯЁ]?[а-яё]+|[А-ЯЁ]+)")
_NOT_WESTERN = re.compile("[^\0-\x7fÀ-ÿœŒ½¼¾–—‘’“”„«»…•·°†\xa0]|[À-ÿ]{3}")
_SAMPLE = 100_000


def code_page(content: bytes, warnings: list[Text]) -> str:
    """Windows's two are told by their words: by statistics, `Orc: D 1д6` comes out as `1ä6`."""
    sample = content[:_SAMPLE]
    if b"\0" in sample:
        raise SechaError(Message("this is not a text file"))
    words = _FOREIGN_WORD.findall(sample.decode("cp1251", "replace"))
    russian = sum(
        bool(_RUSSIAN_WORD.fullmatch(word)) and (len(word) > 1 or word not in "ЧЅ")
        for word in words
    )
    if russian and russian >= 0.7 * len(words):
        return "cp1251"
    if not _NOT_WESTERN.search(sample.decode("cp1252", "replace")):
        return "cp1252"
    from charset_normalizer import from_bytes

    pages = ["cp1251", "koi8_r", "cp866", "mac_cyrillic", "cp1252", "mac_roman"]
    if (guess := from_bytes(sample, cp_isolation=pages).best()) is None:
        raise SechaError(Message("its encoding is unknown; save it as UTF-8"))
    warnings.append(
        Message("the encoding was guessed to be {name}; check the names", name=guess.encoding)
    )
    return guess.encoding
