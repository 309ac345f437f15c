"""The few parts that every page is built of. Whatever they are given to say stays text."""

import asyncio
import inspect
import re
from collections.abc import Awaitable, Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Generic, TypeVar

from nicegui import context, ui
from nicegui.elements.mixins.value_element import ValueElement

from secha.core.errors import SechaError
from secha.core.limits import MOST_FILE_BYTES
from secha.core.messages import Message, Sense, Text, joined
from secha.text.translation import say
from secha.web.guard import too_large

Data = TypeVar("Data")
Handler = Callable[..., object]
_Valued = TypeVar("_Valued", bound=ValueElement[Any])


class Node(ui.element):
    """A plain HTML element. `aria_label=` sets `aria-label`; a value of None sets nothing."""

    def __init__(
        self, tag: str = "div", classes: str = "", text: Text | None = None, **attributes: Any
    ) -> None:
        super().__init__(tag)
        self._text = None if text is None else say(text)
        if classes:
            self.classes(classes)
        for name, value in attributes.items():
            if value is not None:
                self.props[name.replace("_", "-")] = value if value is True else say(value)


def words(text: Text, classes: str = "") -> None:
    """A run of text, unless there is nothing to say."""
    if said := say(text):
        Node("span", classes, said)


def icon(name: str) -> Node:
    return Node("i", "icon", name, aria_hidden="true", translate="no")


def button(
    label: Text,
    handler: Handler | None,
    look: str = "",
    *,
    symbol: str = "",
    keys: str = "",
    once: bool = False,
    **attributes: Any,
) -> Node:
    """A button, disabled if it has no handler. The look `bare` shows only its symbol.

    `keys` are its shortcuts, as `Ctrl+KeyZ`. With `once`, a double click counts as one.
    """
    bare = "bare" in look.split()
    if bare or keys:
        shortcut = f"({_key_name(keys)})" if keys else ""
        attributes.setdefault("title", joined([label, shortcut], " "))
    with Node(
        "button",
        f"button {look}",
        None if symbol else label,
        type="button",
        aria_label=label if symbol else attributes.pop("aria_label", None),
        disabled=handler is None or None,
        data_key=keys or None,
        data_once=once or None,
        **attributes,
    ) as made:
        if symbol:
            icon(symbol)
            words("" if bare else label, "label")
    return made.on("click", guarded(handler), []) if handler else made


def _key_name(keys: str) -> str:
    return re.sub("Key|Digit", "", keys.split()[0])


def link(label: Text, address: str, look: str = "", symbol: str = "", **attributes: Any) -> Node:
    with Node("a", f"button {look}", href=address, aria_label=label, **attributes) as made:
        if symbol:
            icon(symbol)
        words("" if "bare" in look.split() else label, "label")
    return made


def guarded(handler: Handler, takes_event: bool = False) -> Callable[[Any], Awaitable[None] | None]:
    """A handler whose `SechaError` becomes a notice, and which may outlive its element."""
    client = context.client

    @contextmanager
    def reporting() -> Iterator[None]:
        with client:
            try:
                yield
            except SechaError as error:
                complain(error.message)
            except OSError as error:
                complain(joined([str(error.filename or ""), error.strerror or ""], ": "))

    async def finish(started: Awaitable[object]) -> None:
        with reporting():
            await started

    def handle(event: Any) -> Awaitable[None] | None:
        result = None
        with reporting():
            result = handler(event) if takes_event else handler()
        return finish(result) if inspect.iscoroutine(result) else None

    return handle


def complain(text: Text) -> None:
    _notice(text, "complaint", "error_outline")


def tell(text: Text) -> None:
    _notice(text, "news", "check")


def _notice(text: Text, look: str, symbol: str) -> None:
    if not context.client.is_deleted:
        said = say(text)
        ui.notify(said[:1].upper() + said[1:], classes=look, icon=symbol, multi_line=False)


class Region(Node, Generic[Data]):
    """A part of a page that is drawn again only when what it shows has changed."""

    def __init__(
        self, draw: Callable[[Data], object], classes: str = "contents", **attributes: Any
    ) -> None:
        super().__init__(attributes.pop("tag", "div"), classes, **attributes)
        self._draw = draw
        self._shown: tuple[Data] | None = None

    def show(self, data: Data) -> None:
        if self._shown != (data,):
            self._shown = (data,)
            self.redraw()

    def redraw(self) -> None:
        if self._shown and not self.is_deleted:
            with self.clear():
                self._draw(self._shown[0])


class Regions(Node, Generic[Data]):
    """A list in which only the items that have changed are drawn again."""

    def __init__(self, draw: Callable[[Data], object], classes: str, **attributes: Any) -> None:
        super().__init__("div", classes, **attributes)
        self._draw = draw
        self._items: dict[Hashable, Region[Data]] = {}

    def show(self, items: Mapping[Any, Data]) -> None:
        for gone in self._items.keys() - items.keys():
            self._items.pop(gone).delete()
        with self:
            for key, data in items.items():
                if key not in self._items:
                    self._items[key] = Region(self._draw)
                self._items[key].show(data)
        wanted: list[ui.element] = [self._items[key] for key in items]
        if self.default_slot.children != wanted:
            self.default_slot.children[:] = wanted
            self.update()


@contextmanager
def panel(title: Text, classes: str = "") -> Iterator[Node]:
    with Node("section", f"panel {classes}", aria_label=title) as section:
        Node("h2", "", title)
        yield section


@contextmanager
def folded(title: Text, classes: str = "", opened: bool = False) -> Iterator[None]:
    with Node("details", f"fold {classes}", open=opened or None):
        Node("summary", "", title)
        with Node("div", "stack"):
            yield


