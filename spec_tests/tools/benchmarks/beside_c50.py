"""How many rows C4.5, its rules and its boosting get right, beside Weka's boosting and C5.0.

Usage: python -m spec_tests.tools.benchmarks.beside_c50 RSCRIPT, for an Rscript that has the package C50.
"""

import csv
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import refimpl as ri
from refimpl.data import Nominal, Table
from refimpl.data.folds import hold_out

WEKA, EXAMPLES = "/usr/share/java/weka.jar", Path("/usr/share/doc/weka/examples")
NAMES = """iris glass diabetes ionosphere vote soybean credit-g breast-cancer labor
segment-challenge""".split()  # noqa: SIM905
FOLDS = 5
VOTE_TRIALS = 6
"""The most that every fold of vote takes within the limit on exact shares."""


def folds(name: str) -> Iterator[tuple[Table, Table]]:
    """Row i is held out in fold i mod 5."""
    table = ri.read_table(EXAMPLES / f"{name}.arff")
    return (hold_out(table, range(fold, len(table), FOLDS)) for fold in range(FOLDS))


def by_refimpl(learner: Any, name: str) -> int:
    return sum(ri.evaluate(learner.fit(training), held).correct for training, held in folds(name))


def by_weka(name: str, folder: Path) -> int:
    header, body = re.split(r"(?im)^@data", (EXAMPLES / f"{name}.arff").read_text(encoding="utf-8"))
    lines, right = [line for line in body.splitlines() if line.strip() and line[0] != "%"], 0
    for fold in range(FOLDS):
        for file, is_held in ("train.arff", False), ("test.arff", True):
            chosen = [line for i, line in enumerate(lines) if (i % FOLDS == fold) == is_held]
            (folder / file).write_text("\n".join([header + "@data", *chosen]), encoding="utf-8")
        files = ["-t", str(folder / "train.arff"), "-T", str(folder / "test.arff")]
        command = ["java", "-cp", WEKA, "weka.classifiers.meta.AdaBoostM1", *files]
        output = subprocess.check_output([*command, "-W", "weka.classifiers.trees.J48"], text=True)
        right += int(re.findall(r"Correctly Classified Instances +(\d+)", output)[-1])
    return right


def by_c50(name: str, folder: Path, rscript: str) -> list[int]:
    """Labels and names are replaced by plain ones, since C5.0 gives punctuation a meaning."""
    table = ri.read_table(EXAMPLES / f"{name}.arff")
    columns = [
        [f"v{code:02}" if code < len(c.values) else None for code in c.codes]
        if isinstance(c, Nominal)
        else c.floats
        for c in table.columns
    ]
    with (folder / "rows.csv").open("w", encoding="utf-8", newline="") as file:
        names = [*(f"x{j}" for j in range(len(table.attributes))), "y"]
        csv.writer(file).writerows([names, *zip(*columns, strict=True)])
    script = Path(__file__).with_name("fit_c50.R")
    return list(map(int, subprocess.check_output([rscript, script, folder / "rows.csv"]).split()))


def main(rscript: str) -> None:
    print("data, C45, C45Rules, BoostedC45, Weka boosted, C5.0 tree, C5.0 rules, C5.0 boosted")
    table = []
    with TemporaryDirectory() as folder:
        for name in NAMES:
            learners = ri.C45(), ri.C45Rules(), ri.BoostedC45(VOTE_TRIALS if name == "vote" else 10)
            ours = [by_refimpl(learner, name) for learner in learners]
            table.append([*ours, by_weka(name, Path(folder)), *by_c50(name, Path(folder), rscript)])
            print(name, *table[-1], sep=", ", flush=True)
    print("all", *map(sum, zip(*table, strict=True)), sep=", ")


if __name__ == "__main__":
    main(*sys.argv[1:])
