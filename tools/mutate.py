"""Breaks the rules of a rule set one small change at a time, to see whether a test notices.

    python tools/mutate.py RULES RECORD [--fights N] [--only PATTERN]

Prints the mutants that survive, with a `!` if they change one of N random fights. RECORD lists the
killed, which a later run skips. PATTERN is sought in the modules' paths, as `powers/|rules/morale`.
Needs the interpreted build and `fork`; not part of CI.
"""

import argparse
import ast
import gc
import inspect
import multiprocessing
import os
import random
import re
import signal
import sys
import time
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import redirect_stdout
from contextvars import copy_context
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from importlib import import_module
from io import StringIO
from itertools import compress
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

# Heuristics have no right answer, and the conformance suite checks keys and copies.
SPARED_MODULES = re.compile(r"tactics/(?!plain|common)|model/keys")
SPARED_FUNCTIONS = {"copy", "take_state", "become", "restarted", "key"}
SPARED_FUNCTIONS |= {"worth", "opens_a_way", "share_kept_off", "_kept_off"}
SLOW_TESTS = ("test_examples", "test_scale", "test_seasoned")
LONGEST_TEST = 60_000
"""In lines of rules run. Longer tests play at random or work out odds, and are left out."""
BATCH = 40

SWAPS = {
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.RShift: ast.LShift,
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def altered(node, **changes):
    return type(node)(**dict(ast.iter_fields(node)) | changes)


def is_logging(node):
    """Tests always log, and the conformance suite shows that logging changes nothing."""
    return isinstance(node, ast.Attribute) and node.attr == "logging"


def variants(node):
    """What a node may be replaced with."""
    match node:
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                if type(op) in SWAPS:
                    yield altered(node, ops=[*ops[:place], SWAPS[type(op)](), *ops[place + 1 :]])
        case ast.BoolOp(values=values):
            for dropped in values:
                rest = [value for value in values if value is not dropped]
                if not is_logging(dropped):
                    yield altered(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.BinOp(op=ast.BitOr()):
            yield from (node.left, node.right)
        case ast.BinOp(op=op) if type(op) in SWAPS:
            yield altered(node, op=SWAPS[type(op)]())
        case ast.UnaryOp(op=ast.Not()):
            yield node.operand
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield ast.Constant(value + 1)
        case ast.Name(id=name) if name in OPPOSITES:
            yield ast.Name(OPPOSITES[name], ast.Load())
        case ast.If(test=test) if not is_logging(test):
            yield altered(node, test=ast.Constant(False))
            if not isinstance(test, ast.BoolOp):
                yield altered(node, test=ast.Constant(True))
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="__init__"))):
            pass  # without its `super()`, the code would not fit the function
        case ast.AugAssign() | ast.Expr(value=ast.Call()) | ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.Assign(targets=[target, *_]) if not isinstance(target, ast.Name):
            yield ast.Pass()


def places(parent):
    """Each node under this one, with a way to put another in its place."""
    for field, value in ast.iter_fields(parent):
        if field in ("annotation", "returns", "decorator_list", "defaults"):
            continue
        for index, node in enumerate(value) if isinstance(value, list) else [(None, value)]:
            if isinstance(node, ast.AST) and not isinstance(node, ast.Assert | ast.Raise):
                put = partial(setattr, parent, field)
                yield node, put if index is None else partial(value.__setitem__, index)
                yield from places(node)


def first_line(node):
    return ast.unparse(node).partition("\n")[0]


@dataclass(eq=False)
class Mutant:
    key: str
    """The same for as long as its function is."""
    function: Callable
    tree: ast.FunctionDef
    node: ast.AST
    variant: ast.AST
    put: Callable

    def __str__(self):
        module = self.key.partition(".")[0]
        return (
            f"{module}:{self.node.lineno} {first_line(self.node)}  ->  {first_line(self.variant)}"
        )

    @cached_property
    def code(self):
        self.put(self.variant)
        holder = ast.parse("class Holder: pass")  # so that `super()` compiles
        holder.body[0].body = [self.tree]
        code = compile(ast.fix_missing_locations(holder), "mutant", "exec")
        self.put(self.node)
        for _ in range(2):
            code = next(constant for constant in code.co_consts if inspect.iscode(constant))
        return code

    @cached_property
    def lines(self):
        """From the start of its statement, since not every line of a long one is traced."""
        starts = [one.lineno for one in ast.walk(self.tree) if isinstance(one, ast.stmt)]
        first = max(start for start in starts if start <= self.node.lineno)
        last = getattr(self.node, "test", self.node).end_lineno
        return {(self.function.__code__.co_filename, line) for line in range(first, last + 1)}


