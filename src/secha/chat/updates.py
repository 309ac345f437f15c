"""From Telegram's update to who said what, and where."""

import re
from dataclasses import dataclass

from aiogram.types import Message, Update, User

from secha.session.afar.circle import Person

_COMMAND = re.compile(r"/(?P<word>[^\s@]*)(?:@(?P<bot>\w+))?\s*(?P<rest>.*)", re.S)


@dataclass(frozen=True)
class Said:
    person: Person
    address: int
    """The chat's id."""
    title: str
    aloud: bool
    message: int
    """His own, or the one whose button he pressed."""
    text: str = ""
    """A line for the session, or a button's code."""
    press: str | None = None
    """The id by which a button's press is answered."""
    answering: int | None = None
    topic: int | None = None


def said_in(update: Update, me: User) -> Said | None:
    """None for whatever is not meant for the bot: an admin of a group hears all its talk."""
    if (query := update.callback_query) and (under := query.message):
        chat, person = under.chat, _person(query.from_user)
        aloud, code = chat.type != "private", query.data or ""
        return Said(person, chat.id, chat.title or "", aloud, under.message_id, code, query.id)
    message = update.message
    # What is forwarded was not said now, and an anonymous admin could be anybody.
    if not (message and message.text and message.from_user) or message.sender_chat:
        return None
    chat, before = message.chat, message.reply_to_message
    aloud = chat.type != "private"
    text = _meant(message, message.text, me, aloud)
    if text is None or (aloud and message.forward_origin):
        return None
    return Said(
        _person(message.from_user),
        chat.id,
        chat.title or "",
        aloud,
        message.message_id,
        text,
        answering=before.message_id if before else None,
        topic=message.message_thread_id if message.is_topic_message else None,
    )


def added_to(update: Update, me: User, by: str) -> int | None:
    """The group that this person has just put the bot in."""
    message = update.message
    if not (message and message.from_user and str(message.from_user.id) == by):
        return None
    is_new = message.group_chat_created or me.id in (u.id for u in message.new_chat_members or ())
    return message.chat.id if is_new else None


def _meant(message: Message, text: str, me: User, aloud: bool) -> str | None:
    if command := _COMMAND.fullmatch(text):
        if command["bot"] and command["bot"].lower() != (me.username or "").lower():
            return None
        word = "" if command["word"].lower() == "do" else command["word"]
        return f"{word} {command['rest']}".strip() or "help"
    before = message.reply_to_message
    answers_me = before and before.from_user and before.from_user.id == me.id
    return text if answers_me or not aloud else None


def _person(user: User) -> Person:
    return Person(str(user.id), user.full_name)
