"""Known failures: the file in both versions, and the pinning of wrong answers."""

import math

import pytest

from refimpl import InvalidInput
from refimpl.oracle.grading import Status
from refimpl.oracle.known import KnownFailure, expecting, known_text, read_known, updated
from refimpl.oracle.protocol import Reply
from spec_tests.unit.oracle.helpers import answering

VERSION_1 = "refimpl known failures, version 1\nentropy/skew  # see #12, żółć\ngini/pure\n"
VERSION_2 = """\
refimpl known failures, version 2
entropy/empty  error
entropy/pure  broken  # see #12
entropy/skew  value [3.9e-16, "\\u0023", null]  # żółć
gini/pure  # any
"""
PINNED = {
    "entropy/empty": KnownFailure(Reply("error", None), ""),
    "entropy/pure": KnownFailure(Reply("broken", None), "see #12"),
    "entropy/skew": KnownFailure(Reply("value", [3.9e-16, "#", None]), "żółć"),
    "gini/pure": KnownFailure(None, "any"),
}


def read(tmp_path, content):
    (tmp_path / "known").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_known(tmp_path / "known")


@pytest.mark.parametrize(
    "text",
    [
        VERSION_1,
        "\ufeff" + VERSION_1.replace("\n", " \t\r\n\r\n"),
        VERSION_1.replace("\n", "\r"),
        "# ours\n\xa0gini/pure\nentropy/skew#see #12, żółć",
        VERSION_1.replace("refimpl known failures,", "Refimpl  Known Failures"),
    ],
)
def test_version_1_is_read_as_people_save_it(tmp_path, text):
    assert read(tmp_path, text) == {"gini/pure": (None, ""), "entropy/skew": (None, "see #12, żółć")}


def test_version_2_is_written_and_read(tmp_path):
    assert known_text(PINNED) == VERSION_2
    assert read(tmp_path, VERSION_2) == read(tmp_path, VERSION_2.replace("  error", "\tError")) == PINNED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("refimpl known failures, version 12\n[x]", " has version 12, but this refimpl reads 1 to 2"),
        ("\ngini/puer # x", ', line 2: no case has the id "gini/puer"; did you mean gini/pure?'),
        ("###\n???", ', line 2: no case has the id "???"'),
        ("gini/pure is odd", ', line 1: an id is followed by value, error, broken or #, not "is odd"'),
        ("gini/pure value [1,", ', line 1: the value "[1," is not JSON'),
        (VERSION_1.encode("utf-16"), " is not UTF-8 text; save it as UTF-8"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, content, message):
    with pytest.raises(InvalidInput) as refusal:
        read(tmp_path, content)
    assert str(refusal.value) == f"{tmp_path / 'known'}{message}"


def stump(threshold):
    return [{"attribute": "x0", "thresholds": [threshold], "children": [1, 2]}, *[{"prediction": 0}] * 2]


@pytest.mark.parametrize(
    ("name", "before", "now", "is_known"),
    [
        ("gini/pure", 0.25, 0.25 + 1e-11, True),
        ("gini/pure", 1, 1 + 1e-11, True),
        ("gini/pure", 0.25, 0.2500001, False),
        ("entropy/skew", 5.6e-16, 5.6e-13, False),
        ("gini/pure", math.nan, math.nan, True),
        ("gini/pure", 10**400, 10**400, True),
        ("gini/pure", 10**400, 1, False),
        ("gini/pure", 0.25, math.nan, False),
        ("gini/pure", 0.25, ValueError("no"), False),
        ("gini/pure", ValueError("no"), ValueError("never"), True),
        ("gini/pure", ValueError("no"), KeyError(), False),
        ("gini/pure", KeyError(), IndexError(), True),
        ("cart.tree/ten-points", stump(2.5), stump(2.5 + 1e-12), True),
        ("cart.tree/ten-points", stump(2.5), stump(3.5), False),
    ],
)
def test_a_known_failure_must_keep_its_wrong_answer(tmp_path, name, before, now, is_known):
    known = read(tmp_path, known_text(updated({}, [answering(name, before)])))
    result = expecting(known, answering(name, now))
    assert (result.status is Status.KNOWN) == is_known
    assert ("the known failure has changed; it was: " in result.problem) != is_known


def test_an_update_pins_answers_and_keeps_reasons_and_cases_that_were_not_run():
    steady = KnownFailure(Reply("value", 7.0), "steady")
    known = {
        name: KnownFailure(None, "ours")
        for name in ("gini/pure", "entropy/pure", "mean/offset", "mean/empty")
    }
    results = [
        answering("gini/pure", KeyError()),
        answering("entropy/pure", 0),
        answering("mean/offset", NotImplementedError()),
        answering("variance/offset", 30),
        answering("gini/uniform", 7 + 1e-12),
    ]
    assert updated(known | {"gini/uniform": steady}, results) == {
        "gini/pure": (("broken", None), "ours"),
        "mean/offset": (None, "ours"),
        "mean/empty": (None, "ours"),
        "variance/offset": (("value", 30), "the divisor n − 1"),
        "gini/uniform": steady,
    }
