"""Trying mutants against the tests that reach them, the likeliest killer first."""

import gc
import inspect
import re
import time
from collections import Counter, defaultdict
from contextlib import redirect_stderr, redirect_stdout
from functools import cache, partial
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import pytest

from spec_tests.tools.mutation.forks import allow, in_a_fork
from spec_tests.tools.mutation.planting import plant

KILLED, TIMED_OUT, SURVIVED = "killed", "timed out", "survived"


class Trace(NamedTuple):
    """The CPU time that a test takes on its own, and the lines that it runs in each file."""

    seconds: float
    lines: dict


def failure(test, following=None):
    """What a collected test raises, or None. A failure gets no report, which costs more than most tests."""
    phases = {
        "setup": partial(test.ihook.pytest_runtest_setup, item=test),
        "call": partial(test.ihook.pytest_runtest_call, item=test),
        "teardown": partial(test.ihook.pytest_runtest_teardown, item=test, nextitem=following),
    }
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        for when, phase in phases.items():
            if (call := pytest.CallInfo.from_call(phase, when)).excinfo:
                return call.excinfo.value
            test.ihook.pytest_runtest_makereport(item=test, call=call)  # tmp_path looks at it
    return None


def traced(test, coverage):
    """The Trace of a test, or the text of its failure. In a fork, no warm cache hides a line from it."""

    def run():
        coverage.start()
        start = time.process_time()
        error = failure(test)
        seconds = time.process_time() - start
        coverage.stop()
        data = coverage.get_data()
        lines = {Path(name): set(data.lines(name)) for name in data.measured_files()}
        if isinstance(error, pytest.skip.Exception):
            yield Trace(seconds, {})
        else:
            yield Trace(seconds, lines) if error is None else repr(error)

    return next(iter(in_a_fork(run())), "it ended its process")


@cache
def _source_words(function):
    return _words(inspect.getsource(function)) if function else set()


def _words(text):
    return {word.removeprefix("test_").strip("_") for word in re.findall(r"\w+", text)}


def _loosens_a_zip(mutant):
    """There are hundreds of these. Only lists of unequal length can show one, so nearly all survive."""
    before, after = (re.sub(r"strict=\w+|[\s,]", "", text) for text in (mutant.before, mutant.after))
    return before == after and mutant.after.count("strict=True") <= mutant.before.count("strict=True")


class Trials:
    """The tests of one file, as {test: Trace}. It learns which of them kill.

    A mutant that is still unnoticed after `budget` CPU seconds survives, which can only lower the score.
    """

    def __init__(self, path, traces, functions, budget):
        self.functions, self.budget = functions, budget
        self.seconds = {test: trace.seconds for test, trace in traces.items()}
        # Most of a quick test's time was that of starting in a new fork, which a trial pays only once.
        start_up = 0.9 * min(self.seconds.values(), default=0)
        self.costs = {test: seconds - start_up for test, seconds in self.seconds.items()}
        self.paths = {test: frozenset(trace.lines.get(path, ())) for test, trace in traces.items()}
        self.reaching = defaultdict(list)
        for test, lines in self.paths.items():
            for line in lines:
                self.reaching[line].append(test)
        self.naming = defaultdict(set)  # the tests that have a word in their name or their source
        for test in filter(self.paths.get, traces):
            for word in _words(test.nodeid) | _source_words(getattr(test, "function", None)):
                self.naming[word].add(test)
        self.prices = {}  # by lines
        self.kills = Counter()  # by test, by (function, test) and by (lines, test)

    def verdict(self, mutant):
        """The verdict, and the test that gave it."""
        tests = self._in_order(mutant)
        if not tests:
            return SURVIVED, ""
        messages = in_a_fork(self._run(mutant, tests))
        if not messages:
            raise RuntimeError(f"{mutant.name} could not be made to run {mutant.after}")
        position, verdict = messages[-1]
        if verdict == SURVIVED:
            return SURVIVED, ""
        killer = tests[position]
        self.kills.update([killer, (mutant.name, killer), (mutant.lines, killer)])
        return verdict, killer.nodeid

    def _in_order(self, mutant):
        """The cheapest first. Past kills lower a price, and so do rare words shared with the mutant."""
        if mutant.lines not in self.prices:
            self.prices[mutant.lines] = dict(self._prices(mutant.lines))
        prices, kills = self.prices[mutant.lines].copy(), self.kills
        for test in prices.keys() & kills.keys():
            prices[test] /= 4 + 30 * kills[mutant.name, test] + 100 * kills[mutant.lines, test]
        kept = _words(f"{mutant.name} {mutant.after}")
        place = f"{mutant.path.parent.name} {mutant.path.stem} {mutant.name}"
        for word in sorted(_words(f"{place} {mutant.before}")):
            naming = prices.keys() & self.naming[word]
            for test in naming:
                prices[test] *= (len(naming) / len(prices)) ** (0.25 if word in kept else 0.5)
        return sorted(prices, key=prices.get)

    def _prices(self, lines):
        """A test is put off by each quicker one that is a case of the same test, or runs the same lines."""
        reaching = dict.fromkeys(test for line in lines for test in self.reaching[line])
        seen = Counter()
        for test in sorted(reaching, key=self.costs.get):
            family, path = test.nodeid.partition("[")[0], self.paths[test]
            seen.update([family, path])
            yield test, self.costs[test] * seen[family] ** 0.5 * seen[path] ** 0.25

    def _run(self, mutant, tests):
        """Yields what the verdict is if the process ends here."""
        gc.freeze()
        plant(mutant, self.functions)
        budget = self.budget / 8 if _loosens_a_zip(mutant) else self.budget
        for position, (test, following) in enumerate(zip(tests, [*tests[1:], None], strict=True)):
            if time.process_time() > budget:
                break
            yield position, TIMED_OUT
            allow(0.5 + 3 * self.seconds[test])
            if failure(test, following) is not None:
                yield position, KILLED
                return
        yield None, SURVIVED
