"""The build backend: that of setuptools, which also asks for a compiler where there is none."""

from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403

from installer.compilers import needs_zig
from installer.project import requirements


def compiler_to_fetch() -> list[str]:
    return requirements()["compiler"] if needs_zig() else []


def get_requires_for_build_wheel(config_settings: dict[str, Any] | None = None) -> list[str]:
    return [*build_meta.get_requires_for_build_wheel(config_settings), *compiler_to_fetch()]