@contextmanager
def dialog(title: Text, classes: str = "") -> Iterator[ui.dialog]:
    """A dialog that opens at once, and is thrown away when it closes."""
    with context.client, Node("div", "contents") as holder:
        box = ui.dialog(value=True).props("transition-duration=0")
    box.props["aria-label"] = say(title)

    def discard() -> None:
        box.delete()
        holder.delete()

    box.on("hide", discard)
    with box, Node("div", f"sheet {classes}"):
        with Node("div", "heading"):
            Node("h2", "", title)
            button(Message("Close"), box.close, "bare quiet", symbol="close")
        yield box


def closing(box: ui.dialog, handler: Callable[[], object]) -> Handler:
    """A handler that closes its dialog if it succeeds, and so runs only once."""

    def handle() -> None:
        if box.value:
            handler()
            box.close()

    return handle


def confirm(question: Text, verb: Text, handler: Callable[[], object]) -> None:
    with dialog(question) as box, Node("div", "buttons end"):
        button(Message("Cancel"), box.close)
        button(verb, closing(box, handler), "primary")


def ask_text(title: Text, label: Text, value: str, handler: Callable[[str], object]) -> None:
    with dialog(title) as box:
        field = text_field(label, value).props("autofocus")
        submit(Sense("page", "OK"), closing(box, lambda: handler(field.value or "")), field)


def submit(label: Text, handler: Handler, *fields: ui.element) -> None:
    """A form's main button, which Enter in any of the fields presses too."""
    for field in fields:
        field.on("keydown.enter", guarded(handler), [])
    with Node("div", "buttons end"):
        button(label, handler, "primary", once=True)


def text_field(label: Text, value: str = "", hint: Text = "") -> ui.input:
    return _dressed(ui.input(say(label), value=value), hint)


def text_box(label: Text, value: str = "", hint: Text = "") -> ui.textarea:
    return _dressed(ui.textarea(say(label), value=value), hint)


def number_field(label: Text, value: float | None, hint: Text = "") -> ui.number:
    return _dressed(ui.number(say(label), value=value), hint)


def choice_field(
    label: Text, options: Mapping[Any, Text], value: Any, hint: Text = "", **more: Any
) -> ui.select:
    said = {key: say(text) for key, text in options.items()}
    select = ui.select(said, label=say(label), value=value, **more)
    return _dressed(select.props("behavior=menu options-dense=false"), hint)


def switch(label: Text, value: bool, hint: Text = "") -> ui.switch:
    with Node("div", "switch"):
        made = ui.switch(say(label), value=value)
        words(hint, "hint")
    return made


def _dressed(field: _Valued, hint: Text) -> _Valued:
    field.props("outlined dense stack-label hide-bottom-space")
    field.props.set_optional("hint", say(hint) or None)
    return field


def file_drop(label: Text, handler: Callable[[str, bytes], object]) -> None:
    """A place to drop a file on, or to click and choose one. The handler gets name and content."""

    async def receive(event: Any) -> None:
        upload.reset()
        result = handler(event.file.name, await event.file.read())
        if inspect.iscoroutine(result):
            await result

    upload = ui.upload(
        on_upload=guarded(receive, takes_event=True),
        on_rejected=lambda: complain(too_large()),
        max_file_size=MOST_FILE_BYTES,
        auto_upload=True,
    )
    with upload.classes("drop").add_slot("header"), Node("label", "drop-target"):
        icon("upload_file")
        words(label)
        Node("q-uploader-add-trigger")


def download(content: str | bytes, name: str, suffix: str) -> None:
    """Hand the browser a file, under a name that every system takes."""
    stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:60] or "secha"
    data = content.encode("utf-8") if isinstance(content, str) else content
    ui.download.content(data, stem + suffix, "application/octet-stream")


def remark(text: Text, symbol: str = "info", look: str = "") -> None:
    with Node("p", f"remark {look}"):
        icon(symbol)
        words(text)


def on_change(field: _Valued, handler: Callable[[Any], object]) -> _Valued:
    """Have each new value of a field handled."""
    return field.on_value_change(guarded(lambda event: handler(event.value), takes_event=True))


def whole(value: Any) -> Any:
    """A number field gives 3 as 3.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def segments(
    title: Text, labels: Sequence[Text], chosen: int, pick: Callable[[int], object]
) -> None:
    """A row of buttons, one of which is pressed."""
    with Node("div", "segments", role="group", aria_label=title):
        for number, label in enumerate(labels):
            button(label, partial(pick, number), aria_pressed=str(number == chosen).lower())


def menu(label: Text, *items: tuple[Text, Handler]) -> None:
    with Node("button", "button bare quiet", aria_label=label, title=label, aria_haspopup="menu"):
        icon("more_vert")
        with ui.menu().props("auto-close transition-duration=0"):
            for text, handler in items:
                button(text, handler, "item", role="menuitem")


async def working(place: Node, job: Awaitable[Data], box: ui.dialog) -> Data:
    """Show in a dialog that a job is under way. Closing the dialog gives the job up."""
    task = asyncio.ensure_future(job)
    with place.clear():
        _Spinner(task)
    try:
        result = await task
    except Exception:
        box.close()
        raise
    place.clear()
    return result


class _Spinner(Node):
    def __init__(self, task: "asyncio.Future[Any]") -> None:
        super().__init__("p", "working", Message("Working…"), role="status")
        self._task = task

    def _handle_delete(self) -> None:
        self._task.cancel()
        super()._handle_delete()
