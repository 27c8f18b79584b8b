"""The text of every vector file, made anew."""

import json
from fractions import Fraction
from itertools import chain, groupby

from refimpl.oracle import vectors
from refimpl.oracle.cases import Case
from refimpl.oracle.fuzzing.ordinary import seeded_case
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.operations.trees import TREES
from refimpl.oracle.reference import expectation
from spec_tests.independent.numbers import double, mp
from spec_tests.independent.operations import PRECISE, Plain
from spec_tests.tools.authoring import bayes, formulas, large, refusals, slides, trees, weights

DRAWS, DRAWS_OF_A_TREE = 7, 12
DRAFTS = list(
    chain(
        *slides.CASES,
        *formulas.CASES,
        *bayes.CASES,
        *trees.CASES,
        *refusals.CASES,
        *large.CASES,
        *weights.CASES,
    )
)


def is_binary(value):
    if isinstance(value, list):
        return all(map(is_binary, value))
    if isinstance(value, dict):
        return is_binary(list(value.values()))
    return not isinstance(value, int | float) or Fraction(repr(value * 1)) == Fraction(float(value))


def independent_answer(op, args):
    defaults = OPERATIONS[op].defaults
    required = [value for name, value in args.items() if name not in defaults]
    return Plain(PRECISE).function(op)(*required, **{name: args[name] for name in args if name in defaults})


def spelt(value, number):
    """An independent answer as JSON, with `number` applied to what is not a whole count or a label."""
    if isinstance(value, dict):
        return {key: spelt(part, number) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [spelt(part, number) for part in value]
    return number(value) if isinstance(value, Fraction | mp.mpf) else value


def exact_text(number):
    if isinstance(number, Fraction):
        return str(number)
    return "~" + mp.nstr(number, 30, strip_zeros=False, min_fixed=0, max_fixed=0, show_zero_exponent=True)


def double_or_fraction(number):
    """As tree JSON spells a number: exactly."""
    return double(number) if Fraction(repr(double(number))) == number else str(number)


def large_expectation(draft):
    """The independent implementation's answer. That takes seconds, so a frozen one is used again."""
    op = draft.id.partition("/")[0]
    if frozen := [case for case in vectors.all_cases() if case.id == draft.id and case.args == draft.args]:
        return frozen[0].expect
    answer = independent_answer(op, draft.args)
    if op.endswith("tree"):
        return {"tree": spelt(answer, double_or_fraction)}
    if op.endswith(("predict", "least_risk")):
        return {"one_of": spelt(answer, double)}
    return {"value": spelt(answer, double), "exact": spelt(answer, exact_text)}


def cases_of(op):
    def expect(draft):
        return large_expectation(draft) if draft.kind == "large" else expectation(op, draft.args)

    drafts = [draft for draft in DRAFTS if draft.id.startswith(f"{op}/")]
    written = [Case(*draft[:5], expect(draft), draft.tolerance) for draft in drafts]
    drawn = {}
    for number in range(1, 1 + (DRAWS_OF_A_TREE if op.endswith("tree") or op in TREES else DRAWS)):
        case = seeded_case(f"{op}/random-{number}")
        drawn.setdefault(json.dumps(case.args), case)
    return [*written, *drawn.values()]


def in_runs(value, depth=2):
    """A list with its runs of equal items written once, as vectors.py reads them."""
    if not isinstance(value, list) or not depth:
        return value
    items = []
    for item, run in groupby(value):
        times, item = len(list(run)), in_runs(item, depth - 1)
        items += [{times: item}] if times * (len(str(item)) + 1) > 12 and times > 1 else [item] * times
    return items


def line(case):
    if case.kind == "large":
        case = case._replace(args={name: in_runs(value) for name, value in case.args.items()})
    fields = case._asdict() | {"decimal": True}
    if is_binary(case.args):
        del fields["decimal"]
    return json.dumps(fields, separators=(",", ":"), allow_nan=False)


def file_text(op):
    head = {
        "format": "refimpl-vectors",
        "version": vectors.VERSION,
        "op": op,
        "summary": OPERATIONS[op].summary,
    }
    lines = ",\n".join(map(line, cases_of(op)))
    return f'{json.dumps(head, separators=(",", ":"))[:-1]},"cases":[\n{lines}\n]}}\n'


def fresh_files():
    return ((f"{op}.json", file_text(op)) for op in OPERATIONS)
