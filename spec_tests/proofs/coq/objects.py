"""The algorithms that are translated, and what they see of the objects that they are handed."""

from refimpl.bayes import rule
from refimpl.bayes.naive import Naive
from refimpl.bayes.records import Factor
from refimpl.trees import pruning
from refimpl.trees.candidates import Candidate, Search
from refimpl.trees.errors import Errors
from refimpl.trees.greedy import Greedy
from refimpl.trees.rows import Rows
from refimpl.trees.tree import Node, Tree

ALGORITHMS = (pruning.j_of, pruning.optimal_steps, pruning.lecture_steps, Greedy.select, rule.Model.decide)

# Each class becomes a record of these members. A method among them is not translated: it may be any function,
# and a law must state what it needs of it. Every other method that an algorithm calls is translated.
MEMBERS = {
    pruning.Cost: {"errors": "number", "n_rows": "number", "leaves": "number", "leaf_cost": "number"},
    pruning.CostStep: {"node": "number", "before": "Cost", "after": "Cost", "pruned": "bool"},
    Errors: {"as_leaf": "list number", "stranded": "list number", "n_rows": "number"},
    Tree: {"children": "list (list number)", "leaves": "list number", "bottom_up": "result (list number)"},
    Rows: {"are_identical": "bool"},
    Candidate: {"split": "nat", "table": "list (list number)"},
    Search: {"candidates": "Rows -> result (list Candidate)", "score": "list (list number) -> result number"},
    Greedy: {"search": "Search", "stop_at_zero_gain": "bool", "stop_at_same_error": "bool"},
    Factor: {"likelihoods": "list number"},
    Naive: {"factors": "nat -> list number -> result (list (unit + Factor))"},
    rule.Model: {"priors": "list number", "likelihood": "Naive", "loss": "option (list (list number))"},
}

# A split and a query are only handed on, so they may as well be numbered.
TYPES = {
    "Weight": "number",
    "Choices": "(list number)",
    "Query": "nat",
    "CostFunction": "(Cost -> result number)",
    **{c.__name__: c.__name__ for c in MEMBERS},
}

# model/Trees.v and laws/Pruning.v describe these by hand, and pins.txt pins them.
MODELLED = (
    Tree.children.func,
    Tree.leaves.func,
    Tree.bottom_up,
    Tree.cut,
    Node.is_leaf.fget,
    Node.as_leaf,
    pruning.prune_by_cost,
)


def records() -> str:
    def record(name: str, members: dict[str, str]) -> str:
        fields = ";\n".join(f"  {name}_{member} : {kind}" for member, kind in members.items())
        return f"Record {name} := make_{name} {{\n{fields} }}.\n\n"

    return "".join(record(kind.__name__, members) for kind, members in MEMBERS.items())
