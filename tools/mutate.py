"""Breaks the rules of a rule set one small change at a time, to see whether a test notices.

    python tools/mutate.py RULES RECORD [MODULE ...] [--quick]

Prints the mutants that survive. RECORD is a JSON file of verdicts: a later run tries only new code,
and old survivors against new tests. `--quick` gives each mutant a few tests and no random fights.
Needs the interpreted build and `fork`; not part of CI.
"""

import ast
import gc
import inspect
import json
import mmap
import os
import signal
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial, reduce
from importlib import import_module
from operator import itemgetter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
sys.path[:0] = [str(ROOT / "src"), str(ROOT)]

# Heuristics have no right answer, and the conformance suite checks keys and copies.
SPARED = {
    "wastelands": {"seasoned", "prudence", "harm", "keys"},
    "hyperborea": {"seasoned", "keys"},
}
SPARED_FUNCTIONS = {"copy", "take_state", "become", "restarted", "key", "__repr__"}
NOT_SCRIPTED = ("test_audit", "test_examples", "test_invariants", "test_seasoned")
LONGEST_TEST = 40_000
"""In lines of rules run. Longer tests play at random or work out odds, and are left out."""
PATIENCE = 0.3
"""Seconds of CPU for one test or fight, after which the mutant is taken to hang."""
QUICK_TESTS = 40
FIGHTS, FIGHTS_FOR_A_SURVIVOR = 400, 30

KILLED, SURVIVED = "killed", "survived"
CHANGES_PLAY, NO_CHANGE_SEEN = "survived, and changes play", "survived, and no change was seen"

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


def digest(text):
    return f"{zlib.crc32(text.encode()):08x}"


@dataclass
class Mutant:
    key: str
    """The same for as long as its function is."""
    label: str
    file: str
    lines: list[int]
    apply: Callable[[], None]


def lines_of(node, function):
    """Its own line, and then those of the statement that holds it."""
    statements = [one for one in ast.walk(function) if isinstance(one, ast.stmt)]
    start = max(one.lineno for one in statements if one.lineno <= node.lineno)
    return [node.lineno, *range(start, getattr(node, "test", node).end_lineno + 1)]


def mutants_of(module):
    tree = ast.parse(Path(module.__file__).read_text("utf-8"))
    owners = [(node, [node.name]) for node in tree.body if isinstance(node, ast.ClassDef)]
    for owner, path in [(tree, []), *owners]:
        for function in owner.body:
            if isinstance(function, ast.FunctionDef) and function.name not in SPARED_FUNCTIONS:
                yield from mutants_in(module, [*path, function.name], function)


def mutants_in(module, path, function):
    def apply(put, variant):
        put(variant)
        holder = ast.parse("class Holder: pass")  # so that `super()` compiles
        holder.body[0].body = [function]
        code = compile(ast.fix_missing_locations(holder), module.__file__, "exec")
        for _ in range(2):
            code = next(constant for constant in code.co_consts if inspect.iscode(constant))
        original = reduce(getattr, path, module)
        inspect.unwrap(getattr(original, "fget", original)).__code__ = code

    name, version = module.__name__.rpartition(".")[2], digest(ast.unparse(function))
    changes = [(node, put, variant) for node, put in places(function) for variant in variants(node)]
    for number, (node, put, variant) in enumerate(changes):
        yield Mutant(
            f"{name}.{'.'.join(path)} {version} {number}",
            f"{name}:{node.lineno} {first_line(node)}  ->  {first_line(variant)}",
            module.__file__,
            lines_of(node, function),
            partial(apply, put, variant),
        )


class TooLongError(BaseException):
    pass