def mutants_of(module):
    whole = ast.parse(Path(module.__file__).read_text("utf-8"))
    owners = [(node, [node.name]) for node in whole.body if isinstance(node, ast.ClassDef)]
    for owner, path in [(whole, []), *owners]:
        for tree in owner.body:
            if isinstance(tree, ast.FunctionDef) and tree.name not in SPARED_FUNCTIONS:
                yield from mutants_in(module, [*path, tree.name], tree)


def mutants_in(module, path, tree):
    function = reduce(getattr, path, module)
    name = ".".join([module.__name__.rpartition(".")[2], *path])
    version = zlib.crc32(ast.unparse(tree).encode())
    changes = [(node, variant, put) for node, put in places(tree) for variant in variants(node)]
    for number, change in enumerate(changes):
        yield Mutant(f"{name} {version:08x} {number}", function, tree, *change)


class TooLongError(BaseException):
    pass


def give_up(*_):
    raise TooLongError


class Trial:
    """A test or a fight: how it ends under the true rules, and which of their lines it runs."""

    def __init__(self, run, files=()):
        # A copied context, so that a language that one test chooses is not the next one's.
        self.run, self.files, self.lines = lambda: copy_context().run(run), files, []
        began = time.process_time()
        sys.settrace(self._enter if files else None)
        try:
            self.result = self.run()
        finally:
            sys.settrace(None)
        self.patience = 0.05 + 2 * (time.process_time() - began)
        self.length, self.lines = len(self.lines), set(self.lines)

    def _enter(self, frame, event, argument):
        if len(self.lines) > LONGEST_TEST:
            give_up()
        return self._note if frame.f_code.co_filename in self.files else None

    def _note(self, frame, event, argument):
        self.lines.append((frame.f_code.co_filename, frame.f_lineno))
        return self._note

    def reaches(self, mutant):
        return not self.files or not self.lines.isdisjoint(mutant.lines)

    def passes(self, *mutants):
        originals = {mutant.function: mutant.function.__code__ for mutant in mutants}
        for mutant in mutants:
            mutant.function.__code__ = mutant.code
        try:
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, self.patience)
                return self.run() == self.result
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except (Exception, TooLongError, pytest.fail.Exception):
            return False
        finally:
            for function, code in originals.items():
                function.__code__ = code


def try_batch(trials, batch, caught):
    """All run together, which is what makes it quick; one is caught only if it fails alone."""
    signal.signal(signal.SIGVTALRM, give_up)
    groups = [list(batch)]
    for trial in trials:
        for group in groups:
            suspects = [mutant for mutant in group if trial.reaches(mutant)]
            if not suspects or trial.passes(*suspects):
                continue
            guilty = culprits(trial, suspects)
            if not trial.passes():  # a mutant has spoilt something shared
                return
            for mutant in guilty:
                caught[batch.index(mutant)] = True
                group.remove(mutant)
            if not guilty and len(group) > 1:  # they fail only together, so part them
                groups.append(group[::2])
                del group[::2]


def culprits(trial, suspects):
    """Those of a failing group that fail alone."""
    if len(suspects) == 1:
        return suspects
    halves = suspects[::2], suspects[1::2]
    return [one for half in halves if not trial.passes(*half) for one in culprits(trial, half)]


def batches(mutants):
    """No two of a batch change the same function. Fewer mutants are dealt out in another way."""
    by_function = defaultdict(list)
    for mutant in random.Random(len(mutants)).sample(mutants, len(mutants)):
        by_function[mutant.function].append(mutant)
    while waiting := sorted(filter(None, by_function.values()), key=len, reverse=True):
        yield [alike.pop() for alike in waiting[:BATCH]]


