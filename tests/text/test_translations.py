import pytest

from secha.core.dice import D20, EXPLODING_D6, Dice
from secha.core.languages import default_language
from secha.core.messages import Message, Number, Percent, Plural, joined, say
from secha.core.names import Name
from tools import translations


def test_every_message_has_its_russian():
    assert translations.missing([translations.SOURCE]) == []


def test_no_translation_is_stale_doubled_or_has_other_placeholders():
    assert list(translations.faults()) == []


@pytest.mark.parametrize(
    ("text", "english", "russian"),
    [
        (Message("Round {number}", number=2), "Round 2", "Раунд 2"),
        (joined([D20, "", EXPLODING_D6, Dice(1, 6, 1)]), "d20, d6, 1d6+1", "д20, д6, 1д6+1"),
        (Name("Rat", ru="Крыса"), "Rat", "Крыса"),
        (Name("{x} as typed"), "{x} as typed", "{x} as typed"),
        (Number(-0.001, 2), "0.00", "0,00"),
        (Percent(0.4338), "43.4%", "43,4%"),
        (Percent(0.00001), "<0.1%", "<0,1%"),
        (Percent(0.99999), ">99.9%", ">99,9%"),
        (Percent(0), "0.0%", "0,0%"),
    ],
)
def test_texts_are_said_in_both_languages(text, english, russian):
    assert (say(text, "en"), say(text, "ru")) == (english, russian)


@pytest.mark.parametrize(("n", "word"), [(1, "число"), (2, "числа"), (5, "чисел"), (21, "число")])
def test_russian_has_three_plural_forms(n, word):
    forms = ("{dice} takes {n} number", "{dice} takes {n} faces or one total")
    assert f"{n} {word}" in say(Plural(*forms, n, dice=D20), "ru")


def test_control_codes_in_a_name_never_reach_a_terminal():
    assert say(Name("a\x1b[2Jb\u202ec\r")) == "a\ufffd[2Jb\ufffdc\ufffd"


@pytest.mark.parametrize(
    ("chosen", "locale", "language"),
    [("ru", "en_US", "ru"), ("en", "ru_RU", "en"), ("", "ru_RU.UTF-8", "ru"), ("", "fr_FR", "en")],
)
def test_the_language_comes_from_secha_lang_and_then_the_locale(
    monkeypatch, chosen, locale, language
):
    monkeypatch.setenv("SECHA_LANG", chosen)
    monkeypatch.setenv("LC_ALL", locale)
    assert default_language() == language
