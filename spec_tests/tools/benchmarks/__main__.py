"""`make bench`: times every case beside its peer and, if asked, beside an earlier commit.

The full tables go to build/benchmarks.md, and the cases that fall short are printed.
"""

import argparse
import compileall
import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from itertools import groupby
from pathlib import Path
from statistics import median

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")  # before NumPy loads

from tabulate import tabulate

from spec_tests.tools.benchmarks.contenders import PAIRS
from spec_tests.tools.benchmarks.inputs import FOLDER, make_input
from spec_tests.tools.benchmarks.plan import OWN_INPUTS, SMALL, cases
from spec_tests.tools.benchmarks.timing import Cost

ROOT = Path(__file__).parents[3]
MOST_SEEDS, SEEDS_IF_SLOWER, SECONDS_A_CASE = 5, 9, 0.3
GOAL, MOST_SLOWDOWN = 2, 4 / 3
PEER, READY, EARLIER = "peer ÷ ours", "on ready arrays", "earlier ÷ ours"


@contextmanager
def worker(side, folder):
    """A function that runs a task of `ours` or `peers` in a new process, on that folder's `refimpl`."""
    compileall.compile_dir(folder / "refimpl", quiet=1)  # as an installed package would be
    command = [sys.executable, "-P", "-m", f"{__package__}.{side}"]
    environment = os.environ | {"PYTHONPATH": f"{folder}{os.pathsep}{ROOT}"}
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)

    def run(*request):
        print(json.dumps(request), file=process.stdin, flush=True)
        return [Cost(*cost) for cost in json.loads(process.stdout.readline())]

    with process:
        yield run


def checked_out(commit):
    archive = subprocess.run(
        ["git", "archive", commit, "refimpl"], cwd=ROOT, stdout=subprocess.PIPE, check=True
    )
    subprocess.run(["tar", "-x"], cwd=FOLDER.name, input=archive.stdout, check=True)
    return Path(FOLDER.name)


def measure(case, sides, warm):
    """The costs of each column, for as many seeds as there is time; more, while it looks like a slowdown."""
    if (case.task, case.name) not in warm and not case.task.endswith(("answer", "command")):
        warm.add((case.task, case.name))
        for side in sides.values():  # imports
            side(case.task, case.name, make_input(PAIRS[case.name].kind, SMALL, SEEDS_IF_SLOWER))
    costs, start = {}, time.monotonic()
    for seed in range(SEEDS_IF_SLOWER):
        has_time = seed == 0 or (seed < MOST_SEEDS and time.monotonic() - start < SECONDS_A_CASE)
        if not has_time and not (EARLIER in costs and ratio(costs, EARLIER) * MOST_SLOWDOWN < 1):
            break
        data = make_input(case.shape, case.n_rows, seed)
        for columns, side in sides.items():
            if has_time or PEER not in columns:
                for column, cost in zip(columns, side(case.task, case.name, data), strict=False):
                    costs.setdefault(column, []).append(cost)
    return costs


def ratio(costs, column):
    return median(b.seconds / a.seconds for a, b in zip(costs["ours"], costs[column], strict=False))


def row(case, costs):
    ours = costs["ours"]
    found = {"task": case.task}
    if case.task not in OWN_INPUTS:
        found |= {"learner": case.name, "input": case.shape, "rows": case.n_rows}
    found |= {"seeds": len(ours), "ms": 1000 * median(cost.seconds for cost in ours)}
    found |= {column: ratio(costs, column) for column in (PEER, READY, EARLIER) if column in costs}
    for column, (cost, *_) in ("MiB", ours), ("peer's MiB", costs.get(PEER, [Cost(0)])):
        found |= {column: cost.bytes >> 20} if cost.bytes else {}
    return found


def figure(cell):
    if isinstance(cell, str):
        return cell
    return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}" if cell >= 1 else f"{cell:.2g}"


def section(title, rows):
    cells = [{column: figure(cell) for column, cell in found.items()} for found in rows]
    return f"## {title}\n\n{tabulate(cells, 'keys', 'github', disable_numparse=True) or 'None.'}\n\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pattern", nargs="?", default="", help="chooses cases by 'task/learner/input/rows'")
    parser.add_argument("--against", metavar="COMMIT", help="also time this commit's refimpl")
    arguments = parser.parse_args()
    programs = {("ours",): ("ours", ROOT), (PEER, READY): ("peers", ROOT)}
    if arguments.against:
        programs[EARLIER,] = "ours", checked_out(arguments.against)
    rows, chosen = {}, [case for case in cases() if re.search(arguments.pattern, "/".join(map(str, case)))]
    # Each learner gets new processes. After many others, a short case can take three times as long.
    for _, own_cases in groupby(chosen, key=lambda case: case.name):
        with ExitStack() as stack:
            sides = {columns: stack.enter_context(worker(*own)) for columns, own in programs.items()}
            warm = set()
            for case in own_cases:
                rows[case] = row(case, measure(case, sides, warm))
                print(*map(figure, rows[case].values()), sep=" | ", file=sys.stderr)

    behind = [found for case, found in rows.items() if case.has_goal and found.get(PEER, GOAL) < GOAL]
    summary = section("Short of twice the peer", sorted(behind, key=lambda found: found[PEER]))
    if arguments.against:
        slower = [found for found in rows.values() if found.get(EARLIER, 1) * MOST_SLOWDOWN < 1]
        slower.sort(key=lambda found: found[EARLIER])
        summary += section(f"Over a third slower than {arguments.against}", slower)
    tasks = dict.fromkeys(case.task for case in rows)
    tables = [section(task, [found for found in rows.values() if found["task"] == task]) for task in tasks]
    (ROOT / "build").mkdir(exist_ok=True)
    (ROOT / "build" / "benchmarks.md").write_text("".join([summary, *tables]), encoding="utf-8")
    print(summary)


main()
