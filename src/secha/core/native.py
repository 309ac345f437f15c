"""The compiled build's machine integer. This module must stay uncompiled."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import i64 as i64
else:
    i64 = int  # the library's own stand-in would cost the interpreted engine a sixth of its time
