from pathlib import Path
from pkgutil import resolve_name

import pytest

PACKAGE = Path(__file__).parents[2] / "src" / "secha"


@pytest.mark.parametrize(
    "listing", sorted(PACKAGE.glob("*/inlined.txt")), ids=lambda p: p.parts[-2]
)
def test_all_that_the_build_inlines_are_compiled_functions(listing):
    compiled = listing.with_name("compiled.txt").read_text("utf-8").split()
    for name in listing.read_text("utf-8").split():
        module, function = name.split(".", 1)
        assert module in compiled
        assert callable(
            resolve_name(f"secha.{listing.parent.name}.{module.replace('/', '.')}:{function}")
        )
