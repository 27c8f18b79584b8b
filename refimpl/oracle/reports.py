"""A run as text for people, and as JSON and JUnit XML for programs."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from refimpl.data.wording import counted
from refimpl.oracle.cases import ANY_BUG, Case, Json, family, is_learner
from refimpl.oracle.conventions import Precision
from refimpl.oracle.grading import FAILING, Result, Status
from refimpl.oracle.operations import OPERATIONS
from refimpl.oracle.protocol import printable, quoted
from refimpl.oracle.runner import Run, grouped, suggestion
from refimpl.oracle.vectors import edition

JSON_VERSION = 1
_WIDTH = 10
_LONGEST_LIST = 40
_LONGEST_INPUT = 20_000


def failure_text(result: Result, *, in_full: bool = True) -> str:
    """The input, the two answers, and what is known of the fault. A large input is never shown in full."""
    case, reply = result.case, result.reply
    in_full = in_full and len(json.dumps(case.args)) <= _LONGEST_INPUT
    shown = json.dumps if in_full else quoted
    # Each argument is cut short by itself, so that long rows hide neither the query nor the options.
    written = _abridged if case.kind == "large" and not in_full else shown
    arguments = ", ".join(f'"{name}": {written(value)}' for name, value in case.args.items())
    fields = {"input": f"{{{arguments}}}", "from": result.source, "expected": _expected(case.expect, in_full)}
    if result.is_answered:
        fields["got"] = "the error " * (reply.kind == "error") + shown(reply.content)
    fields |= {"problem": result.problem, "cause": result.cause or ""}
    if not case.bug.startswith(ANY_BUG):
        fields["note"] = f"the case was written to catch {case.bug}; other bugs fail it too"
    indent = "\n" + " " * (_WIDTH + 2)
    lines = [f"  {name:{_WIDTH}}" + text.replace("\n", indent) for name, text in fields.items() if text]
    return "\n".join([f"{result.status.upper()} {case.id} ({case.level}, {case.kind})", *lines])


def _abridged(value: Json) -> str:
    """Nobody reads a large case from the screen. `refimpl vectors` and the JSON report have it whole."""
    text = json.dumps(value)
    return text if len(text) <= _LONGEST_LIST else f"{text[:_LONGEST_LIST]}... ({len(value)} in all)"


def _expected(expect: Json, in_full: bool) -> str:
    shown = json.dumps if in_full else quoted
    if "error" in expect:
        return "an error"
    if "tree" in expect:
        return f"any best tree, such as {shown(expect['tree'])}"
    if "one_of" in expect:
        return " or ".join(map(shown, expect["one_of"]))
    has_closed_form = isinstance(expect["exact"], str) and not expect["exact"].startswith("~")
    return shown(expect["value"]) + (f" = {expect['exact']}" if has_closed_form else "")


def text_report(run: Run, *, verbose: bool = False) -> str:
    """The failures, a summary by operation, any conventions to declare, and the verdict."""
    heading = [f"{run.greeting.name}, against {run.data or edition()}"]
    if run.greeting.conventions:
        heading.append(f"conventions: {json.dumps(run.greeting.conventions)}")
    tried = grouped(run.offered)
    parts = [
        "\n".join(heading),
        *(text for results in tried.values() for text in _failures(results, verbose)),
        "\n".join(_summary(tried, verbose)),
        "\n".join(_advice(run)),
        "\n".join([_totals(run), verdict(run)]),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _summary(by_op: Mapping[str, Sequence[Result]], verbose: bool) -> Iterator[str]:
    """A line for each operation that did not simply pass; for those wholly skipped, one for each reason."""
    width = max(map(len, by_op), default=0)
    skipped: dict[str, list[str]] = {}
    for op, results in by_op.items():
        statuses = {result.status for result in results}
        if statuses == {Status.SKIPPED}:
            skipped.setdefault(results[0].problem, []).append(op)
        elif verbose or statuses != {Status.PASSED}:
            yield f"{op:{width}}  {_tally(results)}"
    yield from (f"{', '.join(ops)} skipped: {reason}" for reason, ops in skipped.items())


def _failures(results: Sequence[Result], verbose: bool) -> Iterator[str]:
    """Unless verbose, failures with one signature are shown by the one with the shortest input."""
    failures = (result for result in results if result.status in FAILING)
    for group in grouped(failures, lambda result: result.case.id if verbose else result.signature).values():
        shortest = min(group, key=lambda result: len(json.dumps(result.case.args)))
        others = ", ".join(r.case.id.partition("/")[2] for r in group if r is not shortest)
        also = f"\n  {'also':{_WIDTH}}{printable(others)}" if others else ""
        yield failure_text(shortest, in_full=verbose) + also


def _tally(results: Iterable[Result]) -> str:
    counts = Counter(result.status for result in results)
    return ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])


def _advice(run: Run) -> Iterator[str]:
    if found := suggestion(run):
        failures = counted(run.counts[Status.FAILED], "failure")
        yield f"Conventions explain {found.explained} of {failures}. If they are meant, declare:"
        yield f'  "conventions": {json.dumps(found.conventions)}'


def _totals(run: Run) -> str:
    if run.handshake_error:
        return f"The handshake failed. {run.handshake_error}"
    if not (n := len(grouped(run.offered))):
        return "None of the chosen operations is among those that it offers."
    tried = counted(n, "operation") if run.data else f"{n} of {len(grouped(run.results))} operations"
    return f"{tried} offered: {_tally(run.offered)}"


def verdict(run: Run) -> str:
    """The last line of a report. It states whatever makes the check more lenient."""
    if not run.answered:
        return "DOES NOT CONFORM: no case was answered"
    if run.unanswered:
        return f"DOES NOT CONFORM: it offers {', '.join(run.unanswered)}, but answered no case of that"
    subject = f"on {run.data}" if run.data else f"at level {run.level}"
    but = ", but for the known failures" if run.ok and run.counts[Status.KNOWN] else ""
    return f"{'CONFORMS' if run.ok else 'DOES NOT CONFORM'} {subject}{''.join(_leniency(run))}{but}"


def _leniency(run: Run) -> Iterator[str]:
    ops = sorted({result.case.op for result in run.results if result.is_answered})
    precisions = {family(op): Precision.of(run.greeting.conventions, op) for op in ops}
    for precision in sorted(set(precisions.values()) - {Precision()}):
        users = [name for name in precisions if precisions[name] == precision]
        scope = "" if len(users) == len(precisions) else f" for {', '.join(users)}"
        yield f",{' in float32' * precision.float32} with tolerance {precision.tolerance:g}{scope}"


def operations_text(cases: Sequence[Case], *, verbose: bool = False) -> str:
    """Each operation with its arguments, learners before formulas; if verbose, with its cases too."""
    lines = []
    for op, group in groupby(sorted(cases, key=lambda case: not is_learner(case.op)), lambda case: case.op):
        _, summary, names, defaults, _ = OPERATIONS[op]
        arguments = (f"{name}={json.dumps(defaults[name])}" if name in defaults else name for name in names)
        lines += [f"{op}({', '.join(arguments)})", f"    {summary}"]
        lines += [f"    {case.id} ({case.level}, {case.kind}): {case.bug}" for case in group if verbose]
    return "".join(f"{line}\n" for line in lines)


def json_report(run: Run) -> str:
    report = {
        "format": "refimpl-check",
        "version": JSON_VERSION,
        "vectors": edition(),
        "implementation": run.greeting.name,
        "conventions": run.greeting.conventions,
        "level": run.level,
        "ok": run.ok,
        "conclusion": verdict(run),
        "conventions_to_declare": found.conventions if (found := suggestion(run)) else None,
        "handshake_error": run.handshake_error or None,
        "counts": {status: run.counts[status] for status in Status},
        "results": [_result_json(result) for result in run.results],
    }
    return json.dumps(report) + "\n"


def _result_json(result: Result) -> dict[str, Json]:
    case, reply = result.case, result.reply
    entry: dict[str, Json] = {"id": case.id, "verdict": result.status}
    if result.problem:
        entry["problem"] = result.problem
    if result.status not in (Status.PASSED, Status.SKIPPED):
        entry |= case._asdict()
        entry |= {"got": {reply.kind: reply.content}, "ulps": result.ulps, "cause": result.cause}
    if result.source:
        entry["from"] = result.source
    return entry


def junit_report(run: Run) -> str:
    """A suite for each offered operation. A missing answer is an error of its own, so that it shows red."""
    from xml.etree.ElementTree import Element, SubElement, indent, tostring  # other reports need no XML

    root = Element("testsuites", name=run.greeting.name)
    conventions = json.dumps(run.greeting.conventions)
    properties = {"vectors": edition(), "conventions": conventions, "verdict": verdict(run)}

    def add_suite(name: str) -> Element:
        suite = SubElement(root, "testsuite", name=name)
        listed = SubElement(suite, "properties")
        listed.extend(Element("property", name=key, value=value) for key, value in properties.items())
        return suite

    for op, results in grouped(run.offered).items():
        suite = add_suite(op)
        for result in results:
            test = SubElement(suite, "testcase", classname=op, name=result.case.id)
            if tag := _JUNIT_TAGS.get(result.status):
                details = SubElement(test, tag, message=f"{result.status}: {result.problem}")
                details.text = failure_text(result) if result.status in FAILING else None
    if not run.answered or run.unanswered:
        test = SubElement(add_suite("run"), "testcase", classname="run", name="answers")
        SubElement(test, "error", message=run.handshake_error or verdict(run))
    for element in (root, *root):
        totals = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        element.attrib |= {name: str(len(list(element.iter(tag)))) for name, tag in totals.items()}
    indent(root)
    xml: bytes = tostring(root, encoding="us-ascii", xml_declaration=True)
    return xml.decode() + "\n"


_JUNIT_TAGS = {
    Status.FAILED: "failure",
    Status.UNEXPECTED_PASS: "failure",
    Status.BROKEN: "error",
    Status.KNOWN: "skipped",
    Status.SKIPPED: "skipped",
}
