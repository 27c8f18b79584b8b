"""The frozen files: what they hold, that they can be made again, and that a second computation agrees."""

import json
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from pathlib import Path

import jsonschema
import pytest

import refimpl
import refimpl as ri
from refimpl.formulas.catalogue import FORMULAS
from refimpl.oracle import vectors
from refimpl.oracle.cases import KINDS, LEVELS, Case
from refimpl.oracle.conventions import Precision
from refimpl.oracle.grading import tree_fault
from refimpl.oracle.known import read_known
from refimpl.oracle.operations import OPERATIONS
from spec_tests.independent.numbers import double, mp, q, real
from spec_tests.tools.authoring.freezing import DRAFTS, file_text, independent_answer

ROOT = Path(__file__).parents[3]
CASES = {case.id: case for case in vectors.all_cases()}
FILES = vectors.files()
ADVICE = "if the change is meant, run `python -m spec_tests.tools.authoring`"


def cases_of(op):
    return [case for case in CASES.values() if case.op == op]


@pytest.mark.parametrize("op", OPERATIONS)
def test_making_the_file_again_changes_nothing(op):
    assert file_text(op).splitlines() == (vectors.FOLDER / f"{op}.json").read_text("utf-8").splitlines(), (
        ADVICE
    )


def test_there_is_a_file_for_each_operation_and_no_other():
    assert sorted(FILES) == sorted([*(f"{op}.json" for op in OPERATIONS), "schema.json"])


def test_there_are_over_a_thousand_cases_with_different_ids():
    assert len(CASES) == len(vectors.all_cases()) > 1000
    assert {case.kind for case in CASES.values()} == set(KINDS)
    assert {case.level for case in CASES.values()} == set(LEVELS)
    assert min(Counter(case.op for case in CASES.values() if case.level == "core").values()) >= 4


def test_every_formula_and_learner_has_cases():
    learners = {
        "NaiveBayes": "mixed_nb",
        "MultinomialNB": "multinomial_nb",
        "QDA": "qda",
        "LDA": "lda",
        "NearestMean": "nearest_mean",
        "KernelBayes": "kernel_bayes",
        "ZeroR": "zero_r",
        "OneR": "one_r",
        "DecisionTree": "decision_tree",
        "ID3": "id3",
        "C45": "c45",
        "BoostedC45": "c45.boosting_errors",
        "C45Rules": "c45.rules",
        "CART": "cart",
        "RegressionTree": "regression_tree",
        "CHAID": "chaid",
        "OptimalTree": "optimal_tree",
    }
    public = [getattr(ri, name) for name in ri.__all__]
    assert {item.__name__ for item in public if hasattr(item, "fit")} == set(learners)
    names = {name for case in CASES.values() for name in (case.op, case.op.partition(".")[0])}
    assert names >= {*FORMULAS, *learners.values()}


def test_every_file_fits_the_schema():
    schema = json.loads(FILES["schema.json"])
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for op in OPERATIONS:
        validator.validate(json.loads((vectors.FOLDER / f"{op}.json").read_bytes()))


@pytest.mark.parametrize(
    "change",
    [
        {"level": "easy"},
        {"id": "gini"},
        {"expect": {}},
        {"expect": {"value": 1}},
        {"tolerance": {"rel": 0}},
        {"x": 1},
    ],
)
def test_the_schema_refuses_a_malformed_case(change):
    document = json.loads(FILES["gini.json"])
    document["cases"] = [document["cases"][0] | change]
    assert not jsonschema.Draft202012Validator(json.loads(FILES["schema.json"])).is_valid(document)


def test_stored_files_of_version_1_still_open_and_their_ids_stand():
    document = json.loads(Path(__file__).with_name("vectors-version-1.json").read_text())
    jsonschema.validate(document, json.loads(FILES["schema.json"]))
    stored = [Case(**case) for case in document["cases"]]
    assert [case.id for case in stored if case != CASES[case.id]] == ["gaussian_nb.predict/off-a-constant"]
    path = Path(__file__).with_name("known-failures-version-1.txt")
    assert len(read_known(path)) == sum(
        "/" in line.partition("#")[0] for line in path.read_text().splitlines()
    )


def test_refusals_are_those_that_were_written_down():
    refused = {name: case.expect["error"] for name, case in CASES.items() if "error" in case.expect}
    assert refused == {draft.id: draft.error for draft in DRAFTS if draft.error}


def test_input_is_exact_in_binary_unless_the_case_is_about_that():
    assert {case.kind for case in CASES.values() if case.decimal} <= {
        "slide",
        "scale",
        "tie",
        "near-tie",
        "degenerate",
    }
    assert CASES["histogram_bin/edge-three-tenths"].decimal and not CASES["histogram_bin/edge-7"].decimal


