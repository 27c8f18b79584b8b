"""Trying fresh cases, which grow as the run goes on, and making a failing case small."""

import json
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from refimpl.oracle.adapter import Implementation
from refimpl.oracle.cases import Arguments, Json
from refimpl.oracle.fuzzing.ordinary import ordinary_case, seeded_case
from refimpl.oracle.grading import WRONG, Result, Status
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.runner import attempt

CASES_TO_FULL_SIZE = 20
MOST_BROKEN = 20  # each costs a new process
MOST_TRIES = 3000
MOST_TRIES_IF_BROKEN = 50  # each may cost a new process
_BYTES_OF_A_TRY = 400  # a longer request counts as several tries,
_MOST_TRIES_OF_A_REQUEST = 20  # but no more than these

# Changing these could put an edge where no double is, and so turn to a different failure.
_FIXED = ("low", "high", "n_bins", "bins", "h", "bandwidth", "n_values", "p_max")


def fuzz(implementation: Implementation, operations: Iterable[str], n: int, seed: int) -> Iterator[Result]:
    """Up to n cases, for each operation in turn. The first failure with each signature is shrunk."""
    waiting = deque((op, 1) for op in operations)
    signatures: set[object] = set()
    broken: Counter[str] = Counter()
    for _ in range(n):
        if not waiting:
            return
        op, number = waiting.popleft()
        case = seeded_case(f"{op}/fuzz-{seed}-{number}", growth=min((number - 1) / CASES_TO_FULL_SIZE, 1))
        result = attempt(case, implementation)
        if result.status in WRONG and result.signature not in signatures:
            signatures.add(result.signature)
            result = shrunk(result, implementation)
        yield result
        broken[op] += result.status is Status.BROKEN
        if broken[op] < MOST_BROKEN:
            waiting.append((op, number + 1))


def minimised(
    failure: Result,
    start: Arguments,
    simpler: Callable[[Arguments], Iterator[Arguments]],
    put: Callable[[Arguments], Result | None],
) -> Result:
    """Move to a simpler input for as long as one fails in the same way. A hang is left as it is."""
    if failure.reply.kind in ("hang", "untried"):
        return failure
    tries = MOST_TRIES if failure.status is Status.FAILED else MOST_TRIES_IF_BROKEN
    candidates, cost = simpler(start), _cost(failure)
    while tries > 0 and (candidate := next(candidates, None)) is not None:
        tries -= cost
        result = put(candidate)
        if result and result.signature == failure.signature:
            failure, candidates, cost = result, simpler(candidate), _cost(result)
    return failure


def _cost(failure: Result) -> int:
    size = len(json.dumps(failure.case.args)) if failure.status is Status.FAILED else 0
    return min(1 + size // _BYTES_OF_A_TRY, _MOST_TRIES_OF_A_REQUEST)


def shrunk(failure: Result, implementation: Implementation) -> Result:
    """A case that is still ordinary and fails in the same way, with fewer and rounder numbers."""
    defaults = OPERATIONS[failure.case.op].defaults
    free = [name for name in failure.case.args if name not in defaults and name not in _FIXED]

    def simpler(args: Arguments) -> Iterator[Arguments]:
        rounder = ({**args, name: value} for name in free for value in _rounder(args[name]))
        return chain(shorter(args), rounder)

    def put(args: Arguments) -> Result | None:
        if "X" in args and not failure.case.op.startswith("regression_tree"):
            classes = sorted(set(args["y"]))  # a class may have lost its last row
            args = args | {"y": list(map(classes.index, args["y"]))}
        case = ordinary_case(failure.case.id, args)
        return attempt(case, implementation) if case else None

    return minimised(failure, failure.case.args, simpler, put)


def shorter(args: Arguments) -> Iterator[Arguments]:
    """The arguments less some rows, columns or items, which go from every list paired with them."""
    # An axis is a name, and how deep in it the lists are: 0 for a table's rows, 1 for its columns.
    lengths = {(name, depth): n for name in args for depth in range(3) if (n := _length(args[name], depth))}
    rows = [axis for axis in lengths if axis in (("X", 0), ("y", 0), ("weights", 0))]
    others = [axis for axis in lengths if axis not in rows]
    paired = [[axis for axis in others if lengths[axis] == n] for n in sorted({lengths[a] for a in others})]
    alone = [[axis] for axis in others if not rows and [axis] not in paired]
    groups = filter(None, [rows, *paired, *alone])
    drops = [(axes, *chunk) for axes in groups for chunk in _chunks(lengths[axes[0]])]
    for axes, _, chunk in sorted(drops, key=lambda drop: -drop[1]):
        left = dict(args)
        for name, depth in axes:
            left[name] = _dropped(left[name], depth, chunk)
        yield left


def _chunks(length: int) -> Iterator[tuple[float, slice]]:
    """What to try dropping from a list, with its share: halves, quarters, and so on to single items."""
    size = length
    while size > 1:
        size = (size + 1) // 2
        yield from ((size / length, slice(start, start + size)) for start in reversed(range(0, length, size)))


def _length(value: Json, depth: int) -> int:
    if not isinstance(value, list):
        return 0
    return len(value) if depth == 0 else max((_length(part, depth - 1) for part in value), default=0)


def _dropped(value: Json, depth: int, chunk: slice) -> Json:
    if not isinstance(value, list):
        return value
    return (
        [_dropped(part, depth - 1, chunk) for part in value]
        if depth
        else value[: chunk.start] + value[chunk.stop :]
    )


def _rounder(value: Json) -> Iterator[Json]:
    """The value with one of its numbers made whole, or nearer to 0."""
    if isinstance(value, list):
        for index, part in enumerate(value):
            yield from ([*value[:index], simpler, *value[index + 1 :]] for simpler in _rounder(part))
    elif type(value) in (int, float):
        options = dict.fromkeys([0, 1, int(value / 2), int(value), int(value) - 1, int(-value)])
        yield from (option for option in options if _complexity(option) < _complexity(value))


def _complexity(number: float) -> tuple[bool, float, bool]:
    return bool(number % 1), abs(number), number < 0
