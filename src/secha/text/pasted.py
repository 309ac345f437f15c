"""Undoing what forums, web pages and PDFs do to a text that is copied from them."""

import re
from html import unescape

_BLOCK = "br|div|h[1-6]|li|p|tr"
_INLINE = (
    "a|b|blockquote|center|code|color|em|font|i|indent|list|ol|pre|quote|s|size|span|spoiler"
    "|strong|u|ul|url"
)
_BLOCK_TAG = rf"(?i)(?:</?(?:{_BLOCK})\b[^<>\n]{{0,300}}>|\[\*\])+"
_INLINE_TAG = rf"(?i)</?(?:{_INLINE})\b[^<>\n]{{0,300}}>|\[/?(?:{_INLINE})(?:=[^][\n]{{0,300}})?\]"
_BROKEN_WORD = (
    r"(?<=[^\W\d]{2})(?<!\b[Tt]wo)(?<!\b[Oo]ne)- ?\n ?([a-zа-яё]{2}\S*+)(?! ?[-+]?\d)( ?)"
)


def without_tags(text: str) -> str:
    """Text without its HTML and BBCode. Paragraphs and items of lists keep lines of their own.

    A paste is no page: an HTML parser would drop all from `hp<half` to the next `>`.
    """

    def line_break(tag: re.Match[str]) -> str:
        neighbours = (
            tag.string[tag.start() - 1 : tag.start()] + tag.string[tag.end() : tag.end() + 1]
        )
        return "\n" if len(neighbours.replace("\n", "")) == 2 else ""

    bare = re.sub(_BLOCK_TAG, line_break, re.sub(_INLINE_TAG, "", text))
    return re.sub(r"&#?\w{2,8};", lambda entity: unescape(entity[0]), bare)


def unhyphenated(text: str) -> str:
    """Words that were broken at the end of a line, whole again. The line ends after them."""
    return re.sub(_BROKEN_WORD, lambda word: word[1] + "\n" * len(word[2]), text)
