"""The C compilers that can build the engine: the system's, or else zig, which pip can fetch."""

import importlib.util
import os
import platform
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from setuptools.errors import BaseError, CCompilerError

SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
_HEADERS = [sysconfig.get_path("include"), sysconfig.get_path("platinclude")]
_WINDOWS_LIBRARIES = Path(sys.base_prefix) / "libs"
# A fused multiplication would round otherwise than the interpreter does.
_GCC_FLAGS = ["-O3", "-g0", "-w", "-fvisibility=hidden", "-ffp-contract=off"]


class NotCompiledError(Exception):
    """The cause is one of those that `secha.core.release` can word."""

    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(f"{cause}\n{detail}".strip())


class Compiler(Protocol):
    takes_hints: bool
    """Whether it knows gcc's attributes."""
    identity: str
    """The same for two compilers only if their objects can be mixed."""

    def prepare(self) -> None:
        """Whatever can be done before there is any C."""

    def compile(self, source: Path, folders: Sequence[Path], target: Path) -> None: ...

    def link(self, objects: Sequence[Path], target: Path) -> None: ...


class System:
    """The one that setuptools finds: gcc, clang or MSVC."""

    def __init__(self) -> None:
        from distutils.ccompiler import new_compiler  # setuptools supplies these
        from distutils.sysconfig import customize_compiler

        self._tool = new_compiler()
        customize_compiler(self._tool)
        command = getattr(self._tool, "compiler_so", None)  # MSVC has none
        self.takes_hints, self.identity = command is not None, repr(command)

    def prepare(self) -> None:
        pass

    def compile(self, source: Path, folders: Sequence[Path], target: Path) -> None:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            (made,) = self._tool.compile(
                [str(source)],
                output_dir=scratch,
                include_dirs=[*map(str, folders), *_HEADERS],
                extra_postargs=_GCC_FLAGS if self.takes_hints else ["/w", "/GL-"],
            )
            Path(made).replace(target)

    def link(self, objects: Sequence[Path], target: Path) -> None:
        folders = [str(_WINDOWS_LIBRARIES)] if sys.platform == "win32" else []
        self._tool.link_shared_object(list(map(str, objects)), str(target), library_dirs=folders)


class Zig:
    """clang, with the C libraries of every system, as source. It builds them into its cache."""

    takes_hints = True

    def __init__(self, cache: Path, scratch: Path) -> None:
        package = importlib.util.find_spec("ziglang")
        if package is None or package.origin is None:
            raise NotCompiledError("compiler")
        self._command = [str(Path(package.origin).with_name("zig")), "cc", *_zig_target()]
        self._settings = {"ZIG_GLOBAL_CACHE_DIR": str(cache), "ZIG_LOCAL_CACHE_DIR": str(scratch)}
        self.identity = repr(self._command[1:])

    def prepare(self) -> None:
        """The first link builds the C library, which on Windows takes as long as the engine."""
        _build_a_probe(self)

    def compile(self, source: Path, folders: Sequence[Path], target: Path) -> None:
        flags = [*_GCC_FLAGS, "-DNDEBUG", "-fwrapv", "-fomit-frame-pointer", "-fno-stack-protector"]
        if sys.platform != "win32":
            flags.append("-fPIC")
        elif sys.maxsize > 2**32:
            flags.append("-DMS_WIN64")  # before Python 3.12, pyconfig.h sets it for MSVC alone
        includes = [f"-I{folder}" for folder in (*folders, *_HEADERS)]
        self._run(*flags, *includes, "-c", source, "-o", target)

    def link(self, objects: Sequence[Path], target: Path) -> None:
        self._run("-shared", "-s", "-O2", *objects, *_zig_libraries(), "-o", target)

    def _run(self, *arguments: str | Path) -> None:
        command = [*self._command, *map(str, arguments)]
        if code := subprocess.call(command, env=os.environ | self._settings):
            raise CCompilerError(f"zig ended with code {code}")


def _zig_target() -> list[str]:
    """For any processor of the running Python's kind, which may not be the machine's own."""
    if sys.platform == "win32":
        kinds = {"win-amd64": "x86_64", "win-arm64": "aarch64", "win32": "x86"}
        return ["-target", f"{kinds[sysconfig.get_platform()]}-windows-gnu"]
    if sys.platform == "darwin":
        return ["-target", f"{platform.machine().replace('arm64', 'aarch64')}-macos.13.0"]
    return ["-mcpu=baseline"]


def _zig_libraries() -> list[str]:
    if sys.platform == "win32":
        python = sysconfig.get_config_var("py_version_nodot_plat")
        return [str(_WINDOWS_LIBRARIES / f"python{python}.lib")]
    return ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []


def wanted() -> str:
    """`SECHA_BUILD`: `interpreted`, `compiled`, `zig`, or nothing for the best that can be had."""
    return os.environ.get("SECHA_BUILD", "")


def _has_headers() -> bool:
    return Path(_HEADERS[0], "Python.h").exists()


def _system_compiler() -> System | None:
    """If it can build an extension, and zig was not asked for."""
    if wanted() == "zig" or _is_a_bare_mac():
        return None
    try:
        compiler = System()
        _build_a_probe(compiler)
    except (BaseError, CCompilerError, OSError):
        return None
    return compiler


def _build_a_probe(compiler: Compiler) -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        compiler.compile(probe, [], probe.with_suffix(".o"))
        compiler.link([probe.with_suffix(".o")], probe.with_suffix(SUFFIX))


def _is_a_bare_mac() -> bool:
    """There `cc` exists, but only opens a window that offers Apple's tools."""
    if sys.platform != "darwin" or "CC" in os.environ:
        return False
    asked = subprocess.run(["/usr/bin/xcode-select", "-p"], capture_output=True, check=False)
    return asked.returncode != 0


def needs_zig() -> bool:
    return wanted() != "interpreted" and _has_headers() and _system_compiler() is None


def choose_compiler(cache: Path, scratch: Path) -> Compiler:
    if not _has_headers():
        raise NotCompiledError("headers")
    return _system_compiler() or Zig(cache, scratch)
