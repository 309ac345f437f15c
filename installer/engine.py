"""Compiles the hot modules: mypyc turns them into C, which is built in parts, on every core.

Each package lists its hot modules in `compiled.txt`, and in `inlined.txt` any functions of theirs
that are worth inlining; none of those may come to call itself through the others alone.
A part is kept until the C changes, so a build that was stopped goes on where it was.
"""

import os
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from setuptools import Extension

from installer import hints
from installer.compilers import SUFFIX, Compiler, choose_compiler
from installer.meter import forecast
from installer.project import fingerprint

ENGINE = "secha.engine__mypyc"
_PACKAGE = Path("src/secha")
_WORK = Path("build/engine")
_C = _WORK / "c"
_WITH_LINKING = 1.15
"""The time until the wheel is packed, over that of compiling."""


def listed(listing: str) -> list[str]:
    """The lines of every package's listing, each after the name of its package and a slash."""
    return [
        f"{file.parent.name}/{line}"
        for file in sorted(_PACKAGE.glob(f"*/{listing}"))
        for line in file.read_text("utf-8").split()
    ]


def build(target: Path) -> None:
    """Put the engine and its modules under a folder of packages: all of them or, failing, none."""
    shutil.rmtree(_C, ignore_errors=True)
    try:
        compiler = choose_compiler(cache=(_WORK / "zig").resolve(), scratch=_C.resolve())
        with ThreadPoolExecutor(1) as beside:  # mypyc needs only one core
            prepared = beside.submit(compiler.prepare)
            engine, *modules = _translate()
            prepared.result()
        parts = _engine_parts(engine, modules, compiler.takes_hints)
        doors = {f"{folder}.door": _door(group) for folder, group in _by_folder(modules).items()}
        includes = [*map(Path, engine.include_dirs), _C / "secha"]
        objects = _compile(compiler, parts | doors, includes)
        libraries = _WORK / "libraries"
        shutil.rmtree(libraries, ignore_errors=True)
        _link(compiler, [objects[name] for name in parts], [engine], libraries)
        for folder, group in _by_folder(modules).items():
            _link(compiler, [objects[f"{folder}.door"]], group, libraries)
        shutil.copytree(libraries, target, dirs_exist_ok=True)
    finally:
        shutil.rmtree(_C, ignore_errors=True)


def _translate() -> list[Extension]:
    """The engine, then a stub for each module, by which Python finds it in the engine."""
    from mypyc.build import mypycify

    # Only uncompiled modules import libraries, and those need not be installed yet.
    flags = ["--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
    sources = [f"{_PACKAGE.as_posix()}/{module}.py" for module in listed("compiled.txt")]
    extensions: list[Extension] = mypycify(
        ["--config-file=", f"--cache-dir={os.devnull}", *flags, *sources],
        group_name=ENGINE.removesuffix("__mypyc"),
        multi_file=True,
        include_runtime_files=False,
        target_dir=str(_C),
    )
    return extensions


def _by_folder(modules: list[Extension]) -> dict[str, list[Extension]]:
    folders = defaultdict(list)
    for module in modules:
        folders[module.name.rpartition(".")[0]].append(module)
    return folders


def _engine_parts(engine: Extension, modules: list[Extension], hinted: bool) -> dict[str, str]:
    """The C of each folder's modules, and the rest: mypyc's runtime, and the shared variables."""
    unused = {Path(file).name: Path(file).read_text("utf-8") for file in engine.sources}
    parts = {
        folder: "".join(unused.pop(f"__native_{one.name.replace('.', '___')}.c") for one in group)
        for folder, group in _by_folder(modules).items()
    }
    shared, runtime = unused.pop("__native_engine.c"), "".join(unused.values())
    if hinted:
        defined = hints.definitions("".join([*parts.values(), runtime]))
        inlined = hints.to_inline(listed("inlined.txt"), defined)
        parts = {folder: hints.hinted(code, inlined) for folder, code in parts.items()}
    return parts | {"shared": shared, "runtime": runtime}


def _door(modules: list[Extension]) -> str:
    """The stubs of a folder as one library, which is then copied under each of their names."""
    stubs = (Path(module.sources[0]).read_text("utf-8") for module in modules)
    return "".join(stub.replace("PyInit___init__", f"unused_{n}") for n, stub in enumerate(stubs))


def _compile(compiler: Compiler, parts: dict[str, str], includes: list[Path]) -> dict[str, Path]:
    """An object for each part. Its name tells all that went into it."""
    common = fingerprint(sorted(_C.glob("secha/*.h")), compiler.identity, sys.version, SUFFIX)
    folder = _WORK / "objects"
    folder.mkdir(exist_ok=True)
    objects = {name: folder / f"{fingerprint([], common, parts[name])[:16]}.o" for name in parts}
    for outdated in set(folder.glob("*.o")) - set(objects.values()):
        outdated.unlink()

    def compile_part(name: str) -> None:
        source = _C / f"{name}.c"
        source.write_text(parts[name], "utf-8")
        compiler.compile(source, includes, source.with_suffix(".o"))
        source.with_suffix(".o").replace(objects[name])

    _on_every_core(compile_part, {n: len(parts[n]) for n in parts if not objects[n].exists()})
    return objects


def _on_every_core(job: Callable[[str], None], sizes: dict[str, int]) -> None:
    """The largest first. Those that are done tell how long all will take."""

    def timed(name: str) -> tuple[float, int]:
        started = time.monotonic()
        job(name)
        return time.monotonic() - started, sizes[name]

    cores = os.cpu_count() or 1
    longest_share = max([sum(sizes.values()) / cores, *sizes.values()])
    began, seconds, done = time.monotonic(), 0.0, 0
    pool = ThreadPoolExecutor(cores)
    try:
        order = sorted(sizes, key=lambda name: -sizes[name])
        for future in as_completed([pool.submit(timed, name) for name in order]):
            took, size = future.result()
            seconds, done = seconds + took, done + size
            forecast(began + _WITH_LINKING * longest_share * seconds / done - time.monotonic())
    finally:
        pool.shutdown(cancel_futures=True)


def _link(compiler: Compiler, objects: list[Path], names: list[Extension], folder: Path) -> None:
    library = _C / f"{names[0].name}{SUFFIX}"
    compiler.link(objects, library)
    for extension in names:
        copy = folder / (extension.name.replace(".", "/") + SUFFIX)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, copy)
