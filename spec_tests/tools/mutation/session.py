"""A pytest plug-in that collects the tests once, and runs them against each mutant instead."""

import gc
import importlib
import math
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from coverage import Coverage
from hypothesis import Phase, given, settings, strategies

from spec_tests.tools.mutation.mutants import mutants_of
from spec_tests.tools.mutation.planting import loaded_functions
from spec_tests.tools.mutation.score import WITHOUT_SURVIVORS
from spec_tests.tools.mutation.trials import Trace, Trials, traced

# These run a command, or load a large library, which would make every fork slower.
NOT_LOADED = {"__main__", "plots", "scikit_learn", "testing"}


class Result(NamedTuple):
    file: str
    line: int
    function: str
    before: str
    after: str
    verdict: str
    killer: str = ""


class Session:
    """`files` has, for each file to mutate, the folders whose tests are to judge it.

    `settled` has the verdicts that need no trial, by file, function and mutated line.
    """

    running = None  # the workers are forked, and find the session here

    def __init__(self, files, workers, settled, budget):
        self.files, self.workers, self.settled, self.budget = files, workers, settled, budget
        self.results, self.failures = [], {}

    def pytest_collection(self):
        # Shrinking a failure would only delay the verdict.
        settings.register_profile("mutation", settings(), phases=[Phase.explicit, Phase.generate])
        settings.load_profile("mutation")
        self.sources = {file: Path(file).read_text(encoding="utf-8") for file in self.files}
        # refimpl imports a module on first use, which would be once in every fork.
        for file in sorted(Path("refimpl").rglob("*.py")):
            if NOT_LOADED.isdisjoint(parts := file.with_suffix("").parts):
                importlib.import_module(".".join(parts).removesuffix(".__init__"))

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            raise session.Failed("the tests could not be collected")
        self.tests, Session.running = session.items, self
        session.config._tmp_path_factory.getbasetemp()  # or each fork would empty it under the others
        self._prepare_to_fork()
        self.traces = dict(zip(self.tests, self._map(_trace, range(len(self.tests))), strict=True))
        self.failures = {test.nodeid: why for test, why in self.traces.items() if not isinstance(why, Trace)}
        for results in self._map(_try, sorted(self.files, key=lambda file: -len(self.sources[file]))):
            self.results += results
            print(f"\r{len(self.results)} mutants tried", end="", file=sys.stderr, flush=True)
        print(file=sys.stderr)
        return True

    def _prepare_to_fork(self):
        """Do once what each fork would do again, and empty the caches that could hide a mutant."""
        given(strategies.integers(), strategies.floats(), strategies.text())(lambda n, x, text: None)()
        self.coverage = Coverage(data_file=None, config_file=False, include=list(self.files))
        self.coverage.set_option("run:disable_warnings", ["no-data-collected"])
        self.coverage.start()
        self.coverage.stop()
        for item in gc.get_objects():
            if type(item).__name__ == "_lru_cache_wrapper" and item.__module__.startswith("refimpl"):
                item.cache_clear()
        self.functions = loaded_functions()
        gc.freeze()

    def _map(self, work, jobs):
        with ProcessPoolExecutor(self.workers, multiprocessing.get_context("fork")) as pool:
            yield from pool.map(work, jobs)


def _trace(index):
    return traced(Session.running.tests[index], Session.running.coverage)


def _try(file):
    session, path = Session.running, Path(file).resolve()
    traces = {
        test: trace
        for test, trace in session.traces.items()
        if test.nodeid.startswith(session.files[file]) and isinstance(trace, Trace)
    }
    budget = math.inf if file.startswith(WITHOUT_SURVIVORS) else session.budget
    trials, results = Trials(path, traces, session.functions.get(path), budget), []
    for mutant in mutants_of(path, session.sources[file]):
        verdict = session.settled.get((file, mutant.name, mutant.after)) or trials.verdict(mutant)
        results.append(Result(file, mutant.lines[0], mutant.name, mutant.before, mutant.after, *verdict))
    return results
