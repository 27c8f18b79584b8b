"""Mutate the numbers, formulas, learners and screens, and score the tests by what they notice."""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

import pytest

from spec_tests.tools.mutation.score import equivalents, faults, table
from spec_tests.tools.mutation.session import Result, Session
from spec_tests.tools.mutation.trials import SURVIVED

NUMBERS = ("spec_tests/unit/exact/", "spec_tests/unit/formulas/", "spec_tests/golden/")
FORMULAS = (
    *NUMBERS,
    "spec_tests/properties/test_formulas.py",
    "spec_tests/properties/test_formulas_against_mpmath.py",
)
LEARNERS = (
    "refimpl/estimators/",
    "spec_tests/unit/bayes/",
    "spec_tests/unit/trees/",
    "spec_tests/unit/estimators/",
    "spec_tests/unit/screening/",
    "spec_tests/unit/learner/",
    "spec_tests/unit/cli/test_given.py",
    "spec_tests/golden/",
    "spec_tests/properties/test_bayes.py",
    "spec_tests/properties/test_large_trees.py",
    "spec_tests/properties/test_weights.py",
)

# Each package is judged by its own examples and these tests. The proofs take no part.
TESTS = {
    "refimpl/exact/": (*FORMULAS, "refimpl/formulas/"),
    "refimpl/formulas/": FORMULAS,
    "refimpl/bayes/": LEARNERS,
    "refimpl/trees/": LEARNERS,
    "refimpl/screening/": LEARNERS,
    "refimpl/estimators/": LEARNERS,
}

PYTEST_OPTIONS = [
    "-qq",
    "--assert=plain",
    "--capture=no",
    "-p",
    "no:cacheprovider",
    "-p",
    "no:unraisableexception",
]


def arguments():
    parser = argparse.ArgumentParser(prog="python -m spec_tests.tools.mutation", description=__doc__)
    parser.add_argument("paths", nargs="*", default=list(TESTS), help="only these files or folders")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument(
        "--report", type=Path, default=Path("build/mutation.json"), help="lists every verdict"
    )
    parser.add_argument("--budget", type=float, default=0.8, help="CPU seconds a mutant, outside formulas/")
    parser.add_argument("--retry", action="store_true", help="skip what the report has as killed")
    return parser.parse_args()


def files_under(paths):
    return {
        file.as_posix(): (package, *tests)
        for package, tests in TESTS.items()
        for file in Path(package).rglob("*.py")
        if any(map(file.is_relative_to, paths))
    }


def settled_in(report):
    results = [Result(**row) for row in json.loads(report.read_bytes())]
    verdicts = {(r.file, r.function, r.after): (r.verdict, r.killer) for r in results}
    survivors = {(r.file, r.function, r.after) for r in results if r.verdict == SURVIVED}
    return {mutant: verdicts[mutant] for mutant in verdicts.keys() - survivors}


def main():
    options = arguments()
    files = files_under(options.paths)
    settled = settled_in(options.report) if options.retry else {}
    session = Session(files, options.workers, settled, options.budget)
    folders = sorted({folder for tests in files.values() for folder in tests})
    with tempfile.TemporaryDirectory() as scratch:
        if status := pytest.main([*PYTEST_OPTIONS, f"--basetemp={scratch}", *folders], [session]):
            return status
    options.report.parent.mkdir(parents=True, exist_ok=True)
    options.report.write_text(json.dumps([result._asdict() for result in sorted(session.results)], indent=1))
    problems = [f"{test} fails with no mutant: {why}" for test, why in session.failures.items()]
    problems += faults(session.results, equivalents())
    print(table(session.results), *problems, sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
