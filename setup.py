"""The build: adds the catalogues, the manuals and, if it can be compiled, the engine."""

import shutil
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

from installer import engine
from installer.compilers import NotCompiledError, wanted


def record(built: Path, why: NotCompiledError) -> None:
    """For `secha --version` to tell, since pip hides what a build prints."""
    (built / "core" / "interpreted.txt").write_text(str(why), "utf-8")


class BuildPy(build_py):
    def run(self) -> None:
        if self.editable_mode:
            return
        built = Path(self.build_lib) / "secha"
        shutil.rmtree(built, ignore_errors=True)  # an earlier build's modules would be shipped too
        super().run()
        self.compile_catalogues(built)
        self.copy_manuals(built)
        if wanted() == "interpreted":
            record(built, NotCompiledError("asked"))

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
    def run(self) -> None:
        self.extensions = []
        if self.editable_mode or self.inplace:  # modules in src/ would shadow edited source
            return
        try:
            engine.build(Path(self.build_lib))
        except (Exception, SystemExit) as error:
            if wanted():
                raise
            known = isinstance(error, NotCompiledError)
            why = error if known else NotCompiledError("failed", str(error))
            print(f"secha: not compiled ({error!r}); it will run interpreted", file=sys.stderr)
            record(Path(self.build_lib) / "secha", why)


setup(
    # A stand-in, so that the wheel is tagged for its platform; BuildExt makes the real ones.
    ext_modules=[] if wanted() == "interpreted" else [Extension(engine.ENGINE, [])],
    cmdclass={"build_py": BuildPy, "build_ext": BuildExt},
)
