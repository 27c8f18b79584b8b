import sys
from pathlib import Path

from refimpl.oracle.adapter import Functions
from refimpl.oracle.known import KnownFailure, expecting
from refimpl.oracle.runner import attempt
from refimpl.oracle.vectors import all_cases

CASES = {case.id: case for case in all_cases()}
ROOT = Path(__file__).parents[3]
SERVE = [sys.executable, "-m", "refimpl", "serve"]


def fake(*words):
    """The command of fake_adapter.py. Without site-packages it starts in a moment."""
    return [sys.executable, "-I", "-S", str(Path(__file__).with_name("fake_adapter.py")), *words]


def listed(result, names):
    """The result, if those cases are known failures that may fail in any way."""
    return expecting(dict.fromkeys(names, KnownFailure(None, "")), result)


def answering(name, value, conventions=None):
    """The result of a case, when the reply is this value or exception."""

    def function(*args, **options):
        if isinstance(value, Exception):
            raise value
        return value

    return attempt(CASES[name], Functions({CASES[name].op: function}, conventions))
