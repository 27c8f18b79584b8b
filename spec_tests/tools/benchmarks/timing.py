"""CPU time and peak memory, of a call or of a whole process."""

import gc
import json
import subprocess
import sys
import time
from typing import NamedTuple

from spec_tests.tools.benchmarks.inputs import Input

# A child inherits its parent's peak memory, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


class Cost(NamedTuple):
    seconds: float
    bytes: int | None = None


def call(function, *arguments, **options):
    gc.collect()
    start = time.process_time()
    function(*arguments, **options)
    return Cost(time.process_time() - start)


def process(*words):
    """Python, run with these words."""
    command = [sys.executable, "-S", "-c", _LAUNCHER, sys.executable, "-P", *map(str, words)]
    seconds, peak = subprocess.run(command, check=True, capture_output=True).stdout.split()
    return Cost(float(seconds), int(peak))


def serve(costs):
    """Be a worker: read a request from each line, and answer with its `costs`."""
    gc.freeze()  # so that no collection walks the imported libraries
    for line in sys.stdin:
        task, name, data = json.loads(line)
        print(json.dumps(costs(task, name, Input(*data))), flush=True)
