"""The Bot API on loopback, with the limits and the refusals that its documentation describes."""

import json
import math
import threading
import time
from dataclasses import dataclass, field
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl

TOKEN = "4242:Zz-not_a-real-token"
ME = {"id": 4242, "is_bot": True, "first_name": "Secha", "username": "secha_test_bot"}
PATIENCE = 90
"""Seconds to wait for anything. A loaded machine is slow, and nothing waits longer than it must."""
MINUTE = 0.5
"""In seconds: a group takes 20 messages and edits in it."""


class RefusedError(Exception):
    def __init__(self, code, description, **parameters):
        self.answer = {"ok": False, "error_code": code, "description": description}
        self.answer |= {"parameters": parameters} if parameters else {}


class Entities(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.text, self.mentions, self.open = "", [], []
        self.feed(markup)
        self.close()
        self.require(not self.open)

    def require(self, condition):
        if not condition:
            raise RefusedError(400, "Bad Request: can't parse entities")

    def handle_starttag(self, tag, attributes):
        self.require(tag in ("a", "b", "i"))
        self.open.append(tag)
        if tag == "a":
            self.mentions.append(int(dict(attributes)["href"].removeprefix("tg://user?id=")))

    def handle_endtag(self, tag):
        self.require(self.open and self.open.pop() == tag)

    def handle_data(self, data):
        self.text += data


@dataclass
class Sent:
    id: int
    text: str
    buttons: dict
    """Each code, by its label."""
    mentions: list


@dataclass
class Room:
    id: int
    title: str = ""
    shown: dict = field(default_factory=dict)
    """The bot's messages as they stand."""
    ever: list = field(default_factory=list)
    """Every text, label and whisper that anybody here could have read."""
    refusal: RefusedError | None = None
    bot_is_admin: bool = False
    bot_wrote_last: bool = True
    """Of the group's bots."""
    pinned: int | None = None
    deleted: list = field(default_factory=list)
    times: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(message.text for message in list(self.shown.values()))

    def having(self, words):
        """The messages with these words in their text or on a button."""
        every = list(self.shown.values())
        return [one for one in every if words in one.text or any(words in b for b in one.buttons)]

    def to_json(self):
        kind = "private" if self.id > 0 else "supergroup" if self.id < -(10**12) else "group"
        return {"id": self.id, "type": kind} | ({"title": self.title} if self.title else {})


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.01)
    return found


