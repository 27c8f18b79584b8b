"""BoostedC45 beside Weka's AdaBoostM1 over J48: every line of every tree, every vote, every prediction.

J48 has two habits that C45 lacks. With those allowed for, no difference is left.
"""

import re
import subprocess
from collections import defaultdict
from itertools import chain
from math import inf

import pytest

import refimpl as ri
from refimpl.screening.trees.c45 import ScreenedC45Search
from refimpl.trees.c45 import C45Search
from spec_tests.peers.test_weka import EXAMPLES, NAMES, WEKA, branches, printed_branches

pytestmark = pytest.mark.skipif(not EXAMPLES.exists(), reason="needs Weka: apt-get install weka")


def count_rows_not_weights(monkeypatch):
    """J48 cuts a number only among twice as many rows as one side must weigh, however heavy they are."""
    cuts = ScreenedC45Search.cuts

    def fewer_cuts(self, rows, attribute, order, whole):
        is_enough = len(order) * rows.scale >= 2 * self.least_side(rows, whole)
        return cuts(self, rows, attribute, order, whole) if is_enough else []

    monkeypatch.setattr(ScreenedC45Search, "cuts", fewer_cuts)


def blurred_thresholds(monkeypatch):
    """J48 moves a threshold to the greatest training value up to the midpoint, comparing to within 1e-6.

    The result fills up with what it would print, by attribute and exact threshold.
    """
    split, printed = C45Search.split, defaultdict(set)

    def noted_split(self, test):
        exact = split(self, test)
        if test.between:
            column, best = self.root.numeric(test.attribute), -inf
            middle = sum(map(float, test.between)) / 2
            for value in column.floats:
                if value is not None and value - best > 1e-6 and value - middle < 1e-6:
                    best = value
            printed[column.name, float(exact.thresholds[0])].add(best)
        return exact

    monkeypatch.setattr(C45Search, "split", noted_split)
    return printed


def n_trials(name):
    """The sixth tree of vote is past the limit on exact shares."""
    return 5 if name == "vote" else 10


def adaboost(name, *options):
    command = ["java", "-cp", WEKA, "weka.classifiers.meta.AdaBoostM1", "-t", EXAMPLES / f"{name}.arff"]
    base = ["-I", str(n_trials(name)), "-W", "weka.classifiers.trees.J48"]
    return subprocess.run([*command, *options, *base], capture_output=True, text=True, check=True).stdout


def boosted(name):
    table = ri.read_table(EXAMPLES / f"{name}.arff")
    return ri.BoostedC45(n_trials(name), min_gap="0.00001").fit(table), table


def same_trees(model, output, blurred):
    printed = [list(printed_branches(text, blurred={})) for text in output.split("J48 pruned tree")[1:]]
    trees = [list(branches(trial.model.tree_)) for trial in model.voters_ or model.trials_]
    return list(map(len, trees)) == list(map(len, printed)) and all(
        theirs in [(*ours[:3], value, *ours[4:]) for value in blurred.get((ours[1], ours[3]), [ours[3]])]
        for ours, theirs in zip(chain(*trees), chain(*printed), strict=True)
    )


@pytest.mark.parametrize("name", NAMES)
def test_the_same_trees_votes_and_predictions(name, monkeypatch):
    output = adaboost(name, "-no-cv")
    blurred = blurred_thresholds(monkeypatch) if name == "segment-challenge" else {}
    if name in ("credit-g", "diabetes", "glass", "segment-challenge"):
        assert not same_trees(boosted(name)[0], output, blurred)
        count_rows_not_weights(monkeypatch)
    model, table = boosted(name)
    assert same_trees(model, output, blurred)
    votes = list(map(float, re.findall(r"^Weight: (.*)", output, re.MULTILINE)))
    assert [float(trial.vote) for trial in model.voters_] == pytest.approx(votes, abs=0.00501)

    output = adaboost(name, "-T", EXAMPLES / f"{name}.arff", "-p", "0", "-distribution")
    rows = re.findall(r"^ +\d+ +\d+:.*? (\d+):.* ([\d.,*]+) *$", output, re.MULTILINE)
    assert [model.classes_[int(number) - 1] for number, _ in rows] == model.predict(table)
    for (_, printed), ours in zip(rows, model.predict_proba(table), strict=True):
        assert ours == pytest.approx([float(p.lstrip("*")) for p in printed.split(",")], abs=0.000501)
