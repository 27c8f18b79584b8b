"""A tree printed with a line for each branch. Names are not quoted, so the data tells where they end."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from refimpl.data import UNSEEN, Attribute, Numeric, Table
from refimpl.data.cells import is_number
from refimpl.data.sheet import find_name
from refimpl.data.table import attribute_of
from refimpl.data.wording import listing, quoted
from refimpl.errors import InvalidInput
from refimpl.exact import ZERO, Rational, rational
from refimpl.oracle.judging.rules import C45
from refimpl.oracle.judging.submission import Claim, Submission, rows_as_given
from refimpl.trees.candidates import REGRESSION
from refimpl.trees.rows import Rows
from refimpl.trees.tree import Node, NominalSplit, NumericSplit, Split, Tree, unfold

_OPERATOR = re.compile(r"(?= (<=|<|>=|>|=|in(?= \{)|is(?= missing| known)) )")
_LONE_LEAF = re.compile(r"(all rows)?: ")
_WEKA_COUNTS = re.compile(r"(.*) \((\d+\.\d+(?:E\d+)?)(?:/(\d+\.\d+(?:E\d+)?))?\)")
_OWN_COUNTS = re.compile(r"(.*) \((\d[\d.e+-]*) rows?(?:, (\d[\d.e+-]*) wrong)?\)")
_OR_MISSING = " or missing"

_HEADING = re.compile(r"J48 (un)?pruned tree|Id3")
_OTHER_LEARNER = re.compile(r"(J48graft|REPTree|RandomTree|CART Decision Tree|Decision Stump|M5|LMT|PART)\b")
_OPTIONS = re.compile(r"Options:(.*)|Scheme: *weka\.classifiers\.\S*(.*)")
_END = re.compile(r"Number of Leaves\s*:|Time taken to \w+ model|=== ")
_FIT_NOTE = re.compile(r"Read [\d,]+ rows?, .* and the target |note: ")
_INDENT = re.compile(r"[|\s]*")

_REFUSED = {
    "-B": "binary splits of nominal attributes",
    "-R": "reduced-error pruning, which holds rows back",
    "-J": "no MDL correction",
}
_SWITCHES = {"-S": "subtree_raising", "-O": "collapse"}
_VALUES = {"-M": "min_samples_leaf", "-C": "confidence"}
_HARMLESS = {"-U", "-A", "-L", "-Q", "-doNotMakeSplitPointActualValue", "-batch-size", "-num-decimal-places"}

_ID3 = {"criterion": "entropy", "binary": False, "stop_at_zero_gain": True, "tolerance": Rational(1, 10**6)}
_J48 = {
    "criterion": C45,
    "tolerance": Rational(1, 10**6),
    "min_gap": Rational(1, 10**5),
    "first_of_ties": True,
}
"""Weka takes scores within 1e-6 for equal, and J48 does not cut between values within 1e-5."""

WEKA_COUNT_ROUNDING = Rational(5, 10**3)
WEKA_THRESHOLD_ROUNDING = Rational(5, 10**7)


def from_text(text: str, X: Any, y: Any, stated: Mapping[str, Any]) -> Submission:
    """A node is named by the line of the branch that leads to it."""
    lines, printed_rules, by_weka = _read_printout(text)
    rules = printed_rules | dict(stated)
    table = rows_as_given(X, y, rules)
    reader, claims = _Reader(table, by_weka), []

    def expand(branch: _Branch) -> tuple[Node, Iterable[_Branch]]:
        claims.append(branch.claim)
        return Node((), None if branch.is_leaf else reader.split(branch)), branch.below

    nodes = unfold(reader.root(lines), expand)
    are_whole = table.row_weights.scale == 1  # and so only C4.5 can have made a fraction of a row
    fractional = (are_whole or by_weka) and any(claim.size is not None and claim.size % 1 for claim in claims)
    tree = Tree(nodes, table.schema, reader.classes.values, reader.classes.name, fractional)
    return Submission(tree, claims, table, rules)


class Line(NamedTuple):
    """A branch, without the indentation that gives its depth."""

    number: int
    depth: int
    text: str

    def error(self, problem: str) -> InvalidInput:
        return InvalidInput(f"the printed tree, line {self.number}: {problem}")


def _read_printout(text: str) -> tuple[list[Line], dict[str, Any], bool]:
    """The branches, the rules that the text states, and whether Weka printed it.

    Weka's rules hold only for a tree that shows Weka's hand: a heading, J48's counts, or Id3's null.
    """
    lines = [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    texts = [line.strip() for _, line in lines]
    headings = [at for at, line in enumerate(texts) if _HEADING.fullmatch(line)]
    if len(headings) > 1:
        raise InvalidInput(f"Weka's output has {len(headings)} trees; keep only the one to judge")
    start = headings[0] + 1 if headings else 0
    branches = list(_branches(lines[start:]))
    first = branches[0].text if branches else ""
    if not (_OPERATOR.search(first) or _LONE_LEAF.match(first)) or first.startswith("--- "):
        raise InvalidInput(_why_no_tree(texts))
    heading = texts[start - 1] if headings else ""
    if heading.startswith("J48") or (not heading and _WEKA_COUNTS.fullmatch(branches[-1].text)):
        return branches, _J48 | {"pruned": "unpruned" not in heading} | _options(texts[:start]), True
    if heading or any(branch.text.endswith(": null") for branch in branches):
        return branches, _ID3, True
    is_regression = any(_FIT_NOTE.match(line) and line.endswith("(numeric).") for line in texts)
    return branches, {"criterion": REGRESSION} if is_regression else {}, False


def _branches(lines: Sequence[tuple[int, str]]) -> Iterator[Line]:
    """A depth is a number of bars. In a tree that has none, it is the number of less indented lines above."""
    has_bars = any(line.lstrip().startswith("|") for _, line in lines)
    open_widths: list[int] = []
    for number, line in lines:
        text = _INDENT.sub("", line, count=1)
        indent = line[: len(line) - len(text)].expandtabs()
        if _END.match(text):
            return
        if text.strip("-") and not _FIT_NOTE.match(text):
            while open_widths and open_widths[-1] >= len(indent):
                open_widths.pop()
            yield Line(number, indent.count("|") if has_bars else len(open_widths), text)
            open_widths.append(len(indent))


def _why_no_tree(lines: list[str]) -> str:
    for other in filter(None, map(_OTHER_LEARNER.match, lines)):
        return f"the judge has no rule for Weka's {other[1]}; it reads J48 and Id3"
    if lines and lines[0].startswith("|--- "):
        return "scikit-learn's printed tree is rounded; in Python, pass the model to refimpl.judge"
    if lines and lines[0].startswith("["):
        form = '{"format": "refimpl-tree", "version": 1, "nodes": [...]}'
        return f"tree JSON is an object; put the list in {form}"
    return "the tree is neither tree JSON nor a line for each branch, as Weka and refimpl print it"


def _options(preamble: list[str]) -> dict[str, Any]:
    found = [match[1] or match[2] or "" for match in map(_OPTIONS.match, preamble) if match]
    words = " ".join(found).split()
    rules: dict[str, Any] = {}
    for word, following in zip(words, [*words[1:], ""], strict=False):
        if word in _VALUES:
            rules[_VALUES[word]] = following
        elif word in _SWITCHES:
            rules[_SWITCHES[word]] = False
        elif re.match("-[A-Za-z]", word) and word not in _HARMLESS:
            meaning = f" ({_REFUSED[word]})" if word in _REFUSED else ""
            raise InvalidInput(f"the judge has no rule for Weka's option {word}{meaning}")
    return rules


@dataclass
class _Branch:
    """A printed line: its test, and the node that the test leads to.

    `value` is a threshold, or some codes of a nominal attribute. After "is", whether the value is known.
    """

    line: Line
    claim: Claim
    is_leaf: bool = False
    attribute: int = 0
    operator: str = ""
    value: Any = None
    takes_missing: bool = False
    below: list["_Branch"] = field(default_factory=list)


class _Reader:
    def __init__(self, table: Table, by_weka: bool) -> None:
        assert table.target is not None
        self.table, self.by_weka = table, by_weka
        self.classes = attribute_of(table.target)
        self._order = cache(lambda attribute: Rows.of(table).sorted_by(attribute))

    def root(self, lines: list[Line]) -> _Branch:
        """The lines, nested by their depths."""
        first = lines[0]
        if len(lines) == 1 and (start := _LONE_LEAF.match(first.text)):
            return _Branch(first, self._leaf(first, "the root", first.text[start.end() :]), is_leaf=True)
        path = [_Branch(first, Claim("the root"))]
        for line in lines:
            if line.depth >= len(path) or path[line.depth].is_leaf:
                raise line.error("it is indented too far")
            path[line.depth + 1 :] = [self._branch(line)]
            path[-2].below.append(path[-1])
        return path[0]

    def _branch(self, line: Line) -> _Branch:
        attribute, operator, rest = self._test(line)
        column, name = self.table.schema[attribute], f"line {line.number}"
        is_nominal = operator in ("=", "in")
        if operator != "is" and is_nominal == (column.values is None):
            theirs, ours = ("nominal", "numeric") if is_nominal else ("numeric", "nominal")
            raise line.error(f"{column.name!r} is {theirs} here, but {ours} in the data")
        # A value may itself hold ": " or " or missing", so the longest one that the column has is meant.
        for end in [len(rest), *reversed([colon.start() for colon in re.finditer(": ", rest)])]:
            for text in dict.fromkeys([rest[:end], rest[:end].removesuffix(_OR_MISSING)]):
                if (value := _operand(column, operator, text)) is not None:
                    claim = self._leaf(line, name, rest[end + 2 :]) if end < len(rest) else Claim(name)
                    takes_missing = len(text) < end or value is False
                    return _Branch(line, claim, end < len(rest), attribute, operator, value, takes_missing)
        expected = "a number" if column.values is None else f"among the data's {listing(column.values)}"
        raise line.error(f"{quoted(rest.partition(': ')[0])} is not {expected}")

    def _test(self, line: Line) -> tuple[int, str, str]:
        for match in reversed(list(_OPERATOR.finditer(line.text))):
            attribute = find_name(line.text[: match.start()], self.table.names)
            if attribute is not None:
                return attribute, match[1], line.text[match.end(1) + 1 :]
        raise line.error(
            f"{quoted(line.text)} tests none of the data's attributes, {listing(self.table.names)}"
        )

    def _leaf(self, line: Line, name: str, text: str) -> Claim:
        """A class or a mean, and then maybe its rows and errors. Id3 prints null where there are no rows."""
        counts = (_WEKA_COUNTS if self.by_weka else _OWN_COUNTS).fullmatch(text)
        decision, classes = counts[1] if counts else text, self.classes.values
        prediction = _value(self.classes, decision)
        if prediction is None and text != "null":
            problem = f"names none of the data's classes, {listing(classes)}" if classes else "is no mean"
            raise line.error(f"{quoted(text)} {problem}")
        claim = Claim(name, prediction, mean_rounding=ZERO if classes else _rounding(decision))
        if not counts:
            return claim._replace(size=0 if prediction is None else None)
        size, errors = counts[2], counts[3] or "0"
        rounding = WEKA_COUNT_ROUNDING if self.by_weka else max(_rounding(size), _rounding(errors))
        stated_errors = rational(errors) if classes else None
        return claim._replace(size=rational(size), errors=stated_errors, rounding=rounding)

    def split(self, node: _Branch) -> Split:
        """The test that the branches under a node add up to. They are put in the test's order."""
        if not node.below:
            raise node.line.error("it has no class, and no branches under it; is the tree cut short?")
        first = node.below[0]
        if any(branch.attribute != first.attribute for branch in node.below):
            raise first.line.error("the branches beside this one test another attribute")
        node.below.sort(key=lambda branch: (branch.value is False, branch.operator.startswith(">")))
        missing = [position for position, branch in enumerate(node.below) if branch.takes_missing]
        split = self._split_of_known(first.attribute, [b for b in node.below if b.value is not False])
        if split is None or len(missing) > 1:
            raise first.line.error(
                "this branch and those beside it do not make one test; is the tree cut short?"
            )
        return split._replace(missing=missing[0]) if missing else split

    def _split_of_known(self, attribute: int, branches: list[_Branch]) -> Split | None:
        operators, values = [b.operator for b in branches], [b.value for b in branches]
        if self.table.schema[attribute].values is not None:
            are_groups = values and "is" not in operators
            are_disjoint = are_groups and len(set().union(*values)) == sum(map(len, values))
            return NominalSplit(attribute, tuple(values)) if are_disjoint else None
        if operators == ["is"]:
            return NumericSplit(attribute, ())
        if operators not in (["<=", ">"], ["<", ">="]) or values[0] != values[1]:
            return None
        threshold = self._unrounded(attribute, values[0]) if self.by_weka else values[0]
        return NumericSplit(attribute, (threshold,), strict=operators[0] == "<")

    def _unrounded(self, attribute: int, printed: Fraction) -> Fraction:
        """J48's threshold is a value in the data. Printed to six places, it may fall just short of it."""
        column, order = self.table.attributes[attribute], self._order(attribute)
        assert isinstance(column, Numeric)
        reached = column.count_up_to(order, printed + WEKA_THRESHOLD_ROUNDING)
        return max(printed, column.exact(column.keys[order[reached - 1]])) if reached else printed


def _operand(column: Attribute, operator: str, text: str) -> Any:
    """What follows an operator, as `_Branch.value` has it. None if the text is no such thing."""
    if operator == "is":
        return {"known": True, "missing": False}.get(text)
    if operator != "in":
        value = _value(column, text)
        return (value,) if operator == "=" and value is not None else value
    codes, pieces = [], []
    for piece in text.removeprefix("{").removesuffix("}").split(", "):  # a label may hold ", " too
        pieces.append(piece)
        if (code := _value(column, ", ".join(pieces))) is not None:
            codes.append(code)
            pieces.clear()
    return tuple(codes) if text.endswith("}") and not pieces else None


def _value(column: Attribute, text: str) -> int | Fraction | None:
    """A number, a date, or a label's code. None if the text is not what the column holds."""
    with suppress(InvalidInput):
        value = column.read(text)
        return None if column.values is not None and value == UNSEEN else value
    return None


def _rounding(printed: str) -> Fraction:
    """Half a unit in the last place of a decimal. A number without a point is taken as it stands."""
    if "." not in printed or not is_number(printed):
        return ZERO
    return rational(f"5e{int(Decimal(printed).as_tuple().exponent) - 1}")
