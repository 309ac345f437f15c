"""Files from the browser, and to it."""

import re
from collections.abc import Callable
from typing import Any

from nicegui import ui

from secha.core.limits import MOST_FILE_BYTES
from secha.core.messages import Text
from secha.web.guard import too_large
from secha.web.widgets.handlers import complain, finished, guarded
from secha.web.widgets.nodes import Node, icon, words

Files = dict[str, bytes]
"""Their contents, by their names."""


def file_drop(label: Text, handler: Callable[[Files], object]) -> None:
    """A place to drop files on, or to click and choose them."""

    async def receive(event: Any) -> None:
        upload.reset()
        await finished(handler({file.name: await file.read() for file in event.files}))

    upload = ui.upload(
        multiple=True,
        on_multi_upload=guarded(receive, takes_event=True),
        on_rejected=lambda: complain(too_large()),
        max_total_size=MOST_FILE_BYTES,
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
