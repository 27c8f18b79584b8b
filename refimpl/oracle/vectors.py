"""The frozen vectors: a file for each operation, a line for each case. See docs/vectors.md."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

from refimpl.oracle.cases import Case, Json

VERSION = 2
"""It rises whenever a released case changes or goes. New cases change only the hash."""

FOLDER = Path(__file__).with_name("frozen")
SCHEMA = "schema.json"


# In the package, {"3":item} in a list stands for the item three times, which keeps the large cases small.
_RUN = re.compile(r'\{"(\d+)":([^{}]*)\}')


def files() -> dict[str, str]:
    """The text of every file with its runs written out, the schema too, in the order of their names."""
    return {name: _written_out(_written_out(text)) for name, text in _packaged().items()}


def _written_out(text: str) -> str:
    """The innermost runs: first those of cells, and on a second pass those of rows."""
    return _RUN.sub(lambda run: f"{run[2]}," * (int(run[1]) - 1) + run[2], text)


@cache
def all_cases() -> tuple[Case, ...]:
    """Every case. The rows of a run are one list, which is far quicker than reading `files`."""
    documents = (json.loads(text) for name, text in _packaged().items() if name != SCHEMA)
    cases = tuple(Case(**case) for document in documents for case in document["cases"])
    for args in (case.args for case in cases if case.kind == "large"):
        args.update({name: _repeated(value) for name, value in args.items()})
    return cases


def _repeated(value: Json) -> Json:
    """An argument with its runs written out."""
    if not isinstance(value, list):
        return value
    items = []
    for part in value:
        if isinstance(part, dict):
            ((times, item),) = part.items()
            items += [_repeated(item)] * int(times)
        else:
            items.append(_repeated(part) if isinstance(part, list) else part)
    return items


def _packaged() -> dict[str, str]:
    names = sorted(path.name for path in FOLDER.glob("*.json"))
    return {name: (FOLDER / name).read_text(encoding="utf-8") for name in names}


@cache
def content_hash() -> str:
    """The SHA-256 of all the files, one after the other."""
    return hashlib.sha256("".join(files().values()).encode()).hexdigest()


def edition() -> str:
    """The words by which these vectors are cited."""
    return f"vectors {VERSION}, sha256 {content_hash()[:16]}"
