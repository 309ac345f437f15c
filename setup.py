"""The build: compiles the hot modules with mypyc, all or nothing, and adds catalogues and manuals.

Each package lists its hot modules in `compiled.txt`, and in `inlined.txt` any functions of theirs
that are worth inlining; none of those may come to call itself through the others alone.
SECHA_BUILD=interpreted skips compiling; SECHA_BUILD=compiled makes a failure to compile an error.
"""

import os
import re
import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

PACKAGE = Path("src/secha")
WANTED = os.environ.get("SECHA_BUILD", "")
HOT_MODULES = [
    (listing.parent / f"{name}.py").as_posix()
    for listing in sorted(PACKAGE.glob("*/compiled.txt"))
    for name in listing.read_text("utf-8").split()
]
INLINED = [
    f"{listing.parent.name}/{name}"
    for listing in sorted(PACKAGE.glob("*/inlined.txt"))
    for name in listing.read_text("utf-8").split()
]
DECLARATIONS = Path("build/secha/__native_internal_engine.h")
HINTS = """\
#include "{declarations}"
#define RARE(f) __attribute__((cold)) __typeof__(f) f;
#define INLINED(f) inline __attribute__((always_inline)) __typeof__(f) f;
#ifdef __clang__
#define UNOPTIMISED(f) __attribute__((optnone, noinline)) __typeof__(f) f;
#else
#define UNOPTIMISED(f) __attribute__((optimize("O0"))) __typeof__(f) f;
#endif
RARE(CPy_AddTraceback) RARE(CPy_TypeErrorTraceback) RARE(CPy_AttributeError) RARE(CPy_TypeError)
"""


def c_names(function: str) -> list[str]:
    """What mypyc may call `package/module.function`: it drops the folders that it can spare."""
    parts = ["secha", *function.replace(".", "___").split("/")]
    return ["CPyDef_" + "___".join(parts[first:]) for first in range(len(parts))]


def hints() -> str:
    """What gcc and clang cannot guess. mypyc's error paths make even small functions look large."""
    inlined = {c_name for name in INLINED for c_name in c_names(name)}
    lines = [HINTS.format(declarations=DECLARATIONS.relative_to("build").as_posix())]
    for name in re.findall(r"\b(CPy(?:Def|Py)_\w+)\(", DECLARATIONS.read_text("utf-8")):
        # The ways in from interpreted code, and the modules' own bodies, are half of all the C.
        if name.startswith("CPyPy_") or name.endswith("__top_level__"):
            lines.append(f"UNOPTIMISED({name})")
        elif name in inlined:
            lines.append(f"INLINED({name})")
    return "\n".join(lines) + "\n"


class BuildPy(build_py):
    def run(self) -> None:
        if self.editable_mode:
            return
        built = Path(self.build_lib) / "secha"
        shutil.rmtree(built, ignore_errors=True)  # an earlier build's modules would be shipped too
        super().run()
        self.compile_catalogues(built)
        self.copy_manuals(built)

    @staticmethod
    def compile_catalogues(built: Path) -> None:
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        for source in built.glob("*/locale/*/*.po"):
            with source.open("rb") as po, source.with_suffix(".mo").open("wb") as mo:
                write_mo(mo, read_po(po, locale=source.parent.name))

    @staticmethod
    def copy_manuals(built: Path) -> None:
        for language, folder in (("en", "docs/rules"), ("ru", "docs/ru/rules")):
            for manual in Path(folder).glob("*.md"):
                if (built / manual.stem).is_dir():
                    shutil.copyfile(manual, built / manual.stem / f"manual.{language}.md")


class BuildExt(build_ext):
    """Runs mypyc only when there is something to build, and keeps its output only if whole."""

    def run(self) -> None:
        self.extensions = []
        if self.editable_mode or self.inplace:  # modules in src/ would shadow edited source
            return
        target = self.build_lib
        self.build_lib = str(Path(self.build_temp) / "staged")
        shutil.rmtree(self.build_lib, ignore_errors=True)
        try:
            self.check_compiler()
            self.compile(self.translate())
            shutil.copytree(self.build_lib, target, dirs_exist_ok=True)
        except (Exception, SystemExit) as error:
            if WANTED == "compiled":
                raise
            print(f"secha: not compiled ({error}); it will run interpreted", file=sys.stderr)
            self.extensions = []
        finally:
            self.build_lib = target

    def check_compiler(self) -> None:
        """Fail in a moment, not after mypyc's half minute, where C cannot be built."""
        probe = Path(self.build_temp) / "probe.c"
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        self.compile([Extension("probe", [str(probe)])])
        shutil.rmtree(self.build_lib)

    @staticmethod
    def translate() -> list[Extension]:
        from mypyc.build import mypycify

        # The build's own environment lacks the libraries that only uncompiled modules import.
        flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
        extensions = mypycify([*flags, *HOT_MODULES], debug_level="0", group_name="secha.engine")
        (engine,) = [one for one in extensions if one.name == "secha.engine__mypyc"]
        if "-O3" in engine.extra_compile_args:  # not MSVC
            header = Path("build/hints.h")
            header.write_text(hints(), "utf-8")
            engine.extra_compile_args = [*engine.extra_compile_args, "-include", str(header)]
            engine.depends = [*engine.depends, str(header)]
        return extensions

    def compile(self, extensions: list[Extension]) -> None:
        self.distribution.ext_modules = extensions
        command = build_ext(self.distribution)
        command.build_lib, command.build_temp = self.build_lib, self.build_temp
        command.parallel = True
        command.ensure_finalized()
        command.run()


setup(
    # A stand-in, so that the wheel is tagged for its platform; BuildExt makes the real ones.
    ext_modules=[] if WANTED == "interpreted" else [Extension("secha.engine__mypyc", [])],
    cmdclass={"build_py": BuildPy, "build_ext": BuildExt},
)
