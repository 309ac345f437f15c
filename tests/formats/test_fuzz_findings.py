"""What `tools/fuzz.py` has found."""

import contextlib

from secha.core.errors import SechaError
from secha.formats.files import text_of


def test_a_long_run_of_signs_does_not_hang_the_search_for_a_code_page():
    with contextlib.suppress(SechaError):
        assert len(text_of(b"\xa0" * 200 + b"\x98", [])) == 201