class Coverage:
    """Which runs reach each line of some modules: shortest first, and those that repeat last."""

    def __init__(self, modules, runs):
        self.runs, self.results, self.reaching = runs, {}, defaultdict(list)
        self.files = {module.__file__ for module in modules}
        self.killers, reached = [], {}
        for name, run in runs.items():
            self.lines = []
            sys.settrace(self.enter)
            try:
                self.results[name] = run()
                reached[name] = (len(self.lines), set(self.lines))
            except TooLongError:
                pass
            finally:
                sys.settrace(None)
        shortest_first = sorted(reached, key=lambda name: reached[name][0])
        for file in self.files:
            alike, ranked = Counter(), []
            for name in shortest_first:
                path = frozenset(line for line in reached[name][1] if line[0] == file)
                alike[path] += 1
                ranked.append((alike[path], name, path))
            for _, name, path in sorted(ranked, key=itemgetter(0)):
                for line in path:
                    self.reaching[line].append(name)

    def enter(self, frame, event, argument):
        if len(self.lines) > LONGEST_TEST:
            raise TooLongError
        return self.note if frame.f_code.co_filename in self.files else None

    def note(self, frame, event, argument):
        self.lines.append((frame.f_code.co_filename, frame.f_lineno))
        return self.note

    def that_reach(self, mutant):
        """Not every line of a long statement is traced, so the nearest that is stands for it."""
        traced = (self.reaching.get((mutant.file, line)) for line in mutant.lines)
        return next(filter(None, traced), [])

    def notices(self, mutant, names, most=None):
        """Whether one of these runs fails, hangs or ends otherwise with the mutant in place."""
        if not names:
            return False
        likely = [name for name in self.killers if name in names][:10]  # neighbours fall alike
        names = list(dict.fromkeys(likely + names))[:most]
        running = memoryview(mmap.mmap(-1, 4)).cast("i")  # shared with the child
        running[0] = -1
        child = os.fork()
        if child == 0:
            try:
                mutant.apply()
                for running[0], name in enumerate(names):
                    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE)
                    assert self.runs[name]() == self.results[name]
                running[0] = len(names)
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        assert running[0] >= 0, f"cannot apply {mutant.label}"
        if running[0] < len(names):
            self.killers = list(dict.fromkeys([names[running[0]], *self.killers]))
        return running[0] < len(names)


def scripted_tests(rules):
    """The rule set's tests that need no fixture, to be called directly: that is far quicker."""
    tests = {}

    class Collector:
        def pytest_collection_finish(self, session):
            for item in session.items:
                given = item.callspec.params if hasattr(item, "callspec") else {}
                is_random = "seed" in given or hasattr(item.obj, "hypothesis")
                if set(inspect.signature(item.obj).parameters) == set(given) and not is_random:
                    version = digest(inspect.getsource(item.obj))
                    tests[f"{item.nodeid} {version}"] = partial(item.obj, **given)

    files = sorted((ROOT / "tests" / rules).glob("test_*.py"))
    wanted = [str(file) for file in files if not file.stem.startswith(NOT_SCRIPTED)]
    options = ["--collect-only", "--assert=plain", "-qqq", "--no-summary"]
    assert pytest.main([*options, *wanted], [Collector()]) == 0
    return tests


def rule_modules(rules):
    listed = (ROOT / "src" / "secha" / rules / "compiled.txt").read_text("utf-8").split()
    return [name for name in listed if name.partition("/")[0] not in SPARED[rules]]


def random_fights(name):
    from tests.conformance import made_up
    from tools.soak import play

    return {
        seed: partial(play, *made_up(name, seed), seed, tactics=(None, "plain"))
        for seed in range(FIGHTS)
    }


def main(rules, record_file, *names, quick):
    os.environ["SECHA_LANG"] = "en"
    record_file = Path(record_file)
    record = json.loads(record_file.read_text("utf-8")) if record_file.exists() else {}
    modules = {name: import_module(f"secha.{rules}.{name}") for name in rule_modules(rules)}
    tests = Coverage(modules.values(), scripted_tests(rules))
    fights = cache(lambda: Coverage(modules.values(), random_fights(rules)))
    gc.freeze()

    def judge(mutant, verdict, tried):
        if not verdict or (verdict == SURVIVED and not quick):
            tried = ()
        fresh = [name for name in tests.that_reach(mutant) if name not in tried]
        if verdict == KILLED or tests.notices(mutant, fresh, QUICK_TESTS if quick else None):
            return KILLED
        if quick or verdict in (CHANGES_PLAY, NO_CHANGE_SEEN):
            return verdict or SURVIVED
        seeds = fights().that_reach(mutant)[-FIGHTS_FOR_A_SURVIVOR:]
        return CHANGES_PLAY if fights().notices(mutant, seeds) else NO_CHANGE_SEEN

    score = Counter()
    for name in names or modules:
        known = record.get(name, {"tests": [], "verdicts": {}})
        tried, verdicts = set(known["tests"]), {}
        for mutant in mutants_of(modules[name]):
            verdict = verdicts[mutant.key] = judge(mutant, known["verdicts"].get(mutant.key), tried)
            if verdict != KILLED:
                print("!" if verdict == CHANGES_PLAY else " ", mutant.label, flush=True)
        score.update(verdicts.values())
        record[name] = {"tests": list(tests.results), "verdicts": verdicts}
        record_file.write_text(json.dumps(record), "utf-8")
    print(f"{score.total()} mutants, {len(tests.results)} tests: {dict(score)}")


if __name__ == "__main__":
    main(*[word for word in sys.argv[1:] if word != "--quick"], quick="--quick" in sys.argv)