class Telegram(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Request)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.rooms, self.waiting, self.whispers = {}, [], {}
        self.refused = []
        """The description of every refusal."""
        self.mishaps = {}
        """By method, what befalls its next requests: "drop", "502", or a RefusedError."""
        self.numbers = count(1000)
        self.ids = count(1)
        self.changed = threading.Condition()
        self._poller, self.in_hand = None, set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def process_request(self, request, client_address):
        self.in_hand.add(request)
        super().process_request(request, client_address)

    def shutdown_request(self, request):
        super().shutdown_request(request)
        self.in_hand.discard(request)

    def handle_error(self, request, client_address):
        """A killed bot leaves its last request unanswered."""

    # What people do.

    def group(self, id, title="Friday"):
        return self.rooms.setdefault(id, Room(id, title))

    def deliver(self, update):
        with self.changed:
            self.waiting.append(update)
            self.changed.notify_all()
        return update

    def happens(self, **content):
        return self.deliver({"update_id": next(self.numbers), **content})

    def settle(self):
        """Wait until the bot has confirmed every update."""
        until(lambda: not self.waiting)

    def message(self, room, sender, **content):
        return {
            "message_id": next(self.ids),
            "date": 1,
            "chat": room.to_json(),
            "from": sender,
        } | content

    def upgrade(self, room, sender, new_id, told=True):
        new = self.group(new_id, room.title)
        room.refusal = RefusedError(
            400,
            "Bad Request: group chat was upgraded to a supergroup chat",
            migrate_to_chat_id=new_id,
        )
        if told:
            self.happens(message=self.message(new, sender, migrate_from_chat_id=room.id))
        return new

    # What the bot does.

    def getMe(self, _):  # noqa: N802
        return ME

    def setMyCommands(self, given):  # noqa: N802
        assert all(len(one["description"]) <= 256 for one in json.loads(given["commands"]))
        return True

    def getUpdates(self, given):  # noqa: N802
        self._poller = mine = object()
        self.changed.notify_all()
        offset = int(given.get("offset", 0))
        self.waiting = [update for update in self.waiting if update["update_id"] >= offset]
        self.changed.wait_for(lambda: self.waiting or self._poller is not mine, MINUTE)
        if self._poller is not mine:
            raise RefusedError(409, "Conflict: terminated by other getUpdates request")
        return self.waiting[: int(given.get("limit", 100))]

    def sendMessage(self, given):  # noqa: N802
        room = self._room(given)
        return self._show(room, self._checked(room, next(self.ids), given))

    def editMessageText(self, given):  # noqa: N802
        room, id = self._room(given), int(given["message_id"])
        if id not in room.shown:
            raise RefusedError(400, "Bad Request: message to edit not found")
        new = self._checked(room, id, given)
        if new == room.shown[id]:
            raise RefusedError(400, "Bad Request: message is not modified")
        return self._show(room, new)

    def deleteMessage(self, given):  # noqa: N802
        room, id = self._room(given), int(given["message_id"])
        if not (room.shown.pop(id, None) or room.bot_is_admin):
            raise RefusedError(400, "Bad Request: message can't be deleted")
        room.deleted.append(id)
        return True

    def pinChatMessage(self, given):  # noqa: N802
        room = self._room(given)
        if not room.bot_is_admin:
            raise RefusedError(400, "Bad Request: not enough rights to manage pinned messages")
        room.pinned = int(given["message_id"])
        return True

    def answerCallbackQuery(self, given):  # noqa: N802
        if units(given.get("text", "")) > 200:
            raise RefusedError(400, "Bad Request: MESSAGE_TOO_LONG")
        self.whispers[given["callback_query_id"]] = given.get("text", "")
        return True

    def _room(self, given):
        room = self.rooms.get(int(given["chat_id"]))
        if room is None:
            raise RefusedError(400, "Bad Request: chat not found")
        if room.refusal:
            raise room.refusal
        return room

    def _checked(self, room, id, given):
        assert given["parse_mode"] == "HTML"
        read = Entities(given["text"])
        if not 0 < units(read.text.strip()) <= 4096:
            raise RefusedError(400, "Bad Request: message is too long, or empty")
        rows = json.loads(given.get("reply_markup", "{}")).get("inline_keyboard", [])
        buttons = [(one["text"], one["callback_data"]) for row in rows for one in row]
        if len(buttons) > 100 or not all(text and 0 < len(c.encode()) <= 64 for text, c in buttons):
            raise RefusedError(400, "Bad Request: BUTTON_DATA_INVALID")
        now = time.monotonic()
        room.times = [then for then in room.times if now - then < MINUTE]
        if room.id < 0 and len(room.times) >= 20:
            wait = math.ceil(MINUTE)
            raise RefusedError(429, f"Too Many Requests: retry after {wait}", retry_after=wait)
        room.times.append(now)
        return Sent(id, read.text, dict(buttons), read.mentions)

    def _show(self, room, sent):
        room.shown[sent.id], room.bot_wrote_last = sent, True
        room.ever += [sent.text, *sent.buttons]
        return {"message_id": sent.id, "date": 1, "chat": room.to_json(), "text": sent.text}


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Request(BaseHTTPRequestHandler):
    def do_POST(self):
        telegram, (_, token, method) = self.server, self.path.split("/")
        given = dict(parse_qsl(self.rfile.read(int(self.headers["content-length"])).decode()))
        with telegram.changed:
            mishap = telegram.mishaps[method].pop(0) if telegram.mishaps.get(method) else None
            try:
                if mishap in ("drop", "502"):
                    return None if mishap == "drop" else self.answer(502, f"<p>{self.path}</p>")
                if mishap or token != f"bot{TOKEN}":
                    raise mishap or RefusedError(401, "Unauthorized")
                answer = {"ok": True, "result": getattr(telegram, method)(given)}
            except RefusedError as refusal:
                answer = refusal.answer
                telegram.refused.append(answer["description"])
        return self.answer(answer.get("error_code", 200), json.dumps(answer))

    def answer(self, code, body):
        self.send_response(code)
        self.send_header("content-length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


class User:
    def __init__(self, telegram, id, name):
        self.telegram, self.id = telegram, id
        self.json = {"id": id, "is_bot": False, "first_name": name}
        unstarted = RefusedError(403, "Forbidden: bot can't initiate conversation with a user")
        self.private = telegram.rooms[id] = Room(id, refusal=unstarted)

    def writes(self, text, room=None, to=None, wait=True):
        """In privacy mode, a bot that is no admin hears only replies and its own commands.

        One that names no bot is for the last that wrote in the group.
        """
        telegram, room = self.telegram, room or self.private
        self.private.refusal = None if room is self.private else self.private.refusal
        answered = {"reply_to_message": telegram.message(room, ME, message_id=to.id)} if to else {}
        is_its = text.startswith("/") and (room.bot_wrote_last or f"@{ME['username']}" in text)
        if room.id < 0 and not (room.bot_is_admin or to or is_its):
            return None
        update = telegram.happens(message=telegram.message(room, self.json, text=text, **answered))
        if wait:
            telegram.settle()
        return update

    def adds_the_bot(self, room):
        room.bot_wrote_last = False
        self.telegram.happens(message=self.telegram.message(room, self.json, new_chat_members=[ME]))
        self.telegram.settle()

    def blocks(self):
        self.private.refusal = RefusedError(403, "Forbidden: bot was blocked by the user")

    def taps(self, room, message, code):
        """Returns what he alone is told."""
        telegram, id = self.telegram, str(next(self.telegram.ids))
        under = telegram.message(room, ME, message_id=message.id)
        query = {"id": id, "from": self.json, "chat_instance": "1", "message": under, "data": code}
        telegram.happens(callback_query=query)
        until(lambda: id in telegram.whispers)
        telegram.settle()
        self.private.ever.append(telegram.whispers[id])
        return telegram.whispers[id]

    def presses(self, label, room=None):
        """The latest button with these words that is not out of date, once there is one."""
        room = room or self.private

        def tried():
            for message in reversed(list(room.shown.values())):
                codes = [code for text, code in message.buttons.items() if label in text]
                if codes and (room.id > 0 or message.mentions in ([], [self.id])):
                    whisper = self.taps(room, message, codes[0])
                    return whisper.startswith("✓") and whisper
            return None

        return until(tried)
