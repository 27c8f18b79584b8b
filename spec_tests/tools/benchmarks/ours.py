"""refimpl's side of each task. It runs in a worker, on whichever commit's `refimpl` is first on the path.

So it uses only documented names.
"""

import json
import sys
from functools import lru_cache
from pathlib import Path

from sklearn.tree import DecisionTreeClassifier

import refimpl as ri
from spec_tests.tools.benchmarks.contenders import PAIRS
from spec_tests.tools.benchmarks.inputs import random_counts
from spec_tests.tools.benchmarks.timing import call, process, serve

LATER_OPERATIONS = ["*.weighted_*", "c45.boosting_errors", "c45.rules", "c45.predict", "id3.predict"]
LATER_OPERATIONS += ["cart.*predict", "*_tree.predict"]


def learner(name, **options):
    return getattr(ri, PAIRS[name].learner)(**options)


@lru_cache(maxsize=8)
def _fit(name, data):
    model = learner(name)
    return model, call(model.fit, *data.parsed())


def fit(name, data):
    return _fit(name, data)[1]


def predict(name, data):
    return call(_fit(name, data)[0].predict, data.parsed()[0][: PAIRS[name].most_decisions])


def predict_proba(name, data):
    return call(_fit(name, data)[0].predict_proba, data.parsed()[0][: PAIRS[name].most_posteriors])


def one_row_predict(name, data):
    return call(list, map(_fit(name, data)[0].predict, [[row] for row in data.parsed()[0][:500]]))


def cross_validation(name, data):
    return call(ri.cross_validate, learner(name), *data.parsed())


def leave_one_out(name, data):
    return call(ri.cross_validate, learner(name), *data.parsed(), folds="loo")


def fit_against_nltk(name, data):
    return call(learner(name).fit, *data.parsed())


def pruning_path(name, data):
    X, y = data.parsed()
    return call(lambda: ri.pruning_path(learner(name).fit(X, y)))


def chi_square_pruning(name, data):
    return call(learner(name, p_max=0.05).fit, *data.parsed())


def cost_pruning(name, data):
    return call(learner(name, leaf_cost=0.001).fit, *data.parsed())


def read_table(_, data):
    return call(ri.read_table, data.path)


def explain(name, data):
    model, row = _fit(name, data)[0], data.parsed()[0][0]
    return call(lambda: ri.explain(model, row).text())


def judge(_, data):
    X, y = data.parsed()
    return call(ri.judge, DecisionTreeClassifier(random_state=0).fit(X, y), X, y)


def entropy(_, data):
    return call(list, (float(ri.entropy(counts)) for counts in random_counts(data)))


def file_to_answer(name, data):
    return process("-m", "refimpl", "fit", PAIRS[name].command, data.path)


def explain_command(name, data):
    return process("-m", "refimpl", "explain", PAIRS[name].command, data.path)


def judge_command(name, data):
    tree = Path(data.path).with_suffix(".json")
    tree.write_text(json.dumps(ri.tree_json(learner(name).fit(ri.read_table(data.path)))))
    return process("-m", "refimpl", "judge", tree, data.path)


def check_command(*_):
    """On the cases of version 1 of the vectors, so that every commit has the same work."""
    kinds = [f"--kind={kind}" for kind in ("slide", "ordinary", "tie", "near-tie", "degenerate", "scale")]
    skips = [f"--skip={pattern}" for pattern in LATER_OPERATIONS if ri.__version__ != "0.1.0"]
    return process(
        "-m", "refimpl", "check", *kinds, *skips, "--", sys.executable, "-P", "-m", "refimpl", "serve"
    )


def costs(task, name, data):
    return [globals()[task](name, data)] if hasattr(ri, PAIRS[name].learner) else []


if __name__ == "__main__":
    serve(costs)
