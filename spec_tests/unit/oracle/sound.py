"""A sound implementation in doubles, for the runner to test: it must pass `core`."""

import math
from types import SimpleNamespace

from refimpl.oracle.operations.trees import TREES
from spec_tests.independent.operations import Plain
from spec_tests.independent.predictions import walk
from spec_tests.unit.oracle import floats

DOUBLES = SimpleNamespace(f=floats, number=float, real=float, math=math, slack=1e-13)
DECISIONS = ("predict", "least_risk", "best_split", "map_decision", "minimum_risk_decision")


def sound_functions(operations, implementation=None):
    implementation = implementation or Plain(DOUBLES)

    def answer(op):
        if op in TREES:
            grow = implementation.function(TREES[op])
            return lambda *args, **options: walk(grow(*args[:-1], **options), args[-1])
        function = implementation.function(op)
        if op.endswith(DECISIONS):
            return lambda *args, **options: function(*args, **options)[0]
        return function

    return {op: answer(op) for op in operations}
