"""A tree as indented text, as if-then rules, and as a diagram of boxes for Graphviz, Mermaid or a picture."""

import re
import warnings
from collections.abc import Iterator
from typing import NamedTuple

from refimpl.data.wording import one_line
from refimpl.estimators.tree_model import tree_of
from refimpl.explanation import tree_labels as labels
from refimpl.trees.tree import Tree

MOST_COUNTS = 5
"""A box lists at most this many class counts."""

LINE_LENGTH = 20

MERMAID_EDGES, MERMAID_LETTERS = 500, 50_000
"""Mermaid draws nothing larger unless its host raises `maxEdges` and `maxTextSize`."""

# Light tints of the Okabe-Ito colours. A leaf names its class too, so they may repeat.
_CLASS_FILLS = ("#f5d999", "#bbe1f6", "#99d8c7", "#f9f4b3", "#ebc9dc", "#eebf99", "#99c7e0")
_NEUTRAL_FILL = "#eeeeee"

# Mermaid reads HTML and Markdown even between quotes. A point or a hyphen before a letter or digit can
# start neither, which keeps numbers readable. "direction LR" would drop its line.
_MERMAID_SYNTAX = re.compile(r"[^\w ,=(.-]|_|[.-](?![^\W_])|(?<=direction) ")
# It looks for $$maths$$, fa:fa-icons and \n after decoding the escapes, so an invisible letter parts them.
_MERMAID_DECODED_SYNTAX = re.compile(r"(?<=\$)(?=\$)|(?<=:)(?=fa-)|(?<=\\)(?=n)")


class Box(NamedTuple):
    """One node of a diagram, with the arrow into it. Only a leaf has a fill."""

    node: int
    lines: list[str]
    fill: str | None
    parent: int | None
    arrow: str


def tree_text(model: object, max_depth: int | None = None) -> str:
    """A fitted tree as indented text, a line for each branch, down to `max_depth`."""
    tree = tree_of(model)
    shown = labels.shown_nodes(tree, max_depth)
    lines = []
    for index, note in shown.items():
        line = "|   " * (tree.depths[index] - 1) + labels.branch_text(tree, index) if index else "all rows"
        if note or tree.nodes[index].is_leaf:
            lines.append(f"{line}: {_outcome(tree, index)}" + (note and f" [{note}]"))
        elif index:
            lines.append(line)
    return "\n".join(lines)


def tree_rules(model: object) -> str:
    """A fitted tree as a rule for each leaf. Repeated tests of an attribute are joined into one."""
    tree = tree_of(model)
    premises: dict[int, labels.Premise] = {0: {}}
    rules = []
    for index in tree.walk():
        premise = premises.pop(index)
        for child in tree.children[index]:
            premises[child] = labels.narrowed(premise, labels.condition_into(tree, child))
        if tree.nodes[index].is_leaf:
            conditions = labels.premise_text(tree.attributes, premise) or "true"
            rules.append(f"IF {conditions} THEN {one_line(tree.target)} = {_outcome(tree, index)}")
    return "\n".join(rules)


def _outcome(tree: Tree, index: int) -> str:
    return f"{labels.decision_text(tree, index)} ({labels.support_text(tree, index)})"


def boxes(tree: Tree, max_depth: int | None = None) -> Iterator[Box]:
    """Each node's test or decision over its class counts, in printing order.

    Source: Szwed, "Algorytm zachłanny".
    """
    for index, note in labels.shown_nodes(tree, max_depth).items():
        node, parent = tree.nodes[index], tree.parents[index]
        condition = None if parent is None else labels.condition_into(tree, index)
        arrow = condition.test(tree.attributes[condition.attribute]) if condition else ""
        if node.split and not note:
            title, fill = tree.attributes[node.split.attribute].name, None
        else:
            title, fill = labels.decision_text(tree, index), _fill(tree, index)
        lines = [title, *_counts(tree, index)]
        yield Box(index, [*lines, note] if note else lines, fill, parent, arrow)


