"""Plant faults that show only past a dozen items: `python -m spec_tests.tools.dozen [PATH ...]`.

One at a time, each loop, comprehension, `map`, `zip`, sum and the like in the formulas and the screens sees
only its first twelve items. Some quick test must then fail, unless `dozen.toml` says why none can.
"""

import argparse
import ast
import math
import os
import sys
import tomllib
from collections import Counter
from itertools import filterfalse
from pathlib import Path
from unittest.mock import patch

import pytest

TESTS = {
    "refimpl/formulas/": (
        "spec_tests/properties/test_large_formulas.py",
        "spec_tests/properties/test_past_a_dozen.py",
    ),
    "refimpl/screening/": ("spec_tests/unit/screening/",),
}

MAKERS = {"map", "zip", "filter", "starmap", "compress", "accumulate", "pairwise"}
TAKERS = {"sum", "fsum", "total", "prod", "product", "max", "min", "argmax", "argmin", "sorted", "any", "all"}

EXCUSED = "excused"


def functions_in(parent, prefix=""):
    for node in parent.body:
        if isinstance(node, ast.ClassDef):
            yield from functions_in(node, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            yield prefix + node.name, node


def is_one_for_one(node):
    """Whether it has an item for each of another collection's, so that cutting either is the same fault."""
    is_comprehension = isinstance(node, ast.ListComp | ast.GeneratorExp)
    return is_comprehension and len(node.generators) == 1 and not node.generators[0].ifs


def is_written_out(node):
    """Whether it is a list or a tuple of a few items that are each there to see."""
    if not isinstance(node, ast.List | ast.Tuple):
        return False
    return len(node.elts) <= 12 and not any(isinstance(item, ast.Starred) for item in node.elts)


def collections_in(function):
    """Each expression whose items the function goes through."""
    for node in ast.walk(function):
        match node:
            case ast.For() | ast.comprehension():
                yield node.iter
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[first, *others]):
                if name in MAKERS:
                    yield node
                elif name in TAKERS and (name == "sum" or not others) and not is_one_for_one(first):
                    yield first


def edits_of(function):
    """Each fault's name, the first and the last node that it replaces, and the text in their place."""
    for found in dict.fromkeys(filterfalse(is_written_out, collections_in(function))):
        yield (text := ast.unparse(found)), found, found, f"(__import__('itertools').islice({text}, 12))"
    for loop in (node for node in ast.walk(function) if isinstance(node, ast.While)):
        test, indent = ast.unparse(loop.test), " " * loop.body[0].col_offset
        yield f"while {test}", loop, loop.test, f"for _ in range(12):\n{indent}if not ({test}): break  #"


def faults_of(path, source):
    """Faults in the form of the mutation runner's mutants. A name that recurs in a function is numbered."""
    from spec_tests.tools.mutation.mutants import Mutant

    lines = source.encode().splitlines(keepends=True)  # a node's columns count bytes
    for name, function in functions_in(ast.parse(source)):
        starts, seen = [node.lineno for node in ast.walk(function) if isinstance(node, ast.stmt)], Counter()
        for fault, first, last, text in edits_of(function):
            seen[fault] += 1
            before = [*lines[: first.lineno - 1], lines[first.lineno - 1][: first.col_offset]]
            after = [lines[last.end_lineno - 1][last.end_col_offset :], *lines[last.end_lineno :]]
            edited = b"".join([*before, text.encode(), *after]).decode()
            reaching = range(max(line for line in starts if line <= first.lineno), last.end_lineno + 1)
            label = fault if seen[fault] == 1 else f"{fault} #{seen[fault]}"
            yield Mutant(path, function, name, reaching, fault, label, edited)


def excuses():
    """The faults that cannot change a result, as (file, function, fault)."""
    for group in tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))["group"]:
        for place, faults in group["faults"].items():
            file, _, function = place.partition("::")
            yield from ((f"refimpl/{file}", function, fault) for fault in faults)


def main():
    # The runner needs mutmut, which `make verify` does not install.
    from spec_tests.tools.mutation import session as runner
    from spec_tests.tools.mutation.__main__ import PYTEST_OPTIONS
    from spec_tests.tools.mutation.trials import SURVIVED

    parser = argparse.ArgumentParser(prog="python -m spec_tests.tools.dozen", description=__doc__)
    parser.add_argument("paths", nargs="*", default=list(TESTS), help="only these files or folders")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--budget", type=float, default=math.inf, help="CPU seconds a fault of a screen")
    options = parser.parse_args()
    files = {
        file.as_posix(): tests
        for package, tests in TESTS.items()
        for file in Path(package).rglob("*.py")
        if any(map(file.is_relative_to, options.paths))
    }
    excused = {fault: (EXCUSED,) for fault in excuses() if fault[0] in files}
    session = runner.Session(files, options.workers, excused, options.budget)
    with patch.object(runner, "mutants_of", faults_of):
        if status := pytest.main([*PYTEST_OPTIONS, *sorted(set().union(*files.values()))], [session]):
            return status

    results, tried = sorted(session.results), {(r.file, r.function, r.after) for r in session.results}
    problems = [f"{test} fails with no fault: {why}" for test, why in session.failures.items()]
    problems += [
        f"{r.file}:{r.line}: {r.function}: survives: {r.after}" for r in results if r.verdict == SURVIVED
    ]
    problems += [f"{': '.join(gone)} is excused, but is not there" for gone in sorted(excused.keys() - tried)]
    for package in TESTS:
        verdicts = Counter(r.verdict for r in results if r.file.startswith(package))
        print(
            f"{package} {verdicts.total()} faults",
            *(f"{n} {how}" for how, n in verdicts.most_common()),
            sep=", ",
        )
    print(*problems, sep="\n", end="\n" * bool(problems))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