def caught_by(trials, mutants):
    forking = multiprocessing.get_context("fork")
    for batch in batches(mutants):
        caught = forking.RawArray("b", len(batch))
        child = forking.Process(target=try_batch, args=(trials, batch, caught))
        child.start()
        child.join()
        assert child.exitcode == 0
        yield from compress(batch, caught)


def collect_tests(rules):
    """The scripted tests and the seeded ones, to be called directly: that is far quicker."""
    scripted, seeded = [], []

    class Collector:
        def pytest_collection_finish(self, session):
            for item in session.items:
                given = item.callspec.params if hasattr(item, "callspec") else {}
                needs_fixtures = set(inspect.signature(item.obj).parameters) != set(given)
                if not needs_fixtures and not hasattr(item.obj, "hypothesis"):
                    (seeded if "seed" in given else scripted).append(partial(item.obj, **given))

    files = sorted(
        set((ROOT / "tests" / rules).rglob("test_*.py")) - set(ROOT.glob("tests/*/importing/*"))
    )
    wanted = [str(file) for file in files if not file.stem.startswith(SLOW_TESTS)]
    wanted += [str(ROOT / "tests" / "test_soak.py"), "-k", rules]
    with redirect_stdout(StringIO()) as said:
        code = pytest.main(["--collect-only", "--assert=plain", "-q", *wanted], [Collector()])
    assert code == 0, said.getvalue()
    return scripted, seeded


def traced_trials(tests, modules):
    trials, files = [], {module.__file__ for module in modules}
    for test in tests:
        try:
            trials.append(Trial(test, files))
        except TooLongError:
            print(f"too long to use: {test.func.__name__}", file=sys.stderr)
    return sorted(trials, key=lambda trial: trial.length)


def fight_trials(rules, fights):
    from tests.conformance import made_up
    from tools.soak import play

    tactics = (None, "plain")
    return [Trial(partial(play, *made_up(rules, seed), seed, tactics)) for seed in range(fights)]


def rule_modules(rules, only):
    listed = (ROOT / "src" / "secha" / rules / "compiled.txt").read_text("utf-8").split()
    wanted = [name for name in listed if re.search(only, name) and not SPARED_MODULES.match(name)]
    return [import_module(f"secha.{rules}.{name.replace('/', '.')}") for name in wanted]


def main(rules, record, fights, only):
    os.environ["SECHA_LANG"] = "en"
    modules = rule_modules(rules, only)
    mutants = [mutant for module in modules for mutant in mutants_of(module)]
    scripted, seeded = collect_tests(rules)
    record.touch()
    killed = set(record.read_text("utf-8").splitlines())

    def survivors_of(trials, tried):
        gc.freeze()  # or each child would copy all the memory
        with record.open("a", encoding="utf-8") as file:
            for mutant in caught_by(trials, [one for one in tried if one.key not in killed]):
                killed.add(mutant.key)
                print(mutant.key, file=file, flush=True)
        return [mutant for mutant in tried if mutant.key not in killed]

    trials, doubtful = traced_trials(scripted, modules), mutants
    while len(left := survivors_of(trials, doubtful)) < len(doubtful):
        doubtful = left  # one mutant may hide another of its batch, so they are tried again
    real = []
    if fights:  # seeded tests are slow, so they get only the mutants known to change play
        real = list(caught_by(fight_trials(rules, fights), doubtful))
        real = survivors_of([Trial(test) for test in seeded], real)
    survivors = [mutant for mutant in doubtful if mutant.key not in killed]
    for mutant in survivors:
        print("!" if mutant in real else " ", mutant)
    print(f"{len(mutants) - len(survivors)} of {len(mutants)} mutants are killed")
    if fights:
        print(f"{len(real)} of the {len(survivors)} survivors change one of {fights} random fights")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("rules", choices=("wastelands", "hyperborea"))
    parser.add_argument("record", type=Path)
    parser.add_argument("--fights", type=int, default=0)
    parser.add_argument("--only", default="", metavar="PATTERN")
    main(**vars(parser.parse_args()))