def _counts(tree: Tree, index: int) -> list[str]:
    """The class counts, on one line if they fit. Of many classes, only the largest are named."""
    if tree.classes is None:
        return [labels.support_text(tree, index)]
    counts = tree.nodes[index].counts
    named, others = list(range(len(counts))), []
    if len(counts) > MOST_COUNTS:
        present = sorted((label for label in named if counts[label]), key=lambda label: -counts[label])
        room = MOST_COUNTS - (len(present) > MOST_COUNTS)
        named, others = sorted(present[:room]), present[room:]
    lines = [f"{tree.classes[label]}: {labels.rounded_text(counts[label])}" for label in named]
    if others:
        lines.append(f"{len(others)} others: {labels.rounded_text(sum(counts[label] for label in others))}")
    together = ", ".join(lines) or labels.support_text(tree, index)
    return [together] if len(together) <= LINE_LENGTH else lines


def _fill(tree: Tree, index: int) -> str:
    if tree.classes is None:
        return _NEUTRAL_FILL
    return _CLASS_FILLS[tree.decider(index).majority[0] % len(_CLASS_FILLS)]


def tree_dot(model: object, max_depth: int | None = None) -> str:
    """A fitted tree in Graphviz's DOT language, down to `max_depth`. `dot -Tsvg` draws it."""
    lines = [
        "digraph tree {",
        "  graph [ordering=out];",
        '  node [shape=box, fontname="Helvetica"];',
        '  edge [fontname="Helvetica", fontsize=12];',
    ]
    for box in boxes(tree_of(model), max_depth):
        label = "\\n".join(map(escape_dot, box.lines))
        style = f', style="rounded,filled", fillcolor="{box.fill}"' if box.fill else ""
        lines.append(f'  n{box.node} [label="{label}"{style}];')
        if box.parent is not None:
            lines.append(f'  n{box.parent} -> n{box.node} [label=" {escape_dot(box.arrow)} "];')
    return "\n".join([*lines, "}"])


def tree_mermaid(model: object, max_depth: int | None = None) -> str:
    """A fitted tree as a Mermaid flowchart, down to `max_depth`. It warns if Mermaid would refuse it."""
    lines, shown = ["flowchart TD"], list(boxes(tree_of(model), max_depth))
    for box in shown:
        label = "<br/>".join(map(escape_mermaid, box.lines))
        shape = f'n{box.node}("{label}")' if box.fill else f'n{box.node}["{label}"]'
        arrow = "" if box.parent is None else f'n{box.parent} -->|"{escape_mermaid(box.arrow)}"| '
        lines.append(f"  {arrow}{shape}")
        if box.fill:
            lines.append(f"  style n{box.node} fill:{box.fill},color:#000")
    source, edges = "\n".join(lines), len(shown) - 1
    if edges > MERMAID_EDGES or len(source) > MERMAID_LETTERS:
        warnings.warn(
            f"Mermaid draws at most {MERMAID_EDGES} edges and {MERMAID_LETTERS:,} characters by default, and "
            f"this tree has {edges:,} and {len(source):,}; limit its depth, or export it as DOT",
            stacklevel=2,
        )
    return source


def escape_dot(text: object) -> str:
    r"""Text for a quoted Graphviz string, in which both backslashes and HTML entities are live.

    >>> print(escape_dot('"R&D" \\N'))
    \"R&amp;D\" \\N
    """
    return one_line(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")


def escape_mermaid(text: object) -> str:
    """Text for a quoted Mermaid label.

    >>> escape_mermaid('<b>"x" = -1.5')
    '#60;b#62;#34;x#34; = -1.5'
    """
    parted = _MERMAID_DECODED_SYNTAX.sub("\N{WORD JOINER}", one_line(text))
    return _MERMAID_SYNTAX.sub(lambda match: f"#{ord(match[0])};", parted)
