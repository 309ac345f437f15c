import re

import pytest
from packaging.requirements import Requirement

from installer.lock import asked, made_from
from installer.project import LOCK, supported_pythons

TEXT = LOCK.read_text("utf-8")
PINS = [Requirement(line) for line in TEXT.splitlines() if not line.startswith("#")]


def applies(requirement, machine):
    return requirement.marker is None or requirement.marker.evaluate(machine)


def test_the_lock_was_made_from_what_pyproject_asks_for():
    assert made_from(TEXT) == asked(), "run `python run.py lock`"


@pytest.mark.parametrize("system", ["win32", "darwin", "linux"])
def test_each_system_and_python_gets_one_fitting_version_of_each_library(system):
    for python in supported_pythons():
        machine = {
            "sys_platform": system,
            "python_version": python,
            "python_full_version": f"{python}.0",
        }
        pins = [pin for pin in PINS if applies(pin, machine)]
        for wanted in map(Requirement, asked()):
            if applies(wanted, machine):
                name = re.sub("[_.]", "-", wanted.name.lower())
                [[locked]] = [pin.specifier for pin in pins if pin.name == name]
                assert locked.version in wanted.specifier, (wanted, python)


def test_the_lock_holds_exact_versions_and_no_address():
    assert {one.operator for pin in PINS for one in pin.specifier} == {"=="}
    assert "/" not in TEXT