def number_in(text):
    """The value of a fraction, a sum of logarithms or a decimal; and the relative error that it may have."""
    if text.startswith("~"):
        return mp.mpf(text[1:]), 5e-30
    terms = re.findall(r"(-?)([\d/]*)\*?(?:(log2|ln)\((\d+)\))?\+?", text.replace(" ", ""))
    logs = {"log2": lambda n: mp.log(int(n), 2), "ln": lambda n: mp.log(int(n)), "": lambda n: 1}
    return sum(
        real(sign + (size or "1")) * logs[log](n) for sign, size, log, n in terms if size or log
    ), 1e-45


def assert_same(value, exact, truth, place):
    if isinstance(value, list):
        for parts in zip(value, exact, truth, strict=True):
            assert_same(*parts, place)
    elif not isinstance(exact, str):
        assert value == exact == truth, place
    elif exact == "0" and not isinstance(truth, Fraction):  # 150 digits that cancel
        assert value == 0 and abs(truth) < 1e-40, place
    else:
        stated, error = number_in(exact)
        assert abs(stated - real(truth)) <= error * abs(stated) and value == double(q(truth)), place


def exactly(nodes):
    """Thresholds and means as Fractions, however they were spelt."""
    return [{key: v if key == "attribute" else q(v) for key, v in node.items()} for node in nodes]


@pytest.mark.parametrize("large", [False, pytest.param(True, marks=pytest.mark.deep)])
@pytest.mark.parametrize("op", OPERATIONS)
def test_an_independent_computation_gives_every_answer(op, large):
    for case in (
        case for case in cases_of(op) if "error" not in case.expect and (case.kind == "large") == large
    ):
        truth = independent_answer(op, case.args)
        if "tree" in case.expect:
            assert exactly(case.expect["tree"]) == exactly(truth), case.id
        elif "one_of" in case.expect:
            assert case.expect["one_of"] == [x if isinstance(x, int | None) else double(x) for x in truth], (
                case.id
            )
        else:
            assert_same(case.expect["value"], case.expect["exact"], truth, case.id)


@pytest.mark.parametrize("large", [False, pytest.param(True, marks=pytest.mark.deep)])
def test_the_judge_accepts_every_frozen_tree(large):
    """A reply that is the frozen tree itself passes without being judged."""
    cases = [case for case in CASES.values() if "tree" in case.expect and (case.kind == "large") == large]
    assert cases and not [case.id for case in cases if tree_fault(case, case.expect["tree"], Precision())]


def test_the_independent_computation_imports_nothing_of_refimpl():
    script = (
        "import sys, spec_tests.independent.operations; print([m for m in sys.modules if 'refimpl' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "[]\n"


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("information_gain/zero-gain", 0),
        ("information_gain/zero-gain-3", 0),
        ("compare_splits/unlike-tables", 0),
        ("compare_splits/unlike-tables-ratio", 0),
        ("compare_splits/gini-tie", 0),
        ("compare_splits/near-tie", -1),
        ("information_gain/huge-counts", 0.188721875540867136),
        ("entropy/skew", 5.7915472653974122749e-16),
        ("midpoint/past-single", 33554433 / 2),
        ("midpoint/small-units", 2.55e-8),
        ("regression_tree.impurity/cancellation", 1 / 4),
        ("variance/numacc4", 10 / 1001),
        ("cart.pruning_path/useless-split", [0]),
        ("cart.printed_leaves/deep", 1500),
        ("multinomial_nb.posterior/exact-tie", [1 / 2, 1 / 2]),
        ("multinomial_nb.posterior/no-smoothing", [2 / 3, 1 / 3]),
        ("categorical_nb.posterior/unseen-value", [2 / 3, 1 / 3]),
        ("categorical_nb.posterior/declared-value", [8 / 13, 5 / 13]),
        ("gaussian_nb.posterior/constant-attribute", [double(1 / (1 + mp.exp(d))) for d in (-4.5, 4.5)]),
        ("gaussian_nb.posterior/all-constant", [1 / 3, 2 / 3]),
        ("gaussian_nb.posterior/variance-floor", [1, 3.857499695927835566e-22]),
        ("qda.posterior/small-units", [double(1 / (1 + (mp.exp(21 / 16) / 2) ** s)) for s in (1, -1)]),
        ("log_kernel_density/tail", -1202.1120857137646181),
        ("histogram_bin/edge-7", 25),
        ("histogram_bin/edge-three-tenths", 3),
        ("chaid.root/tiny-p", [1, [[0], [1]]]),
        ("chi_square/yates", 6),
        ("chi_square_p/yates", 0.014305878435429639526),
        ("chaid.root/bonferroni", None),
        ("gaussian_nb.leave_one_out/iris-petals", 144),
    ],
)
def test_the_hard_cases_have_their_known_answers(name, published):
    assert CASES[name].expect["value"] == published


def test_the_hash_is_that_of_the_files_and_is_cited():
    digest = sha256("".join(FILES[name] for name in sorted(FILES)).encode()).hexdigest()
    assert vectors.edition() == f"vectors 2, sha256 {digest[:16]}"
    citation = (ROOT / "CITATION.cff").read_text()
    assert f'"{vectors.edition()}"' in citation, ADVICE
    assert f'version: "{refimpl.__version__}"' in citation
